from calendar import month_abbr
from datetime import date, timedelta
from itertools import product
from pathlib import Path

import numpy as np
import polars as pl
import pytest

from autok_gui.analysis.pipeline import units_of
from autok_gui.analysis.settings import Settings
from autok_gui.progress import Progress
from autok_gui.reshape.options import Keep, RowsAs
from autok_gui.reshape.plan import Spread
from autok_gui.tables.options import ReadOptions
from autok_gui.tables.read.reader import read_table
from tests.reshape.made_up import asked_about

NAMINGS = [
    "InvoiceNo,InvoiceDate,CustomerID,Contact,StockCode,Line,Quantity,UnitPrice",
    "txn_id,ts,buyer,full name,sku,dept,qty,unit_cost",
    "주문번호,주문일자,회원번호,회원명,상품코드,분류,수량,단가",
    "영수증,거래일시,고객,이름,품목,구분,개수,판매가",
    "Beleg,Tag,Konto,Wer,Ware,Art,Menge,Preis",
    "a,b,c,d,e,f,g,h",
]


@pytest.mark.parametrize("naming", NAMINGS)
@pytest.mark.parametrize("backwards", [False, True])
def test_the_customer_is_found_whatever_the_columns_are_called(reshaped, lines, naming, backwards):
    names = naming.split(",")
    cells = lines.rename(dict(zip(lines.columns, names, strict=True)))
    step = reshaped(cells.select(names[::-1]) if backwards else cells).plan.step
    assert step.per in names[2:4]
    assert (step.roles.order, step.roles.date, step.roles.amount) == (*names[:2], names[7])


@pytest.mark.parametrize(
    "form", ["%Y%m%d", "%d/%m/%Y", "%m/%d/%y", "%Y년 %m월 %d일", "%Y-%m-%d 3:15 PM", "%d %B %Y"]
)
def test_dates_are_read_however_they_are_written(reshaped, lines, form):
    written = reshaped(lines.with_columns(pl.col("Date").dt.to_string(form)))
    name = "Days since last purchase"
    assert written.table.cells[name].equals(reshaped(lines).table.cells[name])


def test_numbered_customers_under_another_name_are_found(reshaped, lines):
    numbered = lines.with_columns(pl.col("Customer").str.slice(1).cast(int) + 17_000)
    assert reshaped(numbered.drop("Name").rename({"Customer": "Party"})).per == "Party"


@pytest.mark.parametrize("step", [1, 37])
def test_numbered_orders_and_customers_are_told_from_products(reshaped, lines, step):
    numbers = pl.col("Order", "Customer").str.slice(1).cast(int) * step + 40_000
    cells = lines.with_columns(numbers).drop("Name")
    found = reshaped(cells.rename({"Order": "Beleg", "Customer": "Kunde", "Product": "Ware"}))
    assert (found.per, found.plan.step.roles.order) == ("Kunde", "Beleg")


def test_without_customers_the_product_is_the_unit(reshaped, lines):
    assert reshaped(lines.drop("Customer", "Name")).per == "Product"


def test_without_dates_customers_must_clearly_repeat(reshaped, lines):
    assert reshaped(lines.drop("Date")).per == "Customer"
    units = reshaped(lines.drop("Date", "Order", "Name").group_by("Customer").head(2))
    assert units.per is None and asked_about(units) == ["Do you mean to group customers?"]


@pytest.mark.parametrize("key", ["Customer ID", "Employee name", "고객번호", "id"])
def test_a_list_of_people_is_left_alone(reshaped, key):
    rng, count = np.random.default_rng(0), 600
    units = reshaped(
        {
            key: [f"K{row:04}" for row in [*range(count - 10), *range(10)]],
            "Joined": [date(2020, 1, 1) + timedelta(int(d)) for d in rng.integers(900, size=count)],
            "City": [f"Town {letter}" for letter in rng.choice([*"ABCDEFGHIJKLMNOP"], count)],
            "Store ID": [f"S{number:02}" for number in rng.integers(40, size=count)],
            "Age": rng.integers(18, 80, count),
            "Income": rng.lognormal(10, 0.5, count).round(),
            "Visits": rng.poisson(5, count),
            "Total spend": rng.lognormal(6, 1, count).round(2),
        }
    )
    assert units.table is units.source


def long_table(names, years=(2020,)):
    rng = np.random.default_rng(0)
    rows = [
        (f"Land {chr(65 + place)}", indicator, year, size * (place + 1) + year - 2020.0)
        for place in range(20)
        for indicator, size in (("Rain", 1), ("Trade", 100), ("Births", 10_000))
        for year in years
    ]
    return pl.DataFrame(rng.permutation(np.array(rows, object)).tolist(), names, orient="row")


@pytest.mark.parametrize("naming", ["Country,Indicator,Year,Value", "지역,항목,연도,값", "p,q,r,s"])
def test_a_long_table_is_spread_with_each_latest_value(reshaped, naming):
    place, *_ = names = naming.split(",")
    units = reshaped(long_table(names, years=(2019, 2021, 2020)))
    assert units.per == place and {*units.table.default_columns()} == {"Rain", "Trade", "Births"}
    assert units.table.cells.filter(pl.col(place) == "Land C")["Trade"].item() == 301
    assert units.spread(units.table.cells)[place].equals(units.source.cells[place])


