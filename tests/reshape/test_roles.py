"""Tables in which a column could be taken for the amount, the date or the customer."""

from datetime import date, timedelta
from itertools import product

import numpy as np
import polars as pl
import pytest

from autok_gui.progress import Progress
from autok_gui.reshape.options import Keep, Summary
from autok_gui.reshape.replay import replayed
from autok_gui.reshape.units import Units
from tests.reshape.made_up import asked_about

AMOUNT = pl.col("Quantity") * pl.col("Price")


def measures(units):
    return units.table.cells.select(*units.plan.step.measures).to_numpy()


@pytest.mark.parametrize(
    "names",
    [
        ["Patient ID", "Visit date", "Glucose", "Total cholesterol"],
        ["환자번호", "검사일", "공복혈당", "총콜레스테롤"],
        ["Sample ID", "Date", "Nitrate (mg/L)", "Hardness (mg/L)"],
        ["Machine ID", "Date", "Vibration", "Torque", "Noise"],
        ["Patient ID", "Date", "Total protein", "ALT", "AST"],
    ],
)
def test_repeated_readings_are_no_purchases(reshaped, names):
    rng = np.random.default_rng(0)
    who = [f"P{row // 3:03}" for row in range(180)]
    when = [date(2025, 1, 1) + timedelta(int(day)) for day in rng.integers(300, size=180)]
    values = rng.lognormal(4, 0.6, (len(names) - 2, 180)).round(1)
    cells = dict(zip(names, [who, when, *values], strict=True))
    assert reshaped(cells).plan.step is None
    built = reshaped(cells, per=names[0]).plan.step.measures.values()
    assert [(each.summary, each.column) for each in built] == [(Summary.MEAN, n) for n in names[2:]]


def test_the_date_that_every_line_has_is_the_orders(reshaped, lines):
    paid = pl.when(pl.col("Date") < date(2025, 11, 1)).then("Date")
    assert reshaped(lines.select(paid.alias("Paid at"), pl.all())).plan.step.roles.date == "Date"


def test_a_date_with_its_voucher_number_is_the_date_and_the_order(reshaped, lines):
    voucher = pl.format(
        "{} -{}", pl.col("Date").dt.strftime("%Y/%m/%d"), pl.col("Order").rank("dense")
    )
    cells = lines.with_columns(Date=voucher).drop("Order")
    assert np.array_equal(measures(reshaped(cells)), measures(reshaped(lines)))


def test_what_was_sold_counts_and_not_what_has_been_paid(reshaped, lines):
    paid = pl.when(pl.col("Quantity") < 4).then(AMOUNT).otherwise(0)
    units = reshaped(lines.with_columns(Value=AMOUNT, Paid=paid))
    assert np.allclose(measures(units), measures(reshaped(lines)))


@pytest.mark.parametrize("nothing", [0.0, None])
def test_payments_in_a_ledger_are_no_orders(reshaped, lines, nothing):
    none = pl.lit(nothing, pl.Float64)
    sales = lines.select("Date", "Customer", Sales=AMOUNT, Received=none)
    payments = sales[:600].with_columns(pl.col("Date") + timedelta(9), Sales=none, Received="Sales")
    units = reshaped(pl.concat([sales, payments]))
    assert np.allclose(measures(units), measures(reshaped(sales.drop("Received"))))
    assert "lines_unsold" in [notice.code for notice in units.statements]


@pytest.mark.parametrize("other", ["Booking Fee", "Amount Due"])
def test_what_was_paid_is_the_amount_if_nothing_else_was_sold(reshaped, lines, other):
    paid = pl.when(pl.col("Quantity") < 4).then(AMOUNT).otherwise(0).alias("Amount Paid")
    cells = lines.select("Date", "Customer", paid, (pl.col("Price") / 9).round(2).alias(other))
    roles = reshaped(cells).plan.step.roles
    assert (roles.amount, roles.payment) == ("Amount Paid", None)


def test_jobs_with_several_measurements_are_still_purchases(reshaped, lines):
    hours, miles = np.random.default_rng(0).lognormal(size=(2, len(lines))).round(1)
    cells = lines.select("Date", "Customer", AMOUNT.alias("Total Due"), Hours=hours, Miles=miles)
    assert reshaped(cells).plan.step.roles.amount == "Total Due"


