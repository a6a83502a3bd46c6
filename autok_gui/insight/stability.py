"""How well each group comes back when the rows are drawn again (Hennig's clusterwise Jaccard)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.methods.kmeans.sample import Precision, Stop, WeightedSample
from autok_gui.methods.results import OUTLIER, Partition
from autok_gui.methods.sampled.sample import principal_axes
from autok_gui.methods.strata import stratified_rows
from autok_gui.notices import UserError, message
from autok_gui.progress import Progress

ROUNDS = 20
KEPT_SHARE = 0.8  # drawn without replacement: repeated rows would mislead DBSCAN and linkages
STABLE = 0.85
REPRODUCIBLE = 0.75
DISSOLVED = 0.6

FEWEST_ROWS, POOL_ROWS, POOL_CELLS = 500, 4000, 1_000_000
FEWEST_DRAWN = 50
STARTS = 16
MOST_FOUND_AFRESH = 8  # with more groups, so few starts would miss even perfect ones
STOP = Stop(2e-4, 30)


@dataclass(frozen=True, eq=False)
class Stability:
    """At least STABLE is a group to rely on; under DISSOLVED it does not come back."""

    jaccard: Floats  # for each group, 0 to 1; NaN if too few of its rows were ever drawn
    overall: float  # the same, averaged over the rows
    together: float  # the share of rows that land with most of their own group
    rounds: int
    rows: int  # in each round


def stability(
    labels: Ints, refit: Callable[[Ints], Ints], seed: int, progress: Progress, most_rows: int
) -> Stability:
    """`refit` labels the given rows by the same method, with the same k if it takes one."""
    rng = np.random.default_rng(seed)
    sizes = np.bincount(labels - OUTLIER)[1:]
    size = min(most_rows, int(np.ceil(KEPT_SHARE * len(labels))))
    totals, seen = np.zeros(len(sizes)), np.zeros(len(sizes))
    rounds = together = placed = 0
    for done in range(ROUNDS):
        progress.report(done / ROUNDS, message("resampling", "Grouping other draws of the rows"))
        rows = np.sort(rng.choice(len(labels), size, replace=False))
        try:
            again = refit(rows)
        except UserError:  # for example, a draw with fewer distinct rows than groups
            continue
        # Outliers land in the last row and column.
        shared = np.zeros((len(sizes) + 1, int(again.max()) + 2), np.int64)
        np.add.at(shared, (labels[rows], again), 1)
        drawn = shared.sum(axis=1)
        overlaps = shared / np.maximum(drawn[:, None] + shared.sum(axis=0) - shared, 1)
        # A group that the sample all but missed says nothing about its stability.
        judged = drawn[:-1] >= np.minimum(5, sizes / 2).clip(0.5)
        totals += overlaps[:-1, :-1].max(axis=1, initial=0) * judged
        seen += judged
        # From both sides, since two groups that merge have not both come back.
        inner = shared[:-1, :-1]
        together += np.minimum(*(inner.max(axis=at, initial=0).sum() for at in (0, 1)))
        rounds, placed = rounds + 1, placed + drawn[:-1].sum()
    jaccard = np.divide(totals, seen, out=np.full(len(sizes), np.nan), where=seen > 0)
    overall = np.nan_to_num(jaccard) @ sizes / max(1, sizes @ (seen > 0))
    return Stability(jaccard, float(overall), float(together / max(1, placed)), rounds, size)


def kmeans_stability(
    points: Floats, partition: Partition, seed: int, progress: Progress
) -> Stability:
    """On principal components, and on halves of the rows, which share few of their accidents."""
    rng, k = np.random.default_rng(seed), partition.k
    most = max(FEWEST_ROWS, min(POOL_ROWS, POOL_CELLS // points.shape[1]))
    pool = stratified_rows(partition, most, 1, seed)
    origin, axes = principal_axes(points[pool], rng, progress)
    scores, own = (points[pool] - origin) @ axes, (partition.centres - origin) @ axes

    def refit(rows: Ints) -> Ints:
        drawn = WeightedSample(scores[rows], np.ones(len(rows)), Precision.SINGLE)
        starts = drawn.spread_starts(STARTS, k, rng)
        if k > MOST_FOUND_AFRESH:
            starts[0] = own
        found: Ints = drawn.distances(drawn.race(starts, STOP, progress).centres).argmin(axis=0)
        return found

    half = max(len(pool) // 2, FEWEST_DRAWN)
    return stability(partition.labels[pool], refit, seed, progress, half)
