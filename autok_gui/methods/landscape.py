"""How dense a sample is, and where it thins out. Suggests DBSCAN's eps and judges its groups.

Single linkage on max(distance, either row's neighbour distance) joins two core rows at exactly
the eps at which DBSCAN joins them, so one tree holds DBSCAN's answer for every eps.
"""

from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.methods.partition import blocks, squared_distances
from autok_gui.methods.results import OUTLIER, Verdict
from autok_gui.progress import Progress

LANDSCAPE_ROWS = 2_500
EPS_CANDIDATES = 60
# A group's strength is roughly how many standard errors denser it is than the gap around it.
REAL_STRENGTH = 3.0
CLEAR_STRENGTH = 4.0
CLEAR_SHARE = 0.8
WEAK_SHARE = 0.5
# Doubling eps must improve the score by this share, or it only swallows outliers.
DOUBLING_COST = 0.015
ONE_GROUP_SHARE = 0.98


@dataclass(frozen=True, eq=False)
class Landscape:
    min_points: int
    distances: Floats  # between all rows
    reach: Floats  # the eps at which each row becomes a core row
    position: Ints  # of each row among the tree's leaves
    joins: Floats  # the eps at which each leaf joins the next


def usual_min_points(sample: Floats) -> int:
    """Enough to tell a dip in density from chance, and more when rows repeat."""
    rows, width = sample.shape
    plain = max(4, round(rows**0.5 / 3.5), min(width + 1, rows // 25))
    repeats = rows / len(np.unique(sample, axis=0))
    return int(min(rows, max(plain, min(round(plain * repeats), rows // 25))))


def survey(sample: Floats, min_points: int, progress: Progress) -> Landscape:
    import fastcluster

    count = len(sample)
    distances = np.empty((count, count), np.float32)
    reach = np.empty(count, np.float32)
    for rows in blocks(count, count):
        progress.check()
        distances[rows] = np.sqrt(squared_distances(sample[rows], sample))
        reach[rows] = np.partition(distances[rows], min_points - 1)[:, min_points - 1]
    pairs = np.empty(count * (count - 1) // 2)
    start = 0
    for row in range(count - 1):
        stop = start + count - row - 1
        pairs[start:stop] = np.maximum(distances[row, row + 1 :], reach[row + 1 :].clip(reach[row]))
        start = stop
    progress.check()
    position, joins = leaf_order(fastcluster.linkage(pairs, "single", preserve_input=False))
    return Landscape(min_points, distances, reach, position, joins)


def leaf_order(merges: Floats) -> tuple[Ints, Floats]:
    count = len(merges) + 1
    sizes = [1] * count + merges[:, 3].astype(int).tolist()
    first = [0] * (2 * count - 1)
    joins = np.empty(count - 1)
    for step, (left, right) in reversed(list(enumerate(merges[:, :2].astype(int).tolist()))):
        first[left] = first[count + step]
        first[right] = first[left] + sizes[left]
        joins[first[right] - 1] = merges[step, 2]
    return np.array(first[:count]), joins


def unrounded(sample: Floats, seed: int) -> Floats:
    """Spread repeated values over their rounding step, or each step would look like a gap."""
    rng = np.random.default_rng(seed)
    spread = sample.copy()
    for column in spread.T:
        values = np.unique(column)
        if 1 < len(values) <= len(column) / 2:
            column += np.median(np.diff(values)) * rng.uniform(-0.5, 0.5, len(column))
    return spread


def suggest_eps(actual: Landscape, smooth: Landscape, progress: Progress) -> float:
    """The eps that puts the most rows in the most real groups; failing that, in one group."""
    low = max(np.quantile(actual.reach, 0.2), actual.joins.max() * 1e-4)
    if low <= 0:
        return 1.0  # all rows are the same, so any eps will do
    candidates = np.geomspace(low, max(low, actual.joins.max()), EPS_CANDIDATES) * 1.001
    scores = np.zeros(len(candidates))
    for index, eps in enumerate(candidates):
        progress.check()
        scores[index] = _score(smooth, _labels_at(actual, eps))
    if scores.max() <= 0:
        whole = np.quantile(actual.joins, ONE_GROUP_SHARE) * 1.001
        wide = (eps for eps in candidates if eps >= whole and _labels_at(actual, eps).max() == 0)
        return float(next(wide, candidates[-1]))
    return float(candidates[np.argmax(scores * (1 - DOUBLING_COST) ** np.log2(candidates / low))])


def judge(smooth: Landscape, labels: Ints) -> Verdict:
    """How well dips in density back these groups, whatever their shape."""
    shares, strengths = _groups(smooth, labels)
    for verdict, strength, share in (
        (Verdict.CLEAR, CLEAR_STRENGTH, CLEAR_SHARE),
        (Verdict.WEAK, REAL_STRENGTH, WEAK_SHARE),
    ):
        strong = shares[strengths >= strength]
        if len(strong) > 1 and strong.sum() >= share:
            return verdict
    return Verdict.NONE


def _labels_at(land: Landscape, eps: float) -> Ints:
    runs = np.concatenate([[0], np.cumsum(land.joins > eps)])[land.position]
    core = land.reach <= eps
    labels = np.full(len(core), OUTLIER)
    labels[core] = np.unique(runs[core], return_inverse=True)[1]
    others = np.flatnonzero(~core)
    near = land.distances[others] <= eps
    near &= core
    labels[others] = np.where(near.any(axis=1), labels[near.argmax(axis=1)], OUTLIER)
    return labels


def _score(smooth: Landscape, labels: Ints) -> float:
    shares, strengths = _groups(smooth, labels)
    real = shares[strengths >= REAL_STRENGTH]
    covered = real.sum()
    if len(real) < 2 or covered < WEAK_SHARE:
        return 0.0
    # The number of equal groups that would be as informative as these.
    variety = np.exp(-(real / covered * np.log(real / covered)).sum())
    return float(variety**0.5 * covered**1.5 * len(real) / len(shares))


def _groups(land: Landscape, labels: Ints) -> tuple[Floats, Floats]:
    """Each group's share of the rows, and its strength against the groups denser than it."""
    groups = [np.flatnonzero(labels == label) for label in np.unique(labels[labels >= 0])]
    groups = [rows[np.argsort(land.reach[rows], kind="stable")] for rows in groups]
    # A row a quarter of the way down stands for the group: the very densest is a fluke.
    groups.sort(key=lambda rows: land.reach[rows[len(rows) // 4]])
    peaks = np.array([land.position[rows[0]] for rows in groups])
    strengths = np.full(len(groups), np.inf)
    for rank, rows in enumerate(groups[1:], 1):
        gap = _join_with_any(land, peaks[rank], peaks[:rank])
        inner = rows[: len(rows) // 2 + 1]
        probes = inner[:: len(inner) // 25 + 1]
        crowd = np.median((land.distances[probes] < gap).sum(axis=1)) / land.min_points
        # A small group cannot be crowded, but it can be far away.
        remoteness = gap / max(np.median(land.reach[probes]), gap * 1e-6, 1e-30)
        chance = land.min_points**-0.5
        strengths[rank] = np.log(max(crowd, remoteness, 1)) / chance
    return np.array([len(rows) for rows in groups]) / len(labels), strengths


def _join_with_any(land: Landscape, leaf: int, others: Ints) -> float:
    """The least eps at which `leaf` is in one group with any of the `others`."""
    before, after = others[others < leaf], others[others > leaf]
    left = land.joins[before.max() : leaf].max() if len(before) else np.inf
    right = land.joins[leaf : after.min()].max() if len(after) else np.inf
    return float(min(left, right))
