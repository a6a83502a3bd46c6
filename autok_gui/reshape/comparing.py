"""Compare rows by their values, their shares, their shape, or their ratio to a column."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from autok_gui.arrays import Floats
from autok_gui.notices import UserError, message
from autok_gui.reshape.assay import log_cpm
from autok_gui.reshape.derived import DESCRIBES, Made, legible, numbers_column, table_of
from autok_gui.reshape.options import RowsAs
from autok_gui.reshape.plan import RowComparison
from autok_gui.tables.table import Table
from autok_gui.tables.unique_names import free_name

_KEPT = ("set_aside", "question", "short_name", "own_name", "label", "wording", "ignored")
_DIVISOR = message("divisor", "The other columns are divided by it.")
_NO_PART = message("divisor.no_part", "It is a subtotal, or no part of the total.")
_OUTSIDE_SERIES = message("outside_series", "It is no part of the shape over time.")


def compared(table: Table, how: RowComparison) -> tuple[Table, int]:
    """The table as it is clustered, and how many rows had nothing to divide by."""
    if how.rows_as is RowsAs.VALUES:
        return table, 0
    if how.rows_as in (RowsAs.SHARES, RowsAs.LOG_COUNTS):
        _refuse_negatives(table, how.columns)
    runs = [each.columns for each in how.parallel]
    runs.insert(0, tuple(name for name in how.columns if not any(name in run for run in runs)))
    divided, levels, scales = dict[str, Floats](), [], []
    for run in runs:
        sums, sizes, known = _row_sums(table, run)
        with np.errstate(divide="ignore", invalid="ignore"):
            # Value ÷ average, in a form that also holds for profits and temperatures below zero.
            level: Floats = sums / known
            scale: Floats = sizes / known
            if how.rows_as is not RowsAs.SHAPE:
                level = scale = table.numbers(how.divisor) if how.divisor else sums
            offset, scale = scale - level, np.where(scale > 0, scale, np.nan)
            divide = log_cpm if how.rows_as is RowsAs.LOG_COUNTS else np.divide
            divided |= {name: legible(divide(table.numbers(name) + offset, scale)) for name in run}
        levels.append(level)
        scales.append(scale)

    hourly = (each for each in (how.series, *how.parallel) if each and each.unit == "hour")
    short_names = {
        name: f"{series.measure} {label}".strip()
        for series in hourly
        for name, label in zip(series.columns, series.labels, strict=True)
    }
    made = []
    for column in table.columns:
        cells = table.cells[column.name]
        if column.name in divided:
            fields = {key: getattr(column, key) for key in _KEPT}
            fields["short_name"] = short_names.get(column.name, column.short_name)
            percent = how.rows_as in (RowsAs.SHARES, RowsAs.SHAPE)
            made.append(
                numbers_column(column.name, divided[column.name], percent=percent, **fields)
            )
        elif column.name == how.divisor:
            made.append(Made(replace(column, set_aside=_DIVISOR), cells))
        elif column.name in how.not_parts:
            made.append(Made(replace(column, set_aside=_NO_PART), cells))
        elif how.rows_as is RowsAs.SHAPE:
            made.append(Made(replace(column, set_aside=column.set_aside or _OUTSIDE_SERIES), cells))
        else:
            made.append(Made(column, cells))
    if how.divisor is None:
        made.append(_size_column(table, how.rows_as, levels[0]))
    return table_of(table, made, None), int(np.isnan(scales).any(axis=0).sum())


def _row_sums(table: Table, names: Sequence[str]) -> tuple[Floats, Floats, Floats]:
    """Of each row's values, of their sizes, and of how many are not blank."""
    sums, sizes, known = np.zeros((3, table.row_count))
    for name in names:
        values = table.numbers(name)
        known += ~np.isnan(values)
        values = np.nan_to_num(values)
        sums += values
        sizes += np.abs(values)
    return sums, sizes, known


def _size_column(table: Table, rows_as: RowsAs, level: Floats) -> Made:
    title = message("measure.row_total", "Row total")
    if rows_as is RowsAs.SHAPE:
        title = message("measure.row_average", "Average level")
    name = free_name(title.template, {column.name for column in table.columns})
    return numbers_column(name, legible(level), wording=title, set_aside=DESCRIBES)


def _refuse_negatives(table: Table, names: Sequence[str]) -> None:
    for name in names:
        if (lowest := np.fmin.reduce(table.numbers(name))) < 0:
            raise UserError(
                message(
                    "negative_shares",
                    "“{column}” has negative values, such as {value}, and those are no share of a "
                    "total. Leave that column out, or compare the rows by their values or shape.",
                    column=table.title(name),
                    value=float(lowest),
                )
            )
