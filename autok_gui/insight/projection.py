"""A flat view of many dimensions: the first two principal components."""

from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Floats, sample_rows
from autok_gui.methods.partition import blocks

_MOST_ROWS = 50_000
_MOST_CELLS = 4_000_000


@dataclass(frozen=True, eq=False)
class Projection:
    centre: Floats
    axes: Floats  # dimensions × 2; the second is all zero if there is only one dimension
    explained: Floats  # each axis's share of the variance

    def apply(self, points: Floats) -> Floats:
        places = np.empty((len(points), 2))
        for rows in blocks(*points.shape):
            # Not a matrix product, whose threads would take every core from the window.
            places[rows] = np.einsum("ij,kj->ik", points[rows] - self.centre, self.axes.T.copy())
        return places


def principal_components(points: Floats) -> Projection:
    count, width = points.shape
    sample = points[sample_rows(count, min(_MOST_ROWS, _MOST_CELLS // width))]
    centre = sample.mean(axis=0)
    sample -= centre
    variances, directions = np.linalg.eigh(sample.T @ sample)
    axes, explained = np.zeros((width, 2)), np.zeros(2)
    for axis in range(min(2, width)):
        direction = directions[:, -1 - axis]
        # The sign is arbitrary, and would otherwise mirror the map from machine to machine.
        axes[:, axis] = direction * np.sign(direction[np.abs(direction).argmax()])
        explained[axis] = max(0.0, variances[-1 - axis]) / (variances.sum() or 1.0)
    return Projection(centre, axes, explained)
