"""The things that are grouped, and the map to them from the source's rows."""

from __future__ import annotations

from dataclasses import dataclass

from autok_gui.arrays import Ints
from autok_gui.tables.table import Table


@dataclass(frozen=True, eq=False)
class Units:
    source: Table
    table: Table  # one row for each unit
    unit_of_row: Ints | None = None  # for each source row, -1 if it has none; None for one to one

    @classmethod
    def of_rows(cls, source: Table) -> Units:
        return cls(source, source)
