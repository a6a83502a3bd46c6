"""A loaded sheet's cells as text."""

import datetime
from collections.abc import Sequence
from itertools import islice
from typing import Any

import polars as pl
from python_calamine import CalamineSheet, CellError

from autok_gui.progress import Progress
from autok_gui.tables.read import limits
from autok_gui.tables.read.appearance import Appearance
from autok_gui.tables.read.grid import READING, stack
from autok_gui.tables.table import as_text

BATCH_CELLS = 50_000


def sheet_cells(
    sheet: CalamineSheet, appearance: Appearance, most_rows: int | None, progress: Progress
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The cells as text, and which of them are stored as numbers."""
    if sheet.end is None:
        return pl.DataFrame(), pl.DataFrame()
    height, width = sheet.end[0] + 1, sheet.width
    limits.check_shape(height, width)
    limits.check_memory(height * width * limits.BYTES_A_CELL)
    rows = sheet.iter_rows(preserve_errors=True, empty_as_none=True)
    wanted = islice(rows, most_rows and most_rows + 1)
    texts: list[pl.DataFrame] = []
    numbers: list[pl.DataFrame] = []
    batch_rows = max(BATCH_CELLS // width, 100)
    while batch := list(islice(wanted, batch_rows)):
        progress.report(len(texts) * batch_rows / height, READING)
        columns = [_column(str(at), cells) for at, cells in enumerate(zip(*batch, strict=True))]
        texts.append(pl.DataFrame([text for text, _ in columns]))
        numbers.append(pl.DataFrame([stored for _, stored in columns]))
    text, stored = pl.DataFrame(map(_with_midnights, stack(texts))), stack(numbers)
    for at, column in enumerate(text.get_columns()):
        if (padded := appearance.zero_padded(at, column)) is not None:
            text = text.with_columns(padded.zip_with(stored[column.name], column))
            stored = stored.with_columns(pl.lit(False).alias(column.name))
    return text, stored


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
        return _duration(cell.total_seconds())
    return None if cell is None else str(cell) or None


def _duration(signed_seconds: float) -> str:
    minutes, milliseconds = divmod(round(abs(signed_seconds) * 1000), 60_000)
    seconds = f"{milliseconds / 1000:06.3f}".removesuffix(".000")
    return f"{'-' * (signed_seconds < 0)}{minutes // 60}:{minutes % 60:02}:{seconds}"


def _with_midnights(cells: pl.Series) -> pl.Series:
    """Among dates with times, midnight arrives as a bare date."""
    day = r"^(\d{4}-\d\d-\d\d)"
    if cells.head(1000).str.contains(day + r" \d\d:\d\d:\d\d$").any():
        return cells.str.replace(day + "$", "${1} 00:00:00")
    return cells
