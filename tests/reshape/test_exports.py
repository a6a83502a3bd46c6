"""Order lines as shops, tills and accounts export them give the same customers as tidy ones."""

import numpy as np
import polars as pl
import pytest

from autok_gui.analysis.assigning.assign import assign
from autok_gui.analysis.assigning.matching import match_columns
from autok_gui.analysis.pipeline import analyse
from autok_gui.analysis.settings import Settings
from autok_gui.progress import Progress
from autok_gui.project.archive import open_project, save_project

AMOUNT = pl.col("Quantity") * pl.col("Price")
NUMBER = pl.col("Customer").str.slice(1).cast(int)
MEASURES = ["Days since last purchase", "Number of orders", "Total amount"]


def measures(units):
    return np.sort(units.table.cells[MEASURES].to_numpy(), axis=0)


@pytest.fixture
def like_tidy(reshaped, lines):
    """like_tidy(cells) checks their measures, and gives the keys of the notices."""

    def check(cells, tidy=lines):
        units = reshaped(cells)
        np.testing.assert_allclose(measures(units), measures(reshaped(tidy)), rtol=1e-6)
        return [notice.key for notice in units.statements]

    return check


@pytest.fixture(scope="module")
def orders(lines):
    by_order = lines.group_by("Order", "Date", "Customer", maintain_order=True)
    return by_order.agg(Amount=AMOUNT.sum().round(2))


def with_further(orders, usual, odd):
    """60 further orders on the last day, with `odd` in the columns where the rest have `usual`."""
    further = orders.head(60).with_columns(Order="X" + pl.col("Order"), Date=orders["Date"].max())
    parts = [(orders, usual), (further, odd)]
    return pl.concat(
        part.with_columns(**{name: pl.lit(value) for name, value in cells.items()})
        for part, cells in parts
    )


@pytest.mark.parametrize("name", ["Order Total Amount", "총 결제금액", "Paid"])
@pytest.mark.parametrize("dropped", [[], ["Price"], ["Price", "Quantity"]])
def test_an_order_total_on_every_line_counts_once(like_tidy, lines, name, dropped):
    cells = lines.with_columns(AMOUNT.sum().over("Order").round(2).alias(name)).drop(dropped)
    assert "line_amount.of_order" in like_tidy(cells)


def test_tickets_of_one_price_all_count(reshaped, orders):
    seats = pl.Series(np.random.default_rng(0).integers(1, 5, len(orders)))
    tickets = orders.with_columns(Seat=pl.int_ranges(seats)).explode("Seat")
    for cells in (tickets, tickets.drop("Seat")):
        total = reshaped(cells).table.cells["Total amount"].sum()
        assert total == pytest.approx(tickets["Amount"].sum())


@pytest.mark.parametrize(
    ("usual", "odd"),
    [
        ({"Status": "Paid"}, {"Status": "Failed"}),
        ({"Status": "Partially refunded"}, {"Status": "wc-cancelled"}),
        ({"주문상태": "취소철회"}, {"주문상태": "미결제취소"}),
        ({"취소여부": "N"}, {"취소여부": "Y"}),
        ({"is_refunded": 0}, {"is_refunded": 1}),
        ({"Voided": ""}, {"Voided": "Yes"}),
        ({"Transaction type": "Invoice"}, {"Transaction type": "Payment"}),
        ({"구분": "매출"}, {"구분": "입금"}),
    ],
)
def test_what_was_never_sold_is_no_purchase(like_tidy, orders, usual, odd):
    assert {"returns.marked", "lines_unsold"} & {*like_tidy(with_further(orders, usual, odd))}


def test_a_type_and_a_status_both_count(like_tidy, orders):
    usual = {"Type": "Invoice", "Status": "Paid"}
    cells = with_further(orders, usual, usual | {"Status": "Declined"})
    payments = with_further(orders, usual, usual | {"Type": "Payment"}).tail(60)
    like_tidy(pl.concat([cells, payments.with_columns(-pl.col("Amount"))]))


def test_those_who_cancelled_a_subscription_did_still_buy(like_tidy, orders):
    status = pl.when(NUMBER % 3 == 0).then(pl.lit("Cancelled")).otherwise(pl.lit("Active"))
    like_tidy(orders.with_columns(Status=status))


def test_overlapping_exports_count_once(like_tidy, lines, orders):
    for cells in (lines, orders):
        overlap = cells.filter(pl.col("Order") > "A0400")
        assert "lines_copied" in like_tidy(pl.concat([cells, overlap]))


def test_an_item_that_was_scanned_twice_counts_twice(reshaped, lines):
    cells = pl.concat([lines, lines.sample(80, seed=0)]).sort("Order")
    total = reshaped(cells).table.cells["Total amount"].sum()
    assert total == pytest.approx(cells.select(AMOUNT.sum()).item())


