"""The chance test: is the table any more grouped than single populations that look like it?

Zeros, ceilings, ratings and categories all leave gaps between rows. Lookalikes have the very same
values in each column, so they have those gaps too, and only what goes beyond them counts.
"""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.random import Generator

from autok_gui.arrays import Bools, Floats, sample_rows
from autok_gui.methods.dataset import Dataset
from autok_gui.methods.partition import squared_distances
from autok_gui.methods.sampled.sample import FitSample, quick_kmeans
from autok_gui.selection.evidence.columns import narrowed
from autok_gui.selection.evidence.moments import measure_moments
from autok_gui.selection.evidence.sketch import sketch_of
from autok_gui.selection.evidence.valleys import find_valleys

MOST_ROWS = 1000
PROBED_KS = (2, 3, 4, 6, 9)  # fixed, so that a wider range gives chance no more tries
SURROGATES = 2
SURROGATE_ROUNDS = 4
PROBED_NEIGHBOUR = 4
# A pile is a column's lowest or highest value, if it holds this share of the rows and this many
# times as many as the next value: zeros, or full marks.
PILE_SHARE = 0.04
PILE_HEIGHT = 2.5
FEWEST_VALUES = 8  # with fewer, a column is a rating and has no piles


@dataclass(frozen=True, eq=False)
class Probe:
    left: Floats  # for each probed k, the log of the share of variance that k-means leaves
    valley: float  # the log of 1 + the best z-score at any of them
    spacing: float  # the mean log distance to a near neighbour, which estimates entropy


def chance_signals(sample: FitSample) -> dict[str, float]:
    rng = np.random.default_rng(sample.seed)
    dataset = sample.shared(narrowed).take(sample_rows(len(sample), MOST_ROWS))

    def probe(points: Floats) -> Probe:
        return _probe(FitSample(Dataset.of(points), sample.seed, sample.progress))

    columns = np.split(dataset.points, np.cumsum(dataset.widths)[:-1], axis=1)
    real, shuffled = probe(dataset.points), probe(np.hstack([rng.permutation(c) for c in columns]))
    related = [probe(_surrogate(dataset, columns, rng)) for _ in range(SURROGATES)]
    piles = _piles(dataset.points)
    level = probe(_without_piles(dataset.points, piles > 0, rng)) if piles.any() else real
    gains = np.mean([each.left for each in related], axis=0) - real.left
    steps = -np.diff(level.left, prepend=0) / np.diff(np.log([1, *PROBED_KS]))
    return {
        "gain_over_shuffled": np.arcsinh(20 * (shuffled.left - real.left).max()),
        "gain_over_related": np.arcsinh(20 * gains.max()),
        "mean_gain_over_related": np.arcsinh(20 * gains.mean()),
        "halves_over_related": np.arcsinh(20 * gains[0]),
        "spacing_under_shuffled": np.arcsinh(20 * (shuffled.spacing - real.spacing)),
        "spacing_under_related": np.arcsinh(
            20 * (np.mean([each.spacing for each in related]) - real.spacing)
        ),
        "valley": real.valley,
        "valley_if_shuffled": shuffled.valley,
        "valley_if_related": float(np.mean([each.valley for each in related])),
        "valley_without_piles": level.valley,
        "elbow_without_piles": np.arcsinh(4 * (steps[:-1] - steps[1:]).max()),
        "mean_pile": np.sqrt(piles.mean()),
        "tallest_pile": np.sqrt(piles.max()),
    }


def _probe(sample: FitSample) -> Probe:
    sketch, left, valley = sample.shared(sketch_of), [], 0.0
    total = sample.unrounded.var(axis=0).sum()
    for k in PROBED_KS:
        found = quick_kmeans(sample.unrounded, k, sample.seed, sample.progress)
        used, labels = np.unique(found, return_inverse=True)
        groups = measure_moments(sketch, labels, len(used))
        left.append(np.log(np.einsum("k,kii->", groups.shares, groups.covariances) / total + 1e-3))
        if len(used) > 1:
            valley = max(valley, find_valleys(sketch, groups).certainty.max())
    squares = squared_distances(sketch.points[: MOST_ROWS // 3], sketch.points)
    neighbour = min(PROBED_NEIGHBOUR, len(sample) - 1)
    spacing = np.log(np.partition(squares, neighbour)[:, neighbour] / total + 1e-9).mean() / 2
    return Probe(np.array(left), float(np.log1p(valley)), float(spacing))


def _surrogate(dataset: Dataset, columns: list[Floats], rng: Generator) -> Floats:
    """One population with the same values in each column, and nearly the same correlations.

    As in Schreiber and Schmitz (1996), it takes turns to impose the one and the other.
    """
    scores = _column_scores(dataset, columns)
    _, sizes, axes = np.linalg.svd(scores, full_matrices=False)
    colours, ordered = sizes[:, None] * axes, np.sort(scores, axis=0)
    drawn: Floats = rng.normal(size=scores.shape)
    for _ in range(SURROGATE_ROUNDS):
        left, _, right = np.linalg.svd((drawn - drawn.mean(axis=0)) @ colours.T, False)
        ranks = (left @ right @ colours).argsort(axis=0).argsort(axis=0)
        drawn = np.take_along_axis(ordered, ranks, axis=0)
    rows = np.take_along_axis(scores.argsort(axis=0), ranks, axis=0)
    return np.hstack([column[order] for column, order in zip(columns, rows.T, strict=True)])


def _column_scores(dataset: Dataset, columns: list[Floats]) -> Floats:
    """One standardised number for each column. A category's levels line up with the main axis."""
    centred = dataset.points - dataset.points.mean(axis=0)
    centred /= np.abs(centred).max() or 1
    main = centred @ np.linalg.eigh(centred.T @ centred).eigenvectors[:, -1]
    scores = np.column_stack(
        [
            column[:, 0]
            if column.shape[1] == 1
            else (column > 0) @ (main @ (column > 0) / (column > 0).sum(axis=0).clip(1))
            for column in columns
        ]
    )
    standardised: Floats = (scores - scores.mean(axis=0)) / (scores.std(axis=0) + 1e-300)
    return standardised


def _piles(points: Floats) -> Floats:
    """For each dimension, the share of rows in its piles."""
    shares = np.zeros(points.shape[1])
    for dimension, column in enumerate(points.T):
        counts = np.unique(column, return_counts=True)[1]
        if len(counts) >= FEWEST_VALUES:
            ends, beside = counts[[0, -1]], counts[[1, -2]]
            piled = (ends >= PILE_SHARE * len(column)) & (ends >= PILE_HEIGHT * beside)
            shares[dimension] = ends[piled].sum() / len(column)
    return shares


def _without_piles(points: Floats, piled: Bools, rng: Generator) -> Floats:
    """With normal scores in the piled dimensions, and their ties broken at random."""
    count = len(points)
    normal = np.array([NormalDist().inv_cdf((rank + 0.5) / count) for rank in range(count)])
    level = points.copy()
    for column in np.flatnonzero(piled):
        order = np.lexsort((rng.random(count), points[:, column]))
        level[order, column] = normal * points[:, column].std()
    return level
