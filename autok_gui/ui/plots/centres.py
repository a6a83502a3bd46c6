"""What is drawn over a scatter: the groups' numbered centres, and lines to and between them."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QCheckBox

from autok_gui.analysis.palette import ink_on
from autok_gui.arrays import Floats
from autok_gui.i18n import tr
from autok_gui.ui import theme
from autok_gui.ui.plots.base import Plot
from autok_gui.ui.text import rich

_MOST_PAIRED = 30


def overlay_switch() -> QCheckBox:
    switch = QCheckBox(tr("Draw L1 and L2"))
    switch.setToolTip(
        rich(tr("Thin lines join rows to their centre (L1). Thick lines join centres (L2)."))
    )
    return switch


class Centres(pg.GraphicsObject):
    """Adds itself to `plot`."""

    def __init__(self, plot: Plot) -> None:
        super().__init__()
        self.places: Floats = np.empty((0, 2))
        self._badges: Sequence[tuple[int, str]] = ()
        self.setZValue(10)
        plot.getViewBox().addItem(self, ignoreBounds=True)

    def show_centres(self, places: Floats, badges: Sequence[tuple[int, str]]) -> None:
        """Each badge is a number and a colour. A place with NaN is skipped."""
        self.places, self._badges = places, badges
        self.update()

    def viewTransformChanged(self) -> None:
        super().viewTransformChanged()
        self.prepareGeometryChange()

    def boundingRect(self) -> QRectF:
        return QRectF(self.viewRect() or QRectF())

    def paint(self, painter: QPainter, *_: object) -> None:
        # Drawn in the scene's units, so that badges keep their size at any zoom.
        to_scene = self.sceneTransform()
        painter.setTransform(to_scene.inverted()[0] * painter.transform())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        colours = theme.current()
        radius = 10 if len(self._badges) <= 25 else 8
        font = painter.font()
        font.setBold(True)
        font.setPixelSize(radius + 1)
        painter.setFont(font)
        for (x, y), (number, colour) in zip(self.places.tolist(), self._badges, strict=True):
            if self.boundingRect().contains(x, y):
                middle = to_scene.map(QPointF(x, y))
                area = QRectF(middle.x() - radius, middle.y() - radius, 2 * radius, 2 * radius)
                painter.setBrush(QColor(colour))
                for outline, width in ((colours.surface, 5), (colours.text, 1.5)):
                    painter.setPen(pg.mkPen(outline, width=width, cosmetic=False))
                    painter.drawEllipse(area)
                painter.setPen(QColor(ink_on(colour)))
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter, str(number))


class Lines(pg.PlotCurveItem):
    """Separate straight lines, under the dots unless raised. Adds itself to `plot`."""

    def __init__(self, plot: Plot, colour: str, opacity: int, width: float = 1) -> None:
        faint = QColor(colour)
        faint.setAlpha(opacity)
        super().__init__(pen=pg.mkPen(faint, width=width), antialias=True)
        self.setSegmentedLineMode("on")
        self.setZValue(-1)
        plot.getViewBox().addItem(self, ignoreBounds=True)

    def join(self, starts: Floats, ends: Floats) -> None:
        pairs = np.stack([starts, ends], axis=1)
        x, y = pairs[np.isfinite(pairs).all(axis=(1, 2))].reshape(-1, 2).T
        self.setData(x, y, connect="pairs")

    def join_all(self, places: Floats) -> None:
        first, second = np.triu_indices(min(len(places), _MOST_PAIRED), 1)
        self.join(places[first], places[second])
