"""One grammar for dates. A format is fitted once for a whole column, stored, and replayed.

A format is only the order of day, month and year, so one column may mix spellings.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import cache, lru_cache

import numpy as np
import polars as pl

from autok_gui import lexicon
from autok_gui.arrays import Bools, Floats
from autok_gui.tables.columns.cells import sampled, spread
from autok_gui.tables.columns.numbers import is_missing

YEAR_FIRST, MONTH_FIRST, DAY_FIRST = _ORDERS = ("ymd", "mdy", "dmy")
SERIAL = "serial"  # Excel's count of days
UNIX = "unix"  # seconds or milliseconds since 1970
SWAPPED = " swapped"  # after an order: a spreadsheet turned round the dates that it could read
NO_YEAR = " no year"
_LAST_OF_OUR_CENTURY = 45  # written with two digits, a later year is a birth or a founding
_SOME_YEAR = 2000  # a leap year, for dates that have none
_EXCEL_1970, _EPOCH, _DAY = 25_569, date(1970, 1, 1).toordinal(), 86_400e6
_SAMPLE, _GLANCE, _MOST_DAYS, _READABLE = 200, 30, 10_000, 0.8
_USUAL = {YEAR_FIRST: "%Y-%m-%d", MONTH_FIRST: "%m/%d/%Y", DAY_FIRST: "%d/%m/%Y"}
_TIME = r"([0-9]{1,2}):([0-5][0-9])(?::([0-5][0-9](?:\.[0-9]+)?))?"
_LETTER = r"[^\W\d]"
_PACKED = re.compile(r"((?:19|20)\d\d)(\d\d)(?:(\d\d)(?:[T ]?\d{4}(?:\d\d)?Z?)?)?")
_VOUCHER = re.compile(r"(?<=^20\d\d/\d\d/\d\d) ?-\d+$")  # as Korean ERPs write a day's number


@dataclass(frozen=True)
class DateFit:
    format: str
    grain: str = "day"  # or "week", "month", "quarter" or "year"
    other: str | None = None  # with day and month turned round, if nothing rules that out


def fit_dates(cells: pl.Series, named: bool = False) -> DateFit | None:
    """How to read the cells, if most are dates. 45300 and 1/7 are so only where `named` says."""
    if cells.dtype in (pl.Date, pl.Datetime):
        return DateFit(YEAR_FIRST)
    if cells.dtype.is_nested() or cells.dtype in (pl.Binary, pl.Duration):
        return None
    drawn = sampled(cells.drop_nulls() if cells.has_nulls() else cells, _SAMPLE)
    fit = fit_days((drawn if cells.dtype == pl.String else _text(drawn)).to_list(), named)
    if fit and fit.other and len(cells) > _SAMPLE:  # one date anywhere may settle it
        every = _without_time(_text(cells.drop_nulls())).unique(maintain_order=True)
        settled = _fit(every.head(_MOST_DAYS).to_list(), named)
        return settled if settled and not settled.other else fit
    return fit


def fit_days(cells: Sequence[str], named: bool) -> DateFit | None:
    """Like `fit_dates`, by a sample alone."""
    if not re.search("[0-9]", "".join(cells)):
        return None
    drawn = (cells[at].strip() for at in spread(len(cells), _SAMPLE).tolist())
    sample = [cell for cell in drawn if not is_missing(cell)]
    for form, shape in ((SERIAL, "[1-5][0-9]{4}"), (UNIX, "(?:[89]|1[0-9])[0-9]{8}(?:[0-9]{3})?")):
        if sample and named and all(re.fullmatch(rf"{shape}(?:\.[0-9]+)?", c) for c in sample):
            return DateFit(form)
    glanced = {_day_of(sample[at]) for at in spread(len(sample), _GLANCE)}
    if not any(_read(day, order) for day in glanced if _fields(day) for order in _ORDERS):
        return None
    return _fit([*map(_day_of, sample)], named)


def looks_like_date(cell: str) -> bool:
    """Whether it is a date or a time, with no header to vouch for it."""
    day = _day_of(cell)
    read = (_read(day, order) for order in _ORDERS if _fields(day) and re.search("[0-9]", day))
    return is_time(cell) or any(found and (found[2] or re.search(_LETTER, day)) for found in read)


def is_time(cell: str) -> bool:
    """A time of day, with no date."""
    return ":" in cell and not _day_of(cell)


def read_days(cells: pl.Series, form: str) -> Floats:
    """Days since 1970, with the time as a fraction, and NaN where there is no date."""
    if cells.dtype in (pl.Date, pl.Datetime):
        return (cells.dt.epoch("us") / _DAY).to_numpy()
    text = _text(cells)
    if form == SERIAL:
        return (text.cast(pl.Float64, strict=False) - _EXCEL_1970).to_numpy()
    if form == UNIX:
        counts = text.cast(pl.Float64, strict=False).to_numpy()
        return np.where(counts > 1e11, counts / 1000, counts) / 86_400
    if "%" in form:  # from a project of format 1 or 2, whose order lines were read with hyphens
        day = _without_time(text).str.replace(r"^(20[0-9/]{8}) ?-[0-9]+$", "$1")
        day = day.str.replace(r"^([0-9]{8})[0-9]{4,6}$", "$1").str.replace(r"\(.\)", "")
        day = day.str.replace_all(r"[\s/.,년월일-]+", "-").str.strip_chars("-")
        return _by_strftime(day, form, 1800, 2200)
    for time in ("", " %H:%M:%S", " %H:%M", "T%H:%M:%S") if form in _USUAL else ():  # quicker
        usual = _USUAL[form] + time
        if not np.isnan(_by_strftime(text.head(_GLANCE).drop_nulls(), usual, 1600)).any():
            days = _by_strftime(text, usual, 1600)
            if np.isnan(days).sum() == text.null_count():
                return days
    written = _without_time(text)
    distinct = written.drop_nulls().unique()
    read = [found[0] if (found := _read(day, form)) else None for day in distinct.to_list()]
    days = written.replace_strict(distinct, read, default=None, return_dtype=pl.Float64).to_numpy()
    return (_round_the_year(days) if NO_YEAR in form else days) + _time_of_day(text)


def column_days(cells: pl.Series, form: str, of_events: bool = False) -> Floats:
    """Like `read_days`, without placeholders such as 9999-12-31, or events in a mistyped year."""
    if "%" in form:  # as projects of formats 1 and 2 read a column
        is_text = cells.dtype == pl.String
        return _by_strftime(_text(cells), form, 1000) if is_text else read_days(cells, form)
    days = read_days(cells, form)
    first, last = (date(year, 1, 2).toordinal() - _EPOCH for year in (1900, 2099))
    days = np.where((days > last) | ((days < first) & (days >= first - 3)), np.nan, days)
    return np.where(_far_off(days), np.nan, days) if of_events else days


def _far_off(days: Floats) -> Bools:
    """A few dates beyond a gap far wider than any among the rest, and a computer's day 0."""
    stray: Bools = (days == 0) & (not ((days != 0) & (days < 3_000)).any())
    known = np.floor(days[~stray & ~np.isnan(days)])
    if len(known) < _GLANCE:
        return stray
    distinct, few = pl.Series(known).unique().sort().to_numpy(), max(2, len(known) // 200)
    ends = np.partition(known, (few, -few - 1))[[few, -few - 1]]
    low, high = np.searchsorted(distinct, ends)
    gaps = np.diff(distinct)
    if high - low >= 2:
        # A late date moves everybody's recency. An early one may well be somebody's first order.
        for at in np.flatnonzero(gaps[high:] > max(60, 8 * gaps[low:high].max()))[:1]:
            stray |= days >= distinct[high + at + 1]
        for at in np.flatnonzero(gaps[:low] > max(3_000, 3 * (ends[1] - ends[0])))[-1:]:
            stray |= days < distinct[at + 1]
    return stray


def _fit(days: list[str], named: bool) -> DateFit | None:
    distinct = set(days)
    read = {order: {day: _read(day, order) for day in distinct} for order in _ORDERS}
    counts = {order: sum(read[order][day] is not None for day in days) for order in _ORDERS}
    if not days or max(counts.values()) <= _READABLE * len(days):
        return None
    orders = [order for order in _ORDERS if counts[order] == max(counts.values())]
    if len(orders) > 1 and any(re.search(r"\D\d{4}$", day) for day in distinct):
        orders = [order for order in orders if order != YEAR_FIRST]
    if DAY_FIRST in orders and all("." in day for day in distinct):  # nobody writes 12.31.2024
        orders = [order for order in orders if order != MONTH_FIRST]
    rows = {o: np.array([found[0] for day in days if (found := read[o][day])]) for o in orders}
    doubts = {order: _doubt(each) for order, each in rows.items()}
    best, *rest = sorted(orders, key=lambda order: doubts[order])
    rivals = [order for order in rest if not np.array_equal(rows[order], rows[best])]
    shapes = sorted({each[1:] for each in read[best].values() if each})
    grain, has_year = shapes[0][0], any(dated for _, dated in shapes)
    if not (has_year or named or all(re.search(_LETTER, day) for day in distinct)):
        return None  # 3/5 may be a mark, and 1-2 a range
    suffix = (not has_year) * NO_YEAR + _is_half_swapped(distinct, best) * SWAPPED
    twin = next((order for order in rivals if YEAR_FIRST not in (order, best)), None)
    is_open = twin and doubts[twin][0] == doubts[best][0]
    return DateFit(best + suffix, grain, f"{twin}{suffix}" if is_open else None)


def _doubt(days: Floats) -> tuple[bool, bool, float]:
    """The right order keeps sorted rows sorted, starts months on the first, or spans the least."""
    steps = np.diff(days)
    is_sorted = len(np.unique(days)) > 3 and ((steps >= 0).all() or (steps <= 0).all())
    dates = days.astype("datetime64[D]")
    return not is_sorted, not (dates == dates.astype("datetime64[M]")).all(), float(np.ptp(days))


def _is_half_swapped(days: set[str], order: str) -> bool:
    """Those that stayed text are all past the 12th of a month, and no true date is."""
    true = [int(found[1]) for day in days if (found := re.fullmatch(r"\d{4}-\d\d-(\d\d)", day))]
    text = [day for day in days if not re.match(r"\d{4}", day) and _read(day, order)]
    either_way = any(_read(day, DAY_FIRST) and _read(day, MONTH_FIRST) for day in text)
    return len(true) >= 5 and max(true) <= 12 and bool(text) and not either_way


@lru_cache(maxsize=32_768)
def _read(day: str, form: str) -> tuple[int, str, bool] | None:
    """The day since 1970, the date's grain, and whether it has a year."""
    numbers, parts = _fields(day) or ([], {})
    order = form[:3]
    if numbers and len(numbers[0]) == 4 and not parts:
        order = "ydm" if SWAPPED in form and len(numbers) == 3 else YEAR_FIRST
    if order == YEAR_FIRST and len(numbers) == 3 and len(numbers[2]) == 4 > len(numbers[0]):
        readings = {_read(day, DAY_FIRST), _read(day, MONTH_FIRST)} - {None}
        return readings.pop() if len(readings) == 1 else None
    year = next((number for number in numbers if len(number) == 4), None)
    if year and "y" not in parts and (parts or len(numbers) > 1):
        parts, numbers = parts | {"y": year}, [n for n in numbers if n is not year]
    missing = [part for part in order if part not in parts]
    if len(numbers) < len(missing):  # Jan-24 and 2024-01 lack the day, and 7 Jan the year
        lacking = "d" if "y" in parts or re.fullmatch(r"\D+[-']\d\d", day) else "y"
        missing = [part for part in missing if part != lacking][: len(numbers)]
    if len(numbers) != len(missing) or (
        order == YEAR_FIRST and missing == ["m", "d"] and not parts
    ):
        return None
    parts = parts | dict(zip(missing, numbers, strict=True))
    if len(parts.get("y", "00")) not in (2, 4) or (len(parts) < 2 and len(parts.get("y", "")) < 4):
        return None
    y, m, d, q, w = (int(parts.get(part, 1)) for part in "ymdqw")
    century = 0 if y > 99 else 2000 if y <= _LAST_OF_OUR_CENTURY else 1900
    y = y + century if "y" in parts else _SOME_YEAR
    grains = zip("dwmqy", ("day", "week", "month", "quarter", "year"), strict=True)
    with suppress(ValueError, OverflowError):
        start = date.fromisocalendar(y, w, 1) if "w" in parts else date(y, m + 3 * (q - 1), d)
        if 1600 <= y <= 2200 or ("d" in parts and y in (2999, 9999)):
            return (
                start.toordinal() - _EPOCH,
                next(g for p, g in grains if p in parts),
                "y" in parts,
            )
    return None


@lru_cache(maxsize=_MOST_DAYS)
def _fields(day: str) -> tuple[list[str], dict[str, str]] | None:
    """The bare numbers, and by their letter the parts that a word marks. None for other words."""
    if packed := _PACKED.fullmatch(day):
        return [part for part in packed.groups() if part], {}
    if len(day) > 40 or not re.fullmatch(r"\w[\w\s/.,'()-]*", day):
        return None
    if re.fullmatch(r"[0-9]{1,2}(?:[ ,]+[0-9]{1,2})*|[0-9]{4}", day):  # a list, or an amount
        return None
    numbers, parts, pending = list[str](), dict[str, str](), ""
    for word in re.findall(r"[0-9]+|[^\W0-9_]+", re.sub(r"\(\D+\)", "", _VOUCHER.sub("", day))):
        if word.isascii() and word.isdigit():
            parts.update({pending: word}) if pending else numbers.append(word)
            pending = ""
        elif month := lexicon.numbered("months").get(word.lower()):
            parts["m"] = str(month)
        elif mark := next((p for p in "ymdqw" if lexicon.means(word, f"date_mark_{p}")), ""):
            if numbers and not (word.isascii() and len(numbers[-1]) > 1):
                parts[mark] = numbers.pop()  # 3월 and 1Q, as against Q1
            else:
                pending = mark
        elif not (
            word.lower() in lexicon.numbered("weekdays") or lexicon.means(word, "date_filler")
        ):
            return None
    return numbers, parts


def _round_the_year(days: Floats) -> Floats:
    """Dates without a year may run from November to February."""
    known = days[~np.isnan(days)]
    distinct = np.unique(known)
    if len(distinct) < 3:
        return days
    gaps = np.diff(distinct, prepend=distinct[-1] - 366)
    start = distinct[gaps.argmax() if gaps.max() > 2 * gaps[0] + 30 else 0]
    for rows in (known, known[::-1]):
        if (np.diff((rows - rows[0]) % 366) >= 0).all():
            start = rows[0]
    return np.where(days < start, days + 366, days)


def _time_of_day(text: pl.Series) -> Floats:
    if not text.str.contains(":", literal=True).any():
        return np.zeros(1)
    clock = text.str.extract_groups(_TIME).struct.unnest().cast(pl.Float64).fill_null(0)
    hours, minutes, seconds = clock.to_numpy().T
    for half, noon in (("morning", 0), ("afternoon", 12)):
        marked = text.str.contains(lexicon.spellings(half)).fill_null(False).to_numpy()
        hours = np.where(marked, hours % 12 + noon, hours)
    return np.asarray(np.minimum(3600 * hours + 60 * minutes + seconds, 86_399.999) / 86_400)


def _by_strftime(text: pl.Series, form: str, first_year: int, last_year: int = 9999) -> Floats:
    moments = text.str.to_datetime(form, strict=False, time_unit="us")
    plausible = moments.dt.year().is_between(first_year, last_year).fill_null(False).to_numpy()
    return np.where(plausible, (moments.dt.epoch("us") / _DAY).to_numpy(), np.nan)


def _text(cells: pl.Series) -> pl.Series:
    text = cells.cast(pl.String)
    if cells.dtype.is_float():  # October 2024 is held as 2024.1
        return text.str.strip_suffix(".0").str.replace(r"^[0-9]{4}\.1$", "${0}0")
    return text.str.strip_chars()


def _day_of(cell: str) -> str:
    return re.sub(_time_pattern(), "", cell, count=1) if ":" in cell else cell


def _without_time(text: pl.Series) -> pl.Series:
    has_times = text.str.contains(":", literal=True).any()
    return text.str.replace(_time_pattern(), "") if has_times else text


@cache
def _time_pattern() -> str:
    half = lexicon.spellings("morning", "afternoon")
    return rf"(?:^|[ T,]+)(?:{half} ?)?{_TIME}(?: ?{half})?(?: ?(?:[A-Z]{{1,4}}|[-+][0-9:]+))*$"
