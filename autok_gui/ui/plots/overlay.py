"""The base of what is painted over a plot at a fixed size, whatever the zoom."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from autok_gui.arrays import Floats
from autok_gui.ui.plots.base import Plot


class Overlay(pg.GraphicsObject):
    """Adds itself to `plot`. Subclasses paint in pixels from the top left of its axes."""

    def __init__(self, plot: Plot, height: int) -> None:
        super().__init__()
        self.view = plot.getViewBox()
        self.setZValue(height)
        self.view.addItem(self, ignoreBounds=True)

    def paint_pixels(self, painter: QPainter) -> None:
        raise NotImplementedError

    def pixels(self, places: Floats) -> Floats:
        (left, right), (bottom, top) = self.view.viewRange()
        scale = np.array([self.view.width() / (right - left), self.view.height() / (bottom - top)])
        found: Floats = (places - np.array([left, top])) * scale
        return found

    def viewTransformChanged(self) -> None:
        super().viewTransformChanged()
        self.prepareGeometryChange()

    def boundingRect(self) -> QRectF:
        return QRectF(self.viewRect() or QRectF())

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setTransform(self.itemTransform(self.view)[0].inverted()[0] * painter.transform())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.paint_pixels(painter)