def in_halves(orders):
    first, last = (pl.Series([f"{each}{letter}" for letter in "abcdefghi"]) for each in "FL")
    numbers = orders.select(NUMBER).to_series()
    names = {"First Name": first[numbers % 9], "Last Name": last[numbers // 9] + "son"}
    return orders.drop("Customer").with_columns(**names).rename({"Amount": "Gift Amount"})


def test_people_are_told_apart_by_both_their_names(reshaped, orders):
    cells = in_halves(orders).with_columns(
        pl.col("Last Name") + pl.Series(list("xyz"))[orders.select(NUMBER % 3).to_series()]
    )
    units = reshaped(cells)
    np.testing.assert_allclose(measures(units), measures(reshaped(orders)))
    assert units.table.row_name(0) == " ".join(cells["First Name", "Last Name"].row(0))
    assert str(units.noun.count(2)) == "2 people"


def test_a_masked_id_is_shared_by_several_buyers(like_tidy, orders):
    masked = {
        "구매자ID": pl.format("k{}****", NUMBER // 2),
        "구매자명": pl.format("김*{}", NUMBER % 2),
    }
    like_tidy(orders.with_columns(**masked).drop("Customer"))
    like_tidy(orders.with_columns(**masked).rename({"Customer": "구매자연락처"}))


def test_a_date_may_be_in_three_columns(like_tidy, orders):
    day = pl.col("Date").dt
    cells = orders.with_columns(Year=day.year(), Month=day.month(), Day=day.day())
    like_tidy(cells.drop("Date", "Order"), orders.drop("Order"))


def test_a_voucher_names_its_customer_only_once(like_tidy, lines):
    first = pl.col("Order").is_first_distinct()
    cells = lines.with_columns(pl.when(first).then(pl.col("Order", "Date", "Customer", "Name")))
    like_tidy(cells)


def in_currencies(orders, rate):
    is_foreign = NUMBER % 4 == 0
    return orders.with_columns(
        Currency=pl.when(is_foreign).then(pl.lit("XTS")).otherwise(pl.lit("USD")),
        Amount=pl.when(is_foreign).then(pl.col("Amount") * rate).otherwise("Amount"),
    )


def test_a_converted_amount_is_preferred(like_tidy, orders):
    like_tidy(in_currencies(orders, 150).with_columns(orders["Amount"].alias("Amount (USD)")))


def test_yen_are_never_added_to_dollars(reshaped, orders):
    cells = in_currencies(orders, 150)
    units = reshaped(cells)
    dollars = cells.filter(Currency="USD")["Amount"].sum()
    assert units.table.cells["Total amount"].sum() == pytest.approx(dollars)
    assert units.statements[0].key == "rows_kept.currency"


def test_currencies_of_like_size_are_pointed_out(reshaped, orders):
    cells = in_currencies(orders, 0.9)
    assert not reshaped(cells).plan.found
    assert "currencies_added" in [notice.code for notice in reshaped(cells).statements]


def test_a_saved_project_reads_new_lines_in_the_same_way(read, lines, tmp_path):
    day = pl.col("Date").dt
    cells = lines.with_columns(Total=AMOUNT.sum().over("Order"), Status=pl.lit("Paid"))
    cells = with_further(cells, {"Status": "Paid"}, {"Status": "Failed"})
    cells = cells.with_columns(Year=day.year(), Month=day.month(), Day=day.day()).drop("Date")
    before = analyse(read(cells), Settings().with_fit(method="kmeans", k_max=4), Progress())
    save_project(before, tmp_path / "p.autok", Progress())
    opened = open_project(tmp_path / "p.autok", Progress())
    assert opened.units.plan == before.units.plan
    new = read(cells.with_columns(pl.col("Status").replace("Failed", "Declined")))
    placed = assign(opened, new, match_columns(opened, new), Progress())
    np.testing.assert_allclose(measures(placed.units), measures(before.units))


@pytest.mark.parametrize(
    ("name", "odd", "usual", "every"),
    [
        ("Returned", "No", "Yes", 12),
        ("Warranty status", "Rejected", "Active", 3),
        ("Test result", "Failed", "Passed", 3),
        ("요금유형", "무료취소", "환불불가", 3),
    ],
)
def test_the_status_of_something_else_takes_nothing_away(
    like_tidy, orders, name, odd, usual, every
):
    cells = [usual if at % every else odd for at in range(len(orders))]
    like_tidy(orders.with_columns(pl.Series(name, cells)))


def test_a_guest_with_a_date_of_their_own_is_not_the_member_above(like_tidy, orders):
    is_member = (int(orders["Customer"][0][1:]) + 1) % 3 != NUMBER % 3
    member = pl.when(is_member).then(pl.col("Customer"))
    since = pl.when(is_member).then(pl.date(2020, 1, 1 + NUMBER % 28)).alias("Joined")
    like_tidy(
        orders.select(member, since, "Amount", "Date"), orders.select(member, "Amount", "Date")
    )


def test_tickets_that_mostly_come_in_pairs_are_no_copies(reshaped, orders):
    seats = np.random.default_rng(0).choice([1, 2, 3], len(orders), p=[0.35, 0.6, 0.05])
    tickets = orders[np.repeat(np.arange(len(orders)), seats)]
    total = reshaped(tickets).table.cells["Total amount"].sum()
    assert total == pytest.approx(tickets["Amount"].sum())
