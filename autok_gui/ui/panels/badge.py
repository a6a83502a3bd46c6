"""A group's number on its colour."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap

from autok_gui.analysis.describing.cards import Card
from autok_gui.analysis.palette import ink_on

_ICON_PIXELS = 48


def paint_badge(painter: QPainter, area: QRect, card: Card) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(card.colour))
    painter.drawEllipse(area)
    font = painter.font()
    font.setBold(True)
    font.setPixelSize(round(area.height() * (0.58 if len(card.badge) < 3 else 0.44)))
    painter.setFont(font)
    painter.setPen(QColor(ink_on(card.colour)))
    painter.drawText(area, Qt.AlignmentFlag.AlignCenter, card.badge)
    painter.restore()


def badge_icon(card: Card) -> QIcon:
    picture = QPixmap(_ICON_PIXELS, _ICON_PIXELS)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        paint_badge(painter, picture.rect(), card)
    return QIcon(picture)
