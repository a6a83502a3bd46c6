"""A table: its cells, and what each column holds."""

from dataclasses import dataclass, field
from typing import Literal

import polars as pl

from autok_gui.arrays import Bools
from autok_gui.meaning.kinds import with_meanings_for
from autok_gui.project.parts.convert import convert, require
from autok_gui.project.parts.messages import (
    StoredMessage,
    load_message,
    load_messages,
    store_message,
    store_messages,
)
from autok_gui.project.parts.reading import StoredReading, load_reading, store_reading
from autok_gui.tables.columns.notation import Notation
from autok_gui.tables.identity import TableIdentity
from autok_gui.tables.kind import Kind
from autok_gui.tables.meaning import Meaning, Role
from autok_gui.tables.options import Outline
from autok_gui.tables.table import Column, Join, Routing, Table

StoredNotation = Literal[
    "flag", "limit", "label", "triangle", "arrow", "scale", "unit", "duration", "hours", "minutes",
    "bare_percent", "undetected", "dash", "blank", "range", "ratio", "pressure", "credit",
]  # fmt: skip


@dataclass(frozen=True)
class StoredMeaning:
    role: str
    of: str
    sure: float
    evidence: tuple[str, ...]
    concepts: tuple[str, ...]


@dataclass(frozen=True)
class StoredRouting:
    columns: tuple[str, ...]
    gate: str
    skipped: tuple[str, ...]


@dataclass(frozen=True)
class StoredColumn:
    name: str
    kind: Literal[
        "number", "ordered", "category", "choices", "option", "date", "identifier", "text"
    ]
    set_aside: StoredMessage | None
    missing: int
    mean: float | None
    percent: bool
    decimal: str
    unit: str
    date_format: str | None
    names_rows: bool
    notations: tuple[StoredNotation, ...] = ()
    ignored: bool = False
    missing_codes: tuple[float, ...] = ()
    levels: tuple[str, ...] = ()
    scale: str = ""
    middle: float | None = None
    separator: str = ""
    question: str = ""
    short_name: str = ""
    keyword: str = ""
    own_name: str = ""
    wording: StoredMessage | None = None
    hidden: bool = False
    label: str = ""
    value_labels: tuple[tuple[str, str], ...] = ()
    declared_missing: tuple[tuple[float, float], ...] = ()
    declared_missing_text: tuple[str, ...] = ()
    measure: str = ""
    spss_format: str = ""
    declared_weight: bool = False
    loose_stops: bool = False
    meaning: StoredMeaning | None = None
    routing: StoredRouting | None = None
    missing_answers: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class StoredJoin:
    name: str
    cells: pl.DataFrame
    columns: tuple[StoredColumn, ...]
    key: tuple[str, ...]
    own_key: tuple[str, ...]
    names: dict[str, str]
    summed: bool


@dataclass(frozen=True, eq=False)
class StoredTable:
    name: str
    cells: pl.DataFrame
    columns: tuple[StoredColumn, ...]
    options: StoredReading
    notices: tuple[StoredMessage, ...]
    hidden_rows: tuple[int, ...] = ()
    carried_down: dict[str, Bools] = field(default_factory=dict)
    joins: tuple[StoredJoin, ...] = ()


def store_table(table: Table) -> StoredTable:
    return convert(
        table,
        StoredTable,
        dropped=("outline", "parsed", "identity"),
        columns=tuple(map(store_column, table.columns)),
        options=store_reading(table.options),
        notices=store_messages(table.notices),
        joins=tuple(map(_store_join, table.joins)),
    )


def load_table(stored: StoredTable) -> Table:
    require(stored.cells.columns == [column.name for column in stored.columns])
    table = convert(
        stored,
        Table,
        columns=tuple(map(load_column, stored.columns)),
        options=load_reading(stored.options),
        notices=load_messages(stored.notices),
        outline=Outline(),
        parsed={},
        identity=TableIdentity(),
        joins=tuple(map(_load_join, stored.joins)),
    )
    return with_meanings_for(table, {c.name for c in stored.columns if c.meaning is None})


def _store_join(join: Join) -> StoredJoin:
    name, cells, columns = join.table.name, join.table.cells, map(store_column, join.table.columns)
    return convert(
        join, StoredJoin, dropped=("table",), name=name, cells=cells, columns=(*columns,)
    )


def _load_join(stored: StoredJoin) -> Join:
    require(stored.cells.columns == [column.name for column in stored.columns])
    require(len(stored.key) == len(stored.own_key) and {*stored.own_key} <= {*stored.cells.columns})
    table = Table(stored.name, stored.cells, tuple(map(load_column, stored.columns)))
    return convert(stored, Join, dropped=("name", "cells", "columns"), table=table)


def store_column(column: Column) -> StoredColumn:
    return convert(
        column,
        StoredColumn,
        kind=column.kind.value,
        notations=tuple(notation.value for notation in column.notations),
        set_aside=column.set_aside and store_message(column.set_aside),
        wording=column.wording and store_message(column.wording),
        meaning=convert(column.meaning, StoredMeaning, role=column.meaning.role.value),
        routing=column.routing and convert(column.routing, StoredRouting),
    )


def load_column(stored: StoredColumn) -> Column:
    return convert(
        stored,
        Column,
        kind=Kind(stored.kind),
        notations=tuple(map(Notation, stored.notations)),
        set_aside=stored.set_aside and load_message(stored.set_aside),
        wording=stored.wording and load_message(stored.wording),
        meaning=_load_meaning(stored.meaning) if stored.meaning else Meaning(),
        routing=stored.routing and convert(stored.routing, Routing),
    )


def _load_meaning(stored: StoredMeaning) -> Meaning:
    return convert(stored, Meaning, role=Role(stored.role))
