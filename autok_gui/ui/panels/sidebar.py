"""The left column: the table, its columns, and the settings."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFrame, QMenu, QScrollArea

from autok_gui.i18n import tr, trn
from autok_gui.tables.identity import TableIdentity
from autok_gui.ui.fields import Fold
from autok_gui.ui.layouts import column, holding, row
from autok_gui.ui.opening import Opener
from autok_gui.ui.panels.aim import AimPanel
from autok_gui.ui.panels.amounts import Amounts
from autok_gui.ui.panels.columns import ColumnList
from autok_gui.ui.panels.reshaping import ReshapingPanel
from autok_gui.ui.panels.settings import SettingsPanel
from autok_gui.ui.store import Store
from autok_gui.ui.text import ElidedLabel, button, label


class Sidebar(QScrollArea):
    def __init__(self, store: Store, opener: Opener) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setMinimumWidth(250)
        self._store, self._opener = store, opener
        self._identity: TableIdentity | None = None
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._name, self._size = ElidedLabel(role="heading"), label(role="muted", wrap=True)
        self.change = button(tr("Change…"), opener.change_reading, "link")
        self.change.setToolTip(tr("Change how the file is read: sheet, header rows and more"))

        self.aim = AimPanel(store, opener)
        self.reshaping = ReshapingPanel(store)
        self.columns = ColumnList(store)
        self.settings = SettingsPanel(store)

        self.amounts = Amounts(store)

        rest = holding(column(self.reshaping, self.amounts, self.settings, gap=4))
        self.more = Fold(tr("More settings"), rest)
        top = row((self._name, 1), self.change), self._size
        parts = column(*top, self.aim, (self.columns, 1), self.more, rest, gap=7)
        self.setWidget(holding(parts, margins=(0, 4, 4, 0)))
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
        self.columns.setEnabled(request.reshaped)
        self.change.setVisible(self._opener.can_change_reading)
