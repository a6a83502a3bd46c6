"""Long tails and extreme values."""

import numpy as np
import pytest
from scipy.stats import skew

from autok_gui.features.options import Scale
from autok_gui.features.prepare import apply_recipe
from autok_gui.progress import Progress
from tests.features.table_order import points_of


def codes(features):
    return [notice.code for notice in features.notices]


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("unit", [1e-6, 1, 1e9])
def test_a_long_tail_is_tamed_in_any_unit_and_direction(prepared, rng, sign, unit):
    features = prepared({"spend": sign * unit * rng.lognormal(0, 1.3, 2000)})
    assert abs(skew(points_of(features)[:, 0])) < 0.7
    assert codes(features) == ["skew_tamed"]


def test_taming_keeps_the_order_of_zeros_and_refunds(prepared, rng):
    spend = np.sort(np.r_[rng.lognormal(5, 1.5, 900), np.zeros(80), -rng.lognormal(2, 0.5, 20)])
    features = prepared({"spend": spend})
    assert "skew_tamed" in codes(features)
    assert len(points_of(features)) == 1000 and (np.diff(points_of(features)[:, 0]) >= 0).all()


@pytest.mark.parametrize(
    "draw",
    [
        lambda rng: rng.normal(50, 10, 1000),
        lambda rng: rng.choice([1.0, 2, 3, 4, 5], 1000, p=[0.7, 0.15, 0.08, 0.05, 0.02]),
        lambda rng: np.r_[rng.normal(10, 2, 450), rng.normal(25, 2, 450), rng.normal(90, 2, 100)],
    ],
    ids=["bell", "rating", "far group"],
)
def test_other_shapes_are_only_standardised(prepared, rng, draw):
    values = draw(rng)
    features = prepared({"x": values})
    assert points_of(features)[:, 0] == pytest.approx((values - values.mean()) / values.std())


@pytest.mark.parametrize("rows", [30, 2000, 50_000])
def test_a_typo_is_set_aside_and_does_not_flatten_its_column(prepared, rng, rows):
    income = rng.normal(50_000, 9000, rows)
    income[7] = 9_999_999
    features = prepared({"age": rng.normal(40, 9, rows), "income": income})
    assert features.aside_rows.tolist() == [7] and features.aside_columns.tolist() == [1]
    assert points_of(features)[:, 1] == pytest.approx(
        (np.delete(income, 7) - np.delete(income, 7).mean()) / np.delete(income, 7).std()
    )
    assert "1 row has an extreme value in income" in str(features.notices[0])


def test_a_repeated_code_for_unknown_is_set_aside(prepared, rng):
    income = np.r_[rng.normal(50_000, 9000, 1960), np.full(40, 999_999)]
    assert prepared({"income": income}).aside_rows.tolist() == list(range(1960, 2000))


def test_a_small_far_group_is_kept_while_a_typo_beyond_it_is_not(prepared, rng):
    values = np.r_[rng.normal(0, 1, 2000), rng.normal(30, 1, 12), 900]
    assert prepared({"x": values}).aside_rows.tolist() == [2012]


@pytest.mark.parametrize(("far_rows", "aside"), [(2, [500, 501]), (12, [])], ids=["few", "group"])
def test_rows_far_out_in_many_columns_at_once_need_company(
    prepared, table_of, rng, far_rows, aside
):
    values = np.vstack([rng.normal(size=(500, 8)), rng.normal(5, 0.3, (far_rows, 8))])
    columns = dict(zip("abcdefgh", values.T, strict=True))
    features = prepared(columns)
    assert features.aside_rows.tolist() == aside
    assert len(points_of(features)) == len(features.rows) == len(values) - len(aside)
    again = apply_recipe(features.recipe, table_of(**columns), {n: n for n in columns}, Progress())
    assert again.aside_rows.tolist() == aside


def test_a_rare_yes_is_no_typo(prepared, rng):
    assert not len(prepared({"vip": np.r_[np.zeros(980), np.ones(20)]}).aside_rows)


@pytest.mark.parametrize(
    "options",
    [{"tame_skew": False, "set_aside_extremes": False}, {"scale": Scale.STANDARD}],
    ids=["switched off", "standard"],
)
def test_both_steps_can_be_left_out(prepared, rng, options):
    spend = np.r_[rng.lognormal(0, 1.3, 999), 1e9]
    features = prepared({"spend": spend}, **options)
    assert points_of(features)[:, 0] == pytest.approx((spend - spend.mean()) / spend.std())
    assert not features.notices


@pytest.mark.parametrize(("rows", "members"), [(200, 4), (5000, 5), (100_000, 8)])
def test_a_few_rows_alike_in_several_far_columns_are_a_group(
    prepared, table_of, rng, rows, members
):
    values = rng.normal(0, 1, (rows, 3))
    values[:members] += [12, 20, 15]
    values[20, 1] = 900
    columns = dict(zip("abc", values.T, strict=True))
    features = prepared(columns)
    assert features.aside_rows.tolist() == [20]
    again = apply_recipe(features.recipe, table_of(**columns), {n: n for n in columns}, Progress())
    assert again.aside_rows.tolist() == [20]


def test_alike_typos_in_one_column_and_rows_of_codes_are_no_group(prepared, rng):
    values = rng.normal(50, 5, (5000, 3))
    values[:5, 0] *= 10
    values[5:10] = 999
    features = prepared(dict(zip("abc", values.T, strict=True)))
    assert features.aside_rows.tolist() == list(range(10))


def test_among_many_columns_only_a_value_that_outweighs_its_row_is_extreme(prepared, rng):
    values = rng.normal(size=(200, 400))
    values[3, 7], values[4, 8] = 9, 900
    assert prepared({f"g{i}": v for i, v in enumerate(values.T)}).aside_rows.tolist() == [4]


@pytest.mark.parametrize("spread", [0.1, 0.5])
def test_many_amounts_in_another_unit_are_no_group(prepared, rng, spread):
    income = rng.lognormal(10, spread, 600)
    income[:20] *= 1000
    features = prepared({"income": income, "age": rng.normal(40, 9, 600)})
    assert features.aside_rows.tolist() == list(range(20))


def test_giants_that_are_large_in_every_column_stay(prepared, rng):
    sizes = rng.lognormal(10, 0.2, (600, 3))
    sizes[:20] *= 1000
    assert not len(prepared(dict(zip("abc", sizes.T, strict=True))).aside_rows)
