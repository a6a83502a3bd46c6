"""The things to group run across the top: samples, or shops beside a column of months."""

from collections.abc import Iterator

from autok_gui.meaning.readings.evidence.glance import Glance
from autok_gui.meaning.readings.proposal import Unit
from autok_gui.notices import message
from autok_gui.reshape.options import EACH_ROW, UnitOptions
from autok_gui.tables.kind import Kind

_FEWEST = 8  # columns, and periods
_MOST_ROWS = 2_000
_MOST_PERIODS = 400  # a longer run of dates is a log, whose rows are what there is to group
_TITLE = message("each_column", "Each dot is a column")


def units(glance: Glance, asked: UnitOptions) -> Iterator[Unit]:
    measures, rows = glance.measurements, glance.table.row_count
    if asked.swap or len(measures) < _FEWEST or not _FEWEST <= rows <= _MOST_ROWS:
        return
    first, *rest = glance.columns
    is_calendar = first.kind is Kind.DATE and not first.meaning.names("timestamp")
    is_calendar &= glance.distinct(first.name) == rows <= _MOST_PERIODS and len(rest) == len(
        measures
    )
    subjects = ("sample", "monitored", "patient", "respondent")
    if is_calendar or all(each.meaning.names(*subjects) for each in measures):
        yield Unit(0.6, EACH_ROW, lambda: None, "across", _TITLE, swap=True)
