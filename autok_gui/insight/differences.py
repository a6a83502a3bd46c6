"""Where a group really differs from the other rows, allowing for the many comparisons.

Numbers and ordered answers get Mann and Whitney's test, and categories Fisher's exact test on each
level. Holm's correction then covers every group in every column.
"""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Bools, Floats, Ints, sample_rows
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
    table: Table, labels: Ints, profile: Profile, untested: Collection[str], progress: Progress
) -> dict[str, Difference]:
    """By profile column. `untested` names the table's columns that made the groups."""
    tested = [column for column in profile.columns if column.source not in untested]
    ranked = [column.source for column in tested if column.lean is not None]
    raw = dict(zip(ranked, _rank_tests(table, labels, profile.k, ranked, progress), strict=True))
    for column in tested:
        if isinstance(column, Categories) and not column.ordered:
            progress.check()
            raw[column.name] = _exact_tests(column, profile)
    corrected = dict(zip(raw, _holm(np.array(list(raw.values()))), strict=True)) if raw else {}
    return {
        column.name: Difference(
            _effects(column),
            corrected.get(column.name),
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


def _rank_tests(table: Table, labels: Ints, k: int, names: list[str], progress: Progress) -> Floats:
    """Columns × groups."""
    p_values = np.ones((len(names), k))
    if not names:
        return p_values
    from scipy.stats import mannwhitneyu

    for label in range(k):
        sides = (labels == label, (labels != label) & (labels >= OUTLIER))
        own, rest = (
            rows[sample_rows(len(rows), MOST_RANKED)] for rows in map(np.flatnonzero, sides)
        )
        step = max(1, BLOCK_CELLS // max(1, len(own) + len(rest)))
        for start in range(0, len(names), step):
            progress.report(label / k, message("testing", "Testing the differences"))
            columns = [table.numbers(name) for name in names[start : start + step]]
            x, y = (np.array([values[rows] for values in columns]) for rows in (own, rest))
            able = np.isfinite(x).any(axis=1) & np.isfinite(y).any(axis=1)
            if able.any():
                test = mannwhitneyu(
                    x[able], y[able], axis=1, nan_policy="omit", method="asymptotic"
                )
                p_values[start + np.flatnonzero(able), label] = np.nan_to_num(test.pvalue, nan=1)
    return p_values


def _exact_tests(column: Categories, profile: Profile) -> Floats:
    """For each group, the least of its levels' two-sided p-values, times the number of levels."""
    from scipy.stats import hypergeom

    counts, levels = column.counts[:-1], len(column.levels)
    draw = hypergeom(profile.total, column.counts.sum(axis=0), profile.sizes[:, None])
    tails = np.minimum(draw.cdf(counts), draw.sf(counts - 1))
    least: Floats = np.nan_to_num(tails, nan=1).min(axis=1)
    return np.minimum(1, 2 * levels * least)


def _holm(p_values: Floats) -> Floats:
    flat = p_values.ravel()
    order, corrected = np.argsort(flat), np.empty_like(flat)
    corrected[order] = np.maximum.accumulate(flat[order] * np.arange(len(flat), 0, -1))
    return np.minimum(corrected, 1).reshape(p_values.shape)
