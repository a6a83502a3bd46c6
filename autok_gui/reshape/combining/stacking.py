"""Exports with the same columns, one under another."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl

from autok_gui.notices import Message, counted, message
from autok_gui.progress import Progress
from autok_gui.reshape.combining.parts import (
    event_date,
    likeness,
    notices_of,
    plain_name,
    quoted,
    stem,
)
from autok_gui.reshape.combining.shared_rows import shared_rows
from autok_gui.reshape.derived import DESCRIBES
from autok_gui.tables.columns.dates import DAY_FIRST, MONTH_FIRST, read_days
from autok_gui.tables.kind import Kind
from autok_gui.tables.meaning import Meaning, Role
from autok_gui.tables.options import ReadOptions
from autok_gui.tables.read.build import table_from_columns
from autok_gui.tables.read.grid import NamedColumns
from autok_gui.tables.table import Column, Table, as_text
from autok_gui.tables.unique_names import free_name
from autok_gui.tables.write.source_cells import with_labels

ALIKE = 0.6  # of the columns that either has
_SOURCE = "Source table"
_FROM_THE_FILE = (
    *("hidden", "label", "value_labels", "declared_missing", "declared_missing_text"),
    *("measure", "spss_format", "declared_weight", "own_name"),
)

Found = list[tuple[Table, Column] | None]  # one column, in each part that has it


def misfit(table: Table, other: Table) -> Message | None:
    """Why `other` cannot go under `table`."""
    ours, theirs = _by_plain_name(table), _by_plain_name(other)
    if likeness(ours, theirs) < ALIKE:
        if lacking := [column.name for name, column in ours.items() if name not in theirs]:
            return message("misfit.lacks", "it lacks {columns}", columns=quoted(lacking))
        extra = [column.name for name, column in theirs.items() if name not in ours]
        return message("misfit.adds", "it alone has {columns}", columns=quoted(extra))
    for name in filter(theirs.__contains__, ours):
        pair = (table, ours[name]), (other, theirs[name])
        if any(c.meaning.is_money for _, c in pair) and any(_is_worded(*each) for each in pair):
            return message(
                "misfit.words",
                "“{column}” holds amounts in one table and words in the other",
                column=theirs[name].name,
            )
    return None


def stacked(parts: Sequence[Table], progress: Progress) -> Table:
    if len(parts) == 1:
        return parts[0]
    listed = [_by_plain_name(part) for part in parts]
    if any(len({c.value_labels for _, c in filter(None, f)}) > 1 for f in _found(parts, listed)):
        parts = [with_labels(part) for part in parts]  # one code may mean two things
        listed = [_by_plain_name(part) for part in parts]
    mark = next((part.options.decimal for part in parts if part.options.decimal), ".")
    cells, facts = [], {}
    for found in _found(parts, listed):
        progress.check()
        first = next(filter(None, found))[1]
        cells.append(_one_column(found, [part.row_count for part in parts], mark).alias(first.name))
        facts[first.name] = _facts(first, cells[-1])

    def described(frame: pl.DataFrame) -> Table:
        columns = NamedColumns(frame, facts=facts)
        return table_from_columns(_name(parts), columns, ReadOptions(decimal=mark), progress)

    table = described(pl.DataFrame(cells))
    part_of = np.repeat(np.arange(len(parts)), [part.row_count for part in parts])
    shared = shared_rows(table, parts, part_of)
    if shared.any():
        table = described(table.cells.filter(~shared))
    if not event_date(table):
        table = _with_sources(table, pl.Series([stem(p) for p in parts]).gather(part_of[~shared]))
    notices = (
        *_about_stack(parts, listed, int(shared.sum())),
        *(notice for part in parts for notice in notices_of(part)),
        *table.notices,
    )
    return replace(table, notices=notices)


def _is_worded(part: Table, column: Column) -> bool:
    if column.kind is Kind.NUMBER or column.missing > part.row_count / 2:
        return False
    return not as_text(part.cells[column.name]).str.contains(r"\d").any()


def _by_plain_name(table: Table) -> dict[str, Column]:
    """Without the columns that AutoK worked out, which it will work out again."""
    found: dict[str, Column] = {}
    for column in table.columns:
        if column.wording is None:
            found[free_name(plain_name(column.name), {*found})] = column
    return found


def _found(parts: Sequence[Table], listed: Sequence[dict[str, Column]]) -> Iterator[Found]:
    for name in dict.fromkeys(name for columns in listed for name in columns):
        pairs = zip(parts, listed, strict=True)
        yield [(part, columns[name]) if name in columns else None for part, columns in pairs]


def _one_column(found: Found, heights: Sequence[int], mark: str) -> pl.Series:
    """The cells as they are written, unless the parts write dates or numbers differently."""
    filled = {
        at: each for at, each in enumerate(found) if each and each[0].cells[each[1].name].count()
    }
    pieces = {at: part.cells[column.name] for at, (part, column) in filled.items()}
    forms = dict(zip(filled, _date_formats([c for _, c in filled.values()]), strict=True))
    if len({*forms.values()} - {None}) > 1:
        pieces |= {at: _as_iso(pieces[at], form) for at, form in forms.items() if form}
    types = {piece.dtype for piece in pieces.values()}
    dtype = next(iter(types), pl.String())
    if len(types) > 1 and all(each.is_numeric() for each in types):
        dtype = pl.Float64()
    elif len(types) > 1 or dtype == pl.String:
        dtype = pl.String()
        pieces = {at: _written(piece, filled[at][1], mark) for at, piece in pieces.items()}
    blank = pl.Series([], dtype=dtype)
    whole = (
        pieces[at].cast(dtype).alias("") if at in pieces else blank.clear(height)
        for at, height in enumerate(heights)
    )
    return pl.concat(whole, rechunk=True)


def _date_formats(columns: Sequence[Column]) -> list[str | None]:
    """An export that ends before the 13th cannot tell day from month, but the others can."""

    def is_open(column: Column) -> bool:
        return "day_or_month" in column.meaning.evidence

    told = (column.date_format or "" for column in sorted(columns, key=is_open))
    order = next((form for form in told if form.startswith((DAY_FIRST, MONTH_FIRST))), None)
    return [order if is_open(column) else column.date_format for column in columns]


def _as_iso(cells: pl.Series, form: str) -> pl.Series:
    seconds = pl.Series(read_days(cells, form) * 86_400, nan_to_null=True).round().cast(pl.Int64)
    text = pl.from_epoch(seconds).dt.to_string("%Y-%m-%d %H:%M:%S").str.strip_suffix(" 00:00:00")
    return text.fill_null(as_text(cells))


def _written(cells: pl.Series, column: Column, mark: str) -> pl.Series:
    own = column.decimal if cells.dtype == pl.String else "."
    if column.kind is Kind.NUMBER and own != mark:
        return as_text(cells).str.replace_many({".": ",", ",": "."})
    return as_text(cells)


def _facts(column: Column, cells: pl.Series) -> dict[str, Any]:
    names = (*_FROM_THE_FILE, *["percent"] * cells.dtype.is_numeric())
    return {name: fact for name in names if (fact := getattr(column, name))}


def _name(parts: Sequence[Table]) -> str:
    def start(part: Table) -> float:
        date = event_date(part)
        return float(np.fmin.reduce(part.numbers(date.name))) if date else 0.0

    first, *_, last = sorted(parts, key=start)
    return f"{stem(first).partition(' – ')[0]} – {last.name.rpartition(' – ')[2]}"


def _with_sources(table: Table, sources: pl.Series) -> Table:
    """Without dates, only the name of its file or sheet says when or where a row is from."""
    if _SOURCE in table.cells.columns:  # an earlier stack, which has grown
        sources = as_text(table.cells[_SOURCE]).fill_null(sources)
    column = Column(_SOURCE, Kind.CATEGORY, DESCRIBES, meaning=Meaning(Role.CATEGORY, sure=1.0))
    columns = (*(c for c in table.columns if c.name != _SOURCE), column)
    cells = table.cells.drop(_SOURCE, strict=False).with_columns(sources.alias(_SOURCE))
    return replace(table, cells=cells, columns=columns)


def _about_stack(
    parts: Sequence[Table], listed: Sequence[dict[str, Column]], shared: int
) -> Iterator[Message]:
    yield message(
        "stacked",
        "{count} tables were put one under another: {sheets}.",
        count=len(parts),
        sheets=quoted((part.name for part in parts), 12),
    )
    if shared:
        yield counted(
            "shared_rows",
            "One row is in two of the tables, and counts once.",
            "{n} rows are in more than one of the tables, and count once.",
            shared,
        )
    every = {name: column.name for columns in listed[::-1] for name, column in columns.items()}
    lacks: dict[tuple[str, ...], list[str]] = {}
    for part, columns in zip(parts, listed, strict=True):
        lacking = (every[name] for name in every if name not in columns and every[name] != _SOURCE)
        lacks.setdefault(tuple(lacking), []).append(part.name)
    for names, sheets in lacks.items():
        if names:
            yield message(
                "columns_lacking",
                "The rows from {sheets} have nothing under {columns}, which other tables have.",
                sheets=quoted(sheets),
                columns=quoted(names),
            )
