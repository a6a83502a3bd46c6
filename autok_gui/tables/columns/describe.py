"""The three steps from cells to a table with kinds: settle styles, parse numbers, describe.

A reader looks for total rows between the last two, which is why they are apart.
"""

from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
import polars as pl

from autok_gui.arrays import Bools, Floats
from autok_gui.meaning.choosing import choose_columns
from autok_gui.meaning.kinds import with_meanings
from autok_gui.notices import message
from autok_gui.progress import Progress
from autok_gui.tables.columns.amounts import (
    codes_notices,
    complete_numbers,
    notation_notices,
    unread_cells,
    unread_notices,
)
from autok_gui.tables.columns.answers import holds_lists, stray_notices, with_shared_scales
from autok_gui.tables.columns.blank_zeros import with_blank_zeros
from autok_gui.tables.columns.blocks import with_options, with_rankings
from autok_gui.tables.columns.date_notices import date_notices
from autok_gui.tables.columns.detect import describe_column, with_mostly_empty
from autok_gui.tables.columns.missing_codes import find_missing_codes
from autok_gui.tables.columns.near_numbers import near_number_notices
from autok_gui.tables.columns.notation import Notation
from autok_gui.tables.columns.numbers import parse_numbers, parse_plain_columns
from autok_gui.tables.columns.pressures import with_lower_pressures
from autok_gui.tables.columns.routing import routing_notices, with_routing
from autok_gui.tables.columns.shared_order import order_notices, with_inferred_scales
from autok_gui.tables.columns.styles import (
    Style,
    ambiguity,
    column_style,
    file_decimal,
    settled_decimal,
)
from autok_gui.tables.columns.titles import with_short_titles
from autok_gui.tables.columns.unanswered import with_zero_for_no_answer
from autok_gui.tables.kind import Kind
from autok_gui.tables.options import ReadOptions
from autok_gui.tables.table import Column, Table, as_text, read_only, without_codes

_MOST_NOTICES = 3
_TYPING = message("typing", "Looking at the columns")


def styled_columns(
    names: list[str], text: dict[str, pl.Series], options: ReadOptions, progress: Progress
) -> tuple[dict[str, Column], str | None]:
    """A first `Column` for all that may be numbers, and the file's decimal mark if it has one."""
    styles: dict[str, Style] = {}
    lists = {}
    for done, (name, cells) in enumerate(text.items()):
        progress.report(0.2 * done / len(text), _TYPING)
        style = column_style(cells, progress)
        # 1,3 in a list of ticked options must not settle the decimal mark.
        if style and not holds_lists(cells):
            styles[name] = style
        elif style:
            lists[name] = Column(name, Kind.CHOICES)
    columns = {name: Column(name, Kind.NUMBER) for name in names if name not in text} | lists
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
            name,
            Kind.NUMBER,
            percent=style.percent,
            decimal=decimal,
            unit=style.unit,
            notations=style.notations,
        )
    return columns, options.decimal or file_decimal(decided)


@dataclass(frozen=True, eq=False)
class Parsed:
    values: dict[str, Floats]
    plain: frozenset[str]  # the columns of bare numbers, which need no second look at their cells

    def only(self, rows: Bools) -> "Parsed":
        return Parsed({name: values[rows] for name, values in self.values.items()}, self.plain)


def parse_columns(cells: pl.DataFrame, columns: dict[str, Column], progress: Progress) -> Parsed:
    usual = [
        series
        for series in cells
        if series.dtype == pl.String and (column := columns.get(series.name))
        if column.kind == Kind.NUMBER and column.decimal == "." and not column.notations
    ]
    plain, parsed = parse_plain_columns(usual, progress), {}
    for done, series in enumerate(cells):
        progress.report(0.2 + 0.6 * done / cells.width, _TYPING)
        column = columns.get(series.name)
        readable = series.dtype == pl.String or series.dtype.is_numeric()
        if series.name in plain:
            parsed[series.name] = read_only(plain[series.name])
        elif column and column.kind == Kind.NUMBER and readable:
            parsed[series.name] = read_only(
                parse_numbers(series, column.decimal, column.unit, progress, column.notations)
            )
        elif series.dtype == pl.Duration:
            parsed[series.name] = read_only(series.dt.total_microseconds() / 1e6)
    return Parsed(parsed, frozenset(plain))


