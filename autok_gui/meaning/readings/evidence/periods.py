"""Recognise columns that are one measure over time, and put them in order."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise

import numpy as np
import polars as pl

from autok_gui import lexicon
from autok_gui.arrays import Floats, sample_rows
from autok_gui.reshape.days import as_date
from autok_gui.reshape.plan import Period, Series
from autok_gui.tables.columns.dates import fit_dates, read_days
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Table

_YEAR = r"(?<!\d)(?P<year>(?:19|20)\d\d)"
_ANY_YEAR = r"(?<!\d)'?(?P<year>(?:19|20)?\d\d)(?!\d)"
_SIGN = r"(?-i:[\u3040-\ud7a3])"  # for a year, month or day, in East Asia
_N = r"(?<!\d)(?P<n>\d{1,3})(?!\d)"
_DATE = (
    rf"(?<!\d)(?:\d{{1,4}}(?:(?:[-./]|{_SIGN}) ?\d{{1,4}}){{2}}{_SIGN}?|(?:19|20)\d{{6}}"
    r"|\d{1,2}[- ][a-z]{3}[- ]\d{2,4})(?!\d)(?:[ t]00:00(?::00)?)?"
)
_DAY_AND_MONTH = re.compile(r"(\d{1,2})[-. ]*([^\W\d]+)\.?|([^\W\d]+)[-. ]*(\d{1,2})")
_SAME_MONTH = 0.7  # of neighbouring columns; weeks have 0.77
FEWEST_PERIODS = 8  # fewer make so rough a shape that the values must give cause for it
_CALENDAR_LENGTHS = (12, 24, 28, 29, 30, 31, 48, 52, 53)
_ROWS, _HEADERS_TRIED = 2_000, 499
_RATING_VALUES = 11  # 0 to 10


@dataclass(frozen=True)
class _Moment:
    column: str
    label: str
    order: tuple[int, int]
    season: int
    measure: str  # the rest of the header


def numbers_among(table: Table, names: Sequence[str]) -> list[str]:
    return [name for name in names if table.column(name).kind is Kind.NUMBER]


def find_series(table: Table, names: Sequence[str], fewest: int) -> Series | None:
    """The series among `names`, if it makes up more than half of them."""
    if len(names) < fewest:
        return None
    runs = list(_runs(table, names, fewest))
    for unit, moments in sorted(runs, key=lambda run: -len(run[1])):
        if len({each.order for each in moments}) < len(moments):
            continue
        if len(moments) >= fewest and len(moments) > len(names) / 2:
            series = _in_order(unit, moments)
            if unit != "step" or _is_plausible(table, series):
                return series
    return None


def parallel_series(table: Table, names: Sequence[str], fewest: int = 4) -> list[Series]:
    """The measures over the longest run of periods, such as sales and units. Money comes first."""
    if len(names) < fewest:
        return []
    runs = [
        _in_order(unit, moments)
        for unit, moments in _runs(table, names, fewest)
        if unit != "step" and fewest <= len(moments) == len({each.order for each in moments})
    ]
    longest = max(runs, key=lambda each: len(each.labels), default=None)
    found = [each for each in runs if longest and each.labels == longest.labels]
    if sum(len(each.columns) for each in found) <= len(names) / 2:
        return []
    actual = [each for each in found if not lexicon.says(each.measure, "planned")] or found
    return sorted(actual, key=lambda each: not table.column(each.columns[0]).meaning.is_money)


@cache
def _patterns() -> tuple[tuple[Period, str], ...]:
    """The first that matches a header decides. A "step" is a counter that says little by itself."""
    quarter, month, week, day, hour, year, step = (
        _words(f"{each}_mark")
        for each in ("quarter", "month", "week", "day", "hour", "year", "step")
    )
    names = "|".join(sorted(map(re.escape, lexicon.numbered("months")), key=len, reverse=True))
    named, gap = rf"(?<![a-zà-ž\d])(?P<name>{names})(?![a-zà-ž])", rf"(?:[-./ ]|{year})*"
    twelve, four = r"(?P<n>0?[1-9]|1[0-2])(?!\d)", r"(?P<n>[1-4])(?!\d)"
    clock = r"(?<![\d:])(?P<n>\d{1,2})"
    return (
        ("quarter", rf"{_YEAR}{gap}{quarter} ?{four}"),
        ("quarter", rf"{_YEAR}{gap}{four}(?:/4| ?{quarter})"),
        ("quarter", rf"q(?P<n>[1-4]){gap}{_ANY_YEAR}"),
        ("week", rf"{_YEAR}{gap}(?:w|{week}) ?{_N}"),
        ("week", rf"(?:{_YEAR}{gap})?{_N} ?{week}"),
        ("week", rf"{week} ?{_N}"),
        ("month", rf"{named}{gap}{_ANY_YEAR}"),
        ("month", rf"{_ANY_YEAR}{gap}{named}"),
        ("month", named),
        ("month", rf"{_YEAR}{gap}(?:{month} ?)?{twelve}(?: ?{month})?"),
        ("month", rf"(?<!\d){twelve}[-./]{_YEAR}"),
        ("month", rf"(?:{_ANY_YEAR}{year} ?)?(?<!\d){twelve} ?(?={_SIGN}){month}(?! ?\d)"),
        ("hour", rf"{clock}(?::(?P<minute>\d\d))? ?(?P<half>[ap]m)(?![a-z])"),
        ("hour", clock + r":(?P<minute>\d\d)(?::\d\d)?(?: ?[-~] ?\d{1,2}:\d\d(?::\d\d)?)?"),
        ("hour", rf"{_N}(?:{hour}?[-~ ]+\d{{1,2}})? ?(?:{hour}|h(?![a-z]))"),
        ("hour", rf"{hour} ?{_N}"),
        ("year", rf"{_YEAR}(?!\d)(?:{year}| \[yr\d+\])?"),
        ("year", rf"{year} ?'?(?P<year>\d\d)(?!\d)"),
        ("day", rf"(?:(?P<month>\d{{1,2}}){month} ?)?{_N} ?(?={_SIGN}){day}"),
        ("day", rf"{day} ?{_N}"),
        ("quarter", rf"{quarter} ?(?P<n>[1-4])(?!\w)"),
        ("quarter", rf"(?<!\d){four}(?:/4)? ?{quarter}"),
        ("step", rf"(?:{step}|(?<![a-z])[mwhdt]) ?{_N}"),
        ("step", rf"^{_N}{step}?$"),
    )


def _words(concept: str) -> str:
    """Unlike the lexicon's own pattern, this lets a word touch its number."""
    words = sorted(lexicon.entries(concept), key=len, reverse=True)
    return rf"(?:(?<![a-z])(?:{'|'.join(map(re.escape, words))})(?![a-z]))"


