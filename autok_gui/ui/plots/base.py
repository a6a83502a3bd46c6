"""A pyqtgraph plot in AutoK's colours, with axes as a chart describes them."""

import math

from PySide6.QtGui import QContextMenuEvent, QFontMetrics
from PySide6.QtWidgets import QWidget

# isort: split
import pyqtgraph as pg  # after PySide6, so that it picks that binding

from autok_gui.charts import colours as paper
from autok_gui.charts.description import Axis
from autok_gui.charts.ticks import thinned, ticks_of
from autok_gui.charts.wrapping import wrapped
from autok_gui.plain_text import one_line
from autok_gui.ui import theme
from autok_gui.ui.plots.picture import Picture, ScenePicture
from autok_gui.ui.text import rich

_PIXELS_A_TICK = {"bottom": 90, "left": 45}
_SHORTEST_TITLE, _TICK_OVERHANG = 70, 25  # pixels
pg.setConfigOptions(antialias=True)


def themed(colour: str) -> str:
    """A chart's colour on paper, as the current theme has it."""
    now = theme.current()
    swaps = {
        paper.INK: now.text,
        paper.MUTED: now.muted,
        paper.ACCENT: now.accent,
        paper.GOOD: now.good,
        paper.CAUTION: now.caution,
    }
    return swaps.get(colour, colour)


class DescribedAxis(pg.AxisItem):
    """Its ticks never overlap, and its title wraps to fit."""

    _axis = Axis(ticks=())
    _title_shown = ""

    def show_axis(self, axis: Axis) -> None:
        self._axis = axis
        self.setStyle(showValues=axis.ticks != ())
        self.resizeEvent()

    def resizeEvent(self, ev: object = None) -> None:
        if self._axis.title or self._title_shown:
            self._fit_title()
        super().resizeEvent(ev)  # which centres the title

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        axis, metrics = self._axis, QFontMetrics(self.font())
        if axis.log:
            ticks = [(math.log10(at), text) for at, text in axis.ticks or ()]
        else:
            ticks = list(ticks_of(axis, low, high, int(size // _PIXELS_A_TICK[self.orientation])))
        is_upright = self.orientation == "left"
        extent = (lambda _: metrics.ascent()) if is_upright else metrics.horizontalAdvance
        self._texts = dict(thinned(ticks, size / (high - low or 1), extent))
        return [(1.0, list(self._texts))]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return [one_line(self._texts[value]) for value in values]

    def _fit_title(self) -> None:
        length = self.size().height() if self.orientation == "left" else self.size().width()
        room, measure = max(_SHORTEST_TITLE, length), QFontMetrics(self.font()).horizontalAdvance
        parts = self._axis.title.splitlines()
        shown = "\n".join(line for part in parts for line in wrapped(part, room, measure))
        if shown != self._title_shown:
            self._title_shown = shown
            self.setLabel(rich(shown), color=theme.current().muted)
            self.showLabel(bool(shown))


class Plot(pg.PlotWidget):
    """`name` is read out by screen readers, and suggested as the picture's file name."""

    def __init__(
        self, name: str, parent: QWidget | None = None, view_box: pg.ViewBox | None = None
    ) -> None:
        colours = theme.current()
        axes = {side: DescribedAxis(side) for side in ("left", "bottom")}
        super().__init__(
            parent, colours.surface, axisItems=axes, viewBox=view_box, enableMenu=False
        )
        self.picture: Picture = ScenePicture(self)
        self.setAccessibleName(name)
        self.setAntialiasing(True)
        self.getPlotItem().hideButtons()
        self.getPlotItem().layout.setContentsMargins(4, 8, 12, 4)
        for axis in axes.values():
            axis.enableAutoSIPrefix(False)
            axis.setPen(colours.line)
            axis.setTextPen(colours.muted)
            axis.setStyle(tickLength=3, hideOverlappingLabels=_TICK_OVERHANG)

    def show_axes(self, bottom: Axis, left: Axis) -> None:
        for side, axis in (("bottom", bottom), ("left", left)):
            self.getAxis(side).show_axis(axis)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.picture.offer_at(event.globalPos())
