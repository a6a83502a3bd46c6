"""What a sample of rows shows of a table's structure, at a cost that barely grows with its size."""

from collections.abc import Callable, Hashable
from functools import cached_property, wraps
from itertools import combinations
from math import isqrt
from typing import Any, TypeVar, cast

import numpy as np
import polars as pl

from autok_gui.arrays import Floats, Ints, sample_rows
from autok_gui.reshape.days import YEAR, calendar_numbers, day_format, days
from autok_gui.reshape.keys import NO_UNIT, distinct_values, keys_of
from autok_gui.tables.kind import Kind
from autok_gui.tables.meaning import Meaning, Role
from autok_gui.tables.table import Column, Table

# By the birthday bound, 20·√n rows hold about 200 pairs of values that each occur twice.
_ROWS_PER_ROOT = 20
_FEWEST_ROWS = 5_000
_CONSTANT = 0.9  # of the agreement beyond chance; the rest allows for typing and house moves
_NO_LABELS = (Role.CALENDAR_PART, Role.PLATFORM, Role.OUTCOME)

Fact = TypeVar("Fact", bound=Callable[..., Any])


def remembered(fact: Fact) -> Fact:
    """For a function of a Glance, which many readings ask for."""

    @wraps(fact)
    def recalled(glance: "Glance", *about: Hashable) -> Any:
        if (fact, about) not in glance.facts:
            glance.facts[fact, about] = fact(glance, *about)
        return glance.facts[fact, about]

    return cast(Fact, recalled)