def test_guests_are_customers_where_they_have_an_email(reshaped, lines):
    number = pl.col("Customer").str.slice(1).cast(int)
    cells = lines.with_columns(
        pl.when(number < 50).then(number + 1).otherwise(0).alias("Customer ID"),
        Email=pl.format("{}@example.com", "Customer"),
    )
    assert reshaped(cells.drop("Customer")).table.row_count == 80


def test_a_ratio_of_pupils_names_no_pupil(reshaped):
    rng = np.random.default_rng(0)
    cells = {"Opened": rng.integers(1900, 2020, 150), "Pupils": rng.integers(80, 1500, 150)}
    ratios = {"Pupil ratio": [f"{each} to one" for each in rng.integers(10, 26, 150)]}
    assert reshaped(cells | ratios).plan.step is None


@pytest.mark.parametrize("name", ["Gift Amount", "Plan amount"])
def test_a_fixed_monthly_gift_is_an_amount(reshaped, name):
    rows = [
        (date(2025, month, 1), f"D{donor:03}", 10 + 5 * (donor % 7))
        for donor in range(60)
        for month in range(1, 13 if donor % 2 else 4)
    ]
    units = reshaped(pl.DataFrame(rows, ["Date", "Donor", name], orient="row"))
    assert measures(units)[:2].tolist() == [[275, 3, 30, 10], [0, 12, 180, 15]]


def test_issues_written_with_a_minus_are_no_returns(reshaped, lines):
    receipts = lines[:150].with_columns(pl.col("Order") + "R", pl.col("Quantity") * 20)
    units = reshaped(pl.concat([lines.with_columns(-pl.col("Quantity")), receipts]))
    assert np.allclose(measures(units), measures(reshaped(lines)))


def test_a_weekly_report_on_campaigns_is_no_list_of_purchases(reshaped):
    weeks = [date(2025, 1, 6) + timedelta(7 * week) for week in range(13)]
    rows = list(product(weeks, [f"Spring_{number:02}" for number in range(40)]))
    figures = np.random.default_rng(0).lognormal(6, 1, (4, len(rows))).round()
    named = dict(zip(["Impressions", "Clicks", "Spend", "Conversions"], figures, strict=True))
    cells = pl.DataFrame(rows, ["Week", "Campaign"], orient="row").with_columns(**named)
    assert reshaped(cells).plan.step is None


def test_meters_read_on_their_own_days_share_their_months(reshaped):
    rows = [
        (f"A{meter:03}", date(2025, month, 1 + (meter + month) % 27), 100 + meter * month)
        for meter, month in product(range(40), range(1, 13))
    ]
    table = reshaped(pl.DataFrame(rows, ["Account", "Read", "Usage (kWh)"], orient="row")).listed
    assert table.numbers("2025-03").tolist() == [100 + 3 * meter for meter in range(40)]


def test_a_register_gives_each_students_share_of_each_mark(reshaped):
    rows = [
        (date(2025, 3, day), f"S{pupil:02}", "Absent" if day <= pupil % 5 else "Present")
        for day, pupil in product(range(1, 21), range(30))
    ]
    units = reshaped(pl.DataFrame(rows, ["Date", "Student", "Status"], orient="row"))
    assert units.table.numbers("Share of Absent")[:5].tolist() == [0, 0.05, 0.1, 0.15, 0.2]


def test_tickets_are_not_about_those_who_handle_them(reshaped, lines):
    channel = np.random.default_rng(0).choice(["Phone", "Email", "Chat"], len(lines))
    units = reshaped(lines.select("Date", "Category", Agent="Customer", Channel=channel))
    assert units.per is None and asked_about(units) == ["Do you mean to group employees?"]


def test_usage_among_unrelated_figures_is_no_meter(reshaped):
    rows = [(f"C{n:03}", date(2025, month, 1)) for n, month in product(range(40), range(1, 13))]
    usage, calls, bill = np.random.default_rng(0).lognormal(3, 1, (3, len(rows))).round(1)
    figures = {"Data Usage": usage, "Calls": calls, "Bill Amount": bill}
    cells = pl.DataFrame(rows, ["Customer", "Date"], orient="row").with_columns(**figures)
    assert reshaped(cells).plan.step.value == "Bill Amount"


