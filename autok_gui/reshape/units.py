"""The things that are grouped, and the map to them from the source's rows."""

from __future__ import annotations

from collections.abc import Collection, Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl

from autok_gui.arrays import Ints
from autok_gui.i18n import language, tr
from autok_gui.notices import Message, message
from autok_gui.reshape import assay
from autok_gui.reshape.keys import NO_UNIT
from autok_gui.reshape.nouns import Noun, noun_of_units
from autok_gui.reshape.options import Doubts, RowsAs, Summary
from autok_gui.reshape.plan import Plan, RollUp, Series
from autok_gui.reshape.shape_words import shape_words
from autok_gui.tables.meaning import PEOPLE
from autok_gui.tables.table import Table

_ROLE = ("own_name", "ignored", "set_aside")


@dataclass(frozen=True, eq=False)
class Units:
    """Four tables, each the one before it unless a choice made it otherwise."""

    source: Table  # as it was read
    records: Table  # after swapping rows and columns: the rows that an export lists
    listed: Table  # one row for each unit, in the user's own numbers
    table: Table  # the same rows as shares or shapes: what is clustered
    plan: Plan = field(default_factory=Plan)
    unit_of_row: Ints | None = None  # for each record, or NO_UNIT; None for one to one
    nameless: Ints | None = None  # the records that do not say which unit they belong to
    unit_statements: tuple[Message, ...] = ()
    comparison_statements: tuple[Message, ...] = ()
    compared_for: Hashable = None  # the columns and options that the comparison was chosen for
    doubts: Doubts | None = None  # about the units; None after opening a project
    comparison_doubts: Doubts | None = None

    @classmethod
    def of_rows(cls, source: Table) -> Units:
        return cls(source, source, source, source)

    @property
    def one_to_one(self) -> bool:
        return self.unit_of_row is None

    @property
    def rolled_up(self) -> bool:
        """Whether several records make one unit."""
        return self.plan.step is not None

    @property
    def per(self) -> str | None:
        return self.plan.step.per if self.plan.step else None

    @property
    def noun(self) -> Noun:
        if language() not in self._nouns:
            self._nouns[language()] = noun_of_units(self.records, self.plan.step)
        return self._nouns[language()]

    @cached_property
    def _nouns(self) -> dict[str, Noun]:
        return {}

    @property
    def may_be_people(self) -> bool:
        """False only where the units are known to be something else."""
        return self.noun.may_be_people

    @property
    def named_from_cells(self) -> dict[str, tuple[str, ...]]:
        """For each built column whose name holds a cell's value, the `records` columns of those."""
        step = self.plan.step
        if isinstance(step, RollUp):
            shares = {name: (each.column,) for name, each in step.measures.items() if each.level}
            return shares | dict.fromkeys(step.likenesses, (step.per,))
        if step is None:
            return {}
        across = (step.indicator,) if step.indicator else step.time
        built = (c.name for c in self.listed.columns if c.name not in (step.per, *step.carried))
        return dict.fromkeys(built, across)

    @property
    def rows_as(self) -> RowsAs:
        return RowsAs.TOGETHER if self._likenesses else self.plan.comparison.rows_as

    @property
    def _likenesses(self) -> tuple[str, ...]:
        return self.plan.step.likenesses if isinstance(self.plan.step, RollUp) else ()

    @property
    def series(self) -> Series | None:
        return self.plan.comparison.series

    @property
    def alike(self) -> tuple[str, ...]:
        """The columns that are parts of one whole, and so must be scaled together."""
        if self.are_samples and self.rows_as is RowsAs.VALUES:
            return tuple(self.table.cells.columns)
        is_whole = self.rows_as in (RowsAs.SHARES, RowsAs.SHAPE, RowsAs.LOG_COUNTS)
        return self.plan.comparison.columns if is_whole else self._likenesses

    @property
    def are_samples(self) -> bool:
        """Whether a laboratory measured genes or the like in them."""
        return assay.lists_samples(self.records)

    @cached_property
    def extremes_are_real(self) -> bool:
        """A pair of replicates may lie far out, and a species may swarm at one site."""
        if self.are_samples or self.rows_as is RowsAs.LOG_COUNTS:
            return True
        return not self.rolled_up and bool(self.listed.tallies) and self.noun.of not in PEOPLE

    @property
    def value_title(self) -> str:
        """What the compared columns of `table` hold."""
        if self.rows_as is RowsAs.SHAPE:
            return tr("Compared with its own average")
        if self.rows_as is RowsAs.SHARES:
            return tr("Share of its own total")
        if self.rows_as is RowsAs.TOGETHER:
            return tr("Compared by what they are bought with")
        if self.rows_as is RowsAs.LOG_COUNTS:
            return tr("Log2 counts per million")
        if divisor := self.plan.comparison.divisor:
            return tr("Divided by {column}", column=self.listed.title(divisor))
        return tr("Value")

    @property
    def amount(self) -> str | None:
        """The column of `table` that holds each unit's total amount."""
        step = self.plan.step
        measures = step.measures if isinstance(step, RollUp) else {}
        totals = (name for name, each in measures.items() if each.summary is Summary.TOTAL)
        return next((name for name in totals if name not in self.plan.comparison.columns), None)

    @property
    def amount_title(self) -> str:
        """What the source calls the amount."""
        step = self.plan.step
        if isinstance(step, RollUp) and step.roles.amount and not step.roles.priced:
            return self.records.title(step.roles.amount)
        return tr("Amount")

    @property
    def statements(self) -> tuple[Message, ...]:
        """Every choice that was made, by the user or by AutoK."""
        return (*self.unit_statements, *self.comparison_statements)

    def spread(self, values: pl.DataFrame) -> pl.DataFrame:
        """From a row for each unit to a row for each record, null where it has no unit."""
        if self.unit_of_row is None:
            return values
        positions = pl.Series(self.unit_of_row).replace(NO_UNIT, None)
        return values.select(pl.all().gather(positions))

    def spread_labels(self, labels: Ints, none: int) -> Ints:
        if self.unit_of_row is None:
            return labels
        return np.append(labels, labels.dtype.type(none))[self.unit_of_row]

    def left_out(self) -> tuple[Ints, list[Message | None]]:
        """For each record a position in the list of reasons for having no unit; 0 if it has one."""
        codes = np.zeros(self.records.row_count, np.int8)
        reasons = [None, message("not_kept", "Not among the rows that were kept")]
        if self.unit_of_row is not None:
            codes[self.unit_of_row == NO_UNIT] = 1
        if self.per and self.nameless is not None:
            codes[self.nameless] = 2
            title = self.records.title(self.per)
            reasons.append(message("nameless", "Left out: it has no {column}", column=title))
        return codes, reasons

    def picking(self, selected: Ints) -> bytes:
        """The value of `UnitOptions.picked` that keeps these units."""
        marks = np.zeros(self.table.row_count, np.int8)
        marks[selected] = 1
        return np.packbits(self.spread_labels(marks, 0)).tobytes()

    def shape_words(self, labels: Ints, k: int) -> tuple[tuple[Message, ...], ...]:
        """By label, words such as “peaks in July”, the most telling first. Only shapes have any."""
        if self.rows_as is not RowsAs.SHAPE or self.series is None:
            return ((),) * k
        return shape_words(self.table, (self.series, *self.plan.comparison.parallel), labels, k)

    def named_like(self, earlier: Units) -> Units:
        """With the names that the user gave to built columns, which the source cannot keep."""
        given = {c.name: c.own_name for c in earlier.listed.columns if c.own_name}
        if not (given and self.rolled_up):
            return self
        columns = (replace(c, own_name=given.get(c.name, c.own_name)) for c in self.listed.columns)
        listed = replace(self.listed, columns=tuple(columns))
        return replace(self, listed=listed, table=listed)

    def with_table(self, edited: Table) -> Units:
        """After the user's edit of `table`'s columns, which reaches the columns they came from."""
        step = self.plan.step
        divided = self.plan.comparison.columns
        built = [c.name for c in edited.columns if step and c.name not in (step.per, *step.carried)]
        listed = _following(self.listed, self.table, edited, divided)
        records = _following(self.records, self.listed, listed, built)
        source = records if self.records is self.source else self.source
        return replace(self, source=source, records=records, listed=listed, table=edited)


def _following(origin: Table, before: Table, after: Table, remade: Collection[str]) -> Table:
    """`origin` with the edits that turned `before`, which was made from it, into `after`.

    The `remade` columns hold other values there, so they pass on only their name and role.
    """
    if origin is before:
        return after
    edits: dict[str, dict[str, Any]] = {}
    for old, new in zip(before.columns, after.columns, strict=True):
        changed = {key: value for key, value in vars(new).items() if value != vars(old)[key]}
        passed = _ROLE if old.name in remade else changed.keys() - {"missing", "mean"}
        edits[old.name] = {key: value for key, value in changed.items() if key in passed}
    if not any(edits.get(column.name) for column in origin.columns):
        return origin
    columns = tuple(replace(column, **edits.get(column.name, {})) for column in origin.columns)
    parsed = {name: values for name, values in origin.parsed.items() if not edits.get(name)}
    return replace(origin, columns=columns, parsed=parsed)
