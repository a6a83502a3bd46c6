"""Official statistics often give each place a row for everyone, for men and for women."""

from collections.abc import Iterator

import numpy as np

from autok_gui.arrays import Floats, sample_rows
from autok_gui.meaning.readings.evidence.glance import Glance
from autok_gui.meaning.readings.proposal import Exclusion
from autok_gui.notices import message
from autok_gui.reshape.options import Keep
from autok_gui.reshape.plan import Spread, Step
from autok_gui.tables.kind import Kind

_FEWEST_PLACES = 10
_MOST_LABELS = 6
_MOST_MEASURES = 12
_MOST_ROWS = 200_000  # a longer table is a list of records, and the window waits for this search
_PLACES_TESTED = 300
_ROUNDING = 0.005  # offices round each figure by itself
_MOSTLY = 0.8


def exclusions(glance: Glance, step: Step | None) -> Iterator[Exclusion]:
    """Only the rows for everyone are kept, where each is the sum of the rows for its parts."""
    table = glance.table
    if table.row_count > _MOST_ROWS or not glance.measurements:
        return
    for column in glance.of_kind(Kind.CATEGORY, Kind.ORDERED)[:_MOST_LABELS]:
        codes, labels = table.categories(column.name)
        counts = np.bincount(codes + 1)[1:]
        if len(counts) < 3 or np.ptp(counts) or counts[0] < _FEWEST_PLACES:
            continue
        # The parts may take turns or come in blocks: either way, their places are in one order.
        rows = np.argsort(codes, kind="stable")[-counts.sum() :].reshape(len(counts), -1)
        rows = rows[:, sample_rows(counts[0], _PLACES_TESTED)]
        measures = glance.measurements[:_MOST_MEASURES]
        votes = [_sum_of_the_rest(table.numbers(each.name)[rows]) for each in measures]
        whole = max(range(len(counts)), key=votes.count)
        # A long table gets a column for each part, and then nobody counts twice.
        is_spread = isinstance(step, Spread) and column.name in step.inputs
        if votes.count(whole) >= len(votes) / 2 and not is_spread:
            reason = message(
                "rows_kept.whole",
                "Only the rows where {column} is “{value}” are grouped. They are the sums of the "
                "other rows, so grouping all would count everything twice.",
                column=column.title,
                value=labels[whole],
            )
            yield Exclusion(0.9, Keep(column.name, (labels[whole],)), reason)
            return


def _sum_of_the_rest(values: Floats) -> int | None:
    """Of parts × places, the part that is the sum of the others, if those all add to it."""
    values = values[:, np.isfinite(values).all(axis=0) & (np.count_nonzero(values, axis=0) > 2)]
    if values.shape[1] < _FEWEST_PLACES:
        return None
    adds_up = np.isclose(values.sum(axis=0) - values, values, rtol=_ROUNDING, atol=0).mean(axis=1)
    whole = int(adds_up.argmax())
    return whole if adds_up[whole] >= _MOSTLY and np.ptp(values[whole]) else None
