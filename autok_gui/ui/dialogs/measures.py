"""Choosing what a roll-up works out for each customer."""

from dataclasses import replace

from PySide6.QtWidgets import QDialog, QWidget

from autok_gui.analysis.readings import built_measures, measure_choices
from autok_gui.i18n import tr
from autok_gui.notices import UserError
from autok_gui.reshape.measures import wording
from autok_gui.reshape.plan import RollUp
from autok_gui.reshape.units import Units
from autok_gui.ui.layouts import column, dialog_buttons, form
from autok_gui.ui.pickers import Checklist, Picker
from autok_gui.ui.store import Store
from autok_gui.ui.text import label


class MeasuresDialog(QDialog):
    def __init__(self, parent: QWidget, store: Store, units: Units, step: RollUp) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Measures"))
        self.resize(460, 520)
        self._store, self._units, self._step = store, units, step
        records, choices = units.records, measure_choices(units)
        roles, extras = step.roles, store.settings.reshape.units.extras

        self.date, self.amount = Picker(tr("Date of a line")), Picker(tr("Amount of a line"))
        self.date.offer({n: records.title(n) for n in choices.dates}, roles.date)
        self.amount.offer({n: records.title(n) for n in choices.amounts}, roles.amount)
        self._offered = list(dict.fromkeys([*extras, *choices.measures]))
        self.extras = Checklist(tr("Also work out"))
        self.extras.all.hide()
        self.extras.offer({m: str(wording(m, roles, records.title)) for m in self._offered}, extras)
        self.problem = label(role="problem", wrap=True)
        self.problem.hide()
        for picker in (self.date, self.amount):
            picker.setEnabled(picker.count() > 0)
        top = form(self.date, self.amount), label(tr("Also work out"), "heading")
        column(*top, (self.extras, 1), self.problem, dialog_buttons(self, ok=tr("Apply")), on=self)

    def accept(self) -> None:
        settings, before = self._store.settings, self._step
        asked = settings.reshape.units
        asked = replace(
            asked,
            date=asked.date if self.date.value == before.roles.date else self.date.value,
            amount=asked.amount if self.amount.value == before.roles.amount else self.amount.value,
            extras=tuple(measure for measure in self._offered if measure in self.extras.ticked),
        )
        try:
            built = built_measures(self._units, asked)
        except UserError as error:
            self.problem.setText(str(error))
            self.problem.show()
            return
        if asked != settings.reshape.units:
            added = [name for name in built if name not in before.measures]
            dropped = before.measures.keys() - built.keys()
            self._store.change(settings.with_units(**vars(asked)).with_columns(added, dropped))
        super().accept()
