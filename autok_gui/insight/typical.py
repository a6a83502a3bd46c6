"""How typical each point is of its group, and which are the most and least so."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from threadpoolctl import threadpool_limits

from autok_gui.arrays import Bools, Floats, Ints, sample_rows
from autok_gui.methods.partition import blocks, squared_distances, squared_lengths
from autok_gui.methods.results import OUTLIER, Partition
from autok_gui.notices import message
from autok_gui.progress import Progress
from autok_gui.threads import in_threads

CANDIDATES = 40
NEIGHBOURS = 10
REFERENCE_POINTS = 2000
# A new point is unlike its group beyond this many times the distance that holds 99% of it.
UNLIKE = 1.5
FEWEST_FOR_OWN_LIMIT = 30

_Measure = Callable[[Floats], Floats]


@dataclass(frozen=True, eq=False)
class Typicality:
    values: Floats  # the share of the point's group that lies at least as far out; NaN for outliers
    central: tuple[Ints, ...]  # for each group, its most typical points, the best first
    borderline: tuple[Ints, ...]  # and those nearest to belonging elsewhere, or furthest out


def typicality(points: Floats, partition: Partition, progress: Progress) -> Typicality:
    values = np.full(len(points), np.nan, np.float32)
    groups = _members(partition.labels, partition.k)

    def rank(label: int) -> tuple[Ints, Ints]:
        progress.report(label / partition.k, message("typical", "Finding the most typical rows"))
        members = groups[label]
        far = _apply(_measure(points, members, partition, label), points, members, progress)
        order = np.argsort(far)
        ranked = far[order]
        values[members[order]] = _share_beyond(ranked, ranked)
        best = _least(far, min(CANDIDATES, (len(members) + 1) // 2))
        ambiguity = far.copy()
        if partition.k > 1 and partition.model.by_centres:
            ambiguity -= _apply(_to_other_centres(partition, label), points, members, progress)
        ambiguity[best] = -np.inf
        worst = _least(-ambiguity, min(CANDIDATES, len(members) // 2))
        # A row as central as the best ones is not borderline, even in a group of equal rows.
        return members[best], members[worst[far[worst] > far[best[-1]]]]

    with threadpool_limits(1, "blas"):
        found = list(in_threads(rank, range(partition.k)))
    return Typicality(values, tuple(best for best, _ in found), tuple(edge for _, edge in found))


def typicality_of_new(
    points: Floats, partition: Partition, new_points: Floats, new_labels: Ints, progress: Progress
) -> tuple[Floats, Bools]:
    """Each new point's typicality on the fitted points' scale, and whether it is unlike them."""
    values, new_far = np.full(len(new_points), np.nan, np.float32), np.zeros(len(new_points))
    limits, usual = np.zeros(partition.k), np.zeros(partition.k)
    groups = _members(partition.labels, partition.k), _members(new_labels, partition.k)
    for label, (members, arrivals) in enumerate(zip(*groups, strict=True)):
        measure = _measure(points, members, partition, label)
        ranked = np.sort(_apply(measure, points, members, progress))
        new_far[arrivals] = _apply(measure, new_points, arrivals, progress)
        values[arrivals] = _share_beyond(ranked, new_far[arrivals])
        usual[label], limits[label] = np.quantile(ranked, [0.5, 0.99], method="higher")
    unlike = new_labels == OUTLIER
    if partition.k:
        # A small or very tight group says little about how far its future rows may stray.
        small = partition.sizes < FEWEST_FOR_OWN_LIMIT
        floor = np.where(small, np.median(limits), np.median(usual))
        limits = UNLIKE * np.maximum(limits, floor) + 1e-9 * np.abs(partition.centres).max()
        placed = new_labels >= 0
        unlike[placed] = new_far[placed] > limits[new_labels[placed]]
    return values, unlike


def _members(labels: Ints, k: int) -> list[Ints]:
    order = np.argsort(labels, kind="stable")
    return list(np.split(order, np.searchsorted(labels[order], np.arange(k + 1)))[1:-1])


def _measure(points: Floats, members: Ints, partition: Partition, label: int) -> _Measure:
    """Distance from the group's centre or, if that lies outside it as a ring's does, sparseness."""
    centre = partition.centres[label]

    def from_centre(block: Floats) -> Floats:
        return np.sqrt(squared_lengths(block - centre))

    if partition.model.by_centres or len(members) <= 2 * NEIGHBOURS:
        return from_centre
    from scipy.spatial import KDTree

    reference = points[members[sample_rows(len(members), REFERENCE_POINTS)]]
    tree = KDTree(reference)

    def sparseness(block: Floats) -> Floats:
        distances: Floats = tree.query(block, NEIGHBOURS)[0].mean(axis=1)
        return distances

    probes = reference[sample_rows(len(reference), 200)]
    hollow = from_centre(reference).min() > 1.5 * np.quantile(sparseness(probes), 0.75) > 0
    return sparseness if hollow else from_centre


def _to_other_centres(partition: Partition, label: int) -> _Measure:
    others = np.delete(partition.centres, label, axis=0)
    return lambda block: np.sqrt(squared_distances(others, block).min(axis=0))


def _apply(measure: _Measure, points: Floats, members: Ints, progress: Progress) -> Floats:
    found = np.empty(len(members))
    for rows in blocks(len(members), max(64, points.shape[1])):
        progress.check()
        found[rows] = measure(points.take(members[rows], axis=0))
    return found


def _share_beyond(ranked: Floats, distances: Floats) -> Floats:
    return 1 - np.searchsorted(ranked, distances) / len(ranked)


def _least(values: Floats, count: int) -> Ints:
    """Positions of the `count` smallest values in rising order; the earlier one in a tie."""
    candidates = np.flatnonzero(values <= np.partition(values, count - 1)[count - 1])
    return candidates[np.argsort(values[candidates], kind="stable")[:count]]
