"""The Answers tab: a chart for each question of a survey, the most telling first."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import (
    QFrame,
    QListView,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from autok_gui.analysis.result import Analysis
from autok_gui.charts.description import BarChart
from autok_gui.charts.profiles import answer_charts
from autok_gui.i18n import tr
from autok_gui.progress import Progress
from autok_gui.ui import theme
from autok_gui.ui.layouts import column, row
from autok_gui.ui.models import Index
from autok_gui.ui.plots.bars import BarPainting
from autok_gui.ui.plots.picture import ChartPicture, Describe, for_others, withheld
from autok_gui.ui.plots.worked_out import WorkedOutView
from autok_gui.ui.store import Store
from autok_gui.ui.text import label, rich

_MOST_CHARTS = 200
_SCROLL_STEP = 20  # pixels


class _ChartDelegate(QStyledItemDelegate):
    def __init__(self, view: QListWidget, charts: list[BarChart]) -> None:
        super().__init__(view)
        self._view, self._charts = view, charts

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, self._painting(index).height + 6)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        painter.save()
        painter.translate(option.rect.topLeft())
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(0, 4, 3, option.rect.height() - 10, QColor(theme.current().accent))
        self._painting(index).paint(painter)
        painter.restore()

    def _painting(self, index: Index) -> BarPainting:
        chart = self._charts[index.row()]
        return BarPainting(chart, self._view.viewport().width(), self._view.font())


class AnswersView(WorkedOutView[Sequence[BarChart]]):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.setAccessibleName(tr("Answers"))
        self.charts: list[BarChart] = []
        self.list = QListWidget()
        self.list.setFrameShape(QFrame.Shape.NoFrame)
        self.list.setAccessibleName(tr("Each group's answers"))

        self.list.setItemDelegate(_ChartDelegate(self.list, self.charts))
        self.list.setResizeMode(QListView.ResizeMode.Adjust)
        self.list.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.list.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.list.verticalScrollBar().setSingleStep(_SCROLL_STEP)

        self.picture = ChartPicture(self, store.jobs, self._for_paper)
        self.picture.offer_on(self.list)

        note = tr("The questions on which the groups differ most come first.")
        bottom = row((label(note, "muted", wrap=True), 1), self.picture.link())
        column((self.list, 1), bottom, on=self, margins=(6, 3, 6, 2), gap=2)

    def work(self, analysis: Analysis) -> Callable[[Progress], Sequence[BarChart]]:
        return partial(answer_charts, analysis, most=_MOST_CHARTS)

    def show_outcome(self, outcome: Sequence[BarChart]) -> None:
        self.list.clear()
        self.charts[:] = outcome
        for chart in outcome:
            item = QListWidgetItem(chart.title, self.list)
            item.setToolTip(rich(f"{chart.title}\n{chart.caption}"))
        self.list.setCurrentRow(0)

    def _for_paper(self) -> Describe | None:
        return for_others(self.store, partial(_chart, max(0, self.list.currentRow())))


def _chart(at: int, analysis: Analysis, names: bool, progress: Progress) -> BarChart | None:
    return next(
        iter(answer_charts(analysis, progress, at + 1, withheld(analysis, names))[at:]), None
    )
