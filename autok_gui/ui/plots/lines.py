"""A chart of lines in the window."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPathItem

from autok_gui.arrays import Floats
from autok_gui.charts.description import BAND_OPACITY, Line, LineChart, Symbol, Tag
from autok_gui.charts.ticks import span_of
from autok_gui.ui import theme
from autok_gui.ui.jobs import Jobs
from autok_gui.ui.plots.base import Plot, themed
from autok_gui.ui.plots.legend import LegendPanel
from autok_gui.ui.plots.picture import ChartPicture, as_it_is

_DASHED = Qt.PenStyle.DashLine


class LinePlot(Plot):
    def __init__(self, name: str, jobs: Jobs) -> None:
        super().__init__(name)
        self.chart: LineChart | None = None
        self.picture = ChartPicture(self, jobs, lambda: as_it_is(self.chart))
        self.legend = LegendPanel(self)
        self._drawn_items: list[QGraphicsItem] = []
        self.setMouseEnabled(x=False, y=False)
        self.getViewBox().disableAutoRange()

    def show_chart(self, chart: LineChart | None) -> None:
        self.chart = chart
        while self._drawn_items:
            self.getViewBox().removeItem(self._drawn_items.pop())
        self.legend.show_legends([chart.legend] if chart else [])
        if chart is None:
            return
        self.show_axes(chart.x, chart.y)
        xs = span_of(chart.x, [line.x for line in chart.lines])
        ys = self._heights(span_of(chart.y, [line.y for line in chart.lines]))
        self.setRange(xRange=xs, yRange=tuple(ys), padding=0)
        self.getViewBox().prepareForPaint()  # else each item is fitted twice, and painted twice
        for line in chart.lines:
            self._draw_line(line)
        if chart.level is not None:
            pen = pg.mkPen(theme.current().text, style=_DASHED)
            self._add(pg.InfiniteLine(chart.level, angle=0, pen=pen))
        if chart.ringed:
            self._ring(chart.ringed)

    def _heights(self, values: Floats | tuple[float, ...]) -> Floats:
        return np.log10(values) if self.chart and self.chart.y.log else np.asarray(values)

    def _draw_line(self, line: Line) -> None:
        colour, heights = themed(line.colour), self._heights(line.y)
        if line.filled:
            self._fill(line.x, heights, QColor(colour))
            return
        if line.band:
            faint, (low, high) = QColor(colour), line.band
            faint.setAlphaF(BAND_OPACITY)
            self._fill(np.r_[line.x, line.x[::-1]], np.r_[low, high[::-1]], faint)
        pen = pg.mkPen(colour, width=2, style=_DASHED if line.dashed else Qt.PenStyle.SolidLine)
        self._add(pg.PlotCurveItem(line.x, heights, pen=pen, connect="finite"))
        if line.points:
            solid, hollow = pg.mkBrush(colour), pg.mkBrush(theme.current().surface)
            brushes = [solid if each is Symbol.DISC else hollow for each in line.points]
            pen = pg.mkPen(colour, width=1.5)
            self._add(pg.ScatterPlotItem(line.x, heights, size=7, pen=pen, brush=brushes))

    def _fill(self, x: Floats, y: Floats, colour: QColor) -> None:
        known = np.isfinite(y)
        shape = QGraphicsPathItem(pg.arrayToQPath(x[known], y[known]))
        shape.setBrush(colour)
        shape.setPen(pg.mkPen(None))
        self._add(shape)

    def _ring(self, tag: Tag) -> None:
        colours, (height,) = theme.current(), self._heights((tag.y,))
        pen = pg.mkPen(colours.accent, width=2)
        self._add(pg.ScatterPlotItem([tag.x], [height], size=15, pen=pen, brush=None))
        anchor = (0.5, 1.35 if height < self.viewRect().center().y() else -0.35)
        text = pg.TextItem(tag.text, colours.text, anchor=anchor, fill=colours.surface + "c0")
        text.setPos(tag.x, height)
        self._add(text)

    def _add(self, item: QGraphicsItem) -> None:
        self._drawn_items.append(item)
        self.getViewBox().addItem(item, ignoreBounds=True)
