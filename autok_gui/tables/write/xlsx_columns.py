"""What each column becomes in a workbook: real numbers and dates with a format, or text."""

import datetime
from dataclasses import dataclass, replace

import polars as pl

from autok_gui.arrays import Ints
from autok_gui.tables.table import Column, Table, as_text
from autok_gui.tables.write.typed import PERCENT_FORMAT, Typed, typed

_NO_VALUES, _NO_TEXT = pl.Series(dtype=pl.Float64), pl.Series(dtype=pl.String)
_DAY, _EXCEL_1970 = 86_400e6, 25_569
_FIRST_DAY = datetime.date(1900, 3, 1)  # Excel's calendar is wrong before this


@dataclass(frozen=True, eq=False)
class SheetColumn:
    """A cell is written from `values` where that has one, and otherwise from `source` as text."""

    source: pl.Series
    values: pl.Series | None = None  # as Excel holds them: a date is a count of days
    number_format: str = ""
    is_logical: bool = False

    def take(self, rows: Ints | slice) -> "SheetColumn":
        values = None if self.values is None else self.values[rows]
        return replace(self, source=self.source[rows], values=values)

    def batch(self, start: int, count: int) -> tuple[pl.Series, pl.Series]:
        """The values, and the text for any cell that has none."""
        if self.values is None:
            return _NO_VALUES.clear(count), as_text(self.source.slice(start, count))
        values = self.values.slice(start, count)
        if not values.has_nulls():
            return values, _NO_TEXT.clear(count)
        return values, as_text(self.source.slice(start, count))


def source_cells(table: Table, column: Column) -> SheetColumn:
    cells = table.cells[column.name]
    found = typed(table, column) or Typed(cells, PERCENT_FORMAT if column.percent else "")
    values, form = found.values, found.excel_format
    if values.dtype in (pl.Date, pl.Datetime) and not getattr(values.dtype, "time_zone", None):
        usual = "yyyy-mm-dd" if values.dtype == pl.Date else "yyyy-mm-dd hh:mm:ss"
        values = _where(values, values.dt.date().is_between(_FIRST_DAY, datetime.date.max))
        microseconds = values.cast(pl.Datetime("us")).dt.epoch("us").to_numpy()
        days = pl.Series(microseconds / _DAY + _EXCEL_1970, nan_to_null=True)
        return SheetColumn(cells, days, form or usual)
    if values.dtype == pl.Boolean:
        return SheetColumn(cells, values.cast(pl.Float64), is_logical=True)
    if not values.dtype.is_numeric():
        return SheetColumn(cells)
    numbers = (as_text(values) if values.dtype == pl.Float32 else values).cast(pl.Float64)
    large = (numbers.abs() >= 1e11).any()
    if not values.dtype.is_float() and (numbers.abs() >= 1e15).any():
        return SheetColumn(cells)  # Excel would round them
    form = "0" if large and values.dtype.is_integer() else form
    return SheetColumn(cells, _where(numbers, numbers.is_finite()), form)


def _where(values: pl.Series, keep: pl.Series) -> pl.Series:
    return pl.select(pl.when(keep).then(values)).to_series()


def added_cells(cells: pl.Series) -> SheetColumn:
    if cells.dtype.is_numeric():
        cells = cells.cast(pl.Float64)
        cells = _where(cells, cells.is_finite())
        return SheetColumn(cells, cells)
    if cells.name.startswith("Cluster"):
        return SheetColumn(cells, as_text(cells).cast(pl.Int64, strict=False).cast(pl.Float64))
    return SheetColumn(cells)
