"""Spread a long table into a wide one."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from autok_gui.arrays import Floats, Ints
from autok_gui.notices import UserError, message
from autok_gui.reshape.days import YEAR, as_date, day_format, days, hours, month_starts
from autok_gui.reshape.derived import (
    SUM_DIGITS,
    carried_columns,
    last_rows,
    legible,
    numbers_column,
    recounted,
    table_of,
)
from autok_gui.reshape.keys import Keys, distinct_values
from autok_gui.reshape.plan import Spread
from autok_gui.tables.kind import Kind
from autok_gui.tables.meaning import Meaning
from autok_gui.tables.table import Table
from autok_gui.tables.unique_names import unique_names

_MOST_COLUMNS = 2_000


@dataclass(frozen=True, eq=False)
class _Axis:
    codes: Ints  # for each row; -1 where blank
    labels: list[str]


def spread_out(records: Table, step: Spread, keys: Keys) -> tuple[Table, int]:
    """The wide table, and how many values gave way to a later one for the same cell."""
    values = records.numbers(step.value)
    periods = _periods(records, step) if step.time else None
    across = _indicators(records, step.indicator) if step.indicator else periods
    assert across is not None
    width = len(across.labels)
    if width > _MOST_COLUMNS:
        raise UserError(
            message(
                "too_wide",
                "Spreading this table would make {n} columns, and AutoK makes at most {most}. "
                "Keep only some of its rows.",
                n=width,
                most=_MOST_COLUMNS,
            )
        )
    is_known = (keys.codes >= 0) & (across.codes >= 0) & np.isfinite(values)
    cell = np.where(is_known, keys.codes * width + across.codes, -1)
    times = periods.codes.astype(float) if periods else None
    rows = last_rows(cell, keys.count * width, times)
    grid = np.where(rows < 0, np.nan, values[rows]).reshape(keys.count, width)
    overruled = int(is_known.sum() - (rows >= 0).sum())
    if step.summed:
        sums = pl.Series(np.bincount(cell[is_known], values[is_known], grid.size))
        grid, overruled = sums.round_sig_figs(SUM_DIGITS).to_numpy().reshape(grid.shape), 0
    elif step.by_hour:
        with np.errstate(invalid="ignore"):
            means = np.divide(
                *(np.bincount(cell[is_known], each, grid.size) for each in (values[is_known], None))
            )
        grid, overruled = legible(means).reshape(grid.shape), 0

    latest = last_rows(keys.codes, keys.count, times)
    key, *carried = carried_columns(records, step.per, step.carried, keys, latest)
    names = unique_names([step.per, *step.carried, *across.labels])[-width:]
    value = records.column(step.value)
    fields = {"percent": value.percent, "meaning": Meaning(value.meaning.role)}
    built = [numbers_column(name, grid[:, at], **fields) for at, name in enumerate(names)]
    table = table_of(records, [key, *built, *carried], ("per", step.per))
    return recounted(table, [step.per, *step.carried]), overruled


def _indicators(records: Table, name: str) -> _Axis:
    """In the order of the file, which for months or age bands is the one that people expect."""
    codes, labels = records.categories(name)
    seen = distinct_values(pl.Series(codes).replace(-1, None))
    return _Axis(seen.codes, [labels[code] for code in codes[seen.first_rows]])


def _periods(records: Table, step: Spread) -> _Axis:
    if step.by_hour:
        codes, used = _ranked(hours(records, step.time[0]))
        return _Axis(codes, [f"{hour:02.0f}:00" for hour in used])
    axes = sorted(
        (_period_axis(records, name, step.by_month) for name in step.time),
        key=lambda axis: not all(len(label) == 4 and label.isdigit() for label in axis.labels),
    )
    if len(axes) == 1:
        return axes[0]
    major, minor = axes
    both = np.where(
        (major.codes < 0) | (minor.codes < 0), np.nan, major.codes * len(minor.labels) + minor.codes
    )
    codes, used = _ranked(both)
    pairs = (divmod(int(each), len(minor.labels)) for each in used)
    return _Axis(codes, [f"{major.labels[one]} {minor.labels[two]}" for one, two in pairs])


def _period_axis(records: Table, name: str, by_month: bool) -> _Axis:
    form = day_format(records, name) if records.column(name).kind is Kind.DATE else None
    if form and form != YEAR:
        dated = days(records, name, form)
        codes, used = _ranked(month_starts(dated) if by_month else dated)
        dates = list(map(as_date, used))
        is_monthly = len({(each.year, each.month) for each in dates}) == len(dates)
        return _Axis(codes, [each.isoformat()[: 7 if is_monthly else 10] for each in dates])
    if (
        records.column(name).meaning.names("month", "quarter")
        and np.isnan(records.numbers(name)).all()
    ):
        return _indicators(records, name)
    codes, labels = records.categories(name)
    # A bare 3 says nothing as the name of a column; “Month 3” does.
    return _Axis(codes, [f"{name} {n}" if n.isdigit() and len(n) < 4 else n for n in labels])


def _ranked(values: Floats) -> tuple[Ints, Floats]:
    used = np.unique(values[np.isfinite(values)])
    return np.where(np.isfinite(values), np.searchsorted(used, values), -1), used
