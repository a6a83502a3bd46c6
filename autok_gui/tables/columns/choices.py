"""Multiple choice: a list of options in one cell, or a column for each option."""

from collections.abc import Sequence

import numpy as np

from autok_gui.arrays import Bools
from autok_gui.tables.columns.cells import folded

_UNTICKED = frozenset({"0", "no", "n", "false", "not selected", "unchecked", "아니오", "아니요"})


def is_tick(cell: str) -> bool:
    return folded(cell) not in _UNTICKED


def ticks_of(lists: Sequence[str], options: Sequence[str], separator: str) -> Bools:
    """Which options each list names, and a last row that names none, for blank cells."""
    places = {folded(option): place for place, option in enumerate(options)}
    ticks = np.zeros((len(lists) + 1, len(options)), bool)
    for row, cell in enumerate(lists):
        parts = (folded(part) for part in cell.split(separator))
        ticks[row, [places[part] for part in parts if part in places]] = True
    return ticks
