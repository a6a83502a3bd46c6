"""Who moved: the from-and-to table, and the rows behind the cell that is chosen."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QHeaderView,
    QSplitter,
    QTableView,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from autok_gui.analysis.assigning.assign import Assignment
from autok_gui.analysis.assigning.moves import GONE, MoveGrid, grid
from autok_gui.analysis.assigning.stakes import change_in_words
from autok_gui.arrays import Ints
from autok_gui.i18n import number, tr
from autok_gui.plain_text import one_line
from autok_gui.tables.table import Table
from autok_gui.ui import layouts, theme
from autok_gui.ui.models import Index, has_section, heading
from autok_gui.ui.text import ElidedLabel, label, shortened

_LONGEST_CELL = 200


class MovesView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[Assignment, MoveGrid] | None = None
        self.summary = label(wrap=True)
        self.grid = QTableWidget()
        self.grid.setAccessibleName(tr("Who moved"))
        self.grid.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.grid.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.grid.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.grid.horizontalHeader().setMinimumSectionSize(64)
        self.grid.verticalHeader().setMaximumWidth(240)
        self.grid.currentCellChanged.connect(self._list_rows)
        self.caption = ElidedLabel(role="heading")
        self.listed = _ListedRows(self)
        rows = QTableView()
        rows.setAccessibleName(tr("The rows of the chosen cell"))
        rows.setModel(self.listed)
        rows.verticalHeader().hide()
        rows.horizontalHeader().setDefaultSectionSize(150)
        for view in (self.grid, rows):
            view.setTabKeyNavigation(False)
            view.setWordWrap(False)
            view.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
            view.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
            view.verticalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)

        halves = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        halves.addWidget(self.grid)
        halves.addWidget(layouts.holding(layouts.column(self.caption, rows)))
        layouts.column(self.summary, (halves, 1), on=self)

    def show_moves(self, assignment: Assignment, names: Sequence[str]) -> None:
        moves, analysis = assignment.moves, assignment.analysis
        assert moves is not None
        table = grid(moves, analysis, names)
        self._shown = assignment, table
        hint = tr("Down the side are the groups before, and across the top the groups now.")
        self.summary.setText(" ".join([*change_in_words(assignment), hint]))
        self.grid.clear()
        self.grid.setRowCount(len(table.origins))
        self.grid.setColumnCount(len(table.destinations))
        for row, text in enumerate(table.row_headings):
            self.grid.setVerticalHeaderItem(row, heading(text))
        for column, text in enumerate(table.column_headings):
            self.grid.setHorizontalHeaderItem(column, heading(text))
        changes = []
        for (row, column), count in np.ndenumerate(table.counts):
            cell = QTableWidgetItem(number(int(count)) if count else "–")
            cell.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
            if table.origins[row] == table.destinations[column]:
                cell.setBackground(QColor(theme.current().tint))
            else:
                changes.append((count, row, column))
            self.grid.setItem(row, column, cell)
        self.grid.setCurrentCell(*max(changes)[1:])

    def _list_rows(self, row: int, column: int) -> None:
        if self._shown is None or min(row, column) < 0:
            return
        assignment, table = self._shown
        assert assignment.moves is not None
        destination = table.destinations[column]
        units = assignment.analysis.units if destination == GONE else assignment.units
        rows = assignment.moves.rows(table.origins[row], destination)
        move = f"{table.row_headings[row]} → {table.column_headings[column]}"
        self.caption.setText(f"{units.noun.count(len(rows))}: {move}")
        self.listed.show_rows(units.listed, rows)


class _ListedRows(QAbstractTableModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.rows: Ints = np.arange(0)
        self._table: Table | None = None

    def show_rows(self, table: Table, rows: Ints) -> None:
        self.beginResetModel()
        self._table, self.rows = table, rows
        self.endResetModel()

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return len(self.rows)

    def columnCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return len(self._table.columns) if self._table else 0

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if self._table is None or role != Qt.ItemDataRole.DisplayRole:
            return None
        text = self._table.shown_text(
            self.rows[index.row()], self._table.columns[index.column()].name
        )
        return one_line(shortened(text, _LONGEST_CELL))

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        is_title = orientation == Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole
        if self._table and is_title and has_section(self, section, orientation):
            return one_line(self._table.columns[section].title)
        return None
