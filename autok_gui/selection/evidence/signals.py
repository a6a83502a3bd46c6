"""What the rows say about each k, and the signals that the choice of k weighs."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.methods.results import Partition
from autok_gui.notices import message
from autok_gui.progress import Progress
from autok_gui.selection.evidence.connectivity import border_connectivity, nearest_neighbours
from autok_gui.selection.evidence.gaussians import GaussianFits, fit_gaussians
from autok_gui.selection.evidence.moments import measure_moments
from autok_gui.selection.evidence.sketch import sketch
from autok_gui.selection.evidence.valleys import Valleys, find_valleys

# A gap is a valley with a z-score that chance seldom reaches, and under a third of the rows.
GAP_CERTAINTY = 3.0
GAP_DEPTH = 0.7
# Stricter, since the choice of k looks at every border of every k.
SURE = 4.0
EMPTY = 0.8
FEW_ROWS = 10  # a smaller group is more often strays than a kind of its own
LOOK_AHEAD = 3  # a fit is compared with those of up to this many times as many groups


@dataclass(frozen=True, eq=False)
class Evidence:
    k: int
    sizes: Ints
    elbow: float
    valleys: Valleys
    connectivity: Floats
    gaussians: GaussianFits


def count_gaps(evidence: Evidence) -> int:
    valleys = evidence.valleys
    return int(np.sum((valleys.certainty > GAP_CERTAINTY) & (valleys.depth > GAP_DEPTH)))


def count_dips(evidence: Evidence) -> int:
    """Valleys of any depth that are unlikely to be chance."""
    return int(np.sum(evidence.valleys.certainty > GAP_CERTAINTY))


def gather(
    points: Floats, partitions: Sequence[Partition], seed: int, progress: Progress
) -> list[Evidence]:
    """The partitions rise in k from at least 2."""
    sample = sketch(points, partitions[-1], seed, progress)
    links = nearest_neighbours(sample, partitions[-1].k)
    activity = message("judging", "Checking which number of groups fits best")
    found: list[Evidence] = []
    for partition, elbow in zip(partitions, elbows(partitions), strict=True):
        progress.report(len(found) / len(partitions), activity)
        groups = measure_moments(sample, partition.labels, partition.k)
        valleys, connectivity = (
            find_valleys(sample, groups),
            border_connectivity(sample, groups, links),
        )
        gaussians = fit_gaussians(sample, groups)
        found.append(
            Evidence(partition.k, partition.sizes, elbow, valleys, connectivity, gaussians)
        )
    return found


def elbows(partitions: Sequence[Partition]) -> Floats:
    """The log of how many times faster L1 falls just before each k than just after it."""
    first = partitions[0]
    middle = np.average(first.centres, axis=0, weights=first.sizes)
    total = first.l1 + first.sizes @ ((first.centres - middle) ** 2).sum(axis=1)
    left = np.array([total, *(partition.l1 for partition in partitions)]) / (total or 1)
    steps = np.diff([1, *(partition.k for partition in partitions)])
    falls = np.log(np.maximum(-np.diff(np.log(left + 1e-9)) / steps, 1e-4))
    # Where a neighbouring k was not fitted, there is no telling.
    bends: Floats = -np.diff(falls, append=falls[-1]) * (steps == 1)
    return bends


def signals(evidence: Sequence[Evidence]) -> dict[str, Floats]:
    """For each k. Only differences between the k of one table mean anything."""
    ks = np.array([each.k for each in evidence])
    round_fit, shared_fit, own_fit, uncertainty = np.array(
        [
            (
                e.gaussians.round_fit,
                e.gaussians.shared_fit,
                e.gaussians.own_fit,
                e.gaussians.uncertainty,
            )
            for e in evidence
        ]
    ).T
    sure = [(1 + np.tanh(each.valleys.certainty - SURE)) / 2 for each in evidence]
    return {
        "round_shortfall": np.log(_shortfall(ks, round_fit) + 0.02),
        "shared_shortfall": np.sqrt(_shortfall(ks, shared_fit)),
        "own_shortfall": np.sqrt(_shortfall(ks, own_fit)),
        "elbow": np.array([each.elbow for each in evidence]),
        "valleys": np.log1p([each.sum() for each in sure]),
        "connectivity": np.sqrt([each.connectivity.sum() for each in evidence]),
        "uncertainty": np.sqrt(uncertainty),
        "sliver": np.array([_sliver(each) for each in evidence]),
        "few_rows": np.sqrt(
            [np.log(FEW_ROWS / e.sizes.clip(max=FEW_ROWS)).sum() for e in evidence]
        ),
        "halves": (ks == 2) * 1.0,
    }


def _shortfall(ks: Ints, fits: Floats) -> Floats:
    """How much better some other k fits, among those not far above each k.

    On many real tables the fit rises for ever. Carrying its trend past the top of the range
    keeps the top from winning only because nothing was tried beyond it.
    """
    start = len(ks) * 2 // 3
    trend = max(0, fits[-1] - fits[start]) / (np.log(ks[-1] / ks[start]) or 1)
    limits = LOOK_AHEAD * ks + 1
    best = np.maximum.accumulate(fits)[np.searchsorted(ks, limits, side="right") - 1]
    beyond = np.where(limits > ks[-1], fits[-1] + trend * np.log(limits / ks[-1]), -np.inf)
    shortfall: Floats = np.maximum(best, beyond) - fits
    return shortfall


def _sliver(evidence: Evidence) -> float:
    """The log of how far the smallest group is below the average size, unless it stands alone."""
    valleys = evidence.valleys
    touching = valleys.pairs[(valleys.certainty < SURE) | (valleys.depth < EMPTY)]
    average = evidence.sizes.mean()
    return float(np.log(average / evidence.sizes[touching].astype(float).min(initial=average)))
