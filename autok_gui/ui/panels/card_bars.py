"""One group's figures as bars, each over a grey one for everyone."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from autok_gui.analysis.describing.cards import Card
from autok_gui.charts.wrapping import wrapped
from autok_gui.i18n import tr
from autok_gui.ui import theme
from autok_gui.ui.plots.writing import RIGHT, write
from autok_gui.ui.text import rich

_THICK, _THIN, _GAP = 7, 4, 8
_TITLE_LINES = 3


class CardBars(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.card: Card | None = None
        self.setAccessibleName(tr("This group against everyone"))

    def show_card(self, card: Card | None) -> None:
        self.card = card
        lines = [f"{bar.title}: {bar.value} ({bar.overall})" for bar in (card.bars if card else ())]
        self.setAccessibleDescription("\n".join(lines))
        self.setToolTip(rich("\n".join(card.sentences)) if card else "")
        self.updateGeometry()
        self.update()

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        titles = self._title_heights(width)
        legend = self.fontMetrics().height() if titles else 0
        return legend + sum(height + _THICK + _THIN + _GAP for height in titles)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (self.card and self.card.bars):
            return
        colours, width, top = theme.current(), self.width(), self.fontMetrics().height()
        own, everyone = self._figure_widths()
        room = width - own - everyone
        with QPainter(self) as painter:
            head = QRectF(0, 0, width, top)
            write(painter, head.adjusted(0, 0, -everyone, 0), tr("This group"), colours.text, RIGHT)
            write(painter, head, tr("All"), colours.muted, RIGHT)
            for bar, height in zip(self.card.bars, self._title_heights(width), strict=True):
                write(painter, QRectF(0, top, room, height), bar.title, colours.text)
                top += height
                line = head.translated(0, top - head.height())
                write(painter, line.adjusted(0, 0, -everyone, 0), bar.value, colours.text, RIGHT)
                write(painter, line, bar.overall, colours.muted, RIGHT)
                zero = width / 2 * (min(bar.length, bar.overall_length) < 0)
                ends = (each * (width - zero) for each in (bar.length, bar.overall_length))
                long, usual = (end if abs(end) > 2 else 2 for end in ends)
                thick = QRectF(zero, top + 1, long, _THICK).normalized()
                thin = QRectF(zero, top + _THICK + 2, usual, _THIN).normalized()
                painter.fillRect(thick, QColor(self.card.colour))
                painter.fillRect(thin, QColor(colours.muted).lighter(100 if colours.dark else 170))
                top += _THICK + _THIN + _GAP

    def _figure_widths(self) -> tuple[int, int]:
        measure, bars = self.fontMetrics().horizontalAdvance, self.card.bars if self.card else ()
        own = max((measure(bar.value) for bar in bars), default=0)
        everyone = max(map(measure, (tr("All"), *(bar.overall for bar in bars))))
        return own + 2 * _GAP, everyone + 2 * _GAP

    def _title_heights(self, width: int) -> list[int]:
        metrics, room = self.fontMetrics(), width - sum(self._figure_widths())
        return [
            metrics.height()
            * len(wrapped(bar.title, room, metrics.horizontalAdvance, _TITLE_LINES))
            for bar in (self.card.bars if self.card else ())
        ]
