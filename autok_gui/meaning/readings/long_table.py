"""A long table, such as country, indicator and value, is spread to one row for each country."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations
from math import prod

import numpy as np
import polars as pl

from autok_gui.meaning.readings.evidence.glance import Glance
from autok_gui.meaning.readings.evidence.periods import FEWEST_PERIODS, parallel_series
from autok_gui.meaning.readings.evidence.totals import parts_and_totals
from autok_gui.meaning.readings.proposal import Unit, weigh
from autok_gui.reshape.days import day_format, days, month_starts
from autok_gui.reshape.options import UnitOptions
from autok_gui.reshape.plan import Spread
from autok_gui.tables.meaning import Role
from autok_gui.tables.table import Column

_FEWEST_UNITS = 8  # fewer are the levels of an experiment, not things to be grouped
_MOST_LABELS = 8  # the search is over their pairs
# How much of the grid is there. Order lines, too, are unique by customer and day, but sparse.
_FULL, _HALF_FULL = 0.7, 0.4
_FULL_OF_PURCHASES, _MOST_CATEGORIES = 0.1, 30  # only what was bought is listed
_MOST_CROSSED = 300
_NEARLY_AS_FULL = 0.9  # the last years of official figures are often nearly empty
_OTHER_MEASURE = 10  # times the size
_SEVERAL = 1.5  # a day
_SECOND = 0.6  # the score of the other way round
_SAME_MIX, _CLEARLY_MORE = 0.005, 4  # an inertia: shares that differ by some 7% of themselves

Layout = tuple[str, str | None, tuple[str, ...]]  # the unit, the indicator and the time


def units(glance: Glance, asked: UnitOptions) -> Iterator[Unit]:
    if asked.extras or asked.date or asked.amount:
        return
    labels = [
        c.name for c in glance.labels if glance.distinct(c.name) > 1 and glance.repeats(c.name)
    ]
    labels = list(dict.fromkeys([*labels[:_MOST_LABELS], *filter(None, [asked.per])]))
    many = [n for n in labels if glance.distinct(n) >= _FEWEST_UNITS or n == asked.per]
    values = {unit: value for unit in many if (value := _value(glance, unit, labels))}
    layouts = [each for unit in values for each in _layouts(glance, unit, labels, values[unit][1])]
    spread: list[str] = []
    for unit, indicator, time in sorted(layouts, key=lambda each: _rank(glance, *each)):
        if unit not in spread and (
            found := _spread(glance, values[unit][0], unit, indicator, time)
        ):
            score, step = found
            yield Unit(min(score, _SECOND) if spread else score, unit, partial(replace, step))
            spread.append(unit)
    for unit in (each for each in values if each not in spread):
        if monthly := _by_month(glance, unit, values[unit][0]):
            yield Unit(0.9, unit, partial(replace, monthly))
            return


def _value(glance: Glance, unit: str, labels: list[str]) -> tuple[Column, bool] | None:
    """The column to spread, and whether it is the only one that counts."""
    # A course's credits belong to the course, and not to a student's row.
    free = [{c.name for c in glance.varying(name)} for name in labels]
    own = [c for c in glance.varying(unit) if c.meaning.is_money or all(c.name in f for f in free)]
    main = [c for c in own if not c.meaning.names("planned", "rank", "side_value")]
    plain = [each for each in main if not (each.percent or each.meaning.names("rate"))]
    for alone in (own, [c for c in own if c.meaning.names("long_value")], main):
        if len(alone) == 1:
            return alone[0], True
    if latest := _latest_year(glance, main):
        return latest, True
    if 2 < len(main) <= _MOST_LABELS:
        parts, total, rest = parts_and_totals(glance.table, [each.name for each in main])
        if total and not rest and len(parts) == 2 and not glance.dates:  # men, women and both
            return glance.table.column(total), True
    # Each store's sales in each week are a series, whatever else was noted that week.
    billed = [c for c in main if not (c.meaning.is_money or c.meaning.names("meter"))]
    usage = billed if all(each.meaning.names("usage") for each in billed) else []
    counted = plain if plain and plain[0].meaning.role is Role.QUANTITY else []
    sold = [c for c in main if c.meaning.role is Role.AMOUNT and c.meaning.names("sales", "amount")]
    return next(((each[0], False) for each in (usage, sold, counted) if len(each) == 1), None)


def _latest_year(glance: Glance, own: list[Column]) -> Column | None:
    """Of a column for each year, where the rows are indicators of quite different sizes."""
    indicators = [each.name for each in glance.labels if each.meaning.names("indicator")]
    found = parallel_series(glance.table, [each.name for each in own], 2) if indicators else []
    if not found or found[0].unit != "year" or len(found[0].columns) < len(own):
        return None
    filled = {name: np.isfinite(glance.numbers(name)).mean() for name in found[0].columns}
    latest = [n for n in filled if filled[n] >= _NEARLY_AS_FULL * max(filled.values())][-1]
    rows = pl.DataFrame({"of": glance.codes(indicators[0]), "size": np.abs(glance.numbers(latest))})
    usual = rows.drop_nans().filter(pl.col("size") > 0).group_by("of").median()["size"].to_numpy()
    is_mixed = len(usual) and usual.max() > _OTHER_MEASURE * usual.min()
    return glance.table.column(latest) if is_mixed else None


def _layouts(glance: Glance, unit: str, labels: list[str], is_alone: bool) -> Iterator[Layout]:
    times = [each for each in glance.times if unit not in each]
    others = [name for name in labels if name != unit]
    yield from ((unit, None, t) for t in times if is_alone or _cells(glance, t) >= FEWEST_PERIODS)
    if is_alone:
        yield from ((unit, name, time) for time in ((), *times) for name in others)
        # Two categories, such as sex and age.
        pairs = (each for each in combinations(others, 2) if _cells(glance, each) <= _MOST_CROSSED)
        yield from ((unit, None, pair) for pair in pairs)


def _spread(
    glance: Glance, value: Column, unit: str, indicator: str | None, time: tuple[str, ...]
) -> tuple[float, Spread] | None:
    across = (*([indicator] if indicator else []), *time)
    is_flow = value.meaning.role in (Role.AMOUNT, Role.QUANTITY)
    summed = bool(indicator and is_flow and not glance.meaning(indicator).names("indicator"))
    cells = _cells(glance, across)
    least = _HALF_FULL if indicator or time in glance.times else _FULL
    if summed and not glance.dates and cells <= _MOST_CATEGORIES:
        least = _FULL_OF_PURCHASES
    rows = glance.table.row_count
    if glance.distinct(unit) * cells * least > rows or not glance.identify_rows(unit, *across):
        return None
    fullness = rows / (cells * glance.distinct_in_all(unit))
    if not least <= fullness <= 1.05:
        return None
    carried = glance.constant_columns(unit, (value.name, *across))
    step = Spread(unit, value.name, indicator, time, carried, summed)
    if summed and _differ_only_over_time(glance, step):
        step = replace(step, indicator=None)
    if not step.indicator and _has_several_a_day(glance, time):
        step = replace(step, by_hour=True, summed=False)
    if indicator:  # ten courses with a column for each of 250 students are the wrong way round
        is_weak = (
            glance.distinct(indicator) > 5 * glance.distinct(unit) and not glance.meaning(unit).of
        )
    else:
        is_weak = fullness < _FULL and cells < FEWEST_PERIODS
    return _SECOND if is_weak else weigh(0.75, (0.2, indicator or fullness >= _FULL)), step


def _has_several_a_day(glance: Glance, time: tuple[str, ...]) -> bool:
    if len(time) != 1 or not glance.table.column(time[0]).date_format:
        return False
    moments = np.unique(glance.numbers(time[0]))
    return len(moments) > _SEVERAL * len(np.unique(np.floor(moments)))


def _by_month(glance: Glance, unit: str, value: Column) -> Spread | None:
    """Each meter is read once a month, but on a day of its own."""
    table = glance.table
    for date in glance.dates if value.meaning.names("usage") else ():
        months = pl.Series(month_starts(days(table, date, day_format(table, date) or "")))
        cells, count = pl.DataFrame([table.cells[unit], months]).n_unique(), months.n_unique()
        is_full = cells >= max(_FULL * count * glance.distinct_in_all(unit), 0.95 * table.row_count)
        if count >= FEWEST_PERIODS and is_full:
            carried = glance.constant_columns(unit, (value.name, date))
            return Spread(unit, value.name, None, (date,), carried, by_month=True)
    return None


def _differ_only_over_time(glance: Glance, step: Spread) -> bool:
    """Whether the units share one mix of categories, but not one course over the periods."""
    if not step.indicator or _cells(glance, step.time) < FEWEST_PERIODS:
        return False
    amounts = pl.Series(glance.table.numbers(step.value)).fill_nan(0).clip(0)

    def inertia(*names: str) -> float:
        """Along the first axis of a correspondence analysis: 0 if all have the same shares."""
        periods = pl.struct(names).rank("dense")
        cells = glance.table.cells.select(unit=step.per, of=periods, n=amounts).head(100_000)
        wide = cells.pivot("of", index="unit", aggregate_function="sum").drop("unit").fill_null(0)
        sums = wide.head(400).to_numpy() + 1e-9
        expected = np.outer(sums.sum(axis=1), sums.sum(axis=0)) / sums.sum()
        return float(np.linalg.norm((sums - expected) / np.sqrt(expected), 2) ** 2 / sums.sum())

    by_category = inertia(step.indicator)
    return by_category < _SAME_MIX and inertia(*step.time) > _CLEARLY_MORE * by_category


def _cells(glance: Glance, across: tuple[str, ...]) -> int:
    # The last year may stop in June.
    is_calendar = len(across) == 2 and across in glance.times
    return glance.combinations(*across) if is_calendar else prod(map(glance.distinct, across))


def _rank(
    glance: Glance, unit: str, indicator: str | None, time: tuple[str, ...]
) -> tuple[object, ...]:
    """The simplest layout first; then the meanings decide which way round, and then the counts."""
    meanings = [glance.meaning(name) for name in (unit, indicator or unit)]
    return (
        len(time) + bool(indicator),
        meanings[0].names("indicator"),
        not (indicator and meanings[1].names("indicator")),
        not meanings[0].of,
        -glance.distinct(unit),
        [each.names("code", "identifier") for each in meanings],
    )