def describe_table(
    table: Table, styled: dict[str, Column], numbers_read: Parsed, progress: Progress
) -> Table:
    """`table` has only its cells so far. `styled` may also hold what the file says of a column."""
    cells, parsed = table.cells.to_dict(), dict(numbers_read.values)
    started = {name: styled.get(name, Column(name, Kind.TEXT)) for name in cells}
    for name, values in parsed.items():
        if name not in numbers_read.plain:
            started[name], parsed[name] = complete_numbers(
                started[name], cells[name], values, progress
            )
    for name, column in with_blank_zeros(started, cells, parsed).items():
        started[name] = column
        parsed[name] = read_only(
            parse_numbers(cells[name], column.decimal, column.unit, progress, column.notations)
        )
    for name, codes in _missing_codes(started, cells, parsed).items():
        started[name] = replace(started[name], missing_codes=codes)

    columns = []
    for done, (name, column) in enumerate(started.items()):
        progress.report(0.8 + 0.2 * done / len(cells), _TYPING)
        columns.append(describe_column(column, cells[name], parsed.get(name)))
    meant = {c.name: without_codes(c, parsed[c.name]) for c in columns if c.name in parsed}
    columns = with_inferred_scales(with_shared_scales(with_short_titles(columns), cells), cells)
    columns = with_rankings(with_options(columns, cells, meant), cells, meant)
    meant = {c.name: meant[c.name] for c in columns if c.kind == Kind.NUMBER}
    table = with_meanings(replace(table, columns=tuple(columns), parsed=meant))
    numbers = list(table.parsed)
    table = replace(table, columns=tuple(with_mostly_empty(table.columns, table.row_count)))
    table = with_lower_pressures(with_routing(replace(table, columns=choose_columns(table))))

    unread = {name: unread_cells(cells[name], parsed[name]) for name in numbers}
    ordered = (column for column in table.columns if column.kind == Kind.ORDERED)
    strays = (notice for column in ordered for notice in stray_notices(column, cells[column.name]))
    notices = (
        *date_notices(table),
        *routing_notices(table),
        *order_notices(table),
        *codes_notices(table.columns),
        *unread_notices({table.title(name): each for name, each in unread.items() if len(each)}),
        *notation_notices(table),
        *islice(near_number_notices(table), _MOST_NOTICES),
        *islice(strays, _MOST_NOTICES),
    )
    return replace(table, notices=(*table.notices, *notices))


def _missing_codes(
    columns: dict[str, Column], cells: dict[str, pl.Series], parsed: dict[str, Floats]
) -> dict[str, tuple[float, ...]]:
    """Beyond those that the file declares. A duration of 1:39 is no 99."""
    plain = {
        name: without_codes(columns[name], values)
        for name, values in parsed.items()
        if Notation.DURATION not in columns[name].notations
    }
    titles = {name: columns[name].title for name in plain}
    found = find_missing_codes(plain, titles)
    answers = plain | {
        name: without_codes(replace(columns[name], missing_codes=codes), plain[name])
        for name, codes in found.items()
    }
    for name in with_zero_for_no_answer(answers, titles):
        found[name] = tuple(sorted({0.0, *found.get(name, ())}))
    # Nobody writes a code as $99 or as 99 kg.
    for name, codes in found.items():
        rows = [int(np.argmax(plain[name] == code)) for code in codes]
        written = as_text(cells[name].gather(rows)).str.contains(r"[\p{Sc}\p{L}%]")
        found[name] = tuple(
            code for code, dressed in zip(codes, written, strict=True) if not dressed
        )
    return found
