"""Axes on which a sample's groups stand out, found without knowing the groups.

Neighbours mostly share a group, so the differences between them estimate the spread within groups
(Art, Gnanadesikan and Kettenring, 1982). Evening that out shrinks the axes of noise.
"""

import numpy as np

from autok_gui.arrays import sample_rows
from autok_gui.methods.sampled.neighbours import nearest_rows
from autok_gui.methods.sampled.sample import FLAT_DIMENSIONS, FitSample

MOST_ROWS = 1000
NEIGHBOURS = 10
ROUNDS = 2  # better axes give better neighbours
RIDGE = 0.2  # of the mean spread, or a flag on which neighbours always agree would be everything


def stretched(sample: FitSample) -> FitSample:
    """The widest axis comes first. In few dimensions, thin shapes would only be distorted."""
    width = sample.points.shape[1]
    if width <= FLAT_DIMENSIONS or len(sample) <= NEIGHBOURS:
        return sample
    chosen, turn = sample.unrounded[sample_rows(len(sample), MOST_ROWS)], np.eye(width)
    for _ in range(ROUNDS):
        points = chosen @ turn
        near = nearest_rows(points, NEIGHBOURS, sample.progress).rows
        steps = (points[near] - points[:, None]).reshape(-1, width)
        spreads, axes = np.linalg.eigh(steps.T @ steps)
        turn = turn @ axes / np.sqrt(spreads / spreads.mean() + RIDGE)
    variances, axes = np.linalg.eigh(np.cov(sample.unrounded @ turn, rowvar=False))
    return sample.turned(turn @ axes[:, ::-1] / np.sqrt(variances.mean()))
