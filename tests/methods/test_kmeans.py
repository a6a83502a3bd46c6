import os
import subprocess
import sys
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from threadpoolctl import threadpool_limits

from autok_gui.methods.anchors import place
from autok_gui.methods.kmeans.full_pass import tally
from autok_gui.methods.kmeans.parameters import Start
from autok_gui.methods.kmeans.steps import MOST_WATCHED, kmeans_steps
from autok_gui.methods.kmeans.sweep import fit_kmeans
from autok_gui.methods.options import FitOptions
from autok_gui.methods.partition import nearest
from autok_gui.notices import UserError
from autok_gui.progress import Cancelled, Progress


def blobs(rows, columns=10, groups=8, seed=0):
    rng = np.random.default_rng(seed)
    centres = rng.normal(0, 3, (groups, columns))
    return centres[rng.integers(groups, size=rows)] + rng.normal(size=(rows, columns))


def sweep(points, **options):
    return fit_kmeans(points, FitOptions.of("kmeans", **options), Progress()).partitions


def assert_agrees_with_plain_float64(points, partition):
    distances = np.stack([((points - one) ** 2).sum(axis=1) for one in partition.model.points])
    assert np.array_equal(partition.labels, distances.argmin(axis=0))
    assert np.array_equal(partition.labels, place(points, partition.model, Progress()))
    origin = points[0]
    groups = [points[partition.labels == label] - origin for label in range(partition.k)]
    assert partition.sizes.tolist() == [len(group) for group in groups]
    assert partition.sizes.all()
    means = np.array([group.mean(axis=0) for group in groups])
    assert np.abs(partition.centres - origin - means).max() <= 1e-12 * np.abs(points).max()
    l1 = sum(((group - mean) ** 2).sum() for group, mean in zip(groups, means, strict=True))
    assert partition.l1 == pytest.approx(l1, rel=1e-7, abs=1e-20 * np.ptp(points) ** 2)
    assert partition.l2 == pytest.approx(((means[:, None] - means) ** 2).sum(), rel=1e-6, abs=0)


TABLES = {
    "small": lambda: blobs(400),
    "large": lambda: blobs(60_000),
    "one column": lambda: blobs(40_000, 1),
    "wide": lambda: blobs(9000, 60),
    "one short column": lambda: blobs(2000, 1) + 1.7e9,
    "one column with a typo": lambda: np.vstack([blobs(9000, 1), [1e12]]),
    "two columns with a typo": lambda: np.vstack([blobs(9000, 2), [1e12, 0]]),
    "wider than long": lambda: np.tile(blobs(40, 300), (2, 1)),
    "wider than long with a typo": lambda: np.vstack([blobs(40, 300), np.full(300, 1e12)]),
    "timestamps": lambda: blobs(40_000, 2) + np.array([1.7e9, 0]),
    "tiny values": lambda: blobs(9000, 3) * 1e-30,
    "huge values": lambda: blobs(9000, 3) * 1e30,
    "whole numbers": lambda: np.random.default_rng(0).integers(1, 6, (40_000, 3)).astype(float),
    "an extreme row": lambda: np.vstack([blobs(9000, 3), [1e12, 0, 0]]),
    "column order": lambda: np.asfortranarray(blobs(9000, 3)),
}


@pytest.mark.parametrize("name", TABLES)
def test_labels_centres_l1_and_l2_agree_with_plain_float64(name):
    points = TABLES[name]()
    partitions = sweep(points, k_max=9)
    assert [partition.k for partition in partitions] == list(range(2, 10))
    for partition in partitions:
        assert_agrees_with_plain_float64(points, partition)
    assert all(fewer.l1 > more.l1 for fewer, more in pairwise(partitions))


@pytest.mark.parametrize("columns", [3, 40])
@pytest.mark.parametrize("rows", [1023, 2048, 30_001])
def test_one_pass_measures_any_sets_of_anchors(rows, columns):
    points = blobs(rows, columns)
    ks = [1, 2, 63, 2, 127, 64, 256, 300, 5, 9, 20, 19]
    sets = [points[start : start + k] for start, k in enumerate(ks)]
    for found in tally(points, sets, Progress()):
        assert np.array_equal(found.labels, nearest(points, found.anchors))
        groups = [points[found.labels == label] for label in range(len(found.anchors))]
        assert found.sizes.tolist() == [len(group) for group in groups]
        assert found.means == pytest.approx(np.array([group.mean(axis=0) for group in groups]))


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    arrays(float, st.tuples(st.integers(1, 25), st.integers(1, 3)), elements=st.integers(-3, 3)),
    st.sampled_from(Start),
)
def test_tables_full_of_repeats_and_ties_give_every_possible_k(points, start):
    distinct = len(np.unique(points, axis=0))
    partitions = sweep(points, k_min=1, k_max=6, start=start, restarts=2)
    assert [partition.k for partition in partitions] == list(range(1, min(distinct, 6) + 1))
    for partition in partitions:
        assert_agrees_with_plain_float64(points, partition)


