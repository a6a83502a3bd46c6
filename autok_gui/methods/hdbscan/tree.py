"""HDBSCAN's hierarchy: the minimum spanning tree under mutual reachability distance.

scikit-learn cuts this tree by stability or at one height, but not into a given number of groups.
"""

from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.methods.partition import squared_lengths
from autok_gui.methods.sampled.neighbours import find_neighbours, usual_count
from autok_gui.methods.sampled.sample import FitSample

# A branch is a group if it has this many rows, and this share of them; less is noise.
FEWEST_ROWS = 5
LEAST_SHARE = 0.005


@dataclass(frozen=True, eq=False)
class Hierarchy:
    """Row `order[i + 1]` hangs from `parents[i]`, which comes earlier in the order, by edge i."""

    order: Ints
    parents: Ints
    splits: Ints  # the edges that join two groups, the strongest split first
    strengths: Floats  # for each split
    peaks: Ints  # splits × 2: the densest row on each side


def grow_tree(sample: FitSample, neighbours: int) -> Hierarchy:
    count = len(sample)
    neighbours = min(neighbours, max(1, count // 4))  # or all would reach into another group
    near = sample.shared(find_neighbours, max(neighbours, usual_count(count)))
    cores = near.distances[:, neighbours - 1]
    order, parents, lengths = _spanning_tree(sample, cores)
    least = min(max(FEWEST_ROWS, int(LEAST_SHARE * count)), max(1, count // 4))
    strengths, peaks = _weigh_merges(order[1:], parents, lengths, cores, least)
    splits = np.argsort(-strengths, kind="stable")[: np.count_nonzero(strengths >= 0)]
    return Hierarchy(order, parents, splits, strengths[splits], peaks[splits])


def _spanning_tree(sample: FitSample, cores: Floats) -> tuple[Ints, Ints, Floats]:
    """Prim's algorithm."""
    points, count = sample.unrounded, len(sample)
    norms = squared_lengths(points)
    terms = np.vstack([-2 * points.T, norms, np.ones(count)])
    padded = np.column_stack([points, np.ones(count), norms])
    floors, best = cores**2, np.full(count, np.inf)  # a floor is infinite once its row has joined
    sources, order, lengths = np.zeros(count, np.intp), [0], []
    for _ in range(count - 1):
        sample.progress.check()
        newest = order[-1]
        own, floors[newest], best[newest] = floors[newest], np.inf, np.inf
        squares = padded[newest] @ terms
        # Reachability has many ties. The plain distance breaks them, so strays join the nearest.
        reach = np.maximum(np.maximum(squares, floors), own) + 1e-6 * squares
        sources[reach < best] = newest
        np.minimum(best, reach, out=best)
        order.append(int(best.argmin()))
        lengths.append(best[order[-1]])
    return np.array(order), sources[order[1:]], np.sqrt(np.maximum(lengths, 1e-18))


def _weigh_merges(
    children: Ints, parents: Ints, lengths: Floats, cores: Floats, least: int
) -> tuple[Floats, Ints]:
    """For each edge: the excess of mass of its weaker side, or −1, and the peak of each side.

    Density is taken on a log scale, so that sparse groups count like dense ones. Dividing by the
    root of the size, as in a z-score, keeps ripples in a large group from beating a small group.
    """
    count = len(cores)
    leaders, sizes, masses = list(range(count)), [1] * count, [0.0] * count
    strengths, peaks = np.full(len(lengths), -1.0), np.zeros((len(lengths), 2), np.intp)
    levels, ends = (-np.log(lengths)).tolist(), np.column_stack([children, parents]).tolist()
    radii = cores.tolist()

    def peak_of(row: int) -> int:
        while leaders[row] != row:
            leaders[row] = leaders[leaders[row]]
            row = leaders[row]
        return row

    for edge in np.argsort(lengths, kind="stable").tolist():
        level = levels[edge]
        denser, other = sides = sorted(map(peak_of, ends[edge]), key=radii.__getitem__)
        for side in sides:
            if sizes[side] == 1:
                masses[side] = level
        if sizes[denser] >= least <= sizes[other]:
            excess = min((masses[s] - sizes[s] * level) / sizes[s] ** 0.5 for s in sides)
            strengths[edge], peaks[edge] = max(excess, 0), sides
        leaders[other] = denser
        sizes[denser] += sizes[other]
        masses[denser] += masses[other]
    return strengths, peaks