def test_one_indicator_over_the_years_becomes_a_series(reshaped):
    cells = long_table(["Country", "Indicator", "Year", "Value"], years=range(2010, 2021))
    units = reshaped(cells, keep=(Keep("Indicator", ("trade",)),))
    assert units.series.columns == tuple(map(str, range(2010, 2021)))


@pytest.mark.parametrize("apart", [False, True])
def test_a_row_for_each_store_and_month_is_compared_by_shape(reshaped, apart):
    rng = np.random.default_rng(0)
    months = [date(year, month, 1) for year in (2024, 2025) for month in range(1, 13)]
    rows = [
        (f"S{store:02}", month, round(size * rng.uniform(0.8, 1.2)))
        for store, size in enumerate(rng.lognormal(7, 1, 30))
        for month in months
    ]
    cells = pl.DataFrame(rows, ["Store", "Date", "Sales"], orient="row")
    if apart:
        day = pl.col("Date").dt
        cells = cells.select("Store", Month=day.month(), Year=day.year(), Sales="Sales")
    units = reshaped(cells)
    assert isinstance(units.plan.step, Spread) and units.rows_as is RowsAs.SHAPE
    assert units.series.seasons == (*range(1, 13),) * 2


def test_weekly_sales_among_other_readings_become_a_series(reshaped):
    rng, weeks = np.random.default_rng(0), [date(2025, 1, 3) + timedelta(7 * n) for n in range(20)]
    cells = {"Store": np.repeat([f"S{n:02}" for n in range(15)], 20), "Date": weeks * 15}
    readings = {name: rng.lognormal(5, 0.5, 300).round(2) for name in ("Weekly sales", "Fuel")}
    assert reshaped(cells | readings).series.unit == "week"


def test_a_month_or_a_zone_is_no_customer(reshaped, lines):
    month = pl.col("Date").dt.month()
    assert reshaped(lines.with_columns(MONTH_ID=month)).per == "Customer"
    trips = lines.select("Date", pickup_zone="Name", fare=pl.col("Quantity") * pl.col("Price"))
    assert reshaped(trips).per is None


@pytest.mark.parametrize(
    ("name", "units", "orders"),
    [("shopify_orders.csv", 200, 569), ("coupang.xlsx", 200, 597)],
)
def test_a_platforms_export_is_known_by_its_structure(name, units, orders):
    table = read_table(Path(__file__).parent / "inputs" / name, ReadOptions(), Progress())
    listed = units_of(table, Settings(), Progress()).listed
    assert (listed.row_count, listed.numbers("Number of orders").sum()) == (units, orders)


def test_the_day_of_shipping_is_no_order_date_under_any_name(reshaped, lines):
    cells = lines.select((pl.col("Date") + timedelta(3)).alias("Kirim"), pl.all())
    assert reshaped(cells.rename({"Date": "Pesan"})).plan.step.roles.date == "Pesan"


def test_first_names_that_meet_by_chance_are_no_customers(reshaped, lines):
    sex = np.random.default_rng(0).choice(["Male", "Female"], len(lines))
    cells = lines.select("Date", "Price", pl.col("Name").alias("Customer name"), Gender=sex)
    assert reshaped(cells).per is None


def test_countries_by_year_are_offered_and_then_averaged(reshaped):
    rng = np.random.default_rng(0)
    cells = {"Country": np.repeat([*"ABCDEFGHIJKLMNO"], 4), "Year": [2000, 2005, 2010, 2015] * 15}
    cells |= {name: rng.lognormal(5, 1, 60).round(2) for name in ("Population", "Output")}
    assert asked_about(reshaped(cells)) == ["Do you mean to group countries?"]
    means = reshaped(cells, per="Country").table.default_columns()
    assert means == ("Mean Population", "Mean Output")


PLACES = [f"Land {chr(65 + i)}" for i in range(20)]


def test_places_by_sex_and_age_get_a_column_for_each_pair(reshaped):
    rows = list(product(PLACES, ["Men", "Women"], ["Young", "Middle", "Old"]))
    cells = pl.DataFrame(rows, ["Area", "Sex", "Age band"], orient="row")
    counts = np.random.default_rng(0).poisson(900, len(rows))
    units = reshaped(cells.with_columns(Population=counts))
    assert units.table.row_count == 20 and units.table.numbers("Women Old")[0] == counts[5]


def test_a_rank_beside_the_score_does_not_keep_a_table_long(reshaped):
    rows = list(product(PLACES, ["국어", "수학", "영어"]))
    scores = pl.Series(np.random.default_rng(0).integers(30, 100, len(rows)))
    cells = pl.DataFrame(rows, ["학생", "과목"], orient="row")
    units = reshaped(cells.with_columns(점수=scores, 석차=scores.rank(descending=True)))
    assert units.table.numbers("수학")[0] == scores[1]


