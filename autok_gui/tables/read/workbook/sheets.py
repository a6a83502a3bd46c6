"""Cells from an XLSX, XLS or ODS workbook."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import BinaryIO
from xml.etree.ElementTree import ParseError

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from autok_gui.notices import Message, UserError, counted, message
from autok_gui.progress import Progress
from autok_gui.tables.abandonable import Panic, abandonable
from autok_gui.tables.options import Outline, ReadOptions, UnreadableTable
from autok_gui.tables.read import limits
from autok_gui.tables.read.appearance import Appearance
from autok_gui.tables.read.grid import READING, CellGrid
from autok_gui.tables.read.workbook.cells import BATCH_CELLS, sheet_cells
from autok_gui.tables.read.workbook.ods import ods_appearance
from autok_gui.tables.read.workbook.stray_cells import (
    SHEET_TOO_LARGE,
    find_stray_cells,
    without_cells,
)
from autok_gui.tables.read.workbook.xlsx import (
    WORKBOOK_PART,
    SheetScan,
    scan_sheets,
    xlsx_appearance,
)

_DAMAGE = (CalamineError, Panic, zipfile.BadZipFile, zlib.error, EOFError, KeyError, ParseError)


@dataclass(frozen=True)
class _Opened:
    book: CalamineWorkbook
    # XLSX only, by sheet.
    scans: dict[str, SheetScan] = field(default_factory=dict)
    stray_cells: dict[str, list[str]] = field(default_factory=dict)


def read_workbook(path: Path, options: ReadOptions, progress: Progress) -> Iterator[CellGrid]:
    """The chosen sheet, and then, for those who go on, the others that are not hidden."""
    progress.report(0, READING)
    try:
        opened = _open(path, progress)
        kinds = opened.book.sheets_metadata
        names = tuple(each.name for each in kinds if each.typ == SheetTypeEnum.WorkSheet)
        sheet, notices = _choose_sheet(opened.book, names, options, progress)
        yield _grid(path, opened, sheet, names, options, notices, progress)
    except _DAMAGE as error:
        raise UserError(_cannot_open(path, error)) from error
    options = ReadOptions(
        decimal=options.decimal,
        skip_hidden_rows=options.skip_hidden_rows,
        fill_down=options.fill_down,
        most_rows=options.most_rows,
    )
    for name in _shown(opened.book, names):
        if name != sheet.name:
            with suppress(UserError, *_DAMAGE):
                other = _load(opened.book, name, progress)
                yield _grid(path, opened, other, names, options, (), progress)


def _grid(
    path: Path,
    opened: _Opened,
    sheet: CalamineSheet,
    names: tuple[str, ...],
    options: ReadOptions,
    notices: tuple[Message, ...],
    progress: Progress,
) -> CellGrid:
    appearance = abandonable(lambda: _appearance(path, opened, sheet, progress), progress)
    if strays := opened.stray_cells.get(sheet.name):
        notices += (
            counted(
                "stray_cells",
                "Cell {cell} is far from the table and was left out.",
                "{n} cells far from the table were left out, starting with {cell}.",
                len(strays),
                cell=strays[0],
            ),
        )
    cells, stored = sheet_cells(sheet, appearance, options.most_rows, progress)
    return CellGrid(
        cells,
        replace(options, sheet=sheet.name, encoding=None, separator=None),
        complete=not options.most_rows or cells.height <= options.most_rows,
        notices=notices,
        stored_numbers=stored,
        appearance=appearance,
        sheets=names,
    )


def _open(path: Path, progress: Progress) -> _Opened:
    def load(source: BinaryIO) -> CalamineWorkbook:
        # From a stream, so that the content decides the format, not the file's name.
        with source:
            return abandonable(lambda: CalamineWorkbook.from_filelike(source), progress)

    if not _is_zipped(path):
        return _Opened(load(path.open("rb")))
    with zipfile.ZipFile(path) as archive:
        unpacked = sum(part.file_size for part in archive.infolist())
        limits.check_bytes(unpacked)
        limits.check_memory(3 * unpacked)
        scans = scan_sheets(archive, progress) if WORKBOOK_PART in archive.namelist() else {}
        strays = {name: find_stray_cells(archive, scan, progress) for name, scan in scans.items()}
        by_part = {scans[name].part: cells for name, cells in strays.items() if cells}
        source = without_cells(archive, by_part, progress) if by_part else path.open("rb")
    return _Opened(load(source), scans, strays)


def _is_zipped(path: Path) -> bool:
    """`zipfile.is_zipfile` also says yes to an XLS file that holds a zipped theme."""
    with path.open("rb") as source:
        return source.read(2) == b"PK"


def _appearance(
    path: Path, opened: _Opened, sheet: CalamineSheet, progress: Progress
) -> Appearance:
    if sheet.start is None or sheet.end is None:
        return Appearance()
    (top, left), found = sheet.start, Appearance()
    if sheet.name in opened.scans:
        found = xlsx_appearance(path, sheet.name, opened.scans[sheet.name], top)
    elif _is_zipped(path):
        found = ods_appearance(path, sheet.name, range(top, sheet.end[0] + 1), progress)
    else:
        from autok_gui.tables.read.workbook.xls import xls_appearance

        # xlrd rejects the formatting records of some programs; the values are read without it.
        with suppress(Exception):
            found = xls_appearance(path, sheet.name, top)
    return found.from_column(left)


def _has_password(path: Path) -> bool:
    """python-calamine tells only when it is given a path."""
    try:
        CalamineWorkbook.from_path(path).close()
    except CalamineError as error:
        return isinstance(error, PasswordError)
    return False


def _cannot_open(path: Path, error: Exception) -> Message:
    if "limit exceeded" in str(error):
        return SHEET_TOO_LARGE
    if isinstance(error, CalamineError) and _has_password(path):
        return message(
            "password",
            "This workbook is protected by a password. Save a copy without one and open that.",
        )
    return message(
        "damaged_workbook",
        "This file is damaged, protected by a password, or not a workbook. Open it in your "
        "spreadsheet, save it as XLSX or CSV, and try again.",
    )


def _load(book: CalamineWorkbook, name: str, progress: Progress) -> CalamineSheet:
    return abandonable(lambda: book.get_sheet_by_name(name, load_merged_cells=False), progress)


def _shown(book: CalamineWorkbook, names: tuple[str, ...]) -> list[str]:
    shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    return [name for name in names if name in shown]


def _choose_sheet(
    book: CalamineWorkbook, names: tuple[str, ...], options: ReadOptions, progress: Progress
) -> tuple[CalamineSheet, tuple[Message, ...]]:
    if options.sheet is not None:
        name = next((n for n in (options.sheet, *names) if _is_named(n, options, names)), None)
        if name is None:
            raise _no_such_sheet(options.sheet, names)
        return _load(book, name, progress), ()
    best, best_score = None, -1.0
    for name in _shown(book, names) or names:
        sheet = _load(book, name, progress)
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
    count = max(BATCH_CELLS // sheet.width, 20)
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
