"""From a grid of text to a table with names, kinds and numbers."""

from dataclasses import replace

import numpy as np
import polars as pl

from autok_gui.arrays import Floats, Ints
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
from autok_gui.tables.options import ReadOptions, Role, UnreadableTable
from autok_gui.tables.read.grid import Grid, is_blank
from autok_gui.tables.read.layout.header import unique_names
from autok_gui.tables.read.layout.roles import Layout
from autok_gui.tables.read.layout.totals import find_totals
from autok_gui.tables.table import Column, Table, read_only

_TYPING = message("typing", "Looking at the columns")
_LABEL_COLUMNS = 3


def table_from_grid(name: str, grid: Grid, progress: Progress) -> Table:
    layout = Layout(grid)
    try:
        layout.find_table(progress)
        return _table(name, layout, progress)
    except UnreadableTable as error:
        error.outline = layout.outline()
        raise


def table_from_frame(
    name: str, cells: pl.DataFrame, options: ReadOptions, progress: Progress
) -> Table:
    """For a source whose names and types are given, such as Parquet."""
    _check_has_rows(cells)
    cells = pl.DataFrame(dict(zip(unique_names(cells.columns), cells, strict=True)))
    text = {column.name: column for column in cells if column.dtype == pl.String}
    columns, decimal = _styled(cells.columns, text, options, progress)
    parsed = _parsed(cells, columns, progress)
    return _described(
        Table(name, cells, (), replace(options, decimal=decimal)), columns, parsed, progress
    )


def _table(name: str, layout: Layout, progress: Progress) -> Table:
    grid = layout.grid
    progress.check()
    cells = layout.data(grid.cells)
    _check_has_rows(cells)
    kept = {c.name: n for c, n in zip(cells, layout.names, strict=True) if n or not _is_empty(c)}
    names = dict(zip(kept, unique_names(list(kept.values())), strict=True))
    cells = _renamed(cells, names)
    stored = (
        None if grid.stored_numbers is None else _renamed(layout.data(grid.stored_numbers), names)
    )
    text = {c.name: c if stored is None else c.filter(~stored[c.name]) for c in cells}
    if stored is not None:
        text = {
            key: column for key, column in text.items() if not stored[key].any() or column.count()
        }
    columns, decimal = _styled(cells.columns, text, grid.options, progress)
    if stored is not None:
        cells = pl.DataFrame(_with_stored(c, stored[c.name], columns, progress) for c in cells)
    for place in grid.percent_columns & names.keys():
        if names[place] in columns:
            columns[names[place]] = replace(columns[names[place]], percent=True)
    parsed = _parsed(cells, columns, progress)
    totals = _totals(cells, parsed)
    if len(totals):
        rows = layout.rows(Role.DATA)
        layout.mark(rows[totals], Role.TOTAL)
        keep = np.isin(rows, layout.rows(Role.DATA), kind="table")
        cells = cells.filter(keep)
        _check_has_rows(cells)
        parsed = {key: values[keep] for key, values in parsed.items()}
    options = replace(grid.options, decimal=decimal)
    notices = (*grid.notices, *layout.notices())
    table = Table(name, cells, (), options, notices, layout.outline())
    return _described(table, columns, parsed, progress)


def _check_has_rows(cells: pl.DataFrame) -> None:
    if cells.is_empty():
        raise UnreadableTable(
            message(
                "no_rows",
                "This table has column names but no rows. If it came from a filter or a search, "
                "save it again with some rows in it.",
            )
        )


def _is_empty(cells: pl.Series) -> bool:
    return is_blank(cells.drop_nulls()).all()


def _renamed(frame: pl.DataFrame, names: dict[str, str]) -> pl.DataFrame:
    return pl.DataFrame([frame[old].alias(new) for old, new in names.items()])


def _styled(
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


def _with_stored(
    cells: pl.Series, stored: pl.Series, columns: dict[str, Column], progress: Progress
) -> pl.Series:
    """A workbook's numbers stay numbers or, among text, are written in the style of that text."""
    progress.check()
    count = stored.sum()
    if count and count == cells.count():
        whole = cells.cast(pl.Int64, strict=False)
        return whole if whole.count() == count else cells.cast(pl.Float64)
    if count > cells.count() / 2:
        columns.setdefault(cells.name, Column(cells.name, Kind.NUMBER))
    if count and cells.name in columns and columns[cells.name].decimal == ",":
        return cells.str.replace(".", ",", literal=True).zip_with(stored, cells)
    return cells


def _parsed(
    cells: pl.DataFrame, columns: dict[str, Column], progress: Progress
) -> dict[str, Floats]:
    parsed = {}
    for done, series in enumerate(cells):
        progress.report(0.2 + 0.6 * done / cells.width, _TYPING)
        column = columns.get(series.name)
        if column and (series.dtype == pl.String or series.dtype.is_numeric()):
            parsed[series.name] = read_only(
                parse_numbers(series, column.decimal, column.unit, progress)
            )
    return parsed


def _totals(cells: pl.DataFrame, parsed: dict[str, Floats]) -> Ints:
    labels = []
    for column in cells[:, : _LABEL_COLUMNS + 2]:
        values = parsed.get(column.name)
        has_words = values is None or np.isnan(values).sum() > column.null_count()
        if column.dtype == pl.String and has_words:
            labels.append(column)
    return find_totals(labels[:_LABEL_COLUMNS], list(parsed.values()))


def _described(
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
            "cells_not_numbers",
            "In {columns} columns, {cells} cells are not numbers and count as missing, "
            "such as {examples} in “{column}”.",
            columns=len(notices),
            cells=sum(notice.values["n"] for notice in notices),
            examples=notices[0].values["examples"],
            column=notices[0].values["column"],
        )
    ]
