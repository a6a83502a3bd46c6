"""Columns that are one or more measures over time: rows are compared by their shape."""

from collections.abc import Iterator, Sequence

from autok_gui.meaning.readings.evidence.periods import (
    FEWEST_PERIODS,
    find_series,
    numbers_among,
    parallel_series,
)
from autok_gui.meaning.readings.evidence.sizes import levels_hold_groups, size_hides_shapes
from autok_gui.meaning.readings.proposal import Comparison, weigh
from autok_gui.notices import UserError, message
from autok_gui.reshape.options import ReshapeOptions, RowsAs
from autok_gui.reshape.plan import RowComparison, Series
from autok_gui.tables.table import Table

_FEWEST_FOR_A_SHAPE = 3
_TOP_MARK = 100  # the level of ratings, marks and percentages is what they are about


def comparisons(
    table: Table, columns: Sequence[str], asked: ReshapeOptions
) -> Iterator[Comparison]:
    numbers, is_asked = numbers_among(table, columns), asked.rows_as is RowsAs.SHAPE and columns
    if is_asked and len(numbers) < _FEWEST_FOR_A_SHAPE:
        raise UserError(
            message("no_shape", "A shape needs at least three columns of numbers. Choose more.")
        )
    found = parallel_series(table, numbers)
    alone = find_series(table, numbers, _FEWEST_FOR_A_SHAPE if is_asked else FEWEST_PERIODS)
    if alone and len(found) < 2:
        found = [alone]
    if is_asked and not found:
        found = [Series(tuple(numbers), tuple(map(table.title, numbers)), "step")]
    if not found:
        return
    lead, *others = found
    timed = tuple(name for series in found for name in series.columns)
    rest = (table.column(name).meaning for name in set(columns) - set(timed))
    is_long = len(lead.columns) >= FEWEST_PERIODS
    is_sizes = any((table.numbers(name) > _TOP_MARK).any() for name in timed)
    is_all = is_long or all(each.names("total", "planned") for each in rest)
    is_sure = (alone and not others) or (is_sizes and is_all and size_hides_shapes(table, timed))
    score = weigh(
        0.3,
        (0.25, is_long or is_sure),
        (0.3, is_sure),
        (-0.4, is_sure and levels_hold_groups(table, timed)),
    )
    yield Comparison(score, RowComparison(RowsAs.SHAPE, timed, None, lead, parallel=tuple(others)))
