"""Ranks and quantiles by group, for many columns at once, on a weighted sample with blanks."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Floats, sample_rows
from autok_gui.insight.grouped_rows import GroupedRows, ratio

QUANTILES = (0.1, 0.25, 0.5, 0.75, 0.9)
WILD_RANGES = 3  # a value this many usual ranges beyond the usual range may be a typo
GLIMPSED_ROWS = 300  # enough to tell whether two columns say the same


@dataclass(frozen=True, eq=False)
class OrderStatistics:
    """Of one column. Arrays have an entry for each group, NaN where it is all blank."""

    explained: float  # η² of the ranks
    sampled: int  # the values behind that
    lean: Floats  # Cliff's delta against the other rows: 1 is above them all, -1 below
    overlap: Floats  # the share of the other rows inside the group's middle 80%
    quantiles: Floats  # k × QUANTILES
    overall_quantiles: Floats
    fences: tuple[float, float]  # values beyond these are wild
    glimpse: Floats  # the ranks of a few rows, the same rows in every column


def order_statistics(values: Floats, rows: GroupedRows) -> Iterator[OrderStatistics | None]:
    """`values` is columns × `rows.sample`. A column that does not vary gives None."""
    weights = np.where(np.isnan(values), 0, rows.sample_weights)
    values = np.where(weights > 0, values, np.nan)
    counts = np.count_nonzero(weights, axis=1)
    weights /= np.maximum(weights.sum(axis=1, keepdims=True), np.finfo(float).tiny)
    order = np.argsort(values, axis=1)
    ordered, masses = np.take_along_axis(values, order, 1), np.take_along_axis(weights, order, 1)
    ranks = np.empty_like(values)
    np.put_along_axis(ranks, order, _mid_ranks(ordered, masses) - 0.5, 1)
    ranks[weights == 0] = 0

    shares = np.column_stack([weights[:, part].sum(axis=1) for part in rows.sample_parts])
    moments = np.column_stack([(weights[:, p] * ranks[:, p]).sum(1) for p in rows.sample_parts])
    variance = (weights * ranks**2).sum(axis=1)
    explained = ratio(np.nansum(ratio(moments**2, shares), axis=1), variance)
    others = np.where(shares < 1 - 1e-9, 1 - shares, 0)
    lean = np.clip(ratio(2 * ratio(moments, shares), others), -1, 1)

    quantiles = np.full((len(values), rows.k, len(QUANTILES)), np.nan)
    inside = np.zeros((len(values), rows.k))
    for label, part in enumerate(rows.sample_parts[: rows.k]):
        if part.stop > part.start:
            quantiles[:, label] = weighted_quantiles(values[:, part], weights[:, part], QUANTILES)
            within = (values >= quantiles[:, label, :1]) & (values <= quantiles[:, label, -1:])
            within[:, part] = False
            inside[:, label] = np.einsum("ij,ij->i", weights, within)
    overlap = ratio(inside, others[:, :-1])
    overall = _interpolated(ordered, masses, QUANTILES)
    low, high = _fences(ordered, masses, counts)
    glimpse = ranks[:, sample_rows(ranks.shape[1], GLIMPSED_ROWS)].astype(np.float32)
    for at, count in enumerate(counts.tolist()):
        if not count or ordered[at, 0] == ordered[at, count - 1]:
            yield None
            continue
        yield OrderStatistics(
            float(explained[at]),
            count,
            lean[at, :-1],
            overlap[at],
            quantiles[at],
            overall[at],
            (low[at], high[at]),
            glimpse[at],
        )


def weighted_quantiles(values: Floats, weights: Floats, quantiles: tuple[float, ...]) -> Floats:
    """For each line of `values`, whose blanks weigh 0. With equal weights, as `np.quantile`."""
    order = np.argsort(values, axis=1)
    ordered, masses = np.take_along_axis(values, order, 1), np.take_along_axis(weights, order, 1)
    return _interpolated(ordered, masses, quantiles)


def _interpolated(ordered: Floats, masses: Floats, quantiles: tuple[float, ...]) -> Floats:
    lines, last = np.arange(len(ordered)), np.maximum(np.count_nonzero(masses, axis=1) - 1, 0)
    places = np.cumsum(masses, axis=1) - masses / 2 - masses[:, :1] / 2
    found = []
    for quantile in quantiles:
        target = quantile * places[lines, last]
        below = np.clip(np.count_nonzero(places <= target[:, None], axis=1) - 1, 0, last)
        above = np.minimum(below + 1, last)
        step = places[lines, above] - places[lines, below]
        part = np.nan_to_num(ratio(target - places[lines, below], step)).round(9)
        found.append(ordered[lines, below] + part * (ordered[lines, above] - ordered[lines, below]))
    return np.column_stack(found)


def _mid_ranks(ordered: Floats, masses: Floats) -> Floats:
    """The mass below each value, and half of the mass that ties with it."""
    reached = np.cumsum(masses, axis=1)
    changes = ordered[:, 1:] != ordered[:, :-1]
    before, after = reached - masses, reached
    before[:, 1:][~changes] = 0
    after[:, :-1][~changes] = 1
    after = np.minimum.accumulate(after[:, ::-1], axis=1)[:, ::-1]
    return (np.maximum.accumulate(before, axis=1) + after) / 2


def _fences(ordered: Floats, masses: Floats, counts: Floats) -> tuple[Floats, Floats]:
    tail = np.clip(2.5 / np.maximum(counts, 1), 0.01, 0.2)[:, None]
    reached, lines = np.cumsum(masses, axis=1), np.arange(len(ordered))
    low, high = (ordered[lines, (reached >= share).argmax(axis=1)] for share in (tail, 1 - tail))
    margin = np.where(high > low, WILD_RANGES * (high - low), np.inf)
    return low - margin, high + margin
