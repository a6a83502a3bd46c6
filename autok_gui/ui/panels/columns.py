"""The checklist of columns, each with its kind and any reason for setting it aside."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
)
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QMenu,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionButton,
    QStyleOptionViewItem,
)

from autok_gui.analysis.terms import KIND_NAMES
from autok_gui.i18n import tr
from autok_gui.notices import UserError
from autok_gui.plain_text import one_line
from autok_gui.tables.columns.edits import with_kind
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Column, Table
from autok_gui.ui import theme
from autok_gui.ui.models import Index
from autok_gui.ui.store import Store
from autok_gui.ui.text import rich

_KIND, _REASON = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.AccessibleDescriptionRole
_INDENT, _PADDING = 26, 3


class ColumnList(QListWidget):
    """Click a column to tick it, or its kind to change that. Space and Enter do the same."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.setAccessibleName(tr("Columns to find groups in"))
        self._store = store
        self._shown: tuple[Table, str | None] | None = None
        self.setItemDelegate(_ColumnPainter(self))
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(120)
        self.itemChanged.connect(self._ticks_changed)
        store.requested.connect(self._refresh)
        self._refresh()

    def set_kind(self, name: str, kind: Kind) -> None:
        request = self._store.request
        if request is None or request.table.column(name).kind == kind:
            return
        try:
            table = with_kind(request.table, [name], kind)
        except UserError as error:
            self._store.complain(error)
            return
        used = {*request.settings.columns(request.table)} - {name}
        used |= {name} if kind == Kind.NUMBER else set()
        columns = tuple(column.name for column in table.columns if column.name in used)
        self._store.load(table, request.settings.with_prepare(columns=columns), undoable=True)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        item = self.itemAt(event.position().toPoint())
        if item is None or event.button() != Qt.MouseButton.LeftButton:
            return
        self.setCurrentItem(item)
        kind_width = self.fontMetrics().horizontalAdvance(item.data(_KIND)) + 3 * _PADDING
        if event.position().x() > self.viewport().width() - kind_width:
            self._offer_kinds(event.globalPosition().toPoint())
        else:
            item.setCheckState(_state(item.checkState() != Qt.CheckState.Checked))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """The press has dealt with the click; Qt would tick the box back."""

    mouseDoubleClickEvent = mousePressEvent

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._offer_kinds(self.mapToGlobal(self.visualRect(self.currentIndex()).bottomRight()))
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if item := self.itemAt(event.pos()):
            self.setCurrentItem(item)
            self._offer_kinds(event.globalPos())

    def _offer_kinds(self, at: QPoint) -> None:
        if not self._shown or self.currentRow() < 0:
            return
        column = self._shown[0].columns[self.currentRow()]
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for kind, name in KIND_NAMES.items():
            action = menu.addAction(tr(name), partial(self.set_kind, column.name, kind))
            action.setCheckable(True)
            action.setChecked(kind == column.kind)
        menu.popup(at)

    def _refresh(self) -> None:
        request = self._store.request
        if request is None:
            return
        table, known = request.table, request.settings.compare_with
        used = set(request.settings.columns(table))
        self.blockSignals(True)
        if self.count() != len(table.columns):
            self.clear()
            self.addItems([""] * len(table.columns))
        for row, column in enumerate(table.columns):
            item, state = self.item(row), _state(column.name in used)
            if self._shown != (table, known) or item.data(Qt.ItemDataRole.CheckStateRole) is None:
                _describe(item, column, column.name == known)
                item.setCheckState(state)
            elif item.checkState() != state:
                item.setCheckState(state)
        self.blockSignals(False)
        if self._shown != (table, known):
            self._shown = table, known
            self.scheduleDelayedItemsLayout()

    def _ticks_changed(self) -> None:
        if self._shown:
            table, known = self._shown
            ticked = tuple(
                column.name
                for row, column in enumerate(table.columns)
                if self.item(row).checkState() == Qt.CheckState.Checked
            )
            settings = self._store.settings.with_prepare(columns=ticked)
            self._store.change(
                replace(settings, compare_with=None) if known in ticked else settings
            )


def _state(ticked: bool) -> Qt.CheckState:
    return Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked


def _describe(item: QListWidgetItem, column: Column, is_known_groups: bool) -> None:
    reason = (
        tr("The known groups to compare with.") if is_known_groups else str(column.set_aside or "")
    )
    item.setText(one_line(column.name))
    item.setData(_KIND, tr(KIND_NAMES[column.kind]) + " ▾")
    item.setData(_REASON, reason)
    hint = reason
    if column.kind == Kind.CATEGORY and not reason:
        hint = tr("Helps to describe the groups. Tick it to find groups by it as well.")
    item.setToolTip(rich(f"{column.name}\n{hint}".strip()))


class _ColumnPainter(QStyledItemDelegate):
    def __init__(self, view: ColumnList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        metrics, reason = self._view.fontMetrics(), index.data(_REASON)
        height = metrics.height() + 2 * _PADDING
        if reason:
            room = QRect(0, 0, self._view.viewport().width() - _INDENT - _PADDING, 0)
            small = QFontMetrics(self._small_font())
            height += small.boundingRect(room, Qt.TextFlag.TextWordWrap, reason).height()
        return QSize(_INDENT, height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, colours, area = self._view, theme.current(), option.rect
        metrics = view.fontMetrics()
        painter.save()
        if view.hasFocus() and index.row() == view.currentRow():
            painter.fillRect(area, QColor(colours.tint))
        line = QRect(
            _INDENT, area.top() + _PADDING, area.width() - _INDENT - _PADDING, metrics.height()
        )
        box = QStyleOptionButton()
        box.initFrom(view)
        box.rect = QRect(6, line.center().y() - 6, 14, 14)
        ticked = view.item(index.row()).checkState() == Qt.CheckState.Checked
        box.state = QStyle.StateFlag.State_Enabled | (
            QStyle.StateFlag.State_On if ticked else QStyle.StateFlag.State_Off
        )
        view.style().drawPrimitive(QStyle.PrimitiveElement.PE_IndicatorCheckBox, box, painter)
        painter.setPen(QColor(colours.muted))  # the style's own outline vanishes on dark
        painter.drawRect(box.rect.adjusted(0, 0, -1, -1))

        kind = index.data(_KIND)
        room = (
            line.width() - QFontMetrics(self._small_font()).horizontalAdvance(kind) - 2 * _PADDING
        )
        painter.setPen(QColor(colours.text))
        painter.drawText(
            line, 0, metrics.elidedText(index.data(), Qt.TextElideMode.ElideMiddle, room)
        )
        painter.setPen(QColor(colours.muted))
        painter.setFont(self._small_font())
        painter.drawText(line, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, kind)
        below = QRect(line.left(), line.bottom() + 1, line.width(), area.bottom() - line.bottom())
        painter.drawText(below, Qt.TextFlag.TextWordWrap, index.data(_REASON))
        painter.restore()

    def _small_font(self) -> QFont:
        font = self._view.font()
        font.setPointSizeF(font.pointSizeF() * 0.9)
        return font
