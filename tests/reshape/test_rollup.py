from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from autok_gui.analysis.pipeline import listed_units
from autok_gui.i18n import set_language
from autok_gui.notices import UserError
from autok_gui.progress import Progress
from autok_gui.reshape.options import Keep, Measure, Summary, UnitOptions

AMOUNT = pl.col("Quantity") * pl.col("Price")


def same(units, expected):
    joined = units.table.cells.join(expected, "Customer")
    assert len(joined) == len(expected) == units.table.row_count
    for name in expected.columns[1:]:
        assert np.allclose(joined[name], joined[f"{name}_right"], rtol=1e-4), name


def test_the_measures_are_what_an_analyst_would_work_out(reshaped, lines):
    extras = [Measure(Summary.TENURE), Measure(Summary.SHARE, "Category")]
    extras += [Measure(summary, "Price") for summary in (Summary.SUM, Summary.MEAN, Summary.LATEST)]
    units = reshaped(lines, extras=(*extras, Measure(Summary.DISTINCT, "Product")))
    age, orders = (lines["Date"].max() - pl.col("Date")).dt.total_days(), pl.col("Order").n_unique()
    measures = {
        "Days since last purchase": age.min(),
        "Days since first purchase": age.max(),
        "Number of orders": orders,
        "Total amount": AMOUNT.sum(),
        "Typical amount": AMOUNT.sum() / orders,
        "Share of y": AMOUNT.filter(Category="y").sum() / AMOUNT.sum(),
        "Sum of Price": pl.sum("Price"),
        "Mean Price": pl.mean("Price"),
        "Latest Price": pl.last("Price"),
        "Different values of Product": pl.n_unique("Product"),
    }
    same(units, lines.group_by("Customer").agg(**measures))
    assert units.plan.step.carried == ("Name",) and units.table.row_name(0) == lines["Name"][0]


@pytest.mark.parametrize(
    ("marking", "weight"),
    [
        ({"Quantity": -pl.col("Quantity")}, -1),
        ({"Price": -pl.col("Price")}, -1),
        ({"Quantity": -pl.col("Quantity"), "Price": -pl.col("Price")}, -1),
        ({"Type": pl.lit("반품")}, -1),
        ({"Type": pl.lit("Cancelled")}, 0),
    ],
)
def test_returns_count_against_the_total_and_are_no_purchases(reshaped, lines, marking, weight):
    sales = lines.with_columns(Type=pl.lit("Sale"))
    returns = sales.head(60).with_columns(Order="R" + pl.col("Order"), Date=lines["Date"].max())
    units = reshaped(pl.concat([sales, returns.with_columns(**marking)]))
    signed = pl.concat([sales, returns.with_columns(pl.col("Price") * weight)])
    same(units, signed.group_by("Customer").agg(AMOUNT.sum().alias("Total amount")))
    kept = ["Customer", "Number of orders", "Days since last purchase"]
    same(units, reshaped(sales).table.cells[kept])


def test_a_total_is_preferred_to_quantity_times_price(reshaped, lines):
    cells = lines.with_columns(Discount=AMOUNT * 0.1, 결제금액=AMOUNT * 0.9)
    same(reshaped(cells), cells.group_by("Customer").agg(pl.sum("결제금액").alias("Total amount")))


def test_spellings_are_one_customer_and_guests_are_no_one(reshaped, lines):
    customers = lines["Customer"].to_list()
    customers[:4] = [None, "Guest", "비회원", f" {customers[3].lower()} "]
    units = reshaped(lines.with_columns(Customer=pl.Series(customers)))
    assert units.table.row_count == 80 and units.nameless.tolist() == [0, 1, 2]
    assert [
        notice.values["n"] for notice in units.statements if notice.code == "rows_nameless"
    ] == [3]


def test_hidden_columns_feed_nothing(read, lines):
    table = read(lines.with_columns(Total=AMOUNT * 7))
    columns = tuple(replace(c, hidden=c.name in ("Total", "Name")) for c in table.columns)
    units = listed_units(replace(table, columns=columns), UnitOptions(), Progress())
    assert units.plan.step.roles.amount == "Price" and "Name" not in units.table.cells


def test_rows_are_kept_before_the_roll_up_and_units_after_it(reshaped, lines):
    rules = Keep("Category", ("z",), without=True), Keep("Number of orders", low=5)
    units = reshaped(lines, keep=rules)
    counts = lines.filter(pl.col("Category") != "z").group_by("Customer")
    expected = counts.agg(pl.n_unique("Order").alias("Number of orders"))
    same(units, expected.filter(pl.col("Number of orders") >= 5))
    has_unit = units.unit_of_row >= 0
    assert (
        units.spread(units.table.cells)["Customer"]
        .filter(has_unit)
        .equals(lines["Customer"].filter(has_unit))
    )
    assert "z" not in lines["Category"].filter(has_unit)


def test_built_columns_keep_their_names_and_change_their_titles(reshaped, lines):
    table = reshaped(lines).table
    set_language("ko")
    assert table.title("Total amount") == "총 금액"
    assert reshaped(lines).table.cells.columns == table.cells.columns


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ({"per": "Category"}, "only 3 different values"),
        ({"per": "Nobody"}, "no column “Nobody”"),
        ({"reading": "medians"}, "no reading called “medians”"),
        ({"date": "Name"}, "cannot read “Name” as dates"),
        ({"extras": (Measure(Summary.SUM, "Name"),)}, "cannot give “Sum of Name”"),
        ({"keep": (Keep("Price", low=1e9),)}, "No row is left where Price is at least"),
    ],
)
def test_bad_choices_are_explained(reshaped, lines, asked, said):
    with pytest.raises(UserError, match=said):
        reshaped(lines, **asked)
