"""The three steps from cells to a table with kinds: settle styles, parse numbers, describe.

A reader looks for total rows between the last two, which is why they are apart.
"""

from dataclasses import replace

import polars as pl

from autok_gui.arrays import Floats
from autok_gui.notices import Message, message
from autok_gui.progress import Progress
from autok_gui.tables.columns.detect import describe_column, in_context
from autok_gui.tables.columns.numbers import parse_numbers
from autok_gui.tables.columns.styles import (
    Style,
    ambiguity,
    column_style,
    file_decimal,
    settled_decimal,
)
from autok_gui.tables.kind import Kind
from autok_gui.tables.options import ReadOptions
from autok_gui.tables.table import Column, Table, read_only

_TYPING = message("typing", "Looking at the columns")


def styled_columns(
    names: list[str], text: dict[str, pl.Series], options: ReadOptions, progress: Progress
) -> tuple[dict[str, Column], str | None]:
    """A first `Column` for all that may be numbers, and the file's decimal mark if it has one."""
    styles: dict[str, Style] = {}
    for done, (name, cells) in enumerate(text.items()):
        progress.report(0.2 * done / len(text), _TYPING)
        if style := column_style(cells, progress):
            styles[name] = style
    columns = {name: Column(name, Kind.NUMBER) for name in names if name not in text}
    shown = [style for style in styles.values() if style.decimal]
    shown = list({style.decimal: style for style in shown}.values())
    decided = []
    for name, style in styles.items():
        decimal = settled_decimal(text[name], style, shown, options)
        if decimal is None:
            raise ambiguity(name, style, options)
        if style.doubtful or style.decimal:
            decided.append(replace(style, decimal=decimal))
        columns[name] = Column(
            name, Kind.NUMBER, percent=style.percent, decimal=decimal, unit=style.unit
        )
    return columns, options.decimal or file_decimal(decided)


def parse_columns(
    cells: pl.DataFrame, columns: dict[str, Column], progress: Progress
) -> dict[str, Floats]:
    parsed = {}
    for done, series in enumerate(cells):
        progress.report(0.2 + 0.6 * done / cells.width, _TYPING)
        column = columns.get(series.name)
        readable = series.dtype == pl.String or series.dtype.is_numeric()
        if column and column.kind == Kind.NUMBER and readable:
            parsed[series.name] = read_only(
                parse_numbers(series, column.decimal, column.unit, progress)
            )
    return parsed


def describe_table(
    table: Table, styled: dict[str, Column], parsed: dict[str, Floats], progress: Progress
) -> Table:
    columns: list[Column] = []
    notices: list[Message] = []
    for done, cells in enumerate(table.cells):
        progress.report(0.8 + 0.2 * done / table.cells.width, _TYPING)
        start = styled.get(cells.name, Column(cells.name, Kind.TEXT))
        column, notice = describe_column(start, cells, parsed.get(cells.name))
        columns.append(column)
        notices += [notice] if notice else []
    kept = {c.name: parsed[c.name] for c in columns if c.kind == Kind.NUMBER}
    for values in kept.values():
        values.flags.writeable = False
    return replace(
        table,
        columns=in_context(columns, table.cells, parsed),
        notices=(*table.notices, *_briefly(notices)),
        parsed=kept,
    )


def _briefly(notices: list[Message]) -> list[Message]:
    """One notice for each column would bury the others."""
    if len(notices) <= 3:
        return notices
    return [
        message(
            "cells_not_numbers.summary",
            "In {columns} columns, {cells} cells are not numbers and count as missing, "
            "such as {examples} in “{column}”.",
            columns=len(notices),
            cells=sum(notice.values["n"] for notice in notices),
            examples=notices[0].values["examples"],
            column=notices[0].values["column"],
        )
    ]
