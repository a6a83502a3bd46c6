"""Sorting another table's rows into the groups on screen."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHeaderView,
    QProgressBar,
    QScrollArea,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from autok_gui.analysis.assign import Assignment, assign
from autok_gui.analysis.export import export_assignment
from autok_gui.analysis.matching import match_columns
from autok_gui.analysis.new_rows import AssignOptions
from autok_gui.analysis.result import Analysis
from autok_gui.i18n import number, percent, tr, trn
from autok_gui.notices import UserError
from autok_gui.progress import Progress
from autok_gui.tables.table import Table
from autok_gui.ui.document import Source
from autok_gui.ui.handing_over import choose_table_target
from autok_gui.ui.jobs import Jobs
from autok_gui.ui.text import ask, button, label


class AssignDialog(QDialog):
    def __init__(
        self, parent: QWidget, jobs: Jobs, analysis: Analysis, table: Table, source: Source
    ) -> None:
        super().__init__(parent, modal=True)
        self.setWindowTitle(tr("Assign new rows"))
        self._analysis, self._table, self._source = analysis, table, source
        self._matched = match_columns(analysis, table)
        self._units_confirmed = False
        self.assignment: Assignment | None = None
        self._lane = jobs.lane(self)
        self._lane.busy_changed.connect(self._show_busy)
        self.resize(640, 480)

        title = trn(
            "{n} new row from “{name}”",
            "{n} new rows from “{name}”",
            table.row_count,
            name=table.name,
        )
        self.status = label(wrap=True)
        self.choosers: dict[str, QComboBox] = {}
        self.shares = self._share_table()
        self._bar = QProgressBar(maximum=0, textVisible=False)
        self._bar.setAccessibleName(tr("Progress"))
        self.export = button(tr("Export…"), self._export, "primary")
        self.confirm = button(tr("The units are right: place the rows"), self._confirm_units)
        self.confirm.hide()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.addButton(self.export, QDialogButtonBox.ButtonRole.ActionRole)
        buttons.addButton(self.confirm, QDialogButtonBox.ButtonRole.ActionRole)
        buttons.rejected.connect(self.reject)
        column = QVBoxLayout(self)
        column.addWidget(label(title, "headline", wrap=True))
        if missing := [n for n in analysis.features.recipe.columns if n not in self._matched]:
            column.addWidget(self._mapping_form(missing))
        column.addWidget(self.shares, 1)
        for part in (self.status, self._bar, buttons):
            column.addWidget(part)
        self._assign()

    def reject(self) -> None:
        exporting = self.assignment is not None and self._lane.busy
        question = tr("The export has not finished. Stop it without saving the file?")
        if not exporting or ask(self, question, tr("Stop the export")) == 0:
            super().reject()

    def _mapping_form(self, missing: list[str]) -> QWidget:
        content = QWidget()
        form = QFormLayout(content)
        spare = [c.name for c in self._table.columns if c.name not in self._matched.values()]
        for name in missing:
            text = tr("Column that stands for “{name}”", name=name)
            self.choosers[name] = chooser = QComboBox()
            chooser.setAccessibleName(text)
            chooser.setPlaceholderText(tr("Choose…"))
            chooser.addItems(spare)
            chooser.currentIndexChanged.connect(self._assign)
            form.addRow(label(text, wrap=True), chooser)
        area = QScrollArea(widgetResizable=True)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        area.setWidget(content)
        area.setFixedHeight(min(content.sizeHint().height() + 6, 150))
        return area

    def _share_table(self) -> QTableWidget:
        headings = [tr("Group"), tr("New rows"), tr("Share now"), tr("Share before"), tr("Change")]
        shares = QTableWidget(0, len(headings))
        shares.setAccessibleName(tr("How the groups’ shares moved"))
        shares.setHorizontalHeaderLabels(headings)
        shares.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        shares.setTabKeyNavigation(False)
        shares.verticalHeader().hide()
        shares.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        shares.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        return shares

    def _assign(self) -> None:
        chosen = {name: chooser.currentText() for name, chooser in self.choosers.items()}
        names: Mapping[str, str] = self._matched | chosen
        self.assignment = None
        self.shares.setRowCount(0)

        def work(progress: Progress) -> tuple[Assignment, tuple[str, ...]]:
            assignment = assign(
                self._analysis, self._table, names, progress, AssignOptions(self._units_confirmed)
            )
            return assignment, self._analysis.names(progress)

        self._lane.run(work, lambda outcome: self._show(*outcome), self._complain)

    def _show(self, assignment: Assignment, names: tuple[str, ...]) -> None:
        self.assignment = assignment
        shifts = assignment.shifts
        self.shares.setRowCount(len(shifts))
        for row, shift in enumerate(shifts):
            group = shift.group
            name = QTableWidgetItem(f"{group.number}  {names[group.label]}")
            name.setData(Qt.ItemDataRole.DecorationRole, QColor(group.colour))
            self.shares.setItem(row, 0, name)
            moved = round(100 * shift.change, 1)
            signed = f"{moved:+}".replace("-", "−")
            change = tr("{change} points", change=signed) if moved else "–"
            cells = number(shift.size), percent(shift.share), percent(group.share), change
            for place, text in enumerate(cells, 1):
                cell = QTableWidgetItem(text)
                cell.setTextAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
                self.shares.setItem(row, place, cell)
        notices = "\n".join(map(str, assignment.notices))
        self._say(notices or tr("Every row is like the group that it was given."))

    def _export(self) -> None:
        assignment = self.assignment
        if assignment and (target := choose_table_target(self, self._table, self._source)):
            self._lane.run(
                lambda progress: export_assignment(assignment, target, progress),
                lambda _: self._say("✓ " + tr("Saved “{name}”", name=target.name)),
                self._complain,
            )

    def _complain(self, error: UserError) -> None:
        self._say(str(error), "problem")
        self.confirm.setVisible(error.message.code == "units_look_off")

    def _confirm_units(self) -> None:
        self._units_confirmed = True
        self.confirm.hide()
        self._assign()

    def _say(self, text: str, role: str = "") -> None:
        self.status.setText(text)
        self.status.setProperty("role", role)
        self.style().polish(self.status)

    def _show_busy(self) -> None:
        self._bar.setVisible(self._lane.busy)
        self.export.setEnabled(self.assignment is not None and not self._lane.busy)
