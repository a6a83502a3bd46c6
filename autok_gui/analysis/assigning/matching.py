"""Find an analysis's columns in another table, and read them the same way there."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from operator import attrgetter

import numpy as np
import polars as pl

from autok_gui.analysis.result import Analysis
from autok_gui.arrays import Floats
from autok_gui.meaning.readings.evidence.periods import find_series, parallel_series
from autok_gui.notices import UserError, counted, message
from autok_gui.progress import Progress
from autok_gui.reshape.combining.parts import plain_name
from autok_gui.reshape.days import day_format
from autok_gui.reshape.plan import Series
from autok_gui.reshape.units import Units
from autok_gui.tables.columns.edits import read_like
from autok_gui.tables.columns.numbers import currency_signs
from autok_gui.tables.columns.styles import column_style
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Column, Table


def match_columns(analysis: Analysis, records: Table) -> dict[str, str]:
    """The column of `records` for each of the original's, where just one fits."""
    return match_among(analysis.units, analysis.units.records, records)


def match_among(units: Units, original: Table, table: Table) -> dict[str, str]:
    """By name, then by a like name or the user's own title, and periods by their order."""
    spare = {column.name: column for column in table.columns}
    matches = {c.name: spare.pop(c.name).name for c in original.columns if c.name in spare}
    for spelling in (attrgetter("name"), attrgetter("title")):
        offered, wanted = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
        for column in spare.values():
            offered[plain_name(spelling(column))].append(column.name)
        for column in original.columns:
            wanted[plain_name(spelling(column))] += [] if column.name in matches else [column.name]
        for plain, names in wanted.items():
            if len(names) == len(offered[plain]) == 1:
                matches[names[0]] = spare.pop(offered[plain][0]).name
    for series in filter(None, (units.series, *units.plan.comparison.parallel)):
        lacking = [name for name in series.columns if name not in matches]
        if lacking and lacking[0] in original.cells.columns:
            matches |= _later_periods(series, table)
    return matches


def _later_periods(series: Series, table: Table) -> dict[str, str]:
    """Next year's months stand for this year's, if they start at the same point in the year."""
    count = len(series.columns)
    numbers = [column.name for column in table.columns if column.kind is Kind.NUMBER]
    several = sorted(parallel_series(table, numbers), key=lambda s: s.measure != series.measure)
    later = find_series(table, numbers, count) or next(iter(several), None)
    if later is None or later.unit != series.unit:
        return {}
    for start in reversed(range(len(later.columns) - count + 1)):
        if later.seasons[start : start + 1] == series.seasons[:1]:
            return dict(zip(series.columns, later.columns[start:], strict=False))
    return {}


def read_alike(
    original: Units, table: Table, names: Mapping[str, str], progress: Progress
) -> Table:
    """A few rows say less about their columns than the original did, so it has the last word."""
    records, step = original.records, original.plan.step
    for name, new in names.items():
        old = records.column(name)
        is_label = old.kind in (Kind.IDENTIFIER, Kind.TEXT) or (step and name == step.per)
        is_open = "day_or_month" in table.column(new).meaning.evidence
        if step and (
            is_label or (old.kind is Kind.DATE and day_format(table, new) and not is_open)
        ):
            continue
        table = read_like(table, new, records, name)
        if old.kind is Kind.NUMBER:
            table = _with_likelier_decimal(records.numbers(name), table, new, progress)
            _require_same_unit(records, old, table, table.column(new))
    return table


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


def require_columns(needed: Sequence[str], table: Table, names: Mapping[str, str]) -> None:
    offered = {column.name for column in table.columns}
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
