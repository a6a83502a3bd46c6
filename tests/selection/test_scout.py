"""The quick look may save the full search, but must not lose plain groups."""

import numpy as np
import pytest
from sklearn import datasets

from autok_gui.methods.dataset import Dataset
from autok_gui.progress import Progress
from autok_gui.selection.scout import scout


def is_searched(points):
    width = points.shape[1]
    scaled = (points - points.mean(axis=0)) / points.std(axis=0)
    return scout(Dataset(scaled, (1,) * width, (False,) * width), 0, Progress()).worth_searching


@pytest.mark.parametrize("groups", [2, 5, 20])
def test_planted_groups_are_searched(groups):
    assert is_searched(datasets.make_blobs(800, 6, centers=groups, random_state=groups)[0])


def test_rings_are_searched_on_a_map_and_beside_a_third_column():
    rings = datasets.make_circles(600, factor=0.4, noise=0.04, random_state=0)[0]
    third = rings[:, 0] + np.random.default_rng(0).normal(0, 0.05, 600)
    assert is_searched(rings) and is_searched(np.column_stack([rings, third]))


def test_two_crowds_beside_a_column_of_few_values_are_searched():
    rng = np.random.default_rng(0)
    kinds = rng.integers(2, size=500)
    assert is_searched(np.column_stack([rng.normal(8 * kinds), kinds + rng.integers(3, size=500)]))


@pytest.mark.parametrize("width", [3, 12])
def test_one_crowd_is_not(width):
    assert not is_searched(np.random.default_rng(width).normal(size=(900, width)))
