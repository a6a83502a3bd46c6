"""Where a group really differs from the other rows, allowing for the many comparisons.

Numbers and ordered answers get Mann and Whitney's test, and categories Fisher's exact test on each
level. Holm's correction then covers every group in every column. Under a survey weight, both test
the weighted figures, and rows count by their effective number (Kish, 1965).
"""

import math
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Bools, Floats, Ints, sample_rows
from autok_gui.features.copies import ranks_of
from autok_gui.features.survey_weight import row_weights
from autok_gui.insight.grouped_rows import ratio
from autok_gui.insight.profiles import Categories, Numbers, Profile
from autok_gui.methods.results import OUTLIER
from autok_gui.notices import message
from autok_gui.progress import Progress
from autok_gui.tables.table import Table

FALSE_ALARMS = 0.05  # the chance that any mark at all is luck
MOST_RANKED = 5000  # of a group, and of the rest: enough to see a twentieth of a deviation
BLOCK_CELLS = 200_000


@dataclass(frozen=True, eq=False)
class Difference:
    """One column's differences, by label."""

    effects: Floats  # -1 to 1: Cliff's delta, or for a category the widest gap in a level's share
    p_values: Floats | None  # corrected; None if the column made the groups, and so must differ
    raw_p_values: Floats | None  # before the correction
    directed: bool  # whether the effects' signs mean higher and lower

    @property
    def marked(self) -> Bools:
        if self.p_values is None:
            return np.zeros(len(self.effects), bool)
        return self.p_values < FALSE_ALARMS

    def sign(self, label: int) -> str:
        if not self.marked[label]:
            return ""
        return "●" if not self.directed else "▲" if self.effects[label] > 0 else "▼"


def find_differences(
    table: Table,
    labels: Ints,
    profile: Profile,
    untested: Collection[str],
    progress: Progress,
    outcome: str | None = None,
) -> dict[str, Difference]:
    """By profile column. `untested` names the table's columns that made the groups.

    The outcome was chosen beforehand, so it pays no price for the other columns' tests.
    """
    tested = [column for column in profile.columns if column.source not in untested]
    ranked = [column.source for column in tested if column.lean is not None]
    weights = row_weights(table, profile.weight)
    by_rank = _rank_tests(table, labels, weights, profile.k, ranked, progress)
    raw = dict(zip(ranked, by_rank, strict=True))
    own, rest = _side_sizes(labels, weights, profile)
    for column in tested:
        if isinstance(column, Categories) and not column.ordered:
            progress.check()
            raw[column.name] = _exact_tests(column, *_of_those_asked(column, profile, own, rest))
    corrected: dict[str, Floats] = {}
    for family in ([n for n in raw if n == outcome], [n for n in raw if n != outcome]):
        if family:
            found = np.array([raw[name] for name in family])
            # Of two groups with no other rows, each one's test is the other's.
            mirrored = profile.k == 2 and profile.sizes.sum() == profile.total
            found = _holm(found[:, :1]).repeat(2, axis=1) if mirrored else _holm(found)
            corrected |= zip(family, found, strict=True)
    return {
        column.name: Difference(
            _effects(column),
            corrected.get(column.name),
            raw.get(column.name),
            directed=isinstance(column, Numbers) or column.ordered or column.is_option,
        )
        for column in profile.columns
    }


def _effects(column: Numbers | Categories) -> Floats:
    if isinstance(column, Numbers):
        return column.lean
    if column.lean is not None:
        return column.lean
    gaps = column.shares - column.rest
    return gaps[:, 0] if column.is_option else np.abs(gaps).max(axis=1)


def _sides(labels: Ints, label: int) -> tuple[Bools, Bools]:
    return labels == label, (labels != label) & (labels >= OUTLIER)


def _side_sizes(labels: Ints, weights: Floats | None, profile: Profile) -> tuple[Ints, Ints]:
    """How many rows each group counts as, and how many its other rows do."""
    if weights is None:
        return profile.sizes, profile.total - profile.sizes
    sizes = [[_effective_size(weights[s]) for s in _sides(labels, g)] for g in range(profile.k)]
    own, rest = np.rint(np.nan_to_num(sizes)).astype(int).T
    return own, rest


def _effective_size(weights: Floats) -> Floats:
    return ratio(weights.sum(axis=-1) ** 2, (weights**2).sum(axis=-1))


