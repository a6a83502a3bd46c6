"""Finish reading a column of numbers, and say what reading them took.

A style is settled on a sample. The whole column may hold a few cells that the sample missed.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from autok_gui.arrays import Floats
from autok_gui.notices import Message, counted, message
from autok_gui.progress import Progress
from autok_gui.tables.columns.cells import spread
from autok_gui.tables.columns.conventions import settle_notations
from autok_gui.tables.columns.missing_codes import codes_as_text, could_be_code
from autok_gui.tables.columns.notation import Notation, restated
from autok_gui.tables.columns.numbers import (
    currency_signs,
    has_percent_sign,
    means_missing,
    parse_numbers,
)
from autok_gui.tables.columns.zeros import ZEROS, written_as_zero
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Column, Table, read_only

_MIXED_PERCENT = message("mixed_percent", "It mixes percentages with amounts of another size.")
_NO_CELLS = pl.Series(dtype=pl.String)
_SAMPLE = 500
_MOST_NAMED = 3


def complete_numbers(
    column: Column, cells: pl.Series, values: Floats, progress: Progress
) -> tuple[Column, Floats]:
    if cells.dtype == pl.Duration:
        return replace(column, unit="s", notations=(Notation.DURATION,)), values
    if cells.dtype != pl.String:
        return column, values
    settled = _with_percent(_with_rare_notations(column, cells, values), cells, values)
    if (settled.notations, settled.unit) != (column.notations, column.unit):
        values = read_only(
            parse_numbers(cells, settled.decimal, settled.unit, progress, settled.notations)
        )
    return settled, values


def unread_cells(cells: pl.Series, values: Floats) -> pl.Series:
    """The cells that hold something, but no number."""
    rows = np.flatnonzero(np.isnan(values))
    if len(rows) == cells.null_count():
        return _NO_CELLS
    unread = cells.gather(rows).drop_nulls().cast(pl.String).str.strip_chars()
    return unread.filter(unread != "")


def _with_rare_notations(column: Column, cells: pl.Series, values: Floats) -> Column:
    unread = unread_cells(cells, values)
    if len(unread):
        unread = unread.filter(unread.str.contains(r"\d")).unique().sort()
        unread = unread.filter(~means_missing(unread))
    if unread.is_empty():
        return column
    rows = np.flatnonzero(~np.isnan(values))
    read, odd = cells.gather(rows[spread(len(rows), _SAMPLE)]), spread(len(unread), _SAMPLE // 10)
    sample = pl.concat([read, unread.gather(odd)])
    zeros = tuple(each for each in column.notations if each in ZEROS)
    measured = sample.filter(~written_as_zero(sample, zeros)) if zeros else sample
    notations, unit = settle_notations(column.name, measured.to_list())
    notations += zeros
    before = parse_numbers(sample, column.decimal, column.unit, None, column.notations)
    after = parse_numbers(sample, column.decimal, unit, None, notations)
    # One 1:30 among plain numbers does not make them seconds.
    same_kind = (Notation.DURATION in notations) == (Notation.DURATION in column.notations)
    better = same_kind and after.count() > before.count()
    return replace(column, notations=notations, unit=unit) if better else column


def _with_percent(column: Column, cells: pl.Series, values: Floats) -> Column:
    """Beside 30%, a cell without the sign is 30 or 0.3: whichever is the same amount."""
    marked = has_percent_sign(cells)
    if not marked.any():
        return column
    usable = np.isfinite(values) & (values != 0)
    signed, bare = values[usable & marked.to_numpy()], values[usable & ~marked.to_numpy()]
    if not len(signed) or not len(bare) or all(map(could_be_code, np.unique(bare[:_SAMPLE]))):
        return column
    orders_apart = np.log10(np.median(np.abs(bare)) / np.median(np.abs(signed)))
    if orders_apart > 3.5 or currency_signs(cells):  # 10% off, or 5,000 or $5 off
        return replace(column, set_aside=_MIXED_PERCENT)
    if orders_apart <= 1:
        return column
    return replace(column, percent=True, notations=(*column.notations, Notation.BARE_PERCENT))


def codes_notices(columns: Iterable[Column]) -> Iterator[Message]:
    coded = [column for column in columns if column.missing_codes and column.kind == Kind.NUMBER]
    codes = codes_as_text({code for column in coded for code in column.missing_codes})
    if coded:
        yield counted(
            "missing_codes",
            "In {columns}, {codes} is taken for a code that means “no value”, and counts as "
            "missing.",
            "In {columns}, {codes} are taken for codes that mean “no value”, and count as missing.",
            len(codes),
            columns=_named(coded),
            codes=codes,
        )


def notation_notices(table: Table) -> Iterator[Message]:
    """One notice for each notation whose reading the user might not expect."""
    noted = [column for column in table.columns if column.notations and column.kind == Kind.NUMBER]
    if summed := [column for column in noted if Notation.BLANK in column.notations]:
        yield message(
            "blanks_are_zero",
            "In {columns}, a blank is read as 0: there was nothing to add up.",
            columns=_named(summed),
        )
    for notation in Notation:
        columns = [column for column in noted if notation in column.notations]
        row = _example_row(table, columns[0], notation) if columns else None
        if row is None:
            continue
        name = columns[0].name
        cell, value = table.text(row, name).strip()[:30], float(table.numbers(name)[row])
        if notice := _about(notation, _named(columns), cell, value, columns[0].unit):
            yield notice


def _example_row(table: Table, column: Column, notation: Notation) -> int | None:
    cells, values = table.cells[column.name], table.numbers(column.name)
    if cells.dtype != pl.String:
        return None
    if notation == Notation.BARE_PERCENT:
        return int(np.argmax(~has_percent_sign(cells).to_numpy() & (np.abs(values) > 0)))
    others = [each for each in column.notations if each != notation]
    head = cells.head(200 * _SAMPLE)
    needy = parse_numbers(head, column.decimal, column.unit, None, others).is_null().to_numpy()
    for row in np.flatnonzero(needy & np.isfinite(values[: len(head)]))[:_SAMPLE].tolist():
        if notation != Notation.UNIT or restated(cells[row], {notation}, column.unit).factor != 1:
            return int(row)
    return None


def _about(
    notation: Notation, columns: tuple[str | Message, ...], cell: str, value: float, unit: str
) -> Message | None:
    example = {"columns": columns, "cell": cell, "value": f"{value:,.12g}"}
    match notation:
        case Notation.FLAG:
            return message(
                "flags_dropped",
                "In {columns}, notes beside the numbers are ignored: “{cell}” is {value}.",
                **example,
            )
        case Notation.LIMIT:
            return message(
                "limits_used",
                "In {columns}, a limit counts as the value: “{cell}” is {value}.",
                **example,
            )
        case Notation.RANGE:
            return message(
                "ranges_used",
                "In {columns}, a range counts as its middle: “{cell}” is {value}.",
                **example,
            )
        case Notation.PRESSURE:
            return message(
                "both_pressures",
                "In {columns}, the upper pressure counts. The lower one has a column of its own.",
                columns=columns,
            )
        case Notation.TRIANGLE:
            return message(
                "triangle_minus",
                "In {columns}, a triangle is read as a minus: “{cell}” is {value}.",
                **example,
            )
        case Notation.UNIT:
            return message(
                "units_converted",
                "In {columns}, other units are converted: “{cell}” is {value} {unit}.",
                **example,
                unit=unit,
            )
        case Notation.DURATION:
            return message(
                "durations",
                "In {columns}, times are read as durations: “{cell}” is {value} seconds.",
                **example,
            )
        case Notation.UNDETECTED | Notation.DASH:
            return message(
                "read_as_zero",
                "In {columns}, “{cell}” is read as 0, and not as missing.",
                columns=columns,
                cell=cell,
            )
        case Notation.BARE_PERCENT:
            return message(
                "bare_percent",
                "In {columns}, numbers without a % sign are percentages too: “{cell}” is {cell}%.",
                columns=columns,
                cell=cell,
            )
    return None


def unread_notices(unread: dict[str, pl.Series]) -> Iterator[Message]:
    """`unread` has the cells that count as missing, by column."""
    examples = {
        name: tuple(f"“{cell[:30]}”" for cell in cells.unique(maintain_order=True).head(3))
        for name, cells in list(unread.items())[:_MOST_NAMED]
    }
    if len(unread) > _MOST_NAMED:  # one notice for each column would bury the others
        first = next(iter(unread))
        yield message(
            "cells_not_numbers.summary",
            "In {columns} columns, {cells} cells are not numbers and count as missing, "
            "such as {examples} in “{column}”.",
            columns=len(unread),
            cells=sum(map(len, unread.values())),
            examples=examples[first],
            column=first,
        )
        return
    for name, cells in unread.items():
        yield counted(
            "cells_not_numbers",
            "In “{column}”, one cell is not a number and counts as missing: {examples}.",
            "In “{column}”, {n} cells are not numbers and count as missing, such as {examples}.",
            len(cells),
            column=name,
            examples=examples[name],
        )


def _named(columns: Sequence[Column]) -> tuple[str | Message, ...]:
    if len(columns) <= _MOST_NAMED:
        return tuple(f"“{column.title}”" for column in columns)
    rest = len(columns) - _MOST_NAMED + 1
    others = message("other_columns", "{count} other columns", count=rest)
    return (*_named(columns[: _MOST_NAMED - 1]), others)
