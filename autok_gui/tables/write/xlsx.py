"""Export as a workbook, with real numbers and dates, and with text that stays text."""

import datetime
import io
import math
import re
import unicodedata
import zipfile
from collections.abc import Sequence
from numbers import Real
from pathlib import Path
from typing import IO, Any

import xlsxwriter
from xlsxwriter.utility import xl_rowcol_to_cell

from autok_gui.i18n import tr
from autok_gui.notices import Message, UserError, message
from autok_gui.progress import Progress
from autok_gui.tables.table import Table, as_text
from autok_gui.tables.write.sheet import Formatted, Sheet, TableSheet
from autok_gui.tables.write.watched import WRITING, WatchedFile
from autok_gui.tables.write.xlsx_columns import SheetColumn, added_cells, source_cells
from autok_gui.tables.write.xlsx_rows import row_blocks
from autok_gui.threads import one_ahead

MAX_ROWS = 1_048_575  # under the header
MAX_CELL_CHARACTERS = 32_767
_LONGEST_SHEET_NAME = 31  # in UTF-16 units
_CELL_BYTES = 100  # of XML, at most, beside its text
_MEASURED_ROWS = 200  # these decide a column's width


def write_xlsx(
    main: TableSheet, further: Sequence[Sheet | TableSheet], path: Path, progress: Progress
) -> tuple[Message, ...]:
    sheets = [main, *further]
    tables = [sheet for sheet in sheets if isinstance(sheet, TableSheet)]
    for table in tables:
        _check_rows(table.row_count)
    # The source's sheet is named last, so that an export of an export keeps “Groups” for ours.
    *later_names, first_name = sheet_names([sheet.name for sheet in (*further, main)])
    writer = _BookWriter(sum(table.row_count for table in tables), progress)
    for sheet, name in zip(sheets, [first_name, *later_names], strict=True):
        writer.add(sheet, name)
    with WatchedFile(path.open("wb"), progress) as file:
        writer.save(file)
    return ()


def sheet_names(wanted: Sequence[str]) -> list[str]:
    """Names that Excel accepts: short, without its reserved signs, and unique in any case."""
    names, taken = [], {"history"}  # Excel keeps that one for itself
    for text in wanted:
        legal = re.sub(r"[\[\]:*?/\\\x00-\x1f\ud800-\udfff\ufffe\uffff]", " ", text)
        stem = " ".join(legal.split()).strip("' ") or tr("Sheet")
        name, copy = _cut(stem, _LONGEST_SHEET_NAME), 1
        while name.casefold() in taken:
            copy += 1
            number = f" ({copy})"
            name = _cut(stem, _LONGEST_SHEET_NAME - len(number)) + number
        taken.add(name.casefold())
        names.append(name)
    return names


def _cut(text: str, units: int) -> str:
    return text.encode("utf-16-le")[: 2 * units].decode("utf-16-le", "ignore").rstrip("' ")


