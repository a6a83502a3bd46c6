"""Do rows thin out between two neighbouring groups?

Rows in a tube around the line between the two centres are counted along it. One bell-shaped
or flat population cannot dip inside a tube, however it was cut into groups.
"""

from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.methods.sketch import Sketch

FOLDS = 4
MOST_PAIRS = 48
BINS_BETWEEN = 20  # from one centre to the other
BINS_BEYOND = 10  # past each centre
BINS = BINS_BETWEEN + 2 * BINS_BEYOND
WINDOWS = ((3, 3), (6, 6), (9, 9), (4, 12))  # widths in bins of (a peak, the valley)
TUBE = 2.0  # squared radius, over the pair's mean squared distance from the line
SHRINK = 2.0  # rows' worth of roundness added to a covariance, for each dimension


@dataclass(frozen=True, eq=False)
class Groups:
    """Moments of each group in a sketch, with each fold of the rows left out in turn."""

    labels: Ints
    counts: Ints
    shares: Floats
    means: Floats  # k × d
    covariances: Floats  # k × d × d
    fold_means: Floats  # folds × k × d
    fold_covariances: Floats


@dataclass(frozen=True, eq=False)
class Valleys:
    pairs: Ints  # p × 2
    certainty: Floats  # a z-score: how surely the valley is lower than both sides
    depth: Floats  # 0 for none, 1 for empty


def measure_groups(sample: Sketch, partition_labels: Ints, k: int) -> Groups:
    labels = partition_labels[sample.rows].astype(np.intp)
    width = sample.points.shape[1]
    cells = _folds(len(labels)) * k + labels
    order = np.argsort(cells.astype(np.int16), kind="stable")
    ends = np.cumsum(np.bincount(cells, minlength=FOLDS * k)).tolist()
    padded = np.column_stack([sample.points, np.ones(len(labels))])
    padded = (padded * np.sqrt(sample.weights)[:, None])[order]
    parts = (padded[start:end] for start, end in zip([0, *ends], ends, strict=False))
    moments = np.array([part.T @ part for part in parts]).reshape(FOLDS, k, width + 1, width + 1)
    whole = moments.sum(axis=0)
    # A trace of the whole keeps a group defined when all its rows are in one fold.
    means, covariances = _from_moments(np.concatenate([whole[None], whole * (1 + 1e-6) - moments]))
    return Groups(
        labels,
        np.bincount(labels, minlength=k),
        whole[:, -1, -1] / len(labels),
        means[0],
        covariances[0],
        means[1:],
        covariances[1:],
    )


def find_valleys(sample: Sketch, groups: Groups) -> Valleys:
    pairs = _neighbours(groups)
    totals, variances = _profiles(sample, groups, pairs)
    found = np.array([_deepest(totals, variances, *window) for window in WINDOWS])
    certainty, depth = found.max(axis=0)
    return Valleys(pairs, certainty, depth)


def _folds(count: int) -> Ints:
    return np.arange(count) * FOLDS // count


def _from_moments(moments: Floats) -> tuple[Floats, Floats]:
    moments = moments / np.maximum(moments[..., -1:, -1:], 1e-300)
    means = moments[..., -1, :-1]
    return means, moments[..., :-1, :-1] - means[..., None] * means[..., None, :]


def _neighbours(groups: Groups) -> Ints:
    """The pairs that link all groups by the narrowest gaps, measured in the groups' spreads."""
    lines = groups.means - groups.means[:, None]
    spreads = np.sqrt(np.maximum(np.einsum("abi,abi->ab", lines @ groups.covariances, lines), 0))
    lengths = np.einsum("abi,abi->ab", lines, lines)
    gaps = lengths / (spreads + spreads.T + 1e-3 * np.sqrt(lengths) + 1e-300)
    k = len(gaps)
    pairs, best, source, newest = [], np.full(k, np.inf), np.zeros(k, int), 0
    for _ in range(k - 1):  # Prim's minimum spanning tree
        gaps[:, newest] = best[newest] = np.inf
        source[gaps[newest] < best] = newest
        best = np.minimum(best, gaps[newest])
        newest = int(best.argmin())
        pairs.append((best[newest], source[newest], newest))
    ordered = np.array([pair[1:] for pair in sorted(pairs)])
    if len(ordered) > MOST_PAIRS:  # the narrowest decide most; the widest show any valley at all
        return np.vstack([ordered[: MOST_PAIRS - 4], ordered[-4:]])
    return ordered


