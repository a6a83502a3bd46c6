"""Scales, blanks, categories, refusals, and using a recipe again."""

import numpy as np
import pytest
from sklearn.preprocessing import MinMaxScaler, RobustScaler, StandardScaler

from autok_gui.features import points
from autok_gui.features.options import PrepareOptions, Scale
from autok_gui.features.prepare import apply_recipe, prepare
from autok_gui.notices import UserError
from autok_gui.progress import Cancelled, Progress
from tests.features.table_order import points_of


@pytest.fixture
def messy(rng):
    spend, age = rng.lognormal(5, 1.3, 500), rng.normal(40, 9, 500)
    age[3], age[10:30] = 4000, np.nan
    return {"spend": spend, "age": age, "region": rng.choice(["N", "S", "W"], 500).tolist()}


def reuse(features, table):
    names = {name: name for name in features.recipe.columns}
    return apply_recipe(features.recipe, table, names, Progress())


@pytest.mark.parametrize(
    ("scale", "peer"),
    [
        (Scale.STANDARD, StandardScaler()),
        (Scale.ROBUST, RobustScaler()),
        (Scale.RANGE, MinMaxScaler()),
        (Scale.NONE, StandardScaler(with_mean=False, with_std=False)),
    ],
)
def test_plain_scales_match_scikit_learn(prepared, rng, scale, peer):
    values = rng.lognormal(size=(200, 2)) * [1, 1000]
    features = prepared({"a": values[:, 0], "b": values[:, 1]}, scale=scale)
    assert points_of(features) == pytest.approx(peer.fit_transform(values))


@pytest.mark.parametrize(("unit", "offset"), [(1e-200, 0), (1e90, 0), (1, 1e12)])
def test_neither_unit_nor_offset_changes_the_points(prepared, rng, unit, offset):
    values = rng.integers(100, size=300).astype(float)
    moved = points_of(prepared({"x": values * unit + offset}))
    assert moved == pytest.approx(points_of(prepared({"x": values})), abs=1e-4)


def test_a_constant_column_has_no_say(prepared, rng):
    features = prepared({"x": rng.normal(size=50), "same": np.full(50, 0.1)})
    assert not points_of(features)[:, 1].any()
    assert "same does not vary" in str(features.notices[0])


def test_blanks_are_filled_from_the_row_s_own_group(prepared, rng):
    group = np.arange(600) % 2
    income = rng.normal(20 + 60 * group, 3)
    income[:100] = np.nan
    features = prepared({"age": rng.normal(25 + 30 * group, 3), "income": income})
    assert np.abs(points_of(features)[:100, 1] - (2 * group[:100] - 1)).max() < 0.4
    assert str(features.notices[0]).startswith("100 blanks were filled")


def test_filling_never_lands_between_groups_when_neighbours_disagree(prepared, rng):
    income = rng.normal(20 + 60 * (np.arange(600) % 2), 3)
    income[:100] = np.nan
    features = prepared({"age": rng.normal(40, 9, 600), "income": income})
    assert np.abs(points_of(features)[:, 1]).min() > 0.5


@pytest.mark.parametrize(("fill_blanks", "left_out"), [(True, [0]), (False, [0, 1])])
def test_rows_with_too_many_blanks_are_left_out(prepared, rng, fill_blanks, left_out):
    a, b, c = rng.normal(size=(3, 40))
    a[:2] = b[0] = np.nan
    features = prepared({"a": a, "b": b, "c": c}, fill_blanks=fill_blanks)
    assert np.setdiff1d(np.arange(40), features.rows).tolist() == left_out
    assert np.isfinite(points_of(features)).all()


def test_a_category_counts_as_much_as_a_number(prepared, messy):
    features = prepared(messy)
    assert features.sources == ("age", "region", "region", "region", "spend")
    assert points_of(features)[:, 2:].var(axis=0).sum() == pytest.approx(1)


def test_rare_levels_share_one_dimension(prepared):
    features = prepared({"town": [f"town {row % 30}" for row in range(300)]})
    assert points_of(features).shape == (300, 21)
    assert np.count_nonzero(points_of(features)[:, -1]) == 100


def test_a_recipe_gives_its_own_table_the_same_points(prepared, table_of, messy):
    first = prepared(messy)
    again = reuse(first, table_of(**messy))
    assert again.aside_rows.tolist() == first.aside_rows.tolist() == [3]
    assert np.array_equal(points_of(again), points_of(first))


def test_a_new_row_is_prepared_as_the_old_ones_were(prepared, table_of, messy):
    first = prepared(messy)
    again = reuse(first, table_of(spend=messy["spend"][:1], age=messy["age"][:1], region=["Mars"]))
    assert points_of(again).tolist() == [[*points_of(first)[0, :2], 0, 0, 0]]
    assert [notice.code for notice in again.notices] == ["unseen_levels"]


def test_text_where_the_recipe_needs_numbers_is_refused(prepared, table_of, messy):
    table = table_of(spend=["a lot"], age=np.array([30.0]), region=["N"])
    with pytest.raises(UserError, match="need numbers in “spend”"):
        reuse(prepared(messy), table)


@pytest.mark.parametrize(
    ("columns", "code"),
    [
        ({"x": np.ones(1)}, "too_few_rows"),
        ({"x": np.ones(9)}, "all_constant"),
        ({"x": np.r_[1, np.full(8, np.nan)]}, "too_many_blanks"),
        ({"x": np.arange(9.0), "y": np.full(9, np.nan)}, "empty_column"),
        ({"name": [f"person {row}" for row in range(50)]}, "too_many_values"),
    ],
)
def test_what_cannot_be_grouped_is_refused(prepared, columns, code):
    with pytest.raises(UserError) as refusal:
        prepared(columns)
    assert refusal.value.message.code == code


def test_choosing_no_column_is_refused(table_of, messy):
    with pytest.raises(UserError, match="Choose at least one column"):
        prepare(table_of(**messy), PrepareOptions(columns=()), Progress())


def test_too_many_cells_are_refused(prepared, messy, monkeypatch):
    monkeypatch.setattr(points, "MOST_CELLS", 1000)
    with pytest.raises(UserError, match="the limit is 1,000"):
        prepared(messy)


def test_preparation_can_be_cancelled(table_of, messy):
    progress = Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        prepare(table_of(**messy), PrepareOptions(), progress)


@pytest.mark.parametrize("unit", [1e60, 1e-60])
def test_extreme_sizes_must_be_scaled(prepared, unit):
    with pytest.raises(UserError, match="Choose another scale"):
        prepared({"x": np.arange(9) * unit}, scale=Scale.NONE)


def test_a_sparse_table_keeps_its_rows(prepared, rng):
    values = rng.lognormal(-1, 1.2, (400, 60)) * (rng.random((400, 60)) < 0.01)
    features = prepared({f"word{at}": each for at, each in enumerate(values.T)})
    assert len(features.aside_rows) <= 0.05 * 400
