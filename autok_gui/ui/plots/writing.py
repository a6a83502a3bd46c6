"""Painting text that wraps before it is cut short."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from autok_gui.charts.wrapping import wrapped

LEFT, CENTRE = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignHCenter
RIGHT = Qt.AlignmentFlag.AlignRight


def write(
    painter: QPainter, area: QRect | QRectF, text: str, colour: str, side: Qt.AlignmentFlag = LEFT
) -> None:
    """On as many lines as the area has room for."""
    metrics = painter.fontMetrics()
    most = max(1, int(area.height() // metrics.height()))
    lines = wrapped(text, area.width(), metrics.horizontalAdvance, most)
    painter.setPen(QColor(colour))
    flags = side | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip
    painter.drawText(QRectF(area), flags, "\n".join(lines))
