"""The rows of a file as they were understood, each with a box to keep it or leave it out."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QTableView

from autok_gui.i18n import mark, tr
from autok_gui.tables.options import Role, SourceRow
from autok_gui.ui import theme

_ROLE_NAMES = {
    Role.DATA: mark("Data"),
    Role.HEADER: mark("Column names"),
    Role.BLANK: mark("Blank"),
    Role.TITLE: mark("Above the table"),
    Role.REPEATED_HEADER: mark("Repeated names"),
    Role.TOTAL: mark("Total"),
    Role.NOTE: mark("Note"),
    Role.OTHER_TABLE: mark("Another table"),
    Role.HIDDEN: mark("Hidden"),
    Role.CHOSEN: mark("Left out by you"),
}
_ROW_NUMBER = Qt.ItemDataRole.UserRole
_WIDEST_COLUMN = 200


class Preview(QTableView):
    ticked = Signal(int, bool)  # a row of the file, and whether to keep it

    def __init__(self) -> None:
        super().__init__()
        self.items = QStandardItemModel(self)
        self.items.itemChanged.connect(self._report)
        self.setModel(self.items)
        self.setAccessibleName(tr("Preview of the file"))
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setWordWrap(False)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)
        self.verticalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignCenter)
        self.horizontalHeader().setMaximumSectionSize(_WIDEST_COLUMN)
        self.horizontalHeader().setResizeContentsPrecision(0)  # the rows in view

    def show_rows(self, rows: Sequence[SourceRow], ticks: bool) -> None:
        current, top = self.currentIndex().row(), self.verticalScrollBar().value()
        self.items.clear()
        labels: list[str] = []
        for before, row in zip([None, *rows], rows, strict=False):
            if before and row.number > before.number + 1:
                self.items.appendRow(QStandardItem("…"))
                labels.append("")
            self.items.appendRow(_items(row, ticks))
            labels.append(str(row.number + 1))
        self.items.setVerticalHeaderLabels(labels)
        places = map(str, range(1, self.items.columnCount()))
        self.items.setHorizontalHeaderLabels([tr("Taken as"), *places])
        self.resizeColumnsToContents()
        self.setColumnWidth(0, max(self.columnWidth(0), 150))
        self.setCurrentIndex(self.items.index(current, 0))
        self.updateGeometries()
        self.verticalScrollBar().setValue(top)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentIndex().isValid():
            self.setCurrentIndex(self.currentIndex().siblingAtColumn(0))
        super().keyPressEvent(event)

    def _report(self, item: QStandardItem) -> None:
        self.ticked.emit(item.data(_ROW_NUMBER), item.checkState() == Qt.CheckState.Checked)


def _items(row: SourceRow, ticks: bool) -> list[QStandardItem]:
    items = [QStandardItem(text) for text in (tr(_ROLE_NAMES[row.role]), *row.cells)]
    items[0].setData(row.number, _ROW_NUMBER)
    if ticks and row.role not in (Role.HEADER, Role.BLANK):
        items[0].setCheckable(True)
        kept = row.role == Role.DATA
        items[0].setCheckState(Qt.CheckState.Checked if kept else Qt.CheckState.Unchecked)
    colours = theme.current()
    for item in items:
        if row.role == Role.HEADER:
            item.setBackground(QColor(colours.tint))
        elif row.role != Role.DATA:
            item.setBackground(QColor(colours.window))
            item.setForeground(QColor(colours.muted))
    return items