def _directions(groups: Groups, pairs: Ints) -> tuple[Floats, Floats, Floats]:
    """For each fold and pair: the first centre, the line to the second, and Fisher's direction."""
    first, second = pairs.T
    starts = groups.fold_means[:, first]
    lines = groups.fold_means[:, second] - starts
    within = groups.fold_covariances[:, first] + groups.fold_covariances[:, second]
    width = lines.shape[-1]
    roundness = 0.02 + SHRINK * width / (groups.counts[first] + groups.counts[second])
    ridge = roundness * np.einsum("fpii->fp", within) / width + 1e-9
    across = np.linalg.solve(within + ridge[..., None, None] * np.eye(width), lines[..., None])[..., 0]
    return starts, lines, across / ((across * lines).sum(axis=-1, keepdims=True) + 1e-12)


def _profiles(sample: Sketch, groups: Groups, pairs: Ints) -> tuple[Floats, Floats]:
    """Running totals of weight, and of its square, along each pair's tube.

    Each row is placed by a direction that was found without it. Otherwise, given enough
    columns, any two halves of a population would look apart.
    """
    alongs, offs = [], []
    edges = np.searchsorted(_folds(len(groups.labels)), np.arange(1, FOLDS))
    folds = zip(np.split(sample.points, edges), *_directions(groups, pairs), strict=True)
    for points, starts, lines, across in folds:
        along = across @ points.T - (across * starts).sum(axis=1)[:, None]
        reach = lines @ points.T - (lines * starts).sum(axis=1)[:, None]
        off = (points**2).sum(axis=1) - 2 * starts @ points.T + (starts**2).sum(axis=1)[:, None]
        off += along * (along * (lines**2).sum(axis=1)[:, None] - 2 * reach)
        alongs.append(along)
        offs.append(off)
    along, off = np.hstack(alongs), np.hstack(offs)
    spreads = [
        (off * (groups.labels == side[:, None])).sum(axis=1) / np.maximum(groups.counts[side], 1)
        for side in pairs.T
    ]
    width = sample.points.shape[1]
    radius = np.mean(spreads, axis=0) * (1 + TUBE / np.sqrt(max(width - 1, 1))) + 1e-6
    along = along * BINS_BETWEEN + BINS_BEYOND
    pair, row = np.nonzero((off <= radius[:, None]) & (along >= 0) & (along < BINS))
    cells = pair * (BINS + 1) + along[pair, row].astype(np.intp) + 1
    totals, variances = (
        np.bincount(cells, weights, len(pairs) * (BINS + 1)).reshape(len(pairs), -1).cumsum(axis=1)
        for weights in (sample.weights[row], sample.weights[row] ** 2)
    )
    return totals, variances


def _deepest(totals: Floats, variances: Floats, peak: int, valley: int) -> tuple[Floats, Floats]:
    """Certainty and depth of the best valley between the centres, against its lower side."""
    starts = np.arange(BINS_BEYOND + 1, BINS_BEYOND + BINS_BETWEEN - valley)
    low = totals[:, starts + valley] - totals[:, starts]
    windows = totals[:, peak:] - totals[:, :-peak]
    left = np.maximum.accumulate(windows, axis=1)[:, starts - peak]
    right = np.maximum.accumulate(windows[:, ::-1], axis=1)[:, ::-1][:, starts + valley]
    high = np.minimum(left, right)
    # What one sampled row weighs on the lower side.
    before = (variances[:, starts + valley] + 1e-12) / (totals[:, starts + valley] + 1e-12)
    after = (variances[:, -1:] - variances[:, starts] + 1e-12) / (totals[:, -1:] - totals[:, starts] + 1e-12)
    unit = np.where(left < right, before, after)
    low, high = low / unit + 1e-9, high / unit + 1e-9
    even = (low + high) / (valley + peak)
    deviance = 2 * (low * np.log(low / valley / even) + high * np.log(high / peak / even))
    certainty = np.sqrt(np.maximum(deviance, 0)) * (low / valley < high / peak)
    depth = 1 - (low / valley + 1 / peak) / ((high + 1) / peak)
    return certainty.max(axis=1), np.maximum(depth.max(axis=1), 0)
