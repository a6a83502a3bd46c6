"""Among the rows that were taken for typos, find those that are a small real group."""

import numpy as np

from autok_gui.arrays import Floats, Ints, sample_rows
from autok_gui.features.extremes import smallest_group
from autok_gui.features.matrix import Features

MOST_COMPARED = 2000  # rows, each with every other
FEWEST_MEMBERS = 4  # two or three rows can be one person's mistakes
UNUSUAL = 0.95  # the share of the ordinary rows that lie nearer the centre in the other columns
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

    # A few members may have passed for ordinary rows, so the very nearest of those do not count.
    others = np.sort(_distances(far, outer), axis=1)[:, min(min_size, len(outer)) - 1]
    reach = APART * np.minimum(others, np.linalg.norm(far, axis=1))
    neighbours = _distances(far, far) < reach[:, None]
    worst = np.abs(far).argmax(axis=1)
    usual_rest = np.quantile((usual**2).sum(axis=1, keepdims=True) - usual**2, UNUSUAL, axis=0)
    rest = np.where(np.arange(far.shape[1]) == worst[:, None], 0, far**2).sum(axis=1)
    fellows = neighbours & (rest > usual_rest[worst])
    in_worst = far[:, worst].T  # for each row, everyone's values in its worst column
    varied = (fellows & (in_worst != in_worst.diagonal()[:, None])).any(axis=1)
    cores = varied & (fellows.sum(axis=1) >= np.maximum(min_size, neighbours.sum(axis=1) / 2))
    members: Ints = features.aside_rows[chosen[fellows[cores].any(axis=0)]]
    return members


def _distances(points: Floats, others: Floats) -> Floats:
    squares = (points**2).sum(axis=1)[:, None] + (others**2).sum(axis=1) - 2 * points @ others.T
    distances: Floats = np.sqrt(np.maximum(squares, 0))
    return distances
