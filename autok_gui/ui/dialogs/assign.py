"""Sorting another table's rows into the groups on screen."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QBoxLayout,
    QDialog,
    QFormLayout,
    QHeaderView,
    QProgressBar,
    QTableWidget,
    QTableWidgetItem,
    QTabWidget,
    QWidget,
)

from autok_gui.analysis.assigning.assign import Assignment, assign
from autok_gui.analysis.assigning.matching import match_columns
from autok_gui.analysis.assigning.new_rows import AssignOptions, needed_columns, records_of
from autok_gui.analysis.exporting.export import export_assignment
from autok_gui.analysis.result import Analysis
from autok_gui.i18n import number, tr, trn
from autok_gui.insight.percentages import percentages
from autok_gui.notices import UserError
from autok_gui.progress import Progress
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Table
from autok_gui.ui import layouts
from autok_gui.ui.dialogs.moves import MovesView
from autok_gui.ui.document import Source
from autok_gui.ui.fields import SwitchField
from autok_gui.ui.handing_over import ask_export
from autok_gui.ui.jobs import Jobs
from autok_gui.ui.pickers import Picker
from autok_gui.ui.text import ask, button, label


class AssignDialog(QDialog):
    assigned = Signal(object)  # each Assignment, as it is shown
    report_wanted = Signal()

    def __init__(
        self, parent: QWidget, jobs: Jobs, analysis: Analysis, table: Table, source: Source
    ) -> None:
        super().__init__(parent, modal=True)
        self.setWindowTitle(tr("Assign new rows"))
        self._analysis, self._table, self._source = analysis, table, source
        self._records, self._names, self._options = table, dict[str, str](), AssignOptions()
        self.assignment: Assignment | None = None
        self._lane = jobs.lane(self)
        self._lane.busy_changed.connect(self._show_busy)
        self.resize(900, 660)

        title = trn(
            "{n} new row from “{name}”",
            "{n} new rows from “{name}”",
            table.row_count,
            name=table.name,
        )
        self.choosers: dict[str, Picker] = {}
        self.shares, self.moves = self._share_table(), MovesView()
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName(tr("Views of the result"))
        self.tabs.addTab(self.moves, tr("Who moved"))
        self.tabs.addTab(self.shares, tr("Shares"))
        self.tabs.setTabVisible(0, False)
        self.status = label(wrap=True)
        self.status.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._bar = QProgressBar(maximum=0, textVisible=False)
        self._bar.setAccessibleName(tr("Progress"))
        self.export = button(tr("Export…"), self._export, "primary")
        self.report = button(tr("Report…"), self.report_wanted.emit)
        self.confirm = button(tr("The units are right: place the rows"), self._confirm_units)
        actions = self.confirm, self.report, self.export
        buttons = layouts.dialog_buttons(self, *actions, way_out=layouts.Button.Close)
        self.confirm.hide()
        status = layouts.scrolled(self.status)
        status.setFixedHeight(5 * self.fontMetrics().height())
        top = label(title, "headline", wrap=True), self._choices()
        self._column = layouts.column(*top, (self.tabs, 1), status, self._bar, buttons, on=self)
        self._lane.run(lambda job: records_of(analysis, table, job), self._match, self._complain)

    def reject(self) -> None:
        exporting = self.assignment is not None and self._lane.busy
        question = tr("The export has not finished. Stop it without saving the file?")
        if not exporting or ask(self, question, tr("Stop the export")) == 0:
            super().reject()

    def _choices(self) -> QBoxLayout:
        self.key = Picker(tr("Match rows by"), self._match_by)
        self.new_key = Picker(tr("In the new table"), self._match_to)
        self.all_rows = SwitchField(
            tr("Also place rows of a kind that was not kept"), self._unfilter
        )
        plan = self._analysis.units.plan
        if not plan.rules and plan.asked.picked is None:
            self.all_rows.hide()
        keys = ((layouts.named(picker), 1) for picker in (self.key, self.new_key))
        return layouts.row(*keys, self.all_rows)

    def _match(self, records: Table) -> None:
        self._records, self._names = records, match_columns(self._analysis, records)
        needed = needed_columns(self._analysis)
        if missing := [name for name in needed if name not in self._names]:
            taken = {self._names.get(name) for name in needed}
            spare = {c.name: c.title for c in records.columns if c.name not in taken}
            self._column.insertWidget(1, self._mapping_form(missing, spare))
        self._show_key("")
        self._assign()

    def _mapping_form(self, missing: list[str], spare: dict[str, str]) -> QWidget:
        content = QWidget()
        form = QFormLayout(content)
        for name in missing:
            title = self._analysis.units.records.title(name)
            text = tr("Column that stands for “{name}”", name=title)
            self.choosers[name] = Picker(text, self._take_choosers)
            self.choosers[name].offer(spare, None)
            form.addRow(label(text, wrap=True), self.choosers[name])
        area = layouts.scrolled(content)
        area.setFixedHeight(min(content.sizeHint().height() + 6, 150))
        return area

    def _share_table(self) -> QTableWidget:
        units = self._analysis.units
        count = units.noun.heading if units.rolled_up else tr("New rows")
        headings = [tr("Group"), count, tr("Share now"), tr("Share before"), tr("Change")]
        shares = QTableWidget(0, len(headings))
        shares.setAccessibleName(tr("How the groups’ shares moved"))
        shares.setHorizontalHeaderLabels(headings)
        shares.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        shares.setTabKeyNavigation(False)
        shares.verticalHeader().hide()
        shares.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        shares.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        return shares

    def _show_key(self, key: str) -> None:
        labels = (
            column
            for column in self._analysis.units.listed.columns
            if column.kind in (Kind.IDENTIFIER, Kind.TEXT) or column.name == key
        )
        self.key.offer({"": tr("nothing")} | {c.name: c.title for c in labels if not c.hidden}, key)
        self.new_key.offer({c.name: c.title for c in self._records.columns}, self._names.get(key))
        self.new_key.setEnabled(bool(key))

    def _take_choosers(self, _: str) -> None:
        self._names |= {name: each.value for name, each in self.choosers.items() if each.value}
        self._assign()

    def _match_by(self, key: str) -> None:
        self._show_key(key)
        self._assign(match_by=key)

    def _match_to(self, name: str) -> None:
        self._names[self.key.value] = name
        self._assign(match_by=self.key.value)

    def _unfilter(self, everything: bool) -> None:
        self._assign(filtered=not everything)

    def _confirm_units(self) -> None:
        self._assign(units_confirmed=True)

    def _assign(self, **changes: Any) -> None:
        self._options = options = replace(self._options, **changes)
        names = dict(self._names)
        self.assignment = None
        self.confirm.hide()
        self.shares.setRowCount(0)
        self.tabs.setTabVisible(0, False)

        def work(progress: Progress) -> tuple[Assignment, tuple[str, ...]]:
            assignment = assign(self._analysis, self._table, names, progress, options)
            return assignment, self._analysis.names(progress)

        self._lane.run(work, lambda outcome: self._show(*outcome), self._complain)

    def _show(self, assignment: Assignment, names: tuple[str, ...]) -> None:
        self.assignment = assignment
        self._show_shares(assignment, names)
        if assignment.moves:
            self._show_key(assignment.moves.key)
            self.moves.show_moves(assignment, names)
            self.tabs.setTabVisible(0, True)
            self.tabs.setCurrentIndex(0)
        notices = "\n".join(map(str, assignment.notices))
        self._say(notices or tr("Every row is like the group that it was given."))
        self.assigned.emit(assignment)

    def _show_shares(self, assignment: Assignment, names: tuple[str, ...]) -> None:
        shifts = assignment.shifts
        self.shares.setRowCount(len(shifts))
        now = percentages([shift.share for shift in shifts])
        before = percentages([shift.group.share for shift in shifts])
        for row, shift in enumerate(shifts):
            group = shift.group
            name = QTableWidgetItem(f"{group.number}  {names[group.label]}")
            name.setData(Qt.ItemDataRole.DecorationRole, QColor(group.colour))
            self.shares.setItem(row, 0, name)
            moved = round(100 * shift.change, 1)
            signed = f"{moved:+}".replace("-", "−")
            change = tr("{change} points", change=signed) if moved else "–"
            cells = number(shift.size), now[row], before[row], change
            for place, text in enumerate(cells, 1):
                cell = QTableWidgetItem(text)
                cell.setTextAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
                self.shares.setItem(row, place, cell)

    def _export(self) -> None:
        assignment = self.assignment
        leavers = bool(assignment and assignment.moves and len(assignment.moves.gone))
        if assignment and (asked := ask_export(self, assignment.units, self._source, leavers)):
            target, options = asked
            saved = "✓ " + tr("Saved “{name}”", name=target.name)
            self._lane.run(
                lambda progress: export_assignment(assignment, target, progress, options),
                lambda notices: self._say("\n".join(map(str, [saved, *notices]))),
                self._complain,
            )

    def _complain(self, error: UserError) -> None:
        self._say(str(error), "problem")
        self.confirm.setVisible(error.message.code == "units_look_off")

    def _say(self, text: str, role: str = "") -> None:
        self.status.setText(text)
        self.status.setProperty("role", role)
        self.style().polish(self.status)

    def _show_busy(self) -> None:
        self._bar.setVisible(self._lane.busy)
        for action in (self.report, self.export):
            action.setEnabled(self.assignment is not None and not self._lane.busy)
