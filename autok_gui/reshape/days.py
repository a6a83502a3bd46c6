"""Dates as days since 1970, however a column of order lines or a header writes them."""

from datetime import date, timedelta

import numpy as np
import polars as pl

from autok_gui.arrays import Floats
from autok_gui.notices import Message, message
from autok_gui.reshape.keys import distinct_values
from autok_gui.reshape.plan import LineRoles
from autok_gui.tables.columns.cells import spread
from autok_gui.tables.table import Table, as_text

# Two formats that are not strftime's.
AS_READ = "as read"  # the table already knows the dates
SERIAL = "serial"  # Excel's count of days
_EXCEL_1970 = 25_569
_EPOCH = date(1970, 1, 1)
_SAMPLE = 2_000
_READABLE = 0.95
_FORMATS = (
    *("%Y-%m-%d", "%d-%m-%Y", "%m-%d-%Y", "%y-%m-%d", "%d-%m-%y", "%m-%d-%y", "%Y%m%d"),
    *("%d-%B-%Y", "%d-%B-%y", "%B-%d-%Y", "%Y-%m", "%Y%m", "%B-%Y", "%B-%y", "%Y"),
)


def day_format(table: Table, name: str) -> str | None:
    """How `days` is to read a column; None if it holds no dates, or day and month could swap."""
    column, cells = table.column(name), table.cells[name]
    if column.date_format or cells.dtype in (pl.Date, pl.Datetime):
        return AS_READ
    sample = as_text(cells.gather(spread(len(cells), _SAMPLE))).drop_nulls()
    if len(sample) and sample.str.contains(r"^[2-5][0-9]{4}(?:\.[0-9]+)?$").all():
        return SERIAL
    readings = sorted(possible_readings(sample).items(), key=lambda each: _span(each[1]))
    if len(readings) > 1:
        # 24/01/05 read as day first would scatter one year's orders over thirty years.
        shortest, second = (_span(days) for _, days in readings[:2])
        return readings[0][0] if 31 < shortest < second / 3 else None
    return readings[0][0] if readings else None


def days(table: Table, name: str, form: str) -> Floats:
    """Whole days, NaN where there is no date."""
    if form == AS_READ:
        return np.floor(table.numbers(name))
    if form == SERIAL:
        return np.floor(table.numbers(name)) - _EXCEL_1970
    cells = table.cells[name]
    values = distinct_values(cells)
    read = _read(_day_parts(as_text(cells.gather(values.first_rows))), form)
    return np.append(read, np.nan)[values.codes]


def line_days(table: Table, roles: LineRoles) -> Floats:
    """The day of each line, which may be spread over a year, a month and a day."""
    assert roles.date is not None
    found = days(table, roles.date, roles.date_format)
    if not roles.date_parts:
        return found
    month, *day = (table.numbers(name) - 1 for name in roles.date_parts)
    known = np.isfinite(found + month)
    months = found[known].astype("datetime64[D]").astype("datetime64[M]") + month[known].astype(int)
    found = np.full(len(known), np.nan)
    found[known] = months.astype("datetime64[D]").astype(float)
    return found + day[0] if day else found


def possible_readings(text: pl.Series) -> dict[str, Floats]:
    """By format, each different way in which nearly all of `text` can be read."""
    parts, readings = _day_parts(text), dict[str, Floats]()
    for form in _FORMATS:
        read = _read(parts, form)
        is_new = not any(np.array_equal(read, each, equal_nan=True) for each in readings.values())
        if len(read) and np.isfinite(read).mean() >= _READABLE and is_new:
            readings[form] = read
    return readings


def not_dates(column: str) -> Message:
    return message(
        "not_dates",
        "AutoK cannot read “{column}” as dates. Write them like 2024-07-27.",
        column=column,
    )


def month_starts(dated: Floats) -> Floats:
    months = np.nan_to_num(dated).astype("datetime64[D]").astype("datetime64[M]")
    return np.where(np.isnan(dated), np.nan, months.astype("datetime64[D]").astype(float))


def as_date(day: float) -> date:
    return _EPOCH + timedelta(days=int(day))


def as_day(moment: date) -> int:
    return (moment - _EPOCH).days


def _day_parts(text: pl.Series) -> pl.Series:
    """Without a time, weekday or voucher number, and with hyphens between year, month and day."""
    day = text.str.replace(r"[ T,]+(?:오[전후] ?)?[0-9]{1,2}:[0-9]{2}.*$", "")
    day = day.str.replace(r"^(20[0-9/]{8}) ?-[0-9]+$", "$1")
    day = day.str.replace(r"^([0-9]{8})[0-9]{4,6}$", "$1").str.replace(r"\(.\)", "")
    return day.str.replace_all(r"[\s/.,년월일-]+", "-").str.strip_chars("-")


def _read(parts: pl.Series, form: str) -> Floats:
    dates = parts.str.to_date(form, strict=False)
    # %Y also accepts 24, which is not the year that 1/2/24 means.
    plausible = dates.dt.year().is_between(1800, 2200).fill_null(False).to_numpy()
    return np.where(plausible, dates.cast(pl.Float64).to_numpy(), np.nan)


def _span(read: Floats) -> float:
    return float(np.nanmax(read) - np.nanmin(read))