def test_instalments_with_a_minus_do_not_replace_the_invoices(reshaped, lines):
    invoices = lines.select("Date", "Customer", Type=pl.lit("Invoice"), Amount=AMOUNT)
    half = invoices.with_columns(Type=pl.lit("Payment"), Amount=-pl.col("Amount") / 2)
    units = reshaped(pl.concat([invoices, half, half]))
    assert np.allclose(measures(units), measures(reshaped(invoices)))


def test_check_ins_are_counted_for_each_member(reshaped, lines):
    units = reshaped(lines.select("Date", Member="Customer"))
    assert units.table.numbers("Number of lines").sum() == len(lines)


def test_marks_are_spread_by_subject_past_their_maximum(reshaped):
    rows = [
        (f"S{pupil:02}", subject, (pupil * len(subject)) % 20, 20 + 5 * len(subject))
        for pupil, subject in product(range(30), ["Art", "Maths", "History"])
    ]
    units = reshaped(pl.DataFrame(rows, ["Student", "Subject", "Score", "Out of"], orient="row"))
    assert (units.plan.step.value, units.plan.step.indicator) == ("Score", "Subject")


def monthly(mixes):
    """Forty stores, of which every second one sells more in each month than the month before."""
    rows = [
        (
            date(2025, month, 1),
            f"S{store:02}",
            kind,
            (20 + store) * (12 + month * (store % 2)) * share,
        )
        for month, store in product(range(1, 13), range(40))
        for kind, share in zip(["Food", "Drinks"], mixes[store % len(mixes)], strict=True)
    ]
    return pl.DataFrame(rows, ["Month", "Store", "Category", "Sales"], orient="row")


@pytest.mark.parametrize(("mixes", "width"), [([(7, 3)], 12), ([(7, 3), (7, 3), (3, 7)], 2)])
def test_stores_that_share_one_mix_are_compared_over_time(reshaped, mixes, width):
    cells = monthly(mixes)
    table = reshaped(cells).listed
    assert len(table.default_columns()) == width
    assert (
        sum(table.numbers(name).sum() for name in table.default_columns()) == cells["Sales"].sum()
    )


@pytest.mark.parametrize("names", [("Sales Target", "Actual"), ("목표매출", "실적")])
def test_a_target_gives_way_to_the_figure(reshaped, names):
    cells = monthly([(7, 3)]).filter(Category="Food").drop("Category")
    target = (pl.col("Sales") // 500 * 500).alias(names[0])
    units = reshaped(cells.select("Month", "Store", target, pl.col("Sales").alias(names[1])))
    assert units.plan.step.value == names[1]


@pytest.mark.parametrize(
    ("name", "usual", "odd", "is_left_out"),
    [
        ("Type", "Sample", ("Blank", "QC"), True),
        ("Sample ID", "W-{}", ("Blank 1", "BLK-2", "Std 5 ppm"), True),
        ("시료명", "하천 {}", ("공시료", "표준용액"), True),
        ("Type", "Sample", ("Standard", "Control"), False),
        ("Sample site", "Lane {}", ("Blk A", "Blk B"), False),
        ("Sex", "Female", ("Blank", "Unknown"), False),
        ("Symbol", "WELL{}", ("BLK", "CRM"), False),
        ("Surname", "Name {}", ("Blank", "Cal"), False),
    ],
)
def test_a_laboratorys_blanks_and_standards_are_no_samples(reshaped, name, usual, odd, is_left_out):
    labels = [*odd, *map(usual.format, range(40))]
    values = np.random.default_rng(0).lognormal(size=(2, len(labels))).round(2)
    rules = reshaped({name: labels, "Cu": values[0], "Zn": values[1]}).plan.found
    assert list(rules) == [Keep(name, odd, without=True, lab_checks=True)] * is_left_out


@pytest.mark.parametrize(("own", "kept"), [(False, 2), (True, 4)])
def test_only_autoks_rule_leaves_out_the_next_runs_blanks(read, reshaped, own, kept):
    first = {"Sample": ["Blank 1", *(f"W-{n}" for n in range(9))], "Cu": np.arange(10) ** 1.5}
    original = reshaped(first, keep=(Keep("Sample", ("Blank 1",), without=True),) * own)
    new = read({"Sample": ["Blank 3", "QC 2", "W-7", "W-8"], "Cu": [0.1, 5.0, 2.2, 3.1]})
    units = replayed(original, Units.of_rows(new), {"Sample": "Sample"}, True, Progress())
    assert units.table.row_count == kept
