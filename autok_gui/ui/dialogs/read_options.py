"""How a file is read: every choice, beside a live preview."""

import codecs
import math
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QWidget

from autok_gui.i18n import mark, tr, trn
from autok_gui.notices import UserError
from autok_gui.progress import Progress
from autok_gui.tables.kind import Kind
from autok_gui.tables.options import SPACES, Outline, ReadOptions, UnreadableTable
from autok_gui.tables.read.limits import MAX_ROWS
from autok_gui.tables.table import Table
from autok_gui.ui import layouts
from autok_gui.ui.dialogs.ambiguity import plain_number
from autok_gui.ui.dialogs.read_preview import Preview
from autok_gui.ui.fields import ChoiceField, SwitchField, WholeField
from autok_gui.ui.jobs import Jobs, Ticket
from autok_gui.ui.layouts import Button
from autok_gui.ui.text import button, label, shortened

_QUICK_ROWS = 2_000
_LONGEST_RANGE = 100_000
_AUTOMATIC: dict[str | None, str] = {None: mark("Automatic")}
_ENCODINGS = _AUTOMATIC | {
    "utf-8": mark("Unicode (UTF-8)"),
    "utf-16": mark("Unicode (UTF-16)"),
    "utf-16-le": mark("Unicode (UTF-16, unmarked)"),
    "utf-32": mark("Unicode (UTF-32)"),
    "cp949": mark("Korean (CP949, EUC-KR)"),
    "cp1252": mark("Western European (Windows)"),
    "mac-roman": mark("Western European (Mac)"),
    "cp850": mark("Western European (DOS)"),
    "cp1250": mark("Central European"),
    "cp1257": mark("Baltic"),
    "cp1251": mark("Cyrillic"),
    "cp1253": mark("Greek"),
    "cp1254": mark("Turkish"),
    "cp1255": mark("Hebrew"),
    "cp1256": mark("Arabic"),
    "cp874": mark("Thai"),
    "cp1258": mark("Vietnamese"),
    "cp932": mark("Japanese (Shift JIS)"),
    "gb18030": mark("Simplified Chinese"),
    "cp950": mark("Traditional Chinese"),
}
_SEPARATORS = _AUTOMATIC | {
    ",": mark("Comma"),
    ";": mark("Semicolon"),
    "\t": mark("Tab"),
    "|": mark("Vertical bar"),
    SPACES: mark("Spaces"),
}
_DECIMALS = _AUTOMATIC | {".": mark("Point: 1,234.5"), ",": mark("Comma: 1.234,5")}


