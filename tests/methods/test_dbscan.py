import numpy as np
import pytest
from sklearn.cluster import DBSCAN
from sklearn.datasets import make_blobs, make_circles, make_moons
from sklearn.metrics import adjusted_rand_score as ari

from autok_gui.methods import child
from autok_gui.methods.dataset import Dataset
from autok_gui.methods.dbscan import fit as dbscan
from autok_gui.methods.dbscan.density import density_tree
from autok_gui.methods.extras import CoreRows, NeighbourCurve
from autok_gui.methods.options import FitOptions
from autok_gui.methods.results import OUTLIER
from autok_gui.notices import UserError
from autok_gui.progress import Progress
from autok_gui.selection import fitting

MOONS, MOON = make_moons(600, noise=0.06, random_state=0)


@pytest.fixture(autouse=True)
def without_a_child(monkeypatch):
    monkeypatch.setattr(child, "INSTANT_SECONDS", np.inf)


def fit(points, **options):
    return fitting.fit(Dataset.of(points), FitOptions.of("dbscan", **options), Progress())


def test_given_settings_match_scikit_learn():
    fitted, peer = fit(MOONS, eps=0.07, min_points=5), DBSCAN(0.07, min_samples=5).fit(MOONS)
    assert (fitted.partitions[0].labels == peer.labels_).all()
    assert (
        np.flatnonzero(fitted.extra(CoreRows).core).tolist() == peer.core_sample_indices_.tolist()
    )
    assert (fitted.extra(NeighbourCurve).distances <= 0.07).sum() == len(peer.core_sample_indices_)


@pytest.mark.parametrize("eps", [0.05, 0.08, 0.15, 0.5])
def test_the_density_tree_holds_dbscan_s_answer_for_any_eps(eps):
    labels, peer = (
        density_tree(MOONS, 6, Progress()).labels_at(eps),
        DBSCAN(eps, min_samples=6).fit(MOONS),
    )
    core = peer.core_sample_indices_
    assert ari(labels[core], peer.labels_[core]) == 1
    assert ((labels == OUTLIER) == (peer.labels_ == OUTLIER)).all()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "make",
    [
        lambda seed: make_moons(1000, noise=0.05, random_state=seed),
        lambda seed: make_circles(600, noise=0.04, factor=0.5, random_state=seed),
        lambda seed: make_blobs(400, n_features=8, centers=5, random_state=seed),
    ],
    ids=["moons", "circles", "blobs"],
)
def test_the_suggested_settings_find_the_groups(make, seed):
    points, truth = make(seed)
    fitted = fit(points / points.std(axis=0))
    assert ari(truth, fitted.partitions[0].labels) > 0.95


def test_scattered_rows_are_outliers():
    noise = np.random.default_rng(0).uniform([-2, -1.5], [3, 2], (40, 2))
    labels = fit(np.vstack([MOONS, noise])).partitions[0].labels
    assert ari(MOON, labels[:600]) > 0.95 and np.mean(labels[600:] == OUTLIER) > 0.7


def test_typing_the_suggested_settings_gives_the_same_groups():
    first = fit(MOONS)
    again = fit(
        MOONS,
        eps=float(f"{first.options.values['eps']:.3g}"),
        min_points=first.options.values["min_points"],
    )
    assert (first.partitions[0].labels == again.partitions[0].labels).all()


@pytest.mark.parametrize(
    "spoil",
    [lambda x: x, lambda x: x.round(), lambda x: x[:100].repeat(8, axis=0), np.zeros_like],
    ids=["plain", "whole numbers", "copied rows", "all the same"],
)
def test_one_crowd_is_one_group(spoil):
    fitted = fit(spoil(np.random.default_rng(1).normal(0, 2, (700, 2))))
    assert fitted.partitions[0].k == 1
    assert fitted.notices[0].code == "one_dense_group"


def test_a_tiny_eps_leaves_only_outliers_and_says_so():
    fitted = fit(MOONS, eps=1e-9)
    assert fitted.partitions[0].k == 0 and fitted.notices[0].code == "no_dense_rows"


def test_past_the_memory_limit_a_sample_is_fitted_or_the_run_is_refused(monkeypatch):
    monkeypatch.setattr(dbscan, "MOST_BYTES", 2e6)
    points, truth = make_moons(6000, noise=0.05, random_state=0)
    fitted = fit(points)
    assert fitted.notices[-1].code == "fitted_on_sample"
    assert (
        ari(truth, fitted.partitions[0].labels) > 0.95 and fitted.extra(CoreRows).core.mean() > 0.8
    )
    with pytest.raises(UserError, match="about 5,998 others within eps"):
        fit(points, eps=1000, min_points=5)


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"eps": 0.0}, "bad_parameter"),
        ({"min_points": 601}, "bad_min_points"),
        ({"eps": 1e-4, "min_points": 1}, "too_many_dense_groups"),
    ],
)
def test_settings_that_cannot_work_are_refused(options, code):
    with pytest.raises(UserError) as refusal:
        fit(MOONS, **options)
    assert refusal.value.message.code == code
