"""The list of group cards: painted, not built from widgets, so that 200 of them cost little."""

from typing import Any

from PySide6.QtCore import (
    QAbstractItemModel,
    QAbstractListModel,
    QModelIndex,
    QRect,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QFont, QFontMetrics, QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import (
    QFrame,
    QLineEdit,
    QListView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from autok_gui.analysis.cards import Card
from autok_gui.i18n import tr
from autok_gui.methods.results import OUTLIER
from autok_gui.ui import theme
from autok_gui.ui.models import Index
from autok_gui.ui.panels.badge import paint_badge
from autok_gui.ui.text import rich

LONGEST_NAME = 80
_PAD, _GAP, _BADGE = 9, 6, 26
_WRAP = Qt.TextFlag.TextWordWrap


class CardModel(QAbstractListModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.cards: list[Card] = []
        self.selected: dict[int, int] = {}  # how many of each label's rows are selected

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.cards)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.DisplayRole:
            return self.cards[index.row()].name
        if role not in (Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.ToolTipRole):
            return None
        card = self.cards[index.row()]
        text = "\n".join([f"{card.badge}. {card.name}", card.amount, *card.sentences])
        return rich(text) if role == Qt.ItemDataRole.ToolTipRole else text

    def flags(self, index: Index) -> Qt.ItemFlag:
        named = index.isValid() and self.cards[index.row()].label != OUTLIER
        return super().flags(index) | (Qt.ItemFlag.ItemIsEditable if named else Qt.ItemFlag(0))


class CardList(QListView):
    """Each signal carries a Card."""

    picked = Signal(object)
    colour_wanted = Signal(object)
    renamed = Signal(object, str)
    escaped = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.card_model = CardModel(self)
        self.setModel(self.card_model)
        self.setItemDelegate(_CardDelegate(self))
        self.setAccessibleName(tr("Groups"))
        self.setAccessibleDescription(tr("Space selects a group's rows, and F2 renames it."))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.viewport().setAutoFillBackground(False)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.verticalScrollBar().setSingleStep(20)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setEditTriggers(
            QListView.EditTrigger.DoubleClicked | QListView.EditTrigger.EditKeyPressed
        )
        self.clicked.connect(self._clicked)
        self._on_badge = False

    @property
    def current(self) -> Card | None:
        index = self.currentIndex()
        return self.card_model.cards[index.row()] if index.isValid() else None

    def show_cards(self, cards: list[Card], same_groups: bool) -> None:
        """New groups end any renaming, so that a name never lands on another group."""
        model, before = self.card_model, self.current
        if same_groups:
            model.cards = cards
            self.doItemsLayout()
            return
        scrolled = self.verticalScrollBar().value()
        model.beginResetModel()
        model.cards, model.selected = cards, {}
        model.endResetModel()
        row = next((i for i, card in enumerate(cards) if before and card.badge == before.badge), 0)
        self.setCurrentIndex(model.index(row))
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = event.position().toPoint()
        self._on_badge = _badge_area(self.visualRect(self.indexAt(place))).contains(place)
        super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        editing = self.state() == QListView.State.EditingState
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if self.current and not editing:
                self.picked.emit(self.current)
        elif event.key() == Qt.Key.Key_Escape and self.card_model.selected:
            self.escaped.emit()
        else:
            super().keyPressEvent(event)

    def _clicked(self, index: QModelIndex) -> None:
        card = self.card_model.cards[index.row()]
        (self.colour_wanted if self._on_badge and card.label != OUTLIER else self.picked).emit(card)


class _CardDelegate(QStyledItemDelegate):
    def __init__(self, view: CardList) -> None:
        super().__init__(view)
        self._view, self._model = view, view.card_model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        width = self._view.viewport().width()
        heights = self._sentence_heights(self._model.cards[index.row()], width - 2 * _PAD)
        return QSize(width, self._head_height() + sum(heights) + 2 * _PAD + _GAP - 2)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        card, colours = self._model.cards[index.row()], theme.current()
        selected, area = self._model.selected.get(card.label, 0), option.rect
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        focused = bool(option.state & QStyle.StateFlag.State_HasFocus)
        border = colours.muted if index == self._view.currentIndex() else colours.line
        painter.setPen(QPen(QColor(colours.accent if focused or selected else border), 1 + focused))
        painter.setBrush(QColor(colours.tint if selected else colours.surface))
        inset = (1 + focused) / 2
        painter.drawRoundedRect(QRectF(area).adjusted(inset, inset, -inset, -_GAP - inset), 6, 6)
        paint_badge(painter, _badge_area(area), card)

        line = self._name_area(area)
        self._write(painter, line, card.name, colours.text, bold=True)
        amount = card.amount
        if 0 < selected < card.size:
            amount = tr("{amount} · {count} selected", amount=amount, count=selected)
        self._write(painter, line.translated(0, line.height()), amount, colours.muted)

        painter.setPen(QColor(colours.text))
        top, width = area.top() + _PAD + self._head_height(), area.width() - 2 * _PAD
        heights = self._sentence_heights(card, width)
        for sentence, height in zip(card.sentences, heights, strict=True):
            place = QRect(area.left() + _PAD, top, width, height)
            painter.drawText(place, self._wrapping(sentence, width), sentence)
            top += height
        painter.restore()

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = QLineEdit(parent, maxLength=LONGEST_NAME)
        editor.setAccessibleName(tr("Group name"))
        editor.setPlaceholderText(tr("Empty for the suggested name"))
        editor.setFont(self._font(bold=True))
        return editor

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        editor.setGeometry(self._name_area(option.rect).adjusted(-4, -4, 2, 3))

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if isinstance(editor, QLineEdit) and not editor.isModified():
            editor.setText(self._model.cards[index.row()].name)
            editor.selectAll()

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        # A suggestion that was only looked at must not become the user's own name.
        if isinstance(editor, QLineEdit) and editor.isModified():
            editor.setModified(False)
            self._view.renamed.emit(self._model.cards[index.row()], editor.text())

    def _write(
        self, painter: QPainter, area: QRect, text: str, colour: str, bold: bool = False
    ) -> None:
        painter.setFont(self._font(bold))
        painter.setPen(QColor(colour))
        shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, area.width())
        painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, shown)

    def _font(self, bold: bool) -> QFont:
        font = QFont(self._view.font())
        font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
        return font

    def _head_height(self) -> int:
        return max(_BADGE, 2 * self._view.fontMetrics().height()) + 2

    def _name_area(self, card: QRect) -> QRect:
        left, height = 2 * _PAD + _BADGE, self._view.fontMetrics().height()
        return QRect(card.left() + left, card.top() + _PAD - 2, card.width() - left - _PAD, height)

    def _sentence_heights(self, card: Card, width: int) -> list[int]:
        metrics, room = self._view.fontMetrics(), QRect(0, 0, width, 10_000)
        return [
            metrics.boundingRect(room, self._wrapping(sentence, width), sentence).height() + 4
            for sentence in card.sentences
        ]

    def _wrapping(self, sentence: str, width: int) -> int:
        """Between words, unless a long column name would then be cut off."""
        longest = max(sentence.split(), key=len)
        fits = QFontMetrics(self._view.font()).horizontalAdvance(longest) <= width
        return int(_WRAP if fits else Qt.TextFlag.TextWrapAnywhere)


def _badge_area(card: QRect) -> QRect:
    return QRect(card.left() + _PAD, card.top() + _PAD, _BADGE, _BADGE)
