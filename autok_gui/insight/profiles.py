"""What each group is like in each column, in the table's own units. No words, only numbers."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from autok_gui.arrays import Bools, Floats, Ints, sample_rows
from autok_gui.insight.privacy import is_private
from autok_gui.methods.results import OUTLIER
from autok_gui.notices import message
from autok_gui.progress import Progress
from autok_gui.tables.kind import Kind
from autok_gui.tables.options import RESULT_COLUMNS
from autok_gui.tables.table import MAX_CATEGORIES, Column, Table

QUANTILES = (0.1, 0.25, 0.5, 0.75, 0.9)
# Means, medians and shares use every row. Ranks and other quantiles use about this many cells.
SAMPLE_CELLS = 500_000
FEWEST_SAMPLED = 10_000
# A value this many times the column's usual range beyond that range may be a typo.
WILD_RANGES = 3


@dataclass(frozen=True, eq=False)
class Numbers:
    """A number or date column. Arrays have an entry for each group, NaN where it is all blank."""

    name: str
    title: str
    used: bool
    separation: float  # the share of the variation in rank that lies between the groups
    percent: bool
    unit: str
    date: bool  # the values count days since 1970; bare years do not
    by_median: bool  # a few wild values would distort the means, so medians stand in
    values: Floats
    overall: float
    spread: float  # standard deviation without the wild values
    signed: bool  # some value is negative
    counts: Ints  # cells that are not blank
    total: int
    quantiles: Floats  # k × QUANTILES
    overall_quantiles: Floats
    lean: Floats  # Cliff's delta against the other rows: 1 is above them all, -1 below
    overlap: Floats  # the share of the other rows inside the group's middle 80%


@dataclass(frozen=True, eq=False)
class Categories:
    """A category column, with its commonest levels first. Shares count blank cells too."""

    name: str
    title: str
    used: bool
    separation: float  # Goodman and Kruskal's tau, the same measure for categories
    levels: tuple[str, ...]
    shares: Floats  # k × levels
    overall: Floats


@dataclass(frozen=True, eq=False)
class Profile:
    sizes: Ints  # the rows described in each group
    total: int  # with the outliers
    columns: tuple[Numbers | Categories, ...]  # those that separate the groups most come first
    sampled: int | None  # the rows behind the ranks and quantiles, if not all of them
    unplaced: int  # rows of the table that are in no figure, not even the overall ones

    @property
    def k(self) -> int:
        return len(self.sizes)


@dataclass(frozen=True, eq=False)
class _Layout:
    """Rows by slot: one for each group, then the outliers, then the rows that are ignored."""

    k: int
    slots: Ints
    sizes: Ints
    members: Sequence[Ints]  # the rows of each group, then the outliers
    extreme: Ints  # rows that preparation set aside
    sample: Ints  # rows, in order of slot
    weights: Floats  # how many rows each of those stands for


def profile(
    table: Table,
    labels: Ints,
    k: int,
    used: tuple[str, ...],
    progress: Progress,
    aside_rows: Ints | None = None,
) -> Profile:
    """Describe the groups in `labels`, one for each row of the table.

    Every member counts. Where `aside_rows` would distort a column's means, medians stand in.
    """
    columns = [column for column in table.columns if _describes(table, column, used)] if k else []
    most = max(FEWEST_SAMPLED, SAMPLE_CELLS // max(1, len(columns)))
    layout = _lay_out(labels, k, aside_rows, most)
    activity = message("describing", "Describing the groups")
    found = []
    for done, column in enumerate(columns):
        progress.report(done / len(columns), activity)
        measure = _categories if column.kind == Kind.CATEGORY else _numbers
        if measured := measure(table, column, column.name in used, layout):
            found.append(measured)
    found.sort(key=lambda column: -column.separation)
    total = int(layout.sizes.sum())
    sampled = len(layout.sample) if len(layout.sample) < total else None
    return Profile(layout.sizes[:k], total, tuple(found), sampled, len(labels) - total)


def _describes(table: Table, column: Column, used: tuple[str, ...]) -> bool:
    # The results of an earlier export would only describe the groups by themselves.
    if column.name in RESULT_COLUMNS and column.name not in used:
        return False
    return (column.describes or column.name in used) and not is_private(table, column.name)


def _lay_out(labels: Ints, k: int, aside_rows: Ints | None, most: int) -> _Layout:
    slots = np.where(labels >= 0, labels.astype(np.int32), np.where(labels == OUTLIER, k, k + 1))
    sizes = np.bincount(slots, minlength=k + 2)[: k + 1]
    order = np.argsort(slots.astype(np.min_scalar_type(k + 1)), kind="stable")
    # The same cap for each group, so that a rare one is not lost from the sample.
    cap = most if sizes.sum() <= most else max(200, most // max(1, int(np.count_nonzero(sizes))))
    members = np.split(order, np.cumsum(sizes))[: k + 1]
    sample = np.concatenate([rows[sample_rows(len(rows), cap)] for rows in members])
    taken = np.minimum(sizes, cap)
    extreme = np.empty(0, int) if aside_rows is None else aside_rows
    weights = np.repeat(sizes / np.maximum(taken, 1), taken)
    return _Layout(k, slots, sizes, members, extreme, sample, weights)


def _numbers(table: Table, column: Column, used: bool, layout: _Layout) -> Numbers | None:
    k, everything = layout.k, table.numbers(column.name)
    filled = np.isfinite(everything[layout.sample])
    rows, weights = layout.sample[filled], layout.weights[filled]
    values, slots = everything[rows], layout.slots[rows]
    if not len(values) or values.min() == values.max():
        return None
    levels, level_of = np.unique(values, return_inverse=True)
    mass = np.bincount(level_of, weights) / weights.sum()
    below = np.cumsum(mass) - mass / 2
    separation, lean = _compare_ranks(below[level_of], slots, weights, k)

    members = np.split(values, np.searchsorted(slots, np.arange(1, k + 1)))[:k]
    quantiles = _quantiles(members)
    whole = len(layout.sample) == layout.sizes.sum()
    overall_quantiles = _quantiles([values])[0] if whole else np.interp(QUANTILES, below, levels)

    low, high = _fences(levels, mass, len(values))
    known, tame = np.isfinite(everything), (everything >= low) & (everything <= high)
    tame[layout.extreme] = False
    ordinary = tame[rows] if tame[rows].any() else slice(None)
    spread = float(np.sqrt(np.cov(values[ordinary], aweights=weights[ordinary], ddof=0)))
    centres, counts = _means(everything, known, layout)
    by_median = False
    if np.count_nonzero(tame) < np.count_nonzero(known):
        tame_means, _ = _means(everything, tame, layout)
        by_median = bool((np.abs(centres - tame_means) > spread / 4).any())
    if by_median:
        centres = _medians(everything, known, layout)
    return Numbers(
        name=column.name,
        title=column.title,
        used=used,
        separation=separation,
        percent=column.percent,
        unit=column.unit,
        date=bool(column.date_format) or table.cells.schema[column.name] in (pl.Date, pl.Datetime),
        by_median=by_median,
        values=centres[:k],
        overall=float(centres[k]),
        spread=spread,
        signed=bool(np.nanmin(everything) < 0),
        counts=counts[:k],
        total=int(counts[k]),
        quantiles=quantiles,
        overall_quantiles=overall_quantiles,
        lean=lean,
        overlap=_overlap(quantiles, members, levels, mass, np.bincount(slots, weights, k + 1)),
    )


def _means(values: Floats, counted: Bools, layout: _Layout) -> tuple[Floats, Ints]:
    """The mean and count for each group, and last for all rows together."""
    k, slots, counts = layout.k, layout.slots, layout.sizes.copy()
    if not counted.all():
        counts -= np.bincount(slots[~counted], minlength=k + 2)[: k + 1]
        values = np.where(counted, values, 0)
    sums = np.bincount(slots, values, k + 2)[: k + 1]
    sums[k], counts[k] = sums.sum(), counts.sum()
    return _ratio(sums, counts), counts


def _medians(values: Floats, counted: Bools, layout: _Layout) -> Floats:
    """For each group, and last for all rows together."""
    parts = [values[rows[counted[rows]]] for rows in layout.members]
    parts[-1] = np.concatenate(parts)
    return np.array([np.median(part) if len(part) else np.nan for part in parts])


def _quantiles(groups: list[Floats]) -> Floats:
    """As `np.quantile` gives, without its cost for each of groups × columns calls."""
    found = np.full((len(groups), len(QUANTILES)), np.nan)
    for row, values in zip(found, groups, strict=True):
        if len(values):
            places = np.multiply(QUANTILES, len(values) - 1)
            row[:] = np.interp(places, np.arange(len(values)), np.sort(values))
    return found


def _fences(levels: Floats, mass: Floats, count: int) -> tuple[float, float]:
    tail = min(0.2, max(0.01, 2.5 / count))
    low, high = levels[np.searchsorted(np.cumsum(mass), [tail, 1 - tail])]
    margin = WILD_RANGES * (high - low) if high > low else np.inf
    return low - margin, high + margin


def _compare_ranks(ranks: Floats, slots: Ints, weights: Floats, k: int) -> tuple[float, Floats]:
    weights = weights / weights.sum()
    shares = np.bincount(slots, weights, k + 1)
    offsets = _ratio(np.bincount(slots, weights * (ranks - 0.5), k + 1), shares)
    explained = np.nansum(shares * offsets**2) / (weights * (ranks - 0.5) ** 2).sum()
    others = np.where(shares < 1 - 1e-12, 1 - shares, 0)
    lean = np.clip(_ratio(2 * offsets, others)[:k], -1, 1)
    return _beyond_chance(explained, int(np.count_nonzero(shares)), len(ranks)), lean


def _overlap(
    quantiles: Floats, members: list[Floats], levels: Floats, mass: Floats, sizes: Ints
) -> Floats:
    low, high = quantiles[:, 0], quantiles[:, -1]
    reached = np.concatenate([[0], np.cumsum(mass)])
    inside = reached[np.searchsorted(levels, high, "right")] - reached[np.searchsorted(levels, low)]
    own = [
        np.count_nonzero((values >= start) & (values <= end)) / max(1, len(values))
        for values, start, end in zip(members, low, high, strict=True)
    ]
    return _ratio(inside * sizes.sum() - own * sizes[:-1], sizes.sum() - sizes[:-1])


def _categories(table: Table, column: Column, used: bool, layout: _Layout) -> Categories | None:
    codes, names = table.categories(column.name)
    k, shifted = layout.k, codes.astype(np.intp) + 1
    totals = np.bincount(shifted, minlength=len(names) + 1)[1:]
    common = np.argsort(-totals, kind="stable")[:MAX_CATEGORIES]
    width = len(common) + 1  # the last takes blanks and the rarest levels
    places = np.full(len(names) + 1, width - 1)
    places[common + 1] = np.arange(len(common))
    cells = np.bincount(layout.slots * width + places[shifted], minlength=(k + 2) * width)
    counts = cells.reshape(k + 2, width)[: k + 1, :-1]
    if np.count_nonzero(counts.sum(axis=0)) < 2:
        return None
    filled, total = counts.sum(axis=1), int(counts.sum())
    mixed = 1 - ((counts.sum(axis=0) / total) ** 2).sum()
    mixed_within = 1 - np.nansum(_ratio((counts**2).sum(axis=1), filled)) / total
    return Categories(
        name=column.name,
        title=column.title,
        used=used,
        separation=_beyond_chance(1 - mixed_within / mixed, int(np.count_nonzero(filled)), total),
        levels=tuple(names[code] for code in common),
        shares=_ratio(counts[:k], layout.sizes[:k, None]),
        overall=counts.sum(axis=0) / layout.sizes.sum(),
    )


def _beyond_chance(explained: float, groups: int, count: int) -> float:
    """Many small groups explain some variation by luck alone, as in adjusted R²."""
    if groups < 2 or count <= groups:
        return 0.0
    return float(np.clip(1 - (1 - explained) * (count - 1) / (count - groups), 0, 1))


def _ratio(top: Floats | Ints, bottom: Floats | Ints) -> Floats:
    return top / np.where(bottom > 0, bottom, np.nan)