def test_indicators_with_a_column_for_each_year_take_the_last_full_year(reshaped):
    rows = list(product(PLACES, ["Births", "Output", "Life"]))
    values = (np.random.default_rng(0).uniform(1, 2, (20, 3)) * [2, 9000, 50]).round(2).ravel()
    years = {"2021 [YR2021]": values / 2, "2022 [YR2022]": values}
    years["2023 [YR2023]"] = pl.Series(
        np.where(np.arange(60) % 5 < 3, values * 2, np.nan)
    ).fill_nan(None)
    cells = pl.DataFrame(rows, ["Country Name", "Series Name"], orient="row")
    units = reshaped(cells.with_columns(**years))
    assert units.table.numbers("Output").tolist() == values[1::3].tolist()


def test_payslips_are_no_purchases(reshaped):
    rng, days = np.random.default_rng(0), [date(2025, month, 25) for month in range(1, 7)]
    cells = {"Employee ID": np.repeat([f"E{n:03}" for n in range(20)], 6), "Pay date": days * 20}
    hours = rng.uniform(0, 40, 120).round(1)
    cells |= {"Overtime hours": hours, "Total pay": 3000 + 12 * hours}
    assert "Mean Overtime hours" in reshaped(cells).table.cells.columns


@pytest.mark.parametrize("months", [list(month_abbr)[1:], [f"{n}월" for n in range(1, 13)]])
def test_worded_months_run_on_through_the_years(reshaped, months):
    periods = list(product([2023, 2024], months))[:15]
    rows = [
        (place, *period, (100 + 7 * at) * (10 + step))
        for at, place in enumerate(PLACES)
        for step, period in enumerate(periods)
    ]
    units = reshaped(pl.DataFrame(rows, ["Store", "Year", "Month", "Sales"], orient="row"))
    assert units.series.seasons == (*range(1, 13), 1, 2, 3)
    assert [*map(str, units.shape_words(np.zeros(20, int), 1)[0])] == ["rising"]


def test_a_valley_over_many_weeks_is_not_steady(reshaped):
    days = [date(2025, 1, 1) + timedelta(n) for n in range(70)]
    sizes = np.random.default_rng(0).uniform(20, 40, 20)
    cells = {str(day): sizes * (100 + (n - 35) ** 2 / 10) for n, day in enumerate(days)}
    (words,) = reshaped({"Store": PLACES} | cells).shape_words(np.zeros(20, int), 1)
    assert str(words[0]) == "dips around 2025-02-05"


def test_sales_by_category_add_up_over_the_months_and_none_is_zero(reshaped):
    rows = list(product(PLACES, ["2025-01", "2025-02", "2025-03"], ["Tea", "Pots", "Gifts"]))
    cells = pl.DataFrame(rows, ["Store", "Month", "Category"], orient="row")
    cells = cells.with_columns(Sales=np.random.default_rng(0).uniform(50, 900, len(rows)).round(2))
    cells = cells.filter((pl.col("Store") != PLACES[0]) | (pl.col("Category") != "Pots"))
    pots = reshaped(cells).table.numbers("Pots")
    assert pots[0] == 0 and pots.sum() == pytest.approx(
        cells.filter(Category="Pots")["Sales"].sum()
    )


def test_readings_through_the_day_give_a_typical_day(reshaped):
    moments = np.datetime64("2025-01-01T00:00") + np.arange(3 * 48) * 30
    used = np.random.default_rng(0).gamma(2, 1, (12, 3, 24, 2)).round(2)
    cells = {
        "Meter": np.repeat([f"M{at:03}" for at in range(12)], len(moments)),
        "Time": [*moments.astype(str)] * 12,
        "kWh": used.ravel(),
    }
    listed = reshaped(cells).listed
    assert listed.cells.columns[1:] == [f"{hour:02}:00" for hour in range(24)]
    assert listed.cells[:, 1:].to_numpy() == pytest.approx(used.mean(axis=(1, 3)), rel=1e-4)


def test_a_date_in_three_columns_may_name_its_month(reshaped, lines):
    day = pl.col("Date").dt
    apart = lines.with_columns(Year=day.year(), Month=day.to_string("%B"), Day=day.day())
    found, expected = (
        reshaped(cells).table.numbers("Days since last purchase")
        for cells in (apart.drop("Date"), lines)
    )
    assert (found == expected).all()


@pytest.mark.parametrize(
    ("form", "step", "unit"),
    [("%d-%b", 1, "day"), ("%b %-d", 1, "day"), ("%-d %B", 7, "week"), ("%b-%y", 31, "month")],
)
def test_days_without_a_year_are_not_months_of_many_years(reshaped, form, step, unit):
    moments = pl.Series([date(2024, 12, 1) + timedelta(at * step) for at in range(45)])
    names, rng = moments.dt.to_string(form).to_list(), np.random.default_rng(0)
    series = reshaped({name: rng.lognormal(5, 1, 30).round() for name in names}).series
    assert (series.unit, list(series.columns)) == (unit, names)
