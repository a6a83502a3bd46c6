"""One run of Lloyd's algorithm, kept iteration by iteration so that it can be watched."""

from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Floats, Ints, sample_rows
from autok_gui.methods.anchors import Anchors
from autok_gui.methods.kmeans.classic import first_centres, lloyd
from autok_gui.methods.kmeans.parameters import MAX_ITERATIONS, START
from autok_gui.methods.kmeans.sweep import possible_range
from autok_gui.methods.options import FitOptions
from autok_gui.methods.partition import squared_lengths
from autok_gui.progress import Progress

MOST_WATCHED = 3000


@dataclass(frozen=True, eq=False)
class Step:
    centres: Floats  # where they stand as the iteration begins; the first are the start
    labels: Ints  # each watched point's nearest centre
    inertia: float  # from the watched points to those centres


@dataclass(frozen=True, eq=False)
class Steps:
    rows: Ints  # the watched points: all of them, or a sample of a large table
    steps: tuple[Step, ...]
    converged: bool  # False if the iteration cap stopped the run


def kmeans_steps(points: Floats, k: int, options: FitOptions, progress: Progress) -> Steps:
    """Starts at random if the options say so, and with k-means++ otherwise."""
    rows = sample_rows(len(points), MOST_WATCHED, options.seed)
    watched = points[rows]
    possible_range(watched, k, k, progress)
    rng = np.random.default_rng([options.seed, k])
    start = first_centres(watched, k, options[START], rng, progress)
    steps = []
    for partition in lloyd(watched, start, options[MAX_ITERATIONS], progress):
        assert isinstance(partition.model, Anchors)
        centres = partition.model.points
        inertia = squared_lengths(watched - centres[partition.labels]).sum()
        steps.append(Step(centres, partition.labels, float(inertia)))
    converged = len(steps) > 1 and np.array_equal(steps[-1].labels, steps[-2].labels)
    return Steps(rows, tuple(steps), converged)
