"""Each sampled row's nearest rows."""

from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.methods.partition import blocks, squared_lengths
from autok_gui.methods.sampled.sample import FitSample
from autok_gui.progress import Progress

# Of 5 to 20, this served real tables best. Short tables take fewer, or small groups would vanish.
MOST_NEIGHBOURS = 15
FEWEST_NEIGHBOURS = 4


@dataclass(frozen=True, eq=False)
class Neighbours:
    rows: Ints  # for each row, the nearest first
    distances: Floats


def usual_count(rows: int) -> int:
    return min(int(np.clip(np.sqrt(rows), FEWEST_NEIGHBOURS, MOST_NEIGHBOURS)), rows - 1)


def find_neighbours(sample: FitSample, count: int) -> Neighbours:
    return nearest_rows(sample.unrounded, count, sample.progress)


def nearest_rows(points: Floats, count: int, progress: Progress) -> Neighbours:
    found = np.empty((len(points), count), np.intp)
    distances = np.empty(found.shape)
    terms = np.vstack([-2 * points.T, squared_lengths(points)])
    padded = np.column_stack([points, np.ones(len(points))])
    for rows in blocks(len(points), len(points)):
        progress.check()
        ranks = padded[rows] @ terms  # squared distances, less a constant for each row
        np.fill_diagonal(ranks[:, rows], np.inf)
        found[rows] = ranks.argpartition(count - 1, axis=1)[:, :count]
        distances[rows] = np.linalg.norm(points[found[rows]] - points[rows, None], axis=2)
    order = distances.argsort(axis=1)
    return Neighbours(np.take_along_axis(found, order, 1), np.take_along_axis(distances, order, 1))
