"""Copies count once, idle columns are set aside, and noise is left as it is."""

import numpy as np
import pytest

from autok_gui.features.options import Scale
from autok_gui.features.prepare import apply_recipe
from autok_gui.features.statements import column_notes
from autok_gui.progress import Progress
from tests.features.table_order import points_of

ROWS = 400


@pytest.fixture
def people(rng):
    groups = rng.integers(3, size=ROWS)
    return {
        "age": rng.normal(np.array([27, 46, 66])[groups], 3.5),
        "income": rng.normal(np.array([32, 84, 51])[groups], 5.5),
    }


def noise(draw, count):
    return {f"m{place}": draw(size=ROWS) for place in range(count)}


def test_one_measure_in_three_units_counts_once(prepared, table_of, rng):
    height = rng.normal(170, 9, ROWS)
    inches = np.where(rng.random(ROWS) < 0.02, np.nan, height / 2.54).round(1)
    columns = {"in": inches, "cm": height, "m": (height / 100).round(2), **noise(rng.normal, 2)}
    features = prepared(columns)
    assert features.recipe.columns == ("cm", "m0", "m1")
    notes = column_notes(table_of(**columns), features.recipe)
    assert str(notes["in"]) == "It repeats “cm”, so it has no say of its own."
    assert features.notices[0].code == "copied_columns"


def test_near_copies_share_the_say_of_one_column(prepared, rng):
    height = rng.normal(170, 9, ROWS)
    tries = {f"try {place}": rng.normal(height, 1.2) for place in range(3)}
    variances = points_of(prepared(tries | noise(rng.normal, 2))).var(axis=0)
    assert variances == pytest.approx([1 / 3, 1 / 3, 1 / 3, 1, 1])


def test_a_code_and_its_label_count_once(prepared, rng):
    towns = rng.integers(4, size=ROWS)
    columns = {"town": [f"T{n}" for n in towns], "code": [f"C{9 - n}" for n in towns]}
    assert prepared(columns | noise(rng.normal, 2)).recipe.weighing.copies == {"town": "code"}


def test_groups_along_a_diagonal_are_not_taken_for_copies(prepared, rng):
    places = 50.0 * rng.integers(3, size=ROWS)
    features = prepared({name: rng.normal(places) for name in "xyz"})
    assert points_of(features).var(axis=0) == pytest.approx([1, 1, 1])


@pytest.mark.parametrize("count", [2, 20, 60])
@pytest.mark.parametrize("shape", ["normal", "random", "lognormal"])
def test_idle_columns_are_set_aside(prepared, people, rng, count, shape):
    features = prepared(people | noise(getattr(rng, shape), count))
    assert features.recipe.columns == ("age", "income")
    assert features.notices[0].code == "idle_columns"


def test_an_idle_category_is_set_aside_and_a_telling_one_is_kept(prepared, people, rng):
    stage = np.where(people["age"] > 56, "retired", "working").tolist()
    features = prepared(people | {"stage": stage, "eyes": rng.choice(list("abc"), ROWS).tolist()})
    assert features.recipe.weighing.idle == ("eyes",)


def test_groups_on_a_grid_are_kept_though_their_columns_are_unrelated(prepared, rng):
    grid = {name: rng.normal(8.0 * rng.integers(2, size=ROWS)) for name in "xy"}
    assert prepared(grid | noise(rng.normal, 9)).recipe.columns == ("x", "y")


def test_a_column_that_holds_only_a_small_far_group_is_kept(prepared, people, rng):
    debt = np.r_[rng.normal(30, 1, 8), rng.normal(0, 1, ROWS - 8)]
    assert "debt" in prepared(people | {"debt": debt} | noise(rng.normal, 5)).recipe.columns


@pytest.mark.parametrize("count", [4, 30, 200])
def test_nothing_is_picked_out_of_noise(prepared, rng, count):
    def many_zeros(size):
        return rng.lognormal(4, 1, size) * (rng.random(size) < 0.5)

    def ratings(size):
        return rng.normal(3, 1, size).round().clip(1, 5)

    for draw in (rng.normal, rng.random, many_zeros, ratings):
        assert len(prepared(noise(draw, count)).recipe.columns) == count


def test_one_crowd_keeps_its_unrelated_columns_beside_a_related_pair(prepared, rng):
    height = rng.normal(170, 9, ROWS)
    columns = {"height": height, "weight": rng.normal(height, 9), **noise(rng.normal, 4)}
    assert len(prepared(columns).recipe.columns) == 6


@pytest.mark.parametrize("options", [{"weigh_columns": False}, {"scale": Scale.STANDARD}])
def test_every_column_can_be_counted_alike(prepared, people, rng, options):
    features = prepared(people | {"months": people["age"] * 12} | noise(rng.normal, 5), **options)
    assert points_of(features).var(axis=0) == pytest.approx(np.ones(8))


def test_new_rows_need_only_the_columns_that_have_a_say(prepared, table_of, people, rng):
    first = prepared(people | noise(rng.normal, 20))
    again = apply_recipe(first.recipe, table_of(**people), {n: n for n in people}, Progress())
    assert np.array_equal(points_of(again), points_of(first))


def test_columns_that_are_alike_keep_their_proportions(prepared, rng):
    shares = {"a": rng.lognormal(0, 1, ROWS), "b": rng.normal(0, 0.1, ROWS)}
    points = points_of(prepared(shares, alike=("a", "b"), set_aside_extremes=False))
    assert points[:, 0].std() / points[:, 1].std() == pytest.approx(
        shares["a"].std() / shares["b"].std()
    )


def test_a_rare_yes_does_not_outweigh_the_other_columns(prepared, rng):
    rare = np.arange(ROWS) < 8
    features = prepared({"vip": rare * 1.0, "plan": np.where(rare, "gold", "basic").tolist()})
    assert np.ptp(points_of(features)[:, 0]) == pytest.approx(4)
    assert np.linalg.norm(points_of(features)[0, 1:] - points_of(features)[-1, 1:]) <= 4


def test_related_categories_alone_do_not_displace_the_numbers(prepared, rng):
    states = rng.integers(8, size=ROWS)
    columns = {"state": [f"S{n}" for n in states], "region": [f"R{n // 2}" for n in states]}
    assert len(prepared(columns | noise(rng.normal, 12)).recipe.columns) == 14
