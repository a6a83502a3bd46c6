"""Export as a workbook, with real numbers and dates, and with text that stays text."""

import datetime
import math
import re
import tempfile
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from pathlib import Path
from typing import Any

import polars as pl

from autok_gui.atomic import replacing
from autok_gui.i18n import tr
from autok_gui.notices import UserError, message
from autok_gui.progress import Progress
from autok_gui.tables.columns.dates import EXCEL_FORMATS
from autok_gui.tables.read.layout.header import free_name
from autok_gui.tables.table import Column, Table, as_text
from autok_gui.tables.write.typed import typed_values
from autok_gui.tables.write.watched import WRITING, WatchedFile

MAX_ROWS = 1_048_575  # under the header
MAX_CELL_CHARACTERS = 32_767
_BATCH_CELLS = 10_000
_FIRST_DAY = datetime.date(1900, 3, 1)  # Excel's calendar is wrong before this


@dataclass(frozen=True, eq=False)
class _Cells:
    """A cell is written from `values` where that has one, and otherwise from `source` as text."""

    source: pl.Series
    values: pl.Series | None = None
    number_format: str = ""

    def batch(self, start: int, count: int) -> list[Any]:
        if self.values is None:
            return as_text(self.source.slice(start, count)).to_list()
        values = self.values.slice(start, count)
        if not values.has_nulls():
            return values.to_list()
        text = as_text(self.source.slice(start, count))
        return [word if value is None else value for value, word in zip(values, text, strict=True)]


def write_xlsx(
    table: Table,
    added: pl.DataFrame,
    target: Path,
    progress: Progress,
    sheets: Mapping[str, Sequence[Sequence[object]]],
) -> None:
    import xlsxwriter
    from xlsxwriter.exceptions import FileCreateError

    _check_fits(table)
    columns = []
    for column in table.columns:
        progress.report(0, WRITING)
        columns.append(_source_cells(table, column))
    columns += [_added_cells(column) for column in added]
    with (
        replacing(target) as draft,
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        WatchedFile(draft, progress) as file,
    ):
        book = xlsxwriter.Workbook(file, {"constant_memory": True, "tmpdir": scratch})
        if table.row_count * len(columns) > 20_000_000:
            book.use_zip64()
        _write_rows(
            book, _add_sheet(book, table.options.sheet or tr("Rows"), sheets), columns, progress
        )
        for name, rows in sheets.items():
            _write_extra(book, _add_sheet(book, name, {}), rows)
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None


def _check_fits(table: Table) -> None:
    if table.row_count > MAX_ROWS:
        raise UserError(
            message(
                "too_large_for_xlsx",
                "An Excel sheet holds {most} rows, and this table has {rows}. "
                "Save it as CSV instead.",
                most=MAX_ROWS,
                rows=table.row_count,
            )
        )
    for cells in table.cells:
        if cells.dtype == pl.String and (cells.str.len_chars() > MAX_CELL_CHARACTERS).any():
            raise UserError(
                message(
                    "too_large_for_xlsx",
                    "An Excel cell holds {most} characters, and a cell in “{column}” has more. "
                    "Save the table as CSV instead.",
                    most=MAX_CELL_CHARACTERS,
                    column=cells.name,
                )
            )


def _source_cells(table: Table, column: Column) -> _Cells:
    cells = table.cells[column.name]
    values = typed_values(table, column)
    values = cells if values is None else values
    if values.dtype in (pl.Date, pl.Datetime) and not getattr(values.dtype, "time_zone", None):
        usual = "%Y-%m-%d" if values.dtype == pl.Date else "%Y-%m-%d %H:%M:%S"
        values = _where(values, values.dt.date() >= _FIRST_DAY)
        return _Cells(cells, values, EXCEL_FORMATS[column.date_format or usual])
    if values.dtype == pl.Boolean:
        return _Cells(cells, values)
    if not values.dtype.is_numeric():
        return _Cells(cells)
    numbers = (as_text(values) if values.dtype == pl.Float32 else values).cast(pl.Float64)
    large = (numbers.abs() >= 1e11).any()
    if not values.dtype.is_float() and (numbers.abs() >= 1e15).any():
        return _Cells(cells)  # Excel would round them
    form = "0" if large and values.dtype.is_integer() else _number_format(column, cells)
    return _Cells(cells, _where(numbers, numbers.is_finite()), form)


