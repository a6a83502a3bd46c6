"""Where a group really differs from the other rows, allowing for the many comparisons.

Numbers and ordered answers get Mann and Whitney's test, and categories Fisher's exact test on each
level. Holm's correction then covers every group in every column. Under a survey weight, both test
the weighted figures, and rows count by their effective number (Kish, 1965).
"""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Bools, Floats, Ints, sample_rows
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
    from scipy.stats import mannwhitneyu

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
            if weights is None:
                found = mannwhitneyu(x, y, axis=1, nan_policy="omit", method="asymptotic").pvalue
            else:
                found = _weighted_rank_tests(x, y, weights[np.concatenate([own, rest])])
            p_values[start + np.flatnonzero(able), label] = np.nan_to_num(found, nan=1)
    return p_values


def _weighted_rank_tests(own: Floats, rest: Floats, weights: Floats) -> Floats:
    """For each line, whether the weighted mean ranks of its two sides differ."""
    from scipy.stats import norm, rankdata

    ranks = rankdata(np.hstack([own, rest]), axis=1, nan_policy="omit")
    masses, ranks = np.where(np.isnan(ranks), 0, weights), np.nan_to_num(ranks)

    def mean(values: Floats, side: slice = slice(None)) -> Floats:
        return ratio((values * masses)[:, side].sum(axis=1), masses[:, side].sum(axis=1))

    sides = slice(own.shape[1]), slice(own.shape[1], None)
    variance = mean((ranks - mean(ranks)[:, None]) ** 2)
    error = np.sqrt(variance * sum(1 / _effective_size(masses[:, side]) for side in sides))
    gap = np.abs(mean(ranks, sides[0]) - mean(ranks, sides[1]))
    # Rounding leaves a little of both where all the ranks are equal.
    p_values: Floats = 2 * norm.sf(ratio(gap, error.round(9)))
    return p_values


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
    from scipy.stats import fisher_exact, hypergeom

    counts, others = (
        np.rint(np.nan_to_num(shares) * sizes[:, None]).astype(int)
        for shares, sizes in ((column.shares, own), (column.rest, rest))
    )
    if not column.is_option:  # blanks are left out, as they are by R
        own, rest = counts.sum(axis=1), others.sum(axis=1)
    tests = len(column.levels) if len(column.levels) > 2 else 1
    # One tail is quick and never exceeds the two-sided value, so it rules most levels out.
    draw = (own + rest)[:, None], counts + others, own[:, None]
    tails = np.minimum(hypergeom.cdf(counts, *draw), hypergeom.sf(counts - 1, *draw))
    least = np.full(len(own), 1 / tests)
    for label, found in enumerate(tails[:, :tests]):
        for level in np.argsort(found):
            if not found[level] < least[label]:
                break
            inside, outside = counts[label, level], others[label, level]
            cells = [[inside, own[label] - inside], [outside, rest[label] - outside]]
            least[label] = min(least[label], fisher_exact(cells).pvalue)
    p_values: Floats = tests * least
    return p_values


def _holm(p_values: Floats) -> Floats:
    flat = p_values.ravel()
    order, corrected = np.argsort(flat), np.empty_like(flat)
    corrected[order] = np.maximum.accumulate(flat[order] * np.arange(len(flat), 0, -1))
    return np.minimum(corrected, 1).reshape(p_values.shape)
