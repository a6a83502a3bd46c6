"""Dates that an export can write as dates: one spelling, which can be read in only one way."""

import polars as pl

# Each strftime format, with the Excel format that shows a date the same way.
_DAYS = {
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
_TIMES = {"": "", " %H:%M": " hh:mm", " %H:%M:%S": " hh:mm:ss", "T%H:%M:%S": " hh:mm:ss"}
_EXCEL_FORMATS = {
    day + time: excel_day + excel_time
    for day, excel_day in _DAYS.items()
    for time, excel_time in _TIMES.items()
} | {f"%Y-%m-%d{mark}%H:%M:%S%.f": "yyyy-mm-dd hh:mm:ss.000" for mark in " T"}
_FIRST_CELLS = 20  # these rule out most formats


def certain_dates(cells: pl.Series) -> tuple[pl.Series, str] | None:
    """The dates, null for a word such as “pending”, and their Excel format."""
    dates = cells.filter(cells.str.contains("[0-9]"))
    few = dates.head(_FIRST_CELLS)
    possible = [form for form in _EXCEL_FORMATS if not _parsed(few, form).has_nulls()]
    read = {form: _parsed(cells, form) for form in possible if len(dates)}
    fitting = [form for form in read if read[form].count() == len(dates)]
    if not fitting or not all(read[form].equals(read[fitting[0]]) for form in fitting[1:]):
        return None
    form = fitting[0]
    return read[form] if "%H" in form else read[form].dt.date(), _EXCEL_FORMATS[form]


def _parsed(cells: pl.Series, form: str) -> pl.Series:
    moments = cells.str.strip_chars().str.to_datetime(form, strict=False, time_unit="us")
    # %Y also accepts 24, which is not the year that 1/2/24 means.
    return pl.select(pl.when(moments.dt.year() >= 1000).then(moments)).to_series()
