"""Rows of a text file with more cells than the header, usually from an unquoted comma."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import polars as pl

from autok_gui.arrays import Bools, Ints
from autok_gui.notices import counted, message
from autok_gui.progress import Progress
from autok_gui.tables.columns.cells import spread
from autok_gui.tables.options import UnreadableTable
from autok_gui.tables.read.grid import CellClass, CellGrid, blank_rows, classify

_BATCH_ROWS = 5_000


def check_commas_in_numbers(grid: CellGrid, rows: Ints, width: int) -> None:
    """An unquoted 81,216 in every row would pass for one more column."""
    if grid.options.separator != "," or grid.cells.width <= width or not len(rows):
        return
    sample = grid.cells[rows[spread(len(rows), 200)]]
    if sample.to_series(width).has_nulls():
        return
    for before, after in pairwise(sample):
        thousands = after.str.contains(r"^[0-9]{3}(?:\.[0-9]+)?$").all()
        if thousands and before.str.contains(r"^\W*[0-9]{1,3}$").all():
            raise _too_long(list(sample.row(0)), int(rows[0]), width, ",")


def mend_long_rows(grid: CellGrid, rows: Ints, width: int, progress: Progress) -> CellGrid:
    """Join a split cell again where only one way leaves every number in its column."""
    cells = grid.cells
    if cells.width <= width:
        return grid
    fits = np.isin(rows, blank_rows(cells[:, width:]), kind="table")
    long, ordinary = rows[~fits], rows[fits]
    if not len(long) or not len(ordinary):
        return grid
    usual = classify(cells[ordinary[spread(len(ordinary), 200)], :width])
    values = (usual >= CellClass.NUMBER).sum(axis=0) > (usual == CellClass.TEXT).sum(axis=0)
    mended: dict[int, list[str | None]] = {}
    for start in range(0, len(long), _BATCH_ROWS):
        progress.check()
        batch = long[start : start + _BATCH_ROWS]
        part = cells[batch]
        for number, row, classes in zip(batch, part.rows(), classify(part), strict=True):
            joined = _mended(list(row), classes, values, grid.options.separator or ",", int(number))
            if joined:
                mended[int(number)] = joined
    if not mended:
        return grid
    columns = [
        column.clone().scatter(
            list(mended), pl.Series([r[at] for r in mended.values()], dtype=pl.String)
        )
        for at, column in enumerate(cells)
    ]
    notice = counted(
        "rows_mended",
        "Row {row} had a separator inside a cell, which was joined again.",
        "{n} rows had a separator inside a cell, which was joined again. The first is row {row}.",
        len(mended),
        row=min(mended) + 1,
    )
    return replace(grid, cells=pl.DataFrame(columns), notices=(*grid.notices, notice))


def _mended(
    row: list[str | None], classes: Ints, values: Bools, separator: str, number: int
) -> list[str | None] | None:
    """The row with its split cell joined, or None if its extra cells are only remarks."""
    width = len(values)
    extra = int(np.flatnonzero(classes)[-1]) + 1 - width

    def fits(shifted: Ints) -> bool:
        return not (shifted[values] == CellClass.TEXT).any()

    places = [
        at
        for at in np.flatnonzero(~values)
        if classes[at + extra] and fits(np.delete(classes, slice(at + 1, at + 1 + extra))[:width])
    ]
    # People type a space after a comma.
    spaced = [at for at in places if (row[at + 1] or "").startswith(" ")]
    if not spaced and fits(classes[:width]) and not (classes[width:] == CellClass.NUMBER).any():
        return None
    places = spaced or [at for at in places if classes[at + 1] == CellClass.TEXT]
    if len(places) != 1:
        raise _too_long(row[: width + extra], number, width, separator)
    at = int(places[0])
    cell = separator.join(piece or "" for piece in row[at : at + extra + 1])
    return [*row[:at], cell, *row[at + extra + 1 :], *[None] * extra]


def _too_long(row: list[str | None], number: int, width: int, separator: str) -> UnreadableTable:
    return UnreadableTable(
        message(
            "row_too_long",
            "Row {row} has {cells} cells, but the table has {columns} columns: “{text}”. "
            "Put quotes around the cell that holds a “{separator}”, or leave that row out.",
            row=number + 1,
            cells=len(row),
            columns=width,
            text=separator.join(cell or "" for cell in row)[:120],
            separator=separator,
        )
    )