class _BookWriter:
    """xlsxwriter makes the workbook in memory, but for the tables' rows, which are put in last."""

    def __init__(self, rows_in_all: int, progress: Progress) -> None:
        self._frame, self._progress = io.BytesIO(), progress
        self._book = book = xlsxwriter.Workbook(self._frame, {"in_memory": True})
        self._tables: dict[str, TableSheet] = {}  # by their file in the archive
        self._rows_in_all, self._rows_done = rows_in_all, 0
        self._formats: dict[tuple[str, bool], Any] = {}
        self._typed: dict[Table, list[SheetColumn]] = {}  # groups' sheets share one table
        self._heading = book.add_format({"bold": True, "bottom": 1})

    def add(self, content: Sheet | TableSheet, name: str) -> None:
        sheet = self._book.add_worksheet(name)
        sheet.freeze_panes(1, 0)
        if isinstance(content, TableSheet):
            self._tables[f"xl/worksheets/sheet{sheet.index + 1}.xml"] = content
            self._head_table(sheet, content)
        elif content.rows:
            self._write_figures(sheet, content.rows)

    def save(self, file: IO[bytes]) -> None:
        self._book.close()
        with (
            zipfile.ZipFile(self._frame) as frame,
            zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        ):
            for part in frame.namelist():
                if part in self._tables:
                    self._write_rows(archive, part, frame.read(part))
                else:
                    archive.writestr(part, frame.read(part))

    def _head_table(self, sheet: Any, content: TableSheet) -> None:
        columns = self._columns(content, slice(_MEASURED_ROWS))
        widths = self._write_header(sheet, [[c.source.name, *as_text(c.source)] for c in columns])
        sheet.autofilter(0, 0, content.row_count, len(columns) - 1)
        hidden = {at for at, column in enumerate(content.table.columns) if column.hidden}
        for at, column in enumerate(columns):
            form = self._format(column.number_format)
            sheet.set_column(at, at, widths[at], form, {"hidden": at in hidden})

    def _write_rows(self, archive: zipfile.ZipFile, part: str, frame: bytes) -> None:
        content = self._tables[part]
        columns = self._columns(content)
        forms = (self._format(column.number_format) for column in columns)
        styles = [form.xf_index if form else 0 for form in forms]
        head, end, foot = frame.partition(b"</sheetData>")
        corner = xl_rowcol_to_cell(content.row_count, len(columns) - 1).encode()
        size = sum(len(c.source) * _CELL_BYTES + 2 * c.source.estimated_size() for c in columns)
        with archive.open(part, "w", force_zip64=size > zipfile.ZIP64_LIMIT) as sheet:
            sheet.write(re.sub(rb'(?<=<dimension ref=")[^"]*', b"A1:" + corner, head))
            for rows, block in one_ahead(row_blocks(columns, styles, content.hidden_rows)):
                self._report(rows)
                sheet.write(block)
            sheet.write(end + foot)

    def _columns(self, content: TableSheet, some: slice = slice(None)) -> list[SheetColumn]:
        table = content.table
        if table not in self._typed:
            self._typed[table] = []
            for column in table.columns:
                self._report(0)
                self._typed[table].append(_checked(source_cells(table, column)))
        columns = [*self._typed[table], *(_checked(added_cells(each)) for each in content.added)]
        return [c.take(some if content.rows is None else content.rows[some]) for c in columns]

    def _write_figures(self, sheet: Any, rows: Sequence[Sequence[object]]) -> None:
        _check_rows(len(rows) - 1)
        width = max(map(len, rows))
        padded = [[*row, *[None] * (width - len(row))] for row in rows[:_MEASURED_ROWS]]
        self._write_header(sheet, [[*map(_bare, column)] for column in zip(*padded, strict=True)])
        for row, cells in enumerate(rows[1:], 1):
            self._progress.check()
            for at, cell in enumerate(cells):
                _write_cell(sheet, row, at, _bare(cell), self._format_of(cell))

    def _write_header(self, sheet: Any, columns: list[list[Any]]) -> list[int]:
        """Each of `columns` is a name, then the first cells, which decide the widths."""
        widths = []
        for at, (name, *cells) in enumerate(columns):
            widths.append(min(max(_width(name) + 4, *(_width(cell) + 2 for cell in cells), 9), 50))
            sheet.set_column(at, at, widths[at])
            _write_cell(sheet, 0, at, name, self._heading)
        return widths

    def _format_of(self, cell: object) -> Any:
        if isinstance(cell, Formatted):
            return self._format(cell.number_format, cell.bold)
        return self._format("yyyy-mm-dd") if isinstance(cell, datetime.date) else None

    def _format(self, number_format: str, bold: bool = False) -> Any:
        key = number_format, bold
        if any(key) and key not in self._formats:
            self._formats[key] = self._book.add_format(
                {"num_format": number_format or "General", "bold": bold}
            )
        return self._formats.get(key)

    def _report(self, rows: int) -> None:
        self._rows_done += rows
        self._progress.report(self._rows_done / max(self._rows_in_all, 1), WRITING)


def _check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise UserError(
            message(
                "too_large_for_xlsx",
                "An Excel sheet holds {most} rows, and this table has {rows}. "
                "Save it as CSV instead.",
                most=MAX_ROWS,
                rows=count,
            )
        )


def _checked(column: SheetColumn) -> SheetColumn:
    """Excel would take a file with over-long text for a damaged one."""
    cells = column.source
    if cells.dtype.is_numeric() or cells.dtype.is_temporal():
        return column
    if (as_text(cells).str.len_chars() > MAX_CELL_CHARACTERS).any():
        raise _too_long(cells.name)
    return column


def _too_long(column: str) -> UserError:
    return UserError(
        message(
            "cell_too_long_for_xlsx",
            "An Excel cell holds {most} characters, and a cell in “{column}” has more. "
            "Save the table as CSV instead.",
            most=MAX_CELL_CHARACTERS,
            column=column,
        )
    )


def _bare(cell: object) -> object:
    return cell.value if isinstance(cell, Formatted) else cell


def _width(cell: object) -> int:
    text = f"{cell:.10g}" if isinstance(cell, float) else str(cell or "")[:50]
    if text.isascii():
        return len(text)
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


def _write_cell(sheet: Any, row: int, at: int, cell: object, form: Any) -> None:
    if isinstance(cell, bool):
        sheet.write_boolean(row, at, cell)
    elif isinstance(cell, Real):
        if math.isfinite(cell):
            sheet.write_number(row, at, cell, form)
    elif isinstance(cell, datetime.date):
        sheet.write_datetime(row, at, cell, form)
    elif cell is not None and (text := str(cell)):
        if len(text) > MAX_CELL_CHARACTERS:
            raise _too_long(sheet.name)
        if text.startswith("<r>") and text.endswith("</r>"):
            # xlsxwriter would take this for its own markup, so it goes in as pieces.
            sheet.write_rich_string(row, at, text[0], text[1], text[2:])
        else:
            sheet.write_string(row, at, text, form)
