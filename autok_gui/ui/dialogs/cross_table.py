"""How many rows of each known group are in each group that was found."""

import numpy as np
from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from autok_gui.analysis.describing.cards import Card, cards
from autok_gui.analysis.result import Analysis
from autok_gui.arrays import Ints
from autok_gui.i18n import number, percent, tr
from autok_gui.insight.agreement import Agreement
from autok_gui.ui import theme
from autok_gui.ui.models import heading
from autok_gui.ui.panels.badge import badge_icon
from autok_gui.ui.text import rich

_MOST_STRETCHED = 6


class CrossTable(QTableWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Rows by group and known group"))
        self.setTabKeyNavigation(False)
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self._groups: list[Card] = []
        self._known: list[str] = []

    def show_counts(self, analysis: Analysis, agreement: Agreement) -> None:
        self._groups = groups = [c for c in cards(analysis) if c.label in agreement.labels]
        counts = agreement.counts[[agreement.labels.index(card.label) for card in groups]]
        # Each known group goes by the group that holds most of it, so a match is a diagonal.
        order = np.argsort(counts.argmax(axis=0), kind="stable")
        counts, self._known = counts[:, order], [agreement.known_names[at] for at in order]
        self.clear()
        self.setRowCount(len(groups))
        self.setColumnCount(len(order))
        for at, name in enumerate(self._known):
            self.setHorizontalHeaderItem(at, heading(name))
        for at, card in enumerate(groups):
            self.setVerticalHeaderItem(at, title := heading(card.name))
            title.setIcon(badge_icon(card))
            for place in np.flatnonzero(counts[at]).tolist():
                self.setItem(at, place, _cell(card, self._known[place], counts[at], place))
        modes = QHeaderView.ResizeMode
        mode = modes.Stretch if len(order) <= _MOST_STRETCHED else modes.ResizeToContents
        self.horizontalHeader().setSectionResizeMode(mode)

    def meaning(self, cell: QModelIndex) -> tuple[int, str]:
        """The cell's group and known value."""
        return self._groups[cell.row()].label, self._known[cell.column()]


def _cell(card: Card, known: str, counts: Ints, place: int) -> QTableWidgetItem:
    share, shade = counts[place] / counts.sum(), QColor(theme.current().accent)
    shade.setAlphaF(0.45 * share)
    words = tr(
        "“{known}” makes up {share} of “{group}”.",
        known=known,
        share=percent(share),
        group=card.name,
    )
    cell = QTableWidgetItem(number(counts[place]))
    cell.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
    cell.setBackground(shade)
    cell.setToolTip(rich(words))
    cell.setData(Qt.ItemDataRole.AccessibleDescriptionRole, words)
    return cell
