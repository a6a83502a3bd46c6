"""The trees that order a heat map's rows and columns, as SciPy's linkage matrices."""

from collections.abc import Sequence

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.methods.hierarchical.dendrogram import lay_out, spans
from autok_gui.methods.partition import squared_distances

_MOST_FINELY_ORDERED = 250  # the optimal order of leaves takes cubic time


def ward_tree(points: Floats) -> Floats:
    """In the optimal order of Bar-Joseph et al. (2001), if there are few."""
    from scipy.cluster.hierarchy import linkage

    if len(points) < 2:
        return np.empty((0, 4))
    is_few = 2 < len(points) <= _MOST_FINELY_ORDERED
    return np.asarray(linkage(points, "ward", optimal_ordering=is_few))


def grouped_tree(groups: Sequence[Floats]) -> Floats:
    """Of the groups' points, end to end: Ward's within each group, and then between the groups."""
    sizes = np.array([len(each) for each in groups], float)
    count, first = int(sizes.sum()), 0
    merges, roots, heights = list[Sequence[float]](), [], []
    for points in groups:
        tree = ward_tree(points)
        nodes = tree[:, :2]
        nodes += np.where(nodes < len(points), first, count + len(merges) - len(points))
        merges += tree.tolist()
        roots.append(count + len(merges) - 1 if len(tree) else first)
        heights.append(tree[:, 2].max(initial=0))
        first += len(points)
    centres = np.array([each.mean(axis=0) for each in groups])
    while len(roots) > 1:
        costs = squared_distances(centres, centres) * 2 / (1 / sizes + 1 / sizes[:, None])
        costs[np.tril_indices(len(roots))] = np.inf
        a, b = map(int, np.unravel_index(costs.argmin(), costs.shape))
        heights[a] = max(np.sqrt(costs[a, b]), heights[a], heights.pop(b))
        merges.append((roots[a], roots.pop(b), heights[a], sizes[a] + sizes[b]))
        roots[a] = count + len(merges) - 1
        centres[a] = np.average(centres[[a, b]], axis=0, weights=sizes[[a, b]])
        sizes[a] += sizes[b]
        centres, sizes = np.delete(centres, b, axis=0), np.delete(sizes, b)
    return np.array(merges, float).reshape(-1, 4)


def leaves(merges: Floats) -> Ints:
    """From the first drawn to the last."""
    return np.argsort(spans(merges)[0][: len(merges) + 1])


def branches(merges: Floats) -> Floats:
    """For each merge, the four corners of its bracket: (leaf position, height from 0 to 1)."""
    layout = lay_out(merges)
    left, right = layout.children.T
    across = layout.middles[np.column_stack([left, left, right, right])] - 0.5
    up = np.column_stack([layout.heights[left], merges[:, 2], merges[:, 2], layout.heights[right]])
    return np.stack([across, up / (up.max(initial=0) or 1)], axis=2)
