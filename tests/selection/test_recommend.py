import numpy as np
import pytest

from autok_gui.methods.anchors import Anchors
from autok_gui.methods.criterion import bands
from autok_gui.methods.dataset import Dataset
from autok_gui.methods.kmeans.sweep import fit_kmeans
from autok_gui.methods.options import FitOptions
from autok_gui.methods.partition import partition_from
from autok_gui.methods.results import Fitted, Verdict
from autok_gui.progress import Cancelled, Progress
from autok_gui.selection.automatic import decide
from autok_gui.selection.recommend import MOST_PARTS, provisional_k

FOUR = np.array([[3.0, 0], [0, 3], [6, 3], [3, 6]])
POPULATIONS = {
    "flat": lambda rng, shape: rng.random(shape),
    "bell": lambda rng, shape: rng.normal(size=shape),
    "stretched": lambda rng, shape: rng.normal(size=shape) + 2 * rng.normal(size=(shape[0], 1)),
    "skewed": lambda rng, shape: rng.gamma(2, size=shape),
    "ratings": lambda rng, shape: rng.normal(3, 1, shape).round().clip(1, 5),
    "yes or no": lambda rng, shape: rng.integers(2, size=shape) * 1.0,
}


def blobs(centres, sizes, spread=0.5):
    middles = np.repeat(centres, sizes, axis=0)
    return np.random.default_rng(0).normal(middles, spread)


def sweep(points, k_max=10, k_min=2):
    return fit_kmeans(points, FitOptions(k_min=k_min, k_max=k_max), Progress()).partitions


def recommend(points, partitions, progress):
    asked = FitOptions("kmeans")
    [judged] = decide(Dataset.of(points), Fitted(asked, partitions), asked, None, progress).fits
    return judged.recommendation


def answer(points, k_max=10, k_min=2):
    """Also checks what every recommendation promises."""
    partitions = sweep(points, k_max, k_min)
    found = recommend(points, partitions, Progress())
    banded = {band.k for band in bands(partitions)}
    assert {found.k, provisional_k(points, partitions)} <= banded
    assert found.runner_up in (banded - {found.k}) | {None}
    assert list(found.verdicts) == [each.k for each in partitions]
    assert 1 <= len(found.reasons) <= 2 and "{" not in " ".join(map(str, found.reasons))
    return found


@pytest.mark.parametrize("rows", [60, 400, 4000, 40_000])
def test_the_row_count_does_not_change_the_answer(rows):
    found = answer(blobs(FOUR, rows // 4))
    assert (found.k, found.verdicts[4]) == (4, Verdict.CLEAR)


def test_the_first_guess_finds_plain_groups():
    points = blobs(FOUR, 100)
    assert provisional_k(points, sweep(points)) == 4


@pytest.mark.parametrize(("unit", "offset"), [(1e-9, 0), (1e9, 0), (1, 1e9)])
def test_neither_unit_nor_offset_changes_the_answer(unit, offset):
    found = answer(blobs(FOUR, 50) * unit + offset)
    assert (found.k, found.verdicts[4]) == (4, Verdict.CLEAR)


@pytest.mark.parametrize("shape", [(1000, 2), (200, 12), (60, 40)], ids=str)
@pytest.mark.parametrize("name", POPULATIONS)
def test_one_population_gets_a_short_split_and_no_groups(name, shape):
    found = answer(POPULATIONS[name](np.random.default_rng(0), shape), k_max=12)
    assert set(found.verdicts.values()) == {Verdict.NONE}
    assert found.k <= MOST_PARTS and "split" in str(found.reasons[0])


def test_overlapping_groups_are_weak():
    found = answer(blobs(FOUR, 500, spread=1.15))
    assert (found.k, found.verdicts[4]) == (4, Verdict.WEAK)


def test_cutting_real_groups_up_ends_in_a_split():
    found = answer(blobs(FOUR, 100), k_max=12)
    assert [found.verdicts[k] for k in (4, 5, 12)] == [Verdict.CLEAR, Verdict.WEAK, Verdict.NONE]


def test_groups_are_found_in_whole_number_answers():
    opinions = np.random.default_rng(1).uniform(1, 5, (3, 10))
    found = answer(blobs(opinions, 150, spread=0.7).round().clip(1, 5))
    assert (found.k, found.verdicts[3]) == (3, Verdict.CLEAR)


@pytest.mark.parametrize("width", [1, 60])
def test_groups_are_found_in_one_column_and_in_many(width):
    found = answer(blobs(np.outer([0, 5, 10], np.ones(width) / width**0.5), 200))
    assert (found.k, found.verdicts[3]) == (3, Verdict.CLEAR)


def test_rings_are_not_cut_into_arcs():
    angles = np.random.default_rng(1).uniform(0, 2 * np.pi, 1200)
    points = blobs(FOUR, 300, spread=0.05) + 1.5 * np.c_[np.cos(angles), np.sin(angles)]
    assert answer(points, k_max=20).k == 4


def test_a_small_far_group_survives():
    points = blobs([*FOUR, [14, 14]], [5000] * 4 + [25])
    assert answer(points).k == 5


@pytest.mark.parametrize(("k_max", "expected"), [(12, 12), (40, 30)])
def test_more_groups_than_the_range_holds_put_k_at_its_top(k_max, expected):
    centres = np.random.default_rng(2).uniform(0, 30, (30, 4))
    found = answer(blobs(centres, 40), k_max)
    assert found.k == expected and found.verdicts[expected] is not Verdict.NONE


def test_the_range_need_not_start_at_two():
    assert answer(blobs(FOUR, 100), k_min=4).k == answer(blobs(FOUR, 100), k_min=3).k == 4


@pytest.mark.parametrize("rows", [2, 3, 5, 9])
def test_a_handful_of_rows_is_never_called_groups(rows):
    found = answer(np.random.default_rng(rows).normal(size=(rows, 2)))
    assert set(found.verdicts.values()) == {Verdict.NONE}


def test_repeated_rows_are_one_group_each():
    centres = np.random.default_rng(0).normal(size=(3, 6))
    found = answer(np.repeat(centres, 50, axis=0))
    assert (found.k, found.verdicts[3]) == (3, Verdict.CLEAR)


@pytest.mark.parametrize(("k", "verdict"), [(1, Verdict.NONE), (4, Verdict.CLEAR)])
def test_a_lone_partition_gets_its_verdict(k, verdict):
    points, labels = blobs(FOUR, 50), np.repeat(np.arange(4), 50) % k
    partition = partition_from(points, labels, Anchors(points, labels))
    found = recommend(points, [partition], Progress())
    assert (found.k, found.runner_up, found.verdicts) == (k, None, {k: verdict})


def test_the_work_stops_when_cancelled_part_way():
    points, reports = blobs(FOUR, 50), []

    def cancel(fraction, _):
        reports.append(fraction)
        progress.cancel()

    progress = Progress(cancel)
    with pytest.raises(Cancelled):
        recommend(points, sweep(points), progress)
    assert reports == [0]
