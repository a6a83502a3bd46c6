"""What else a table might be taken for, where nothing in it decides."""

from collections.abc import Iterator

from autok_gui.notices import Message
from autok_gui.reshape import statements
from autok_gui.reshape import vocabulary as words
from autok_gui.reshape.glance import Glance
from autok_gui.reshape.plan import Spread, Step
from autok_gui.reshape.series import FEWEST_PERIODS
from autok_gui.reshape.vocabulary import is_named
from autok_gui.tables.kind import Kind

_FEWEST_TO_SWAP = 8
_MOST_ROWS_TO_SWAP = 2_000
_MOST_PERIODS = 400  # a longer run of dates is a log, whose rows are what there is to group


def further_offers(glance: Glance, step: Step | None) -> Iterator[Message]:
    table = glance.table
    if isinstance(step, Spread) and not step.indicator:
        taken = {*step.inputs, *step.carried}
        others = (c.name for c in glance.measurements if c.name not in taken)
        if names := tuple(name for name in others if not is_named(name, words.CLOCK)):
            yield statements.measures_left_out(table, step, names)
    elif step is None and _has_units_across(glance):
        yield statements.swap_offered()


def _has_units_across(glance: Glance) -> bool:
    """Samples along the top, or shops along the top and months down the side."""
    measures, rows = glance.measurements, glance.table.row_count
    if len(measures) < _FEWEST_TO_SWAP or rows > _MOST_ROWS_TO_SWAP:
        return False
    if all(is_named(column.name, words.SAMPLE) for column in measures):
        return True
    first, *rest = glance.columns
    is_calendar = first.kind is Kind.DATE and glance.distinct(first.name) == rows
    is_calendar = is_calendar and not is_named(first.name, "timestamp|타임스탬프")
    return is_calendar and FEWEST_PERIODS <= rows <= _MOST_PERIODS and len(rest) == len(measures)
