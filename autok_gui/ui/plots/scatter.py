"""A plot of rows that can be zoomed, panned, pointed at and selected from."""

from collections.abc import Callable
from datetime import date, timedelta

import pyqtgraph as pg
from pyqtgraph.GraphicsScene.mouseEvents import MouseClickEvent, MouseDragEvent
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QToolTip

from autok_gui.analysis.map_axes import Axis
from autok_gui.i18n import number, tr
from autok_gui.tables.kind import Kind
from autok_gui.ui.plots.base import Plot
from autok_gui.ui.plots.dots import Dots
from autok_gui.ui.plots.raster import Box
from autok_gui.ui.text import rich, shortened

_PADDING = 0.04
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
            self.boxed.emit(Box(area.left(), area.right(), area.top(), area.bottom()))


class ScatterPlot(Plot):
    """`describe` gives the plain text to show when the pointer is on a row."""

    clicked = Signal(object)  # the row under the pointer, or None

    def __init__(self, describe: Callable[[int], str]) -> None:
        self.view = _SelectingView()
        super().__init__(tr("Map"), view_box=self.view)
        self._describe = describe
        self._home = Box(0, 1, 0, 1)
        self.dots = Dots(self)
        self.setAccessibleDescription(tr("Arrow keys move, + and − zoom, and Home shows all."))
        self.view.disableAutoRange()
        self.scene().sigMouseClicked.connect(self._report_click)

    def show_axes(self, across: Axis, up: Axis, home: Box) -> None:
        self.name_axes(across.title, up.title)
        for side, axis in (("bottom", across), ("left", up)):
            ticks = self.getAxis(side)
            named = [(at, shortened(level, 14)) for at, level in enumerate(axis.levels)]
            ticks.setTicks([named[:1], named[1:]] if named else None if axis.title else [])
            ticks.written = _writer(axis)
        self._home = home
        width, height = home.right - home.left, home.top - home.bottom
        self.view.setLimits(minXRange=width / _MOST_ZOOM, minYRange=height / _MOST_ZOOM)
        self.show_all()

    def show_all(self) -> None:
        home = self._home
        self.view.setRange(
            xRange=(home.left, home.right), yRange=(home.bottom, home.top), padding=_PADDING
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
        row = None if event.buttons() else self._row_at(self.mapToScene(event.position().toPoint()))
        text = "" if row is None else f"<p style='white-space:pre'>{rich(self._describe(row))}</p>"
        QToolTip.showText(event.globalPosition().toPoint(), text, self)

    def viewportEvent(self, event: QEvent) -> bool:
        # Left to itself, the scene would hide the row's tooltip when the pointer rests.
        return event.type() == QEvent.Type.ToolTip or bool(super().viewportEvent(event))

    def _report_click(self, event: MouseClickEvent) -> None:
        at = event.scenePos()
        if event.button() == Qt.MouseButton.LeftButton and self._is_inside(at):
            self.clicked.emit(self._row_at(at))

    def _row_at(self, at: QPointF) -> int | None:
        return self.dots.position_at(self.view.mapSceneToView(at)) if self._is_inside(at) else None

    def _is_inside(self, at: QPointF) -> bool:
        return bool(self.view.sceneBoundingRect().contains(at))


def _writer(axis: Axis) -> Callable[[float], str] | None:
    if axis.column and axis.column.percent:
        return lambda value: number(100 * value, 12) + "%"
    return _day if axis.column and axis.column.kind is Kind.DATE else None


def _day(days: float) -> str:
    try:
        return (date(1970, 1, 1) + timedelta(days)).isoformat()
    except OverflowError:
        return ""
