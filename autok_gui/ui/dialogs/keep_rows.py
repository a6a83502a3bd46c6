"""Choosing which rows to keep, by a column's values or range."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtWidgets import QDialog, QLineEdit, QStackedWidget, QWidget

from autok_gui.i18n import number, tr
from autok_gui.notices import UserError
from autok_gui.reshape.keeping import bound_in_digits, is_dated, range_rule, range_values
from autok_gui.reshape.options import Keep
from autok_gui.reshape.statements import rule_in_words
from autok_gui.reshape.units import Units
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Table
from autok_gui.ui.layouts import Button, column, dialog_buttons, form, holding
from autok_gui.ui.pickers import Checklist, Picker
from autok_gui.ui.store import Store
from autok_gui.ui.text import button, label


@dataclass(frozen=True)
class _Contents:
    """What a column holds: each value with its count, or else the ends of its range."""

    counts: dict[str, int]
    ends: tuple[float, float] | None = None


class KeepRowsDialog(QDialog):
    """Each column has at most one rule, and a row must meet them all."""

    def __init__(self, parent: QWidget, store: Store, units: Units) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Keep only some rows"))
        self.resize(460, 500)
        self._store, self._lane = store, store.jobs.lane(self)
        asked = store.settings.reshape.units
        self._rules, self._picked = {rule.column: rule for rule in asked.keep}, asked.picked
        self._tables = {c.name: t for t in (units.listed, units.records) for c in t.columns}
        self._found, self._all_rows = units.plan.found, asked.all_rows  # AutoK's own rules
        self._counts: dict[str, int] = {}
        self._name, self._problem = "", ""

        self.column = Picker(tr("Column"), self._load)
        self.values = Checklist(tr("Values to keep"))
        self.values.changed.connect(self._take_values)
        self.low, self.high = QLineEdit(), QLineEdit()

        for text, field in ((tr("From"), self.low), (tr("To"), self.high)):
            field.setAccessibleName(text)
            field.textEdited.connect(self._take_range)

        self._range = holding(form(self.low, self.high))
        self._editors = QStackedWidget()
        for editor in (self.values, self._range):
            self._editors.addWidget(editor)
        self.summary = label(wrap=True)
        self.keep_all = button(tr("Keep all"), self._clear)
        buttons = dialog_buttons(self, self.keep_all, ok=tr("Apply"))
        self.ok = buttons.button(Button.Ok)
        column(form(self.column), (self._editors, 1), self.summary, buttons, on=self)

        names = dict.fromkeys([*units.records.cells.columns, *self._tables])
        columns = [self._tables[name].column(name) for name in names]
        titles = {c.name: c.title for c in columns if not c.hidden}
        categories = (c.name for c in columns if c.kind is Kind.CATEGORY)
        first = next(name for name in (*self._rules, *categories, *titles) if name in titles)
        self.column.offer(titles, first)
        self._load(first)

    def accept(self) -> None:
        if not self._problem:
            rules = tuple(self._rules.values())
            settings = self._store.settings
            self._store.change(
                settings.with_units(keep=rules, picked=self._picked, all_rows=self._all_rows)
            )
            super().accept()

    def _clear(self) -> None:
        self._rules, self._picked, self._problem = {}, None, ""
        self._all_rows = self._all_rows or bool(self._found)
        self.accept()

    def _load(self, name: str) -> None:
        self._name = name
        self._editors.setEnabled(False)
        self._lane.run(lambda _: _contents(self._tables[name], name), self._show)

    def _show(self, contents: _Contents) -> None:
        rule, self._counts = self._rules.get(self._name, Keep(self._name)), contents.counts
        self._editors.setEnabled(True)
        self._editors.setCurrentWidget(self._range if contents.ends else self.values)
        if contents.ends:
            table, fields = self._tables[self._name], (self.low, self.high)
            for field, end, typed in zip(fields, contents.ends, (rule.low, rule.high), strict=True):
                field.setPlaceholderText(bound_in_digits(table, self._name, end))
                field.setText("" if typed is None else bound_in_digits(table, self._name, typed))
        texts = {v: f"{v or tr('blank')}  ({number(n)})" for v, n in contents.counts.items()}
        self.values.offer(
            texts, (v for v in texts if not rule.values or (v in rule.values) != rule.without)
        )
        self._sum_up()

    def _take_values(self) -> None:
        ticked = self.values.ticked
        if not ticked:
            self._sum_up(tr("Tick at least one value."))
            return
        # The shorter list is the one that was meant, and the one to hold new rows to.
        without = len(ticked) > len(self._counts) / 2
        values = tuple(value for value in self._counts if (value in ticked) != without)
        self._set(Keep(self._name, values, without) if values else None)

    def _take_range(self) -> None:
        low, high, name = self.low.text(), self.high.text(), self._name
        try:
            dated = is_dated(self._tables[name], name)
            self._set(range_rule(name, low, high, dated) if (low + high).strip() else None)
        except UserError as error:
            self._sum_up(str(error))

    def _set(self, rule: Keep | None) -> None:
        self._rules.pop(self._name, None)
        if rule:
            self._rules[self._name] = rule
        self._sum_up()

    def _sum_up(self, problem: str = "") -> None:
        self._problem = problem
        rules = [r for r in (*self._found, *self._rules.values()) if r.column in self._tables]
        worded = tuple(rule_in_words(self._tables[rule.column], rule) for rule in rules)
        lines = [tr("Keep the rows where {rules}.", rules=worded)] if rules else []
        if self._picked is not None:
            lines.append(tr("Only the dots that were selected on the map are kept."))
        self.summary.setText(problem or "\n".join(lines) or tr("Every row is kept."))
        self.ok.setEnabled(not problem)


def _contents(table: Table, name: str) -> _Contents:
    if table.column(name).kind in (Kind.NUMBER, Kind.DATE):
        values = range_values(table, name)
        if not np.isnan(values).all():
            return _Contents({}, (float(np.nanmin(values)), float(np.nanmax(values))))
    codes, labels = table.categories(name)
    counts = np.bincount(codes + 1, minlength=len(labels) + 1).tolist()
    return _Contents({value: n for value, n in zip(("", *labels), counts, strict=True) if n})