@pytest.mark.parametrize(("rows", "columns", "slack"), [(400, 2, 1.001), (12_000, 10, 1.005)])
def test_fits_are_as_good_as_ten_starts_of_scikit_learn(rows, columns, slack):
    from sklearn.cluster import KMeans

    points = blobs(rows, columns)
    for partition in sweep(points, k_max=10):
        with threadpool_limits(1):
            peer = KMeans(partition.k, n_init=10, random_state=0).fit(points)
        assert partition.l1 <= slack * peer.inertia_


@pytest.mark.parametrize("seed", range(3))
def test_one_column_gets_the_best_of_all_possible_cuts(seed):
    values = np.sort(np.random.default_rng(seed).lognormal(size=16).round(1))
    for partition in sweep(values[:, None], k_max=5):
        cuts = combinations(range(1, len(values)), partition.k - 1)
        best = min(sum(run.var() * len(run) for run in np.split(values, cut)) for cut in cuts)
        assert partition.l1 == pytest.approx(best)


@pytest.mark.parametrize("rows", [3000, 20_000])
def test_one_column_keeps_its_detail_beside_far_values(rows):
    points = blobs(rows, 1)
    [near] = sweep(points, k_min=6, k_max=6)
    [both] = sweep(np.vstack([points, points + 1e9, [-1e13]]), k_min=13, k_max=13)
    assert both.l1 == pytest.approx(2 * near.l1, rel=1e-3)


def test_empty_columns_change_nothing_though_they_make_the_table_wider_than_long():
    points = blobs(60, 5)
    padded = np.hstack([points, np.zeros((60, 200))])
    for narrow, wide in zip(sweep(points, k_max=8), sweep(padded, k_max=8), strict=True):
        assert wide.l1 == pytest.approx(narrow.l1)


def test_many_categories_are_fitted_better_than_by_scikit_learn():
    from sklearn.cluster import KMeans

    points = np.eye(5)[np.random.default_rng(0).integers(5, size=(300, 30))].reshape(300, -1)
    for partition in sweep(points, k_max=5):
        with threadpool_limits(1):
            peer = KMeans(partition.k, n_init=10, random_state=0).fit(points)
        assert partition.l1 < peer.inertia_
        assert np.array_equal(nearest(points, partition.centres), partition.labels)


def test_small_tables_converge_fully():
    points = blobs(1500, 3)
    for partition in sweep(points):
        assert np.array_equal(nearest(points, partition.centres), partition.labels)


def test_a_large_offset_changes_no_label():
    points = np.round(blobs(20_000, 2) * 64) / 64
    [near], [far] = (sweep(points + offset, k_min=4, k_max=4) for offset in (0, 2.0**30))
    assert np.array_equal(near.labels, far.labels)


@pytest.mark.parametrize("rows", [500, 20_000])
@pytest.mark.parametrize("extreme", [1e5, 1e12])
def test_an_extreme_row_does_not_blur_the_other_groups(rows, extreme):
    points = blobs(rows)
    [clean] = sweep(points, k_min=8, k_max=8)
    [spoilt] = sweep(np.vstack([points, np.full(10, extreme)]), k_min=9, k_max=9)
    assert spoilt.l1 == pytest.approx(clean.l1, rel=1e-3)


@pytest.mark.parametrize("seed", range(3))
def test_a_rare_group_survives(seed):
    rare = np.random.default_rng(seed).normal(20, 1, (30, 10))
    [partition] = sweep(np.vstack([blobs(150_000, seed=seed), rare]), k_min=9, k_max=9, seed=seed)
    members = np.flatnonzero(partition.labels == partition.labels[-1])
    assert members.tolist() == list(range(150_000, 150_030))


def test_a_rare_group_survives_beside_typos_of_every_size():
    rare = np.random.default_rng(0).normal(20, 1, (30, 10))
    typos = np.eye(10)[:3] * [[1e4], [1e8], [1e12]]
    [partition] = sweep(np.vstack([blobs(100_000), rare, typos]), k_min=12, k_max=12)
    assert sorted(partition.sizes)[:4] == [1, 1, 1, 30]
    assert partition.l1 < 1.01 * 100_030 * 10


def test_more_groups_than_a_byte_holds():
    points = blobs(300, 2)
    [partition] = sweep(points, k_min=140, k_max=140)
    assert partition.k == 140
    assert_agrees_with_plain_float64(points, partition)


