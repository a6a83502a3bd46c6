"""Finish a fit on a small table with Hartigan's rule, which escapes many of Lloyd's dead ends."""

import numpy as np

from autok_gui.arrays import Floats
from autok_gui.methods.kmeans_sample import Fit, Sample
from autok_gui.methods.partition import group_sums
from autok_gui.progress import Progress

MOST_ROUNDS = 300


def settle(sample: Sample, fit: Fit, progress: Progress) -> Fit:
    """Move single points while that lowers the cost, counting how both centres would shift.

    Each point of `sample` must stand for one row.
    """
    centres, k = fit.centres, len(fit.centres)
    everyone = np.arange(len(sample))
    labels = sample.distances(centres).argmin(axis=0)
    sizes = np.bincount(labels, minlength=k)
    sums = group_sums(sample.points, labels, k)
    for _ in range(MOST_ROUNDS):
        progress.check()
        centres = sums / np.maximum(sizes, 1)[:, None]
        joining = sample.distances(centres)
        own = joining[labels, everyone]
        leaving = own * np.where(sizes > 1, sizes / np.maximum(sizes - 1, 1), 0)[labels]
        joining *= (sizes / (sizes + 1))[:, None]
        joining[labels, everyone] = np.inf
        gains = leaving - joining.min(axis=0)
        movers = np.flatnonzero(gains > 1e-9 * np.abs(own).mean() + 1e-14)
        if not len(movers):
            break
        targets = joining[:, movers].argmin(axis=0)
        kept = _safe_moves(labels[movers], targets, gains[movers], joining[targets, movers] * (sizes[targets] + 1) < own[movers] * sizes[targets])
        movers, targets = movers[kept], targets[kept]
        changes = np.zeros((k, len(movers)), np.int64)
        changes[targets, np.arange(len(movers))] = 1
        changes[labels[movers], np.arange(len(movers))] = -1
        sums += changes @ sample.points[movers]
        sizes += changes.sum(axis=1)
        labels[movers] = targets
    return Fit(centres, float(own.sum()))


def _safe_moves(sources, targets, gains, nearer):
    """Moves that still lower the cost when made together."""
    if nearer.any():
        return np.flatnonzero(nearer)
    touched: set[int] = set()
    kept = []
    for move in np.argsort(-gains, kind="stable"):
        groups = {sources[move], targets[move]}
        if touched.isdisjoint(groups):
            touched |= groups
            kept.append(move)
    return np.array(kept)
