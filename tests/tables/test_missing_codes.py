import numpy as np
import polars as pl
import pytest

from autok_gui.tables.columns.edits import read_like, with_missing_codes
from autok_gui.tables.kind import Kind

ROWS = 400
rng = np.random.default_rng(0)
AGES = rng.integers(18, 80, ROWS)
ANSWERS = rng.integers(1, 6, ROWS)


def coded(values, *codes, each=15):
    values = np.array(values, float)
    values[: each * len(codes)] = np.repeat(codes, each)
    return values


@pytest.fixture
def table_with(read):
    def run(**columns):
        other = np.random.default_rng(1).normal(50, 9, len(next(iter(columns.values())))).round(1)
        written = {
            name: [str(cell).removesuffix(".0") for cell in cells]
            for name, cells in columns.items()
        }
        return read(pl.DataFrame({"other": other, **written}).write_csv())

    return run


CODED = [
    ("age", AGES, (-99,)), ("age", AGES, (99,)), ("age", AGES, (999,)), ("v", AGES, (-1,)),
    ("v", AGES, (-9, -8, 997, 998, 999)), ("v", ANSWERS, (9,)), ("v", ANSWERS, (8, 9)),
    ("v", ANSWERS, (98, 99)), ("v", ANSWERS, (77, 88)), ("v", ANSWERS, (-1,)),
    ("v", rng.integers(0, 11, ROWS), (99,)), ("v", rng.integers(1, 8, ROWS), (9,)),
    ("children", rng.poisson(1.2, ROWS), (-1,)), ("v", rng.normal(5, 9, ROWS).round(1), (-999,)),
    ("v", rng.normal(5, 9, ROWS).round(1), (999.9,)), ("v", rng.random(ROWS).round(3), (-1,)),
    ("income", rng.normal(5e4, 1e4, ROWS).round(), (999_999,)),
    ("income", rng.lognormal(10.8, 0.7, ROWS).round(), (99_999,)),
    ("price", rng.normal(30, 5, ROWS).round(2), (9999,)),
    ("v", rng.integers(5, 40, ROWS), (98,)), ("age", AGES, (0,)),
    ("BloodPressure", AGES + 50, (0,)),
    ("income", rng.uniform(2e4, 98_000, ROWS).round(), (99_999,)), ("체중(kg)", AGES + 30, (0,)),
]  # fmt: skip
REAL = [
    ("price", coded(rng.normal(300, 30, ROWS).round(), 99)),
    ("price", coded(rng.normal(40, 6, ROWS).round(), 99)),
    ("v", [f"${value:.0f}" for value in coded(rng.normal(40, 6, ROWS), 99)]),
    ("v", rng.choice([19, 49, 99], ROWS)), ("age", coded(rng.integers(18, 97, ROWS), 99)),
    ("v", rng.choice([3, 4, 5, 6, 8], ROWS)), ("v", rng.integers(-1, 2, ROWS)),
    ("v", rng.integers(-3, 4, ROWS)), ("v", rng.integers(-1, 30, ROWS)),
    ("v", rng.integers(-2, 9, ROWS)), ("v", rng.integers(1, 10, ROWS)),
    ("v", rng.choice([1, 3, 5, 7, 9], ROWS)), ("v", coded(rng.poisson(1, ROWS), 9, each=2)),
    ("v", coded(AGES, 999, each=1)), ("v", rng.choice([-1, 1], ROWS)),
    ("v", np.where(ANSWERS > 3, rng.integers(97, 100, ROWS), rng.integers(40, 60, ROWS))),
    ("age", AGES - 18), ("income", coded(AGES * 1000, 0)), ("weight loss", coded(AGES, 0)),
]  # fmt: skip


@pytest.mark.parametrize(("name", "values", "codes"), CODED)
def test_codes_count_as_missing(table_with, name, values, codes):
    table, count = table_with(**{name: coded(values, *codes)}), 15 * len(codes)
    column = table.column(name)
    assert (column.missing_codes, column.missing) == (codes, count)
    assert column.mean == pytest.approx(values[count:].mean())
    assert [notice.code for notice in table.notices] == ["missing_codes"]


@pytest.mark.parametrize(("name", "values"), REAL)
def test_real_values_stay(table_with, name, values):
    assert table_with(**{name: values}).column(name).missing == 0


def test_a_code_in_one_column_vouches_for_a_single_one_in_another(table_with):
    table = table_with(a=coded(ANSWERS, 99), b=coded(ANSWERS, 99, each=1))
    assert table.column("b").missing == 1


def test_years_stay_years_beside_a_code(table_with):
    assert table_with(v=coded(AGES + 1930, 9999)).column("v").kind == Kind.DATE


def test_the_user_has_the_last_word(table_with):
    table = table_with(age=coded(AGES, 99))
    kept = with_missing_codes(table, {"age": ()})
    assert (kept.numbers("age")[0], kept.column("age").missing, kept.notices) == (99, 0, ())
    chosen = with_missing_codes(kept, {"age": (18,)})
    assert np.nanmin(chosen.numbers("age")) == 19
    assert np.isnan(table.numbers("age")[0])


def test_new_rows_get_the_original_codes(table_with):
    original = table_with(age=coded(AGES, 99))
    new = read_like(table_with(age=[99, 30, 41]), "age", original, "age")
    np.testing.assert_array_equal(new.numbers("age"), [np.nan, 30, 41])


def test_new_rows_keep_a_value_that_was_real_and_lose_a_new_code(table_with):
    original = with_missing_codes(table_with(age=coded(AGES, 99)), {"age": ()})
    new = read_like(table_with(age=coded(AGES, 99, -99)), "age", original, "age")
    assert new.column("age").missing_codes == (-99,)


def ratings(lowest, unanswered=0.0, name="Q"):
    rng = np.random.default_rng(2)
    opinions = rng.normal(size=(ROWS, 2))[:, [0, 0, 0, 1, 1, 1]] * [1, 1, -1, 1, 1, 1]
    given = np.clip((3 + 1.2 * opinions + rng.normal(0, 0.7, opinions.shape)).round(), lowest, 5)
    given[rng.random(given.shape) < unanswered] = 0
    return {f"{name} {letter}": each for letter, each in zip("abcdef", given.T + 0, strict=True)}


def test_a_zero_among_ratings_is_no_answer_if_those_who_gave_it_are_like_anybody(table_with):
    table = table_with(**ratings(1, unanswered=0.08))
    assert {column.missing_codes for column in table.columns[1:]} == {(0,)}
    assert np.nanmin(table.numbers("Q a")) == 1


@pytest.mark.parametrize("columns", [ratings(0), ratings(1, 0.08, "Days per week")])
def test_the_lowest_step_of_a_scale_stays_and_so_does_a_count(table_with, columns):
    table = table_with(**columns)
    assert all(table.numbers(name).min() == 0 for name in columns)
