"""Painting text that wraps before it is cut short."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from autok_gui.charts.wrapping import wrapped

LEFT, CENTRE = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignHCenter
RIGHT = Qt.AlignmentFlag.AlignRight
_SPARE_ON_THE_LEFT = {LEFT: 0, CENTRE: 0.5, RIGHT: 1}


def write(
    painter: QPainter, area: QRect | QRectF, text: str, colour: str, side: Qt.AlignmentFlag = LEFT
) -> None:
    """On as many lines as the area has room for."""
    metrics = painter.fontMetrics()
    most = max(1, int(area.height() // metrics.height()))
    lines = wrapped(text, area.width(), metrics.horizontalAdvance, most)
    painter.setPen(QColor(colour))
    write_lines(painter, QRectF(area), lines, side)


def write_lines(
    painter: QPainter, area: QRectF, lines: Sequence[str], side: Qt.AlignmentFlag = LEFT
) -> None:
    """Evenly spaced. Qt would make a line taller where another font lends it Korean letters."""
    metrics = painter.fontMetrics()
    top = area.center().y() - len(lines) * metrics.height() / 2
    for at, line in enumerate(lines):
        spare = area.width() - metrics.horizontalAdvance(line)
        left = area.left() + spare * _SPARE_ON_THE_LEFT[side]
        painter.drawText(QPointF(left, top + at * metrics.height() + metrics.ascent()), line)
