"""The Answers tab: a chart for each question of a survey, the most telling first."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPoint, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QListView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
    QWidget,
)

from autok_gui.analysis.result import Analysis
from autok_gui.charts.description import BarChart
from autok_gui.charts.profiles import answer_charts
from autok_gui.i18n import tr
from autok_gui.progress import Progress
from autok_gui.ui import theme
from autok_gui.ui.models import Index
from autok_gui.ui.plots.bars import BarPainting
from autok_gui.ui.plots.picture import ChartPicture, as_it_is
from autok_gui.ui.plots.worked_out import WorkedOutView
from autok_gui.ui.store import Store
from autok_gui.ui.text import button, label, rich

_MOST_CHARTS = 200
_SCROLL_STEP = 20  # pixels


class ChartList(QAbstractListModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.charts: Sequence[BarChart] = []

    def show_charts(self, charts: Sequence[BarChart]) -> None:
        self.beginResetModel()
        self.charts = charts
        self.endResetModel()

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return len(self.charts)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        chart = self.charts[index.row()]
        if role == Qt.ItemDataRole.ToolTipRole:
            return rich(f"{chart.title}\n{chart.caption}")
        return chart.title if role == Qt.ItemDataRole.DisplayRole else None


class _ChartDelegate(QStyledItemDelegate):
    def __init__(self, view: QListView, charts: ChartList) -> None:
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
        chart = self._charts.charts[index.row()]
        return BarPainting(chart, self._view.viewport().width(), self._view.font())


class AnswersView(WorkedOutView[Sequence[BarChart]]):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.setAccessibleName(tr("Answers"))
        self.charts = ChartList(self)
        self.list = QListView()
        self.list.setFrameShape(QFrame.Shape.NoFrame)
        self.list.setAccessibleName(tr("Each group's answers"))
        self.list.setModel(self.charts)
        self.list.setItemDelegate(_ChartDelegate(self.list, self.charts))
        self.list.setResizeMode(QListView.ResizeMode.Adjust)
        self.list.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.list.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.list.verticalScrollBar().setSingleStep(_SCROLL_STEP)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._offer_picture)
        self.picture = ChartPicture(self, store.jobs, lambda: as_it_is(self._current()))

        bottom = QHBoxLayout()
        note = tr("The questions on which the groups differ most come first.")
        bottom.addWidget(label(note, "muted", wrap=True), 1)
        bottom.addWidget(button(tr("Save picture…"), self.picture.ask_to_save, "link"))
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 3, 6, 2)
        column.setSpacing(2)
        column.addWidget(self.list, 1)
        column.addLayout(bottom)

    def work(self, analysis: Analysis) -> Callable[[Progress], Sequence[BarChart]]:
        return partial(answer_charts, analysis, most=_MOST_CHARTS)

    def show_outcome(self, outcome: Sequence[BarChart]) -> None:
        self.charts.show_charts(outcome)
        self.list.setCurrentIndex(self.charts.index(0))

    def _current(self) -> BarChart | None:
        index = self.list.currentIndex()
        return self.charts.charts[index.row()] if index.isValid() else None

    def _offer_picture(self, place: QPoint) -> None:
        self.picture.offer_at(self.list.viewport().mapToGlobal(place))
