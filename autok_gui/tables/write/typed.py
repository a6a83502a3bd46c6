"""Text as real numbers and dates, for the formats that have them.

A column's kind is a guess, so it only says what to try. Each cell must bear it out, or stays text.
"""

from dataclasses import dataclass

import polars as pl

from autok_gui.tables.columns.notation import Notation
from autok_gui.tables.columns.numbers import are_plain, is_common_unit, means_missing, parse_numbers
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Column, Table
from autok_gui.tables.write.dates import certain_dates

PERCENT_FORMAT = "0.0#%"
# Excel keeps 15 digits, and no number keeps a leading zero or a telephone number's plus.
_PLAIN_WHOLE = r"^(?:0|-?[1-9][0-9]{0,14})$"
_CODE = r"^[\s'-]*(?:0[0-9]|[0-9]{16,}\s*$|\+[0-9 ]{8,}$)"
_NUMERALS = r"[0-9.][eE][-+]?[0-9]+|[xX×*·] ?10.*|[\d\s.,'’()+−–△▲-]"


@dataclass(frozen=True, eq=False)
class Typed:
    values: pl.Series  # null where the cell stays text
    excel_format: str = ""
    has_unit: bool = False  # which only that format shows


def typed(table: Table, column: Column) -> Typed | None:
    """None if every cell stays as it is."""
    cells = table.cells[column.name]
    if cells.dtype != pl.String or not cells.count():
        return None
    if column.kind == Kind.DATE or column.date_format:
        dates = certain_dates(cells)
        return dates and Typed(*dates)
    if column.kind == Kind.CATEGORY and cells.is_in(["TRUE", "FALSE"]).all():
        return Typed(cells == "TRUE")
    # Digits that a workbook or Parquet file held as text are text on purpose.
    may_be_whole = column.kind == Kind.NUMBER or table.options.separator is not None
    if may_be_whole and cells.str.contains(_PLAIN_WHOLE).all():
        return Typed(cells.cast(pl.Int64))
    if column.kind != Kind.NUMBER or cells.str.contains(_CODE).any():
        return None
    return _numbers(cells, column)


def of_one_type(table: Table, column: Column) -> pl.Series:
    """For formats that give a column one type: a single cell such as “<5” keeps all as text.

    A null can stand for one way of writing no value, but cannot tell “refused” from “n/a”.
    """
    cells, found = table.cells[column.name], typed(table, column)
    if found is None or found.has_unit:
        return cells
    rest = cells.filter(found.values.is_null()).unique()
    return found.values.alias(column.name) if len(rest) < 2 and means_missing(rest).all() else cells


def _numbers(cells: pl.Series, column: Column) -> Typed:
    unit = column.unit if is_common_unit(column.unit) else ""
    minus = [Notation.TRIANGLE] if Notation.TRIANGLE in column.notations else []
    values = parse_numbers(cells, column.decimal, unit, notations=minus)
    if are_plain(cells):
        return Typed(values)
    dressed = cells.str.contains(r"[^0-9.,\s-]") & values.is_not_null()
    if not dressed.any():
        return Typed(values)
    marks = cells.str.replace_all(_NUMERALS, "")
    mark = marks.filter(dressed & (marks != "")).mode().sort().first()
    if mark is None:
        return Typed(values)
    # One format shows the whole column, so €5 among dollars, or 30 among per cents, stays text.
    is_percent = mark in ("%", "％")
    shown = (marks == mark) | ((values == 0) if is_percent else (marks == ""))
    values = values.set(~shown.fill_null(False), None)
    if is_percent:
        return Typed(values, PERCENT_FORMAT)
    if unit:
        return Typed(values, f'General" {unit}"', has_unit=True)
    digits = "#,##0" if (values % 1 == 0).all() else "#,##0.00"
    is_first = cells.str.contains(rf"^[^0-9]*{pl.escape_regex(str(mark))}").any()
    return Typed(values, f'"{mark!s}"{digits}' if is_first else f'{digits}" {mark!s}"')
