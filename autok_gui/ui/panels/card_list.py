"""The list of group cards: painted, not built from widgets, so that 200 of them cost little."""

from functools import lru_cache
from typing import Any

from PySide6.QtCore import (
    QAbstractItemModel,
    QAbstractListModel,
    QModelIndex,
    QPoint,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import (
    QFrame,
    QLineEdit,
    QListView,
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
from autok_gui.ui.panels.card_layout import GAP, CardLayout, CardText, badge_area, lay_out
from autok_gui.ui.text import rich

LONGEST_NAME = 80
TALLEST = 0.5  # of the list: a taller card is folded
NEVER_FOLDED_LINES = 9
LAYOUTS_KEPT = 1024


class CardModel(QAbstractListModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.cards: list[Card] = []
        self.selected: dict[int, int] = {}  # how many of each label's rows are selected
        self.unfolded: set[int] = set()  # labels

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.cards)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.DisplayRole:
            return self.cards[index.row()].name
        if role not in (Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.ToolTipRole):
            return None
        card = self.cards[index.row()]
        head = (f"{card.badge}. {card.name}", card.amount, card.worth, card.note)
        text = "\n".join(filter(None, (*head, *card.sentences, card.rule)))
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
        self.setAccessibleDescription(
            tr("Space selects a group's rows, F2 renames it, and Right shows all of a long card.")
        )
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
        self._pressed_at = QPoint()
        # Qt asks for each card's size many times over. A change of language makes a new list.
        self._lay_out = lru_cache(maxsize=LAYOUTS_KEPT)(lay_out)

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
        model.cards, model.selected, model.unfolded = cards, {}, set()
        model.endResetModel()
        row = next((i for i, card in enumerate(cards) if before and card.badge == before.badge), 0)
        self.setCurrentIndex(model.index(row))
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)

    def layout_of(self, index: Index) -> CardLayout:
        model, room = self.card_model, self.viewport().size()
        card = model.cards[index.row()]
        most = max(int(TALLEST * room.height()), NEVER_FOLDED_LINES * self.fontMetrics().height())
        selected, unfolded = model.selected.get(card.label, 0), card.label in model.unfolded
        return self._lay_out(card, selected, self.font(), room.width(), most, unfolded)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scheduleDelayedItemsLayout()  # both the wrapping and the folding follow the size

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position().toPoint()
        super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        editing = self.state() == QListView.State.EditingState
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if self.current and not editing:
                self.picked.emit(self.current)
        elif event.key() == Qt.Key.Key_Escape and self.card_model.selected:
            self.escaped.emit()
        elif event.key() in (Qt.Key.Key_Right, Qt.Key.Key_Left) and self.current:
            self._unfold(self.current, event.key() == Qt.Key.Key_Right)
        else:
            super().keyPressEvent(event)

    def _clicked(self, index: QModelIndex) -> None:
        card = self.card_model.cards[index.row()]
        area, link = self.visualRect(index), self.layout_of(index).fold_link
        if link and link.area.translated(area.topLeft()).contains(self._pressed_at):
            self._unfold(card, card.label not in self.card_model.unfolded)
        elif badge_area(area).contains(self._pressed_at) and card.label != OUTLIER:
            self.colour_wanted.emit(card)
        else:
            self.picked.emit(card)

    def _unfold(self, card: Card, wanted: bool) -> None:
        unfolded = self.card_model.unfolded
        (unfolded.add if wanted else unfolded.discard)(card.label)
        self.doItemsLayout()
        self.scrollTo(self.currentIndex())


class _CardDelegate(QStyledItemDelegate):
    def __init__(self, view: CardList) -> None:
        super().__init__(view)
        self._view, self._model = view, view.card_model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(self._view.viewport().width(), self._view.layout_of(index).height)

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
        painter.drawRoundedRect(QRectF(area).adjusted(inset, inset, -inset, -GAP - inset), 6, 6)
        paint_badge(painter, badge_area(area), card)

        layout = self._view.layout_of(index)
        painter.translate(area.topLeft())
        for text in layout.texts:
            _write(painter, text, colours.muted if text.muted else colours.text)
        if layout.fold_link:
            _write(painter, layout.fold_link, colours.accent)
        painter.restore()

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = QLineEdit(parent, maxLength=LONGEST_NAME)
        editor.setAccessibleName(tr("Group name"))
        editor.setPlaceholderText(tr("Empty for the suggested name"))
        editor.setFont(self._view.layout_of(index).texts[0].font)
        return editor

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        line = self._view.layout_of(index).texts[0].area.translated(option.rect.topLeft())
        line.setHeight(self._view.fontMetrics().height())
        editor.setGeometry(line.adjusted(-4, -4, 2, 3))

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if isinstance(editor, QLineEdit) and not editor.isModified():
            editor.setText(self._model.cards[index.row()].name)
            editor.selectAll()

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        # A suggestion that was only looked at must not become the user's own name.
        if isinstance(editor, QLineEdit) and editor.isModified():
            editor.setModified(False)
            self._view.renamed.emit(self._model.cards[index.row()], editor.text())


def _write(painter: QPainter, text: CardText, colour: str) -> None:
    painter.setFont(text.font)
    painter.setPen(QColor(colour))
    painter.drawText(text.area, text.wrapping, text.text)
