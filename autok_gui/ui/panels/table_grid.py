"""The grid of the Table tab, and how rows are selected in it."""

import numpy as np
from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QTableView

from autok_gui.arrays import Ints
from autok_gui.i18n import tr
from autok_gui.ui.panels.table_listing import GROUP_COLUMN
from autok_gui.ui.panels.table_model import RowModel

Modifier = Qt.KeyboardModifier
_WIDEST_COLUMN = 240
_GROUP_WIDTH = 190


class RowGrid(QTableView):
    """The selection is a mask in the model: Qt's own takes seconds over scattered rows."""

    picked = Signal(object)  # the table's rows that the user wants selected, rising
    typed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.row_model = RowModel(self)
        self._anchor = 0  # the position from which Shift or a drag extends
        self.setModel(self.row_model)
        self.setAccessibleName(tr("Every row with its group"))
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setWordWrap(False)
        line = self.fontMetrics().height()
        self.setIconSize(QSize(line + 1, line + 1))
        numbers, names = self.verticalHeader(), self.horizontalHeader()
        numbers.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        numbers.setDefaultSectionSize(line + 7)
        numbers.setSectionsClickable(False)
        names.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        names.setSortIndicatorShown(True)
        names.setSortIndicatorClearable(True)
        names.setTextElideMode(Qt.TextElideMode.ElideRight)

    def fit_columns(self, lengths: list[int]) -> None:
        """`lengths` are those of each column's longest cell."""
        metrics, table = self.fontMetrics(), self.row_model.analysis.table
        digit = metrics.horizontalAdvance("0")
        self.verticalHeader().setFixedWidth(digit * (len(str(table.row_count)) + 2))
        self.setColumnWidth(GROUP_COLUMN, _GROUP_WIDTH)
        for at, (column, length) in enumerate(zip(table.columns, lengths, strict=True), 1):
            wanted = max(metrics.horizontalAdvance(column.title) + 4 * digit, (length + 3) * digit)
            self.setColumnWidth(at, min(wanted, _WIDEST_COLUMN))

    def show_selection(self, rows: Ints | None) -> None:
        self.row_model.selected[:] = False
        if rows is not None:
            self.row_model.selected[rows] = True
        self.viewport().update()

    def selected_rows(self) -> Ints:
        """Those that are listed, in the order of the list."""
        model = self.row_model
        return model.rows[model.selected[model.rows]]

    def reveal_selection(self) -> None:
        chosen, top = self.row_model.selected[self.row_model.rows], max(self.rowAt(0), 0)
        if chosen.any() and not chosen[top : top + self.verticalScrollBar().pageStep()].any():
            self.go_to(int(chosen.argmax()), max(self.columnAt(0), 0))

    def go_to(self, position: int, column: int) -> None:
        self._anchor = position
        index = self.row_model.index(position, column)
        self.setCurrentIndex(index)
        self.scrollTo(index, QTableView.ScrollHint.EnsureVisible)

    def reset(self) -> None:
        super().reset()
        self._anchor = 0

    def keyboardSearch(self, search: str) -> None:
        self.typed.emit(search)  # Qt would look through every row, on the GUI thread

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        position = self.rowAt(event.position().toPoint().y())
        if position < 0:
            self.picked.emit(None)
        elif event.button() == Qt.MouseButton.LeftButton or not self._is_selected(position):
            self._pick(position, event.modifiers())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        before = self.currentIndex().row()
        super().mouseMoveEvent(event)
        if event.buttons() & Qt.MouseButton.LeftButton and self.currentIndex().row() != before:
            self._pick(self.currentIndex().row(), event.modifiers() | Modifier.ShiftModifier)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentIndex().row()
        if event.matches(QKeySequence.StandardKey.SelectAll):
            self._pick_all()
        elif event.key() == Qt.Key.Key_Escape:
            self.picked.emit(None)
        elif event.key() == Qt.Key.Key_Space and before >= 0:
            self._pick(before, Modifier.ControlModifier)
        else:
            super().keyPressEvent(event)
            position = self.currentIndex().row()
            # Ctrl alone moves without selecting, so that Space can add a row further on.
            held = event.modifiers() & (Modifier.ControlModifier | Modifier.ShiftModifier)
            if position != before and held != Modifier.ControlModifier:
                self._pick(position, held)

    def _is_selected(self, position: int) -> bool:
        return bool(self.row_model.selected[self.row_model.rows[position]])

    def _pick_all(self) -> None:
        chosen = np.zeros_like(self.row_model.selected)
        chosen[self.row_model.rows] = True
        self.picked.emit(np.flatnonzero(chosen))

    def _pick(self, position: int, held: Modifier) -> None:
        model, adding = self.row_model, bool(held & Modifier.ControlModifier)
        chosen = model.selected.copy() if adding else np.zeros_like(model.selected)
        if held & Modifier.ShiftModifier:
            first, last = sorted((self._anchor, position))
            chosen[model.rows[first : last + 1]] = True
        else:
            self._anchor = position
            chosen[model.rows[position]] ^= True
        self.picked.emit(np.flatnonzero(chosen))
