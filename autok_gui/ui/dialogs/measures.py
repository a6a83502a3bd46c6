"""Choosing what a roll-up works out for each customer."""

from dataclasses import replace

from PySide6.QtWidgets import QDialog, QWidget

from autok_gui.i18n import tr
from autok_gui.notices import UserError
from autok_gui.reshape.glance import Glance
from autok_gui.reshape.lines import date_columns
from autok_gui.reshape.measures import further_measures, plan_roll_up, wording
from autok_gui.reshape.plan import RollUp
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Table
from autok_gui.ui.layouts import column, dialog_buttons, form
from autok_gui.ui.pickers import Checklist, Picker
from autok_gui.ui.store import Store
from autok_gui.ui.text import label


class MeasuresDialog(QDialog):
    def __init__(self, parent: QWidget, store: Store, records: Table, step: RollUp) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Measures"))
        self.resize(460, 520)
        self._store, self._glance, self._step = store, Glance(records), step
        roles, extras = step.roles, store.settings.reshape.units.extras

        self.date, self.amount = Picker(tr("Date of a line")), Picker(tr("Amount of a line"))
        self.date.offer({n: records.title(n) for n in date_columns(self._glance)}, roles.date)
        amounts = {c.name: c.title for c in self._glance.of_kind(Kind.NUMBER) if c.name != step.per}
        self.amount.offer(amounts, roles.amount)
        self._offered = list(dict.fromkeys([*extras, *further_measures(self._glance, step)]))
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
            built = plan_roll_up(self._glance, before.per, asked).measures
        except UserError as error:
            self.problem.setText(str(error))
            self.problem.show()
            return
        if asked != settings.reshape.units:
            added = [name for name in built if name not in before.measures]
            dropped = before.measures.keys() - built.keys()
            self._store.change(settings.with_units(**vars(asked)).with_columns(added, dropped))
        super().accept()
