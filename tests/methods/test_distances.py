import numpy as np
import polars as pl
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import cdist, pdist
from sklearn.cluster import DBSCAN
from sklearn.metrics import adjusted_rand_score

from autok_gui.analysis.settings import Settings
from autok_gui.methods.dataset import Dataset
from autok_gui.methods.distances.measure import among
from autok_gui.methods.distances.parameters import Distance
from autok_gui.methods.extras import Tree
from autok_gui.methods.options import FitOptions
from autok_gui.notices import UserError
from autok_gui.progress import Progress
from autok_gui.project.parts.fit import load_fit, store_fit
from autok_gui.selection.fitting import fit

IN_SCIPY = {"correlation": "correlation", "bray-curtis": "braycurtis", "jaccard": "jaccard"}
HABITATS = np.arange(45) % 3


def counts(seed=0):
    means = np.where(np.arange(30) % 3 == HABITATS[:, None], 12, 0.1)
    return np.random.default_rng(seed).poisson(means).astype(float)


def for_scipy(values, distance):
    return values > 0 if distance == "jaccard" else values


def fitted(values, method, **settings):
    return fit(Dataset.of(values), FitOptions.of(method, **settings), Progress())


@pytest.mark.parametrize("distance", IN_SCIPY)
def test_the_tree_is_scipys_and_a_saved_one_places_rows_alike(analysed, tmp_path, distance):
    values, new = counts(), counts(1) * np.geomspace(0.1, 50, 30)
    pl.DataFrame(values, [f"sp{at:02}" for at in range(30)]).write_csv(tmp_path / "sites.csv")
    options = FitOptions.of("hierarchical", linkage="average", distance=distance)
    analysis = analysed(tmp_path / "sites.csv", Settings(fit=options))
    features, metric = analysis.features, IN_SCIPY[distance]
    ordered = for_scipy(values[features.rows], distance)
    assert np.allclose(
        analysis.fitted.extra(Tree).merges, linkage(pdist(ordered, metric), "average")
    )
    assert analysis.k == 3

    finest = load_fit(store_fit(analysis.fitted), features.points).partitions[-1]
    nearest = cdist(for_scipy(new, distance), ordered, metric).argmin(axis=1)
    placed = features.placer(finest).place(Dataset.of(new), Progress())
    assert (placed.labels == finest.labels[nearest]).all()


@pytest.mark.parametrize("method", ["dbscan", "affinity"])
@pytest.mark.parametrize("distance", IN_SCIPY)
def test_no_setting_needs_typing(method, distance):
    [partition] = fitted(counts(), method, distance=distance).partitions
    assert adjusted_rand_score(HABITATS, partition.labels) > 0.9
    assert (partition.model.predict(Dataset.of(counts()), Progress()) == partition.labels).all()


def test_dbscan_is_scikit_learns():
    expected = DBSCAN(0.13, min_samples=4, metric="braycurtis").fit_predict(counts())
    found = fitted(counts(), "dbscan", distance="bray-curtis", eps=0.13, min_points=4)
    assert (expected < 0).any() and (found.partitions[0].labels == expected).all()


@pytest.mark.parametrize("distance", IN_SCIPY)
def test_empty_sites_are_alike_and_far_from_the_others(distance):
    values = np.array([[0.0, 0, 0], [0, 0, 0], [1, 0, 5]])
    assert among(values, Distance(distance)).tolist() == [0, 1, 1]


def test_negative_amounts_are_refused():
    with pytest.raises(UserError, match="below zero"):
        fitted(counts() - 1, "hierarchical", distance="bray-curtis")


def test_eps_is_forgotten_with_its_distance():
    settings = Settings().with_fit(method="dbscan", eps=3.0)
    assert "eps" not in settings.with_fit(distance=Distance.JACCARD).fit.values