class ReadOptionsDialog(QDialog):
    """`options` holds the user's choices; the fields also show what was found for the rest."""

    def __init__(
        self,
        parent: QWidget,
        jobs: Jobs,
        read: Callable[[ReadOptions, Progress], Table],
        options: ReadOptions,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("How to read the file"))
        self.resize(940, 560)
        self.options, self._read = options, read
        self._found = options
        self.lane = jobs.lane(self)
        self.finished.connect(self.lane.cancel)

        self.sheet = _OpenChoice(_AUTOMATIC, lambda name: self._change(ReadOptions(sheet=name)))
        self.encoding = _OpenChoice(_ENCODINGS, lambda e: self._change(ReadOptions(encoding=e)))
        self.separator = _OpenChoice(_SEPARATORS, self._choose_separator)
        self.decimal = ChoiceField(_DECIMALS, lambda decimal: self._amend(decimal=decimal))
        self.first_row = WholeField(1, MAX_ROWS, self._choose_first_row)
        self.header_rows = WholeField(0, 20, self._choose_header_rows)
        self.left_out = QLineEdit(placeholderText=tr("Such as 5, 12-14"))
        self.left_out.textEdited.connect(self._type_left_out)
        self.skip_hidden = SwitchField(
            tr("Leave out hidden rows"), lambda on: self._amend(skip_hidden_rows=on)
        )
        self.fill_down = SwitchField(tr("Carry names down"), lambda on: self._amend(fill_down=on))
        self.fill_down.setToolTip(
            tr("Give each row the name that is written once above it, such as its region.")
        )
        self.preview = Preview()
        self.preview.ticked.connect(self._keep)
        self.summary, self.problem = label(wrap=True), label(role="problem", wrap=True)
        self.problem.setMargin(6)

        self.reset = button(tr("Decide everything for me"), lambda: self._change(ReadOptions()))
        self.buttons = layouts.dialog_buttons(self, self.reset, ok=tr("Read it this way"))
        self._lay_out()
        self._show_outline(Outline(options))
        self._change(options)

    def _lay_out(self) -> None:
        fields = QWidget()
        fields.setFixedWidth(240)
        self._form = QFormLayout(fields)
        self._form.setContentsMargins(0, 0, 6, 0)
        self._form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapAllRows)
        for name, field in (
            (tr("Sheet"), self.sheet),
            (tr("Encoding, if letters look wrong"), self.encoding),
            (tr("Cells are separated by"), self.separator),
            (tr("Decimal mark"), self.decimal),
            (tr("The table starts at row"), self.first_row),
            (tr("Rows of column names"), self.header_rows),
            (tr("Also leave out rows"), self.left_out),
        ):
            field.setAccessibleName(name)
            self._form.addRow(name, field)
        self._form.addRow(self.skip_hidden)
        self._form.addRow(self.fill_down)
        middle = layouts.row(fields, (self.preview, 1))
        layouts.column((middle, 1), self.summary, self.problem, self.buttons, on=self)

    def _choose_separator(self, separator: str | None) -> None:
        self._change(ReadOptions(encoding=self.options.encoding, separator=separator))

    def _choose_first_row(self, row: int) -> None:
        self._amend(first_row=row - 1, header_rows=self._found.header_rows)

    def _choose_header_rows(self, count: int) -> None:
        self._amend(first_row=self.first_row.value() - 1, header_rows=count)

    def _type_left_out(self, text: str) -> None:
        rows = _rows_in(text)
        self._amend(
            leave_out=tuple(sorted(rows)), put_back=tuple(sorted({*self.options.put_back} - rows))
        )

    def _keep(self, row: int, keep: bool) -> None:
        out, back = {*self.options.leave_out}, {*self.options.put_back}
        undone, done = (out, back) if keep else (back, out)
        if row in undone:
            undone.remove(row)
        else:
            done.add(row)
        self._amend(leave_out=tuple(sorted(out)), put_back=tuple(sorted(back)))

    def _amend(self, **choices: Any) -> None:
        self._change(replace(self.options, **choices))

    def _change(self, options: ReadOptions) -> None:
        def work(ticket: Ticket) -> tuple[Outline, str]:
            table = self._read(replace(options, most_rows=_QUICK_ROWS), ticket)
            if not table.outline.complete:
                # The totals and notes at the end of a long file follow.
                ticket.post(self._show_table, (table.outline, _summary(table)))
                table = self._read(options, ticket)
            return table.outline, _summary(table)

        self.options = options
        if _rows_in(self.left_out.text()) != set(options.leave_out):
            self.left_out.setText(", ".join(str(row + 1) for row in options.leave_out))
        self._say(tr("Reading the table"))
        self.lane.run(work, self._show_table, self._show_problem)

    def _show_table(self, found: tuple[Outline, str]) -> None:
        self._show_outline(found[0])
        self._say(found[1])

    def _show_problem(self, error: UserError) -> None:
        outline = error.outline if isinstance(error, UnreadableTable) else Outline()
        self._show_outline(outline if outline.rows else replace(outline, options=self.options))
        self._say(problem=str(error.message))

    def _say(self, summary: str = "", problem: str = "") -> None:
        for line, text in ((self.summary, summary), (self.problem, problem)):
            line.setText(text)
            line.setVisible(bool(text))
        self.buttons.button(Button.Ok).setEnabled(not problem)

    def _show_outline(self, outline: Outline) -> None:
        found = self._found = outline.options
        has_layout = found.first_row is not None
        self.preview.show_rows(outline.rows, ticks=has_layout)
        self.sheet.offer(*outline.sheets)
        self.sheet.show_value(found.sheet)
        self.encoding.show_value(found.encoding and _listed_name(found.encoding))
        self.separator.show_value(found.separator)
        self.decimal.show_value(self.options.decimal)
        self.first_row.show_value((found.first_row or 0) + 1)
        self.header_rows.show_value(found.header_rows or 0)
        self.skip_hidden.show_value(self.options.skip_hidden_rows)
        self.fill_down.show_value(self.options.fill_down)
        may_be_text = not (outline.rows or outline.sheets or found.sheet)
        for field, applies in (
            (self.sheet, outline.sheets),
            (self.encoding, found.encoding or may_be_text),
            (self.separator, found.separator or may_be_text),
            (self.first_row, has_layout),
            (self.header_rows, has_layout),
            (self.left_out, has_layout),
            (self.skip_hidden, outline.has_hidden_rows),
            (self.fill_down, has_layout),
        ):
            self._form.setRowVisible(field, bool(applies))


class _OpenChoice(ChoiceField):
    """Also lists values that come from the file, which are never translated."""

    def offer(self, *values: str) -> None:
        new = [value for value in values if value not in self.values]
        self.values += new
        with QSignalBlocker(self):
            self.addItems(new)

    def show_value(self, value: object) -> None:
        if isinstance(value, str):
            self.offer(value)
        if value in self.values:
            super().show_value(value)


def _listed_name(encoding: str) -> str:
    """A byte-order mark is skipped either way."""
    return codecs.lookup(encoding).name.removesuffix("-sig")


def _rows_in(text: str) -> set[int]:
    """Rows counted from 0, given text such as “5, 12-14”."""
    rows: set[int] = set()
    for first, last in re.findall(r"([0-9]{1,9})(?: *[-–~] *([0-9]{1,9}))?", text):
        rows.update(range(max(int(first), 1) - 1, int(last or first))[:_LONGEST_RANGE])
    return rows


def _summary(table: Table) -> str:
    """How many rows and which numbers were found, with a cell that shows the number style."""
    numbers = [column.name for column in table.columns if column.kind == Kind.NUMBER]
    lines = [
        trn("The table has {n} row.", "The table has {n} rows.", table.row_count)
        if table.outline.complete
        else tr("These are the first rows; the rest is being read."),
        trn("{n} column holds measurements.", "{n} columns hold measurements.", len(numbers)),
    ]
    for name in numbers[:20]:
        for row, value in enumerate(table.numbers(name)[:20].tolist()):
            cell = table.text(row, name).strip()
            if math.isfinite(value) and re.search("[.,]", cell):
                example = tr(
                    "In “{column}”, {cell} is read as {value}.",
                    column=shortened(name, 40),
                    cell=cell,
                    value=plain_number(value),
                )
                return " ".join([*lines, example])
    return " ".join(lines)
