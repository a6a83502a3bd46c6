"""Among the rows that were taken for typos, find those that are a small real group."""

import numpy as np

from autok_gui.arrays import Floats, Ints, sample_rows
from autok_gui.features.extremes import smallest_group
from autok_gui.features.matrix import Features

MOST_COMPARED = 2000
FEWEST_MEMBERS = 4
UNUSUAL = 0.95  # the share of the ordinary rows that lie nearer the centre
APART = 0.8  # members lie at most this far from each other, as a share of the way to other rows


def small_groups(features: Features) -> Ints:
    """The table's rows that were set aside, but are unusual in several columns, and alike.

    A typo is in one cell, and a code for "unknown" repeats one value. Neither passes.
    """
    min_size = max(FEWEST_MEMBERS, smallest_group(len(features.rows)) // 2)
    counted = features.recipe.number_dimensions
    if len(features.aside_rows) < min_size or counted.sum() < 2:
        return features.aside_rows[:0]
    chosen = sample_rows(len(features.aside_rows), MOST_COMPARED)
    far = features.aside_points[chosen][:, counted]
    usual = features.points[sample_rows(len(features.points), MOST_COMPARED)][:, counted]
    lengths = np.einsum("ij,ij,j->i", features.points, features.points, counted)
    outer = features.points[np.argsort(lengths)[-MOST_COMPARED:]][:, counted]

    between = _distances(far, far)
    fellows = np.argsort(between, axis=1)[:, :min_size]
    radius = np.take_along_axis(between, fellows[:, -1:], axis=1)[:, 0]
    # A few members may have passed for ordinary rows, so the very nearest of those do not count.
    others = np.sort(_distances(far, outer), axis=1)[:, min(min_size, len(outer)) - 1]
    close = radius < APART * np.minimum(others, np.linalg.norm(far, axis=1))
    unusual = _length_without_worst(far) > np.quantile(_length_without_worst(usual), UNUSUAL)
    worst = far[fellows, np.abs(far).argmax(axis=1)[:, None]]
    cores = close & unusual[fellows].all(axis=1) & (np.ptp(worst, axis=1) > 0)
    members: Ints = features.aside_rows[chosen[np.unique(fellows[cores])]]
    return members


def _distances(points: Floats, others: Floats) -> Floats:
    squares = (points**2).sum(axis=1)[:, None] + (others**2).sum(axis=1) - 2 * points @ others.T
    distances: Floats = np.sqrt(np.maximum(squares, 0))
    return distances


def _length_without_worst(points: Floats) -> Floats:
    lengths: Floats = np.linalg.norm(np.sort(np.abs(points), axis=1)[:, :-1], axis=1)
    return lengths
