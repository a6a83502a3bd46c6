"""A chart of bars or boxes in the window. It is plain painting, so a list can hold hundreds."""

from functools import cached_property

import numpy as np
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from autok_gui.analysis.palette import ink_on
from autok_gui.charts.description import BarChart, BoxChart, Key
from autok_gui.charts.ticks import thinned, ticks_of
from autok_gui.charts.wrapping import wrapped
from autok_gui.i18n import percent, tr
from autok_gui.insight.heat import mix
from autok_gui.ui import theme
from autok_gui.ui.plots.writing import CENTRE, RIGHT, write

_NAMES_SHARE = 0.33  # of the width, at most
_MARGIN, _SWATCH, _KEY_GAP = 8, 11, 14
_PIXELS_A_TICK = 90
_SMALLER = 0.9  # than the window's text


class BarPainting:
    """A chart laid out for one width: its title, its whole legend, then a stripe for each name."""

    def __init__(self, chart: BarChart | BoxChart, width: int, font: QFont) -> None:
        self._chart, self._width = chart, width - 2 * _MARGIN
        self._bold, self._font = QFont(font), QFont(font)
        self._bold.setBold(True)
        self._font.setPointSizeF(_SMALLER * font.pointSizeF())
        metrics, bold = QFontMetrics(self._font), QFontMetrics(self._bold)
        self._measure, self._line = metrics.horizontalAdvance, metrics.height()
        self._title_height = bold.height() * len(
            wrapped(chart.title, self._width, bold.horizontalAdvance)
        )
        self.keys = self._flow(list(chart.legend.keys) if isinstance(chart, BarChart) else [])
        self._note = "" if self.keys else chart.caption
        legend = self.keys[-1][0].bottom() if self.keys else self._title_height + self._line
        longest = max(map(self._measure, chart.categories)) + _MARGIN
        self._left = min(longest, _NAMES_SHARE * self._width)
        bars = len(chart.series) if isinstance(chart, BarChart) and not chart.stacked else 1
        self._stripe = max(self._line * bars * 1.15 + 2, self._line * (1 + (longest > self._left)))
        self._top = legend + 3
        self.height = round(self._top + self._stripe * len(chart.categories) + self._line + _MARGIN)

    def paint(self, painter: QPainter) -> None:
        chart, colours = self._chart, theme.current()
        painter.save()
        painter.translate(_MARGIN, _MARGIN / 2)
        painter.setFont(self._bold)
        write(painter, QRectF(0, 0, self._width, self._title_height), chart.title, colours.text)
        painter.setFont(self._font)
        write(
            painter,
            QRectF(0, self._title_height, self._width, self._line),
            self._note,
            colours.muted,
        )
        for area, key in self.keys:
            swatch = QRectF(area.left(), area.center().y() - _SWATCH / 2, _SWATCH, _SWATCH)
            painter.fillRect(swatch, QColor(key.look.colour))
            write(painter, area.adjusted(_SWATCH + 4, 0, 0, 0), key.text, colours.text)
        for at, name in enumerate(chart.categories):
            area = QRectF(0, self._y(at), self._left - _MARGIN + 1, self._stripe)
            write(painter, area, name, colours.text, RIGHT)
        self._paint_axis(painter)
        if isinstance(chart, BarChart):
            self._paint_bars(painter, chart)
        else:
            self._paint_boxes(painter, chart)
        painter.restore()

    def _flow(self, keys: list[Key]) -> list[tuple[QRectF, Key]]:
        placed, x, y = [], 0, self._title_height
        for key in keys:
            width = min(self._width, _SWATCH + 6 + self._measure(key.text))
            if x and x + width > self._width:
                x, y = 0, y + self._line
            placed.append((QRectF(x, y, width, self._line), key))
            x += width + _KEY_GAP
        return placed

    @property
    def _scale(self) -> float:
        low, high = self._span
        return (self._width - self._left - 2 * _MARGIN) / (high - low)

    @cached_property
    def _span(self) -> tuple[float, float]:
        return self._chart.span

    def _x(self, value: float) -> float:
        return self._left + (value - self._span[0]) * self._scale

    def _y(self, position: float) -> float:
        return self._top + position * self._stripe

    def _paint_axis(self, painter: QPainter) -> None:
        colours, bottom = theme.current(), self._y(len(self._chart.categories))
        count = int((self._width - self._left) // _PIXELS_A_TICK)
        ticks = ticks_of(self._chart.axis, *self._span, count)
        for at, text in thinned(ticks, self._scale, self._measure):
            x, width = self._x(at), self._measure(text) + 2
            painter.setPen(QColor(colours.line if at else colours.muted))
            painter.drawLine(QLineF(x, self._top, x, bottom))
            left = min(x - width / 2, self._width + _MARGIN - width)
            write(painter, QRectF(left, bottom, width, self._line), text, colours.muted, CENTRE)

    def _paint_bars(self, painter: QPainter, chart: BarChart) -> None:
        for piece in chart.pieces:
            size = piece.share * self._scale, piece.thickness * self._stripe
            area, text = (
                QRectF(self._x(piece.left), self._y(piece.top), *size),
                percent(piece.share),
            )
            if piece.share:
                painter.fillRect(area.adjusted(0, 0, -0.5, -0.5), QColor(piece.colour))
            if not chart.stacked:
                beside = QRectF(area.right() + 3, area.top(), self._width, area.height())
                write(painter, beside, text, theme.current().text)
            elif self._measure(text) + 2 < area.width():
                write(painter, area, text, ink_on(piece.colour), CENTRE)

    def _paint_boxes(self, painter: QPainter, chart: BoxChart) -> None:
        colours = theme.current()
        for at, (colour, quantiles) in enumerate(zip(chart.colours, chart.quantiles, strict=True)):
            if np.isfinite(quantiles).all():
                low, lower, median, upper, high = map(self._x, quantiles)
                middle, half = self._y(at + 0.5), 0.4 * self._line
                painter.setPen(QColor(colours.muted))
                painter.drawLine(QLineF(low, middle, high, middle))
                painter.setPen(QColor(colour))
                painter.setBrush(QColor(mix(colours.surface, colour, 0.7)))
                painter.drawRect(QRectF(lower, middle - half, upper - lower, 2 * half))
                painter.setPen(QPen(QColor(colours.text), 2))
                painter.drawLine(QLineF(median, middle - half, median, middle + half))


class BarPlot(QWidget):
    """As tall as its chart needs, so it belongs in a scroll area."""

    def __init__(self) -> None:
        super().__init__()
        self.chart: BarChart | BoxChart | None = None

        self.setAccessibleName(tr("Distribution by group"))

    def show_chart(self, chart: BarChart | BoxChart) -> None:
        self.chart = chart
        self.setAccessibleDescription(f"{chart.title}. {chart.caption}")
        self.updateGeometry()
        self.update()

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return BarPainting(self.chart, width, self.font()).height if self.chart else 0

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.current().surface))
            if self.chart:
                BarPainting(self.chart, self.width(), self.font()).paint(painter)
