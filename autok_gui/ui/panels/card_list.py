"""The groups at a glance: two lines each."""

from PySide6.QtCore import (
    QAbstractItemModel,
    QPoint,
    QRect,
    QRectF,
    QSignalBlocker,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QFont, QFontMetrics, QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import (
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from autok_gui.analysis.describing.cards import Card
from autok_gui.i18n import tr
from autok_gui.methods.results import OUTLIER
from autok_gui.ui import theme
from autok_gui.ui.models import Index
from autok_gui.ui.panels.badge import paint_badge
from autok_gui.ui.plots.writing import write
from autok_gui.ui.text import rich

_LONGEST_NAME = 80
_MOST_IN_VIEW = 9  # eight groups, and the outliers
_PAD, _BADGE = 5, 24
_TEXT_LEFT = _BADGE + 3 * _PAD


class CardList(QListWidget):
    """Each signal carries a Card."""

    picked = Signal(object)
    colour_wanted = Signal(object)
    renamed = Signal(object, str)
    escaped = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.cards: list[Card] = []
        self.selected: dict[int, int] = {}  # how many of each label's rows are selected
        self.card_height = 2 * self.fontMetrics().height() + 2 * _PAD
        self.setItemDelegate(_CardDelegate(self))
        self.setAccessibleName(tr("Groups"))
        self.setAccessibleDescription(tr("Space selects a group's rows, and F2 renames it."))
        self.setFrameShape(self.Shape.NoFrame)
        self.viewport().setAutoFillBackground(False)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setEditTriggers(self.EditTrigger.DoubleClicked | self.EditTrigger.EditKeyPressed)
        self.clicked.connect(self._clicked)
        self._pressed_at = QPoint()

    @property
    def current(self) -> Card | None:
        return self.cards[self.currentRow()] if self.currentRow() >= 0 else None

    def show_cards(self, cards: list[Card], same_groups: bool) -> None:
        """New groups end any renaming, so that a name never lands on another group."""
        before = self.current
        if not same_groups:
            with QSignalBlocker(self):  # or each old card would become the current one in turn
                self.clear()
        self.cards = cards
        for at, card in enumerate(cards):
            item = self.item(at) or QListWidgetItem(self)
            text = "\n".join(filter(None, (f"{card.badge}. {card.name}", card.summary, card.marks)))
            item.setText(text)
            item.setToolTip(rich(text))
            if card.label != OUTLIER:
                item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
        self.setFixedHeight(self.card_height * min(len(cards), _MOST_IN_VIEW))
        if not same_groups:
            kept = (at for at, card in enumerate(cards) if before and card.badge == before.badge)
            self.setCurrentRow(next(kept, 0))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position().toPoint()
        super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if self.current and self.state() != self.State.EditingState:
                self.picked.emit(self.current)
        elif event.key() == Qt.Key.Key_Escape and self.selected:
            self.escaped.emit()
        else:
            super().keyPressEvent(event)

    def _clicked(self, index: Index) -> None:
        card = self.cards[index.row()]
        on_badge = _badge_area(self.visualRect(index)).contains(self._pressed_at)
        (self.colour_wanted if on_badge and card.label != OUTLIER else self.picked).emit(card)


def _badge_area(card: QRect) -> QRect:
    return QRect(card.left() + _PAD + 2, card.center().y() - _BADGE // 2, _BADGE, _BADGE)


class _CardDelegate(QStyledItemDelegate):
    def __init__(self, view: CardList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, self._view.card_height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        card, colours = self._view.cards[index.row()], theme.current()
        selected, summary = self._view.selected.get(card.label, 0), card.summary
        if 0 < selected < card.size:
            summary = tr("{amount} · {count} selected", amount=summary, count=selected)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        is_current = index.row() == self._view.currentRow()
        width = 2 if option.state & QStyle.StateFlag.State_HasFocus else 1
        painter.setPen(QPen(QColor(colours.accent if is_current else colours.line), width))
        painter.setBrush(QColor(colours.tint if selected else colours.surface))
        painter.drawRoundedRect(QRectF(option.rect).adjusted(1.5, 1.5, -1.5, -1.5), 6, 6)
        paint_badge(painter, _badge_area(option.rect), card)
        line = self._first_line(option)
        write(painter, line.translated(0, line.height()), summary, colours.muted)
        painter.setFont(self._name_font(line.width()))
        write(painter, line, card.name, colours.text)
        painter.restore()

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = QLineEdit(parent, maxLength=_LONGEST_NAME)
        editor.setAccessibleName(tr("Group name"))
        editor.setPlaceholderText(tr("Empty for the suggested name"))
        return editor

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        editor.setGeometry(self._first_line(option).adjusted(-4, -3, 0, 3))

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if isinstance(editor, QLineEdit) and not editor.isModified():
            editor.setText(self._view.cards[index.row()].name)
            editor.selectAll()

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        # A suggestion that was only looked at must not become the user's own name.
        if isinstance(editor, QLineEdit) and editor.isModified():
            editor.setModified(False)
            self._view.renamed.emit(self._view.cards[index.row()], editor.text())

    def _name_font(self, room: int) -> QFont:
        """Bold, unless that would cut a name short."""
        bold = self._view.font()
        bold.setWeight(QFont.Weight.DemiBold)
        widths = (
            QFontMetrics(bold).horizontalAdvance(c.name) for c in self._view.cards[:_MOST_IN_VIEW]
        )
        return bold if max(widths) <= room else self._view.font()

    def _first_line(self, option: QStyleOptionViewItem) -> QRect:
        line = option.rect.adjusted(_TEXT_LEFT, _PAD, -_PAD, 0)
        line.setHeight(self._view.fontMetrics().height())
        return line
