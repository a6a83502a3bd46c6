"""The series that speaks for a table of few periods, or of several measures in each period."""

from collections.abc import Sequence

from autok_gui.reshape import vocabulary as words
from autok_gui.reshape.levels import move_together
from autok_gui.reshape.plan import Series
from autok_gui.reshape.series import parallel_series
from autok_gui.reshape.vocabulary import is_named
from autok_gui.tables.table import Table

_FEWEST_PERIODS = 4
_TOP_MARK = 100


def leading_series(table: Table, names: Sequence[str]) -> Series | None:
    """None unless the other columns only retell it, plan it or add it up."""

    def is_about(series: Series, pattern: str) -> bool:
        return is_named(table.column(series.columns[0]).full_title, pattern)

    found = parallel_series(table, names, _FEWEST_PERIODS)
    timed = {name for series in found for name in series.columns}
    if not found or not all(is_named(name, words.TOTAL) for name in set(names) - timed):
        return None
    if not any((table.numbers(name) > _TOP_MARK).any() for name in timed):
        return None  # the level of ratings, marks and percentages is what they are about
    actual = [series for series in found if not is_about(series, words.PLANNED)] or found
    lead = max(actual, key=lambda series: is_about(series, words.AMOUNT))
    others = (series for series in actual if series is not lead)
    return lead if all(move_together(table, lead.columns, one.columns) for one in others) else None