def _where(values: pl.Series, keep: pl.Series) -> pl.Series:
    return pl.select(pl.when(keep).then(values)).to_series()


def _number_format(column: Column, cells: pl.Series) -> str:
    """Keep the per cent sign, currency or unit that the numbers were written with."""
    if column.percent:
        return "0.0#%"
    if column.unit:
        return f'General" {column.unit}"'
    if cells.dtype != pl.String:
        return ""
    first = cells.drop_nulls().head(200)
    signs = first.str.extract(r"(\p{Sc})").drop_nulls().unique()
    if len(signs) != 1:
        return ""
    cents = first.str.contains(f"[{column.decimal}][0-9]").any()
    return f'"{signs[0]}"#,##0' + (".00" if cents else "")


def _added_cells(cells: pl.Series) -> _Cells:
    if cells.dtype.is_numeric():
        cells = cells.cast(pl.Float64).fill_nan(None)
        return _Cells(cells, cells)
    if cells.name.startswith("Cluster"):
        return _Cells(cells, as_text(cells).cast(pl.Int64, strict=False))
    return _Cells(cells)


def _add_sheet(book: Any, wanted: str, later: Mapping[str, object]) -> Any:
    name = re.sub(r"[\[\]:*?/\\']", " ", wanted).strip()[:26] or "Sheet"
    taken = {other.lower() for other in (*later, *(sheet.name for sheet in book.worksheets()))}
    sheet = book.add_worksheet(name + free_name(name.lower(), taken)[len(name.lower()) :])
    sheet.freeze_panes(1, 0)
    return sheet


def _write_rows(book: Any, sheet: Any, columns: list[_Cells], progress: Progress) -> None:
    count = len(columns[0].source)
    _write_header(book, sheet, [[c.source.name, *as_text(c.source.head(200))] for c in columns])
    sheet.autofilter(0, 0, count, len(columns) - 1)
    forms = [
        book.add_format({"num_format": c.number_format}) if c.number_format else None
        for c in columns
    ]
    step = max(_BATCH_CELLS // len(columns), 10)
    for start in range(0, count, step):
        progress.report(start / count, WRITING)
        rows = zip(*(column.batch(start, step) for column in columns), strict=True)
        for row, cells in enumerate(rows, start + 1):
            for at, cell in enumerate(cells):
                if type(cell) is float:
                    sheet.write_number(row, at, cell, forms[at])
                else:
                    _write_cell(sheet, row, at, cell, forms[at])


def _write_extra(book: Any, sheet: Any, rows: Sequence[Sequence[object]]) -> None:
    width = max(map(len, rows), default=0)
    padded = [[*row, *[None] * (width - len(row))] for row in rows]
    _write_header(book, sheet, [list(column) for column in zip(*padded[:200], strict=True)])
    for row, cells in enumerate(rows[1:], 1):
        for at, cell in enumerate(cells):
            _write_cell(sheet, row, at, cell, None)


def _write_header(book: Any, sheet: Any, columns: list[list[Any]]) -> None:
    """Each of `columns` is a name, then the first cells, which decide the width."""
    bold = book.add_format({"bold": True, "bottom": 1})
    for at, (name, *cells) in enumerate(columns):
        width = max(_width(name) + 4, *(_width(cell) + 2 for cell in cells), 9)
        sheet.set_column(at, at, min(width, 50))
        _write_cell(sheet, 0, at, name, bold)


def _width(cell: object) -> int:
    text = f"{cell:.10g}" if isinstance(cell, float) else str(cell or "")[:50]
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
        if text.startswith("<r>") and text.endswith("</r>"):
            # xlsxwriter would take this for its own markup, so it goes in as pieces.
            sheet.write_rich_string(row, at, text[0], text[1], text[2:])
        else:
            sheet.write_string(row, at, text, form)
