"""A bounded stand-in for the points, on which every k is judged alike."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from autok_gui.arrays import Floats, Ints
from autok_gui.methods.results import Partition
from autok_gui.methods.strata import stratified_rows
from autok_gui.progress import Progress

FEWEST_ROWS = 4000
ROWS_FOR_GROUP = 100
MOST_ROWS = 6000
LEAST_OF_GROUP = 30
MOST_DIMENSIONS = 20


@dataclass(frozen=True, eq=False)
class Sketch:
    rows: Ints  # positions among the points, shuffled
    points: Floats  # centred, with a mean variance of 1
    weights: Floats  # how many rows each stands for, with a mean of 1


def sketch(points: Floats, finest: Partition, seed: int, progress: Progress) -> Sketch:
    """Small groups of the `finest` partition get more than their share of rows, and less weight."""
    rng = np.random.default_rng(seed)
    most = int(np.clip(ROWS_FOR_GROUP * finest.k, FEWEST_ROWS, MOST_ROWS))
    least = int(np.clip(most // finest.k, 1, LEAST_OF_GROUP))
    rows = rng.permutation(stratified_rows(finest, most, least, seed))
    labels = finest.labels[rows]
    weights = finest.sizes[labels] / np.bincount(labels)[labels]
    sample = points[rows].astype(float, copy=False)
    sample -= sample.mean(axis=0)
    sample /= np.abs(sample).max() or 1
    for column in sample.T:
        progress.check()
        _unround(column, rng)
    sample = _main_axes(sample - sample.mean(axis=0), rng)
    sample /= np.sqrt((sample**2).mean()) or 1
    return Sketch(rows, sample, weights / weights.mean())


def _unround(column: Floats, rng: Generator) -> None:
    """Spread tied values over their rounding step, so the gaps between 1, 2, 3 are no valleys."""
    distinct, position = np.unique(column, return_inverse=True)
    if not 1 < len(distinct) < 0.9 * len(column):
        return
    gaps = np.diff(distinct)
    below, above = np.append(gaps[0], gaps), np.append(gaps, gaps[-1])
    # A gap much wider than the one on the other side, or than most, is a real one.
    step = np.minimum(2 * np.minimum(below, above), 8 * np.median(gaps))
    below, above = np.minimum(below, step)[position], np.minimum(above, step)[position]
    column += (rng.random(len(column)) * (below + above) - below) / 2


def _main_axes(sample: Floats, rng: Generator) -> Floats:
    """The leading principal components, roughly, if there are too many columns."""
    if sample.shape[1] <= MOST_DIMENSIONS:
        return sample
    axes = rng.normal(size=(sample.shape[1], MOST_DIMENSIONS))
    for _ in range(4):
        axes = np.linalg.qr(sample.T @ (sample @ axes)).Q
    return sample @ axes
