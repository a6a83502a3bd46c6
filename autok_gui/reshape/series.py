"""Recognise columns that are one measure over time, and put them in order."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import polars as pl

from autok_gui.arrays import Floats, sample_rows
from autok_gui.reshape.days import as_date, possible_readings
from autok_gui.reshape.plan import Period, Series
from autok_gui.tables.table import Table

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?<![a-z])(?P<name>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?"
    r"|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])"
)
_YEAR = r"(?<!\d)(?P<year>(?:19|20)\d\d)"
_ANY_YEAR = r"(?<!\d)'?(?P<year>(?:19|20)?\d\d)(?!\d)"
_GAP = r"[-./ 년]*"
_N = r"(?<!\d)(?P<n>\d{1,3})(?!\d)"
_DATE = (
    r"(?<!\d)(?:\d{1,4}[-./년] ?\d{1,2}[-./월] ?\d{1,4}일?|(?:19|20)\d{6}"
    r"|\d{1,2}[- ][a-z]{3}[- ]\d{2,4})(?!\d)(?:[ t]00:00(?::00)?)?"
)
# The first that matches a header decides. Unit "step" is a counter that says little by itself.
_PATTERNS: tuple[tuple[Period, str], ...] = (
    ("quarter", rf"{_YEAR}{_GAP}(?:q|quarter ?|분기 ?)(?P<n>[1-4])(?!\d)"),
    ("quarter", rf"{_YEAR}{_GAP}(?P<n>[1-4])(?:/4|q| ?분기)"),
    ("quarter", rf"q(?P<n>[1-4]){_GAP}{_ANY_YEAR}"),
    ("week", rf"{_YEAR}{_GAP}(?:w|wk|week|주차?) ?{_N}"),
    ("week", rf"(?:{_YEAR}{_GAP})?{_N} ?주차?"),
    ("week", rf"(?<![a-z])(?:wk|week|주차?) ?{_N}"),
    ("month", rf"{_MONTH}{_GAP}{_ANY_YEAR}"),
    ("month", rf"{_ANY_YEAR}{_GAP}{_MONTH}"),
    ("month", _MONTH),
    ("month", rf"{_YEAR}{_GAP}(?:m|month ?|월 ?)?(?P<n>0?[1-9]|1[0-2])(?!\d)(?: ?월)?"),
    ("month", rf"(?<!\d)(?P<n>0?[1-9]|1[0-2])[-./]{_YEAR}"),
    ("month", rf"(?:{_ANY_YEAR}년 ?)?(?<!\d)(?P<n>0?[1-9]|1[0-2]) ?월(?! ?\d)"),
    ("hour", r"(?<![\d:])(?P<n>\d{1,2})(?::(?P<minute>\d\d))? ?(?P<half>[ap]m)(?![a-z])"),
    (
        "hour",
        r"(?<![\d:])(?P<n>\d{1,2}):(?P<minute>\d\d)(?::\d\d)?(?: ?[-~] ?\d{1,2}:\d\d(?::\d\d)?)?",
    ),
    ("hour", rf"{_N}(?:시?[-~ ]+\d{{1,2}})? ?(?:시|h(?![a-z]))"),
    ("hour", rf"(?<![a-z])(?:hour|hr|시간?대?) ?{_N}"),
    ("year", rf"{_YEAR}(?!\d)(?:년| \[yr\d+\])?"),
    ("year", r"(?<![a-z])[fc]y ?'?(?P<year>\d\d)(?!\d)"),
    ("day", rf"(?<![a-z])day ?{_N}"),
    ("day", rf"(?:(?P<month>\d{{1,2}})월 ?)?{_N} ?일차?"),
    ("quarter", r"(?<![a-z])(?:q|qtr ?|quarter ?)(?P<n>[1-4])(?!\w)"),
    ("quarter", r"(?<!\d)(?P<n>[1-4])(?:/4)? ?(?:분기|q(?![a-z]))"),
    ("step", rf"(?<![a-z])(?:month|period|time|월|[mwhdt]) ?{_N}"),
    ("step", rf"^{_N}(?:개월)?$"),
)
FEWEST_PERIODS = 8  # fewer make so rough a shape that the values must give cause for it
_CALENDAR_LENGTHS = (12, 24, 28, 29, 30, 31, 48, 52, 53)
_ROWS = 2_000
_RATING_VALUES = 11  # 0 to 10


@dataclass(frozen=True)
class _Moment:
    column: str
    label: str
    order: tuple[int, int]
    season: int


def find_series(table: Table, names: Sequence[str], fewest: int) -> Series | None:
    """The series among `names`, if it makes up more than half of them."""
    if len(names) < fewest:
        return None
    runs = [*_dated_runs(table, names), *_named_runs(table, names)]
    for unit, moments in sorted(runs, key=lambda run: -len(run[1])):
        if len({each.order for each in moments}) < len(moments):
            continue
        if len(moments) >= fewest and len(moments) > len(names) / 2:
            series = _in_order(unit, moments)
            if unit != "step" or _is_plausible(table, series):
                return series
    return None


def parallel_series(table: Table, names: Sequence[str], fewest: int) -> list[Series]:
    """The longest series of calendar periods, and any others over the same: sales and units."""
    runs = [
        (unit, moments)
        for unit, moments in (*_dated_runs(table, names), *_named_runs(table, names))
        if unit != "step" and fewest <= len(moments) == len({each.order for each in moments})
    ]
    periods = [(unit, [each.order for each in moments]) for unit, moments in runs]
    longest = max(periods, key=lambda each: len(each[1]), default=None)
    return [_in_order(*run) for run, own in zip(runs, periods, strict=True) if own == longest]


def _header(table: Table, name: str) -> str:
    return unicodedata.normalize("NFKC", table.column(name).full_title).replace("_", " ")


def _stem(header: str, found: re.Match[str]) -> str:
    return (
        re.sub(r"\W+", " ", header[: found.start()] + " " + header[found.end() :]).strip().lower()
    )


def _dated_runs(table: Table, names: Sequence[str]) -> Iterator[tuple[Period, list[_Moment]]]:
    stems: dict[str, dict[str, str]] = defaultdict(dict)
    for name in names:
        if found := re.search(_DATE, header := _header(table, name), re.IGNORECASE):
            stems[_stem(header, found)][name] = found[0]
    for written in stems.values():
        readings = possible_readings(pl.Series(list(written.values()))).values()
        whole = [each for each in readings if np.isfinite(each).all()]
        if len(written) < 3 or not whole:
            continue
        # 1/2/2024, 1/3/2024... are months, not the days of one January.
        days = min(whole, key=lambda each: (np.ptp(np.abs(np.diff(each))) > 3, -np.ptp(each)))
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
                )
                for name, day in zip(written, dates, strict=True)
            ],
        )


def _named_runs(table: Table, names: Sequence[str]) -> Iterator[tuple[Period, list[_Moment]]]:
    patterns = [(unit, re.compile(pattern, re.IGNORECASE)) for unit, pattern in _PATTERNS]
    runs: dict[tuple[Period, str], list[_Moment]] = defaultdict(list)
    for name in names:
        header = _header(table, name)
        if re.search(_DATE, header, re.IGNORECASE):
            continue
        for unit, pattern in patterns:
            if found := pattern.search(header):
                runs[unit, _stem(header, found)].append(_moment(name, unit, found))
                break
    return ((unit, moments) for (unit, _), moments in runs.items())


def _moment(name: str, unit: Period, found: re.Match[str]) -> _Moment:
    parts = {key: text.lower() for key, text in found.groupdict().items() if text}
    n = _MONTHS.index(parts["name"][:3]) + 1 if "name" in parts else int(parts.get("n", 0))
    if unit == "hour":
        n = n % 12 + 12 * (parts["half"] == "pm") if "half" in parts else n
        n = 60 * n + int(parts.get("minute", 0))
    major = int(parts.get("year") or parts.get("month") or 0)
    return _Moment(name, found[0].strip(), (major, n), n)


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
    )


def _is_plausible(table: Table, series: Series) -> bool:
    """M1, M2... or 0, 1... may be questions or pixels, so the values must look like a series."""
    if all(re.search(r"(?i)month|period|time|월", label) for label in series.labels):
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
