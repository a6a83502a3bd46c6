"""The sums of a block's rows by group, for many labellings of them at once."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.methods.partition import label_type

MOST_CROSSED_CELLS = 8192  # so that a crosstab stays in the cache


def sums_by_crosstab(
    columns: Floats, labels: Sequence[Ints], ks: Sequence[int]
) -> Iterator[Floats]:
    """One count of each column serves several labellings. It suits a long, narrow block."""
    for batch in _batches(ks):
        shape = ks[batch]
        cells = np.zeros(columns.shape[1], label_type(math.prod(shape)))
        for one, k in zip(labels[batch], shape, strict=True):
            cells *= k
            cells += one
        places = cells.astype(np.intp)
        crosstab = np.stack([np.bincount(places, column, math.prod(shape)) for column in columns])
        for k in shape:
            crosstab = crosstab.reshape(len(columns), k, -1)
            yield crosstab.sum(axis=2).T
            crosstab = crosstab.sum(axis=1)


def _batches(ks: Sequence[int]) -> Iterator[slice]:
    start = 0
    for end in range(1, len(ks) + 1):
        if end == len(ks) or math.prod(ks[start : end + 1]) > MOST_CROSSED_CELLS:
            yield slice(start, end)
            start = end


def sums_by_changes(
    columns: Floats, labels: Sequence[Ints], ks: Sequence[int], heirs: Sequence[Ints]
) -> Iterator[Floats]:
    """Most of a group passes whole to its heir in the next labelling, so add up only the rest."""
    rows = np.ascontiguousarray(columns.T)
    sums: Floats = _one_hot(labels[0], ks[0]).astype(float) @ rows
    yield sums
    for before, after, k, heir in zip(labels[:-1], labels[1:], ks[1:], heirs, strict=True):
        expected = heir.astype(after.dtype).take(before)
        moved = np.flatnonzero(expected != after)
        changes = _one_hot(after[moved], k) - _one_hot(expected[moved], k)
        sums = _one_hot(heir, k) @ sums + changes.astype(float) @ rows.take(moved, axis=0)
        yield sums


def _one_hot(labels: Ints, k: int) -> Ints:
    members: Ints = (labels == np.arange(k, dtype=labels.dtype)[:, None]).view(np.int8)
    return members
