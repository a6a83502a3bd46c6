"""Whether a partition says anything that a glance at the table would not."""

from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.methods.dataset import Dataset
from autok_gui.selection.evidence.rivals import Overlaps

FEW_VALUES = 8  # a column with no more is a flag, a rating or a small count
SUSPECTS = 6  # the columns that the groups explain best; no other can restate them


@dataclass(frozen=True)
class Pile:
    """Rows that share one value of one column, and are much the same rows as one group."""

    dimension: int
    row: int  # one of them
    jaccard: float


class Columns:
    """A sample of standardised rows, with each dimension holding its own column alone."""

    def __init__(self, dataset: Dataset) -> None:
        self.count, self._widths = len(dataset.widths), np.array(dataset.widths)
        self._firsts = np.cumsum(self._widths) - self._widths
        self._points = dataset.points.round(9)  # undoing the damping leaves ties inexact
        self._levels = np.empty(self._points.shape, np.intp)
        ranks = np.empty(self._points.shape)
        for at, values in enumerate(self._points.T):
            _, self._levels[:, at], ties = np.unique(values, False, True, True)
            ranks[:, at] = (np.cumsum(ties) - ties / 2)[self._levels[:, at]]
        self._ranks = (ranks - ranks.mean(axis=0)) / (ranks.std(axis=0) + 1e-12)

    def restated(self, labels: Ints) -> float:
        """The best adjusted Rand index of any rule on one column alone."""
        means, sizes = self._group_means(labels)
        guesses = []
        for at in self._suspects(means, sizes):
            levels = self._column_levels(at)
            if levels.max() < FEW_VALUES or not self._is_number(at):
                guesses.append(_crosstab(levels, labels).argmax(axis=1)[levels])
            else:
                ends = np.cumsum(sizes[means[:, at].argsort()])[:-1]
                guesses.append(np.sort(levels)[np.maximum(ends - 1, 0)].searchsorted(levels))
        partitions = [(each, len(sizes)) for each in (labels, *guesses)]
        return float(Overlaps(partitions).adjusted_rand_indices()[0, 1:].max())

    def along_one_axis(self, labels: Ints) -> float:
        """The share of the groups' differences that is a matter of more or less of one thing."""
        means, sizes = self._group_means(labels)
        spread = np.linalg.svd(means * np.sqrt(sizes)[:, None], compute_uv=False) ** 2
        return float(spread[0] / (spread.sum() or 1))

    def pile(self, labels: Ints) -> Pile:
        """The one that is most nearly a whole group, or all the rows outside a group."""
        means, sizes = self._group_means(labels)
        found = []
        for at in self._suspects(means, sizes):
            shared = _crosstab(self._levels[:, at], labels)
            jaccard = (shared / (shared.sum(axis=1, keepdims=True) + sizes - shared)).max(axis=1)
            if not self._is_number(at):
                jaccard[0] = 0  # "any other level" is no value
            level = jaccard.argmax()
            row = int((self._levels[:, at] == level).argmax())
            found.append(Pile(int(at), row, float(jaccard[level])))
        return max(found, key=lambda each: each.jaccard)

    def _group_means(self, labels: Ints) -> tuple[Floats, Ints]:
        sizes = np.bincount(labels)
        members = labels == np.arange(len(sizes))[:, None]
        return members @ self._ranks / np.maximum(sizes, 1)[:, None], sizes

    def _suspects(self, means: Floats, sizes: Ints) -> Ints:
        return np.argsort(-(sizes @ means**2).round(6), kind="stable")[:SUSPECTS]

    def _column_of(self, dimension: int) -> int:
        return int(self._firsts.searchsorted(dimension, "right")) - 1

    def _is_number(self, dimension: int) -> bool:
        return bool(self._widths[self._column_of(dimension)] == 1)

    def _column_levels(self, dimension: int) -> Ints:
        if self._is_number(dimension):
            return self._levels[:, dimension]
        column = self._column_of(dimension)
        levels: Ints = self._points[:, self._firsts[column] :][:, : self._widths[column]].argmax(1)
        return levels


def _crosstab(levels: Ints, labels: Ints) -> Ints:
    k = int(labels.max()) + 1
    return np.bincount(levels * k + labels, minlength=(levels.max() + 1) * k).reshape(-1, k)
