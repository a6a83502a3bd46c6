from datetime import date, datetime, timedelta

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autok_gui.project.parts.table import load_table, store_table
from autok_gui.tables.columns.dates import column_days, fit_dates, read_days
from autok_gui.tables.columns.edits import read_like, with_day_first

DAYS = [date(2024, 1, 3) + timedelta(int(n)) for n in np.random.default_rng(0).integers(0, 360, 90)]


def since_1970(days):
    return [(day - date(1970, 1, 1)).days for day in days]


def codes(table):
    return [notice.code for notice in table.notices]


@pytest.fixture
def dated(read):
    def run(cells, name="Order date", **others):
        amounts = np.random.default_rng(1).normal(50, 9, len(cells)).round(2)
        return read(pl.DataFrame({name: cells, "Amount": amounts, **others}).write_csv())

    return run


@pytest.mark.parametrize(
    "spelling",
    [
        "%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%y", "%y/%m/%d", "%d %b %Y", "%d-%b-%y",
        "%B %d, %Y", "%A, %d %B %Y", "%Y년 %m월 %d일 (월)", "%Y. %m. %d. 오후 3:05", "%Y%m%d",
        "%Y%m%dT000000", "%Y/%m/%d-17", "%Y-%m-%dT23:59:59.5+09:00", "%m/%d/%Y 1:05 PM",
    ],
)  # fmt: skip
def test_every_spelling_gives_the_same_days(dated, spelling):
    table = dated([day.strftime(spelling) for day in DAYS])
    assert np.floor(table.numbers("Order date")).tolist() == since_1970(DAYS)
    assert (table.default_columns(), codes(table)) == (("Amount",), [])
    again = load_table(store_table(table))
    np.testing.assert_array_equal(again.numbers("Order date"), table.numbers("Order date"))


@pytest.mark.parametrize(
    ("cell", "start", "grain"),
    [
        ("2024-03", (2024, 3, 1), "month"), ("Mar-24", (2024, 3, 1), "month"),
        ("03/2024", (2024, 3, 1), "month"), ("24년 3월", (2024, 3, 1), "month"),
        ("2024 Q2", (2024, 4, 1), "quarter"), ("Q2-2024", (2024, 4, 1), "quarter"),
        ("2024년 2분기", (2024, 4, 1), "quarter"), ("2024-W02", (2024, 1, 8), "week"),
        ("13. März 2024", (2024, 3, 13), "day"), ("March 3rd, 2024", (2024, 3, 3), "day"),
    ],
)  # fmt: skip
def test_periods_start_on_their_first_day(cell, start, grain):
    fit = fit_dates(pl.Series([cell]))
    assert (read_days(pl.Series([cell]), fit.format)[0], fit.grain) == (
        since_1970([date(*start)])[0],
        grain,
    )


@pytest.mark.parametrize(
    "cells",
    [
        ["3/5", "4/5"], ["1-2", "3-5"], ["Q1", "Q2"], ["May", "June"], ["120/80"], ["45300"],
        ["10.0.0.1"], ["2019-20"], ["3 M", "5 M"], ["10년", "3년"], ["M1", "W2"], ["1년 6개월"],
        ["1 2 10", "2 3 11"], ["1,2,10", "2,3,11"], ["2024"], ["12 Main St"],
        ["2024-05-1234"],
    ],
)  # fmt: skip
def test_these_are_no_dates(cells):
    assert fit_dates(pl.Series(cells)) is None


_PARTS = [
    "1",
    "07",
    "13",
    "24",
    "2024",
    "9999",
    "0",
    "1234567",
    "Mar",
    "Q",
    "W",
    "월",
    "년",
    "9:30",
    "²",
]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(st.sampled_from(_PARTS), st.sampled_from("-/. ,")), min_size=1, max_size=5)
)
def test_any_cell_is_a_date_or_none(parts):
    cells = pl.Series(["".join(part + mark for part, mark in parts)[:-1]])
    if fit := fit_dates(cells, named=True):
        assert np.isfinite(read_days(cells, fit.format)).all()


