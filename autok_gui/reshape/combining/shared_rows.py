"""Find the rows that overlapping exports share. Repeats inside one export are real."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.reshape.combining.parts import (
    column_like,
    event_date,
    is_named_for_period,
    order_number,
)
from autok_gui.tables.kind import Kind
from autok_gui.tables.meaning import Role
from autok_gui.tables.table import Column, Table, as_text

_BEYOND_CHANCE = 4  # times as many as repeat inside the parts
_MAY_CHANGE = (Role.SIDE_DATE, Role.FLAG, Role.OUTCOME, Role.REFUND, Role.TEXT, Role.COMMENT)


def shared_rows(table: Table, parts: Sequence[Table], part_of: Ints) -> Bools:
    """The rows of the stacked `table` that a later export holds too."""
    date, order = event_date(table), order_number(table)
    shared = np.zeros(table.row_count, bool)
    if not (date or order) and all(map(is_named_for_period, parts)):
        return shared  # the same fee in March and in April was paid twice
    days = table.numbers(date.name) if date else np.zeros(table.row_count)
    # A column that one export lacks would hide every copy.
    common = [c for c in table.columns if all(column_like(part, c.name) for part in parts)]
    rows = _fingerprints(table, common or table.columns, of_orders=bool(order and date))
    lines = pl.DataFrame({"row": rows, "part": part_of})
    repeat = lines.select(pl.int_range(pl.len()).over("row", "part")).to_series().to_numpy()
    copies = lines.select("row", repeat=repeat).hash_rows()
    if not copies.is_duplicated().any():
        return shared
    members = [np.flatnonzero(part_of == at) for at in range(len(parts))]
    members.sort(key=lambda own: np.nan_to_num(np.fmax.reduce(days[own])))
    for at, own in enumerate(members):
        for later in members[at + 1 :]:
            found = copies.gather(own).is_in(copies.gather(later).implode()).to_numpy()
            count, repeats = found.sum(), np.count_nonzero(repeat[np.r_[own, later]])
            if date:  # two tills may each sell a tea on one day, but an overlap has whole days
                overlaps = count >= _in_common_days(days[own], days[later]) / 2
            else:
                overlaps = count > _BEYOND_CHANCE * (repeats + 1)
            if order or overlaps or count == min(len(own), len(later)):
                shared[own[found]] = True
    return shared


def _in_common_days(one: Floats, other: Floats) -> int:
    """How many rows both could hold. Either may have been cut in the middle of a day."""
    counts = [
        np.count_nonzero((days >= np.fmin.reduce(span)) & (days <= np.fmax.reduce(span)))
        for days, span in ((one, other), (other, one))
    ]
    return int(min(counts))


def _fingerprints(table: Table, columns: Sequence[Column], of_orders: bool) -> pl.Series:
    """A numbered order is the same order after it has been shipped or refunded."""

    def counts(column: Column) -> bool:
        meaning, cells = column.meaning, table.cells[column.name]
        may_change = meaning.role in _MAY_CHANGE or meaning.names("status")
        is_own_count = meaning.role is Role.COUNTER and meaning.names("line_number")
        return not (cells.dtype.is_nested() or is_own_count or (of_orders and may_change))

    def values(column: Column) -> pl.Series:
        if column.kind is Kind.NUMBER or column.date_format:  # 5.50 is 5.5
            return pl.Series(column.name, table.numbers(column.name))
        return as_text(table.cells[column.name]).str.strip_chars().fill_null("")

    return pl.DataFrame(map(values, [*filter(counts, columns)] or columns)).hash_rows()
