"""A plot with a horizontal line that the mouse drags and the arrow keys step."""

import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent

from autok_gui.ui import theme
from autok_gui.ui.plots.base import Plot

_GRIP_PIXELS = 9
_STEPS = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1, Qt.Key.Key_PageUp: 5, Qt.Key.Key_PageDown: -5}


class LevelPlot(Plot):
    """It only reports what the user does: the owner moves the line, with `show_level`."""

    grabbed = Signal()
    dragged = Signal(object)  # to this height
    released = Signal()
    stepped = Signal(object)  # this many steps up

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.dragging = False
        self.setMouseEnabled(x=False, y=False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        colours = theme.current()
        self.level = pg.InfiniteLine(angle=0)
        self.level.setZValue(20)
        # In a margin of its own, where it hides nothing.
        self.tag = pg.TextItem(color=colours.on_accent, fill=colours.accent, anchor=(0, 0.5))
        self.tag.setParentItem(self.getPlotItem())
        margin = self.fontMetrics().horizontalAdvance("↕ 200 groups") + 12
        self.getPlotItem().layout.setContentsMargins(0, 6, margin, 2)
        self.getViewBox().sigTransformChanged.connect(self._place_tag)
        self.addItem(self.level, ignoreBounds=True)
        self._show_focus()

    def show_level(self, height: float, text: str) -> None:
        self.level.setValue(height)
        self.tag.setText(f"↕ {text}")
        self._place_tag()

    def grips(self, at: QPointF) -> bool:
        """Whether a press here takes hold of the line. Anywhere will do if nothing can pan."""
        on_line = self.tag.isVisible() and abs(at.y() - self.tag.y()) <= _GRIP_PIXELS
        return bool(on_line or not self.getViewBox().mouseEnabled()[0])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.grips(event.position()):
            self.dragging = True
            self.grabbed.emit()
            self.mouseMoveEvent(event)
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        shapes = Qt.CursorShape
        holds = self.dragging or self.grips(event.position())
        self.viewport().setCursor(shapes.SizeVerCursor if holds else shapes.ArrowCursor)
        if self.dragging:
            view = self.getViewBox()
            low, high = view.viewRange()[1]
            self.dragged.emit(min(high, max(low, view.mapSceneToView(event.position()).y())))
        else:
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.dragging:
            self.dragging = False
            self.released.emit()
        else:
            super().mouseReleaseEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if steps := _STEPS.get(Qt.Key(event.key())):
            self.stepped.emit(steps)
        else:
            event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._show_focus()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._show_focus()

    def _place_tag(self) -> None:
        view = self.getViewBox()
        line = view.mapViewToScene(QPointF(0, self.level.value())).y()
        self.tag.setPos(view.sceneBoundingRect().right(), line)
        self.tag.setVisible(self.level.value() <= view.viewRange()[1][1])

    def _show_focus(self) -> None:
        style = Qt.PenStyle.SolidLine if self.hasFocus() else Qt.PenStyle.DashLine
        self.level.setPen(theme.current().accent, width=2, style=style)
