"""A heat map that can be zoomed. Names appear as soon as the cells are large enough."""

from collections.abc import Callable
from itertools import groupby

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QFontMetrics, QLinearGradient, QPainter

from autok_gui.arrays import Ints
from autok_gui.charts.cloud import Bounds
from autok_gui.charts.colours import NO_VALUE, spread_over
from autok_gui.charts.description import HeatChart, Ticks
from autok_gui.i18n import tr
from autok_gui.ui import theme
from autok_gui.ui.plots.legend import LegendPanel
from autok_gui.ui.plots.writing import CENTRE, RIGHT, write
from autok_gui.ui.plots.zooming import ZoomingPlot

_SHADES = 127
_STRIP, _LONGEST_NAME, _SCALE_WIDTH = 14, 110, 150
_SMALLER = 0.8  # than the window's text


class HeatPlot(ZoomingPlot):
    """Cell (line, column) covers the unit square from (column, -line - 1)."""

    def __init__(self, describe: Callable[[QPointF], str]) -> None:
        super().__init__(tr("Heat map"), describe)
        self.chart: HeatChart | None = None
        self.marked: Ints = np.arange(0)  # the lines of selected rows
        self.image = pg.ImageItem(axisOrder="row-major")
        self.addItem(self.image)
        self.legend = LegendPanel(self)
        self.hideAxis("left")
        self.hideAxis("bottom")
        self._small = QFont(self.font())
        self._small.setPointSizeF(_SMALLER * self.fontInfo().pointSizeF())
        self._metrics = QFontMetrics(self._small)
        self._name_room = (0, 0)  # for the rows' and the columns' names
        self.view.sigRangeChanged.connect(self._make_room)
        self.view.sigResized.connect(self._make_room)

    def show_chart(self, chart: HeatChart) -> None:
        is_alike = self.chart is not None and self.chart.values.shape == chart.values.shape
        self.chart, (lines, width) = chart, chart.values.shape
        inks = [*spread_over(chart.colours, _SHADES), NO_VALUE]
        palette = np.array([list(bytes.fromhex(ink[1:])) for ink in inks], np.uint8)
        shades = np.nan_to_num((chart.values + 1) / 2 * (_SHADES - 1), nan=_SHADES)
        self.image.setImage(palette[shades.round().astype(int)[::-1]], autoLevels=False)
        self.image.setRect(QRectF(0, -lines, width, lines))
        self.legend.show_legends([strip.legend for strip in chart.strips])
        if not is_alike:
            self.view.setLimits(xMin=0, xMax=width, yMin=-lines, yMax=0)
            self.set_home(Bounds(0, width, -lines, 0))
        self._make_room()

    def cell_at(self, place: QPointF) -> tuple[int, int] | None:
        line, column = int(-place.y()), int(place.x())
        lines, width = self.chart.values.shape if self.chart else (0, 0)
        return (line, column) if 0 <= line < lines and 0 <= column < width else None

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        if self.chart:
            painter.setFont(self._small)
            area = self.view.mapRectToScene(self.view.rect())
            self._paint_lines(painter, self.chart, area)
            self._paint_columns(painter, self.chart, area)
            self._paint_scale(painter, self.chart, area)

    def _named(self, ticks: Ticks | None, start: float, stop: float, pixels: float) -> Ticks:
        """Those in view, if each has room for its name."""
        if (stop - start) * self._metrics.ascent() > pixels:
            return ()
        return [(at, text) for at, text in ticks or () if start <= at + 0.5 <= stop]

    def _make_room(self) -> None:
        if not self.chart:
            return
        box, measure = self.box, self._metrics.horizontalAdvance
        # Judged by the whole plot: the room given to names must not decide whether they fit.
        rows = self._named(self.chart.y.ticks, -box.top, -box.bottom, 0.7 * self.height())
        columns = self._named(self.chart.x.ticks, box.left, box.right, 0.6 * self.width())
        left, bottom = (
            min(_LONGEST_NAME, max((measure(text) + 2 for _, text in names or ()), default=0))
            for names in (self.chart.y.ticks if rows else (), self.chart.x.ticks if columns else ())
        )
        self._name_room, line = (left, bottom), self._metrics.height()
        strips = _STRIP * len(self.chart.strips)
        self.getPlotItem().layout.setContentsMargins(
            left + strips + 12, line + 14, 0, bottom + line + 4
        )
        self.viewport().update()

    def _paint_lines(self, painter: QPainter, chart: HeatChart, area: QRectF) -> None:
        box, colours = self.box, theme.current()
        pitch, left = (
            area.height() / (box.top - box.bottom),
            area.left() - _STRIP * len(chart.strips) - 2,
        )

        def top_of(line: float) -> float:
            return area.top() + (line + box.top) * pitch

        painter.save()
        painter.setClipRect(QRectF(0, area.top(), area.right(), area.height()))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for at, strip in enumerate(chart.strips):
            line = 0
            for colour, run in groupby(strip.colours):
                count = len(list(run))
                band = QRectF(left + at * _STRIP, top_of(line), _STRIP - 2, count * pitch)
                painter.fillRect(band, QColor(colour))
                line += count
        for border in chart.borders:
            painter.fillRect(QRectF(left, top_of(border), area.right(), 1), QColor(colours.text))
        for line in self.marked.tolist():
            painter.fillRect(
                QRectF(left - 7, top_of(line), 5, max(2, pitch)), QColor(colours.accent)
            )
        if room := self._name_room[0]:
            for line_at, text in chart.y.ticks or ():
                if -box.top - 1 < line_at < -box.bottom:
                    place = QRectF(left - 8 - room, top_of(line_at + 0.5) - 1, room, 2)
                    write(painter, place, text, colours.text, RIGHT)
        painter.restore()

    def _paint_columns(self, painter: QPainter, chart: HeatChart, area: QRectF) -> None:
        box, colours, room = self.box, theme.current(), self._name_room[1]
        below = QRectF(area.left(), area.bottom() + room + 3, area.width(), self._metrics.height())
        write(painter, below, chart.x.title, colours.muted, CENTRE)
        painter.save()
        painter.rotate(-90)
        for at, text in (chart.x.ticks or ()) if room else ():
            if box.left <= at + 0.5 <= box.right:
                x = area.left() + (at + 0.5 - box.left) * area.width() / (box.right - box.left)
                write(
                    painter,
                    QRectF(-area.bottom() - 3 - room, x - 1, room, 2),
                    text,
                    colours.text,
                    RIGHT,
                )
        painter.restore()

    def _paint_scale(self, painter: QPainter, chart: HeatChart, area: QRectF) -> None:
        bar, ink = QRectF(area.left(), 2, _SCALE_WIDTH, 8), theme.current().muted
        shades = QLinearGradient(bar.topLeft(), bar.topRight())
        for at, colour in enumerate(chart.colours):
            shades.setColorAt(at / (len(chart.colours) - 1), QColor(colour))
        painter.fillRect(bar, shades)
        for value, text in chart.scale.ticks or ():
            x = bar.center().x() + value * bar.width() / 2
            write(
                painter, QRectF(x - 40, bar.bottom(), 80, self._metrics.height()), text, ink, CENTRE
            )
        write(painter, QRectF(bar.right() + 8, 0, area.width(), 12), chart.scale.title, ink)
