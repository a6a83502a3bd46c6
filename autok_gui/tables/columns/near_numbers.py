"""Name the columns that look like measurements, but could not be read as numbers."""

import re
from collections.abc import Iterator

import polars as pl

from autok_gui.notices import Message, message
from autok_gui.tables.columns.cells import sampled
from autok_gui.tables.columns.numbers import is_missing, parse_numbers
from autok_gui.tables.kind import Kind
from autok_gui.tables.meaning import Role
from autok_gui.tables.table import Column, Table

_WORDED = (Kind.CATEGORY, Kind.TEXT, Kind.IDENTIFIER)
_MEASURED = ("measure", "count", "rate", "average", "sales", "amount", "price", "money", "pay")
_SAMPLE = 200
_MOST_COLUMNS = 200
_FEWEST_VALUES = 13  # fewer make a category that serves as it is
_STARTS_AS_A_NUMBER = re.compile(r"\W{0,2}[0-9].{0,19}")


def near_number_notices(table: Table) -> Iterator[Message]:
    for column in filter(_could_measure, table.columns[:_MOST_COLUMNS]):
        cells = table.cells[column.name]
        if cells.dtype != pl.String:
            continue
        filled = [cell.strip() for cell in sampled(cells, _SAMPLE).to_list() if cell]
        numeric = [*filter(_STARTS_AS_A_NUMBER.fullmatch, filled)]
        if len(set(numeric)) < _FEWEST_VALUES:
            continue
        sample = pl.Series([cell for cell in filled if not is_missing(cell)], dtype=pl.String)
        if len(numeric) <= len(sample) / 2:
            continue
        values = parse_numbers(sample, column.decimal, column.unit, None, column.notations)
        if not column.meaning.names(*_MEASURED) and values.count() < len(sample) / 4:
            continue  # a label, such as a flat's number
        for cell in sample.filter(values.is_null()).head(1):
            yield message(
                "near_numbers",
                "“{column}” is not read as numbers, because of cells such as “{cell}”.",
                column=column.title,
                cell=cell[:30],
            )


def _could_measure(column: Column) -> bool:
    if column.hidden or column.ignored or column.kind not in _WORDED:
        return False
    is_label = column.kind is Kind.IDENTIFIER or column.meaning.role not in (
        Role.TEXT,
        Role.CATEGORY,
    )
    return column.meaning.names(*_MEASURED) or not (
        is_label or column.meaning.names("category", "code")
    )
