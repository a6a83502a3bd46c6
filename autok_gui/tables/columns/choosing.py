"""Which of the usable columns the groups are found from by default."""

from dataclasses import replace

import numpy as np

from autok_gui.arrays import Floats
from autok_gui.notices import Message, message
from autok_gui.tables.columns.names import coordinate_axis, is_weight
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Column, Table

_FLAG = message("flag", "It holds only 0 and 1, which would split the rows in two by itself.")
_COORDINATE = message("coordinate", "It is a map coordinate, which would split the rows by place.")
_WEIGHT = message(
    "survey_weight", "It looks like a survey weight: how many people a row stands for."
)


def choose_columns(table: Table) -> tuple[Column, ...]:
    """The table's columns, with a reason on each one that is not chosen."""
    numbers = [c for c in table.columns if c.kind == Kind.NUMBER and c.set_aside is None]
    reasons: dict[str, Message] = {c.name: _WEIGHT for c in numbers if _is_survey_weight(table, c)}
    flags = {c.name for c in numbers if _is_flag(table.numbers(c.name))}
    places = _coordinates(numbers)
    measures = {c.name for c in numbers} - flags - places - reasons.keys()
    if measures:
        reasons |= dict.fromkeys(places, _COORDINATE)
    if len(measures or places) >= 2:
        reasons |= dict.fromkeys(flags, _FLAG)
    return tuple(replace(c, set_aside=reasons.get(c.name, c.set_aside)) for c in table.columns)


def _is_flag(values: Floats) -> bool:
    return all(((v == 0) | (v == 1) | np.isnan(v)).all() for v in (values[:20], values))


def _is_survey_weight(table: Table, column: Column) -> bool:
    near_one = column.mean is not None and 0.9 < column.mean < 1.1 and not column.unit
    return near_one and is_weight(column.name) and not (table.numbers(column.name) < 0).any()


def _coordinates(numbers: list[Column]) -> set[str]:
    """Only in pairs: “long” alone may be a length, and latitude alone a measure of climate."""
    axes = {column.name: axis for column in numbers if (axis := coordinate_axis(column.title))}
    return set(axes) if len(set(axes.values())) == 2 else set()
