import numpy as np
import pytest
from sklearn.cluster import AffinityPropagation
from sklearn.datasets import make_blobs
from sklearn.metrics import adjusted_rand_score as ari

from autok_gui.methods import child
from autok_gui.methods.affinity import fit as affinity
from autok_gui.methods.dataset import Dataset
from autok_gui.methods.extras import Exemplars
from autok_gui.methods.options import FitOptions
from autok_gui.notices import UserError
from autok_gui.progress import Progress
from autok_gui.selection import fitting


@pytest.fixture(autouse=True)
def without_a_child(monkeypatch):
    monkeypatch.setattr(child, "INSTANT_SECONDS", np.inf)


def three_blobs(rows):
    return make_blobs(rows, centers=[[1, 1], [-1, -1], [1, -1]], cluster_std=0.5, random_state=0)[0]


def fit(points, **options):
    return fitting.fit(Dataset.of(points), FitOptions.of("affinity", **options), Progress())


def test_the_worked_example_matches_scikit_learn():
    points = three_blobs(300)
    fitted = fit(points, preference=-50)
    peer = AffinityPropagation(preference=-50, random_state=0).fit(points)
    assert fitted.extra(Exemplars).points.tolist() == peer.cluster_centers_indices_.tolist()
    assert ari(peer.labels_, fitted.partitions[0].labels) == 1


@pytest.mark.parametrize("rows", [150, 600])
def test_the_default_does_not_give_more_groups_for_more_rows(rows):
    fitted = fit(three_blobs(rows))
    assert fitted.partitions[0].labels[fitted.extra(Exemplars).points].tolist() == [0, 1, 2]


def test_repeated_rows_settle():
    points = np.array([[0.0, 0], [0, 1], [9, 9], [9, 8]]).repeat(20, axis=0)
    assert fit(points, preference=-200).partitions[0].sizes.tolist() == [40, 40]


def test_a_run_that_does_not_converge_is_not_a_result(monkeypatch):
    real_fit = AffinityPropagation.fit
    monkeypatch.setattr(
        AffinityPropagation, "fit", lambda model, x: real_fit(model.set_params(max_iter=12), x)
    )
    with pytest.raises(UserError, match="did not converge"):
        fit(three_blobs(100), preference=-5)


def test_a_large_table_is_sampled_and_says_so(monkeypatch):
    monkeypatch.setattr(affinity, "QUICK_SECONDS", 0.2)
    fitted = fit(three_blobs(5000))
    assert fitted.notices[0].values == {"sample": 300, "rows": 5000}
    assert fitted.partitions[0].k == 3 and fitted.partitions[0].sizes.sum() == 5000


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"damping": 1.0}, "bad_parameter"),
        ({"preference": np.nan}, "bad_parameter"),
        ({"preference": 1.0}, "too_many_exemplars"),
    ],
)
def test_settings_that_cannot_work_are_refused(options, code):
    with pytest.raises(UserError) as refusal:
        fit(three_blobs(240), **options)
    assert refusal.value.message.code == code
