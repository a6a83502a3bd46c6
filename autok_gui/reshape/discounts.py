"""The figures in a column of discounts or refunds, also where they are worded: “10% off”."""

import re

import numpy as np
import polars as pl

from autok_gui.arrays import Floats
from autok_gui.tables.columns.numbers import has_percent_sign
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Table

# One figure among words. “0-10%” and “<5%” are bands, and “SAVE10” is a code.
_WORDS = r"[^\d<>≤≥+%$€£]*?"
_FIGURE = r"(\d+(?:[.,]\d{1,2})?)"
_RATE = re.compile(rf"{_WORDS}{_FIGURE} ?%{_WORDS}")
_MONEY = re.compile(rf"{_WORDS}(?:[$€£] ?{_FIGURE}|{_FIGURE} ?[$€£]){_WORDS}")


def deducted(table: Table, name: str) -> Floats:
    """For each line, without its sign; 0 for none. 10% is 0.1."""
    if table.column(name).kind is Kind.CATEGORY:
        codes, labels = table.categories(name)
        return np.array([*map(_figure, labels), 0.0])[codes]
    values, cells = np.abs(table.numbers(name)), table.cells[name]
    if cells.dtype == pl.String:  # “10% off” among “$5 off”
        rows = np.flatnonzero(np.isnan(values) & has_percent_sign(cells).to_numpy())
        values[rows] = [*map(_figure, cells.gather(rows))]
    return np.nan_to_num(values)


def names_money(table: Table, name: str) -> bool:
    """Whether a worded column also holds the likes of “$5 off”."""
    return any(map(_MONEY.fullmatch, table.categories(name)[1]))


def _figure(label: str) -> float:
    found = _RATE.fullmatch(label) or _MONEY.fullmatch(label)
    if not found:
        return 0.0
    return float(next(filter(None, found.groups())).replace(",", ".")) / (
        100 if "%" in label else 1
    )
