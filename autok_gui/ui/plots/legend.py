"""A legend beside a plot. pyqtgraph's own covers the data, and reads names as HTML."""

from collections.abc import Sequence
from dataclasses import dataclass

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFontMetrics, QPainter

from autok_gui.charts.description import Key, Legend, Look, Symbol
from autok_gui.charts.wrapping import wrapped
from autok_gui.i18n import tr
from autok_gui.ui import theme
from autok_gui.ui.plots.base import Plot, themed
from autok_gui.ui.plots.writing import write_lines

_TEXT_LEFT = 26
_MOST_SHARE = 0.24  # of the plot's width
_MOST_LINES = 3


@dataclass(frozen=True)
class _Entry:
    key: Key | None  # None for a heading
    lines: list[str]


class LegendPanel(pg.GraphicsWidget):
    """Adds itself to the right of `plot`."""

    def __init__(self, plot: Plot) -> None:
        super().__init__()
        self._plot = plot
        self._metrics = QFontMetrics(self.font())
        self.legends: Sequence[Legend] = ()
        self._placed: list[tuple[QRectF, _Entry]] | None = None
        plot.getPlotItem().layout.addItem(self, 2, 3, 2, 1)
        plot.sigDeviceRangeChanged.connect(self._fit)
        self.geometryChanged.connect(self._outdate)

    def show_legends(self, legends: Sequence[Legend]) -> None:
        legends = [legend for legend in legends if legend.keys]
        if legends != self.legends:
            self.legends = legends
            self._fit()
            self._outdate()

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(self.font())
        colours = theme.current()
        for area, entry in self._entries():
            if entry.key:
                middle = QPointF(_TEXT_LEFT - 10, area.top() + self._metrics.height() / 2)
                _draw_key(painter, entry.key.look, middle)
            painter.setPen(QColor(colours.text if entry.key else colours.muted))
            room = area.adjusted(_TEXT_LEFT if entry.key else 11, 0, 0, 0)
            write_lines(painter, room, entry.lines)

    def _entries(self) -> list[tuple[QRectF, _Entry]]:
        if self._placed is None:
            self._placed, top = [], 0.0
            entries, line = self._fitting(), self._metrics.height()
            spare = self.height() - line * sum(len(entry.lines) for entry in entries)
            gap = min(4, spare / max(1, len(entries)))
            for entry in entries:
                self._placed.append((QRectF(0, top, self.width(), line * len(entry.lines)), entry))
                top += line * len(entry.lines) + gap
        return self._placed

    def _fitting(self) -> list[_Entry]:
        """Names take fewer lines before any is left out."""
        texts: list[tuple[Key | None, str]] = []
        for legend in self.legends:
            texts += [(None, legend.title)] if legend.title else []
            texts += [(key, key.text) for key in legend.keys]
        room = max(1, int(self.height() // self._metrics.height()))
        if len(texts) > room:
            others = sum(key is not None for key, _ in texts[room - 1 :])
            texts[room - 1 :] = [(None, tr("{n} more", n=others))]
        width, measure = self.width() - _TEXT_LEFT, self._metrics.horizontalAdvance
        for most in range(_MOST_LINES, 0, -1):
            entries = [_Entry(key, wrapped(text, width, measure, most)) for key, text in texts]
            if sum(len(entry.lines) for entry in entries) <= room:
                break
        return entries

    def _outdate(self) -> None:
        self._placed = None
        self.update()

    def _fit(self) -> None:
        # The width ignores the names, or the map would shift at each step of the α slider.
        self.setFixedWidth(int(_MOST_SHARE * self._plot.width()) if self.legends else 0)


def _draw_key(painter: QPainter, look: Look, middle: QPointF) -> None:
    colour = themed(look.colour)
    painter.setPen(pg.mkPen(colour, width=1.5, cosmetic=False))
    painter.setBrush(pg.mkBrush(colour if look.symbol is Symbol.DISC else None))
    if look.symbol is Symbol.CROSS:
        for slope in (1, -1):
            painter.drawLine(middle - QPointF(3.5, 3.5 * slope), middle + QPointF(3.5, 3.5 * slope))
    else:
        painter.drawEllipse(middle, 4, 4)
