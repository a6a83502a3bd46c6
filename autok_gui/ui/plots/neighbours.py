"""The lower plot for DBSCAN: how far rows are from their neighbours, and eps as a line."""

import numpy as np
import pyqtgraph as pg

from autok_gui.analysis.result import Analysis
from autok_gui.arrays import Floats
from autok_gui.charts.description import LineChart
from autok_gui.charts.quality import neighbour_chart
from autok_gui.i18n import number, percent, tr
from autok_gui.methods.extras import NeighbourCurve
from autok_gui.ui import theme
from autok_gui.ui.fields import SwitchField
from autok_gui.ui.layouts import FLUSH, column, holding, row
from autok_gui.ui.plots.level import LevelPlot
from autok_gui.ui.plots.picture import ChartPicture, as_it_is
from autok_gui.ui.store import Store
from autok_gui.ui.text import ElidedLabel, label, rich
from autok_gui.ui.view import AnalysisView

_KEY_FACTOR = 1.05
# Above this a fit takes too long to follow the mouse, so it waits for the release.
_MOST_ROWS_LIVE = 5_000


class NeighbourView(AnalysisView):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._distances: Floats = np.zeros(1)
        self._chart: LineChart | None = None
        self._eps = 1.0
        self._finishing_drag = False
        self.caption = ElidedLabel(role="muted")
        self.auto = SwitchField(tr("Auto"), self._switch_auto)
        self.auto.setToolTip(rich(tr("AutoK picks the reach that shows the clearest groups.")))
        self.plot = LevelPlot(tr("Distance to neighbours"))
        self.plot.setAccessibleDescription(tr("The up and down keys change the reach (eps)."))
        self.plot.setMinimumHeight(80)
        self.plot.picture = ChartPicture(self.plot, store.jobs, lambda: as_it_is(self._chart))
        self.curve = self.plot.plot(pen=pg.mkPen(theme.current().text, width=2))
        self.plot.grabbed.connect(store.begin_drag)
        self.plot.dragged.connect(self._drag)
        self.plot.released.connect(self._release)
        self.plot.stepped.connect(self._step)
        store.requested.connect(self._follow_request)

        top = row(label(tr("How close is close?"), "heading"), (self.caption, 1), self.auto)
        card = holding(column(top, (self.plot, 1), gap=0), "card", (10, 5, 10, 5))
        row(card, on=self, margins=FLUSH)

    def refresh(self, analysis: Analysis) -> None:
        if curve := analysis.fitted.extra(NeighbourCurve):
            self._distances = curve.distances
            self._follow_request()

    def _follow_request(self) -> None:
        store = self.store
        # The last fit of a drag arrives after the release, and belongs to the same undo step.
        if self._finishing_drag and (store.problem or not store.outdated):
            self._finishing_drag = False
            store.end_drag()
        curve = self._curve()
        asked = curve and store.settings.fit.values.get(curve.parameter)
        self.auto.show_value(asked is None)
        if curve and not self.plot.dragging:
            self._show_eps(asked if isinstance(asked, int | float) else curve.level)
            self._show_chart()

    def _show_chart(self) -> None:
        analysis = self.store.analysis
        self._chart = chart = neighbour_chart(analysis, self._eps) if analysis else None
        if chart:
            self.curve.setData(chart.lines[0].x, chart.lines[0].y)
            self.plot.show_axes(chart.x, chart.y)
            self.plot.setRange(xRange=chart.x.span, yRange=chart.y.span, padding=0.01)

    def _show_eps(self, eps: float) -> None:
        self._eps = eps
        self.plot.show_level(eps, f"eps {number(eps, 4)}")
        share = percent(float(np.mean(self._distances <= eps)))
        self.caption.setText(
            tr("Drag the line. The {share} of rows under it are core rows.", share=share)
        )

    def _drag(self, height: float) -> None:
        least = self.plot.getViewBox().viewRange()[1][1] / 100
        self._show_eps(_rounded(max(height, least)))
        if self.store.analysis and self.store.analysis.table.row_count <= _MOST_ROWS_LIVE:
            self._ask_for(self._eps)

    def _release(self) -> None:
        self._ask_for(self._eps)
        self._finishing_drag = True
        self._follow_request()

    def _step(self, steps: int) -> None:
        self._ask_for(_rounded(self._eps * _KEY_FACTOR**steps))

    def _switch_auto(self, on: bool) -> None:
        self._ask_for(None if on else self._eps)

    def _ask_for(self, eps: float | None) -> None:
        if curve := self._curve():
            self.store.change(self.store.settings.with_fit(**{curve.parameter: eps}))

    def _curve(self) -> NeighbourCurve | None:
        return self.store.analysis.fitted.extra(NeighbourCurve) if self.store.analysis else None


def _rounded(eps: float) -> float:
    """So that typing the eps on screen gives the same groups."""
    return float(f"{eps:.3g}")
