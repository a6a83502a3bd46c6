"""Official statistics often give each place a row for everyone, for men and for women."""

import numpy as np

from autok_gui.arrays import Floats, sample_rows
from autok_gui.notices import Message
from autok_gui.reshape import statements
from autok_gui.reshape.glance import Glance
from autok_gui.reshape.long_table import find_long_table
from autok_gui.reshape.options import Keep
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Table

_FEWEST_PLACES = 10
_MOST_LABELS = 6
_MOST_MEASURES = 12
_MOST_ROWS = 200_000  # a longer table is a list of records, and the window waits for this search
_PLACES_TESTED = 300
_ROUNDING = 0.005  # offices round each figure by itself
_MOSTLY = 0.8


def whole_rows(table: Table) -> Keep | None:
    """The rule that keeps the rows for everyone, where each is the sum of rows for its parts."""
    glance = Glance(table)
    if table.row_count > _MOST_ROWS or not glance.measurements:
        return None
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
        if votes.count(whole) >= len(votes) / 2 and not _is_spread_by(glance, column.name):
            return Keep(column.name, (labels[whole],))
    return None


def _sum_of_the_rest(values: Floats) -> int | None:
    """Of parts × places, the part that is the sum of the others, if those all add to it."""
    values = values[:, np.isfinite(values).all(axis=0) & (np.count_nonzero(values, axis=0) > 2)]
    if values.shape[1] < _FEWEST_PLACES:
        return None
    adds_up = np.isclose(values.sum(axis=0) - values, values, rtol=_ROUNDING, atol=0).mean(axis=1)
    whole = int(adds_up.argmax())
    return whole if adds_up[whole] >= _MOSTLY and np.ptp(values[whole]) else None


def _is_spread_by(glance: Glance, name: str) -> bool:
    long_table = find_long_table(glance)
    return long_table is not None and name in long_table.inputs


def stacked_offer(glance: Glance) -> tuple[Message, ...]:
    table, head = glance.table, 600
    labels = [c.name for c in glance.of_kind(Kind.CATEGORY, Kind.TEXT, Kind.IDENTIFIER)][:6]
    cells = {name: table.cells[name].head(head).to_physical().hash().to_numpy() for name in labels}
    for name, cycle in cells.items():
        period = len(np.unique(cycle))
        if not 2 <= period <= len(cycle) / _FEWEST_PLACES:
            continue
        if not np.array_equal(cycle[period:], cycle[:-period]):
            continue
        for other, values in cells.items():
            blocks = values[: len(values) // period * period].reshape(-1, period)
            is_blocked = (blocks == blocks[:, :1]).all() and len(np.unique(values)) > len(
                blocks
            ) / 2
            if is_blocked:
                return (statements.stacked_rows(table, other, name, period),)
    return ()
