from datetime import date, timedelta

import numpy as np
import openpyxl
import polars as pl
import pytest

from autok_gui.analysis.pipeline import listed_units
from autok_gui.notices import UserError
from autok_gui.progress import Progress
from autok_gui.project.parts.table import load_table, store_table
from autok_gui.reshape.combining.files import read_files
from autok_gui.reshape.options import Measure, Summary, UnitOptions
from autok_gui.tables.options import AddedFile, ReadOptions

RNG = np.random.default_rng(0)
CUSTOMERS = pl.DataFrame(
    {
        "id": range(1, 43),
        "Company name": [f"Firm {n} Ltd" for n in range(1, 43)],
        "Town": RNG.choice(["Ely", "Rye", "Hay"], 42),
        "Annual revenue": RNG.integers(10, 900, 42) * 1000,
    }
)
PRODUCTS = pl.DataFrame(
    {
        "id": range(1, 31),
        "Title": [f"Tea no. {n}" for n in range(1, 31)],
        "Price": RNG.lognormal(2, 0.5, 30).round(2),
        "Total sales": RNG.lognormal(8, 0.5, 30).round(2),
    }
)
ORDERS = pl.DataFrame(
    {
        "id": range(1, 201),
        "customer_id": RNG.permutation(200) % 40 + 1,
        "employee_id": RNG.integers(1, 13, 200),
        "Date": [date(2026, 1, 1) + timedelta(int(n)) for n in np.sort(RNG.integers(70, size=200))],
        "Shipping": RNG.integers(300, 900, 200) / 100,
    }
)
LINES = pl.DataFrame(
    {
        "order_id": np.sort(np.r_[1:201, RNG.integers(1, 201, 300)]),
        "product_id": RNG.integers(1, 31, 500),
        "Quantity": RNG.integers(1, 5, 500),
    }
)
SALES = (
    LINES.join(ORDERS, left_on="order_id", right_on="id", maintain_order="left")
    .join(PRODUCTS, left_on="product_id", right_on="id", maintain_order="left")
    .select("order_id", "Date", "customer_id", "product_id", "Quantity", "Price")
)
TOTAL = (SALES["Quantity"] * SALES["Price"]).sum()
MONTHS = SALES.with_columns(month=pl.col("Date").dt.month()).partition_by(
    "month", include_key=False
)


@pytest.fixture
def csv(tmp_path):
    def save(name, frame, **how):
        frame.write_csv(tmp_path / f"{name}.csv", **how)
        return tmp_path / f"{name}.csv"

    return save


@pytest.fixture
def book(tmp_path):
    def save(**sheets):
        made = openpyxl.Workbook(write_only=True)
        for name, frame in sheets.items():
            sheet = made.create_sheet(name)
            for row in (frame.columns, *frame.rows()):
                sheet.append(row)
        made.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return save


def read(*paths, join=(), like=None, **options):
    added = [each if isinstance(each, AddedFile) else AddedFile(each) for each in join]
    return read_files(paths, ReadOptions(**options), Progress(), added, like)


def customers(table, **asked):
    return listed_units(table, UnitOptions(**asked), Progress()).table


def total(table):
    return customers(table).numbers("Total amount").sum()


def said(table, code):
    return [notice.values for notice in table.notices if notice.code == code]


def test_related_sheets_are_joined_though_every_key_counts_from_one(book):
    table = read(book(customers=CUSTOMERS, products=PRODUCTS, orders=ORDERS, items=LINES))
    assert {(join.table.name, *join.key) for join in table.joins} == {
        ("orders", "order_id"),
        ("products", "product_id"),
        ("customers", "customer_id"),
    }
    found = customers(table, extras=(Measure(Summary.SUM, "Shipping"),))
    assert (table.row_count, found.row_count) == (500, 40)
    assert found.numbers("Total amount").sum() == pytest.approx(TOTAL)
    assert found.numbers("Sum of Shipping").sum() == pytest.approx(ORDERS["Shipping"].sum())
    assert found.row_name(0).startswith("Firm")
    assert [(each["sheet"], each["n"]) for each in said(table, "unused_rows")] == [("customers", 2)]


def test_an_orders_total_counts_once(csv):
    orders = ORDERS.rename({"Shipping": "Amount"})
    table = read(csv("orders", orders), join=[csv("lines", LINES)])
    assert total(table) == pytest.approx(orders["Amount"].sum())


