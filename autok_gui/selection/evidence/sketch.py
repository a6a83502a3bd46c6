"""A bounded stand-in for the points, on which every k is judged alike."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from autok_gui.arrays import Floats, Ints
from autok_gui.methods.results import Partition
from autok_gui.methods.rounding import unround
from autok_gui.methods.sampled.sample import FitSample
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
    sample = unround(sample, rng, progress)
    sample = _main_axes(sample - sample.mean(axis=0), rng)
    sample /= np.sqrt((sample**2).mean()) or 1
    return Sketch(rows, sample, weights / weights.mean())


def sketch_of(sample: FitSample) -> Sketch:
    rows = np.random.default_rng(sample.seed).permutation(len(sample))
    return Sketch(rows, sample.unrounded[rows], np.ones(len(rows)))


def _main_axes(sample: Floats, rng: Generator) -> Floats:
    """The leading principal components, roughly, if there are too many columns."""
    if sample.shape[1] <= MOST_DIMENSIONS:
        return sample
    axes = rng.normal(size=(sample.shape[1], MOST_DIMENSIONS))
    for _ in range(4):
        axes = np.linalg.qr(sample.T @ (sample @ axes)).Q
    return sample @ axes
