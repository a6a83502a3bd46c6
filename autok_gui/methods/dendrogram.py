"""Reading a linkage matrix without recursion, which overflows on a long chain."""

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.methods.partition import label_type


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
