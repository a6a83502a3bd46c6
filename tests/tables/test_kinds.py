from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from autok_gui.notices import UserError
from autok_gui.project.parts.table import load_table, store_table
from autok_gui.tables.columns.edits import with_kind
from autok_gui.tables.kind import Kind

ROWS = 120
rng = np.random.default_rng(0)


def whole(low, high):
    return rng.integers(low, high, ROWS)


def each(pattern, *columns):
    return [pattern.format(*row) for row in zip(*columns, strict=True)]


def cycle(*cells):
    return (list(cells) * ROWS)[:ROWS]


@pytest.fixture
def with_column(read):
    def run(name, cells):
        others = np.random.default_rng(1).normal(50, 9, (2, ROWS)).round(1)
        return read(pl.DataFrame({"p": others[0], name: list(cells), "q": others[1]}).write_csv())

    return run


MEASUREMENTS = [
    ("age", np.sort(whole(18, 80))), ("age", np.arange(ROWS)), ("v", np.sort(whole(0, 10**5))),
    ("v", np.sort(whole(0, 200))), ("v", whole(10_000, 99_999)), ("v", whole(1, 6)),
    ("v", np.linspace(0, 1, ROWS)), ("v", whole(1000, 3000)), ("v", whole(10**6, 10**10)),
    ("revenue", whole(10**9, 9 * 10**9)), ("매출", whole(10**8, 9 * 10**8)),
    ("weight_g", whole(1950, 2030)), ("years", whole(0, 40)), ("YearsAtCompany", whole(0, 40)),
    ("sales_per_year", whole(1900, 2030)), ("year_income", whole(10**4, 10**5)),
    ("number of orders", whole(0, 90)), ("no_of_children", whole(0, 5)),
    ("num_visits", whole(0, 50)),
    ("phone_calls", whole(0, 900)), ("phone", whole(0, 900)), ("paid", whole(0, 900)),
    ("acid", whole(0, 900)), ("humid", whole(0, 90)), ("days_since_signup_date", whole(0, 900)),
    ("body_mass_index", whole(15, 40)), ("index", rng.normal(size=ROWS)),
    ("education-num", whole(1, 16)),
    ("근속연수", whole(0, 30)), ("방문횟수", whole(0, 30)), ("전화 문의", whole(0, 30)),
    ("Spending Score (1-100)", whole(1, 100)), ("room_number", whole(1, 6)),
    ("cell", rng.normal(size=ROWS)), ("price", each("${}", whole(1950, 2030))),
    ("opened", whole(0, 50)), ("sales 2023", whole(10**4, 10**5)),
    ("v", each("{:05.1f}", whole(1, 99))),
    ("v", whole(0, 900) * 10**8), ("class", rng.normal(size=ROWS)),
    ("v", cycle(1299, 2499, 1799, 3999)), ("v", cycle(12_900, 15_500, 32_000)),
    ("displacement", cycle(1598, 1995, 2993)), ("weight", rng.normal(70, 9, ROWS)),
    ("latitude", rng.normal(37, 1, ROWS)),
]  # fmt: skip
SET_ASIDE = [
    ("v", np.arange(ROWS), "counter"), ("v", np.arange(ROWS)[::-1] + 5000, "counter"),
    ("v", rng.permutation(ROWS) + 1, "counter"), ("v", np.arange(ROWS) * 10, "counter"),
    ("v", np.sort(rng.choice(200, ROWS, replace=False)), "counter"),
    ("v", [*range(1, ROWS), 7], "counter"), ("v", np.arange(ROWS) % 60 + 1, "counter"),
    ("CustomerID", whole(1, 10**5), "identifier"), ("CUSTOMERID", whole(1, 10**5), "identifier"),
    ("order no.", whole(1, 10**5), "identifier"), ("Invoice #", whole(1, 10**5), "identifier"),
    ("고객번호", whole(1, 10**5), "identifier"), ("회원ID", whole(1, 10**5), "identifier"),
    ("store_id", whole(1, 9), "identifier"), ("account", whole(10**5, 10**6), "identifier"),
    ("invoice", whole(10**5, 10**6), "identifier"), ("v", whole(10**11, 10**12), "identifier"),
    ("v", whole(10**18, 9 * 10**18), "identifier"),
    ("v", each("{:05}", whole(0, 30000)), "code"),
    ("product_code", whole(100, 9999), "code"), ("행정동코드", whole(10**7, 10**8), "code"),
    ("ZIP", whole(10_000, 99_999), "postcode"), ("Postal Code", whole(1000, 9999), "postcode"),
    ("우편번호", whole(10_000, 60_000), "postcode"), ("zip", whole(98001, 98010) * 1.0, "postcode"),
    ("phone", whole(10**9, 9 * 10**9), "phone"),
    ("v", each("+44{}", whole(10**8, 10**9)), "phone"),
    ("연락처", each("010-{}-1234", whole(1000, 9999)), "phone"),
    ("v", each("010 {} {}", whole(100, 999), whole(100, 999)), "identifier"),
    ("year", whole(2007, 2010), "year"), ("Year_Birth", whole(1893, 1996), "year"),
    ("v", whole(1990, 2025), "year"), ("가입연도", whole(2001, 2025), "year"),
    ("member_since", whole(2001, 2025), "year"),
    ("yr_renovated", cycle(0, 0, 1991, 2005), "year"),
    ("v", whole(20240101, 20240128), "date"), ("v", whole(202401, 202412), "date"),
    ("Opened", whole(30000, 45000), "date"), ("v", whole(43000, 45000), "date"),
    ("signup", whole(44000, 45000), "date"),
    ("order date", rng.uniform(44000, 45000, ROWS), "date"),
    ("v", each("{}/{}/24", whole(1, 12), whole(1, 28)), "date"), ("month", whole(1, 13), "date"),
    ("v", each("2024-03-{:02}T10:00:00Z", whole(1, 28)), "date"),
    ("v", each("{} March 2024", whole(1, 28)), "date"),
    ("v", each("2024년 3월 {}일", whole(1, 28)), "date"),
    ("v", each("{}:30", whole(1, 23)), "date"),
    ("v", cycle(2.5), "constant"), ("v", cycle("same"), "constant"), ("v", cycle(""), "empty"),
    ("v", cycle("n/a"), "constant"), ("v", cycle(None, None, None, 1.5, 2.5), "mostly_empty"),
    ("Betrieb", cycle(236220, 238210, 311811, 722511), "code"),
    ("v", cycle(5411, 5812, 7011, 4111, 5912), "code"), ("v", cycle(408, 415, 510, 707), "code"),
    ("wgt", rng.uniform(0.4, 1.6, ROWS), "survey_weight"),
    ("v", whole(0, 2), "flag"), ("v", each("word{}", whole(0, 100)), "free_text"),
    ("Cluster", cycle("1", "2", "Outlier", None), "earlier_result"),
    ("Cluster (2)", whole(1, 4), "earlier_result"),
    ("Typicality", rng.random(ROWS), "earlier_result"),
]  # fmt: skip


