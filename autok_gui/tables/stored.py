"""A table in two parts for a project file: plain facts, and cells for Parquet."""

from dataclasses import dataclass

import polars as pl

from autok_gui.notices import Message
from autok_gui.tables.options import ReadOptions
from autok_gui.tables.table import Column, Table


@dataclass(frozen=True)
class StoredTable:
    name: str
    columns: tuple[Column, ...]
    options: ReadOptions
    notices: tuple[Message, ...]


def to_stored(table: Table) -> tuple[StoredTable, pl.DataFrame]:
    return StoredTable(table.name, table.columns, table.options, table.notices), table.cells


def from_stored(stored: StoredTable, cells: pl.DataFrame) -> Table:
    """Raises ValueError if the two parts do not belong together."""
    if cells.columns != [column.name for column in stored.columns]:
        raise ValueError("the cells do not match the list of columns")
    return Table(stored.name, cells, stored.columns, stored.options, stored.notices)