class Glance:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.columns = [
            column
            for column in table.columns
            if not column.hidden and column.meaning.role is not Role.EARLIER_RESULT
            if not table.cells[column.name].dtype.is_nested()
        ]
        self.facts: dict[Hashable, Any] = {}

    @cached_property
    def rows(self) -> Ints:
        count = self.table.row_count
        return sample_rows(count, max(_FEWEST_ROWS, _ROWS_PER_ROOT * isqrt(count)))

    @cached_property
    def measurements(self) -> list[Column]:
        return [
            c
            for c in self.of_kind(Kind.NUMBER)
            if c.meaning.role not in _NO_LABELS
            if c.set_aside is None or (c.meaning.is_money and self.distinct(c.name) > 1)
        ]

    @cached_property
    def labels(self) -> list[Column]:
        kinds = (Kind.IDENTIFIER, Kind.TEXT, Kind.CATEGORY, Kind.ORDERED)
        filled = (each for each in self.of_kind(*kinds) if each.missing < self.table.row_count)
        return [each for each in filled if each.meaning.role not in _NO_LABELS]

    @cached_property
    def dates(self) -> list[str]:
        """Of days, months or years."""
        dated = (c.name for c in self.columns if c.kind is Kind.DATE or c.meaning.of == "year")
        return [name for name in dated if day_format(self.table, name)]

    @cached_property
    def times(self) -> list[tuple[str, ...]]:
        """The columns, alone or in pairs, that may give the period of a row."""
        timed = (
            c for c in self.columns if c.kind is Kind.DATE or c.meaning.role is Role.CALENDAR_PART
        )
        names = [c.name for c in timed if self.distinct(c.name) > 1 and self.repeats(c.name)][:4]
        return [*combinations(names, 1), *combinations(names, 2)]

    @cached_property
    def month_and_day(self) -> tuple[str, ...]:
        """The columns that complete a year."""
        parts = (c for c in self.columns[::-1] if c.meaning.role is Role.CALENDAR_PART)
        found = {
            c.meaning.of: c.name
            for c in parts
            if np.isfinite(calendar_numbers(self.table, c.name)).any()
        }
        return tuple(found[part] for part in ("month", "day") if {"month", part} <= found.keys())

    def is_coarse(self, date: str) -> bool:
        return day_format(self.table, date) == YEAR

    def is_dated(self, date: str) -> bool:
        return not self.is_coarse(date) or bool(self.month_and_day)

    @remembered
    def lateness(self, date: str) -> float:
        dated = days(self.table, date, day_format(self.table, date) or "")[self.rows]
        return float(np.nanmean(dated)) if np.isfinite(dated).any() else np.inf

    def of_kind(self, *kinds: Kind) -> list[Column]:
        return [column for column in self.columns if column.kind in kinds]

    def meaning(self, name: str) -> Meaning:
        return self.table.column(name).meaning

    def numbers(self, name: str) -> Floats:
        return self.table.numbers(name)[self.rows]

    @remembered
    def varying(self, per: str) -> list[Column]:
        """The measurements that differ between the rows of one unit."""
        return [c for c in self.measurements if c.name != per and not self.determines(per, c.name)]

    def constant_columns(self, per: str, used: tuple[str, ...]) -> tuple[str, ...]:
        names = (c.name for c in self.columns if c.missing < self.table.row_count)
        return tuple(n for n in names if n != per and n not in used and self.determines(per, n))

    @remembered
    def codes(self, name: str) -> Ints:
        if self.table.column(name).kind is Kind.NUMBER:
            values = self.numbers(name)
            return np.where(np.isnan(values), NO_UNIT, np.unique(values, return_inverse=True)[1])
        is_key = self.table.column(name).kind in (Kind.IDENTIFIER, Kind.TEXT)
        return (keys_of if is_key else distinct_values)(
            self.table.cells[name].gather(self.rows)
        ).codes

    @remembered
    def distinct(self, name: str) -> int:
        """In the sample."""
        return int(self.codes(name).max(initial=NO_UNIT)) + 1

    @remembered
    def distinct_in_all(self, name: str) -> int:
        return self.table.cells[name].n_unique()

    def repeats(self, name: str, times: float = 1.5) -> bool:
        """Whether a value has that many rows, on average."""
        filled = np.count_nonzero(self.codes(name) != NO_UNIT)
        seen = len(self.rows) / self.table.row_count
        # Exact for a whole table; a small sample sees a repeat only if it has both of its rows.
        return bool(
            filled
            and filled - self.distinct(name) >= filled * seen * (1 - 1 / times) * (1 + seen) / 2
        )

    def agreement(self, key: str, other: str) -> float:
        """How often two rows with the same `key` have the same `other`, blanks aside."""
        codes = self.codes(other)
        one, two = (codes[side] for side in self._pairs_of(key))
        filled = (one != NO_UNIT) & (two != NO_UNIT)
        return float((one == two)[filled].mean()) if filled.any() else 1.0

    @remembered
    def determines(self, key: str, other: str) -> bool:
        """Whether `other` is constant for each value of `key`: a functional dependency."""
        codes = self.codes(other)
        counts = np.bincount(codes[codes != NO_UNIT])
        chance = float(((counts / max(counts.sum(), 1)) ** 2).sum())
        return self.agreement(key, other) >= chance + _CONSTANT * (1 - chance) - 1e-9

    def are_twins(self, one: str, other: str) -> bool:
        """As an id and its name are."""
        return self.determines(one, other) and self.determines(other, one)

    def identify_rows(self, *names: str) -> bool:
        """Whether, but for a few slips, no two rows have the same values in all these columns."""
        seen = len(self.rows) / self.table.row_count
        return len(self.rows) - self.combinations(*names) <= 0.02 * seen * len(self.rows)

    @remembered
    def combinations(self, *names: str) -> int:
        """How many different ones the sample has of these columns' values."""
        return pl.DataFrame([self.codes(name) for name in names]).n_unique()

    @remembered
    def _pairs_of(self, key: str) -> tuple[Ints, Ints]:
        # Shuffled, since neighbouring rows are often lines of one order.
        codes, shuffled = self.codes(key), np.random.default_rng(0).permutation(len(self.rows))
        order = shuffled[np.argsort(codes[shuffled], kind="stable")]
        same = (np.diff(codes[order]) == 0) & (codes[order[1:]] != NO_UNIT)
        return order[:-1][same], order[1:][same]
