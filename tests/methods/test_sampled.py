"""Mixtures, latent classes, spectral clustering and HDBSCAN."""

import numpy as np
import pytest
from sklearn import cluster, datasets, mixture
from sklearn.metrics import adjusted_rand_score as ari

from autok_gui.methods.dataset import Dataset
from autok_gui.methods.options import FitOptions
from autok_gui.methods.partition import partition_from
from autok_gui.methods.sampled.sample import FitSample
from autok_gui.methods.spectral.graph import find_spectrum, link_rows
from autok_gui.notices import UserError
from autok_gui.progress import Cancelled, Progress
from autok_gui.selection.fitting import fit

SAMPLED = ("mixture", "latent-class", "spectral", "hdbscan")


def fitted_at(dataset, method, k, **values):
    options = FitOptions.of(method, k_min=k, k_max=k, **values)
    return fit(dataset, options, Progress()).partitions[0]


def blobs(rows, width=3):
    centres = 9 * np.eye(4, width)
    return datasets.make_blobs(rows, centers=centres, random_state=0)


def answers(rows=400):
    """Three kinds of people, on six questions with three answers each."""
    rng = np.random.default_rng(0)
    kinds = rng.integers(3, size=rows)
    given = np.where(rng.random((rows, 6)) < 0.8, kinds[:, None], rng.integers(3, size=(rows, 6)))
    return Dataset(np.eye(3)[given].reshape(rows, -1), (3,) * 6, (True,) * 6), kinds


@pytest.mark.parametrize("method", SAMPLED)
def test_a_long_table_is_fitted_on_a_sample_and_every_row_gets_its_own_group_back(method):
    points, truth = blobs(9000)
    dataset = Dataset.of(points.round(1))
    found = fit(dataset, FitOptions.of(method, k_max=4), Progress()).partitions
    assert [each.k for each in found] == [2, 3, 4]
    assert ari(truth, found[-1].labels) > 0.99
    for each in found:
        placed = each.model.predict(dataset.take(slice(5, None, 17)), Progress())
        assert np.array_equal(placed, each.labels[5::17])
        exact = partition_from(dataset.points, each.labels, each.model)
        assert (each.l1, each.l2) == pytest.approx((exact.l1, exact.l2))
        assert np.allclose(each.centres, exact.centres)


@pytest.mark.parametrize("method", SAMPLED)
def test_the_same_seed_gives_the_same_groups_and_equal_rows_share_one(method):
    points = np.random.default_rng(0).integers(5, size=(300, 3)).astype(float)
    first, second = (fitted_at(Dataset.of(points), method, 2).labels for _ in range(2))
    assert np.array_equal(first, second)
    assert len(np.unique(np.column_stack([points, first]), axis=0)) == len(
        np.unique(points, axis=0)
    )


@pytest.mark.parametrize("method", SAMPLED)
def test_a_fit_can_be_cancelled(method):
    progress = Progress(lambda *_: progress.cancel())
    with pytest.raises(Cancelled):
        fit(Dataset.of(blobs(200)[0]), FitOptions.of(method), progress)


@pytest.mark.parametrize("method", SAMPLED)
@pytest.mark.parametrize("unit", [1e-25, 1, 1e25])
def test_a_handful_of_rows_in_any_unit_and_a_new_row_far_away(method, unit):
    points = unit * np.array([[0, 7], [0.1, 7], [0.3, 7], [9, 7], [9.1, 7], [9.3, 7]])
    found = fitted_at(Dataset.of(points), method, 2)
    assert ari([0, 0, 0, 1, 1, 1], found.labels) == 1
    far = found.model.predict(Dataset.of(np.array([[1e100, 7 * unit]])), Progress())
    assert far[0] == found.labels[-1]


