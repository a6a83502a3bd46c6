"""Cells from an XLSX, XLS or ODS workbook."""

import datetime
import threading
import zipfile
import zlib
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

import polars as pl
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from autok_gui.notices import Message, UserError, message
from autok_gui.progress import Progress
from autok_gui.tables.options import Outline, ReadOptions, UnreadableTable
from autok_gui.tables.read import limits
from autok_gui.tables.read.grid import READING, CellGrid, stack
from autok_gui.tables.read.workbook.cell_formats import column_formats, is_percent, zero_padded
from autok_gui.tables.read.workbook.unpacked import STRAY_CELL, check_unpacked
from autok_gui.tables.table import as_text

_BATCH_CELLS = 50_000
T = TypeVar("T")


def read_workbook(path: Path, options: ReadOptions, progress: Progress) -> CellGrid:
    progress.report(0, READING)
    try:
        if zipfile.is_zipfile(path):
            check_unpacked(path, progress)
        # From a stream, so that the content decides the format, not the file's name.
        with path.open("rb") as source:
            book = _abandonable(lambda: CalamineWorkbook.from_filelike(source), progress)
        names = tuple(s.name for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet)
        sheet, notices = _choose_sheet(book, names, options, progress)
        formats = _abandonable(lambda: column_formats(path, sheet.name), progress)
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise UserError(_cannot_open(error)) from error
    cells, stored = _cells(sheet, options.most_rows, progress)
    formats = {name: form for name, form in formats.items() if name in cells.columns}
    for name, form in formats.items():
        padded = zero_padded(cells[name], form)
        if padded is not None:
            cells = cells.with_columns(padded.zip_with(stored[name], cells[name]))
            stored = stored.with_columns(pl.lit(False).alias(name))
    return CellGrid(
        cells,
        replace(options, sheet=sheet.name, encoding=None, separator=None),
        complete=not options.most_rows or cells.height <= options.most_rows,
        notices=notices,
        stored_numbers=stored,
        percent_columns=frozenset(name for name, form in formats.items() if is_percent(form)),
        sheets=names,
    )


def _abandonable(work: Callable[[], T], progress: Progress) -> T:
    """Run one long library call on its own thread, so that Cancel need not wait for it."""
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)
        except BaseException as panic:  # how Rust code reports some damaged files
            outcome.set_exception(CalamineError(str(panic)))

    threading.Thread(target=run, daemon=True).start()
    while not wait([outcome], timeout=0.1).done:
        progress.check()
    return outcome.result()


def _cannot_open(error: Exception) -> Message:
    if isinstance(error, PasswordError):
        return message(
            "password",
            "This workbook is protected by a password. Save a copy without one and open that.",
        )
    if "limit exceeded" in str(error):
        return STRAY_CELL
    return message(
        "damaged_workbook",
        "This file is damaged, protected by a password, or not a workbook. Open it in your "
        "spreadsheet, save it as XLSX or CSV, and try again.",
    )


def _choose_sheet(
    book: CalamineWorkbook, names: tuple[str, ...], options: ReadOptions, progress: Progress
) -> tuple[CalamineSheet, tuple[Message, ...]]:
    def load(name: str) -> CalamineSheet:
        return _abandonable(lambda: book.get_sheet_by_name(name, load_merged_cells=False), progress)

    if options.sheet is not None:
        name = next((n for n in (options.sheet, *names) if _is_named(n, options, names)), None)
        if name is None:
            raise _no_such_sheet(options.sheet, names)
        return load(name), ()
    shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    best, best_score = None, -1.0
    for name in [name for name in names if name in shown] or names:
        sheet = load(name)
        # Of sheets that are much alike, such as months, the first is the natural choice.
        if (score := _table_score(sheet)) > 1.5 * best_score:
            best, best_score = sheet, score
    if best is None:
        raise CalamineError("no sheets")
    chosen = message(
        "sheet_chosen",
        "This workbook has {count} sheets. Only “{sheet}” was read.",
        count=len(names),
        sheet=best.name,
    )
    return best, (chosen,) if len(names) > 1 else ()


def _is_named(name: str, options: ReadOptions, names: tuple[str, ...]) -> bool:
    return name in names and name.strip().lower() == (options.sheet or "").strip().lower()


def _no_such_sheet(wanted: str, names: tuple[str, ...]) -> UnreadableTable:
    error = UnreadableTable(
        message(
            "no_such_sheet",
            "This workbook has no sheet called “{sheet}”. Its sheets are {sheets}.",
            sheet=wanted,
            sheets=names,
        )
    )
    error.outline = Outline(sheets=names)
    return error


def _table_score(sheet: CalamineSheet) -> float:
    """About how many cells the sheet's table has. Words count for little: notes have them too."""
    if not sheet.height:
        return 0.0
    count = max(_BATCH_CELLS // sheet.width, 20)
    rows = sheet.to_python(nrows=min(count, 500))
    filled = [[cell for cell in row if cell != ""] for row in rows]
    worth = sum(_worth(cell) * min(len(row) - 0.9, 1) for row in filled for cell in row)
    return worth * (sheet.height / len(rows) if any(filled[-5:]) else 1)


def _worth(cell: object) -> float:
    numeric = (
        not isinstance(cell, str)
        or cell.strip("-$%() ").replace(",", "").replace(".", "").isdigit()
    )
    return 1.0 if numeric else 0.05


def _cells(
    sheet: CalamineSheet, most_rows: int | None, progress: Progress
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The cells as text, and which of them are stored as numbers."""
    if sheet.end is None:
        return pl.DataFrame(), pl.DataFrame()
    height, width = sheet.end[0] + 1, sheet.end[1] + 1
    limits.check_shape(height, width)
    limits.check_memory(height * width * limits.BYTES_A_CELL)
    rows = sheet.iter_rows(preserve_errors=True, empty_as_none=True)
    wanted = islice(rows, most_rows and most_rows + 1)
    texts: list[pl.DataFrame] = []
    numbers: list[pl.DataFrame] = []
    batch_rows = max(_BATCH_CELLS // width, 100)
    while batch := list(islice(wanted, batch_rows)):
        progress.report(len(texts) * batch_rows / height, READING)
        columns = [_column(str(at), cells) for at, cells in enumerate(zip(*batch, strict=True))]
        texts.append(pl.DataFrame([text for text, _ in columns]))
        numbers.append(pl.DataFrame([stored for _, stored in columns]))
    return pl.DataFrame(map(_with_midnights, stack(texts))), stack(numbers)


def _column(name: str, cells: Sequence[Any]) -> tuple[pl.Series, pl.Series]:
    floats = [cell if type(cell) in (float, int) else None for cell in cells]
    numbers = pl.Series(name, floats, pl.Float64)
    text, stored = as_text(numbers), numbers.is_not_null()
    if numbers.null_count() > cells.count(None):
        others = [None if type(cell) in (float, int) else _text(cell) for cell in cells]
        text = text.zip_with(stored, pl.Series(name, others, pl.String))
    return text, stored


def _text(cell: object) -> str | None:
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, datetime.timedelta):
        minutes, seconds = divmod(round(cell.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return None if cell is None else str(cell) or None


def _with_midnights(cells: pl.Series) -> pl.Series:
    """Among dates with times, midnight arrives as a bare date."""
    day = r"^(\d{4}-\d\d-\d\d)"
    if cells.head(1000).str.contains(day + r" \d\d:\d\d:\d\d$").any():
        return cells.str.replace(day + "$", "${1} 00:00:00")
    return cells
