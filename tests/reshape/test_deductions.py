"""Discounts and refunds are taken off once, however they are written."""

from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from autok_gui.reshape.keys import unit_keys
from autok_gui.reshape.ledger import Ledger
from autok_gui.reshape.options import Measure, Summary

FULL = pl.col("Quantity") * pl.col("Price")
RATE = pl.int_range(pl.len()) % 7 % 4 * 0.05
OFF = (FULL * RATE).round(2)
PERCENT, NO_DISCOUNT = (RATE * 100).round().cast(int), pl.lit("No discount")
IS_ODD = pl.int_range(pl.len()) % 5 == 1
IS_REFUNDED = pl.col("Order").str.ends_with("7")


@pytest.fixture
def sums_to(reshaped, lines):
    def check(cells, amounts):
        units = reshaped(cells)
        expected = lines.select(amounts.sum()).item()
        assert units.table.numbers("Total amount").sum() == pytest.approx(expected, rel=1e-4)
        return units

    return check


@pytest.mark.parametrize(
    "written",
    [
        {"Discount": RATE},
        {"Discount": (RATE * 100).round()},
        {"Discount %": (RATE * 100).round()},
        {"할인율": pl.format("{}%", (RATE * 100).round())},
        {"Discount": OFF},
        {"Rabattbetrag": OFF},
        {"Remise": RATE},
        {"优惠金额": OFF},
        {
            "Discount": pl.when(IS_REFUNDED)
            .then(pl.format("{}%", (RATE * 100).round()))
            .otherwise(pl.format("${}", OFF))
        },
        {"Discount": pl.when(RATE > 0).then(pl.format("{}% off", PERCENT)).otherwise(NO_DISCOUNT)},
        {"할인": pl.when(RATE > 0).then(pl.format("{}% 할인", PERCENT))},
        {"Discount per unit": (pl.col("Price") * RATE).round(4)},
        {"Unit discount": (pl.col("Price") * RATE).round(4)},
        {"Descuento": OFF},
        {"할인금액": -OFF},
        {"Discount": pl.when(OFF > 0).then(OFF)},
        {"Discount rate": RATE, "Discount amount": OFF},
        {"Discount": RATE, "Amount": FULL},
        {"Discount": RATE, "Amount": FULL - OFF},
        {"Discount": OFF, "Total": FULL - OFF},
    ],
    ids=lambda written: "+".join(written),
)
def test_a_discount_is_taken_off_once(sums_to, lines, written):
    sums_to(lines.with_columns(**written), FULL - OFF)


@pytest.mark.parametrize("discount", [RATE, OFF], ids=["rate", "amount"])
@pytest.mark.parametrize("amount", [FULL, FULL - OFF], ids=["before", "after"])
def test_list_prices_show_whether_a_total_is_after_its_discount(sums_to, lines, discount, amount):
    sums_to(lines.with_columns(Sales=amount, Discount=discount).drop("Price"), FULL - OFF)


def test_an_orders_discount_on_each_line_counts_once(sums_to, lines):
    off = (FULL.sum().over("Order") / 10).round(2)
    sums_to(lines.with_columns(off.alias("Discount amount")), FULL * 0.9)


@pytest.mark.parametrize(
    ("offers", "paid"),
    [
        (("10% off", "$1 off"), pl.when(IS_ODD).then(FULL * 0.9).otherwise(FULL - 1)),
        (("SAVE10", "WELCOME"), FULL),
        (("0-10%", "10-20%"), FULL),
    ],
)
def test_a_worded_discount_counts_if_it_gives_one_figure(sums_to, lines, offers, paid):
    offer = pl.when(IS_ODD).then(pl.lit(offers[0])).otherwise(pl.lit(offers[1]))
    sums_to(lines.with_columns(Discount=offer), paid)


def test_a_total_is_known_by_its_values_though_nearly_all_buy_one(sums_to, lines):
    count = 1 + 5 * (pl.int_range(pl.len()) % 20 == 0)
    sold = {"Cena": pl.col("Price"), "Ilosc": count, "Wartosc": count * pl.col("Price")}
    sums_to(lines.select("Order", "Date", "Customer", **sold), sold["Wartosc"])


