"""Rows' names beside their dots."""

from collections.abc import Callable

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter

from autok_gui.arrays import Ints
from autok_gui.charts.description import Names
from autok_gui.charts.name_places import PlacedName, place_names, places_of
from autok_gui.ui import theme
from autok_gui.ui.plots.base import Plot, themed
from autok_gui.ui.plots.centres import Centres
from autok_gui.ui.plots.dots import Dots
from autok_gui.ui.plots.overlay import Overlay

_SIZE = 0.85  # of the window's text


class NameLayer(Overlay):
    """`names_among` is given the rows in view, or None if they are a crowd."""

    def __init__(
        self, plot: Plot, dots: Dots, centres: Centres, names_among: Callable[[Ints | None], Names]
    ) -> None:
        super().__init__(plot, height=11)
        self._dots, self._centres, self._names_among = dots, centres, names_among
        self._plain, self._bold = QFont(plot.font()), QFont(plot.font())
        for font in (self._plain, self._bold):
            font.setPointSizeF(_SIZE * plot.fontInfo().pointSizeF())
        self._bold.setBold(True)
        self.names = Names()
        self.placed: list[PlacedName] | None = None
        self.view.sigRangeChanged.connect(self.outdate)
        self.view.sigResized.connect(self.outdate)

    def outdate(self) -> None:
        self.placed = None
        self.update()

    def paint_pixels(self, painter: QPainter) -> None:
        if self.placed is None:
            self.placed = self._place()
        colours, badges = theme.current(), self.pixels(places_of(self._centres.badges))
        for name in self.placed:
            tag = self.names.tags[name.index]
            area = QRectF(0, 0, *self._size(name.index))
            area.moveCenter(QPointF(*name.middle))
            if name.leader:
                painter.setPen(pg.mkPen(colours.text, width=1))
                painter.drawLine(QPointF(*name.leader_start(badges)), QPointF(*name.leader))
            if name.index < self.names.insisted:
                painter.fillRect(area, pg.mkColor(colours.surface + "cc"))
            painter.setFont(self._font(name.index))
            painter.setPen(QColor(themed(tag.colour)))
            painter.drawText(
                area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, tag.text
            )

    def _place(self) -> list[PlacedName]:
        rows, places = self._dots.in_view()
        self.names = self._names_among(rows)
        if not self.names.tags:
            return []
        return place_names(
            self.pixels(places_of(self.names.tags)),
            np.array([self._size(index) for index in range(len(self.names.tags))]),
            self.names.insisted,
            area=(self.view.width(), self.view.height()),
            dots=self.pixels(places),
            badges=self.pixels(places_of(self._centres.badges)),
        )

    def _font(self, index: int) -> QFont:
        return self._bold if index < self.names.selected else self._plain

    def _size(self, index: int) -> tuple[float, float]:
        metrics = QFontMetrics(self._font(index))
        return metrics.horizontalAdvance(self.names.tags[index].text) + 3, metrics.height() - 1
