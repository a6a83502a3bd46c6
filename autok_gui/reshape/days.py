"""Dates as whole days since 1970."""

from datetime import date, timedelta

import numpy as np

from autok_gui import lexicon
from autok_gui.arrays import Floats
from autok_gui.notices import Message, message
from autok_gui.reshape.plan import LineRoles
from autok_gui.tables.columns.dates import fit_dates, read_days
from autok_gui.tables.table import Table

AS_READ = "as read"  # the table already knows the dates
YEAR = "%Y"
_EPOCH = date(1970, 1, 1)


def day_format(table: Table, name: str) -> str | None:
    """How `days` is to read a column; None if it holds no dates, or day and month could swap."""
    column = table.column(name)
    if column.date_format:
        return AS_READ
    if column.meaning.of == "year" and np.nanmax(table.numbers(name), initial=0) > 999:
        return YEAR
    fit = fit_dates(table.cells[name], named=True)
    return fit.format if fit and not fit.other else None


def days(table: Table, name: str, form: str) -> Floats:
    """NaN where there is no date."""
    return np.floor(table.numbers(name) if form == AS_READ else read_days(table.cells[name], form))


def line_days(table: Table, roles: LineRoles) -> Floats:
    """The day of each line, which may be spread over a year, a month and a day."""
    assert roles.date is not None
    found = days(table, roles.date, roles.date_format)
    if not roles.date_parts:
        return found
    month, *day = (calendar_numbers(table, name) - 1 for name in roles.date_parts)
    known = np.isfinite(found + month)
    months = found[known].astype("datetime64[D]").astype("datetime64[M]") + month[known].astype(int)
    found = np.full(len(known), np.nan)
    found[known] = months.astype("datetime64[D]").astype(float)
    return found + day[0] if day else found


def calendar_numbers(table: Table, name: str) -> Floats:
    """Of a column of days or months, from 1. Months may be written by name."""
    numbers = table.numbers(name)
    if np.isfinite(numbers).any():
        return numbers
    (codes, labels), months = table.categories(name), lexicon.numbered("months")
    return np.array([*(months.get(each.lower().strip(". "), np.nan) for each in labels), np.nan])[
        codes
    ]


def hours(table: Table, name: str) -> Floats:
    """The hour of the day, from 0, in a column of dates."""
    return np.round(table.numbers(name) * 86_400) // 3_600 % 24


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
