"""Cells that are blank in the file, though a person sees a value in them or reads one into them."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import polars as pl

from autok_gui.arrays import Bools, Ints
from autok_gui.tables.read.grid import CellClass, CellGrid, blank_rows, classify, is_blank
from autok_gui.tables.read.layout.labels import SUMMARY, say

_OUTLINE_LEVELS = 4
_SAMPLE_ROWS = 200
_VOUCHER_COLUMNS = 12  # its own, and the first of its items
_FURTHER_LINES, _FEWEST_FURTHER_LINES = 0.1, 5


def with_merges_filled(grid: CellGrid) -> CellGrid:
    """A cell merged down shows its value in each of its rows, unless the whole row is blank."""
    cells = grid.cells
    tall = [merge for merge in grid.appearance.merges if len(merge.rows) > 1]
    if not tall or cells.is_empty():
        return grid
    sources: defaultdict[str, Ints] = defaultdict(lambda: np.arange(cells.height))
    for rows, columns in tall:
        if columns.start < cells.width:
            sources[str(columns.start)][rows.start : rows.stop] = rows.start
    blank = blank_rows(cells)
    for source in sources.values():
        source[blank] = blank
    stored = grid.stored_numbers
    return replace(
        grid,
        cells=copied_from(cells, sources),
        stored_numbers=None if stored is None else copied_from(stored, sources),
    )


def copied_from(frame: pl.DataFrame, sources: Mapping[str, Ints]) -> pl.DataFrame:
    """`sources` gives, for some columns, the row that each row takes its cell from."""
    return frame.with_columns(frame[name].gather(rows) for name, rows in sources.items())


def ditto_sources(cells: pl.DataFrame) -> dict[str, Ints]:
    """The first columns of a pivot table or a report write each name once, above its rows."""
    if voucher := _voucher_columns(cells):
        further = np.all([is_blank(cells[name]).to_numpy() for name in voucher], axis=0)
        return dict.fromkeys(voucher, _last_where(~further))
    sources = {}
    starts = np.arange(cells.height) == 0  # rows where a column to the left has a new name
    totals = np.zeros(cells.height, bool)
    for at, column in enumerate(cells[:, : min(_OUTLINE_LEVELS, cells.width - 1)]):
        written = ~is_blank(column).to_numpy()
        if written.all():
            starts |= (column != column.shift()).fill_null(True).to_numpy()
            if starts.mean() > 0.5:
                break
            continue
        if not _is_outline(column, written, starts, totals, cells[:, at + 1 :]):
            break
        totals |= say([column], *SUMMARY) & np.roll(written, -1)
        starts |= written
        sources[column.name] = _last_where(starts)
    return sources


def _last_where(starts: Bools) -> Ints:
    return np.maximum.accumulate(np.where(starts, np.arange(len(starts)), 0))


def _voucher_columns(cells: pl.DataFrame) -> list[str]:
    """Accounts give the date, the number and the customer only on a voucher's first line."""
    head = cells.head(_SAMPLE_ROWS)
    further = is_blank(head.to_series()).to_numpy()
    if further[0] or further.mean() < _FURTHER_LINES or further.sum() < _FEWEST_FURTHER_LINES:
        return []
    classes = classify(head[:, :_VOUCHER_COLUMNS])
    blank = classes == CellClass.BLANK
    # A voucher may have no customer, but a further line never has one.
    alike = blank[further].all(axis=0) & (blank[~further].mean(axis=0) < 0.3)
    count = int(alike.argmin())
    is_dated = ((classes[~further, :count] == CellClass.DATE).mean(axis=0) > 0.9).any()
    has_items = ~blank[further, count] & (classes[further, count:] == CellClass.NUMBER).any(axis=1)
    if count < 2 or not is_dated or has_items.mean() <= 0.9:
        return []
    # A row with a date or a name of its own is a record with gaps, such as a guest's purchase.
    for column, own in zip(head[:, count:_VOUCHER_COLUMNS], classes[:, count:].T, strict=True):
        is_name = (own == CellClass.TEXT).all() and column.is_unique().all()
        if is_name or (own[further] == CellClass.DATE).mean() > 0.5:
            return []
    return cells.columns[:count]


def _is_outline(
    column: pl.Series, written: Bools, starts: Bools, totals: Bools, finer: pl.DataFrame
) -> bool:
    """Unlike a column that merely has gaps, it opens every section, and seldom for one row.

    Names in alphabetical order are proof too, since sorting would have gathered the gaps.
    """
    opened = written | totals
    if written.mean() > 0.6 or not written[0] or opened[starts].mean() < 0.9:
        return False
    rows = np.flatnonzero(written)
    lengths = np.diff(rows, append=len(written))
    ordinary = ~say([column.gather(rows)], *SUMMARY) | (lengths > 1)
    rows, lengths = rows[ordinary], lengths[ordinary]
    names = pl.DataFrame({"section": np.cumsum(starts)[rows], "name": column.gather(rows)})
    if len(rows) < 2 or names.is_duplicated().any():
        return False
    # Gaps that fall at random leave this many names with no blank under them.
    by_chance = len(rows) * written.mean()
    few_alone = (lengths == 1).sum() <= max(by_chance / 2, 1)
    in_order = len(rows) > 5 and lengths.mean() > 2 and names["name"].is_sorted()
    if not (few_alone or in_order):
        return False
    amounts = names["name"].str.replace(",", ".").cast(pl.Float64, strict=False)
    counting = amounts.is_sorted() or amounts.is_sorted(descending=True)
    if not amounts.has_nulls() and not (counting and (amounts % 1 == 0).all()):
        return False  # years and numbered sections head rows, but measurements do not
    under = classify(finer[np.flatnonzero(~written)[:_SAMPLE_ROWS], :_OUTLINE_LEVELS])
    named = np.isin(under, (CellClass.TEXT, CellClass.DATE, CellClass.MISSING)).mean(axis=0) > 0.9
    return bool(named.any() or (len(rows) > 2 and len(set(lengths)) == 1))
