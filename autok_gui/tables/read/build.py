"""From a grid of text to a table with names, kinds and numbers."""

from dataclasses import replace

import numpy as np
import polars as pl

from autok_gui.arrays import Floats, Ints
from autok_gui.notices import message
from autok_gui.progress import Progress
from autok_gui.tables.columns.describe import describe_table, parse_columns, styled_columns
from autok_gui.tables.kind import Kind
from autok_gui.tables.options import Outline, ReadOptions, Role, SourceRow, UnreadableTable
from autok_gui.tables.read.grid import CellGrid, NamedColumns, is_blank
from autok_gui.tables.read.layout.roles import PREVIEW_COLUMNS, PREVIEW_ROWS, RowRoles
from autok_gui.tables.read.layout.totals import find_totals
from autok_gui.tables.table import Column, Table, as_text
from autok_gui.tables.unique_names import unique_names

_LABEL_COLUMNS = 3


def table_from_grid(name: str, grid: CellGrid, progress: Progress) -> Table:
    layout = RowRoles(grid)
    try:
        layout.find_table(progress)
        return _table(name, layout, progress)
    except UnreadableTable as error:
        error.outline = layout.outline()
        raise


def table_from_columns(
    name: str, source: NamedColumns, options: ReadOptions, progress: Progress
) -> Table:
    cells, options = source.cells, ReadOptions(decimal=options.decimal)
    _check_has_rows(cells)
    cells = pl.DataFrame(dict(zip(unique_names(cells.columns), cells, strict=True)))
    text = {column.name: column for column in cells if column.dtype == pl.String}
    columns, decimal = styled_columns(cells.columns, text, options, progress)
    parsed = parse_columns(cells, columns, progress)
    outline = Outline(options, (), _first_rows(cells), source.complete)
    table = Table(name, cells, (), replace(options, decimal=decimal), outline=outline)
    return describe_table(table, columns, parsed, progress)


def _first_rows(cells: pl.DataFrame) -> tuple[SourceRow, ...]:
    part = cells[:PREVIEW_ROWS, :PREVIEW_COLUMNS]
    rows = pl.DataFrame(map(as_text, part)).fill_null("").rows()
    return (
        SourceRow(0, Role.HEADER, tuple(part.columns)),
        *(SourceRow(number, Role.DATA, row) for number, row in enumerate(rows, 1)),
    )


def _table(name: str, layout: RowRoles, progress: Progress) -> Table:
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
    columns, decimal = styled_columns(cells.columns, text, grid.options, progress)
    if stored is not None:
        cells = pl.DataFrame(_with_stored(c, stored[c.name], columns, progress) for c in cells)
    for place in grid.percent_columns & names.keys():
        if names[place] in columns:
            columns[names[place]] = replace(columns[names[place]], percent=True)
    parsed = parse_columns(cells, columns, progress)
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
    return describe_table(table, columns, parsed, progress)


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


def _totals(cells: pl.DataFrame, parsed: dict[str, Floats]) -> Ints:
    labels = []
    for column in cells[:, : _LABEL_COLUMNS + 2]:
        values = parsed.get(column.name)
        has_words = values is None or np.isnan(values).sum() > column.null_count()
        if column.dtype == pl.String and has_words:
            labels.append(column)
    return find_totals(labels[:_LABEL_COLUMNS], list(parsed.values()))
