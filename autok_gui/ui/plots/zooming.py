"""A plot that can be zoomed, panned, pointed at and selected from."""

from collections.abc import Callable

import pyqtgraph as pg
from pyqtgraph.GraphicsScene.mouseEvents import MouseClickEvent, MouseDragEvent
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QToolTip

from autok_gui.charts.cloud import Bounds
from autok_gui.charts.ticks import padded
from autok_gui.i18n import tr
from autok_gui.ui.plots.base import Plot
from autok_gui.ui.text import rich

_MOST_ZOOM = 1e5
_PANS = {
    Qt.Key.Key_Left: (-0.1, 0.0),
    Qt.Key.Key_Right: (0.1, 0.0),
    Qt.Key.Key_Down: (0.0, -0.1),
    Qt.Key.Key_Up: (0.0, 0.1),
}
_ZOOMS = {Qt.Key.Key_Plus: 0.8, Qt.Key.Key_Equal: 0.8, Qt.Key.Key_Minus: 1.25}


class _SelectingView(pg.ViewBox):
    boxed = Signal(object)

    def __init__(self) -> None:
        super().__init__(enableMenu=False)
        self.drag_selects = False

    def mouseDragEvent(self, event: MouseDragEvent, axis: int | None = None) -> None:
        selects = self.drag_selects or event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if axis is not None or event.button() != Qt.MouseButton.LeftButton or not selects:
            super().mouseDragEvent(event, axis)
            return
        event.accept()
        self.updateScaleBox(event.buttonDownPos(), event.pos())
        if event.isFinish():
            self.rbScaleBox.hide()
            area = QRectF(self.mapToView(event.buttonDownPos()), self.mapToView(event.pos()))
            area = area.normalized()
            self.boxed.emit(Bounds(area.left(), area.right(), area.top(), area.bottom()))


class ZoomingPlot(Plot):
    """`describe` gives the plain text to show when the pointer is at a place, if any."""

    clicked = Signal(object)  # at this place, in the axes' units

    def __init__(self, name: str, describe: Callable[[QPointF], str]) -> None:
        self.view = _SelectingView()
        super().__init__(name, view_box=self.view)
        self._describe = describe
        self._home = Bounds(0, 1, 0, 1)
        self.setAccessibleDescription(tr("Arrow keys move, + and − zoom, and Home shows all."))
        self.view.disableAutoRange()
        self.scene().sigMouseClicked.connect(self._report_click)

    def set_home(self, home: Bounds) -> None:
        self._home = home
        width, height = home.right - home.left, home.top - home.bottom
        self.view.setLimits(minXRange=width / _MOST_ZOOM, minYRange=height / _MOST_ZOOM)
        self.show_all()

    @property
    def box(self) -> Bounds:
        """What is in view."""
        across, up = self.view.viewRange()
        return Bounds(*across, *up)

    def show_all(self) -> None:
        self._show(self._home)

    def reveal(self, x: float, y: float) -> None:
        """Widen the view, if need be, to take in this place."""
        box = self.box
        if x < box.left or x > box.right or y < box.bottom or y > box.top:
            self._show(
                Bounds(min(x, box.left), max(x, box.right), min(y, box.bottom), max(y, box.top))
            )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, area = Qt.Key(event.key()), self.view.viewRect()
        if key in _PANS:
            across, up = _PANS[key]
            self.view.translateBy(x=across * area.width(), y=up * area.height())
        elif key in _ZOOMS:
            self.view.scaleBy((_ZOOMS[key], _ZOOMS[key]))
        elif key == Qt.Key.Key_Home:
            self.show_all()
        else:
            event.ignore()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.show_all()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        at = self.mapToScene(event.position().toPoint())
        is_pointing = self._is_inside(at) and not event.buttons()
        text = self._describe(self.view.mapSceneToView(at)) if is_pointing else ""
        text = text and f"<p style='white-space:pre'>{rich(text)}</p>"
        QToolTip.showText(event.globalPosition().toPoint(), text, self)

    def viewportEvent(self, event: QEvent) -> bool:
        # Left to itself, the scene would hide the row's tooltip when the pointer rests.
        return event.type() == QEvent.Type.ToolTip or bool(super().viewportEvent(event))

    def _show(self, box: Bounds) -> None:
        self.view.setRange(
            xRange=padded(box.left, box.right), yRange=padded(box.bottom, box.top), padding=0
        )

    def _report_click(self, event: MouseClickEvent) -> None:
        at = event.scenePos()
        if event.button() == Qt.MouseButton.LeftButton and self._is_inside(at):
            self.clicked.emit(self.view.mapSceneToView(at))

    def _is_inside(self, at: QPointF) -> bool:
        return bool(self.view.sceneBoundingRect().contains(at))
