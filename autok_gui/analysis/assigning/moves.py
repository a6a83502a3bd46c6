"""Who moved: each unit's group now, beside the group that it had in the original table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import polars as pl

from autok_gui.analysis.clustering import UNPLACED
from autok_gui.analysis.result import Analysis
from autok_gui.arrays import Bools, Ints
from autok_gui.i18n import tr, trn
from autok_gui.methods.results import OUTLIER
from autok_gui.notices import Message, counted
from autok_gui.reshape.derived import last_rows
from autok_gui.reshape.keys import NO_UNIT, keys_of
from autok_gui.tables.kind import Kind
from autok_gui.tables.meaning import Role
from autok_gui.tables.table import Column, Table, as_text

NEWCOMER, GONE = -3, -4  # beside the labels of groups, OUTLIER and UNPLACED
_DISTINCT = 0.9  # of an identifier's cells; lists of customers do hold some duplicates


@dataclass(frozen=True)
class Flow:
    origin: int
    destination: int
    count: int


@dataclass(frozen=True, eq=False)
class Moves:
    key: str  # the original table's column that units were matched by
    previous: Ints  # for each new unit its label in the original, or NEWCOMER
    now: Ints
    gone: Ints  # the original's rows that the new table lacks
    gone_from: Ints  # their labels
    repeated: int  # rows, in either table, whose identifier an earlier row has too
    earlier_rows: Ints = field(default_factory=lambda: np.arange(0))  # NO_UNIT for a newcomer

    @cached_property
    def flows(self) -> list[Flow]:
        origins = np.concatenate([self.previous, self.gone_from]).astype(int) - GONE
        destinations = np.concatenate([self.now, np.full(len(self.gone), GONE)]) - GONE
        width = max(origins.max(), destinations.max()) + 1
        counts = np.bincount(origins * width + destinations)
        return [
            Flow(int(cell // width) + GONE, int(cell % width) + GONE, int(counts[cell]))
            for cell in np.flatnonzero(counts)
        ]

    @property
    def matched(self) -> int:
        return int(np.count_nonzero(self.previous != NEWCOMER))

    @property
    def compared(self) -> int:
        """How many had a group both times."""
        return int(np.count_nonzero(self._grouped_twice))

    @property
    def changed(self) -> int:
        return int(np.count_nonzero(self.moved))

    @property
    def moved(self) -> Bools:
        changed: Bools = self._grouped_twice & (self.previous != self.now)
        return changed

    @property
    def _grouped_twice(self) -> Bools:
        return (self.previous >= 0) & (self.now >= 0)

    def rows(self, origin: int, destination: int) -> Ints:
        """Of the new table or, for those that are GONE, of the original."""
        if destination == GONE:
            return np.compress(self.gone_from == origin, self.gone)
        return np.flatnonzero((self.previous == origin) & (self.now == destination))

    @property
    def notices(self) -> tuple[Message, ...]:
        notice = counted(
            "identifiers_repeat",
            "{n} row repeats another’s “{column}”. The last of them gives the earlier group.",
            "{n} rows repeat another’s “{column}”. The last of them gives the earlier group.",
            self.repeated,
            column=self.key,
        )
        return (notice,) if self.repeated else ()


@dataclass(frozen=True)
class MoveGrid:
    """The from-and-to table: a row for each origin, and a column for each destination."""

    origins: list[int]
    destinations: list[int]
    row_headings: list[str]
    column_headings: list[str]
    counts: list[list[int]]


def identifiers(analysis: Analysis) -> Iterator[str]:
    """The columns that tell the units apart by themselves, the most trustworthy first."""
    table = analysis.units.listed
    if per := analysis.units.per:
        yield per
    columns = [c for c in table.columns if c.name != per and _may_identify(c, table)]
    for column in sorted(columns, key=lambda c: not c.meaning.names("identifier")):
        if table.cells[column.name].n_unique() >= _DISTINCT * (table.row_count - column.missing):
            yield column.name


def _may_identify(column: Column, table: Table) -> bool:
    """Row 7 of this month's list is not row 7 of the last, so a mere counter identifies no one."""
    meaning = column.meaning
    is_mere_counter = meaning.role is Role.COUNTER and not meaning.names("identifier")
    if is_mere_counter or (meaning.names("line_number") and not meaning.of):
        return False
    is_label = column.kind is Kind.IDENTIFIER or column.names_rows
    return is_label and column.missing < table.row_count / 2


def shared_codes(old: pl.Series, new: pl.Series) -> tuple[Ints, Ints, int]:
    """Codes for both columns, equal where they name the same thing, and how many there are."""
    keys = keys_of(pl.concat([as_text(old), as_text(new).alias(old.name)]))
    return keys.codes[: len(old)], keys.codes[len(old) :], keys.count


def find_moves(analysis: Analysis, key: str, new_keys: pl.Series, labels: Ints) -> Moves:
    old, new, count = shared_codes(analysis.units.listed.cells[key], new_keys)
    before = analysis.clustering.labels
    old_row = np.append(last_rows(old, count), NO_UNIT)[new]
    is_present = np.append(last_rows(new, count), NO_UNIT) >= 0
    gone = np.flatnonzero(~is_present[old])
    repeated = sum(len(known) - len(np.unique(known)) for known in (old[old >= 0], new[new >= 0]))
    previous = np.where(old_row < 0, NEWCOMER, before[old_row]).astype(np.int16)
    return Moves(key, previous, labels, gone, before[gone], repeated, old_row)


def grid(moves: Moves, analysis: Analysis, names: Sequence[str]) -> MoveGrid:
    """`names` are the groups', by label."""
    counts = {(flow.origin, flow.destination): flow.count for flow in moves.flows}
    headings = {g.label: f"{g.number}  {names[g.label]}" for g in analysis.groups_in_order}
    others = {OUTLIER: tr("Outliers"), UNPLACED: tr("Not placed")}
    headings |= {label: text for label, text in others.items() if any(label in c for c in counts)}
    rows, columns = headings | {NEWCOMER: tr("Newcomers")}, headings | {GONE: tr("No longer there")}
    return MoveGrid(
        list(rows),
        list(columns),
        list(rows.values()),
        list(columns.values()),
        [[counts.get((origin, destination), 0) for destination in columns] for origin in rows],
    )


def moves_in_words(moves: Moves, analysis: Analysis) -> str:
    told = tr(
        "Of {units} with a group both times, {changed} changed group. New: {new}. No longer "
        "there: {gone}.",
        units=analysis.units.noun.count(moves.compared),
        changed=moves.changed,
        new=len(moves.previous) - moves.matched,
        gone=len(moves.gone),
    )
    if others := moves.matched - moves.compared:
        lacking = trn(
            "{n} more is in both, but lacks a group in one or both.",
            "{n} more are in both, but lack a group in one or both.",
            others,
        )
        return f"{told} {lacking}"
    return told
