"""Which rows to export, and in what format."""

from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QDialog, QGroupBox, QRadioButton, QWidget

from autok_gui.analysis.exporting.export import WORKBOOK, ExportOptions
from autok_gui.i18n import tr, trn
from autok_gui.reshape.units import Units
from autok_gui.tables.formats import WRITABLE
from autok_gui.ui.dialogs.formats import FormatChoice
from autok_gui.ui.layouts import column, dialog_buttons
from autok_gui.ui.text import button, label, menu_text


class ExportDialog(QDialog):
    def __init__(self, parent: QWidget, units: Units, leavers: bool = False) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Export the table"))
        self.setMinimumWidth(420)
        count = units.records.row_count
        every_row = QRadioButton(
            trn("The file’s {n} row", "All {n} rows of the file, each with its group", count)
        )
        only = tr("{units}, one row each", units=units.noun.count(units.table.row_count))
        if leavers or units.plan.asked.split_at is not None:
            only = tr("One row for each, with those who left")
        self.units_only = QRadioButton(menu_text(only))
        rows = QGroupBox(tr("What to list"))
        column(every_row, self.units_only, on=rows)
        every_row.setChecked(True)

        self.formats = FormatChoice(WRITABLE, Path(units.source.name).suffix.lower())
        self.formats.buttons.idToggled.connect(self._follow_format)
        self.sheet_per_group = QCheckBox(tr("Add a sheet for each group"))
        self.sheet_per_group.toggled.connect(self._follow_sheets)
        about = tr("A workbook also gets sheets that sum up the groups and their profiles.")
        self.save = button(tr("Export…"), self.accept, "primary")
        note, buttons = label(about, "muted", wrap=True), dialog_buttons(self, self.save)
        column(rows, self.formats, self.sheet_per_group, note, buttons, on=self)
        rows.setHidden(units.one_to_one and not leavers)
        self.save.setDefault(True)

    @property
    def options(self) -> ExportOptions:
        return ExportOptions(self.units_only.isChecked(), self.sheet_per_group.isChecked())

    def _follow_format(self) -> None:
        if self.formats.suffix != WORKBOOK:
            self.sheet_per_group.setChecked(False)

    def _follow_sheets(self, wanted: bool) -> None:
        if wanted:
            self.formats.choose(WORKBOOK)
