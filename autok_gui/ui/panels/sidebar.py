"""The left column: the table, its columns, and the settings."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFrame, QHBoxLayout, QMenu, QScrollArea, QVBoxLayout, QWidget

from autok_gui.i18n import tr, trn
from autok_gui.tables.identity import TableIdentity
from autok_gui.ui.opening import Opener
from autok_gui.ui.panels.columns import ColumnList
from autok_gui.ui.panels.reshaping import ReshapingPanel
from autok_gui.ui.panels.settings import SettingsPanel
from autok_gui.ui.store import Store
from autok_gui.ui.text import ElidedLabel, button


class Sidebar(QScrollArea):
    def __init__(self, store: Store, opener: Opener) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setMinimumWidth(250)
        self._store, self._opener = store, opener
        self._identity: TableIdentity | None = None
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._name, self._size = ElidedLabel(role="heading"), ElidedLabel(role="muted")
        self.change = button(tr("Change…"), opener.change_reading, "link")
        self.change.setToolTip(tr("Change how the file is read: sheet, header rows and more"))
        self._ticked = ElidedLabel(role="heading")
        self.reset = button(tr("Suggested"), lambda: self._tick(None), "link")
        self.reset.setToolTip(tr("Tick the columns that AutoK would choose"))
        self.untick = button(tr("None"), lambda: self._tick(()), "link")
        self.untick.setToolTip(tr("Untick every column, to pick just a few"))
        self.reshaping = ReshapingPanel(store)
        self.columns = ColumnList(store)
        self.settings = SettingsPanel(store)

        content = QWidget()
        column = QVBoxLayout(content)
        column.setContentsMargins(0, 4, 4, 0)
        column.setSpacing(3)
        column.addWidget(self._name)
        column.addLayout(_row(self._size, self.change))
        column.addWidget(self.reshaping)
        column.addSpacing(3)
        column.addLayout(_row(self._ticked, self.reset, self.untick))
        column.addWidget(self.columns, 1)
        column.addSpacing(6)
        column.addWidget(self.settings)
        self.setWidget(content)
        store.requested.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        request = self._store.request
        if request is None:
            return
        table = request.table
        if table.identity != self._identity:
            self._identity = table.identity
            # These may have been opened while this table was loading, and ask about the last one.
            for each in (*self.findChildren(QDialog), *self.findChildren(QMenu)):
                each.close()
        sheet = table.options.sheet
        self._name.setText(f"{table.name} › {sheet}" if sheet else table.name)
        size, units = trn("{n} row", "{n} rows", request.source.row_count), request.units
        if units and units.listed is not units.source:
            size += f" → {units.noun.count(table.row_count)}"
        self._size.setText(size)
        # Its ticks would name columns that are about to be replaced.
        for part in (self.columns, self.untick):
            part.setEnabled(request.reshaped)
        self.change.setVisible(self._opener.can_change_reading)
        used = request.settings.columns(table)
        self._ticked.setText(tr("Columns: {used} of {all}", used=len(used), all=len(table.columns)))
        self.reset.setEnabled(request.settings.prepare.columns is not None)

    def _tick(self, columns: tuple[str, ...] | None) -> None:
        self._store.change(self._store.settings.with_prepare(columns=columns))


def _row(text: QWidget, *links: QWidget) -> QHBoxLayout:
    row = QHBoxLayout()
    row.addWidget(text, 1)
    for link in links:
        row.addWidget(link)
    return row
