import numpy as np
import pytest
from scipy.cluster import hierarchy
from sklearn.datasets import make_blobs
from sklearn.metrics import adjusted_rand_score as ari

from autok_gui.methods import child
from autok_gui.methods.anchors import place
from autok_gui.methods.dataset import Dataset
from autok_gui.methods.extras import Tree
from autok_gui.methods.hierarchical import fit as hierarchical
from autok_gui.methods.hierarchical.dendrogram import cut, lay_out
from autok_gui.methods.hierarchical.parameters import Linkage
from autok_gui.methods.options import FitOptions
from autok_gui.notices import UserError
from autok_gui.progress import Progress
from autok_gui.selection import fitting

CLOUD = np.random.default_rng(0).normal(size=(120, 3))


@pytest.fixture(autouse=True)
def without_a_child(monkeypatch):
    monkeypatch.setattr(child, "INSTANT_SECONDS", np.inf)


def fit(points, **options):
    options = FitOptions.of("hierarchical", **options)
    return fitting.fit(Dataset.of(points), options, Progress())


@pytest.mark.parametrize("linkage", Linkage)
def test_every_cut_matches_scipy(linkage):
    tree = hierarchy.linkage(CLOUD, linkage.value)
    tree[:, 2] = np.arange(len(tree))
    for partition in fit(CLOUD, linkage=linkage, k_max=8).partitions:
        assert ari(hierarchy.fcluster(tree, partition.k, "maxclust"), partition.labels) == 1


@pytest.mark.parametrize("linkage", Linkage)
def test_ties_still_give_exactly_each_k(linkage):
    grid = np.indices((6, 6), float).reshape(2, -1).T
    assert [each.k for each in fit(grid, linkage=linkage).partitions] == list(range(2, 21))


def test_identical_rows_are_never_parted():
    fitted = fit(CLOUD[:4].repeat(5, axis=0))
    assert fitted.partitions[-1].sizes.tolist() == [5] * 4
    assert [notice.code for notice in fitted.notices] == ["range_shortened"]
    with pytest.raises(UserError, match="only 1 different row"):
        fit(np.ones((9, 2)))


def test_a_large_table_is_sampled_and_says_so(monkeypatch):
    monkeypatch.setattr(hierarchical, "MOST_SECONDS", 0.005)
    points, truth = make_blobs(3000, centers=[[0, 0], [9, 0], [0, 9]], random_state=0)
    fitted = fit(points, k_max=6)
    assert fitted.notices[0].values == {"sample": len(fitted.extra(Tree).leaves), "rows": 3000}
    assert ari(truth, fitted.partitions[1].labels) > 0.99
    for partition in fitted.partitions:
        assert (place(points, partition.model, Progress()) == partition.labels).all()


def test_the_layout_matches_scipy_s_drawing():
    merges = hierarchy.linkage(CLOUD, "average")
    layout, drawn = lay_out(merges), hierarchy.dendrogram(merges, no_plot=True)
    assert np.argsort(layout.first[:120]).tolist() == drawn["leaves"]
    assert np.allclose(sorted(layout.middles[120:]), sorted(np.mean(drawn["icoord"], axis=1) / 10))
    for k in (2, 7, 120):
        assert layout.groups_at(layout.cut_height(k)) == k


def test_a_long_chain_needs_no_recursion():
    merges = hierarchy.linkage(np.arange(3000.0)[:, None] ** 2, "single")
    assert np.bincount(cut(merges, 3)).max() == 2998
    assert lay_out(merges).sizes[-1] == 3000
