"""Compare rows by their values, their shares, their shape, or their ratio to a column."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from autok_gui.arrays import Floats
from autok_gui.notices import UserError, message
from autok_gui.reshape.derived import DESCRIBES, Made, legible, numbers_column, table_of
from autok_gui.reshape.leading_series import leading_series
from autok_gui.reshape.levels import levels_hold_groups, size_hides_shapes
from autok_gui.reshape.options import ReshapeOptions, RowsAs
from autok_gui.reshape.plan import RowComparison, Series
from autok_gui.reshape.series import FEWEST_PERIODS, find_series
from autok_gui.reshape.totals import parts_and_totals
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Table
from autok_gui.tables.unique_names import free_name

_FEWEST_FOR_A_SHAPE = 3
_DIVISOR = message("divisor", "The other columns are divided by it.")
_NO_PART = message("divisor.no_part", "It is a subtotal, or no part of the total.")
_OUTSIDE_SERIES = message("outside_series", "It is no part of the shape over time.")


def plan_comparison(table: Table, columns: Sequence[str], asked: ReshapeOptions) -> RowComparison:
    """`columns` are those that the user, or else AutoK, chose to find groups in."""
    numbers = [name for name in columns if table.column(name).kind is Kind.NUMBER]
    match asked.rows_as:
        case RowsAs.SHARES:
            return _shares(table, numbers)
        case RowsAs.RATIO:
            return _ratios(table, numbers, asked.divisor)
        case RowsAs.SHAPE:
            return _shape(table, numbers)
    series = find_series(table, numbers, FEWEST_PERIODS)
    shape = asked.rows_as is RowsAs.AUTO and (series or _hidden_by_size(table, columns, numbers))
    if shape and not levels_hold_groups(table, shape.columns):
        return RowComparison(RowsAs.SHAPE, shape.columns, series=shape)
    return RowComparison(series=series)


def _hidden_by_size(table: Table, columns: Sequence[str], numbers: list[str]) -> Series | None:
    """A less obvious series, whose values would only cut the rows into large and small."""
    series = leading_series(table, numbers) if len(numbers) == len(columns) else None
    return series if series and size_hides_shapes(table, series.columns) else None


def _shape(table: Table, numbers: list[str]) -> RowComparison:
    if len(numbers) < _FEWEST_FOR_A_SHAPE:
        raise UserError(
            message("no_shape", "A shape needs at least three columns of numbers. Choose more.")
        )
    series = find_series(table, numbers, _FEWEST_FOR_A_SHAPE) or leading_series(table, numbers)
    series = series or Series(tuple(numbers), tuple(map(table.title, numbers)), "step")
    return RowComparison(RowsAs.SHAPE, series.columns, series=series)


def _shares(table: Table, numbers: list[str]) -> RowComparison:
    amounts = [name for name in numbers if not table.column(name).percent] or numbers
    parts, total, others = parts_and_totals(table, amounts) if amounts else ([], None, [])
    if len(parts) < 2:
        raise UserError(
            message("no_shares", "Shares need at least two columns of numbers. Choose more.")
        )
    series = find_series(table, parts, FEWEST_PERIODS)
    return RowComparison(RowsAs.SHARES, tuple(parts), total, series, tuple(others))


def _ratios(table: Table, numbers: list[str], divisor: str | None) -> RowComparison:
    if divisor is None or table.column(divisor).kind is not Kind.NUMBER:
        raise UserError(message("no_divisor", "Choose a column of numbers to divide by."))
    parts = [name for name in numbers if name != divisor and not table.column(name).percent]
    if not parts:
        raise UserError(
            message(
                "nothing_to_divide",
                "There is no other column of numbers to divide by “{column}”. Choose some.",
                column=table.title(divisor),
            )
        )
    return RowComparison(
        RowsAs.RATIO, tuple(parts), divisor, find_series(table, parts, FEWEST_PERIODS)
    )


def compared(table: Table, how: RowComparison) -> tuple[Table, int]:
    """The table as it is clustered, and how many rows had nothing to divide by."""
    if how.rows_as is RowsAs.VALUES:
        return table, 0
    if how.rows_as is RowsAs.SHARES:
        _refuse_negatives(table, how.columns)
    sums, sizes, known = _row_sums(table, how.columns)
    with np.errstate(divide="ignore", invalid="ignore"):
        offset: Floats | float = 0.0
        if how.rows_as is RowsAs.SHAPE:
            # Value ÷ average, in a form that also holds for profits and temperatures below zero.
            level: Floats = sums / known
            scale: Floats = sizes / known
            offset = scale - level
        else:
            level = scale = table.numbers(how.divisor) if how.divisor else sums
        scale = np.where(scale > 0, scale, np.nan)
        divided = {name: legible((table.numbers(name) + offset) / scale) for name in how.columns}

    made = []
    for column in table.columns:
        cells = table.cells[column.name]
        if column.name in divided:
            kept = (
                "set_aside",
                "question",
                "short_name",
                "own_name",
                "label",
                "wording",
                "ignored",
            )
            fields = {key: getattr(column, key) for key in kept}
            percent = how.rows_as is not RowsAs.RATIO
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
        made.append(_size_column(table, how.rows_as, level))
    return table_of(table, made, None), int(np.isnan(scale).sum())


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
