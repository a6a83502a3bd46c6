"""What an export is made of: whole tables with their results, and small sheets of figures."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from autok_gui.arrays import Ints
from autok_gui.tables.table import Table


@dataclass(frozen=True)
class Formatted:
    """A cell with an Excel number format, such as 0.0%."""

    value: object
    number_format: str = ""
    bold: bool = False


@dataclass(frozen=True)
class Sheet:
    """The first row is the header. A cell is text, a number, a date, None or Formatted."""

    name: str
    rows: Sequence[Sequence[object]]


@dataclass(frozen=True, eq=False)
class TableSheet:
    """A table's cells, then the `added` columns, which have a row for each of the table's."""

    name: str
    table: Table
    added: pl.DataFrame
    rows: Ints | None = None  # the positions to write; None for all

    @property
    def row_count(self) -> int:
        return self.table.row_count if self.rows is None else len(self.rows)

    @property
    def hidden_rows(self) -> Ints:
        """The positions, in this sheet, of rows that were hidden in the source."""
        hidden = np.array(self.table.hidden_rows, np.int64)
        return hidden if self.rows is None else np.flatnonzero(np.isin(self.rows, hidden))
