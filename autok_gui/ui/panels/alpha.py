"""The α slider: a log-odds scale, painted with the band in which each k wins."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, QSignalBlocker, Qt
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QSlider, QToolTip

from autok_gui.i18n import tr
from autok_gui.methods.criterion import OUTER_MARGIN, Band, from_log_odds, to_log_odds
from autok_gui.ui import theme
from autok_gui.ui.store import Store

_STEPS = 1000
_KNOB = 6.0  # its radius


class AlphaSlider(QSlider):
    """Drag to move α. A click, or an arrow key, goes to the middle of a band."""

    def __init__(self, store: Store) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setMaximum(_STEPS)
        self.setSingleStep(5)
        self.setPageStep(50)
        self._store = store
        self._bands: Sequence[Band] = ()
        self._low, self._high, self._log_odds = -1.0, 1.0, 0.0
        self._recommended: int | None = None
        self._pressed_at: float | None = None
        self.setAccessibleName(tr("α: fewer or more groups"))
        self.setFixedHeight(self.fontMetrics().height() + 20)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.valueChanged.connect(self._moved)

    def show_bands(self, bands: Sequence[Band], alpha: float, recommended: int | None) -> None:
        self._bands, self._recommended = bands, recommended
        edges = [band.high for band in bands[:-1]] or [0.0]
        self._low, self._high = edges[0] - 1.5 * OUTER_MARGIN, edges[-1] + 1.5 * OUTER_MARGIN
        self._log_odds = to_log_odds(alpha)
        with QSignalBlocker(self):
            self.setValue(round(_STEPS * self._fraction(self._log_odds)))
        self.update()

    def band_area(self, band: Band) -> QRectF:
        left, right = self._x(band.low), self._x(band.high)
        return QRectF(left, 2, right - left, self.fontMetrics().height() + 4)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, current = theme.current(), self._current_band()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(1 if self.isEnabled() else 0.45)
            for position, band in enumerate(self._bands):
                area, chosen = self.band_area(band), band is current
                fill = colours.accent if chosen else colours.line if position % 2 else colours.tint
                painter.fillRect(area, QColor(fill))
                starred = f"{band.k} ★" if band.k == self._recommended else str(band.k)
                room = area.width() - (2 if chosen else 7)  # or 8 and 9 would read as 89
                measure = self.fontMetrics().horizontalAdvance
                fitting = (text for text in (starred, str(band.k)) if measure(text) <= room)
                painter.setPen(QColor(colours.on_accent if chosen else colours.text))
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter, next(fitting, ""))
            y = self.height() - _KNOB - 2
            painter.setPen(QPen(QColor(colours.line), 3, c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(QPointF(self._x(-math.inf), y), QPointF(self._x(math.inf), y))
            painter.setPen(QPen(QColor(colours.text if self.hasFocus() else colours.surface), 2))
            painter.setBrush(QColor(colours.accent))
            painter.drawEllipse(QPointF(self._x(self._log_odds), y), _KNOB, _KNOB)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed_at = event.position().x()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is None:
            return
        x = event.position().x()
        if (
            not self.isSliderDown()
            and abs(x - self._pressed_at) > QApplication.startDragDistance() / 3
        ):
            self.setSliderDown(True)
            self._store.begin_drag()
        if self.isSliderDown():
            self.setValue(round(_STEPS * (x - self._x(-math.inf)) / self._track_width()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            self.setSliderDown(False)
            self._store.end_drag()
        elif self._pressed_at is not None and (band := self._band_at(self._pressed_at)):
            self._store.choose_k(band.k)
        self._pressed_at = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps = {Qt.Key.Key_Left: -1, Qt.Key.Key_Down: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: 1}
        step, current = steps.get(Qt.Key(event.key())), self._current_band()
        if not (step and current) or event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            super().keyPressEvent(event)
        elif 0 <= (position := self._bands.index(current) + step) < len(self._bands):
            self._store.choose_k(self._bands[position].k)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (band := self._band_at(event.x())):
            low, high = from_log_odds(band.low), from_log_odds(band.high)
            tip = tr("{k} groups, for α from {low} to {high}", k=band.k, low=low, high=high)
            if band.k == self._recommended:
                tip += "\n★ " + tr("Recommended")
            QToolTip.showText(event.globalPos(), tip, self)
            return True
        return super().event(event)

    def _moved(self, value: int) -> None:
        log_odds = self._low + (self._high - self._low) * value / _STEPS
        self._store.choose_alpha(from_log_odds(log_odds))

    def _current_band(self) -> Band | None:
        return next((band for band in self._bands if self._log_odds <= band.high), None)

    def _band_at(self, x: float) -> Band | None:
        return next((band for band in self._bands if x <= self._x(band.high)), None)

    def _fraction(self, log_odds: float) -> float:
        return min(max((log_odds - self._low) / (self._high - self._low), 0), 1)

    def _track_width(self) -> float:
        return self.width() - 2 * (_KNOB + 1)

    def _x(self, log_odds: float) -> float:
        return _KNOB + 1 + self._track_width() * self._fraction(log_odds)
