import numpy as np
import pytest

from autok_gui.methods.anchors import Anchors, place
from autok_gui.methods.partition import (
    distance_to_centre,
    nearest,
    partition_from,
    squared_distances,
)
from autok_gui.methods.results import OUTLIER
from autok_gui.progress import Progress

NOWHERE = Anchors(np.empty((0, 2)), np.empty(0, int))


def plain_distances(a, b):
    return ((a[:, None] - b) ** 2).sum(axis=2)


@pytest.mark.parametrize("offset", [0, 1.7e12])
def test_distances_keep_their_digits_far_from_zero(offset):
    points = np.random.default_rng(0).normal(size=(200, 3)) + offset
    expected = plain_distances(points, points[:7])
    assert squared_distances(points, points[:7]) == pytest.approx(expected, abs=1e-9)
    assert np.array_equal(nearest(points, points[:7]), expected.argmin(axis=1))


def test_a_far_centre_does_not_blur_the_near_ones():
    points = np.random.default_rng(0).normal(size=(500, 2))
    centres = np.vstack([points[:4], [1e12, 0]])
    assert np.array_equal(nearest(points, centres), plain_distances(points, centres).argmin(axis=1))


def test_a_tie_goes_to_the_first_centre():
    assert nearest(np.array([[2.0]]), np.array([[7.1], [3.0], [1.0]])).tolist() == [1]


def test_outliers_count_for_nothing():
    points = np.array([[0.0, 0], [2, 0], [10, 0], [99, 99]])
    partition = partition_from(points, np.array([0, 0, 1, OUTLIER]), NOWHERE)
    assert partition.centres.tolist() == [[1, 0], [10, 0]]
    assert partition.sizes.tolist() == [2, 1]
    assert (partition.l1, partition.l2) == (2, 162)
    np.testing.assert_array_equal(distance_to_centre(points, partition), [1, 1, 0, np.nan])


def test_all_rows_may_be_outliers():
    points = np.ones((3, 2))
    partition = partition_from(points, np.full(3, OUTLIER), NOWHERE)
    assert (partition.k, partition.l1, partition.l2) == (0, 0, 0)
    assert place(points, NOWHERE, Progress()).tolist() == [OUTLIER] * 3


@pytest.mark.parametrize(("count", "columns"), [(5, 2), (600, 2), (600, 16)])
def test_points_take_the_label_of_the_nearest_anchor_in_reach(count, columns):
    rng = np.random.default_rng(1)
    points, targets = rng.normal(size=(700, columns)), rng.normal(size=(count, columns))
    distances = np.sqrt(plain_distances(points, targets))
    anchors = Anchors(targets, rng.integers(200, size=count), np.median(distances.min(axis=1)))
    expected = anchors.labels[distances.argmin(axis=1)]
    expected[distances.min(axis=1) > anchors.reach] = OUTLIER
    assert np.array_equal(place(points, anchors, Progress()), expected)
