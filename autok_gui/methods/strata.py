"""A bounded sample of rows in which small groups still appear."""

import numpy as np

from autok_gui.arrays import Ints, sample_rows
from autok_gui.methods.results import Partition


def stratified_rows(partition: Partition, most: int, least: int, seed: int = 0) -> Ints:
    """About `most` grouped rows, in order, with at least `least` of each group that has them."""
    labels, sizes = partition.labels, partition.sizes
    if sizes.sum() <= most:
        return np.flatnonzero(labels >= 0)
    rows = sample_rows(len(labels), int(most * len(labels) / sizes.sum()), seed)
    rows = rows[labels[rows] >= 0]
    short = np.bincount(labels[rows], minlength=partition.k) < np.minimum(least, sizes)
    if not short.any():
        return rows
    pool = np.flatnonzero(np.append(short, False)[labels])
    pool = pool[np.argsort(labels[pool], kind="stable")]
    groups = np.split(pool, np.cumsum(sizes[short])[:-1])
    extra = [group[sample_rows(len(group), least, seed)] for group in groups]
    return np.sort(np.concatenate([rows[~short[labels[rows]]], *extra]))
