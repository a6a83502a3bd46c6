"""Lloyd's algorithm as the textbooks give it, on all rows, from random or k-means++ starts."""

from collections import deque
from collections.abc import Iterator

import numpy as np

from autok_gui.arrays import Floats
from autok_gui.methods.kmeans.full_pass import tally, to_partition
from autok_gui.methods.kmeans.parameters import MAX_ITERATIONS, RESTARTS, START, Start
from autok_gui.methods.kmeans.sample import draw
from autok_gui.methods.options import FitOptions
from autok_gui.methods.partition import blocks, squared_lengths
from autok_gui.methods.results import Partition
from autok_gui.progress import Progress

# A run has settled once a step improves L1 by less than this share for each row. That is exact
# convergence for small tables, and spares large ones hundreds of steps that move a few rows.
SETTLED_PER_ROW = 1e-10


def first_centres(
    points: Floats, k: int, start: Start, rng: np.random.Generator, progress: Progress
) -> Floats:
    if start is Start.RANDOM:
        return points[rng.choice(len(points), k, replace=False)]
    chosen = [int(rng.integers(len(points)))]
    least = np.full(len(points), np.inf)
    while len(chosen) < k:
        for rows in blocks(*points.shape):
            progress.check()
            gaps = squared_lengths(points[rows] - points[chosen[-1]])
            np.minimum(least[rows], gaps, out=least[rows])
        chosen.append(int(draw(least, 1, rng)[0]))
    return points[chosen]


def lloyd(points: Floats, centres: Floats, most: int, progress: Progress) -> Iterator[Partition]:
    """The partition after each of at most `most` iterations."""
    l1 = np.inf
    for _ in range(most):
        partition = to_partition(points, tally(points, [centres], progress)[0], progress)
        yield partition
        if l1 - partition.l1 <= SETTLED_PER_ROW * len(points) * partition.l1:
            return
        centres, l1 = partition.centres, partition.l1


def best_of_restarts(points: Floats, k: int, options: FitOptions, progress: Progress) -> Partition:
    # Each k has its own stream, so its fit does not depend on the range around it.
    rng = np.random.default_rng([options.seed, k])

    def run() -> Partition:
        centres = first_centres(points, k, options[START], rng, progress)
        return deque(lloyd(points, centres, options[MAX_ITERATIONS], progress), maxlen=1)[0]

    return min((run() for _ in range(options[RESTARTS])), key=lambda partition: partition.l1)
