"""A table's rows laid out by group, so that any column can be summed or sampled group by group."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from autok_gui.arrays import Bools, Floats, Ints, sample_rows
from autok_gui.methods.results import OUTLIER

FEWEST_SAMPLED_OF_GROUP = 200
MOST_EXAMINED = 4000
FEWEST_EXAMINED = 40  # of each group


@dataclass(frozen=True, eq=False)
class GroupedRows:
    """Rows by slot: one for each group, then the outliers, then the rows that were not placed."""

    k: int
    slots: Ints
    weights: Floats | None  # the survey weight of each row
    members: Sequence[Ints]  # the rows of each group, then the outliers
    sample: Ints  # rows, in order of slot
    sample_parts: Sequence[slice]  # where each slot lies in the sample
    sample_weights: Floats  # how much each of those rows stands for

    @property
    def sizes(self) -> Ints:
        """Of each group, then of the outliers."""
        return np.array([len(rows) for rows in self.members])

    def sums(self, values: Floats | Bools | None = None) -> Floats:
        """Weighted, for each group and then the outliers. With no values, the weights' own."""
        if self.weights is not None:
            values = self.weights if values is None else self.weights * values
        elif values is None:
            return self.sizes.astype(float)
        return np.bincount(self.slots, values, self.k + 2)[:-1].astype(float)


def group_rows(labels: Ints, k: int, most_sampled: int, weights: Floats | None) -> GroupedRows:
    slots = np.where(labels >= 0, labels.astype(np.intp), np.where(labels == OUTLIER, k, k + 1))
    sizes = np.bincount(slots, minlength=k + 2)[: k + 1]
    order = np.argsort(slots.astype(np.min_scalar_type(k + 1)), kind="stable")
    members = np.split(order, np.cumsum(sizes))[: k + 1]
    cap = most_sampled
    if sizes.sum() > most_sampled:  # the same cap for each group, so that a rare one is not lost
        cap = max(FEWEST_SAMPLED_OF_GROUP, most_sampled // int(np.count_nonzero(sizes)))
    sample = np.concatenate([rows[sample_rows(len(rows), cap)] for rows in members])
    taken = np.minimum(sizes, cap)
    parts = [slice(end - count, end) for count, end in zip(taken, np.cumsum(taken), strict=True)]
    stands_for = np.repeat(sizes / np.maximum(taken, 1), taken)
    if weights is not None:
        stands_for *= weights[sample]
    return GroupedRows(k, slots, weights, members, sample, parts, stands_for)


@dataclass(frozen=True, eq=False)
class Examined:
    """A few rows of each group, on which statements about the groups are tried."""

    rows: Ints
    labels: Ints
    weights: Floats  # they add up to 1 in each group
    group_shares: Floats

    def shares(self, holds: Bools) -> Floats:
        """For statements × rows, the share of each group that each is true of."""
        bounds = np.searchsorted(self.labels, np.arange(len(self.group_shares) + 1))
        holds = holds.reshape(-1, len(self.rows))
        return np.column_stack([holds[:, a:b] @ self.weights[a:b] for a, b in pairwise(bounds)])

    def share(self, holds: Bools) -> float:
        return float(self.shares(holds)[0] @ self.group_shares)

    def rest(self, shares: Floats, label: int) -> Floats:
        """Among the rows of the other groups."""
        others = np.delete(self.group_shares, label)
        found: Floats = np.delete(shares, label, axis=1) @ others / (others.sum() or 1)
        return found

    def explained(self, holds: Bools) -> float:
        """The variance of the groups' shares."""
        return float((self.shares(holds)[0] - self.share(holds)) ** 2 @ self.group_shares)


def examine(grouped: GroupedRows) -> Examined:
    most = max(FEWEST_EXAMINED, MOST_EXAMINED // max(1, grouped.k))
    parts = [rows[sample_rows(len(rows), most)] for rows in grouped.members[: grouped.k]]
    rows = np.concatenate([np.empty(0, np.intp), *parts])
    labels, masses = grouped.slots[rows], grouped.sums()[:-1]
    weights = np.ones(len(rows)) if grouped.weights is None else grouped.weights[rows]
    weights = np.nan_to_num(ratio(weights, np.bincount(labels, weights)[labels]))
    return Examined(rows, labels, weights, masses / (masses.sum() or 1))


def without_noise(values: Floats, scale: float) -> Floats:
    """Numbers of this size that cancel out leave a trace, such as -5.5e-14, which is 0."""
    return np.where(np.abs(values) < 1e-10 * scale, 0.0, values)


def ratio(top: Floats | Ints, bottom: Floats | Ints) -> Floats:
    """NaN where there is nothing to divide by."""
    return top / np.where(bottom > 0, bottom, np.nan)


def beyond_chance(explained: float, groups: int, count: int) -> float:
    """Many small groups explain some variation by luck alone, as in adjusted R²."""
    if groups < 2 or count <= groups:
        return 0.0
    return min(1.0, max(0.0, 1 - (1 - explained) * (count - 1) / (count - groups)))
