"""Drawing the column list, and turning clicks and keys on it into requests."""

from PySide6.QtCore import (
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QPoint,
    QRect,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFocusEvent,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
)
from PySide6.QtWidgets import (
    QListView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionButton,
    QStyleOptionViewItem,
)

from autok_gui.analysis.describing.terms import KIND_NAMES
from autok_gui.charts.wrapping import wrapped
from autok_gui.i18n import tr
from autok_gui.ui import theme
from autok_gui.ui.models import Index
from autok_gui.ui.panels.column_model import ColumnModel, ListLine
from autok_gui.ui.plots.writing import write_lines

Key, Selecting = Qt.Key, QItemSelectionModel.SelectionFlag
_BOX, _INDENT, _PADDING = 26, 12, 3
_QUESTION_LINES, _SHORT_NAME = 4, 20

_BOX_STATES = {
    Qt.CheckState.Checked: QStyle.StateFlag.State_On,
    Qt.CheckState.PartiallyChecked: QStyle.StateFlag.State_NoChange,
    Qt.CheckState.Unchecked: QStyle.StateFlag.State_Off,
}


class ColumnView(QListView):
    """A tick or a menu on a selected line is for every selected column."""

    tick_asked = Signal(bool)
    menu_asked = Signal(QPoint)
    rename_asked = Signal()
    folded = Signal()
    left = Signal()  # by the pointer, or by the keyboard's focus

    def __init__(self, model: ColumnModel) -> None:
        super().__init__()
        self.listing = model
        self._press_handled = False  # here, so that Qt must not select from it
        self.setModel(model)
        self.setAccessibleName(tr("Columns to find groups in"))
        self.setItemDelegate(_LinePainter(self))
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(120)

    def chosen(self) -> list[str]:
        """The selected columns, or else the current line's."""
        rows = self._selected_rows() or [self.currentIndex().row()]
        lines = (self.listing.lines[row] for row in rows if row >= 0)
        return list(dict.fromkeys(column.name for line in lines for column in line.columns))

    def show_lines(self, lines: list[ListLine]) -> None:
        """The selection, the current line and the scrolling stay as they were."""
        before, current = self.listing.lines, self.currentIndex().row()
        if lines == before:
            return
        selected = {before[row].key for row in self._selected_rows()}
        top = self.verticalScrollBar().value()
        self.listing.show_lines(lines)
        selection, start = QItemSelection(), None
        for row, line in enumerate([*lines, None] if selected else ()):
            if line and line.key in selected:
                start = row if start is None else start
            elif start is not None:
                selection.select(self.listing.index(start), self.listing.index(row - 1))
                start = None
        self.selectionModel().select(selection, Selecting.Select)
        if current >= 0:
            key = before[current].key
            row = next((row for row, line in enumerate(lines) if line.key == key), 0)
            self.setAutoScroll(False)
            self.selectionModel().setCurrentIndex(self.listing.index(row), Selecting.NoUpdate)
            self.setAutoScroll(True)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(top)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        index = self.indexAt(at)
        self._press_handled = False
        if not index.isValid() or event.button() != Qt.MouseButton.LeftButton:
            return super().mousePressEvent(event)
        line = self.listing.lines[index.row()]
        on_box = at.x() < _BOX + _INDENT * line.indented
        kind_width = self.fontMetrics().horizontalAdvance(_kind_text(line)) + 2 * _PADDING
        on_kind = at.x() > self.viewport().width() - kind_width
        if event.modifiers() or not (on_box or on_kind or line.role):
            super().mousePressEvent(event)
            if on_box and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                self._tick(line)
            return None
        self._press_handled = True
        if not self.selectionModel().isSelected(index):
            self.setCurrentIndex(index)
        if line.role or on_box:
            return self._tick(line)
        return self.menu_asked.emit(event.globalPosition().toPoint())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not (self._press_handled and event.buttons()):
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self._press_handled:
            super().mouseReleaseEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.position().x() < _BOX + _INDENT or not self.chosen():
            self.mousePressEvent(event)
        else:
            self.rename_asked.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index, key = self.currentIndex(), event.key()
        line = self.listing.lines[index.row()] if index.isValid() else None
        enters = key in (Key.Key_Return, Key.Key_Enter)
        if line and (key == Key.Key_Space or (enters and line.role)):
            self._tick(line)
        elif line and enters:
            self.menu_asked.emit(self.viewport().mapToGlobal(self.visualRect(index).bottomRight()))
        elif key == Key.Key_F2:
            self.rename_asked.emit()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_asked.emit(event.globalPos())

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self.left.emit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.left.emit()

    def _selected_rows(self) -> list[int]:
        spans = self.selectionModel().selection()
        spans_in_order = sorted(
            (spans.at(at).top(), spans.at(at).bottom()) for at in range(spans.count())
        )
        return [row for top, bottom in spans_in_order for row in range(top, bottom + 1)]

    def _tick(self, line: ListLine) -> None:
        """On a role's heading that alone is selected, this folds or unfolds it."""
        if line.role and len(self._selected_rows()) <= 1:
            self.listing.folded ^= {line.role}
            self.folded.emit()
        elif chosen := set(self.chosen()):
            lines = self.listing.lines if line.role else [line]
            first = next(each for each in lines if each.columns and each.columns[0].name in chosen)
            self.tick_asked.emit(self.listing.tick_of(first) != Qt.CheckState.Checked)


