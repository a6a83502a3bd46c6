"""K-means on one column, where groups are runs of values: dynamic programming (Fisher, 1958)."""

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.progress import Progress

# Time and memory grow with the square of the cells. With this many, a border is out by about a
# hundredth of its group's width, which adds under 0.1% to L1.
LEAST_CELLS = 800
CELLS_PER_GROUP = 12


def best_centres(values: Floats, k_max: int, progress: Progress) -> dict[int, Floats]:
    """For each k, centres of shape (k, 1). Exact if every different value gets its own cell."""
    values = np.sort(values)
    edges = _cut_into_cells(values, max(LEAST_CELLS, CELLS_PER_GROUP * k_max))
    sizes, lowest = np.diff(edges), values[edges[:-1]]
    means = lowest + np.add.reduceat(values - lowest.repeat(sizes), edges[:-1]) / sizes
    errors, centres = _runs(means, sizes)
    least, firsts = errors[:, 0], [np.zeros(len(means), np.intp)]
    for _ in range(1, k_max):
        progress.check()
        totals = errors + np.append(np.inf, least[:-1])
        firsts.append(totals.argmin(axis=1))
        least = totals[np.arange(len(means)), firsts[-1]]

    def trace_back(k: int) -> Floats:
        last, found = len(means) - 1, []
        for first in reversed(firsts[:k]):
            found.append([centres[last, first[last]]])
            last = first[last] - 1
        return np.array(found[::-1])

    return {k: trace_back(k) for k in range(1, k_max + 1)}


def _cut_into_cells(values: Floats, most: int) -> Ints:
    """Halves the cells that hide the most error, so that far values and gaps get edges early."""
    edges = np.array([0, len(values)])
    while len(edges) <= most:
        low, high = values[edges[:-1]], values[edges[1:] - 1]
        hidden = np.sqrt(np.diff(edges)) * (high - low)
        if not hidden.any():
            break
        worst = np.argsort(-hidden, kind="stable")[: most + 1 - len(edges)]
        worst = worst[hidden[worst] > hidden.max() / 2]
        # Between neighbouring floats, the middle can round up to the higher one.
        middles = np.minimum((low + high) / 2, np.nextafter(high, low))[worst]
        edges = np.union1d(edges, values.searchsorted(middles, side="right"))
    return edges


def _runs(means: Floats, sizes: Ints) -> tuple[Floats, Floats]:
    """The squared error and the centre of each run of cells, at [last cell, first cell]."""
    inside = np.tri(len(means), dtype=bool)
    # Measuring from each run's own first cell keeps its digits beside values far away.
    offsets, weights = means[:, None] - means, inside * sizes[:, None]
    counts = np.maximum(weights.cumsum(axis=0), 1)
    shifts = (weights * offsets).cumsum(axis=0) / counts
    errors = (weights * offsets**2).cumsum(axis=0) - counts * shifts**2
    return np.where(inside, errors, np.inf), means + shifts
