"""A stored project as JSON, with its arrays and tables listed beside it."""

from collections.abc import Callable
from typing import Any

import numpy as np
import polars as pl
from cattrs import Converter

from autok_gui.arrays import ARRAY_KINDS
from autok_gui.project.parts.convert import require
from autok_gui.project.parts.whole import StoredProject


def encode(project: StoredProject) -> tuple[Any, list[np.ndarray], list[pl.DataFrame]]:
    """In the JSON, each array and each table's cells appear as a position in their list."""
    arrays: list[np.ndarray] = []
    frames: list[pl.DataFrame] = []
    converter = Converter()
    converter.register_unstructure_hook_func(_is_array, _lister(arrays))
    converter.register_unstructure_hook(pl.DataFrame, _lister(frames))
    return converter.unstructure(project), arrays, frames


def decode(
    plain: Any, array_at: Callable[[int], np.ndarray], frame_at: Callable[[int], pl.DataFrame]
) -> StoredProject:
    def checked(position: int, wanted: Any) -> np.ndarray:
        array = array_at(position)
        require(array.dtype.kind in ARRAY_KINDS.get(wanted, "fiub"))
        return array

    converter = Converter(detailed_validation=False, forbid_extra_keys=True)
    converter.register_structure_hook_func(_is_array, checked)
    converter.register_structure_hook(pl.DataFrame, lambda position, _: frame_at(position))
    return converter.structure(plain, StoredProject)


def _is_array(kind: Any) -> bool:
    return kind is np.ndarray or kind in ARRAY_KINDS


def _lister(listed: list[Any]) -> Callable[[Any], int]:
    positions: dict[int, int] = {}  # a tree's cuts share their arrays, which are stored once

    def position_of(thing: Any) -> int:
        if id(thing) not in positions:
            positions[id(thing)] = len(listed)
            listed.append(thing)
        return positions[id(thing)]

    return position_of