@pytest.mark.parametrize(
    "other",
    [
        PRODUCTS,
        CUSTOMERS.drop("Company name").with_columns(pl.col("id").alias("Staff no")).drop("id"),
        CUSTOMERS.group_by("Town").agg(pl.sum("Annual revenue")),
        CUSTOMERS.with_columns(pl.col("Annual revenue") * 2),
    ],
    ids=["counted too", "counted under a name", "summary", "copy"],
)
def test_unrelated_sheets_stay_apart(book, other):
    wide = CUSTOMERS.with_columns(a=pl.col("id").sin(), b=pl.col("id").cos())
    table = read(book(Data=wide, Other=other))
    assert (table.name, table.cells.shape) == ("book.xlsx", wide.shape)
    assert said(table, "sheet_chosen")


def test_keys_match_as_text_or_numbers_and_no_row_is_lost_or_doubled(csv):
    people = CUSTOMERS.select(pl.col("id").cast(pl.String).str.zfill(4).alias("Ref"), "Town")[3:]
    people = pl.concat([people, people[:2].with_columns(Town=pl.lit("Elsewhere"))])
    table = read(csv("sales", SALES), join=[csv("people", people)])
    towns = [None] * 4 + CUSTOMERS["Town"].to_list()[3:]
    assert table.cells["Town"].to_list() == [towns[each] for each in SALES["customer_id"]]
    assert said(table, "unmatched_rows")[0]["n"] == (SALES["customer_id"] < 4).sum()
    assert said(table, "listed_twice")[0]["n"] == 2


def test_several_rows_for_a_key_are_added_up(csv):
    calls = pl.DataFrame({"customer_id": [1, 1, 2, 2, 2, 3], "Topic": list("abcdef")})
    table = read(csv("sales", SALES), join=[csv("calls", calls)])
    assert total(table) == pytest.approx(TOTAL)
    counts = dict(table.cells.select("customer_id", "Number of rows (calls)").rows())
    assert [counts[each] for each in "1234"] == [2, 3, 1, 0]


def test_a_key_may_have_two_columns(csv):
    grid = pl.DataFrame({"Shop": np.repeat(list("ABCDEF"), 5), "Year": [*range(2020, 2025)] * 6})
    visits, staff = (
        grid.with_columns(Visits=RNG.random(30)),
        grid.with_columns(Hours=RNG.random(30)),
    )
    table = read(csv("visits", visits), join=[csv("staff", staff.reverse())])
    assert table.numbers("Hours") == pytest.approx(staff["Hours"].to_numpy())


def test_a_key_can_be_given(csv):
    sales = csv("sales", SALES)
    staff = csv("staff", pl.DataFrame({"Employee no": range(1, 41), "Desk": ["A", "B"] * 20}))
    with pytest.raises(UserError, match="Say which two columns"):
        read(sales, join=[staff])
    with pytest.raises(UserError, match="no column “Nope”"):
        read(sales, join=[AddedFile(staff, ("Nope",), ("Employee no",))])
    table = read(sales, join=[AddedFile(staff, ("customer_id",), ("Employee no",))])
    assert table.cells["Desk"].to_list() == ["BA"[each % 2] for each in SALES["customer_id"]]


def test_exports_written_differently_stack(csv):
    first, second, third = MONTHS
    second = second.select(reversed(second.columns)).rename({"customer_id": "Customer ID"})
    table = read(
        csv("a", first),
        csv("b", second, separator=";", decimal_comma=True, date_format="%d/%m/%Y"),
        csv("c", third, date_format="%d/%m/%Y"),  # it ends before the 13th
    )
    assert table.cells.columns == SALES.columns
    assert table.numbers("Price") == pytest.approx(SALES["Price"].to_numpy())
    assert table.numbers("Date").tolist() == SALES["Date"].cast(pl.Int32).to_list()


@pytest.mark.parametrize("dropped", [[], ["order_id"]])
def test_shared_rows_count_once_and_true_repeats_stay(csv, dropped):
    sales = pl.concat([SALES[:251], SALES[250:]]).drop(dropped)
    table = read(csv("a", sales[:300]), csv("b", sales[200:]))
    assert (table.row_count, said(table, "shared_rows")[0]["n"]) == (501, 100)


