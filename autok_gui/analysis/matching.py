"""Find an analysis's columns in another table, and read them the same way there."""

import unicodedata
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import polars as pl

from autok_gui.analysis.result import Analysis
from autok_gui.arrays import Floats
from autok_gui.notices import UserError, counted, message
from autok_gui.progress import Progress
from autok_gui.tables.columns.edits import read_like
from autok_gui.tables.columns.numbers import currency_signs
from autok_gui.tables.columns.styles import column_style
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Column, Table


def match_columns(analysis: Analysis, table: Table) -> dict[str, str]:
    """The column of `table` for each one that was clustered on, where just one fits."""
    offered = [column.name for column in table.columns]
    needed = analysis.features.recipe.columns
    matches = {name: name for name in needed if name in offered}
    spare = [name for name in offered if name not in matches]
    unmatched = [name for name in needed if name not in matches]
    for name in unmatched:
        alike = [other for other in spare if _plain(other) == _plain(name)]
        rivals = [other for other in unmatched if _plain(other) == _plain(name)]
        if len(alike) == len(rivals) == 1:
            matches[name] = alike[0]
    return matches


def read_alike(
    analysis: Analysis, table: Table, names: Mapping[str, str], progress: Progress
) -> Table:
    """A few rows say less about their columns than the original did, so it has the last word."""
    _require_columns(analysis, table, names)
    for name in analysis.features.recipe.columns:
        old, new = analysis.table.column(name), table.column(names[name])
        table = read_like(table, new.name, analysis.table, name)
        if old.kind is Kind.NUMBER:
            table = _with_likelier_decimal(analysis.table.numbers(name), table, new.name, progress)
            _require_same_unit(analysis.table, old, table, table.column(new.name))
    return table


def _plain(name: str) -> str:
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(letter for letter in folded if not letter.isspace() and letter not in "_-")


def _with_column(table: Table, changed: Column) -> Table:
    columns = tuple(changed if each.name == changed.name else each for each in table.columns)
    parsed = {name: values for name, values in table.parsed.items() if name != changed.name}
    return replace(table, columns=columns, parsed=parsed)


def _with_likelier_decimal(known: Floats, table: Table, name: str, progress: Progress) -> Table:
    """Where 8.642 could be either, take the reading that is nearer the known values in size."""
    cells, column = table.cells[name], table.column(name)
    style = column_style(cells, progress) if cells.dtype == pl.String else None
    if not style or style.decimal or not style.doubtful:
        return table
    other = _with_column(table, replace(column, decimal="," if column.decimal == "." else "."))
    return min(table, other, key=lambda each: _orders_apart(known, each.numbers(name)))


def _orders_apart(known: Floats, values: Floats) -> float:
    """How many powers of ten lie between the two columns' usual sizes."""
    sizes = [np.abs(each[np.isfinite(each) & (each != 0)]) for each in (known, values)]
    if not all(map(len, sizes)):
        return 0.0
    return float(abs(np.log10(sizes[0]).mean() - np.log10(sizes[1]).mean()))


def _require_same_unit(original: Table, old: Column, table: Table, new: Column) -> None:
    before, now = _unit(original, old), _unit(table, new)
    differs = bool(before and now and before.rstrip("s") != now.rstrip("s"))
    if old.percent != new.percent:
        # 0.3 for 30% is the same value, but 30 is not.
        differs = _orders_apart(original.numbers(old.name), table.numbers(new.name)) > 1
    if differs:
        raise UserError(
            message(
                "units_differ",
                "“{column}” is written in other units than in the original table: {now} here, and "
                "{before} there. Convert it, then try again.",
                column=new.name,
                now=_example(table, new),
                before=_example(original, old),
            )
        )


def _unit(table: Table, column: Column) -> str:
    return column.unit or "".join(currency_signs(table.cells[column.name]))


def _example(table: Table, column: Column) -> str:
    return table.text(int(np.isfinite(table.numbers(column.name)).argmax()), column.name)


def _require_columns(analysis: Analysis, table: Table, names: Mapping[str, str]) -> None:
    offered, needed = {column.name for column in table.columns}, analysis.features.recipe.columns
    if missing := tuple(name for name in needed if names.get(name) not in offered):
        raise UserError(
            counted(
                "columns_missing",
                "“{name}” lacks a column that the groups were found on: {columns}. Add it, or "
                "say which column stands for it.",
                "“{name}” lacks {n} columns that the groups were found on: {columns}. Add them, "
                "or say which columns stand for them.",
                len(missing),
                name=table.name,
                columns=missing,
            )
        )
    chosen = [names[name] for name in needed]
    if len(set(chosen)) < len(chosen):
        raise UserError(
            message(
                "column_twice",
                "“{column}” cannot stand for two columns. Choose another for one of them.",
                column=max(chosen, key=chosen.count),
            )
        )
