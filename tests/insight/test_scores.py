from types import SimpleNamespace

import numpy as np
import pytest
from sklearn import metrics

from autok_gui.features.encoders.categories import CategoryEncoder
from autok_gui.features.encoders.numbers import NumberEncoder
from autok_gui.features.matrix import Recipe
from autok_gui.insight.scores import Score, deciding_column, score_table, silhouette
from autok_gui.insight.stability import DISSOLVED, ROUNDS, STABLE, stability
from autok_gui.methods.anchors import Anchors
from autok_gui.methods.kmeans.sweep import fit_kmeans
from autok_gui.methods.options import FitOptions
from autok_gui.methods.partition import partition_from
from autok_gui.notices import UserError, message
from autok_gui.progress import Cancelled, Progress

CENTRES = np.array([[0.0, 0], [8, 0], [4, 7]])


def blobs(*sizes):
    labels = np.repeat(np.arange(len(sizes)), sizes)
    return CENTRES[labels] + np.random.default_rng(0).normal(size=(len(labels), 2)), labels


def split(points, labels):
    return partition_from(points, labels, Anchors(points, labels))


def sweep(points, k_min, k_max):
    return fit_kmeans(points, FitOptions(k_min=k_min, k_max=k_max), Progress()).partitions


def test_scores_match_scikit_learn_and_prefer_the_true_k():
    points, _ = blobs(100, 60, 40)
    partitions = sweep(points, 2, 6)
    table = score_table(points, partitions, Progress())
    for score in (Score.SILHOUETTE, Score.CALINSKI_HARABASZ, Score.DAVIES_BOULDIN):
        peer = getattr(metrics, f"{score}_score")
        assert table.values[score] == pytest.approx([peer(points, p.labels) for p in partitions])
    assert set(table.preferred.values()) == {3}
    assert set(table.sampled.values()) == {None}


def test_silhouette_leaves_outliers_out_and_gives_a_lone_row_zero():
    points, labels = blobs(50, 50, 1)
    labels[:5] = -1
    found = silhouette(points, split(points, labels), Progress())
    assert found.values == pytest.approx(metrics.silhouette_samples(points[5:], labels[5:]))
    assert found.group_means[2] == 0


def test_a_sampled_silhouette_says_so_keeps_a_rare_group_and_is_the_same_everywhere():
    points, labels = blobs(4000, 2000, 6)
    partition = split(points, labels)
    found = silhouette(points, partition, Progress())
    table = score_table(points, [partition], Progress())
    assert found.sampled == table.sampled[Score.SILHOUETTE] < len(points)
    assert np.count_nonzero(found.labels == 2) == 6
    assert found.mean == table.values[Score.SILHOUETTE][0]
    assert found.mean == pytest.approx(metrics.silhouette_score(points, labels), abs=0.01)


@pytest.mark.parametrize("labels", [np.zeros(6, int), np.arange(6)], ids=["one group", "all alone"])
def test_undefined_scores_prefer_nothing(labels):
    points, _ = blobs(3, 3)
    table = score_table(points, [split(points, labels)], Progress())
    assert set(table.preferred.values()) == {None}


def test_a_column_that_decides_alone_is_named():
    names = ("age", "income")
    recipe = Recipe(names, names, dict.fromkeys(names, NumberEncoder()), True, np.empty((0, 0)))
    features = SimpleNamespace(recipe=recipe)
    assert "“age” alone" in str(deciding_column(features, split(*blobs(50, 50))))
    assert deciding_column(features, split(*blobs(50, 50, 50))) is None


def test_the_dimensions_of_a_category_decide_together():
    labels = np.arange(90) % 3
    points = np.c_[np.random.default_rng(0).normal(size=90), np.eye(3)[labels]]
    region = CategoryEncoder(("N", "S", "W"), pooled=False, weight=1)
    encoders = {"age": NumberEncoder(), "region": region}
    recipe = Recipe(tuple(encoders), tuple(encoders), encoders, True, np.empty((0, 0)))
    notice = deciding_column(SimpleNamespace(recipe=recipe), split(points, labels))
    assert "“region” alone" in str(notice)


def test_real_groups_are_stable_and_the_halves_of_one_are_not():
    points, labels = blobs(200, 60)
    rng = np.random.default_rng(0)

    def halve_the_first_anyhow(drawn):
        rows = points[drawn]
        side = (rows @ rng.normal(size=2) > 0) * 2
        return np.where(rows[:, 0] > 4, 1, side)

    labels[(labels == 0) & (points[:, 0] > 0)] = 2
    found = stability(labels, halve_the_first_anyhow, 0, Progress(), 5000)
    assert found.jaccard[1] > STABLE and found.jaccard[[0, 2]].max() < (STABLE + DISSOLVED) / 2
    assert (found.rounds, found.rows) == (ROUNDS, 208)


def test_a_group_too_rare_for_the_draws_gets_no_stability():
    points, labels = blobs(5000, 5000, 10)
    found = stability(labels, lambda rows: sweep(points[rows], 2, 2)[0].labels, 0, Progress(), 100)
    assert found.jaccard[:2].min() > STABLE and np.isnan(found.jaccard[2])


def test_draws_that_cannot_be_fitted_are_not_counted():
    def refuse(_):
        raise UserError(message("too_few", "Too few rows."))

    found = stability(blobs(5, 5)[1], refuse, 0, Progress(), 5000)
    assert found.rounds == 0 and np.isnan(found.jaccard).all()


def test_scoring_and_resampling_can_be_cancelled():
    points, labels = blobs(20, 20)
    partition, progress = split(points, labels), Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        score_table(points, [partition], progress)
    with pytest.raises(Cancelled):
        stability(labels, lambda rows: labels[rows], 0, progress, 5000)
