"""What a project holds, and how that becomes JSON plus a list of arrays."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from cattrs import Converter

from autok_gui.analysis.identity import Mark, Numbers
from autok_gui.analysis.palette import is_colour
from autok_gui.analysis.result import Analysis, clusterings_of
from autok_gui.analysis.settings import Settings
from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.features.matrix import Features
from autok_gui.methods.results import OUTLIER, Fitted, Recommendation
from autok_gui.notices import Message
from autok_gui.tables.stored import StoredTable, from_stored, to_stored

_ARRAY_KINDS = {Floats: "f", Ints: "iu", Bools: "b"}


@dataclass(frozen=True, eq=False)
class Contents:
    """These classes' fields are the file format: changing one needs a default or a migration."""

    table: StoredTable
    settings: Settings
    features: Features
    fitted: Fitted
    recommendation: Recommendation
    numbers: dict[int, Numbers]
    marks: tuple[Mark, ...]


def take_apart(analysis: Analysis) -> tuple[Any, list[np.ndarray], pl.DataFrame]:
    """JSON in which each array is its position in the list, that list, and the cells."""
    arrays: list[np.ndarray] = []
    positions: dict[int, int] = {}  # a tree's cuts share their arrays, which are stored once

    def listed(array: np.ndarray) -> int:
        if id(array) not in positions:
            positions[id(array)] = len(arrays)
            arrays.append(array)
        return positions[id(array)]

    converter = Converter()
    converter.register_unstructure_hook_func(_ARRAY_KINDS.__contains__, listed)
    converter.register_unstructure_hook(Message, _message_to_json)
    table, cells = to_stored(analysis.table)
    contents = Contents(
        table,
        analysis.settings,
        analysis.features,
        analysis.fitted,
        analysis.recommendation,
        dict(analysis.numbers),
        analysis.marks,
    )
    return converter.unstructure(contents), arrays, cells


def put_together(
    plain: Any, array_at: Callable[[int], np.ndarray], cells: pl.DataFrame
) -> Analysis:
    def checked(position: int, wanted: Any) -> np.ndarray:
        array = array_at(position)
        _require(array.dtype.kind in _ARRAY_KINDS[wanted])
        return array

    converter = Converter(detailed_validation=False)
    converter.register_structure_hook_func(_ARRAY_KINDS.__contains__, checked)
    converter.register_structure_hook(Message, lambda value, _: _message_from_json(value))
    saved = converter.structure(plain, Contents)
    _check_agreement(saved, cells.height)
    table = from_stored(saved.table, cells)
    clusterings = clusterings_of(table, saved.features, saved.fitted)
    return Analysis(
        table,
        saved.settings,
        saved.features,
        saved.fitted,
        saved.recommendation,
        clusterings,
        saved.numbers,
        saved.marks,
    )


def _check_agreement(saved: Contents, row_count: int) -> None:
    features = saved.features
    count, width = features.points.shape
    _require(len(features.rows) == count and width == len(features.sources))
    _require({*features.recipe.columns} <= {column.name for column in saved.table.columns})
    _require(all(mark.others.ndim == 2 for mark in saved.marks))
    marked = (rows for mark in saved.marks for rows in (mark.rows, mark.others))
    for rows in (features.rows, features.aside_rows, *marked):
        _require(bool(((rows >= 0) & (rows < row_count)).all()))
    for each in saved.fitted.partitions:
        _require(each.labels.shape == (count,) and each.centres.shape == (each.k, width))
        _require(OUTLIER <= each.labels.min() <= each.labels.max() < each.k)
        _require(len(saved.numbers[each.k]) == each.k)
    _require(saved.recommendation.k in saved.numbers and bool(saved.recommendation.verdicts))
    _require(all(mark.colour is None or is_colour(mark.colour) for mark in saved.marks))


def _require(holds: bool) -> None:
    if not holds:
        raise ValueError("the parts of the project do not agree")


def _message_to_json(value: Any) -> Any:
    if isinstance(value, Message):
        values = {name: _message_to_json(each) for name, each in value.values.items()}
        return {**vars(value), "values": values}
    return [_message_to_json(each) for each in value] if isinstance(value, tuple | list) else value


def _message_from_json(value: Any) -> Any:
    if isinstance(value, dict):
        values = {name: _message_from_json(each) for name, each in value["values"].items()}
        return Message(**{**value, "values": values})
    return tuple(map(_message_from_json, value)) if isinstance(value, list) else value