def test_a_cancelled_line_adds_to_no_sum(reshaped, lines):
    status = pl.when(IS_REFUNDED).then(pl.lit("Cancelled")).otherwise(pl.lit("Paid"))
    units = reshaped(lines.with_columns(Status=status), extras=(Measure(Summary.SUM, "Quantity"),))
    sold = lines.filter(~IS_REFUNDED)["Quantity"].sum()
    assert units.table.numbers("Sum of Quantity").sum() == sold


def test_returned_items_are_taken_off(sums_to, lines):
    returned = (pl.col("Quantity") - 2).clip(0)
    sums_to(lines.with_columns(returned.alias("Returned qty")), FULL - returned * pl.col("Price"))


@pytest.mark.parametrize("is_marked", [False, True])
@pytest.mark.parametrize("has_column", [False, True])
@pytest.mark.parametrize("own_lines", ["each", "one"])
def test_a_refund_is_taken_off_once(sums_to, lines, is_marked, has_column, own_lines):
    status = pl.when(IS_REFUNDED & is_marked).then(pl.lit("Refunded")).otherwise(pl.lit("Paid"))
    sales = lines.select("Order", "Date", "Customer", Amount=FULL, Status=status)
    back = sales.filter(IS_REFUNDED)
    if own_lines == "one":
        back = back.group_by("Order", "Date", "Customer").agg(pl.sum("Amount"))
    back = back.with_columns(pl.col("Order") + "R", -pl.col("Amount"), Status=pl.lit("Paid"))
    cells = pl.concat([sales, back])
    if has_column:
        cells = cells.with_columns((pl.col("Amount") * IS_REFUNDED).alias("Refunded amount"))
    sums_to(cells, FULL * ~IS_REFUNDED)


@pytest.mark.parametrize(
    ("written", "paid"),
    [
        ({"Price": FULL}, FULL),
        ({"Returns": OFF}, FULL - OFF),
        ({"Erstattungsbetrag": OFF}, FULL - OFF),
        ({"Returns": pl.col("Quantity") - 1}, FULL),
        ({"Refunded quantity": IS_REFUNDED * 1}, FULL - IS_REFUNDED * pl.col("Price")),
        (
            {"Status": IS_REFUNDED.replace_strict({True: "storniert", False: "bezahlt"})},
            FULL * ~IS_REFUNDED,
        ),
    ],
)
def test_money_is_right_however_the_export_words_it(sums_to, lines, written, paid):
    sums_to(lines.with_columns(**written), paid)


def test_a_rate_beside_a_quantity_is_a_price(sums_to, lines):
    sums_to(lines.rename({"Price": "Rate"}), FULL)


def test_a_partial_refund_leaves_the_order_standing(sums_to, lines):
    units = sums_to(lines.with_columns(Amount=FULL, Refunded=OFF).drop("Price"), FULL - OFF)
    assert units.table.numbers("Number of orders").sum() == lines["Order"].n_unique()


def test_an_older_project_keeps_its_arithmetic(reshaped, lines):
    status = pl.when(IS_REFUNDED).then(pl.lit("Refunded")).otherwise(pl.lit("Paid"))
    sales = lines.select("Order", "Date", "Customer", Amount=FULL, Status=status)
    back = sales.filter(IS_REFUNDED).with_columns(-pl.col("Amount"), Status=pl.lit("Paid"))
    units = reshaped(pl.concat([sales, back]))
    roles = replace(units.plan.step.roles, refunds_once=False)
    ledger = Ledger(units.records, roles, unit_keys(units.records, ["Customer"]))
    assert np.sum(ledger.totals) == pytest.approx(sales["Amount"].sum() + 2 * back["Amount"].sum())


def test_only_recency_frequency_and_money_are_used(reshaped, lines):
    table = reshaped(lines).table
    assert table.default_columns() == (
        "Days since last purchase",
        "Number of orders",
        "Total amount",
    )
    assert table.column("Typical amount").describes
