"""Rank the k of one sweep of compact groups. See docs/choosing-k.md."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Floats, sample_rows
from autok_gui.methods.criterion import bands
from autok_gui.methods.partition import squared_distances
from autok_gui.methods.results import Partition
from autok_gui.progress import Progress
from autok_gui.selection.evidence.signals import (
    EMPTY,
    Evidence,
    count_gaps,
    elbows,
    gather,
    signals,
)

# From benchmarks/choosing_k_weights.py, which sees generated tables only.
WEIGHTS = {
    "round_shortfall": -0.7,
    "shared_shortfall": -4.8,
    "own_shortfall": -1.9,
    "elbow": 0.9,
    "valleys": 1.6,
    "connectivity": -2.4,
    "uncertainty": -22.7,
    "sliver": -0.9,
    "few_rows": -2.3,
    "halves": -1.7,
}
NEARNESS = 3  # points off a runner-up for each unit of log k between it and the best
FEWEST_ROWS_A_GROUP = 3  # on average
MOST_PARTS = 8  # in a split of rows that have no groups
# Set on generated tables with more groups than the range holds.
MOSTLY = 0.7  # of the borders are gaps
MANY_MORE = 1.5  # times as many gaps as the best score's k has borders
BRIDGED = 0.6  # the mean connectivity from which borders are only cuts
GLANCE_ROWS = 300  # few enough for a few milliseconds
GLANCE_SILHOUETTE_WEIGHT = 6  # gives it about as much say as the elbow


@dataclass(frozen=True, eq=False)
class Ranking:
    evidence: dict[int, Evidence]  # for every k
    merits: dict[int, dict[str, float]]  # for every k, the points from each signal
    scores: dict[int, float]  # for the k that may be recommended
    outgrown: bool  # the range holds too few groups

    @property
    def top(self) -> int:
        return max(self.scores)

    @property
    def best(self) -> int:
        return self.top if self.outgrown else max(self.scores, key=self.scores.__getitem__)

    def in_order(self, grouped: bool) -> list[int]:
        """The best k, then the others, with a preference for those near it."""
        ks = sorted(self.scores, key=lambda k: -self.scores[k])
        if grouped and self.outgrown:
            return list(dict.fromkeys([self.best, *ks]))
        best, *others = ks if grouped else [k for k in ks if k <= MOST_PARTS] or ks
        others.sort(key=lambda k: NEARNESS * abs(np.log(k / best)) - self.scores[k])
        return [best, *others]

    @property
    def elbows(self) -> dict[int, float]:
        return {k: each.elbow for k, each in self.evidence.items()}


def rank_ks(
    points: Floats, partitions: Sequence[Partition], seed: int, progress: Progress
) -> Ranking:
    """The partitions rise in k from at least 2."""
    evidence = gather(points, partitions, seed, progress)
    by_k, found = {each.k: each for each in evidence}, signals(evidence)
    merits = {
        k: {name: weight * float(found[name][i]) for name, weight in WEIGHTS.items()}
        for i, k in enumerate(by_k)
    }
    scores = {k: sum(merits[k].values()) for k in _candidates(partitions)}
    # With more groups than were tried, no k fits well, but the top one still cuts along gaps.
    top, best = by_k[max(scores)], max(scores, key=scores.__getitem__)
    outgrown = cuts_along_gaps(top) and count_gaps(top) >= MANY_MORE * (best - 1)
    return Ranking(by_k, merits, scores, outgrown)


def provisional_k(points: Floats, partitions: Sequence[Partition]) -> int:
    """A first answer in a few milliseconds, from the elbow and a rough silhouette."""
    candidates = _candidates(partitions)
    if len(candidates) == 1:
        return candidates[0]
    sample = points[sample_rows(len(points), GLANCE_ROWS)]
    scores = {
        each.k: elbow + GLANCE_SILHOUETTE_WEIGHT * _rough_silhouette(sample, each.centres)
        for each, elbow in zip(partitions, elbows(partitions), strict=True)
        if each.k in candidates
    }
    return max(scores, key=scores.__getitem__)


def _candidates(partitions: Sequence[Partition]) -> list[int]:
    ks = [band.k for band in bands(partitions)]
    return [k for k in ks if k * FEWEST_ROWS_A_GROUP <= len(partitions[0].labels)] or [min(ks)]


def cuts_along_gaps(evidence: Evidence) -> bool:
    mostly_gaps = count_gaps(evidence) >= MOSTLY * (evidence.k - 1)
    # The pieces of a ring or a thread have valleys too, but shallow and bridged ones.
    deep = np.median(evidence.valleys.depth) > EMPTY
    return bool(mostly_gaps and deep and evidence.connectivity.mean() < BRIDGED)


def _rough_silhouette(sample: Floats, centres: Floats) -> float:
    nearest, second = np.sqrt(np.sort(squared_distances(sample, centres))[:, :2]).T
    return float(np.mean(1 - nearest / (second + 1e-300)))