@pytest.mark.parametrize(("covariance", "peer_type"), [("shared", "tied"), ("own", "full")])
def test_mixtures_agree_with_scikit_learn(covariance, peer_type):
    points, _ = datasets.make_blobs(900, centers=[[0, 0], [4, 0], [2, 4]], random_state=0)
    points = points @ [[1, 0.5], [0, 0.8]]
    found = fitted_at(Dataset.of(points), "mixture", 3, covariance=covariance)
    peer = mixture.GaussianMixture(3, covariance_type=peer_type, tol=1e-5, random_state=0)
    assert ari(peer.fit_predict(points), found.labels) > 0.97
    sureness = found.model.membership(Dataset.of(points), Progress())
    assert np.abs(sureness - peer.predict_proba(points).max(axis=1)).mean() < 0.01


def test_a_mixture_sees_past_overall_size():
    rng = np.random.default_rng(0)
    kinds = rng.integers(2, size=300)
    points = rng.normal(0, 10, (300, 1)) + rng.normal(size=(300, 3)) + np.outer(kinds, [5, -5, 0])
    assert ari(kinds, fitted_at(Dataset.of(points), "kmeans", 2).labels) < 0.1
    assert ari(kinds, fitted_at(Dataset.of(points), "mixture", 2).labels) > 0.95


def test_neighbours_are_found_past_noisy_columns_and_new_rows_on_the_same_axes():
    rng = np.random.default_rng(0)
    kinds = rng.integers(2, size=300)
    points = rng.normal(0, 3, (300, 10))
    points[:, 0] = 5 * kinds + rng.normal(0, 0.5, 300)
    assert ari(kinds, fitted_at(Dataset.of(points), "kmeans", 2).labels) < 0.1
    found = fitted_at(Dataset.of(points), "spectral", 2)
    assert ari(kinds, found.labels) > 0.95
    nearby = Dataset.of(points + rng.normal(0, 0.05, points.shape))
    assert ari(found.labels, found.model.predict(nearby, Progress())) > 0.95


def test_latent_classes_ignore_what_was_filled_into_blanks():
    dataset, kinds = answers()
    found = fitted_at(dataset, "latent-class", 3)
    assert ari(kinds, found.labels) > 0.9
    row = np.eye(3)[[[0, 0, 1, 1, 1, 1]]].reshape(1, -1)
    blanks = np.array([[False, False, True, True, True, True]])
    filled, blank = (Dataset(row, dataset.widths, dataset.categorical, b) for b in (None, blanks))
    usual = [np.bincount(found.labels[kinds == kind]).argmax() for kind in (0, 1)]
    assert [found.model.predict(each, Progress())[0] for each in (blank, filled)] == usual
    assert 0.5 < found.model.membership(blank, Progress())[0] < 1


@pytest.mark.parametrize("method", ["spectral", "hdbscan"])
def test_rings_are_followed(method):
    points, truth = datasets.make_circles(600, factor=0.5, noise=0.04, random_state=0)
    found = fitted_at(Dataset.of(points), method, 2)
    assert ari(truth, found.labels) == 1
    assert found.model.membership(Dataset.of(points), Progress()) is None


def test_the_spectrum_is_that_of_the_laplacian():
    sample = FitSample(Dataset.of(blobs(300)[0]), 0, Progress())
    weights = link_rows(sample, 10).toarray()
    scales = weights.sum(axis=1) ** -0.5
    exact = np.linalg.eigvalsh(np.eye(300) - scales[:, None] * weights * scales)
    assert find_spectrum(sample, 10, 12).values == pytest.approx(exact[:12], abs=1e-4)


def test_hdbscan_agrees_with_scikit_learn_on_the_rows_that_it_groups():
    points, _ = datasets.make_blobs(
        600, centers=[[0, 0], [3, 0], [9, 7]], cluster_std=[0.2, 0.5, 1.5], random_state=0
    )
    peer = cluster.HDBSCAN(min_cluster_size=20, min_samples=6, copy=True).fit_predict(points)
    labels = fitted_at(Dataset.of(points), "hdbscan", peer.max() + 1).labels
    assert ari(peer[peer >= 0], labels[peer >= 0]) > 0.99


def test_hdbscan_says_so_when_it_has_too_few_splits():
    with pytest.raises(UserError, match="cannot find 30 or more groups"):
        fitted_at(Dataset.of(blobs(60)[0]), "hdbscan", 30)
