"""Recognise a long table, such as country, indicator and value, and spread it into a wide one."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, permutations, product
from math import prod

import numpy as np
import polars as pl

from autok_gui.arrays import Floats, Ints
from autok_gui.notices import UserError, message
from autok_gui.reshape import vocabulary as words
from autok_gui.reshape.days import as_date, day_format, days
from autok_gui.reshape.derived import (
    SUM_DIGITS,
    carried_columns,
    last_rows,
    numbers_column,
    recounted,
    table_of,
)
from autok_gui.reshape.glance import Glance
from autok_gui.reshape.keys import Keys, distinct_values
from autok_gui.reshape.measures import constant_columns
from autok_gui.reshape.mix import differ_only_over_time
from autok_gui.reshape.nouns import named_noun
from autok_gui.reshape.plan import Spread
from autok_gui.reshape.series import FEWEST_PERIODS
from autok_gui.reshape.vocabulary import is_named
from autok_gui.tables.columns.names import Hint, hint
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Table
from autok_gui.tables.unique_names import unique_names

_FEWEST_UNITS = 8  # fewer are the levels of an experiment, not things to be grouped
_MOST_COLUMNS = 2_000
_MOST_LABELS = 8  # the search is over their pairs
# How much of the grid must be there. Order lines, too, are unique by customer and day, but sparse.
_FULL_OF_INDICATORS = 0.4
_FULL_OF_PERIODS = 0.7
_FULL_OF_PURCHASES, _MOST_CATEGORIES = 0.1, 30  # only what was bought is listed
_MOST_CROSSED = 300
_NEARLY_AS_FULL = 0.9  # the last years of official figures are often nearly empty
_ON_TARGET = 3  # times the size, either way
_OTHER_MEASURE = 10  # times the size


def find_long_table(glance: Glance, per: str | None = None) -> Spread | None:
    """With `per`, only a way of spreading that has that column's values as its units."""
    names = [c.name for c in glance.measurements if not is_named(c.name, words.CLOCK)]
    names = [name for name in names if not _is_target(glance, name, names)]
    value = (
        _only(names)
        or _only([name for name in names if is_named(name, words.LONG_VALUE)])
        or _only([name for name in names if not is_named(name, words.SIDE_VALUE)])
        or _latest_year(glance, names)
    )
    # Each store's sales in each week are a series, whatever else was noted that week.
    is_panel = value is None
    value = value or _only([name for name in names if is_named(name, words.SALES)])
    if value is None:
        return None
    labels = [
        column.name
        for column in glance.of_kind(Kind.IDENTIFIER, Kind.TEXT, Kind.CATEGORY, Kind.ORDERED)
        if glance.distinct(column.name) > 1 and glance.repeats(column.name)
    ][:_MOST_LABELS]
    times = _time_columns(glance, value)
    labels = list(dict.fromkeys([*labels, *([per] if per else [])]))
    layouts: list[tuple[str, str | None, tuple[str, ...]]] = [
        *((unit, None, time) for unit in labels for time in times),
        *(
            (u, i, time)
            for time in ((), *times)
            for u, i in permutations(labels, 2)
            if not (time and is_named(i, words.PART_OF_YEAR))
        ),
        *((unit, None, pair) for unit in labels for pair in _crossed(glance, unit, labels)),
    ]
    if is_panel:
        layouts = [
            (u, i, time)
            for u, i, time in layouts
            if not i and time in times and _cells(glance, time) >= FEWEST_PERIODS
        ]
    layouts = [each for each in layouts if per in (None, each[0]) and each[0] not in each[2]]
    layouts = [each for each in layouts if per or glance.distinct(each[0]) >= _FEWEST_UNITS]
    for unit, indicator, time in sorted(layouts, key=lambda each: _rank(glance, *each)):
        across = (*([indicator] if indicator else []), *time)
        summed = indicator is not None and _adds_up(value, indicator)
        least = _FULL_OF_INDICATORS if indicator else _FULL_OF_PERIODS
        if summed and not glance.of_kind(Kind.DATE) and _cells(glance, across) <= _MOST_CATEGORIES:
            least = _FULL_OF_PURCHASES
        if _fullness(glance, unit, across, least) >= least and glance.identify_rows(unit, *across):
            carried = constant_columns(glance, unit, (value, *across))
            if indicator and summed and differ_only_over_time(glance, unit, value, indicator, time):
                indicator = None
            return Spread(unit, value, indicator, time, carried, summed)
    return None


def _is_target(glance: Glance, name: str, names: list[str]) -> bool:
    """A target stands beside a figure of its own size. A subscription's “Plan amount” does not."""
    if not is_named(name, words.PLANNED):
        return False
    figures = (other for other in names if not is_named(other, words.PLANNED))
    planned, *sums = (np.nansum(np.abs(glance.numbers(each))) for each in (name, *figures))
    return any(planned / _ON_TARGET < each < planned * _ON_TARGET for each in sums)


def _adds_up(value: str, indicator: str) -> bool:
    is_kind = not is_named(indicator, f"{words.INDICATOR}|{words.PART_OF_YEAR}|{words.CLOCK}")
    return is_kind and is_named(value, words.FLOW)