def test_the_number_of_cores_changes_nothing(monkeypatch):
    points, results = blobs(90_000, 4), []
    for cores in (1, 5):
        monkeypatch.setattr(os, "cpu_count", lambda cores=cores: cores)
        results.append(sweep(points, k_max=6))
    for one, many in zip(*results, strict=True):
        assert np.array_equal(one.labels, many.labels)
        assert (one.l1, one.l2) == (many.l1, many.l2)


def test_the_range_stops_at_the_number_of_different_rows():
    points = np.tile([[0.1, 0.1], [5.3, 5.3], [9.7, 0.1]], (20_000, 1))
    points[-1] += 1e-4
    fitted = fit_kmeans(points, FitOptions(), Progress())
    assert sorted(fitted.partitions[-1].sizes) == [1, 19_999, 20_000, 20_000]
    assert fitted.partitions[-1].l1 == 0
    assert "only 4 different rows" in str(fitted.notices[0])


@pytest.mark.parametrize(
    ("points", "cause"),
    [(np.ones((50, 2)), "only 1 different row,"), (blobs(50) * 1e200, "too large")],
)
def test_impossible_tables_are_refused_with_the_cause(points, cause):
    with pytest.raises(UserError) as refusal:
        sweep(points)
    assert cause in str(refusal.value.message)


def test_the_curve_arrives_k_by_k_and_ends_exact():
    heard = []
    fitted = fit_kmeans(blobs(20_000), FitOptions(k_min=3, k_max=6), Progress(), heard.append)
    assert [point.k for point in heard] == [3, 4, 5, 6] * 2
    exact = [partition.l1 for partition in fitted.partitions]
    assert [point.l1 for point in heard[:4]] == pytest.approx(exact, rel=0.2)
    assert [point.l1 for point in heard[4:]] == exact


@pytest.mark.parametrize("start", Start)
def test_cancelling_stops_the_sweep(start):
    progress = Progress()
    with pytest.raises(Cancelled):
        fit_kmeans(
            blobs(2000), FitOptions.of("kmeans", start=start), progress, lambda _: progress.cancel()
        )


@pytest.mark.parametrize("start", [Start.RANDOM, Start.PLUS_PLUS])
def test_classic_starts_find_the_published_blobs(start):
    rng = np.random.default_rng(0)
    points = np.vstack([rng.normal(c, 0.5, (100, 2)) for c in [(3, 0), (0, 3), (6, 3), (3, 6)]])
    partitions = sweep(points, k_max=10, start=start, restarts=10, max_iterations=10)
    best = min(partitions, key=lambda partition: partition.l1 + partition.l2)
    assert best.sizes.tolist() == [100] * 4


def test_restarts_and_iterations_are_obeyed():
    def l1(restarts, cap):
        options = {"start": Start.RANDOM, "restarts": restarts, "max_iterations": cap}
        return sweep(blobs(600), k_min=8, k_max=8, **options)[0].l1

    assert l1(1, 1) > l1(1, 300) > l1(20, 300)


def test_steps_descend_from_a_start_on_the_points_until_nothing_moves():
    points = blobs(MOST_WATCHED + 500, 2)
    run = kmeans_steps(points, 5, FitOptions.of("kmeans", start=Start.RANDOM), Progress())
    assert len(run.rows) == MOST_WATCHED
    assert run.converged
    assert np.isin(run.steps[0].centres, points).all()
    for before, after in pairwise(run.steps):
        assert after.inertia <= before.inertia
        assert after.centres[0] == pytest.approx(points[run.rows][before.labels == 0].mean(axis=0))
    assert not kmeans_steps(
        points, 5, FitOptions.of("kmeans", max_iterations=2), Progress()
    ).converged


def test_the_sweep_imports_no_heavy_library():
    """In a fresh interpreter, with a short table and one long enough to be sampled."""
    script = """
import sys
import numpy as np
from autok_gui.methods.kmeans.sweep import fit_kmeans
from autok_gui.methods.options import FitOptions
from autok_gui.progress import Progress

for rows in (200, 60_000):
    points = np.random.default_rng(0).random((rows, 2))
    print(len(fit_kmeans(points, FitOptions("kmeans", k_max=4), Progress()).partitions))
print(*{"scipy", "sklearn", "polars"} & set(sys.modules))
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.split() == ["3", "3"]


def test_the_iteration_cap_holds_under_the_default_start():
    points = np.random.default_rng(0).random((2000, 2))
    free, capped = (
        fit_kmeans(points, FitOptions.of("kmeans", max_iterations=most), Progress()).partitions
        for most in (300, 1)
    )
    assert sum(each.l1 for each in capped) > 1.001 * sum(each.l1 for each in free)
