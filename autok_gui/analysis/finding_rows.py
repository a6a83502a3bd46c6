"""Finding rows by their names, or by any text in them."""

import numpy as np
import polars as pl

from autok_gui.arrays import Bools, Ints
from autok_gui.progress import Progress
from autok_gui.tables.table import Table, as_text

_SLICE_ROWS = 200_000  # searched between two chances to cancel


def rows_holding(
    table: Table, text: str, progress: Progress, names: list[str] | None = None
) -> Bools:
    """Whether the text is in any cell of these columns, or of all, in any case."""
    pattern = "(?i)" + pl.escape_regex(text)
    found = np.zeros(table.row_count, bool)
    for column in table.columns if names is None else map(table.column, names):
        cells = table.answers(column.name) if column.value_labels else table.cells[column.name]
        for start in range(0, len(cells), _SLICE_ROWS):
            progress.check()
            hits = as_text(cells.slice(start, _SLICE_ROWS)).str.contains(pattern)
            found[start : start + _SLICE_ROWS] |= hits.fill_null(False).to_numpy()
    return found


def find_rows(table: Table, text: str, progress: Progress) -> Ints:
    """The rows that are called so, then those whose name holds the text, then any that hold it."""
    anywhere = np.flatnonzero(rows_holding(table, text, progress))
    found = pl.Series(np.concatenate([*_by_name(table, text, progress), anywhere]))
    return found.unique(maintain_order=True).to_numpy()


def rows_called(table: Table, text: str, progress: Progress) -> Ints:
    """The rows of the best kind of match that there is."""
    for rows in _by_name(table, text, progress):
        if len(rows):
            return rows
    return np.flatnonzero(rows_holding(table, text, progress))


def _by_name(table: Table, text: str, progress: Progress) -> tuple[Ints, Ints]:
    """Whole and partial matches. Rows with no name are called by their number."""
    name = next((column.name for column in table.columns if column.names_rows), None)
    if name is None:
        is_number = text.isdecimal() and len(text) < 12 and 0 < int(text) <= table.row_count
        return np.array([int(text) - 1] if is_number else [], int), np.arange(0)
    partial = np.flatnonzero(rows_holding(table, text, progress, [name]))
    names = as_text(table.cells[name].gather(partial)).str.strip_chars().str.to_lowercase()
    return partial[(names == text.lower()).fill_null(False).to_numpy()], partial
