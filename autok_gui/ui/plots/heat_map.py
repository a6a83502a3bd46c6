"""The Heat map tab: rows by columns, with strips for the groups and a known label."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF

from autok_gui.analysis.result import Analysis
from autok_gui.charts.cloud import Bounds
from autok_gui.charts.colouring import colour_columns
from autok_gui.charts.description import HeatChart
from autok_gui.charts.heat_map import ON_SCREEN, HeatOrder, chosen_strip, heat_chart, heat_order
from autok_gui.i18n import tr
from autok_gui.progress import Progress
from autok_gui.ui import layouts
from autok_gui.ui.pickers import Picker, column_titles
from autok_gui.ui.plots.heat import HeatPlot
from autok_gui.ui.plots.hover import row_tip
from autok_gui.ui.plots.map_controls import choose_for_charts
from autok_gui.ui.plots.picture import ChartPicture, for_others
from autok_gui.ui.plots.worked_out import WorkedOutView
from autok_gui.ui.store import Store
from autok_gui.ui.text import button, label


@dataclass(frozen=True, eq=False)
class _Heat:
    analysis: Analysis
    order: HeatOrder
    strip: str
    chart: HeatChart


class HeatMapView(WorkedOutView[_Heat]):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._heat: _Heat | None = None
        self.strip = Picker(tr("Known label"), lambda name: choose_for_charts(store, strip=name))
        self.plot = HeatPlot(self._describe)
        self.picture = ChartPicture(self.plot, store.jobs, lambda: for_others(store, _for_paper))
        self.plot.picture = self.picture
        self.plot.clicked.connect(self._select_row)
        self.plot.view.boxed.connect(self._select_box)
        self.caption = label(tr("Drawing…"), "muted", wrap=True)

        hint = label(tr("Scroll to zoom in on the names."), "muted")
        top = layouts.row((layouts.named(self.strip), 1), None, hint)
        reset = button(tr("Reset view"), self.plot.show_all, "link")
        bottom = layouts.row((self.caption, 1), reset, self.picture.link())
        layouts.column(top, (self.plot, 1), bottom, on=self, margins=(8, 5, 8, 3), gap=3)

    def forget(self) -> None:
        self.plot.show_all()

    def choices(self, analysis: Analysis) -> object:
        return analysis.settings.charts.strip, analysis.settings.compare_with

    def work(self, analysis: Analysis) -> Callable[[Progress], _Heat]:
        return lambda progress: _Heat(
            analysis,
            heat_order(analysis, progress, ON_SCREEN),
            chosen_strip(analysis, progress),
            heat_chart(analysis, progress, names=True, most_columns=ON_SCREEN),
        )

    def show_outcome(self, outcome: _Heat) -> None:
        self._heat, table = outcome, outcome.analysis.table
        columns = column_titles(table, colour_columns(table))
        self.strip.offer({"": tr("No column"), **columns}, outcome.strip)
        self.plot.show_chart(outcome.chart)
        self.caption.setText(outcome.chart.caption)
        self.show_selection()

    def show_selection(self) -> None:
        if self._heat and self.is_current:
            selection = self.store.selection
            is_selected = np.isin(self._heat.order.rows, () if selection is None else selection)
            self.plot.marked = np.flatnonzero(is_selected)
            self.plot.viewport().update()

    def _describe(self, place: QPointF) -> str:
        if not (self._heat and (cell := self.plot.cell_at(place))):
            return ""
        analysis, order = self._heat.analysis, self._heat.order
        row = int(order.rows[cell[0]])
        names = filter(
            None, (self._heat.strip, analysis.features.sources[order.dimensions[cell[1]]])
        )
        return row_tip(analysis, row, names)

    def _select_row(self, place: QPointF) -> None:
        if self._heat and self.is_current and (cell := self.plot.cell_at(place)):
            self.store.select(self._heat.order.rows[cell[0] : cell[0] + 1])

    def _select_box(self, box: Bounds) -> None:
        if self._heat and self.is_current:
            lines = slice(max(0, int(-box.top)), max(0, int(-box.bottom) + 1))
            self.store.select(np.sort(self._heat.order.rows[lines]))


def _for_paper(analysis: Analysis, names: bool, progress: Progress) -> HeatChart:
    return heat_chart(analysis, progress, names=names)
