"""Whether a partition says anything that a glance at the table would not."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.methods.dataset import Dataset
from autok_gui.methods.partition import group_means
from autok_gui.selection.evidence.rivals import Overlaps

FEW_VALUES = 8  # a column with no more is a flag, a rating or a small count
SUSPECTS = 10  # the columns that the groups explain best; no other can restate them


@dataclass(frozen=True)
class Pile:
    """Rows that share one value of one column, and are much the same rows as one group."""

    dimension: int
    row: int  # one of them
    jaccard: float
    is_number: bool  # such as a zero, rather than a category's level


class Columns:
    """A sample of standardised rows, with each dimension holding its own column alone."""

    def __init__(self, dataset: Dataset) -> None:
        self.count, self._widths = len(dataset.widths), np.array(dataset.widths)
        self._firsts = np.cumsum(self._widths) - self._widths
        self._points = dataset.points.round(9)  # undoing the damping leaves ties inexact
        self._centred = self._points - self._points.mean(axis=0)
        self._centred /= self._centred.std(axis=0) + 1e-9

    def restated(self, labels: Ints) -> float:
        """The best adjusted Rand index of any rule on one column alone."""
        sizes, guesses = np.bincount(labels), []
        for at in self._suspects(labels):
            column = self._column_of(at)
            levels = column.argmax(axis=1) if column.shape[1] > 1 else self._levels(at)
            if column.shape[1] > 1 or levels.max() < FEW_VALUES:
                guesses.append(_crosstab(levels, labels).argmax(axis=1)[levels])
            else:  # cut it into runs as long as the groups, in the order of their means
                order = (np.bincount(labels, levels) / sizes.clip(1)).argsort()
                ends = np.cumsum(sizes[order])[:-1]
                guesses.append(np.sort(levels)[np.maximum(ends - 1, 0)].searchsorted(levels))
        partitions = [(each, len(sizes)) for each in (labels, *guesses)]
        return float(Overlaps(partitions).adjusted_rand_indices()[0, 1:].max())

    def along_one_axis(self, labels: Ints) -> float:
        """The share of the groups' differences that is a matter of more or less of one thing."""
        sizes = np.bincount(labels)
        means = group_means(self._ranks, labels, len(sizes)) * np.sqrt(sizes)[:, None]
        spread = np.linalg.svd(means, compute_uv=False) ** 2
        return float(spread[0] / (spread.sum() or 1))

    def halves_one_scale(self, labels: Ints) -> bool:
        """Whether two groups are low and high in every column, and so are the rows within each."""
        means = group_means(self._ranks, labels, 2)
        gap, within = means[1] - means[0], self._ranks - means[labels]
        along = ((within @ gap) ** 2).sum() / (gap @ gap)
        return bool(((gap > 0).all() or (gap < 0).all()) and along > (within**2).sum() / 2)

    def pile(self, labels: Ints) -> Pile:
        """The one that is most nearly a whole group."""
        found = []
        for at in self._suspects(labels):
            levels = self._levels(at)
            shared = _crosstab(levels, labels)
            either = shared.sum(axis=1, keepdims=True) + shared.sum(axis=0) - shared
            jaccard = (shared / either).max(axis=1)
            is_number = self._column_of(at).shape[1] == 1
            if not is_number:
                jaccard[0] = 0  # "any other level" is no value
            row = int((levels == jaccard.argmax()).argmax())
            found.append(Pile(at, row, float(jaccard.max()), is_number))
        return max(found, key=lambda each: each.jaccard)

    @cached_property
    def _ranks(self) -> Floats:
        """Standardised mid-ranks, so that no long tail decides."""
        ordered = np.sort(self._points, axis=0).T
        ranks = np.column_stack(
            [
                each.searchsorted(values) + each.searchsorted(values, "right")
                for each, values in zip(ordered, self._points.T, strict=True)
            ]
        )
        standardised: Floats = (ranks - ranks.mean(axis=0)) / (ranks.std(axis=0) + 1e-12)
        return standardised

    def _suspects(self, labels: Ints) -> list[int]:
        sizes = np.bincount(labels)
        explained = sizes @ group_means(self._centred, labels, len(sizes)) ** 2
        return [int(at) for at in np.argsort(-explained.round(6), kind="stable")[:SUSPECTS]]

    def _levels(self, dimension: int) -> Ints:
        return np.unique(self._points[:, dimension], return_inverse=True)[1]

    def _column_of(self, dimension: int) -> Floats:
        """All the dimensions of its column: several for a category."""
        column = int(self._firsts.searchsorted(dimension, "right")) - 1
        return self._points[:, self._firsts[column] :][:, : self._widths[column]]


def _crosstab(levels: Ints, labels: Ints) -> Ints:
    k = int(labels.max()) + 1
    return np.bincount(levels * k + labels, minlength=(levels.max() + 1) * k).reshape(-1, k)
