import calendar

import numpy as np
import pytest

from autok_gui.meaning.readings.evidence.sizes import are_counts_of_one_size, size_factors
from autok_gui.notices import UserError
from autok_gui.reshape.options import RowsAs

MONTHS = range(1, 13)
SERIES = {
    "month": [
        list(calendar.month_abbr[1:]),
        [f"Sales {name} 2024" for name in calendar.month_name[1:]],
        [f"{name}-24" for name in calendar.month_abbr[1:]],
        [f"kwh_{name.lower()}" for name in calendar.month_abbr[1:]],
        [f"{month}월" for month in MONTHS],
        [f"2024년 {month}월 매출" for month in MONTHS],
        [f"M2024.{month:02}" for month in MONTHS],
        [f"rev_2024{month:02}" for month in MONTHS],
        [f"1/{month}/2024" for month in MONTHS],
    ],
    "week": [[f"Week {week}" for week in MONTHS], [f"{week}주차" for week in MONTHS]],
    "hour": [
        [f"{hour:02}:00" for hour in MONTHS],
        [f"{hour:02}시-{hour + 1:02}시" for hour in MONTHS],
        [f"{hour}{half}" for half in ("am", "pm") for hour in (12, 2, 4, 6, 8, 10)],
    ],
    "quarter": [[f"Q{quarter} {year}" for year in (2022, 2023, 2024) for quarter in range(1, 5)]],
    "day": [[f"2024-03-{day:02}" for day in MONTHS]],
    "year": [[f"{2010 + year}년" for year in MONTHS], [f"FY{10 + year}" for year in MONTHS]],
    "step": [[f"W{week}" for week in MONTHS], [f"h{hour:02}" for hour in MONTHS]],
}


def seasonal(names, sizes=None, peaks=(0, 6)):
    rng = np.random.default_rng(0)
    sizes = rng.lognormal(7, 1, 60) if sizes is None else sizes
    turns = np.arange(len(names)) - np.resize(peaks, len(sizes))[:, None]
    values = sizes[:, None] * (1 + 0.5 * np.cos(turns * np.pi / 6))
    values *= rng.normal(1, 0.03, values.shape)
    shops = {"Shop": [f"Shop {row}" for row in range(len(sizes))]}
    return shops | dict(zip(names, values.round(1).T, strict=True))


@pytest.mark.parametrize(("unit", "names"), [(u, n) for u, each in SERIES.items() for n in each])
def test_periods_are_recognised_and_put_in_order(reshaped, unit, names):
    cells = seasonal(names)
    shuffled = {name: cells[name] for name in ["Shop", *names[1::2], *names[::2]]}
    units = reshaped(shuffled | {"Floor area": np.arange(60.5, 0.5, -1) ** 2})
    assert (units.rows_as, units.series.unit) == (RowsAs.SHAPE, unit)
    assert units.series.columns == tuple(names) and {*units.table.default_columns()} == {*names}


@pytest.mark.parametrize("pattern", ["Q{}", "x{}", "{}0-{}9세", "Item {}", "M{}"])
def test_numbered_questions_and_bands_are_no_series(reshaped, pattern):
    rng = np.random.default_rng(0)
    units = reshaped({pattern.format(n, n): rng.normal(50, 10, 80).round(1) for n in MONTHS})
    assert units.table is units.source and units.series is None


def test_levels_that_hold_groups_are_kept(reshaped):
    sizes = np.repeat([100, 1_000, 5_000], 30) * np.random.default_rng(1).normal(1, 0.1, 90)
    units = reshaped(seasonal(SERIES["month"][0], sizes, peaks=(6,)))
    assert units.rows_as is RowsAs.VALUES and units.series
    assert [notice.code for notice in units.statements] == ["levels_kept"]