def _latest_year(glance: Glance, names: list[str]) -> str | None:
    """Of a column for each year, where the rows are indicators of quite different sizes."""
    if not names or not all(is_named(name, words.YEAR) for name in names):
        return None
    filled = {name: np.isfinite(glance.numbers(name)).mean() for name in names}
    latest = max(name for name in names if filled[name] >= _NEARLY_AS_FULL * max(filled.values()))
    sizes = np.abs(glance.numbers(latest))
    for column in glance.columns:
        if is_named(column.name, words.INDICATOR):
            rows = pl.DataFrame({"indicator": glance.codes(column.name), "size": sizes})
            usual = rows.filter(sizes > 0).group_by("indicator").median()["size"].to_numpy()
            if len(usual) and usual.max() > _OTHER_MEASURE * usual.min():
                return latest
    return None


def _crossed(glance: Glance, unit: str, labels: list[str]) -> Iterator[tuple[str, ...]]:
    """Pairs of categories, such as sex and age, with about as many cells as a unit has rows."""
    for pair in combinations([name for name in labels if name != unit], 2):
        is_few = _cells(glance, pair) <= _MOST_CROSSED
        if is_few and 0 < _fullness(glance, unit, pair, _FULL_OF_PERIODS) <= 1.02:
            yield pair


def _cells(glance: Glance, across: tuple[str, ...]) -> int:
    return prod(map(glance.distinct, across))


def _only(names: list[str]) -> str | None:
    return names[0] if len(names) == 1 else None


def _time_columns(glance: Glance, value: str) -> list[tuple[str, ...]]:
    names = [
        column.name
        for column in glance.of_kind(Kind.DATE, Kind.NUMBER)
        if column.kind is Kind.DATE or is_named(column.name, words.CLOCK)
        if column.name != value and glance.distinct(column.name) > 1 and glance.repeats(column.name)
    ][:3]
    worded = glance.of_kind(Kind.CATEGORY, Kind.ORDERED)
    months = [column.name for column in worded if is_named(column.name, words.PART_OF_YEAR)]
    return [*combinations(names, 1), *combinations(names, 2), *product(names, months[:1])]


def _rank(
    glance: Glance, unit: str, indicator: str | None, time: tuple[str, ...]
) -> tuple[object, ...]:
    """The simplest layout first; then the names decide which way round, and then the counts."""
    named_indicator = bool(indicator and is_named(indicator, words.INDICATOR))
    return (
        len(time) + bool(indicator),
        is_named(unit, words.INDICATOR),
        not named_indicator,
        named_noun(unit) is None,
        -glance.distinct(unit),
        [hint(name) is Hint.CODE for name in (unit, indicator or "")],
    )


def _fullness(glance: Glance, unit: str, across: tuple[str, ...], least: float) -> float:
    table = glance.table
    # The last year may stop in June.
    is_calendar = len(across) == 2 and all(_is_clock(name) for name in across)
    cells = glance.combinations(*across) if is_calendar else _cells(glance, across)
    if glance.distinct(unit) * cells * least > table.row_count:
        return 0.0  # already too sparse in the sample
    return float(table.row_count / (cells * glance.distinct_in_all(unit)))


def _is_clock(name: str) -> bool:
    return is_named(name, f"{words.CLOCK}|{words.PART_OF_YEAR}")


@dataclass(frozen=True, eq=False)
class _Axis:
    codes: Ints  # for each row; -1 where blank
    labels: list[str]


def spread_out(records: Table, step: Spread, keys: Keys) -> tuple[Table, int]:
    """The wide table, and how many values gave way to a later one for the same cell."""
    values = records.numbers(step.value)
    periods = _periods(records, step.time) if step.time else None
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

    latest = last_rows(keys.codes, keys.count, times)
    key, *carried = carried_columns(records, step.per, step.carried, keys, latest)
    names = unique_names([step.per, *step.carried, *across.labels])[-width:]
    percent = records.column(step.value).percent
    built = [numbers_column(name, grid[:, at], percent=percent) for at, name in enumerate(names)]
    table = table_of(records, [key, *built, *carried], ("per", step.per))
    return recounted(table, [step.per, *step.carried]), overruled


def _indicators(records: Table, name: str) -> _Axis:
    """In the order of the file, which for months or age bands is the one that people expect."""
    codes, labels = records.categories(name)
    seen = distinct_values(pl.Series(codes).replace(-1, None))
    return _Axis(seen.codes, [labels[code] for code in codes[seen.first_rows]])


def _periods(records: Table, names: tuple[str, ...]) -> _Axis:
    axes = sorted(
        (_period_axis(records, name) for name in names),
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


def _period_axis(records: Table, name: str) -> _Axis:
    form = day_format(records, name) if records.column(name).kind is Kind.DATE else None
    if form and form != "%Y":
        codes, used = _ranked(days(records, name, form))
        dates = list(map(as_date, used))
        is_monthly = len({(each.year, each.month) for each in dates}) == len(dates)
        return _Axis(codes, [each.isoformat()[: 7 if is_monthly else 10] for each in dates])
    if records.column(name).kind is Kind.CATEGORY and is_named(name, words.PART_OF_YEAR):
        return _indicators(records, name)
    codes, labels = records.categories(name)
    # A bare 3 says nothing as the name of a column; “Month 3” does.
    return _Axis(codes, [f"{name} {n}" if n.isdigit() and len(n) < 4 else n for n in labels])


def _ranked(values: Floats) -> tuple[Ints, Floats]:
    used = np.unique(values[np.isfinite(values)])
    return np.where(np.isfinite(values), np.searchsorted(used, values), -1), used