def _header(table: Table, name: str) -> str:
    return unicodedata.normalize("NFKC", table.column(name).full_title).replace("_", " ")


def _stem(header: str, found: re.Match[str]) -> str:
    return (
        re.sub(r"\W+", " ", header[: found.start()] + " " + header[found.end() :]).strip().lower()
    )


def _runs(
    table: Table, names: Sequence[str], fewest: int
) -> Iterator[tuple[Period, list[_Moment]]]:
    yield from _dated_runs(table, names)
    yield from _days_without_year(table, names)
    # The patterns are slow to compile, and most tables have few headers with a figure.
    if len(possible := [n for n in names if any(_clues_in(_header(table, n)))]) >= fewest:
        yield from _named_runs(table, possible)


def _days_without_year(
    table: Table, names: Sequence[str]
) -> Iterator[tuple[Period, list[_Moment]]]:
    """“5-Jan” beside “6-Jan” is a day, and “Jan-24” beside “Feb-24” a month."""
    found, months = {}, lexicon.numbered("months")
    for name in names:
        parts = _DAY_AND_MONTH.fullmatch(_header(table, name).lower())
        if parts and (month := months.get(parts[2] or parts[3])):
            found[name] = month, int(parts[1] or parts[4])
    if len(found) < FEWEST_PERIODS:
        return
    month_of, day_of = np.transpose([*found.values()])
    fills_months = 1 <= day_of.min() <= 7 and day_of.max() <= 31 and np.ptp(day_of) >= 7
    if not fills_months or (np.diff(month_of) == 0).mean() < _SAME_MONTH:
        return
    # The columns may run into the next year, or backwards.
    places = 31 * (np.unwrap(month_of, period=12) + 12) + day_of
    moments = [
        _Moment(name, table.title(name), (1, int(place)), 31 * month + day, "")
        for (name, (month, day)), place in zip(found.items(), places, strict=True)
    ]
    yield "day" if np.median(np.abs(np.diff(places))) < 7 else "week", moments


