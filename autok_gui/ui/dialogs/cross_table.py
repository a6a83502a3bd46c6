"""How many rows of each known group are in each group that was found."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTableView

from autok_gui.analysis.describing.cards import Card, cards
from autok_gui.analysis.result import Analysis
from autok_gui.arrays import Ints
from autok_gui.i18n import number, percent, tr
from autok_gui.insight.agreement import Agreement
from autok_gui.plain_text import one_line
from autok_gui.ui import theme
from autok_gui.ui.models import Index, has_section
from autok_gui.ui.panels.badge import badge_icon
from autok_gui.ui.text import rich, shortened

Role = Qt.ItemDataRole
_MOST_STRETCHED = 6


class CrossTable(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Rows by group and known group"))
        self.setTabKeyNavigation(False)
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self._counts = _Counts(self)
        self.setModel(self._counts)

    def show_counts(self, analysis: Analysis, agreement: Agreement) -> None:
        self._counts.fill(analysis, agreement)
        stretched = len(agreement.known_names) <= _MOST_STRETCHED
        header = self.horizontalHeader()
        header.setResizeContentsPrecision(30)
        modes = QHeaderView.ResizeMode
        header.setSectionResizeMode(modes.Stretch if stretched else modes.ResizeToContents)

    def meaning(self, cell: QModelIndex) -> tuple[int, str]:
        """The cell's group and known value."""
        return self._counts.groups[cell.row()].label, self._counts.known[cell.column()]


class _Counts(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.groups: list[Card] = []
        self.known: list[str] = []
        self._counts: Ints = np.zeros((0, 0), int)

    def fill(self, analysis: Analysis, agreement: Agreement) -> None:
        self.beginResetModel()
        self.groups = [card for card in cards(analysis) if card.label in agreement.labels]
        counts = agreement.counts[[agreement.labels.index(card.label) for card in self.groups]]
        # Each known group goes by the group that holds most of it, so a match is a diagonal.
        order = np.argsort(counts.argmax(axis=0), kind="stable")
        self._counts, self.known = counts[:, order], [agreement.known_names[i] for i in order]
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.groups)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.known)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        count = int(self._counts[index.row(), index.column()])
        share = count / int(self._counts[index.row()].sum())
        match role:
            case Role.DisplayRole:
                return number(count) if count else ""
            case Role.TextAlignmentRole:
                return Qt.AlignmentFlag.AlignCenter
            case Role.BackgroundRole:
                shade = QColor(theme.current().accent)
                shade.setAlphaF(0.45 * share)
                return shade
            case Role.ToolTipRole | Role.AccessibleDescriptionRole:
                words = tr(
                    "“{known}” makes up {share} of “{group}”.",
                    known=self.known[index.column()],
                    share=percent(share),
                    group=self.groups[index.row()].name,
                )
                return rich(words) if role == Role.ToolTipRole else words
        return None

    def headerData(self, section: int, side: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if not has_section(self, section, side):
            return None
        across = side == Qt.Orientation.Horizontal
        name = self.known[section] if across else self.groups[section].name
        match role:
            case Role.DisplayRole:
                return shortened(one_line(name), 28)
            case Role.ToolTipRole:
                return rich(name)
            case Role.DecorationRole if not across:
                return badge_icon(self.groups[section])
        return None
