"""The selected row: why it is in its group, and the rows most like it."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QFrame, QListWidget, QListWidgetItem, QPlainTextEdit

from autok_gui.analysis.describing.cards import cards, row_title
from autok_gui.analysis.describing.one_row import MOST_ALIKE, RowStory, group_title, story_of
from autok_gui.analysis.result import Analysis
from autok_gui.i18n import tr
from autok_gui.progress import Progress
from autok_gui.ui import layouts
from autok_gui.ui.panels.badge import badge_icon
from autok_gui.ui.panels.table_listing import copied_text
from autok_gui.ui.plots.worked_out import WorkedOutView
from autok_gui.ui.store import Store
from autok_gui.ui.text import ElidedLabel, button, label, rich

_LINES = MOST_ALIKE // 2


def single_row(store: Store) -> int | None:
    rows = store.selection
    return int(rows[0]) if rows is not None and len(rows) == 1 else None


class RowPanel(WorkedOutView[RowStory | None]):
    alike_changed = Signal(object)  # to these rows

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.story: RowStory | None = None
        self._copying = store.jobs.lane(self)
        self.title = ElidedLabel(role="heading")
        self.why = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.why.setAccessibleName(tr("Why it is in its group"))
        self.why.document().setDocumentMargin(0)
        self.alike = QListWidget()
        self.alike.setAccessibleName(tr("Most like it"))
        self.alike.setWrapping(True)
        self.alike.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.alike.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.alike.itemClicked.connect(self._select)
        self.alike.itemActivated.connect(self._select)
        self._line = self.fontMetrics().height() + 3
        self.alike.setIconSize(QSize(self._line - 2, self._line - 2))
        for part in (self.why, self.alike):
            part.setFrameShape(QFrame.Shape.NoFrame)
            part.setFixedHeight(_LINES * self._line + 4)
        store.selected.connect(self._announce)  # even while hidden

        copy = button(tr("Copy"), self.copy, "link")
        close = button(tr("Close"), lambda: store.select(None), "link")
        links = layouts.row((label(tr("Most like it"), "heading"), 1), copy, close)
        left = layouts.column((self.title, 1), self.why, gap=0)
        both = layouts.row((left, 6), (layouts.column(links, self.alike, gap=0), 4), gap=10)
        layouts.row(layouts.holding(both, "card", (10, 3, 6, 2)), on=self, margins=layouts.FLUSH)

    def choices(self, analysis: Analysis) -> int | None:
        return single_row(self.store)

    def work(self, analysis: Analysis) -> Callable[[Progress], RowStory | None]:
        row = single_row(self.store)
        return lambda progress: None if row is None else story_of(analysis, row, progress)

    def show_selection(self) -> None:
        self.refresh_now()
        self._announce()

    def show_outcome(self, outcome: RowStory | None) -> None:
        self.story, analysis = outcome, self.store.analysis
        self.alike.clear()
        if not (outcome and analysis and self.is_current):
            return
        row, by_label = outcome.row, {card.label: card for card in cards(analysis)}
        self.title.setText(f"{row_title(analysis, row)} → {group_title(analysis, row)}")
        self.why.setPlainText("\n".join(outcome.why))
        for other in outcome.alike:
            item = QListWidgetItem(row_title(analysis, other), self.alike)
            item.setIcon(badge_icon(by_label[int(analysis.clustering.labels[other])]))
            item.setToolTip(rich(f"{item.text()}\n{group_title(analysis, other)}"))
        self._fit_list()
        self._announce()

    def copy(self) -> None:
        """The row, then those most like it, as a spreadsheet pastes them."""
        if self.story and self.is_current and (analysis := self.store.analysis):
            rows = np.array([self.story.row, *self.story.alike])
            self._copying.run(
                lambda job: copied_text(analysis, rows, job), QApplication.clipboard().setText
            )

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_list()

    def _fit_list(self) -> None:
        for position in range(self.alike.count()):
            self.alike.item(position).setSizeHint(QSize(self.alike.width() // 2 - 1, self._line))

    def _announce(self) -> None:
        self.alike_changed.emit(self.story.alike if self.story and self.is_current else ())

    def _select(self, item: QListWidgetItem) -> None:
        if self.story and self.is_current:
            self.store.select(np.array([self.story.alike[self.alike.row(item)]]))
