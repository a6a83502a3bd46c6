import numpy as np
import pytest

from autok_gui.insight.typical import typicality, typicality_of_new
from autok_gui.methods.anchors import Anchors
from autok_gui.methods.partition import partition_from
from autok_gui.progress import Progress


@pytest.fixture
def blobs():
    centres, labels = np.array([[0.0, 0], [10, 0]]), np.repeat([0, 1], 200)
    points = centres[labels] + np.random.default_rng(0).normal(size=(400, 2))
    return points, partition_from(points, labels, Anchors(centres, np.arange(2)))


@pytest.fixture
def ring():
    rng = np.random.default_rng(0)
    angles, radii = rng.uniform(0, 2 * np.pi, 1000), rng.normal(5, 0.3, 1000)
    points = np.vstack([np.c_[radii * np.cos(angles), radii * np.sin(angles)], [[40, 40]]])
    labels = np.r_[np.zeros(1000, int), -1]
    return points, partition_from(points, labels, Anchors(points[:-1], labels[:-1], 0.5))


def test_the_most_typical_row_is_the_nearest_to_the_centre(blobs):
    points, partition = blobs
    found = typicality(points, partition, Progress())
    nearest = np.argsort(np.linalg.norm(points[:200] - partition.centres[0], axis=1))
    assert found.central[0][:5].tolist() == nearest[:5].tolist()
    assert found.values[nearest[[0, 100, -1]]] == pytest.approx([1, 0.5, 1 / 200])


def test_borderline_rows_face_the_other_group(blobs):
    points, partition = blobs
    found = typicality(points, partition, Progress())
    assert (points[found.borderline[0][:5], 0] > 1).all()
    assert (points[found.borderline[1][:5], 0] < 9).all()


def test_a_rings_typical_rows_lie_along_its_middle_not_its_inner_edge(ring):
    points, partition = ring
    found = typicality(points, partition, Progress())
    off_middle = np.abs(np.linalg.norm(points, axis=1) - 5)
    assert off_middle[found.central[0][:5]].max() < 0.35
    assert off_middle[found.borderline[0][:5]].min() > 0.6
    assert np.isnan(found.values[-1])


@pytest.mark.parametrize("shape", ["blobs", "ring"])
def test_a_fitted_row_gets_the_same_value_when_it_comes_as_a_new_row(shape, request):
    points, partition = request.getfixturevalue(shape)
    values, unlike = typicality_of_new(points, partition, points, partition.labels, Progress())
    np.testing.assert_array_equal(values, typicality(points, partition, Progress()).values)
    assert unlike[partition.labels >= 0].mean() < 0.005


def test_far_rows_and_outliers_are_unlike_any_group(blobs):
    new, labels = np.array([[0.5, 0], [0, 9], [5, 50]]), np.array([0, 0, -1])
    values, unlike = typicality_of_new(*blobs, new, labels, Progress())
    assert unlike.tolist() == [False, True, True]
    assert values[1] == 0


def test_equal_rows_are_equally_typical_and_none_is_borderline():
    points, labels = np.array([[1.0]] * 8 + [[5.0]]), np.array([0] * 8 + [1])
    partition = partition_from(points, labels, Anchors(points[[0, 8]], np.arange(2)))
    found = typicality(points, partition, Progress())
    assert found.values.tolist() == [1] * 9
    assert [len(rows) for rows in found.borderline] == [0, 0]


def test_no_groups():
    points, labels = np.zeros((3, 2)), np.full(3, -1)
    partition = partition_from(points, labels, Anchors(points[:0], labels[:0], 1.0))
    assert typicality(points, partition, Progress()).central == ()
    assert typicality_of_new(points, partition, points, labels, Progress())[1].all()
