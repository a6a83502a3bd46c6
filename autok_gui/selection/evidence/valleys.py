"""Do rows thin out between two neighbouring groups?

Rows in a tube around the line between the two centres are counted along it. One bell-shaped
or flat population cannot dip inside a tube, however it was cut into groups.
"""

from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.methods.partition import blocks, squared_distances
from autok_gui.selection.evidence.moments import FOLDS, Moments, folds, shortest_links
from autok_gui.selection.evidence.sketch import Sketch

BINS_BETWEEN = 20  # from one centre to the other
BINS_BEYOND = 10  # past each centre
BINS = BINS_BETWEEN + 2 * BINS_BEYOND
WINDOWS = ((3, 3), (6, 6), (9, 9), (4, 12))  # widths in bins of (a peak, the valley)
TUBE = 2.0  # how far the squared radius exceeds the pair's mean, given one dimension across
_PLACES = np.transpose(
    [
        (kind, peak, valley, start)
        for kind, (peak, valley) in enumerate(WINDOWS)
        for start in range(BINS_BEYOND + 1, BINS_BEYOND + BINS_BETWEEN - valley)
    ]
)
SHRINK = 2.0  # rows' worth of roundness added to a covariance, for each dimension


@dataclass(frozen=True, eq=False)
class Valleys:
    pairs: Ints  # p × 2
    certainty: Floats  # a z-score: how surely the valley is lower than both sides
    depth: Floats  # 0 for none, 1 for empty


def find_valleys(sample: Sketch, groups: Moments) -> Valleys:
    pairs = _neighbours(groups)
    batches = blocks(len(pairs), len(sample.rows))
    totals, variances = np.hstack([_profiles(sample, groups, pairs[batch]) for batch in batches])
    return Valleys(pairs, *_deepest(totals, variances))


def _neighbours(groups: Moments) -> Ints:
    """The pairs that link all groups by the narrowest gaps, measured in the groups' spreads."""
    lengths = squared_distances(groups.means, groups.means)
    lines = groups.means - groups.means[:, None]
    spreads = np.sqrt(np.maximum(((lines @ groups.covariances) * lines).sum(axis=2), 0))
    return shortest_links(lengths / (spreads + spreads.T + 1e-3 * np.sqrt(lengths) + 1e-300))


def _directions(groups: Moments, pairs: Ints) -> tuple[Floats, Floats, Floats]:
    """For each fold and pair: the first centre, the line to the second, and Fisher's direction."""
    first, second = pairs.T
    starts = groups.fold_means[:, first]
    lines = groups.fold_means[:, second] - starts
    within = groups.fold_covariances[:, first] + groups.fold_covariances[:, second]
    width = lines.shape[-1]
    roundness = 0.02 + SHRINK * width / (groups.counts[first] + groups.counts[second])
    ridge = roundness * np.einsum("fpii->fp", within) / width + 1e-9
    within += ridge[..., None, None] * np.eye(width)
    across = np.linalg.solve(within, lines[..., None])[..., 0]
    return starts, lines, across / ((across * lines).sum(axis=-1, keepdims=True) + 1e-12)


def _profiles(sample: Sketch, groups: Moments, pairs: Ints) -> tuple[Floats, Floats]:
    """Running totals of weight, and of its square, along each pair's tube.

    Each row is placed by a direction that was found without it. Otherwise, given enough
    columns, any two halves of a population would look apart.
    """
    alongs, offs = [], []
    edges = np.searchsorted(folds(len(groups.labels)), np.arange(1, FOLDS))
    by_fold = zip(np.split(sample.points, edges), *_directions(groups, pairs), strict=True)
    for points, starts, lines, across in by_fold:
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


def _deepest(totals: Floats, variances: Floats) -> tuple[Floats, Floats]:
    """Certainty and depth of the best valley between the centres, against its lower side."""
    kind, peak, valley, starts = _PLACES
    low = totals[:, starts + valley] - totals[:, starts]
    windows = np.zeros((len(totals), len(WINDOWS), BINS))
    for at, (width, _) in enumerate(WINDOWS):
        windows[:, at, : BINS + 1 - width] = totals[:, width:] - totals[:, :-width]
    left = np.maximum.accumulate(windows, axis=2)[:, kind, starts - peak]
    right = np.maximum.accumulate(windows[..., ::-1], axis=2)[..., ::-1][:, kind, starts + valley]
    high = np.minimum(left, right)
    # What one sampled row weighs on the lower side.
    before = (variances[:, starts + valley] + 1e-12) / (totals[:, starts + valley] + 1e-12)
    after = (variances[:, -1:] - variances[:, starts] + 1e-12) / (
        totals[:, -1:] - totals[:, starts] + 1e-12
    )
    unit = np.where(left < right, before, after)
    low, high = low / unit + 1e-9, high / unit + 1e-9
    even = (low + high) / (valley + peak)
    deviance = 2 * (low * np.log(low / valley / even) + high * np.log(high / peak / even))
    certainty = np.sqrt(np.maximum(deviance, 0)) * (low / valley < high / peak)
    depth = 1 - (low / valley + 1 / peak) / ((high + 1) / peak)
    return certainty.max(axis=1), np.maximum(depth.max(axis=1), 0)
