"""How dense a sample is, and where it thins out.

Single linkage on max(distance, either row's neighbour distance) joins two core rows at exactly
the eps at which DBSCAN joins them, so one tree holds DBSCAN's answer for every eps. This is the
mutual reachability tree of Campello, Moulavi and Sander (2013).
"""

from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.methods.hierarchical.dendrogram import leaf_order
from autok_gui.methods.partition import blocks, squared_distances
from autok_gui.methods.results import OUTLIER
from autok_gui.progress import Progress


@dataclass(frozen=True, eq=False)
class DensityTree:
    min_points: int
    distances: Floats  # between all rows
    reach: Floats  # the eps at which each row becomes a core row
    position: Ints  # of each row among the tree's leaves
    joins: Floats  # the eps at which each leaf joins the next
    dimension: float  # about 1 where rows lie along lines, 2 on sheets, and so on
    wide_dimension: float  # the same from further off, where a thick ring is a line too

    def labels_at(self, eps: float) -> Ints:
        runs = np.concatenate([[0], np.cumsum(self.joins > eps)])[self.position]
        core = self.reach <= eps
        labels = np.full(len(core), OUTLIER)
        labels[core] = np.unique(runs[core], return_inverse=True)[1]
        others = np.flatnonzero(~core)
        near = (self.distances[others] <= eps) & core
        labels[others] = np.where(near.any(axis=1), labels[near.argmax(axis=1)], OUTLIER)
        return labels

    def weigh(self, labels: Ints) -> tuple[Floats, Floats]:
        """Each group's share of the rows, and its strength against the groups denser than it.

        Strength is roughly how many standard errors denser a group is than the gap around it.
        """
        groups = [np.flatnonzero(labels == label) for label in np.unique(labels[labels >= 0])]
        groups = [rows[np.argsort(self.reach[rows], kind="stable")] for rows in groups]
        # A row a quarter of the way down stands for the group: the very densest is a fluke.
        groups.sort(key=lambda rows: float(self.reach[rows[len(rows) // 4]]))
        peaks = np.array([self.position[rows[0]] for rows in groups])
        strengths = np.full(len(groups), np.inf)
        for rank, rows in enumerate(groups[1:], 1):
            strengths[rank] = self._strength(rows, self._gap(peaks[rank], peaks[:rank]))
        return np.array([len(rows) for rows in groups]) / len(labels), strengths

    def _gap(self, leaf: int, others: Ints) -> float:
        """The least eps at which `leaf` is in one group with any of the `others`."""
        before, after = others[others < leaf], others[others > leaf]
        left = self.joins[before.max() : leaf].max() if len(before) else np.inf
        right = self.joins[leaf : after.min()].max() if len(after) else np.inf
        return float(min(left, right))

    def _strength(self, densest_first: Ints, gap: float) -> float:
        inner = densest_first[: len(densest_first) // 2 + 1]
        probes = inner[:: len(inner) // 25 + 1]
        crowd = (self.distances[probes] < gap).sum(axis=1).mean() / self.min_points
        # A small group cannot be crowded, but it can be far away.
        remoteness = gap / max(float(self.reach[probes[len(probes) // 2]]), gap * 1e-6, 1e-30)
        contrast = max(crowd, remoteness ** min(self.dimension, 10), 1)
        precision = (self.min_points - 1) ** 0.5
        # One chance gap cuts a line, but on a sheet it would have to run all round the group.
        thinness = np.clip((1.7 - self.wide_dimension) / 0.7, 0, 1)
        return float(np.log(contrast) * precision / (1 + 0.8 * thinness**2))


def density_tree(sample: Floats, min_points: int, progress: Progress) -> DensityTree:
    from scipy.cluster.hierarchy import linkage

    count = len(sample)
    distances = np.empty((count, count), np.float32)
    closest = np.empty((count, min_points), np.float32)
    for rows in blocks(count, count):
        progress.check()
        distances[rows] = np.sqrt(squared_distances(sample[rows], sample))
        closest[rows] = np.sort(np.partition(distances[rows], min_points - 1)[:, :min_points])
    reach = closest[:, -1]
    pairs = np.empty(count * (count - 1) // 2)
    start = 0
    for row in range(count - 1):
        stop = start + count - row - 1
        np.maximum(distances[row, row + 1 :], reach[row + 1 :], out=pairs[start:stop])
        np.maximum(pairs[start:stop], reach[row], out=pairs[start:stop])
        start = stop
    progress.check()
    position, joins = leaf_order(linkage(pairs, "single"))
    dimension = _dimension(closest)
    wide = _wide_dimension(distances, min_points) or dimension
    return DensityTree(min_points, distances, reach, position, joins, dimension, wide)


def _dimension(closest: Floats) -> float:
    """Levina and Bickel's estimate, from how fast neighbours thin out with distance."""
    apart = closest[(closest[:, 1:] > 0).all(axis=1), 1:]
    ratios = np.log(apart[:, -1:] / apart[:, :-1])
    return float(1 / ratios.mean()) if ratios.any() else 1.0


def _wide_dimension(distances: Floats, near: int) -> float | None:
    """From how much further it is to four times as many neighbours."""
    far = min(4 * near, len(distances) // 2)
    if far <= near:
        return None
    probes = np.sort(distances[:: max(1, len(distances) // 200)])[:, [near - 1, far - 1]]
    growth = np.median(np.diff(np.log(np.maximum(probes, 1e-30))))
    return float(np.log(far / near) / growth) if growth else None
