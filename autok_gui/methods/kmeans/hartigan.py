"""Finish a fit on a small table with Hartigan's rule, which escapes many of Lloyd's dead ends."""

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.methods.kmeans.sample import Sample
from autok_gui.methods.partition import group_sums
from autok_gui.progress import Progress

MOST_ROUNDS = 500
# A gain below this share of a point's average error may be rounding.
LEAST_GAIN = 1e-9


def settle(sample: Sample, centres: Floats, progress: Progress) -> Floats:
    """Move points while that lowers L1, counting how both centres would shift.

    Each point of `sample` must stand for one row.
    """
    k, everyone = len(centres), np.arange(len(sample))
    labels = sample.distances(centres).argmin(axis=0)
    sizes = np.bincount(labels, minlength=k)
    sums = group_sums(sample.points, labels, k)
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
        else:
            movers, targets = _hartigan_moves(distances, own, labels, sizes, least)
        if not len(movers):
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