def _kind_text(line: ListLine) -> str:
    """A long name gets the room. Its kind is then in its menu."""
    has_room = not line.indented and len(line.text) <= _SHORT_NAME
    return f"{tr(KIND_NAMES[line.kind])} ▾" if line.kind and has_room else "▾"


class _LinePainter(QStyledItemDelegate):
    def __init__(self, view: ColumnView) -> None:
        super().__init__(view)
        self._view = view
        self._plain = QSize(_BOX, view.fontMetrics().height() + 2 * _PADDING)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        line = self._view.listing.lines[index.row()]
        if len(line.columns) > 1:
            count = len(self._question_lines(line, self._view.viewport().width()))
            return QSize(_BOX, count * self._view.fontMetrics().height() + 2 * _PADDING)
        return self._plain

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, colours, area = self._view, theme.current(), option.rect
        line = view.listing.lines[index.row()]
        painter.save()
        if line.role:
            painter.fillRect(area, QColor(colours.window))
        elif view.selectionModel().isSelected(index):
            painter.fillRect(area, QColor(colours.tint))
        if view.hasFocus() and index.row() == view.currentIndex().row():
            painter.setPen(QColor(colours.accent))
            painter.drawRect(area.adjusted(0, 0, -1, -1))
        first = QRect(area.left(), area.top(), area.width() - _PADDING, self._plain.height())
        first.setLeft(_left(line))
        if line.role:
            self._paint_heading(painter, line, first)
        else:
            self._paint_box(painter, line, first)
            self._paint_column(painter, line, first, area)
        painter.restore()

    def _paint_heading(self, painter: QPainter, line: ListLine, first: QRect) -> None:
        listing, bold = self._view.listing, self._view.font()
        bold.setBold(True)
        painter.setPen(QColor(theme.current().text))
        arrow = QRect(0, first.top(), _BOX, first.height())
        painter.drawText(
            arrow, Qt.AlignmentFlag.AlignCenter, "▸" if line.role in listing.folded else "▾"
        )
        painter.setFont(bold)
        painter.drawText(first, Qt.AlignmentFlag.AlignVCenter, listing.text_of(line))

    def _paint_box(self, painter: QPainter, line: ListLine, first: QRect) -> None:
        box = QStyleOptionButton()
        box.initFrom(self._view)
        box.rect = QRect(first.left() - 21, first.center().y() - 6, 14, 14)
        box.state = QStyle.StateFlag.State_Enabled | _BOX_STATES[self._view.listing.tick_of(line)]
        self._view.style().drawPrimitive(QStyle.PrimitiveElement.PE_IndicatorCheckBox, box, painter)
        painter.setPen(QColor(theme.current().muted))  # the style's own outline vanishes on dark
        painter.drawRect(box.rect.adjusted(0, 0, -1, -1))

    def _paint_column(self, painter: QPainter, line: ListLine, first: QRect, area: QRect) -> None:
        colours, kind, middle = theme.current(), _kind_text(line), Qt.AlignmentFlag.AlignVCenter
        room, text = self._room_for_name(line, area.width()), self._view.listing.text_of(line)
        painter.setPen(QColor(colours.text))
        if len(line.columns) > 1:
            beside_box = QRectF(first.left(), area.top(), room, area.height())
            write_lines(painter, beside_box, self._question_lines(line, area.width()))
        else:
            elide = Qt.TextElideMode.ElideRight if line.indented else Qt.TextElideMode.ElideMiddle
            painter.drawText(first, middle, self._view.fontMetrics().elidedText(text, elide, room))
        painter.setPen(QColor(colours.muted))
        painter.setFont(self._small_font())
        painter.drawText(first, Qt.AlignmentFlag.AlignRight | middle, kind)

    def _room_for_name(self, line: ListLine, width: int) -> int:
        kind = QFontMetrics(self._small_font()).horizontalAdvance(_kind_text(line))
        return width - _left(line) - kind - 2 * _PADDING

    def _question_lines(self, line: ListLine, width: int) -> list[str]:
        question, measure = self._view.listing.text_of(line), self._view.fontMetrics()
        room = self._room_for_name(line, width)
        return wrapped(question, room, measure.horizontalAdvance, _QUESTION_LINES)

    def _small_font(self) -> QFont:
        font = self._view.font()
        font.setPointSizeF(font.pointSizeF() * 0.9)
        return font


def _left(line: ListLine) -> int:
    return _BOX + _INDENT * line.indented
