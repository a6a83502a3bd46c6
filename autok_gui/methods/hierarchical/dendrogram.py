"""Reading a linkage matrix without recursion, which overflows on a long chain."""

from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.methods.partition import label_type


@dataclass(frozen=True, eq=False)
class TreeLayout:
    """Where a tree is drawn. Nodes are numbered as SciPy does: the leaves, then each merge."""

    children: Ints  # the two nodes of each merge
    first: Ints  # for each node, the position of its first leaf
    sizes: Ints
    middles: Floats
    heights: Floats
    # For each merge, the highest so far: centroid and median linkage can merge lower than before.
    levels: Floats

    def groups_at(self, height: float) -> int:
        return 1 + int(np.count_nonzero(self.levels > height))

    def highest(self, left: float, right: float) -> float:
        """Of the merges that join two leaves between these positions."""
        seams = self.first[self.children[:, 1]]
        return float(self.heights[-len(seams) :][(seams > left) & (seams < right)].max(initial=0))

    def cut_height(self, k: int) -> float:
        """Midway between the last merge that `k` groups keep and the first that they undo."""
        kept = self.levels[-k] if k <= len(self.levels) else 0.0
        return float(kept + self.levels[1 - k]) / 2


def lay_out(merges: Floats) -> TreeLayout:
    count = len(merges) + 1
    children = merges[:, :2].astype(np.intp)
    first, sizes = spans(merges)
    middles = (first[:count] + 0.5).tolist()
    for left, right in children.tolist():
        middles.append((middles[left] + middles[right]) / 2)
    heights = np.concatenate([np.zeros(count), merges[:, 2]])
    levels = np.maximum.accumulate(merges[:, 2])
    return TreeLayout(children, first, sizes, np.array(middles), heights, levels)


def cut(merges: Floats, k: int) -> Ints:
    """Each leaf's group once the last k - 1 merges are undone, whatever their heights."""
    count = len(merges) + 1
    kept = merges[: count - k, :2].astype(np.intp)
    top = np.arange(2 * count - 1)
    top[kept] = count + np.arange(len(kept))[:, None]
    for _ in range(count.bit_length()):  # each pass doubles the steps climbed
        top = top[top]
    return np.unique(top[:count], return_inverse=True)[1].astype(label_type(k))


def spans(merges: Floats) -> tuple[Ints, Ints]:
    """For each leaf, then each merge: the position of its first leaf, and how many it has."""
    count = len(merges) + 1
    sizes = [1] * count + merges[:, 3].astype(int).tolist()
    first = [0] * len(sizes)
    for node, (left, right) in reversed(list(enumerate(merges[:, :2].astype(int).tolist(), count))):
        first[left] = first[node]
        first[right] = first[node] + sizes[left]
    return np.array(first), np.array(sizes)


def leaf_order(merges: Floats) -> tuple[Ints, Floats]:
    """Each leaf's position, and the height at which each position joins the next."""
    first, _ = spans(merges)
    joins = np.empty(len(merges))
    joins[first[merges[:, 1].astype(np.intp)] - 1] = merges[:, 2]
    return first[: len(merges) + 1], joins
