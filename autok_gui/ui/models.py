"""What the item models share."""

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QTableWidgetItem

from autok_gui.plain_text import one_line
from autok_gui.ui.text import rich, shortened

Index = QModelIndex | QPersistentModelIndex


def has_section(model: QAbstractTableModel, section: int, side: Qt.Orientation) -> bool:
    """During a reset, one header asks about sections that are already gone.

    An exception raised there can crash PySide outright.
    """
    across = side == Qt.Orientation.Horizontal
    return 0 <= section < (model.columnCount() if across else model.rowCount())


def heading(text: str) -> QTableWidgetItem:
    item = QTableWidgetItem(shortened(one_line(text), 48))
    item.setToolTip(rich(text))
    return item
