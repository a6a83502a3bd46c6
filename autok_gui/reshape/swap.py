"""Swap rows and columns, for a table that has its samples across the top."""

import numpy as np
import polars as pl

from autok_gui.meaning.kinds import IDENTIFIER, with_meanings_for
from autok_gui.notices import UserError, message
from autok_gui.progress import Progress
from autok_gui.reshape.derived import DESCRIBES, Made, numbers_column, table_of
from autok_gui.tables.kind import Kind
from autok_gui.tables.read.limits import MAX_COLUMNS
from autok_gui.tables.table import MAX_CATEGORIES, Column, Table, blank_count
from autok_gui.tables.unique_names import unique_names

_SWAPPING = message("swapping", "Swapping rows and columns")


def swapped(table: Table, progress: Progress) -> Table:
    """The first column of labels gives the new headers. A row of words becomes a category."""
    if table.row_count >= MAX_COLUMNS:
        raise UserError(
            message(
                "too_long_to_swap",
                "Swapping would turn {rows} rows into columns, and AutoK works with at most "
                "{most} columns. Save fewer rows in a new file and open that.",
                rows=table.row_count,
                most=MAX_COLUMNS,
            )
        )
    shown = [column for column in table.columns if not column.hidden]
    samples = [c.name for c in shown if _is_sample(table, c, is_first=c is shown[0])]
    if len(samples) < 3:
        raise UserError(
            message(
                "nothing_to_swap",
                "Swapping needs at least three columns of numbers, one for each thing to group.",
            )
        )
    heading = next((c.name for c in shown if c.name not in samples and not c.missing), None)
    headers = [
        table.text(row, heading).strip() if heading else f"Row {row + 1}"
        for row in range(table.row_count)
    ]
    first, *names = unique_names(["Name", *headers])
    naming = Column(first, Kind.IDENTIFIER, IDENTIFIER, names_rows=True)
    made = [Made(naming, pl.Series(first, samples))]
    values = np.column_stack([table.numbers(name) for name in samples])
    for row, name in enumerate(names):
        progress.report(row / len(names), _SWAPPING)
        has_words = np.isnan(values[row]).mean() > 0.5
        made.append(
            _words(table, row, samples, name) if has_words else numbers_column(name, values[row])
        )
    return with_meanings_for(table_of(table, made, "swapped"), [first, *names])


def _is_sample(table: Table, column: Column, is_first: bool) -> bool:
    if column.kind is Kind.NUMBER:
        return True
    if is_first or column.date_format or table.cells[column.name].dtype.is_temporal():
        return False
    return bool(np.isfinite(table.numbers(column.name)).mean() >= 0.5)


def _words(table: Table, row: int, samples: list[str], name: str) -> Made:
    cells = pl.Series(name, [table.text(row, sample) or None for sample in samples], pl.String)
    is_category = cells.n_unique() <= min(MAX_CATEGORIES, len(cells) / 2)
    kind = Kind.CATEGORY if is_category else Kind.TEXT
    return Made(Column(name, kind, DESCRIBES, blank_count(cells)), cells)
