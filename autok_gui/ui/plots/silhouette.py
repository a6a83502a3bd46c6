"""Each row's silhouette, group by group, from the best fitting row to the worst."""

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGraphicsPathItem

from autok_gui.analysis.cards import Card
from autok_gui.analysis.quality import outlines
from autok_gui.i18n import tr
from autok_gui.insight.scores import Silhouette
from autok_gui.ui import theme
from autok_gui.ui.plots.base import Plot


class SilhouettePlot(Plot):
    def __init__(self) -> None:
        super().__init__(tr("Silhouette plot"))
        self.setMouseEnabled(False, False)
        self.name_axes("", tr("Silhouette"))
        self.show_rows(None, [])

    def show_rows(self, found: Silhouette | None, cards: list[Card]) -> None:
        self.clear()
        self.getAxis("bottom").setTicks([[]])
        self.setYRange(min(0, found.values.min()) if found else 0, 1, padding=0.05)
        if found is None:
            return
        shapes, ticks = outlines(found, cards)
        for card, (xs, ys) in zip(cards, shapes, strict=True):
            shape = QGraphicsPathItem(pg.arrayToQPath(xs, ys))
            shape.setBrush(pg.mkBrush(card.colour))
            shape.setPen(pg.mkPen(None))
            self.addItem(shape)
        self.getAxis("bottom").setTicks([ticks])
        self.setXRange(0, 1, padding=0.01)
        self.addLine(y=found.mean, pen=pg.mkPen(theme.current().text, style=Qt.PenStyle.DashLine))
