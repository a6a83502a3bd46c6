"""Total, subtotal and average rows, from every kind of evidence in turn."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice

import numpy as np
import polars as pl

from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.tables.columns.cells import spread
from autok_gui.tables.read.layout.aggregates import among_countries, summary_block
from autok_gui.tables.read.layout.labelled import (
    is_close,
    mark_further_statistics,
    mark_labelled,
    plain_totals,
)
from autok_gui.tables.read.layout.outlined import outlined_sections
from autok_gui.tables.read.layout.parents import Subtotal, find_parents

_MOST_COLUMNS = 12
_MOST_REPORT_ROWS = 100_000  # a longer table is a list of records, not a report with parent rows
_MOST_PARTS = 4  # such as everyone, men and women


@dataclass(frozen=True, eq=False)
class Totals:
    rows: Ints
    levels: tuple[list[Subtotal], ...] = ()  # the subtotals among them, the innermost first


def find_totals(labels: list[pl.Series], numbers: list[Floats], gaps: Mapping[int, str]) -> Totals:
    """Summary rows, given the columns that could name them and the numbers.

    `gaps` has the rows that follow a blank line or a heading, with the heading's text.
    """
    if not numbers:
        return Totals(plain_totals(labels))
    count = len(numbers[0])
    numbers = list(islice(filter(_varies, numbers), _MOST_COLUMNS))
    if count < 4 or not numbers:
        return Totals(np.empty(0, np.int64))
    found = np.zeros(count, bool)
    levels: list[list[Subtotal]] = []
    if labels:
        found |= among_countries(labels)
        found[summary_block(labels, numbers, gaps)] = True
        levels = mark_labelled(found, labels, numbers)
    if labels and count <= _MOST_REPORT_ROWS and not found.all():
        parents = _mark_parents(found, labels, numbers)
        levels = (parents or _mark_outlined(found, labels, numbers)) + levels
        mark_further_statistics(found, labels)
    for row in _ends(found):
        found[row] = _is_unlabelled_sum(row, numbers, found)
    return Totals(np.flatnonzero(found), tuple(levels))


def _mark_parents(
    found: Bools, labels: list[pl.Series], numbers: list[Floats]
) -> list[list[Subtotal]]:
    """Where each place has a row for everyone, for men and for women, the three go together."""
    rows = np.flatnonzero(~found)
    values = np.column_stack(numbers)[rows]
    period = _cycle([column.gather(rows) for column in labels])
    blocks = rows.reshape(-1, period)
    levels = []
    for level in find_parents(values[::period]):
        found[blocks[[section.row for section in level]]] = True
        levels.append(_in_table(level, blocks))
    return levels


def _mark_outlined(
    found: Bools, labels: list[pl.Series], numbers: list[Floats]
) -> list[list[Subtotal]]:
    rows = np.flatnonzero(~found)
    sections = outlined_sections(
        [column.gather(rows) for column in labels], np.column_stack(numbers)[rows]
    )
    found[rows[[section.row for section in sections]]] = True
    return [_in_table(sections, rows[:, None])]


def _in_table(sections: list[Subtotal], blocks: Ints) -> list[Subtotal]:
    """`blocks` has, for each position that the sections count, its rows in the table."""
    return [
        Subtotal(int(blocks[row, 0]), range(blocks[members[0], 0], blocks[members[-1], -1] + 1))
        for row, members in sections
    ]


def _cycle(labels: list[pl.Series]) -> int:
    """How many labels a column repeats in turn; 1 if none does."""
    for column in labels:
        period = column.n_unique()
        in_turn = 1 < period <= _MOST_PARTS and len(column) % period == 0 and len(column) > period
        if in_turn and not column.has_nulls() and column[period:].equals(column[:-period]):
            return period
    return 1


def _varies(values: Floats) -> bool:
    sample = values[spread(len(values), 500)]
    return len(np.unique(sample[~np.isnan(sample)])) > 1


def _ends(found: Bools) -> tuple[int, int]:
    return int(found.argmin()), len(found) - 1 - int(found[::-1].argmin())


def _is_unlabelled_sum(row: int, numbers: list[Floats], found: Bools) -> bool:
    """A first or last row such as “World”, or one with no name, that adds up all the others."""
    filled = [values for values in numbers if not np.isnan(values[row])]
    sample = spread(len(found), 200)
    sample = sample[~found[sample] & (sample != row)]
    largest = [values for values in filled if not (values[sample] >= values[row]).any()]
    if found[row] or len(sample) < 4:
        return bool(found[row])
    sums = sum(
        bool(is_close(values[row], np.nansum(values[~found]) - values[row])) for values in largest
    )
    return sums >= 2 or (sums == 1 and len(filled) <= 2 and len(sample) >= 10)
