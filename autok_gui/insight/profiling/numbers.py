"""Each group's mean or median in a column of numbers or dates."""

import numpy as np
import polars as pl

from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.insight.grouped_rows import (
    GroupedRows,
    beyond_chance,
    ratio,
    without_noise,
)
from autok_gui.insight.order_statistics import (
    OrderStatistics,
    weighted_quantiles,
)
from autok_gui.insight.profiles import Numbers
from autok_gui.tables.columns.notation import Notation
from autok_gui.tables.table import Column, Table


def profile_numbers(
    table: Table,
    column: Column,
    used: bool,
    rows: GroupedRows,
    ranked: OrderStatistics,
    extreme: Ints,
) -> Numbers:
    k, values = rows.k, table.numbers(column.name)
    known, tame = np.isfinite(values), (values >= ranked.fences[0]) & (values <= ranked.fences[1])
    tame[extreme] = False
    spread = _deviation(values[rows.sample], rows.sample_weights * tame[rows.sample])
    centres, by_median = _means(values, known, rows), False
    if np.count_nonzero(tame) < np.count_nonzero(known):
        by_median = bool((np.abs(centres - _means(values, tame, rows)) > spread / 4).any())
    if by_median:
        centres = _medians(values, known, rows)
    centres = without_noise(centres, float(np.nanmax(np.abs(ranked.overall_quantiles))) or spread)
    counts = rows.sizes - np.bincount(rows.slots[~known], minlength=k + 2)[:-1]
    halves = 2 * values[rows.sample]
    dates = table.cells.get_column(column.name).dtype in (pl.Date, pl.Datetime)
    return Numbers(
        origin=column,
        source=column.name,
        used=used,
        separation=beyond_chance(ranked.explained, int(np.count_nonzero(counts)), ranked.sampled),
        percent=column.percent,
        unit=column.unit,
        date=bool(column.date_format) or dates,
        duration=Notation.DURATION in column.notations,
        by_median=by_median,
        values=centres[:k],
        overall=float(centres[k]),
        spread=spread,
        signed=bool((values < 0).any()),
        whole=not (halves > np.floor(halves)).any(),
        counts=counts[:k],
        total=int(counts.sum()),
        quantiles=ranked.quantiles,
        overall_quantiles=ranked.overall_quantiles,
        lean=ranked.lean,
        overlap=ranked.overlap,
        glimpse=ranked.glimpse,
    )


def _deviation(values: Floats, weights: Floats) -> float:
    values, weights = values[weights > 0], weights[weights > 0] / (weights.sum() or 1)
    return float(np.sqrt(weights @ (values - weights @ values) ** 2))


def _means(values: Floats, included: Bools, rows: GroupedRows) -> Floats:
    """For each group, and last for all rows together."""
    if included.all():
        sums, masses = rows.sums(values), rows.sums()
    else:
        sums, masses = rows.sums(np.where(included, values, 0)), rows.sums(included)
    sums[-1], masses[-1] = sums.sum(), masses.sum()
    return ratio(sums, masses)


def _medians(values: Floats, included: Bools, rows: GroupedRows) -> Floats:
    """For each group, and last for all rows together."""
    weights = rows.weights
    included = included if weights is None else included & (weights > 0)
    parts = [members[included[members]] for members in rows.members]
    parts[-1] = np.concatenate(parts)

    def median(part: Ints) -> float:
        if weights is None:
            return float(np.median(values[part]))
        return float(weighted_quantiles(values[None, part], weights[None, part], (0.5,))[0, 0])

    return np.array([median(part) if len(part) else np.nan for part in parts])