def test_an_order_that_has_changed_its_status_counts_once(csv):
    earlier = SALES[:300].with_columns(Status=pl.lit("Open"))
    table = read(csv("a", earlier), csv("b", SALES[200:].with_columns(Status=pl.lit("Shipped"))))
    assert table.cells["Status"].to_list() == ["Open"] * 200 + ["Shipped"] * 300


def test_equal_sales_of_two_tills_or_two_months_are_no_copies(csv):
    tills = SALES.select("Date", "product_id", "Price")
    assert read(csv("east", tills[::2]), csv("west", tills[1::2])).row_count == 500
    fees = CUSTOMERS.select("Company name", Fee=pl.col("id") * 1.5)
    table = read(csv("March", fees), csv("April", fees))
    assert table.cells["Source table"].to_list() == ["March"] * 42 + ["April"] * 42


def test_a_misfit_is_named_with_the_reason(csv, tmp_path):
    months = [csv(f"2026-0{at + 1}", each) for at, each in enumerate(MONTHS)]
    odd = csv("0 weather", pl.DataFrame({"Rain": RNG.random(9), "Wind": RNG.random(9)}))
    table = read(odd, *months, tmp_path / "gone.csv")
    gone, weather = (str(n) for n in table.notices if n.code == "file_left_out")
    assert table.row_count == 500
    assert "gone.csv” was not found" in gone
    assert weather.startswith("“0 weather.csv”") and "lacks “order_id”" in weather
    with pytest.raises(UserError, match="0 weather"):
        read(months[0], odd)


def test_a_sheet_for_each_month(book):
    path = book(Jan=MONTHS[0], Feb=MONTHS[1], Mar=MONTHS[2], Best=SALES[:20], People=CUSTOMERS[:0])
    table = read(path)
    assert total(table) == pytest.approx(TOTAL)
    assert said(table, "sheets_unused")[0]["sheets"] == ("“Best”", "“People”")
    assert read(path, **vars(table.options)).row_count == 500
    assert read(path, sheet="Feb").row_count == len(MONTHS[1])


def test_new_files_are_joined_as_the_projects_were(csv):
    lines = SALES.drop("Price")
    table = read(csv("old", lines[:300]), join=[csv("products", PRODUCTS)])
    saved, new = load_table(store_table(table)), csv("new", lines)
    kept = read(new, like=saved)
    assert (total(kept), len(said(kept, "join_saved"))) == (pytest.approx(TOTAL), 1)
    dearer = csv("list 2", PRODUCTS.with_columns(pl.col("Price") * 2))
    for again in (read(new, join=[dearer], like=saved), read(dearer, new, like=saved)):
        assert (total(again), said(again, "join_saved")) == (pytest.approx(2 * TOTAL), [])


def test_a_long_catalogue_does_not_take_the_place_of_the_sales(book):
    unsold = PRODUCTS[np.zeros(700, int)].with_columns(id=pl.int_range(31, 731))
    catalogue = pl.concat([PRODUCTS, unsold]).with_columns(Grams=pl.col("id").sqrt())
    assert total(read(book(products=catalogue, orders=ORDERS, items=LINES))) == pytest.approx(TOTAL)


def test_a_profile_beside_answers_only_describes(csv):
    who = pl.DataFrame({"Respondent": range(1, 61)})
    answers = who.with_columns(**{f"Q{n}": RNG.integers(1, 6, 60) for n in range(8)})
    profile = who.reverse().with_columns(Age=RNG.integers(18, 80, 60))
    table = read(csv("answers", answers), csv("profile", profile))
    assert table.numbers("Age").tolist() == profile["Age"].reverse().to_list()
    assert table.default_columns() == tuple(answers.columns[1:])


def test_what_new_rows_say_themselves_is_not_looked_up(csv):
    old = csv("orders", ORDERS[:100]), csv("customers", CUSTOMERS), csv("items", LINES[:240])
    saved = read(*old)
    table = read(csv("new", SALES[300:]), like=saved)
    assert "customer_id (2)" not in table.cells.columns
    assert table.cells["Town"].null_count() == 0
    unkeyed = read(csv("bare", SALES[300:].drop("order_id", "customer_id")), like=saved)
    assert len(said(unkeyed, "join_skipped")) == 2
