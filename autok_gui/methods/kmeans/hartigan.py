"""Hartigan moves, which escape many of Lloyd's dead ends (Hartigan and Wong, 1979)."""

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.methods.kmeans.sample import WeightedSample
from autok_gui.methods.partition import group_sums, squared_lengths
from autok_gui.progress import Progress

MOST_ROUNDS = 500  # only a guard: the moves end by themselves, since each lowers L1
STARTS = 16  # enough to find the best grouping of a dozen points nearly always
# A gain below this share of a point's average error may be rounding.
LEAST_GAIN = 1e-9


def refine_by_hartigan(
    sample: WeightedSample, centres: Floats, most_steps: int, progress: Progress
) -> Floats:
    """Move points while that lowers L1, counting how both centres would shift.

    Each point of `sample` must stand for one row. `most_steps` caps Lloyd's steps.
    """
    k, everyone = len(centres), np.arange(len(sample))
    labels = sample.distances(centres).argmin(axis=0)
    sizes = np.bincount(labels, minlength=k)
    sums = group_sums(sample.points, labels, k)
    steps = 0
    for _ in range(MOST_ROUNDS):
        progress.check()
        centres = sums / np.maximum(sizes, 1)[:, None]
        distances = sample.distances(centres)
        own = distances[labels, everyone]
        distances[labels, everyone] = np.inf
        least = LEAST_GAIN * float(np.abs(own).mean())
        # Lloyd's moves are safe to make all together, so they go first.
        movers: Ints = np.flatnonzero(own - distances.min(axis=0) > least)
        if len(movers):
            targets = distances[:, movers].argmin(axis=0)
            steps += 1
        else:
            movers, targets = _hartigan_moves(distances, own, labels, sizes, least)
        if not len(movers) or steps > most_steps:
            break
        changes = np.zeros((k, len(movers)), np.int64)
        changes[targets, np.arange(len(movers))] = 1
        changes[labels[movers], np.arange(len(movers))] = -1
        sums += changes @ sample.points[movers]
        sizes += changes.sum(axis=1)
        labels[movers] = targets
    return centres


def _hartigan_moves(
    others: Floats, own: Floats, labels: Ints, sizes: Ints, least: float
) -> tuple[Ints, Ints]:
    """The best moves that share no group, and so cannot spoil each other."""
    leaving = own * np.where(sizes > 1, sizes / np.maximum(sizes - 1, 1), 0)[labels]
    joining = others * (sizes / (sizes + 1))[:, None]
    gains = leaving - joining.min(axis=0)
    movers = np.flatnonzero(gains > least)
    movers = movers[np.argsort(-gains[movers], kind="stable")]
    targets = joining[:, movers].argmin(axis=0)
    touched: set[int] = set()
    kept = []
    for move, groups in enumerate(zip(labels[movers].tolist(), targets.tolist(), strict=True)):
        if touched.isdisjoint(groups):
            touched.update(groups)
            kept.append(move)
    return movers[kept], targets[kept]


def hartigan_from_many_starts(
    points: Floats, weights: Floats, k: int, rng: np.random.Generator
) -> tuple[Floats, float]:
    """Groups a handful of heavy points. Gives the best centres and their weighted squared error."""
    count, runs = len(points), np.arange(STARTS)
    origin = weights @ points / weights.sum()
    points = points - origin
    products, lengths = points @ points.T, squared_lengths(points)
    labels = rng.permuted(np.tile(np.arange(count) % k, (STARTS, 1)), axis=1)
    for _ in range(count):
        held = (labels[:, None, :] == np.arange(k)[:, None]) * weights  # runs × groups × points
        sizes = held.sum(axis=2, keepdims=True)
        shares = held / np.where(sizes > 0, sizes, 1)
        towards = shares @ products
        distances = (shares * towards).sum(axis=2, keepdims=True) - 2 * towards + lengths
        # What each point adds to each group's error: by staying in its own, or by joining another.
        after = np.where(held > 0, sizes - weights, sizes + weights)
        added = distances * weights * np.divide(sizes, after, np.zeros_like(after), where=after > 0)
        gains = np.take_along_axis(added, labels[:, None, :], axis=1) - added
        group, point = np.divmod(gains.reshape(STARTS, -1).argmax(axis=1), count)
        moving = gains[runs, group, point] > 0
        if not moving.any():
            break
        labels[runs[moving], point[moving]] = group[moving]
    costs = (held * distances).sum(axis=(1, 2))
    return shares[costs.argmin()] @ points + origin, float(costs.min())
