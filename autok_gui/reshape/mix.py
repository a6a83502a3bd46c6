"""Sales by store, category and month can be summed two ways. Which one tells the stores apart?"""

from collections.abc import Sequence

import numpy as np
import polars as pl

from autok_gui.arrays import Floats, Ints
from autok_gui.reshape.glance import Glance
from autok_gui.reshape.series import FEWEST_PERIODS

_ROWS = 100_000
_MOST_LEVELS = 400
_SAME_MIX = 0.005  # an inertia: shares that differ by some 7% of themselves
_CLEARLY_MORE = 4


def differ_only_over_time(
    glance: Glance, unit: str, value: str, category: str, time: Sequence[str]
) -> bool:
    """Whether the units share one mix of categories, but not one course over the periods."""
    if not time:
        return False
    cells, amounts = glance.table.cells.head(_ROWS), glance.table.numbers(value)[:_ROWS]
    units, categories, periods = (
        cells.select(pl.struct(names).rank("dense")).to_series().to_numpy() - 1
        for names in ([unit], [category], time)
    )
    if periods.max() + 1 < FEWEST_PERIODS:
        return False
    by_category, by_period = (_inertia(units, each, amounts) for each in (categories, periods))
    return by_category < _SAME_MIX and by_period > _CLEARLY_MORE * by_category


def _inertia(rows: Ints, columns: Ints, amounts: Floats) -> float:
    """Along the first axis of a correspondence analysis: 0 if all rows have the same shares."""
    used = (amounts > 0) & (rows < _MOST_LEVELS) & (columns < _MOST_LEVELS)
    if not used.any():
        return 0.0
    sums = np.zeros((rows[used].max() + 1, columns[used].max() + 1))
    np.add.at(sums, (rows[used], columns[used]), amounts[used])
    sums = sums[sums.any(axis=1)][:, sums.any(axis=0)] / sums.sum()
    expected = np.outer(sums.sum(axis=1), sums.sum(axis=0))
    return float(np.linalg.norm((sums - expected) / np.sqrt(expected), 2) ** 2)
