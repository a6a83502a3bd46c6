"""Recognise a long table, such as country, indicator and value."""

from collections.abc import Iterator
from itertools import combinations, permutations, product
from math import prod

import numpy as np
import polars as pl

from autok_gui.reshape import vocabulary as words
from autok_gui.reshape.days import day_format, days, month_starts
from autok_gui.reshape.glance import Glance
from autok_gui.reshape.measures import constant_columns
from autok_gui.reshape.mix import differ_only_over_time
from autok_gui.reshape.nouns import named_noun
from autok_gui.reshape.plan import Spread
from autok_gui.reshape.series import FEWEST_PERIODS
from autok_gui.reshape.vocabulary import is_named
from autok_gui.tables.columns.names import Hint, hint
from autok_gui.tables.kind import Kind

_FEWEST_UNITS = 8  # fewer are the levels of an experiment, not things to be grouped
_MOST_LABELS = 8  # the search is over their pairs
# How much of the grid must be there. Order lines, too, are unique by customer and day, but sparse.
_FULL_OF_INDICATORS = 0.4
_FULL_OF_PERIODS = 0.7
_FULL_OF_PURCHASES, _MOST_CATEGORIES = 0.1, 30  # only what was bought is listed
_MOST_CROSSED = 300
_NEARLY_AS_FULL = 0.9  # the last years of official figures are often nearly empty
_BILLED = 0.9  # a correlation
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
    usage = _metered_usage(glance, names)
    value = value or usage or _only([name for name in names if is_named(name, words.SALES)])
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
    units = [per] if per else [name for name in labels if glance.distinct(name) >= _FEWEST_UNITS]
    return _by_month(glance, units, value) if value == usage else None


def _metered_usage(glance: Glance, names: list[str]) -> str | None:
    """Only where the other figures are the meter's readings, or follow it as a bill does."""
    usage = _only([name for name in names if is_named(name, words.USAGE)])
    if usage is None:
        return None
    others = [name for name in names if name != usage and not is_named(name, words.METER)]
    pairs = (pl.DataFrame([glance.numbers(usage), glance.numbers(n)], ["a", "b"]) for n in others)
    links = (each.drop_nans().select(pl.corr("a", "b")).item() or 0 for each in pairs)
    return usage if all(link > _BILLED for link in links) else None


def _by_month(glance: Glance, units: list[str], value: str) -> Spread | None:
    for unit, date in product(units, [column.name for column in glance.of_kind(Kind.DATE)]):
        if _is_read_monthly(glance, unit, date):
            carried = constant_columns(glance, unit, (value, date))
            return Spread(unit, value, None, (date,), carried, by_month=True)
    return None


def _is_read_monthly(glance: Glance, unit: str, date: str) -> bool:
    """Each meter is read once a month, but on a day of its own."""
    table = glance.table
    if not (form := day_format(table, date)):
        return False
    months = pl.Series(month_starts(days(table, date, form)))
    cells, count = (
        pl.DataFrame({"unit": table.cells[unit], "month": months}).n_unique(),
        months.n_unique(),
    )
    is_full = cells >= _FULL_OF_PERIODS * count * glance.distinct_in_all(unit)
    return count >= FEWEST_PERIODS and is_full and cells >= 0.95 * table.row_count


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
