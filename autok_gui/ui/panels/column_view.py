"""Drawing the column list, and turning clicks and keys on it into requests."""

from PySide6.QtCore import (
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QPoint,
    QRect,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
)
from PySide6.QtWidgets import (
    QListView,
    QSizePolicy,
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
from autok_gui.ui.plots.writing import RIGHT, write

Key, Selecting = Qt.Key, QItemSelectionModel.SelectionFlag
_BOX, _INDENT, _PADDING = 26, 12, 3
_QUESTION_LINES, _SHORT_NAME = 4, 18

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
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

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
        self._view, self._metrics = view, view.fontMetrics()

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        line, count = self._view.listing.lines[index.row()], 1
        if len(line.columns) > 1:
            count = len(
                wrapped(
                    line.text, self._room(line), self._metrics.horizontalAdvance, _QUESTION_LINES
                )
            )
        return QSize(_BOX, count * self._metrics.height() + 2 * _PADDING)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, colours, area = self._view, theme.current(), option.rect
        line, font = view.listing.lines[index.row()], view.font()
        painter.save()
        if line.role or view.selectionModel().isSelected(index):
            painter.fillRect(area, QColor(colours.window if line.role else colours.tint))
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(QColor(colours.accent))
            painter.drawRect(area.adjusted(0, 0, -1, -1))
        box = QRect(_left(line) - 21, area.top() + _PADDING, 14, 14)
        if line.role:
            write(painter, box, "▸" if line.role in view.listing.folded else "▾", colours.text)
        else:
            self._paint_box(painter, line, box)
            write(
                painter, area.adjusted(0, 0, -_PADDING, 0), _kind_text(line), colours.muted, RIGHT
            )
        font.setBold(line.role is not None)
        painter.setFont(font)
        name = QRect(_left(line), area.top(), self._room(line), area.height())
        write(painter, name, view.listing.text_of(line), colours.text)
        painter.restore()

    def _paint_box(self, painter: QPainter, line: ListLine, area: QRect) -> None:
        box = QStyleOptionButton()
        box.initFrom(self._view)
        box.rect = area
        box.state = QStyle.StateFlag.State_Enabled | _BOX_STATES[self._view.listing.tick_of(line)]
        self._view.style().drawPrimitive(QStyle.PrimitiveElement.PE_IndicatorCheckBox, box, painter)
        painter.setPen(QColor(theme.current().muted))  # the style's own outline vanishes on dark
        painter.drawRect(area.adjusted(0, 0, -1, -1))

    def _room(self, line: ListLine) -> int:
        kind = self._metrics.horizontalAdvance(_kind_text(line))
        return self._view.viewport().width() - _left(line) - kind - 2 * _PADDING


def _left(line: ListLine) -> int:
    return _BOX + _INDENT * line.indented
