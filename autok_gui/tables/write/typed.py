"""A column with real numbers and dates, for the formats that have them."""

from dataclasses import replace

import polars as pl

from autok_gui.tables.columns.dates import parse_dates
from autok_gui.tables.columns.numbers import means_missing
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Column, Table, as_text

# Excel keeps 15 digits, and no number keeps a leading zero.
_PLAIN_WHOLE = r"^(?:0|-?[1-9][0-9]{0,14})$"
_UNSAFE_AS_NUMBER = r"^\s*-?[0-9]{16,}\s*$"


def typed_values(table: Table, column: Column) -> pl.Series | None:
    """Values for a column of text, null where a cell must stay text; None if all must."""
    cells = table.cells[column.name]
    if cells.dtype != pl.String:
        return None
    if column.date_format:
        moments = parse_dates(cells, column.date_format)
        return moments if "%H" in column.date_format else moments.dt.date()
    if column.kind == Kind.CATEGORY and cells.is_in(["TRUE", "FALSE"]).all():
        return cells == "TRUE"
    # Digits that a workbook or Parquet file held as text are text on purpose.
    may_be_whole = column.kind == Kind.NUMBER or table.options.separator is not None
    if may_be_whole and cells.count() and cells.str.contains(_PLAIN_WHOLE).all():
        return cells.cast(pl.Int64)
    if column.kind != Kind.NUMBER:
        return None
    values = pl.Series(column.name, table.written_numbers(column.name), nan_to_null=True)
    return values.set(cells.str.contains(_UNSAFE_AS_NUMBER).fill_null(False), None)


def of_one_type(table: Table, column: Column) -> pl.Series:
    """For formats that give a column one type: a single cell such as “<5” keeps all as text."""
    cells, values = table.cells[column.name], typed_values(table, column)
    if values is not None and means_missing(cells.filter(values.is_null())).all():
        return values.alias(column.name)
    return cells


def with_labels(table: Table) -> Table:
    """For formats that have no labels: a column of codes becomes the words that they stand for."""
    worded = {}
    for column in table.columns:
        if labels := dict(column.value_labels):
            codes = as_text(table.cells[column.name])
            if codes.is_in(list(labels)).all():  # a scale with only its ends labelled stays numbers
                worded[column.name] = codes.replace(labels)
    if not worded:
        return table
    columns = tuple(
        Column(column.name, Kind.TEXT, hidden=column.hidden) if column.name in worded else column
        for column in table.columns
    )
    return replace(table, cells=table.cells.with_columns(worded.values()), columns=columns)
