"""The size, centre and shape of each group in a sketch, and which groups are neighbours."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.selection.evidence.sketch import Sketch

FOLDS = 4


@dataclass(frozen=True, eq=False)
class Moments:
    """Of all the sketch's rows, and again with each fold of the rows left out."""

    labels: Ints
    counts: Ints
    shares: Floats
    means: Floats  # k × d
    covariances: Floats  # k × d × d
    fold_means: Floats  # folds × k × d
    fold_covariances: Floats


def measure_moments(sample: Sketch, all_labels: Ints, k: int) -> Moments:
    labels = all_labels[sample.rows].astype(np.intp)
    cells = folds(len(labels)) * k + labels
    edges = np.append(0, np.cumsum(np.bincount(cells, minlength=FOLDS * k)))
    # With a column of ones, one product gives the weight, the sums and the sums of products.
    padded = np.column_stack([sample.points, np.ones(len(labels))])
    padded = (padded * np.sqrt(sample.weights)[:, None])[np.argsort(cells, kind="stable")]
    parts = (padded[start:end] for start, end in pairwise(edges.tolist()))
    width = padded.shape[1]
    by_fold = np.array([part.T @ part for part in parts]).reshape(FOLDS, k, width, width)
    whole = by_fold.sum(axis=0)
    # A trace of the whole keeps a group defined when all its rows are in one fold.
    return Moments(
        labels,
        np.bincount(labels, minlength=k),
        whole[:, -1, -1] / len(labels),
        *_means_and_covariances(whole),
        *_means_and_covariances(whole * (1 + 1e-6) - by_fold),
    )


def folds(count: int) -> Ints:
    return np.arange(count) * FOLDS // count


def shortest_links(lengths: Floats) -> Ints:
    """The k − 1 pairs that join all k groups by the least total length (Prim's algorithm)."""
    k, newest = len(lengths), 0
    best, source, free = np.full(k, np.inf), np.zeros(k, int), np.ones(k, bool)
    pairs = []
    for _ in range(k - 1):
        free[newest], best[newest] = False, np.inf
        closer = free & (lengths[newest] < best)
        source[closer], best[closer] = newest, lengths[newest, closer]
        newest = int(best.argmin())
        pairs.append((source[newest], newest))
    return np.array(pairs)


def _means_and_covariances(sums: Floats) -> tuple[Floats, Floats]:
    sums = sums / np.maximum(sums[..., -1:, -1:], 1e-300)
    means = sums[..., -1, :-1]
    return means, sums[..., :-1, :-1] - means[..., None] * means[..., None, :]
