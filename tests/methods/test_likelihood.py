"""The table of fits, against closed forms, scikit-learn and a published latent class analysis."""

import numpy as np
import pytest
from scipy import stats
from sklearn import datasets, mixture

from autok_gui.methods.dataset import Dataset
from autok_gui.methods.likelihood import Likelihoods
from autok_gui.methods.options import FitOptions
from autok_gui.methods.registry import METHODS
from autok_gui.methods.results import Fitted
from autok_gui.progress import Progress
from autok_gui.selection.fitting import fit

# Stouffer and Toby's (1951) role conflict: how many of 216 gave each pattern of four answers.
COUNTS = [42, 23, 6, 25, 6, 24, 7, 38, 1, 4, 1, 6, 2, 9, 2, 20]
ROLE_CONFLICT = np.repeat(np.array(list(np.ndindex(2, 2, 2, 2)), float), COUNTS, axis=0)


def fitted(dataset, method, **settings):
    return fit(dataset, FitOptions.of(method, **settings), Progress())


@pytest.mark.parametrize("seed", range(3))
def test_latent_classes_reach_the_published_maximum(seed):
    found = fitted(Dataset.of(ROLE_CONFLICT), "latent-class", k_max=3, seed=seed)
    table = found.extra(Likelihoods)
    assert (table.ks.tolist(), table.parameters.tolist()) == ([1, 2, 3], [4, 9, 14])
    assert table.log_likelihoods[1] == pytest.approx(-504.468, abs=0.005)
    assert (table.bics[1], table.aics[1]) == pytest.approx((1057.31, 1026.94), abs=0.02)
    assert table.ks_by_bic([2, 3]) == [2, 3]
    assert sorted(found.partitions[0].model.class_shares) == pytest.approx([0.28, 0.72], abs=0.005)


def test_one_class_has_the_likelihood_of_independent_columns_without_their_blanks():
    rng = np.random.default_rng(0)
    levels, sizes, blanks = rng.integers(3, size=200), rng.normal(5, 3, 200), rng.random((200, 2))
    dataset = Dataset(np.c_[np.eye(3)[levels], sizes], (3, 1), (True, False), blanks < 0.2)
    table = fitted(dataset, "latent-class", k_max=3, random_starts=1).extra(Likelihoods)
    counts, known = np.bincount(levels[blanks[:, 0] >= 0.2]), sizes[blanks[:, 1] >= 0.2]
    normal = stats.norm.logpdf(known, known.mean(), known.std()).sum()
    assert table.log_likelihoods[0] == pytest.approx(
        counts @ np.log(counts / counts.sum()) + normal
    )
    assert table.parameters.tolist() == [4, 9, 14]


@pytest.mark.parametrize(("covariance", "peer_type"), [("shared", "tied"), ("own", "full")])
def test_a_mixtures_table_agrees_with_scikit_learn(covariance, peer_type):
    points, _ = datasets.make_blobs(900, centers=[[0, 0], [6, 0], [3, 6]], random_state=0)
    points = points @ [[30, 5], [0, 20]]
    table = fitted(Dataset.of(points), "mixture", k_max=4, covariance=covariance).extra(Likelihoods)
    assert table.ks_by_bic([2, 3, 4])[0] == 3
    for k in (1, 3):
        peer = mixture.GaussianMixture(k, covariance_type=peer_type, random_state=0).fit(points)
        assert table.bics[k - 1] == pytest.approx(peer.bic(points), abs=0.5)
        assert table.aics[k - 1] == pytest.approx(peer.aic(points), abs=0.5)
    doubt = stats.entropy(peer.predict_proba(points), axis=1).mean()
    assert table.entropies[2] == pytest.approx(1 - doubt / np.log(3), abs=0.005)


def test_a_fit_that_automatic_made_is_tested_for_stability_with_quick_fits():
    method, asked = METHODS["latent-class"], FitOptions("latent-class", k_max=2)
    thorough = fit(Dataset.of(ROLE_CONFLICT), asked, Progress())
    quick = Fitted(asked, thorough.partitions)
    starts = [method.for_a_share(each, asked, 0.8).values for each in (quick, thorough)]
    assert starts == [{"random_starts": 0}, {"random_starts": 10}]
