"""For one crowd: the split into a few parts of usable size that depends least on the sample."""

from collections.abc import Collection, Mapping

import numpy as np

from autok_gui.arrays import Ints
from autok_gui.methods.partition import group_sums, nearest
from autok_gui.methods.sampled.sample import FitSample, quick_kmeans
from autok_gui.selection.evidence.rivals import Overlaps
from autok_gui.selection.recommend import FEWEST_ROWS_A_GROUP

FEWEST_PARTS, MOST_PARTS = 3, 6  # two say little, and more are hard to act on
USABLE_SHARE = 0.05  # of the rows, in the smallest part
DRAWS = 8  # enough to tell a steady split from a shifting one


def splits_by_stability(
    sample: FitSample, labels: Mapping[int, Ints], banded: Collection[int]
) -> list[int]:
    """The k that are on offer, the best first. If the range has none, its nearest stands in."""
    most = min(MOST_PARTS, len(sample) // FEWEST_ROWS_A_GROUP)
    ks = [k for k in labels if FEWEST_PARTS <= k <= most]
    if not ks:
        return [min(labels, key=lambda k: abs(k - FEWEST_PARTS))]

    def merit(k: int) -> tuple[bool, float, float]:
        smallest = np.bincount(labels[k]).min() / len(sample)
        return k in banded, min(smallest, USABLE_SHARE), _stability(sample, labels[k], k)

    return sorted(ks, key=merit, reverse=True)


def _stability(sample: FitSample, labels: Ints, k: int) -> float:
    """The mean adjusted Rand index with k-means on half of the rows (Lange et al., 2004)."""
    rng, found = np.random.default_rng(sample.seed), [(labels, k)]
    for draw in range(DRAWS):
        half = rng.permutation(sample.points)[: max(k, len(sample) // 2)]
        used, parts = np.unique(quick_kmeans(half, k, draw, sample.progress), return_inverse=True)
        centres = group_sums(half, parts, len(used)) / np.bincount(parts)[:, None]
        found.append((nearest(sample.points, centres), k))
    return float(Overlaps(found).adjusted_rand_indices()[0, 1:].mean())
