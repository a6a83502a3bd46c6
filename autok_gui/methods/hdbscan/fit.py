"""A fit at each k from one hierarchy: cut its k − 1 strongest splits."""

from collections.abc import Sequence

import numpy as np

from autok_gui.arrays import Ints
from autok_gui.methods.hdbscan.tree import Hierarchy, grow_tree
from autok_gui.methods.partition import label_type
from autok_gui.methods.sampled.models import NearestSampled, SweepModel
from autok_gui.methods.sampled.sample import FitSample


def fit_hdbscan(sample: FitSample, ks: Sequence[int], neighbours: int) -> dict[int, SweepModel]:
    tree = sample.shared(grow_tree, neighbours)
    return {
        k: NearestSampled(sample.origin, sample.axes, sample.unrounded, cut_tree(tree, k))
        for k in ks
        if k - 1 <= len(tree.splits)
    }


def cut_tree(tree: Hierarchy, k: int) -> Ints:
    """Noise stays with the branch that it hangs from, which is its nearest."""
    roots = np.append(tree.order[0], tree.order[1:][tree.splits[: k - 1]])
    above = np.empty(len(tree.order), np.intp)
    above[tree.order[1:]], above[roots] = tree.parents, roots
    for _ in range(len(above).bit_length()):  # each pass doubles the distance climbed
        above = above[above]
    labels = np.zeros(len(above), label_type(k))
    labels[roots] = np.arange(k)
    return labels[above]