def test_shapes_are_put_in_words(reshaped):
    names = [f"{year}-{month:02}" for year in (2024, 2025) for month in MONTHS]
    cells, labels = seasonal(names, peaks=(0, 6, 0, 0)), np.resize(range(4), 60)
    for month, name in enumerate(names):
        cells[name][labels == 2] = (10 + month) * np.arange(1, 16) ** 2
        cells[name][labels == 3] = 90 * np.arange(1, 16)
    words = reshaped(cells, RowsAs.SHAPE).shape_words(labels, 4)
    assert [str(own[0]) for own in words] == [
        "peaks in January",
        "peaks in July",
        "rising",
        "steady",
    ]


COUNTS = {"Young": [10, 300, 0, 7], "Old": [30, 100, 0, 9], "Other": [10, 100, 0, 4]}


@pytest.mark.parametrize("total", [{}, {"Everyone": [50, 500, 0, 20]}])
def test_shares_divide_by_the_total_which_is_no_part_itself(reshaped, total):
    units = reshaped(COUNTS | total, RowsAs.SHARES)
    assert units.table.cells["Young"].to_list() == [0.2, 0.6, None, 0.35]
    assert units.table.default_columns() == units.alike == tuple(COUNTS)
    assert units.statements[-1].code == "nothing_to_divide_by"


@pytest.mark.parametrize(
    "totals",
    [
        {"Voters": 1.06},
        {"Residents": 1, "Of known age": 1},
        {"Everyone": 1, "Income": 40.5},
        {"Everyone": 1, "Not old": None},
    ],
)
def test_no_total_or_subtotal_counts_among_the_shares(reshaped, totals):
    young, middle, old = np.random.default_rng(0).integers(200, 900, (3, 30))
    everyone = young + middle + old
    cells = {name: everyone * times if times else young + middle for name, times in totals.items()}
    units = reshaped(cells | {"Young": young, "Middle": middle, "Old": old}, RowsAs.SHARES)
    assert units.table.default_columns() == ("Young", "Middle", "Old")
    np.testing.assert_allclose(
        units.table.numbers("Old"), old / cells[next(iter(totals))], rtol=1e-3
    )


def test_a_ratio_divides_by_the_chosen_column(reshaped):
    units = reshaped(COUNTS | {"Population": [100, 1_000, 10, 70]}, RowsAs.RATIO, "Population")
    assert units.table.cells["Young"].to_list() == [0.1, 0.3, 0, 0.1]
    assert "Population" not in units.table.default_columns()


def test_shares_of_negative_values_are_refused(reshaped):
    with pytest.raises(UserError, match="“Profit” has negative values, such as -3"):
        reshaped(COUNTS | {"Profit": [5, -3, 2, 8]}, RowsAs.SHARES)


def test_groups_of_size_are_told_from_groups_of_mix(read):
    rng = np.random.default_rng(0)
    mix, sizes = rng.integers(2, size=200), rng.lognormal(5, 1, 200)
    counts = sizes[:, None] * np.array([[5, 3, 1], [2, 3, 4]])[mix]
    table = read(dict(zip("abc", counts.T, strict=True)))
    small, large = size_factors(table, tuple("abc"), (sizes > 150).astype(int))
    assert small < large
    assert size_factors(table, tuple("abc"), mix) is None


def test_swapping_makes_samples_of_the_columns(reshaped):
    rows = {f"s{n}": [*(n + np.arange(30) / 4), "liver" if n % 2 else "lung"] for n in range(6)}
    cells = {"Gene": [*(f"g{n}" for n in range(30)), "Tissue"]}
    table = reshaped(cells | {n: list(map(str, v)) for n, v in rows.items()}, swap=True).table
    assert table.cells["Name", "g0", "g1", "Tissue"].row(3) == ("s3", 3, 3.25, "liver")
    assert len(table.default_columns()) == 30


def test_shares_are_shown_as_percentages(reshaped):
    young = [10, 21, 33, 47, 12, 58]
    units = reshaped(
        {"Young": young, "Old": [3 * each + each % 2 for each in young]}, RowsAs.SHARES
    )
    assert [units.table.shown_text(row, "Young") for row in (0, 1)] == ["25%", "24.71%"]


