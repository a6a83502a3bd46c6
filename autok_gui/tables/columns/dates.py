"""Recognise dates and times, and read them where only one reading is possible."""

import polars as pl

_MONTH = r"(?i:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])\p{L}{0,6}\.?"
_TIME = (
    r"(?:오[전후] ?)?\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?(?i:[ap]m))?(?: ?(?:Z|UTC|[-+][\d:]+))?"
)
_DAYS = (
    r"(?:1[6-9]|2[01])\d\d[-/.] ?\d{1,2}[-/.] ?\d{1,2}\.?",
    r"20\d\d/\d\d/\d\d ?-\d{1,4}",  # with the day's voucher number, as Korean ERPs write it
    r"[0-3]?\d[-/.] ?[0-3]?\d[-/.] ?(?:19|20)?\d\d",
    r"(?:19|20)\d\d[-/](?:0?[1-9]|1[0-2])|(?:0?[1-9]|1[0-2])/(?:19|20)\d\d",
    r"(?:19|20)\d\d[- ]?(?:Q[1-4]|W\d\d)|Q[1-4][- ]?(?:19|20)\d\d",
    r"\d{2,4}[년年](?: ?\d{1,2}[월月](?: ?\d{1,2}[일日])?)?|\d{1,2}월 ?\d{1,2}일",
    rf"(?:\p{{L}}+,? )?\d{{1,2}}(?:st|nd|rd|th|\.)?[- /]?{_MONTH}(?:[- /,]*\d{{2,4}})?",
    rf"(?:\p{{L}}+,? )?{_MONTH}[- /](?:\d{{1,2}}(?:st|nd|rd|th)?,? )?\d{{2,4}}",
)
DATE_PATTERN = rf"^\s*(?:(?:{'|'.join(_DAYS)})(?:,?[ T]+{_TIME})?|{_TIME})\s*$"

# Each strftime format, with the Excel format that shows a date the same way.
_DAY_FORMATS = {
    "%Y-%m-%d": "yyyy-mm-dd",
    "%Y/%m/%d": r"yyyy\/mm\/dd",
    "%Y.%m.%d": r"yyyy\.mm\.dd",
    "%Y. %m. %d.": r"yyyy\. m\. d\.",
    "%Y년 %m월 %d일": 'yyyy"년" m"월" d"일"',
    "%d.%m.%Y": r"dd\.mm\.yyyy",
    "%d/%m/%Y": r"dd\/mm\/yyyy",
    "%m/%d/%Y": r"mm\/dd\/yyyy",
    "%d-%m-%Y": "dd-mm-yyyy",
    "%m-%d-%Y": "mm-dd-yyyy",
    "%d-%b-%Y": "dd-mmm-yyyy",
    "%d %b %Y": "d mmm yyyy",
    "%b %d, %Y": "mmm d, yyyy",
}
_TIME_FORMATS = {"": "", " %H:%M": " hh:mm", " %H:%M:%S": " hh:mm:ss", "T%H:%M:%S": " hh:mm:ss"}
EXCEL_FORMATS = {
    day + time: excel_day + excel_time
    for day, excel_day in _DAY_FORMATS.items()
    for time, excel_time in _TIME_FORMATS.items()
} | {f"%Y-%m-%d{mark}%H:%M:%S%.f": "yyyy-mm-dd hh:mm:ss.000" for mark in " T"}


def parse_dates(cells: pl.Series, date_format: str) -> pl.Series:
    """Datetimes, null where a cell is not written in that format."""
    moments = cells.str.strip_chars().str.to_datetime(date_format, strict=False, time_unit="us")
    # %Y also accepts 24, which is not the year that 1/2/24 means.
    return pl.select(pl.when(moments.dt.year() >= 1000).then(moments)).to_series()


def only_format(dates: pl.Series) -> str | None:
    """The one format that reads all of `dates`; None if day and month could be swapped."""
    few = dates.head(20)
    possible = [form for form in EXCEL_FORMATS if not parse_dates(few, form).has_nulls()]
    fitting = [form for form in possible if not parse_dates(dates, form).has_nulls()]
    # A space in a format also matches no space, so the first of such twins is the true one.
    orders = {form.index("%d") < form.replace("%b", "%m").index("%m") for form in fitting}
    return fitting[0] if len(orders) == 1 else None
