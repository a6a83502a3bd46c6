"""Keep only the rows that hold certain values, or lie within a range."""

import re
from collections.abc import Iterable

import numpy as np
import polars as pl

from autok_gui.arrays import Bools, Floats
from autok_gui.notices import UserError, message
from autok_gui.reshape.days import YEAR, as_date, day_format, days
from autok_gui.reshape.options import Keep
from autok_gui.tables.columns.cells import folded
from autok_gui.tables.columns.dates import read_days
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Table


def kept(table: Table, rules: Iterable[Keep]) -> Bools:
    keep = np.ones(table.row_count, bool)
    for rule in rules:
        keep &= _holds_value(table, rule) if rule.values else _is_in_range(table, rule)
    return keep


def range_rule(column: str, low: str, high: str, dated: bool) -> Keep:
    """From the two ends as they were typed; an empty one is open."""
    ends = [_typed_end(text.strip(), dated) if text.strip() else None for text in (low, high)]
    if ends == [None, None] or (ends[0] is not None and ends[1] is not None and ends[0] > ends[1]):
        raise UserError(
            message("bad_range", "Give a lowest value, a highest value, or both in that order.")
        )
    return Keep(column, low=ends[0], high=ends[1])


def _typed_end(text: str, dated: bool) -> float:
    if dated:
        day = np.floor(read_days(pl.Series([text]), "%Y-%m-%d"))
        if np.isnan(day[0]):
            raise UserError(
                message("bad_date", "“{text}” is not a date such as 2024-07-27.", text=text)
            )
        return float(day[0])
    # Commas count only between thousands, since 1,5 could be meant either way.
    plain = re.sub(r",(?=[0-9]{3}\b)", "", text).replace("−", "-")
    if not re.fullmatch(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)%?", plain):
        raise UserError(
            message("bad_number", "“{text}” is not a number such as 1500 or 0.25.", text=text)
        )
    return float(plain.removesuffix("%")) / (100 if plain.endswith("%") else 1)


def bound_in_digits(table: Table, name: str, value: float) -> str:
    """One end of a range, as `range_rule` reads it."""
    if is_dated(table, name):
        return as_date(value).isoformat()
    digits = np.format_float_positional(
        value * (100 if table.column(name).percent else 1), 9, trim="-"
    )
    return digits + ("%" if table.column(name).percent else "")


def is_dated(table: Table, name: str) -> bool:
    """Whether a range in this column is one of days. Bare years are taken as numbers."""
    return table.column(name).kind is Kind.DATE and day_format(table, name) not in (None, YEAR)


def range_values(table: Table, name: str) -> Floats:
    form = day_format(table, name) if is_dated(table, name) else None
    return days(table, name, form) if form else table.numbers(name)


def _holds_value(table: Table, rule: Keep) -> Bools:
    codes, labels = table.categories(rule.column)
    wanted = set(map(folded, rule.values))
    return np.array([(folded(label) in wanted) != rule.without for label in (*labels, "")])[codes]


def _is_in_range(table: Table, rule: Keep) -> Bools:
    values = range_values(table, rule.column)
    if np.isnan(values).all():
        raise UserError(
            message(
                "no_range",
                "“{column}” has no numbers or dates to take a range of. Choose among its values.",
                column=table.title(rule.column),
            )
        )
    low = -np.inf if rule.low is None else rule.low
    high = np.inf if rule.high is None else rule.high
    return (values >= low) & (values <= high)
