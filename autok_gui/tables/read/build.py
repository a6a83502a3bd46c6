"""From a file's cells to a table with names, kinds and numbers."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl

from autok_gui.arrays import Floats, Ints
from autok_gui.notices import Message, message
from autok_gui.progress import Progress
from autok_gui.tables.columns.describe import describe_table, parse_columns, styled_columns
from autok_gui.tables.kind import Kind
from autok_gui.tables.options import ReadOptions, Role, UnreadableTable
from autok_gui.tables.read.grid import CellGrid, NamedColumns, is_blank
from autok_gui.tables.read.layout.filling import copied_from, ditto_sources, with_merges_filled
from autok_gui.tables.read.layout.roles import RowRoles
from autok_gui.tables.read.layout.sections import section_columns
from autok_gui.tables.read.layout.totals import weigh_totals
from autok_gui.tables.read.outline import outline_of_columns, outline_of_grid
from autok_gui.tables.read.row_notices import doubtful_rows, row_notices
from autok_gui.tables.table import Column, Table
from autok_gui.tables.unique_names import unique_names

_LABEL_COLUMNS = 3  # a total's name is in one of the first few columns of words


def table_from_grid(name: str, grid: CellGrid, progress: Progress) -> Table:
    roles = RowRoles(with_merges_filled(grid))
    try:
        roles.find_table(progress)
        return _GridTable(roles, progress).build(name)
    except UnreadableTable as error:
        error.outline = outline_of_grid(roles)
        raise


def table_from_columns(
    name: str, source: NamedColumns, options: ReadOptions, progress: Progress
) -> Table:
    cells, options = source.cells, ReadOptions(encoding=source.encoding, decimal=options.decimal)
    _check_has_rows(cells)
    names = dict(zip(cells.columns, unique_names(cells.columns), strict=True))
    cells = _renamed(cells, names)
    text = {column.name: column for column in cells if column.dtype == pl.String}
    columns, decimal = styled_columns(cells.columns, text, options, progress)
    _add_facts(columns, {names[old]: facts for old, facts in source.facts.items()})
    parsed = parse_columns(cells, columns, progress)
    outline = outline_of_columns(cells, options, source.complete)
    table = Table(name, cells, (), replace(options, decimal=decimal), source.notices, outline)
    return describe_table(table, columns, parsed, progress)


class _GridTable:
    """The data rows of a grid on their way to a table."""

    def __init__(self, roles: RowRoles, progress: Progress) -> None:
        self._roles, self._grid, self._progress = roles, roles.grid, progress
        cells = roles.data(self._grid.cells)
        _check_has_rows(cells)
        kept = {c.name: n for c, n in zip(cells, roles.names, strict=True) if n or not _is_empty(c)}
        self._names = dict(zip(kept, unique_names(list(kept.values())), strict=True))
        self._cells = _renamed(cells, self._names)
        stored = self._grid.stored_numbers
        self._stored = None if stored is None else _renamed(roles.data(stored), self._names)
        hidden = self._grid.appearance.hidden_columns
        self._hidden = {name for place, name in self._names.items() if int(place) in hidden}
        self._notices: list[Message] = []
        self._dittos: dict[str, Ints] = {}  # by column, the row that each cell is taken from

    def build(self, name: str) -> Table:
        if self._grid.options.fill_down:
            self._fill_dittos()
        columns, decimal = self._settle_styles()
        parsed = parse_columns(self._cells, columns, self._progress)
        rows = self._roles.rows(Role.DATA)
        self._mark_totals(parsed.values)
        if self._grid.options.skip_hidden_rows:  # only now, since totals count hidden rows too
            self._roles.leave_out(self._roles.hidden(), Role.HIDDEN)
        keep = np.isin(rows, self._roles.rows(Role.DATA), kind="table")
        cells = self._cells
        if not keep.all():
            cells = cells.filter(keep)
            _check_has_rows(cells)
            parsed = parsed.only(keep)
        table = Table(
            name,
            cells,
            (),
            replace(self._grid.options, decimal=decimal),
            (*row_notices(self._roles), *self._notices),
            replace(outline_of_grid(self._roles), doubtful=doubtful_rows(self._roles)),
            hidden_rows=tuple(np.flatnonzero(self._roles.hidden()).tolist()),
            # A name that stood only on a row that is left out would be lost, so it is exported.
            carried_down={
                name: (keep[source] & (source != np.arange(len(source))))[keep]
                for name, source in self._dittos.items()
            },
        )
        return describe_table(table, columns, parsed, self._progress)

    def _fill_dittos(self) -> None:
        sources = self._dittos = ditto_sources(self._cells)
        if sources:
            self._cells = copied_from(self._cells, sources)
            self._stored = None if self._stored is None else copied_from(self._stored, sources)
            self._notices.append(
                message(
                    "filled_down",
                    "Names that are written once were copied to the blank cells under them, "
                    "in {columns}.",
                    columns=tuple(f"“{name}”" for name in sources),
                )
            )

    def _settle_styles(self) -> tuple[dict[str, Column], str | None]:
        cells, stored, progress = self._cells, self._stored, self._progress
        text = {column.name: column for column in cells}
        for flags in () if stored is None else stored:
            if flags.any():
                text[flags.name] = text[flags.name].filter(~flags)
                if not text[flags.name].count():
                    del text[flags.name]
        columns, decimal = styled_columns(cells.columns, text, self._grid.options, progress)
        if stored is not None:
            self._cells = pl.DataFrame(
                _with_stored(column, stored[column.name], columns, progress) for column in cells
            )
        facts = {name: self._facts(int(at), name in columns) for at, name in self._names.items()}
        _add_facts(columns, facts)
        return columns, decimal

    def _facts(self, at: int, numeric: bool) -> dict[str, Any]:
        appearance = self._grid.appearance
        facts = {
            "percent": numeric and appearance.is_percent(at),
            "hidden": at in appearance.hidden_columns,
            **self._roles.facts.get(at, {}),
        }
        return {key: fact for key, fact in facts.items() if fact}

    def _mark_totals(self, parsed: dict[str, Floats]) -> None:
        labels = _label_columns(self._cells, parsed)
        gaps = self._roles.gaps()
        subtotals = weigh_totals(self._roles.evidence, labels, list(parsed.values()), gaps)
        self._roles.leave_out(self._roles.evidence.left_out, Role.TOTAL)
        if self._grid.options.fill_down:
            shown = [column for column in labels if column.name not in self._hidden]
            added = section_columns(self._cells, shown, subtotals, gaps)
            self._cells = self._cells.hstack(added)
            self._notices += [
                message(
                    "section_column",
                    "The new column “{column}” holds the name of each row's heading or subtotal.",
                    column=column.name,
                )
                for column in added
            ]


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
    return pl.DataFrame([frame.get_column(old).alias(new) for old, new in names.items()])


def _add_facts(columns: dict[str, Column], facts: Mapping[str, Mapping[str, Any]]) -> None:
    """`facts` are fields of `Column` that the file itself states."""
    for name, fields in facts.items():
        if fields:
            columns[name] = replace(columns.get(name, Column(name, Kind.TEXT)), **fields)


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


def _label_columns(cells: pl.DataFrame, parsed: dict[str, Floats]) -> list[pl.Series]:
    labels = []
    for column in cells[:, : _LABEL_COLUMNS + 2]:
        values = parsed.get(column.name)
        has_words = values is None or np.isnan(values).sum() > column.null_count()
        if column.dtype == pl.String and has_words:
            labels.append(column)
    return labels[:_LABEL_COLUMNS]
