"""The current group in words: its facts, its rule, and its most typical and borderline rows."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from autok_gui.analysis.describing.cards import (
    LISTED,
    Card,
    Examples,
    examples,
    full_cards,
    row_title,
    telling_columns,
)
from autok_gui.analysis.result import Analysis
from autok_gui.i18n import tr
from autok_gui.methods.results import OUTLIER
from autok_gui.plain_text import one_line
from autok_gui.progress import Progress
from autok_gui.ui.layouts import FLUSH, column
from autok_gui.ui.plots.hover import row_tip
from autok_gui.ui.plots.worked_out import WorkedOutView
from autok_gui.ui.store import Store
from autok_gui.ui.text import label, rich

_COLUMNS_IN_TIP = 12


@dataclass(frozen=True)
class _Found:
    analysis: Analysis
    cards: dict[int, Card]
    examples: list[Examples]


class RuleAndExamples(WorkedOutView[_Found]):
    """Nothing is worked out while it is hidden."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._found: _Found | None = None
        self._label = OUTLIER
        self.words = label(wrap=True)
        self.words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.typical = self._list(tr("Most typical"))
        self.borderline = self._list(tr("Borderline"))
        parts = column(self.words, on=self, margins=FLUSH, gap=3)
        for rows in (self.typical, self.borderline):
            parts.addWidget(label(rows.accessibleName(), "heading"))
            parts.addWidget(rows)

    def show_group(self, group: int) -> None:
        self._label, found = group, self._found
        self.typical.clear()
        self.borderline.clear()
        if not (found and self.is_current and group in found.cards):
            self.words.setText("…")
            return
        analysis, card = found.analysis, found.cards[group]
        self.words.setText("\n".join(filter(None, (*card.sentences, card.rule))))
        self.words.setToolTip(card.rule_accuracy and rich(card.rule_accuracy))
        if group != OUTLIER:
            self._fill(self.typical, analysis, found.examples[group].central)
            self._fill(self.borderline, analysis, found.examples[group].borderline)

    def choices(self, analysis: Analysis) -> object:
        return analysis.settings.outcome

    def work(self, analysis: Analysis) -> Callable[[Progress], _Found]:
        return lambda job: _Found(
            analysis,
            {card.label: card for card in full_cards(analysis, job)},
            examples(analysis, job),
        )

    def show_outcome(self, outcome: _Found) -> None:
        self._found = outcome
        self.show_group(self._label)

    def _list(self, name: str) -> QListWidget:
        rows = QListWidget()
        rows.setAccessibleName(name)
        rows.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        rows.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        rows.setFixedHeight(LISTED * (self.fontMetrics().height() + 3) + 4)
        rows.itemClicked.connect(self._select)
        rows.itemActivated.connect(self._select)
        return rows

    def _fill(self, listed: QListWidget, analysis: Analysis, rows: tuple[int, ...]) -> None:
        names = telling_columns(analysis, self._label)[:_COLUMNS_IN_TIP]
        for row in rows:
            cell = f"{analysis.table.title(names[0])}: {analysis.table.shown_text(row, names[0])}"
            item = QListWidgetItem(one_line(f"{row_title(analysis, row)} · {cell}"), listed)
            item.setData(Qt.ItemDataRole.UserRole, row)
            item.setToolTip(rich(row_tip(analysis, row, names)))

    def _select(self, item: QListWidgetItem) -> None:
        if self.is_current:
            self.store.select(np.array([item.data(Qt.ItemDataRole.UserRole)]))