@pytest.mark.parametrize(("name", "cells"), MEASUREMENTS)
def test_measurements_are_used(with_column, name, cells):
    assert with_column(name, cells).default_columns() == ("p", name, "q")


@pytest.mark.parametrize(("name", "cells", "reason"), SET_ASIDE)
def test_the_rest_is_set_aside_with_its_reason(with_column, name, cells, reason):
    table = with_column(name, cells)
    assert (table.row_count, table.default_columns()) == (ROWS, ("p", "q"))
    assert table.column(name).set_aside.code == reason


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("v", cycle("NA", "EU")),
        ("성별", whole(1, 3)),
        ("class", whole(1, 4)),
        ("v", cycle("01", "02")),
    ],
)
def test_categories_describe(with_column, name, cells):
    table = with_column(name, cells)
    assert (table.column(name).kind, table.column(name).describes) == (Kind.CATEGORY, True)
    assert name not in table.default_columns()


def test_spellings_of_a_category_are_one(with_column):
    codes, labels = with_column(
        "v", cycle("North", "Ｎｏｒｔｈ", "north. ", "10", "9", None)
    ).categories("v")
    assert (codes[:6].tolist(), labels) == ([2, 2, 2, 1, 0, -1], ("9", "10", "North"))


def test_flags_are_used_when_there_is_little_else(read):
    assert read("a,b\n" + "0,1\n1,1\n1,0\n" * 5).default_columns() == ("a", "b")


