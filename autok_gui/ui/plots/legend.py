"""A legend beside a plot. pyqtgraph's own covers the data, and reads names as HTML."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter
from PySide6.QtWidgets import QGraphicsSceneMouseEvent

from autok_gui.i18n import tr
from autok_gui.ui import theme
from autok_gui.ui.plots.base import Plot
from autok_gui.ui.plots.dots import Look, Shape

_TEXT_LEFT = 26
_GAP = 3
_MOST_SHARE = 0.24  # of the plot's width


@dataclass(frozen=True)
class Entry:
    look: Look
    text: str
    label: int | None = None  # the group that a click picks


class Legend(pg.GraphicsWidget):
    """Adds itself to the right of `plot`."""

    def __init__(self, plot: Plot, pick: Callable[[int], None]) -> None:
        super().__init__()
        self._plot, self._pick = plot, pick
        self._metrics = QFontMetrics(self.font())
        self.entries: Sequence[Entry] = ()
        self._widest = 0
        plot.getPlotItem().layout.addItem(self, 2, 3)
        plot.sigDeviceRangeChanged.connect(self._fit)

    def show_entries(self, entries: Sequence[Entry]) -> None:
        self.entries = entries
        self._widest = max((self._metrics.horizontalAdvance(e.text) for e in entries), default=0)
        self._fit()
        self.update()

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(self.font())
        listed = self._listed()
        for row, entry in enumerate(listed):
            _draw_key(painter, entry.look, QPointF(_TEXT_LEFT - 10, (row + 0.5) * self._line))
            self._write(painter, row, entry.text)
        if others := len(self.entries) - len(listed):
            self._write(painter, len(listed), tr("{n} more", n=others))

    def mousePressEvent(self, event: QGraphicsSceneMouseEvent) -> None:
        listed, row = self._listed(), int(event.pos().y() // self._line)
        if row < len(listed) and (label := listed[row].label) is not None:
            self._pick(label)

    @property
    def _lines(self) -> int:
        """For each entry: two if some name needs them and there is room for all."""
        has_room = len(self.entries) * (2 * self._metrics.height() + _GAP) <= self.height()
        return 2 if has_room and self._widest > self.width() - _TEXT_LEFT else 1

    @property
    def _line(self) -> int:
        return self._lines * self._metrics.height() + _GAP

    def _listed(self) -> Sequence[Entry]:
        room = max(1, int(self.height() // self._line))
        return self.entries if len(self.entries) <= room else self.entries[: room - 1]

    def _write(self, painter: QPainter, row: int, text: str) -> None:
        area = QRectF(_TEXT_LEFT, row * self._line, self.width() - _TEXT_LEFT, self._line)
        painter.setPen(QColor(theme.current().text))
        # Wrapping between words wastes part of a line.
        room = int(area.width() * (1 if self._lines == 1 else 1.5))
        fitting = self._metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, room)
        painter.drawText(area, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap, fitting)

    def _fit(self) -> None:
        # The width ignores the names, or the map would shift at each step of the α slider.
        self.setFixedWidth(int(_MOST_SHARE * self._plot.width()) if self.entries else 0)


def _draw_key(painter: QPainter, look: Look, middle: QPointF) -> None:
    painter.setPen(pg.mkPen(look.colour, width=1.5, cosmetic=False))
    painter.setBrush(pg.mkBrush(look.colour if look.shape is Shape.DISC else None))
    if look.shape is Shape.CROSS:
        for slope in (1, -1):
            painter.drawLine(middle - QPointF(3.5, 3.5 * slope), middle + QPointF(3.5, 3.5 * slope))
    else:
        painter.drawEllipse(middle, 4, 4)
