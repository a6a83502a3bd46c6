"""SciPy's distances, with a value also where SciPy has none."""

import numpy as np

from autok_gui.arrays import Bools, Floats
from autok_gui.methods.distances.parameters import DISTANCES, Distance
from autok_gui.methods.partition import squared_distances, squared_lengths
from autok_gui.notices import UserError, message

_METRICS = {
    Distance.EUCLIDEAN: "euclidean",
    Distance.CORRELATION: "correlation",
    Distance.BRAY_CURTIS: "braycurtis",
    Distance.JACCARD: "jaccard",
}


def check(points: Floats, distance: Distance) -> None:
    if distance in (Distance.BRAY_CURTIS, Distance.JACCARD) and points.min() < 0:
        raise UserError(
            message(
                "distance_of_negatives",
                "{distance} compares amounts, and some values here are below zero, as they are or "
                "after scaling. Leave those columns out, switch scaling off, or choose another "
                "distance.",
                distance=DISTANCES.title(distance),
            )
        )
    if distance is Distance.CORRELATION and points.shape[1] < 3:
        raise UserError(
            message(
                "correlation_of_few",
                "Correlation between rows needs at least three columns. Choose more, or another "
                "distance.",
            )
        )


def among(points: Floats, distance: Distance) -> Floats:
    """Of each pair of rows, in SciPy's condensed order."""
    from scipy.spatial.distance import pdist, squareform

    if _undefined(points, distance).any():
        return np.asarray(squareform(between(points, points, distance), checks=False))
    return np.asarray(pdist(_compared(points, distance), _METRICS[distance]))


def between(a: Floats, b: Floats, distance: Distance) -> Floats:
    """Empty or flat rows are 0 from each other, and 1 from any other row."""
    from scipy.spatial.distance import cdist

    found: Floats = cdist(_compared(a, distance), _compared(b, distance), _METRICS[distance])
    of_a, of_b = _undefined(a, distance), _undefined(b, distance)
    found[of_a], found[:, of_b] = 1, 1
    found[np.ix_(of_a, of_b)] = 0
    return found


def squares_between(a: Floats, b: Floats, distance: Distance) -> Floats:
    if distance is Distance.EUCLIDEAN:
        return squared_distances(a, b)
    return between(a, b, distance) ** 2


def stand_ins(points: Floats, distance: Distance) -> Floats:
    """Points whose straight-line distances rank much as these do, for what needs coordinates.

    Rows that are 0 apart get the same point.
    """
    if distance is Distance.EUCLIDEAN:
        return points
    if distance is Distance.BRAY_CURTIS:
        roots = np.sqrt(points)
        return np.asarray(
            roots / np.sqrt(points.sum(axis=1, keepdims=True) + points.sum() / len(points))
        )
    if distance is Distance.JACCARD:
        directions = (points != 0).astype(float)
    else:
        directions = points - points.mean(axis=1, keepdims=True)
        directions[_undefined(points, distance)] = 0
    lengths = np.sqrt(squared_lengths(directions))[:, None]
    return np.asarray(directions / np.where(lengths > 0, lengths, 1)).round(12)


def _compared(points: Floats, distance: Distance) -> Floats | Bools:
    return points != 0 if distance is Distance.JACCARD else points


def _undefined(points: Floats, distance: Distance) -> Bools:
    if distance is Distance.EUCLIDEAN:
        return np.zeros(len(points), bool)
    level = points[:, :1] if distance is Distance.CORRELATION else 0
    return np.asarray((points == level).all(axis=1))