def test_user_can_change_a_kind(with_column):
    table = with_column("year", cycle(2007, 2009))
    as_number = with_kind(table, ["year"], Kind.NUMBER)
    assert (as_number.column("year").mean, as_number.default_columns()) == (
        2008,
        ("p", "year", "q"),
    )
    assert with_kind(table, ["p"], Kind.IDENTIFIER).default_columns() == ("q",)
    with pytest.raises(UserError, match="no numbers"):
        with_kind(with_column("v", cycle("a", "b")), ["v"], Kind.NUMBER)


def test_thousands_of_values_cannot_become_a_category(read):
    table = read("name,x\n" + "".join(f"n{n},{n % 7}\n" for n in range(1000)))
    with pytest.raises(UserError, match="1,000 different values"):
        with_kind(table, ["name"], Kind.CATEGORY)


def test_rows_are_called_by_name_and_sorted_by_meaning(read):
    table = read("id,name,day,pay\n9,bo,02.03.2024,$10\n10,Al,27.01.2024,$9\n11,,01.01.2025,\n")
    assert [table.row_name(row) for row in range(3)] == ["bo", "Al", "3"]
    orders = [
        table.sort_key(name).arg_sort(nulls_last=True).to_list() for name in table.cells.columns
    ]
    assert orders == [[0, 1, 2], [1, 0, 2], [1, 0, 2], [1, 0, 2]]


def test_stored_table_gives_the_same_numbers(read):
    table = read("name;x\na;1.234,5\nb;12%\nc;n/a\nd;1.000\n")
    again = load_table(store_table(table))
    np.testing.assert_array_equal(again.numbers("x"), [1234.5, 0.12, np.nan, 1000])
    assert not again.numbers("x").flags.writeable
    with pytest.raises(ValueError, match="do not agree"):
        load_table(replace(store_table(table), cells=table.cells.drop("x")))


def test_a_column_of_mixed_currencies_is_set_aside(read):
    rows = "".join(f"{'$€'[row % 2]}{row * 7 % 90}.50,{row * 3 % 17}.5\n" for row in range(30))
    table = read("price,weight\n" + rows)
    assert table.default_columns() == ("weight",)
    assert "$ and €" in str(table.column("price").set_aside)


@pytest.mark.parametrize(
    "axes", [("latitude", "longitude"), ("pickup_lat", "pickup_lng"), ("위도", "경도")]
)
def test_coordinates_are_used_only_in_a_table_of_places(read, axes):
    places = pl.DataFrame(rng.normal(37, 1, (ROWS, 2)).round(4), axes)
    assert read(places.write_csv()).default_columns() == axes
    table = read(places.with_columns(visits=whole(0, 900)).write_csv())
    assert table.default_columns() == ("visits",)
    assert table.column(axes[0]).set_aside.code == "coordinate"


def test_whole_rows_that_repeat_are_no_codes(read):
    rows = pl.DataFrame({"a": whole(10_000, 99_999), "b": whole(1, 90), "c": whole(1, 90)})
    assert read(pl.concat([rows.head(12)] * 15).write_csv()).default_columns() == ("a", "b", "c")


def test_a_count_headed_no_is_known_by_its_share(read):
    counts = {"For no.": whole(100, 9999), "For %": whole(1, 99), "Ward no.": whole(100, 9999)}
    assert read(pl.DataFrame(counts).write_csv()).default_columns() == ("For no.", "For %")
