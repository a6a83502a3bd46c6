"""Undo rounding, so that the gaps between the answers 1, 2 and 3 are not taken for valleys."""

import numpy as np
from numpy.random import Generator

from autok_gui.arrays import Floats, Ints
from autok_gui.progress import Progress

ROUNDED = 0.9  # a column with fewer different values than this share of its rows


def unround(points: Floats, rng: Generator, progress: Progress) -> Floats:
    """A copy in which tied values are spread evenly over their rounding step."""
    columns = np.array(points.T, float, order="C")
    counts = count_values(points)
    for dimension in np.flatnonzero((counts > 1) & (counts < ROUNDED * len(points))):
        progress.check()
        column = columns[dimension]
        distinct, position = np.unique(column, return_inverse=True)
        gaps = np.diff(distinct)
        below, above = np.append(gaps[0], gaps), np.append(gaps, gaps[-1])
        # A gap much wider than the one on the other side, or than most, is a real one.
        step = np.minimum(2 * np.minimum(below, above), 8 * np.median(gaps))
        below, above = np.minimum(below, step)[position], np.minimum(above, step)[position]
        column += (rng.random(len(column)) * (below + above) - below) / 2
    return np.ascontiguousarray(columns.T)


def count_values(points: Floats) -> Ints:
    """How many different values each dimension has."""
    counts: Ints = 1 + np.count_nonzero(np.diff(np.sort(points, axis=0), axis=0), axis=0)
    return counts
