from itertools import combinations

import numpy as np
import pytest
from sklearn import datasets
from sklearn.metrics import adjusted_rand_score as ari

from autok_gui.methods.dataset import Dataset
from autok_gui.methods.options import AUTOMATIC, FitOptions
from autok_gui.methods.results import Verdict
from autok_gui.progress import Progress
from autok_gui.selection.automatic import decide
from autok_gui.selection.evidence.rivals import Overlaps
from autok_gui.selection.fitting import fit
from autok_gui.selection.offer import first_fit
from autok_gui.selection.posterior import Posterior
from autok_gui.selection.results import fit_keys

RINGS = datasets.make_circles(500, factor=0.45, noise=0.04, random_state=0)


class Shown:
    """What `decide` puts on screen, checked for what every decision promises."""

    def __init__(self, points, k=None, method=AUTOMATIC, k_max=8, k_min=2):
        dataset = Dataset.of((points - points.mean(axis=0)) / points.std(axis=0))
        asked = FitOptions(method, k_min=k_min, k_max=k_max)
        first = fit(dataset, first_fit(asked), Progress())
        outcome = decide(dataset, first, asked, k, Progress())
        self.decision, fits = outcome.decision, outcome.fits
        self.fits = dict(zip(fit_keys(each.fitted for each in fits), fits, strict=True))
        assert first.options.method in self.fits
        self.method, judged = self.decision.method, self.fits[self.decision.method]
        self.k = k or judged.recommendation.k
        self.labels = self.labels_of(self.method, self.k)
        self.verdict = judged.recommendation.verdicts[self.k]
        assert (self.decision.reason is None) == (self.method == first.options.method)
        self.offered = [each.k for each in self.decision.alternatives]
        answers = [self.labels_of(each.method, each.k) for each in self.decision.alternatives]
        assert [each.max() + 1 for each in answers] == self.offered and len(answers) <= 3
        for one, other in combinations([self.labels, *answers], 2):
            assert one.max() != other.max() or ari(one, other) < 0.9
        for each in fits:
            assert list(each.recommendation.verdicts) == [p.k for p in each.fitted.partitions]
            assert all(k_min <= p.k <= k_max for p in each.fitted.partitions)

    def labels_of(self, method, k):
        return next(p.labels for p in self.fits[method].fitted.partitions if p.k == k)


def test_round_groups_stay_with_kmeans():
    points, truth = datasets.make_blobs(300, centers=8 * np.eye(4), random_state=0)
    shown = Shown(points)
    assert (shown.method, shown.k, shown.verdict) == ("kmeans", 4, Verdict.CLEAR)
    assert ari(truth, shown.labels) == 1


def test_rings_are_followed_and_their_arcs_are_never_called_clear():
    shown = Shown(RINGS[0])
    assert ari(RINGS[1], shown.labels) == 1 and shown.verdict is Verdict.CLEAR
    assert Verdict.CLEAR not in shown.fits["kmeans"].recommendation.verdicts.values()


@pytest.mark.parametrize("method", ["spectral", "hdbscan", "dbscan"])
def test_rings_get_the_same_verdict_from_a_method_chosen_by_hand(method):
    shown = Shown(RINGS[0], method=method)
    assert (shown.k, shown.verdict) == (2, Verdict.CLEAR)


@pytest.mark.parametrize("method", ["kmeans", "latent-class", "hierarchical"])
def test_a_cut_through_crescents_is_never_clear(method):
    points, _ = datasets.make_moons(1000, noise=0.06, random_state=0)
    assert Shown(points, method=method, k_max=2).verdict is not Verdict.CLEAR


def test_slanted_groups_go_to_a_mixture():
    points, truth = datasets.make_blobs(450, centers=[[0, 0], [0, 5], [0, 10]], random_state=0)
    shown = Shown(points @ [[6, 6], [-0.5, 0.5]])
    assert shown.method == "mixture" and ari(truth, shown.labels) > 0.93
    assert "slanted" in str(shown.decision.reason)


def test_penguins_have_three_groups_and_two_are_on_offer(analysed):
    found = analysed("penguins")
    assert found.k == 3 and 2 in [each.k for each in found.decision.alternatives]


def test_iris_at_least_offers_three_and_a_given_k_gets_its_best_method():
    points, species = datasets.load_iris(return_X_y=True)
    shown = Shown(points)
    assert 3 in (shown.k, *shown.offered)
    assert ari(species, Shown(points, k=3).labels) > 0.85


@pytest.mark.parametrize("seed", range(3))
def test_one_group_that_stands_apart_does_not_hide_four_that_touch(seed):
    centres = [[0, 0], [-4.5, 4.5], [-4.5, -4.5], [4.5, -4.5], [6, 6]]
    points, truth = datasets.make_blobs(
        [80, 25, 25, 35, 40], centers=centres, cluster_std=[0.9, *[1.3] * 4], random_state=seed
    )
    shown = Shown(points)
    assert shown.k == 5 and ari(truth, shown.labels) > 0.9


def test_where_no_answer_is_reliable_a_few_groups_are_shown():
    ks, anyone = np.array([4, 12, 13]), np.ones(3, bool)
    unsure = Posterior(ks, np.eye(3), np.array([0.35, 0.4, 0.25]))
    sure = Posterior(ks, np.eye(3), np.array([0.1, 0.8, 0.1]))
    assert [each.best(anyone, ~anyone) for each in (unsure, sure)] == [0, 1]


def test_the_range_is_kept():
    assert Shown(RINGS[0], k_min=3, k_max=5).k in (3, 4, 5)


def test_more_groups_than_the_range_holds_put_k_at_its_top():
    points, _ = datasets.make_blobs(1200, 4, centers=30, center_box=(0, 60), random_state=0)
    assert Shown(points, k_max=12).k == 12


def test_a_real_group_of_eight_rows_is_kept():
    centres = [[0, 0, 4], [6, 9, 0], [11, 3, 8], [18, 28, 22]]
    points, truth = datasets.make_blobs([240, 200, 150, 8], centers=centres, random_state=0)
    assert ari(truth, Shown(points).labels) == 1


def test_one_crowd_gets_a_plain_split_into_a_few_parts():
    shown = Shown(np.random.default_rng(0).normal(size=(300, 4)))
    assert (shown.method, shown.verdict) == ("kmeans", Verdict.NONE)
    assert {shown.k, *shown.offered} <= set(range(2, 9))
    assert np.bincount(shown.labels).min() >= 15


def test_the_same_seed_gives_the_same_decision():
    first, second = (Shown(datasets.load_wine().data) for _ in range(2))
    assert first.decision == second.decision and np.array_equal(first.labels, second.labels)


@pytest.mark.parametrize("rows", [2, 5, 10, 13])
def test_a_handful_of_rows_can_be_cut_in_two(rows):
    points = np.random.default_rng(0).normal(size=(rows, 2))
    assert set(Shown(points, k=2, k_max=2).labels) == {0, 1}


def test_the_pools_rand_index_is_scikit_learns():
    rng = np.random.default_rng(0)
    first = rng.integers(3, size=200)
    second = np.where(rng.random(200) < 0.6, first, rng.integers(5, size=200))
    found = Overlaps([(first, 3), (second, 5)]).adjusted_rand_indices()
    assert found == pytest.approx(np.array([[1, ari(first, second)], [ari(first, second), 1]]))