@pytest.mark.parametrize(("spread", "follow_size"), [(1.0, True), (0.05, False)])
def test_counts_that_follow_size_are_noticed(read, spread, follow_size):
    rng = np.random.default_rng(0)
    counts = rng.poisson(rng.lognormal(6, spread, (80, 1)) * rng.uniform(1, 2, (80, 3)))
    table = read(dict(zip("abc", counts.T, strict=True)))
    assert are_counts_of_one_size(table, ("a", "b", "c")) is follow_size


SHORT = [
    ["Q1", "Q2", "Q3", "Q4"],
    list(calendar.month_abbr[1:7]),
    ["1분기", "2분기", "3분기", "4분기"],
]


@pytest.mark.parametrize("names", SHORT)
def test_a_few_periods_are_a_shape_only_where_size_would_hide_it(reshaped, names):
    assert reshaped(seasonal(names)).series.columns == tuple(names)
    assert reshaped(seasonal(names, np.linspace(90, 110, 60))).rows_as is RowsAs.VALUES
    area = {"Floor area": np.arange(60.5, 0.5, -1) ** 2}
    assert reshaped(seasonal(names) | area).rows_as is RowsAs.VALUES


def test_a_few_periods_with_no_shape_stay_values(reshaped):
    rng = np.random.default_rng(0)
    values = rng.lognormal(7, 1, 200) * rng.lognormal(0, 0.2, (6, 200))
    assert reshaped(dict(zip(SHORT[1], values.round(), strict=True))).rows_as is RowsAs.VALUES


def test_four_ratings_are_no_quarters(reshaped):
    rng = np.random.default_rng(0)
    level = rng.integers(0, 10, 200)
    ratings = {name: level + rng.integers(0, 2, 200) for name in SHORT[0]}
    assert reshaped(ratings).rows_as is RowsAs.VALUES


@pytest.mark.parametrize(("other", "is_compared"), [("Returns", True), ("Budget", False)])
def test_each_of_two_measures_has_its_own_shape_unless_it_is_a_target(reshaped, other, is_compared):
    months = calendar.month_abbr[1:]
    sales, others = ([f"{month} {name}" for month in months] for name in ("Sales", other))
    units = reshaped(seasonal(others, peaks=(3,)) | seasonal(sales))
    assert units.plan.comparison.columns == (*sales, *others * is_compared)
    first = units.shape_words(np.resize([0, 1], 60), 2)[1][0]
    assert str(first) == "sales " * is_compared + "peaks in July"


def test_a_trend_that_all_share_does_not_name_them(reshaped):
    names = [f"{year}-{month:02}" for year in range(2020, 2026) for month in MONTHS]
    cells = seasonal(names)
    cells |= {name: cells[name] * (1 + at / 4) for at, name in enumerate(names)}
    words = reshaped(cells).shape_words(np.resize([0, 1], 60), 2)
    assert [str(own[0]).split()[:2] for own in words] == [["peaks", "in"]] * 2


def test_counts_by_place_are_compared_by_shares_and_marks_are_not(reshaped):
    rng = np.random.default_rng(0)
    shares = rng.dirichlet([9, 6, 4, 1], 40)
    for sizes, rows_as in (
        (rng.lognormal(9, 1, 40), "shares"),
        (rng.normal(200, 20, 40), "values"),
    ):
        counts = (shares * sizes[:, None]).round()
        cells = {"Valid": counts.sum(axis=1)} | dict(
            zip(["Lee", "Kim", "Roh"], counts.T, strict=False)
        )
        assert reshaped(cells).rows_as == rows_as


def test_a_few_empty_rows_do_not_make_groups_of_mix_into_groups_of_size(read):
    values = np.repeat([[20, 80, 15], [60, 80, 5], [20, 220, 40], [0.02] * 3], [20, 20, 20, 3], 0)
    table = read(dict(zip("abc", (values * np.linspace(1, 1.01, 63)[:, None]).T, strict=True)))
    assert size_factors(table, tuple("abc"), np.repeat(range(4), [20, 20, 20, 3])) is None
