"""The most typical and the borderline rows of one group."""

import numpy as np
from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QHeaderView,
    QTabBar,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from autok_gui.analysis.describing.cards import LISTED, Card, Examples, row_title
from autok_gui.charts.wrapping import wrapped
from autok_gui.i18n import number, tr
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Table
from autok_gui.ui.panels.badge import badge_icon
from autok_gui.ui.store import Store
from autok_gui.ui.text import rich, shortened

COLUMNS_SHOWN = 2
COLUMNS_IN_TIP = 12
_DIGITS_WIDE = 9
_BADGE_DIGITS = 4


class ExampleRows(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._examples: Examples | None = None
        self._columns: list[str] = []

        self.tabs = QTabBar(drawBase=False, expanding=False)
        self.tabs.setAccessibleName(tr("Which rows to list"))
        self.tabs.addTab(tr("Most typical rows"))
        self.tabs.addTab(tr("Borderline"))
        self.tabs.setTabToolTip(0, tr("The rows at the heart of the group"))
        self.tabs.setTabToolTip(1, tr("The rows that come closest to being outside the group"))
        self.tabs.currentChanged.connect(self._fill)

        self.rows = QTreeWidget()
        self.rows.setRootIsDecorated(False)
        self.rows.setAccessibleName(tr("Example rows of the current group"))
        self.rows.setAllColumnsShowFocus(True)
        self.rows.setHeaderLabels([""])
        self.rows.header().setStretchLastSection(False)
        self.rows.header().setTextElideMode(Qt.TextElideMode.ElideNone)
        self.rows.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._line = self.fontMetrics().height() + 1
        self.rows.header().setFixedHeight(2 * self._line + 8)
        self.rows.setFixedHeight((LISTED + 2) * self._line + 14)
        self.rows.itemClicked.connect(self._select)
        self.rows.itemActivated.connect(self._select)

        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        layout.addWidget(self.tabs)
        layout.addWidget(self.rows)

    def show_group(self, card: Card | None, examples: Examples | None, columns: list[str]) -> None:
        """Without `examples` the list is empty: they are on their way, or these are outliers."""
        self._examples, self._columns = examples, columns[:COLUMNS_IN_TIP]
        analysis = self._store.analysis
        listed = [analysis.table.column(n) for n in columns[:COLUMNS_SHOWN]] if analysis else []
        # Half the room would cut "Somewhat agree" and "Somewhat disagree" to the same letters.
        in_words = any(column.kind in (Kind.ORDERED, Kind.CHOICES) for column in listed)
        shown = [column.title for column in (listed[:1] if in_words else listed)]
        measure = self.fontMetrics().horizontalAdvance
        digit = measure("0")
        width = (20 if in_words else _DIGITS_WIDE + 2) * digit
        titles = [wrapped(each, width - digit // 2, measure) for each in shown]
        room = self.rows.viewport().width() - len(shown) * width - _BADGE_DIGITS * digit
        titles.insert(0, wrapped(card.name if card else "", room, measure))
        header = QTreeWidgetItem(["\n".join(lines) for lines in titles])
        if card:
            header.setIcon(0, badge_icon(card))
        for place, name in enumerate(shown, 1):
            header.setTextAlignment(
                place, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            )
            header.setToolTip(place, rich(name))
        self.rows.setHeaderItem(header)
        self.rows.setColumnCount(len(shown) + 1)
        self.rows.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for place in range(1, len(shown) + 1):
            self.rows.setColumnWidth(place, width)
        self._fill()

    def _fill(self) -> None:
        self.rows.clear()
        analysis, examples = self._store.analysis, self._examples
        if not analysis or not examples:
            return
        for row in examples.borderline if self.tabs.currentIndex() else examples.central:
            title = row_title(analysis, row)
            table = analysis.table
            cells = {table.title(name): _cell(table, row, name) for name in self._columns}
            item = QTreeWidgetItem(self.rows, [title, *cells.values()][: self.rows.columnCount()])
            item.setData(0, Qt.ItemDataRole.UserRole, row)
            tip = rich("\n".join([title, *(f"{name}: {cell}" for name, cell in cells.items())]))
            for place in range(self.rows.columnCount()):
                item.setToolTip(place, tip)
                item.setSizeHint(place, QSize(0, self._line))  # Korean would make it taller
                if place:
                    item.setTextAlignment(place, Qt.AlignmentFlag.AlignRight)

    def _select(self, item: QTreeWidgetItem) -> None:
        self._store.select(np.array([item.data(0, Qt.ItemDataRole.UserRole)]))


def _cell(table: Table, row: int, name: str) -> str:
    """As written, unless it is a number whose decimals would not fit."""
    text, column = table.shown_text(row, name), table.column(name)
    is_long = len(text) > _DIGITS_WIDE and len(text.partition(column.decimal)[2]) > 2
    if column.kind is Kind.NUMBER and is_long and text[-1].isdigit():
        value = table.numbers(name)[row]
        return number(value, 5) if np.isfinite(value) else text
    return shortened(text, 60)