def test_seconds_since_1970_are_dates_under_such_a_name(dated):
    table = dated([86_400 * day for day in since_1970(DAYS)], "timestamp")
    assert table.numbers("timestamp").tolist() == since_1970(DAYS)


def test_the_time_of_day_is_a_fraction():
    cells = pl.Series(["1/13/1970 12:00 AM", "1/13/1970 6:00 pm", "1970. 1. 13. 오후 12:00"])
    assert read_days(cells, "mdy").tolist() == [12, 12.75, 12.5]


def test_dates_that_share_a_month_are_no_number_with_a_unit(dated):
    days = [date(2025, 3, 1 + n % 28) for n in range(60)]
    assert dated([f"{d:%d/%m/%Y}" for d in days], "v").numbers("v").tolist() == since_1970(days)


def test_two_spellings_in_one_column(dated):
    cells = [f"{day:%d/%m/%Y}" if at % 3 else f"{day}" for at, day in enumerate(DAYS)]
    assert dated(cells).numbers("Order date").tolist() == since_1970(DAYS)


def test_dates_without_a_year_may_run_into_the_next(dated):
    days = [date(2024, 11, 1) + timedelta(n) for n in range(100)]
    read = dated([f"{day.month}/{day.day}" for day in days]).numbers("Order date")
    assert (np.diff(read) == 1).all()


def test_dates_that_a_spreadsheet_turned_round(read, workbook):
    cells = [datetime(d.year, d.day, d.month) if d.day <= 12 else f"{d:%d/%m/%Y}" for d in DAYS]
    table = read(workbook(Orders=[("Day", "x"), *((c, n % 7 + 0.5) for n, c in enumerate(cells))]))
    assert (table.numbers("Day").tolist(), codes(table)) == (since_1970(DAYS), ["dates_turned"])


@pytest.mark.parametrize(
    "stray", ["9999-12-31", "2052-03-01", "2025-11-02", "1900-01-01", "1970-01-01"]
)
def test_a_stray_date_counts_as_missing(dated, stray):
    table = dated([*map(str, DAYS), stray])
    np.testing.assert_array_equal(table.numbers("Order date"), [*since_1970(DAYS), np.nan])
    assert codes(table) == ["stray_dates"]


def test_a_cell_that_is_no_date_is_reported(dated):
    assert codes(dated([*map(str, DAYS), "2024-02-31", "n/a"])) == ["cells_not_dates"]


def test_an_open_order_is_asked_about_unless_another_column_tells(dated):
    cells = [f"{1 + n * 7 % 11:02}/{1 + n * 5 % 12:02}/2024" for n in range(40)]
    table = dated(cells)
    assert codes(table) == ["day_or_month"]
    for day_first, form in ((True, "%d/%m/%Y"), (False, "%m/%d/%Y")):
        answered = with_day_first(table, day_first)
        meant = since_1970(datetime.strptime(cell, form).date() for cell in cells)
        assert (answered.numbers("Order date").tolist(), codes(answered)) == (meant, [])
    told = dated(cells, Shipped=[f"{day:%d/%m/%Y}" for day in DAYS[:40]])
    assert (told.column("Order date").date_format, codes(told)) == ("dmy", [])


def test_new_rows_are_read_in_the_originals_order(dated):
    original = dated([f"{day:%d/%m/%Y}" for day in DAYS])
    new = read_like(
        dated(["01/02/2025", "01/05/2025", "01/03/2025", "02/04/2025"]),
        "Order date",
        original,
        "Order date",
    )
    assert (new.numbers("Order date")[0], codes(new)) == (since_1970([date(2025, 2, 1)])[0], [])


def test_stored_formats_read_as_they_did():
    cells = pl.Series(["13/01/1970", "1970-01-13", "13.1.1970 10:00"])
    np.testing.assert_array_equal(column_days(cells, "%d/%m/%Y"), [12, np.nan, np.nan])
    np.testing.assert_array_equal(read_days(cells, "%d-%m-%Y"), [12, np.nan, 12])
    assert read_days(pl.Series([25_581]), "serial").tolist() == [12]