def _rank_tests(
    table: Table, labels: Ints, weights: Floats | None, k: int, names: list[str], progress: Progress
) -> Floats:
    """Columns × groups."""
    p_values = np.ones((len(names), k))
    if not names:
        return p_values
    for label in range(k):
        sides = map(np.flatnonzero, _sides(labels, label))
        own, rest = (rows[sample_rows(len(rows), MOST_RANKED)] for rows in sides)
        step = max(1, BLOCK_CELLS // max(1, len(own) + len(rest)))
        for start in range(0, len(names), step):
            progress.report(label / k, message("testing", "Testing the differences"))
            columns = [table.numbers(name) for name in names[start : start + step]]
            x, y = (np.array([values[rows] for values in columns]) for rows in (own, rest))
            able = np.isfinite(x).any(axis=1) & np.isfinite(y).any(axis=1)
            if not able.any():
                continue
            x, y = x[able], y[able]
            both = None if weights is None else weights[np.concatenate([own, rest])]
            found = [math.erfc(z / math.sqrt(2)) for z in _rank_gaps(x, y, both)]
            p_values[start + np.flatnonzero(able), label] = np.nan_to_num(found, nan=1)
    return p_values


def _rank_gaps(own: Floats, rest: Floats, weights: Floats | None) -> Floats:
    """For each line, how many standard errors lie between the mean ranks of its two sides."""
    ranks = ranks_of(np.hstack([own, rest]).T).T
    masses = np.where(np.isnan(ranks), 0, 1 if weights is None else weights)
    ranks, count = np.nan_to_num(ranks), masses.sum(axis=1)

    def mean(values: Floats, side: slice = slice(None)) -> Floats:
        return ratio((values * masses)[:, side].sum(axis=1), masses[:, side].sum(axis=1))

    sides = slice(own.shape[1]), slice(own.shape[1], None)
    one, other = (_effective_size(masses[:, side]) for side in sides)
    variance = mean((ranks - mean(ranks)[:, None]) ** 2) * (1 / one + 1 / other)
    gap = np.abs(mean(ranks, sides[0]) - mean(ranks, sides[1]))
    if weights is None:  # with the usual corrections, for few rows and for continuity
        variance, gap = variance * count / (count - 1), (gap - 0.5 / (one * other)).clip(0)
    # Rounding leaves a little of both where all the ranks are equal.
    return ratio(gap, np.sqrt(variance).round(12))


def _of_those_asked(
    column: Categories, profile: Profile, own: Ints, rest: Ints
) -> tuple[Ints, Ints]:
    if column.bases is None:
        return own, rest
    asked, others = column.bases[:-1], np.maximum(profile.total - profile.sizes, 1)
    own = np.rint(own * asked / np.maximum(profile.sizes, 1)).astype(int)
    return own, np.rint(rest * (column.bases.sum() - asked) / others).astype(int)


def _exact_tests(column: Categories, own: Ints, rest: Ints) -> Floats:
    """For each group, the least of its levels' two-sided p-values, times the number of tests."""
    counts, others = (
        np.rint(np.nan_to_num(shares) * sizes[:, None]).astype(int)
        for shares, sizes in ((column.shares, own), (column.rest, rest))
    )
    if not column.is_option:  # blanks are left out, as they are by R
        own, rest = counts.sum(axis=1), others.sum(axis=1)
    tests = len(column.levels) if len(column.levels) > 2 else 1
    counts, others = counts[:, :tests], others[:, :tests]
    each = map(_fisher, counts, counts + others, own, own + rest)
    return np.array([min(tests * p_values.min(initial=1), 1) for p_values in each])


def _fisher(counts: Ints, totals: Ints, drawn: int, rows: int) -> Floats:
    """For each level, the chance of a count no likelier than its own among the `drawn` rows.

    scipy.stats has both tests, but takes longer to import than a whole analysis does.
    """
    expected = totals * (drawn / max(rows, 1))
    reach = 40 * np.sqrt(expected) + 200  # further out, a chance rounds to 0
    first = np.maximum(np.maximum(totals + drawn - rows, 0), expected - reach).astype(int)
    last = np.minimum(np.minimum(totals, drawn), expected + reach).astype(int)
    p_values = np.zeros(len(counts))
    for at in np.flatnonzero((first <= counts) & (counts <= last)):
        x, total = np.arange(first[at], last[at], dtype=float), totals[at]
        # The hypergeometric chance of each count, from that of the count before it.
        steps = (total - x) * (drawn - x) / ((x + 1) * (rows - total - drawn + x + 1))
        logs = np.append(0, np.log(steps).cumsum())
        chances = np.exp(logs - logs.max())
        p_values[at] = chances[logs <= logs[counts[at] - first[at]] + 1e-9].sum() / chances.sum()
    return p_values


def _holm(p_values: Floats) -> Floats:
    flat = p_values.ravel()
    order, corrected = np.argsort(flat), np.empty_like(flat)
    corrected[order] = np.maximum.accumulate(flat[order] * np.arange(len(flat), 0, -1))
    return np.minimum(corrected, 1).reshape(p_values.shape)
