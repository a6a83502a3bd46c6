"""Dates and times in SPSS, Stata and SAS, which are numbers with a display format.

pyreadstat's own conversion knows few of the formats, and fails on times of over a day.
"""

import datetime
import re

import polars as pl

_SPSS_EPOCH = datetime.datetime(1582, 10, 14)
_EPOCH = datetime.datetime(1960, 1, 1)  # of Stata and SAS
_DAY = 86_400
_MOST_SECONDS = 3e11  # about 9,500 years; more is no date
_STATA_MONTHS = {"m": 1, "q": 3, "h": 6}
_SAS_MOMENT = r"DATETIME|DATEAMPM|MDYAMPM|(?:E|B|IS)8601D[TNZX]|DT(?:DATE|MONYY|YEAR)|NLDATM"
_SAS_DAY = (
    r"DATE|WEEKDAT|WORDDAT|MMDDYY|DDMMYY|YYMM|MMYY|MONYY|YYMON|YYQ|JULIAN|(?:E|B|IS)8601DA|NLDATE"
)


def from_spss(numbers: pl.Series, form: str) -> pl.Series:
    """Each of these returns `numbers` itself if the format is not one of time."""
    if re.match("DATETIME|YMDHMS", form):
        return _moments(numbers, _SPSS_EPOCH)
    if re.match("[AEJS]?DATE|MOYR|QYR|WKYR", form):
        return _moments(numbers, _SPSS_EPOCH).dt.date()
    return _times(numbers) if re.match("[DM]?TIME", form) else numbers


def from_stata(numbers: pl.Series, form: str) -> pl.Series:
    found = re.match(r"%-?(?:t([cCdwmqh])|d)", form)
    if not found:
        return numbers
    unit = found[1] or "d"
    if unit in "cC":
        is_time = re.match(r"%-?t[cC]_?[Hh][Hh]", form)
        return _times(numbers / 1000) if is_time else _moments(numbers / 1000, _EPOCH)
    if unit == "d":
        return _moments(numbers * float(_DAY), _EPOCH).dt.date()
    periods = pl.lit(numbers.cast(pl.Int64, strict=False).clip(-90_000, 90_000))
    if unit == "w":  # every year has 52, from 1 January
        first = pl.date(_EPOCH.year + periods // 52, 1, 1) + pl.duration(weeks=periods % 52)
    else:
        months = periods * _STATA_MONTHS[unit]
        first = pl.date(_EPOCH.year + months // 12, months % 12 + 1, 1)
    return pl.select(first.alias(numbers.name)).to_series()


def from_sas(numbers: pl.Series, form: str) -> pl.Series:
    if re.match(_SAS_MOMENT, form):
        return _moments(numbers, _EPOCH)
    if re.match(_SAS_DAY, form):
        return _moments(numbers * float(_DAY), _EPOCH).dt.date()
    return _times(numbers) if re.match("TIME|HHMM|MMSS|TOD|(?:E|B|IS)8601TM", form) else numbers


def _moments(seconds: pl.Series, epoch: datetime.datetime) -> pl.Series:
    since_1970 = seconds.cast(pl.Float64) + (epoch - datetime.datetime(1970, 1, 1)).total_seconds()
    return _microseconds(since_1970).cast(pl.Datetime("us"))


def _times(seconds: pl.Series) -> pl.Series:
    """Times of day if all can be, and otherwise durations."""
    if seconds.is_between(0, _DAY - 0.001).all():
        return (_microseconds(seconds) * 1000).cast(pl.Time)
    return _microseconds(seconds).cast(pl.Duration("us"))


def _microseconds(seconds: pl.Series) -> pl.Series:
    """Rounded to the millisecond, since a float of seconds since 1582 holds little more."""
    usable = seconds.set((seconds.abs() > _MOST_SECONDS).fill_null(False), None)
    return (usable.cast(pl.Float64) * 1000).round().cast(pl.Int64) * 1000
