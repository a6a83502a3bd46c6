"""How well each group comes back when the rows are drawn again (Hennig's clusterwise Jaccard)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.methods.results import Partition
from autok_gui.notices import UserError, message
from autok_gui.progress import Progress

ROUNDS = 20
KEPT_SHARE = 0.8  # drawn without replacement: repeated rows would mislead DBSCAN and linkages
MOST_ROWS = 5000
STABLE = 0.85
DISSOLVED = 0.6


@dataclass(frozen=True, eq=False)
class Stability:
    """At least STABLE is a group to rely on; under DISSOLVED it does not come back."""

    jaccard: Floats  # for each group, 0 to 1; NaN if too few of its rows were ever drawn
    rounds: int
    rows: int  # in each round


def stability(
    partition: Partition,
    refit: Callable[[Ints], Partition],
    seed: int,
    progress: Progress,
    most_rows: int = MOST_ROWS,
) -> Stability:
    """`refit` clusters the given rows by the same method, with the same k if it takes one."""
    rng = np.random.default_rng(seed)
    size = min(most_rows, int(np.ceil(KEPT_SHARE * len(partition.labels))))
    totals, seen = np.zeros(partition.k), np.zeros(partition.k)
    rounds = 0
    for done in range(ROUNDS):
        progress.report(done / ROUNDS, message("resampling", "Grouping other draws of the rows"))
        rows = np.sort(rng.choice(len(partition.labels), size, replace=False))
        try:
            again = refit(rows)
        except UserError:  # for example, a draw with fewer distinct rows than groups
            continue
        overlaps, drawn = _best_overlaps(partition.labels[rows], partition.k, again)
        # A group that the sample all but missed says nothing about its stability.
        judged = drawn >= np.minimum(5, partition.sizes / 2)
        totals += overlaps * judged
        seen += judged
        rounds += 1
    jaccard = np.divide(totals, seen, out=np.full(partition.k, np.nan), where=seen > 0)
    return Stability(jaccard, rounds, size)


def _best_overlaps(labels: Ints, k: int, again: Partition) -> tuple[Floats, Ints]:
    """Each group's Jaccard index with its best match, and how many of its rows were drawn."""
    shared = np.zeros((k + 1, again.k + 1), np.int64)  # outliers land in the last row and column
    np.add.at(shared, (labels, again.labels), 1)
    drawn = shared.sum(axis=1)
    either = drawn[:, None] + shared.sum(axis=0) - shared
    overlaps = (shared / np.maximum(either, 1))[:-1, :-1]
    return overlaps.max(axis=1, initial=0), drawn[:-1]
