"""Make a table of another's rows, or of columns that were worked out from them."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl

from autok_gui.arrays import Floats, Ints
from autok_gui.notices import message
from autok_gui.reshape.keys import Keys
from autok_gui.tables.kind import Kind
from autok_gui.tables.meaning import Meaning, Role
from autok_gui.tables.table import Column, Table, as_text, blank_count
from autok_gui.tables.unique_names import free_name

DESCRIBES = message("only_describes", "It only describes the groups.")
_NAMES_UNITS = message("names_units", "It names the things that are grouped.")
_MOSTLY_BLANK = message("mostly_blank", "More than half of its cells are empty.")
_SAME_FOR_ALL = message("same_for_all", "It has the same value in every row.")
_LONGEST_NAME = 40
SUM_DIGITS = 12  # significant; beyond them a sum of prices holds only rounding error


@dataclass(frozen=True, eq=False)
class Made:
    column: Column
    cells: pl.Series


def numbers_column(name: str, values: Floats, **fields: Any) -> Made:
    """A measurement, which is used unless `set_aside` is given or it has nothing to say."""
    values = np.where(np.isfinite(values), values, np.nan)
    known = values[~np.isnan(values)]
    missing, mean = len(values) - len(known), float(known.mean()) if len(known) else None
    idle = None
    if missing > len(values) / 2:
        idle = _MOSTLY_BLANK
    elif known.min() == known.max():
        idle = _SAME_FOR_ALL
    column = Column(name, Kind.NUMBER, idle, missing, mean, meaning=Meaning(Role.MEASUREMENT))
    return Made(replace(column, **fields), pl.Series(name, values, pl.Float64, nan_to_null=True))


def legible(quotients: Floats) -> Floats:
    """Five significant figures and at least cents, since people read these cells too."""
    with np.errstate(invalid="ignore"):
        is_large = np.abs(quotients) >= 1_000
    return np.where(is_large, quotients.round(2), pl.Series(quotients).round_sig_figs(5).to_numpy())


def table_of(origin: Table, made: Sequence[Made], reshaping: Hashable) -> Table:
    """`reshaping` says how the rows came from `origin`'s; None if they are the same rows."""
    identity = origin.identity
    if reshaping is not None:
        identity = replace(identity, reshaping=(identity.reshaping, reshaping))
    cells = pl.DataFrame([each.cells for each in made])
    columns = tuple(each.column for each in made)
    return Table(origin.name, cells, columns, origin.options, origin.notices, identity=identity)


def taken(table: Table, rows: Ints, reshaping: Hashable) -> Table:
    part = replace(
        table,
        cells=table.cells[rows],
        parsed={name: values[rows] for name, values in table.parsed.items()},
        hidden_rows=(),
        identity=replace(table.identity, reshaping=(table.identity.reshaping, reshaping)),
    )
    part = recounted(part, [column.name for column in part.columns])
    return part if any(column.names_rows for column in part.columns) else _named(part, rows)


def _named(part: Table, rows: Ints) -> Table:
    """A row's place among those that were kept would not find it in the file."""
    head = part.cells.head(1_000)
    for column in part.columns:
        if column.kind is not Kind.TEXT or column.hidden:
            continue
        text = as_text(head[column.name]).drop_nulls()
        if text.n_unique() > 0.8 * len(head) and (text.str.len_chars() <= _LONGEST_NAME).all():
            columns = (replace(c, names_rows=c is column) for c in part.columns)
            return replace(part, columns=tuple(columns))
    title = message("row_number", "Row number")
    name = free_name(title.template, {column.name for column in part.columns})
    counter = Column(name, Kind.IDENTIFIER, _NAMES_UNITS, names_rows=True, wording=title)
    cells = part.cells.with_columns(pl.Series(name, rows + 1))
    return replace(part, cells=cells, columns=(*part.columns, counter))


def recounted(table: Table, names: Sequence[str]) -> Table:
    def afresh(column: Column) -> Column:
        if column.kind is not Kind.NUMBER:
            return replace(column, missing=blank_count(table.cells[column.name]))
        fresh = numbers_column(column.name, table.numbers(column.name)).column
        return replace(column, missing=fresh.missing, mean=fresh.mean)

    chosen = set(names)
    return replace(
        table, columns=tuple(afresh(c) if c.name in chosen else c for c in table.columns)
    )


def carried_columns(
    records: Table, per: str, carried: Sequence[str], keys: Keys, latest: Ints
) -> list[Made]:
    """The unit's own column, then what is constant for it, as its `latest` row has it."""
    # A name from a list of customers is surer than one that was typed on each order.
    listed = sorted(map(records.column, carried), key=lambda c: c.kind is not Kind.IDENTIFIER)
    naming = next((column.name for column in listed if _is_name(column, keys, records)), per)
    key = replace(records.column(per), kind=Kind.IDENTIFIER, set_aside=_NAMES_UNITS, mean=None)
    made = [Made(key, records.cells[per].gather(keys.first_rows))]
    for name in carried:
        column = records.column(name)
        cells = last_filled(records.cells[name], keys, latest)
        made.append(Made(replace(column, set_aside=column.set_aside or DESCRIBES), cells))
    return [Made(replace(m.column, names_rows=m.column.name == naming), m.cells) for m in made]


def last_filled(cells: pl.Series, keys: Keys, latest: Ints) -> pl.Series:
    """Each unit's cell in its `latest` row or, if that is blank, the last that is not."""
    chosen = cells.gather(latest)
    if not blank_count(chosen):
        return chosen
    filled = cells.is_not_null()
    if cells.dtype == pl.String:
        filled &= (cells.str.strip_chars() != "").fill_null(False)
    is_filled = filled.to_numpy()
    rows = np.flatnonzero(is_filled & (keys.codes >= 0))
    fallback = np.zeros(keys.count, np.intp) - 1
    np.maximum.at(fallback, keys.codes[rows], rows)
    return cells.gather(np.where(is_filled[latest] | (fallback < 0), latest, fallback))


def last_rows(codes: Ints, count: int, times: Floats | None = None) -> Ints:
    """For each code its row with the latest time, or else its last row; -1 if it has none."""
    rows = np.arange(len(codes))
    if times is not None:
        latest = np.full(count + 1, -np.inf)
        np.fmax.at(latest, codes, times)
        rows = np.flatnonzero((times == latest[codes]) | np.isinf(latest)[codes])
    last = np.full(count + 1, -1)  # the extra place takes the rows without a code
    np.maximum.at(last, codes[rows], rows)
    return last[:count]


def _is_name(column: Column, keys: Keys, records: Table) -> bool:
    if not column.meaning.names("name", "person_name"):
        return False
    return records.cells[column.name].gather(keys.first_rows).n_unique() > keys.count / 2