def _dated_runs(table: Table, names: Sequence[str]) -> Iterator[tuple[Period, list[_Moment]]]:
    stems: dict[str, dict[str, str]] = defaultdict(dict)
    for name in names:
        if found := re.search(_DATE, header := _header(table, name), re.IGNORECASE):
            stems[_stem(header, found)][name] = found[0]
    for stem, written in stems.items():
        headers = pl.Series(list(written.values()))
        fit = fit_dates(headers) if len(written) >= 3 else None
        if not fit or np.isnan(days := read_days(headers, fit.format)).any():
            continue
        step, dates = np.median(np.diff(np.sort(days))), list(map(as_date, days))
        unit: Period = "day" if step < 7 else "week" if step < 28 else "month"
        yield (
            unit,
            [
                _Moment(
                    name,
                    day.isoformat()[: 7 if unit == "month" else 10],
                    (1, day.toordinal()),
                    {"day": day.weekday(), "week": day.isocalendar().week}.get(unit, day.month),
                    stem,
                )
                for name, day in zip(written, dates, strict=True)
            ],
        )


def _named_runs(table: Table, names: Sequence[str]) -> Iterator[tuple[Period, list[_Moment]]]:
    runs: dict[tuple[Period, str], list[_Moment]] = defaultdict(list)
    tried = names[:: 1 + len(names) // _HEADERS_TRIED]  # of thousands, such as genes
    if len(names) > len(tried) > 10 * sum(bool(_period_in(_header(table, n))) for n in tried):
        names = ()
    for name in names:
        if found := _period_in(_header(table, name)):
            moment = _moment(name, *found)
            runs[found[0], moment.measure].append(moment)
    return ((unit, moments) for (unit, _), moments in runs.items())


def _clues_in(header: str) -> tuple[bool, bool]:
    """Whether it holds the name of a month, and a number."""
    words = re.findall(r"[^\W\d]+", header.lower())
    return not lexicon.numbered("months").keys().isdisjoint(words), any(map(str.isdigit, header))


@lru_cache(maxsize=8_192)
def _period_in(header: str) -> tuple[Period, re.Match[str]] | None:
    if re.search(_DATE, header, re.IGNORECASE):
        return None
    has_month, has_number = _clues_in(header)
    tried = (each for each in _patterns() if (has_month if "<name>" in each[1] else has_number))
    found = ((unit, re.search(pattern, header, re.IGNORECASE)) for unit, pattern in tried)
    return next(((unit, match) for unit, match in found if match), None)


def _moment(name: str, unit: Period, found: re.Match[str]) -> _Moment:
    parts = {key: text.lower() for key, text in found.groupdict().items() if text}
    n = lexicon.numbered("months")[parts["name"]] if "name" in parts else int(parts.get("n", 0))
    if unit == "hour":
        n = n % 12 + 12 * (parts["half"] == "pm") if "half" in parts else n
        n = 60 * n + int(parts.get("minute", 0))
    major = int(parts.get("year") or parts.get("month") or 0)
    label = f"{n // 60}:{n % 60:02}" if unit == "hour" else found[0].strip()
    return _Moment(name, label, (major, n), n, _stem(found.string, found))


def _in_order(unit: Period, moments: list[_Moment]) -> Series:
    orders = [each.order for each in moments]
    falls = sum(later < earlier for earlier, later in pairwise(orders))
    # April to March is a business year, and 5:00 to 1:00 a railway's day.
    is_cycle = falls == 1 and orders[-1] < orders[0] and not orders[0][0] and unit != "day"
    if not is_cycle:
        moments = sorted(moments, key=lambda each: each.order)
    is_counted = unit in ("year", "step") or (unit == "day" and moments[0].order[1] < 1_000)
    return Series(
        tuple(each.column for each in moments),
        tuple(each.label for each in moments),
        unit,
        () if is_counted else tuple(each.season for each in moments),
        moments[0].measure,
    )


def _is_plausible(table: Table, series: Series) -> bool:
    """M1, M2... or 0, 1... may be questions or pixels, so the values must look like a series."""
    if all(re.search(_words("step_mark"), label.lower()) for label in series.labels):
        return True
    if series.labels[0].isdigit() and len(series.labels) not in _CALENDAR_LENGTHS:
        return False
    rows = sample_rows(table.row_count, _ROWS)
    values = np.column_stack([table.numbers(name)[rows] for name in series.columns])
    values = values[np.isfinite(values).all(axis=1) & (np.ptp(values, axis=1) > 0)]
    return len(np.unique(values)) > _RATING_VALUES and _is_smooth(values)


def _is_smooth(values: Floats) -> bool:
    """Von Neumann's ratio of successive differences to variance: 2 for unrelated columns."""
    ratios = (np.diff(values, axis=1) ** 2).mean(axis=1) / values.var(axis=1, ddof=1)
    return bool(np.median(ratios) < 1.3)
