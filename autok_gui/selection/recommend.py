"""Recommend a k, and say how clearly each k separates the rows. See docs/choosing-k.md."""

from collections.abc import Sequence

import numpy as np
from threadpoolctl import threadpool_limits

from autok_gui.arrays import Floats, sample_rows
from autok_gui.methods.criterion import bands
from autok_gui.methods.partition import squared_distances
from autok_gui.methods.results import Partition, Verdict
from autok_gui.progress import Progress
from autok_gui.selection.evidence.signals import EMPTY, Evidence, elbows, gather, signals
from autok_gui.selection.reasons import why_groups, why_not, why_the_top
from autok_gui.selection.results import Recommendation
from autok_gui.selection.verdict import count_gaps, has_groups, judge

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
GLANCE_ROWS = 300
GLANCE_SILHOUETTE_WEIGHT = 6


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


def recommend(
    points: Floats, partitions: Sequence[Partition], seed: int, progress: Progress
) -> Recommendation:
    """The partitions rise in k. A lone one may have a single group."""
    if partitions[-1].k < 2:
        return Recommendation(partitions[-1].k, None, {partitions[-1].k: Verdict.NONE}, ())
    # The matrices are small, and the library's threads would cost more than they save.
    with threadpool_limits(1, "blas"):
        evidence = gather(points, partitions, seed, progress)
    return _choose(evidence, _candidates(partitions))


def _choose(evidence: Sequence[Evidence], candidates: Sequence[int]) -> Recommendation:
    by_k, found = {each.k: each for each in evidence}, signals(evidence)
    points = {
        k: {name: weight * float(found[name][i]) for name, weight in WEIGHTS.items()}
        for i, k in enumerate(by_k)
    }
    scores = {k: sum(points[k].values()) for k in candidates}
    ranked = sorted(scores, key=lambda k: -scores[k])
    top = max(ranked)
    outgrown = _outgrows_range(by_k[top], ranked[0])
    grouped = outgrown or has_groups(by_k[ranked[0]], evidence)
    if not grouped:
        ranked = [k for k in ranked if k <= MOST_PARTS] or ranked
    best, *others = [top, ranked[0]] if outgrown else ranked
    runner_up = max(
        others, key=lambda k: scores[k] - NEARNESS * abs(np.log(k / best)), default=None
    )

    verdicts = {k: judge(each, best) if grouped else Verdict.NONE for k, each in by_k.items()}
    reasons = [why_groups(by_k[best], verdicts[best])]
    if outgrown:
        reasons.append(why_the_top())
    elif runner_up and grouped:
        leads = {name: points[best][name] - points[runner_up][name] for name in WEIGHTS}
        reasons.append(why_not(runner_up, best, leads))
    return Recommendation(best, runner_up, verdicts, tuple(reasons))


def _candidates(partitions: Sequence[Partition]) -> list[int]:
    ks = [band.k for band in bands(partitions)]
    return [k for k in ks if k * FEWEST_ROWS_A_GROUP <= len(partitions[0].labels)] or [min(ks)]


def _outgrows_range(top: Evidence, best: int) -> bool:
    """With more groups than were tried, no k fits well, but the top one still cuts along gaps."""
    mostly_gaps = count_gaps(top) >= max(0.7 * (top.k - 1), 1.5 * (best - 1))
    # The pieces of a ring or a thread have valleys too, but shallow and bridged ones.
    return bool(
        mostly_gaps and np.median(top.valleys.depth) > EMPTY and top.connectivity.mean() < 0.6
    )


def _rough_silhouette(sample: Floats, centres: Floats) -> float:
    nearest, second = np.sqrt(np.sort(squared_distances(sample, centres))[:, :2]).T
    return float(np.mean(1 - nearest / (second + 1e-300)))
