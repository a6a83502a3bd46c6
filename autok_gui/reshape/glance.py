"""What a sample of rows shows of a table's structure, at a cost that barely grows with its size."""

from functools import cached_property
from math import isqrt

import numpy as np
import polars as pl

from autok_gui.arrays import Floats, Ints, sample_rows
from autok_gui.reshape.keys import NO_UNIT, distinct_values, keys_of
from autok_gui.tables.kind import Kind
from autok_gui.tables.options import RESULT_COLUMNS
from autok_gui.tables.table import Column, Table

# By the birthday bound, 20·√n rows hold about 200 pairs of values that each occur twice.
_ROWS_PER_ROOT = 20
_FEWEST_ROWS = 5_000
_CONSTANT = 0.9  # of the agreement beyond chance; the rest allows for typing and house moves


class Glance:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.columns = [
            column
            for column in table.columns
            if not column.hidden and column.name not in RESULT_COLUMNS
            if not table.cells[column.name].dtype.is_nested()
        ]
        self._codes: dict[str, Ints] = {}
        self._counts: dict[str, int] = {}
        self._pairs: dict[str, tuple[Ints, Ints]] = {}

    @cached_property
    def rows(self) -> Ints:
        count = self.table.row_count
        return sample_rows(count, max(_FEWEST_ROWS, _ROWS_PER_ROOT * isqrt(count)))

    @cached_property
    def measurements(self) -> list[Column]:
        return [c for c in self.columns if c.kind is Kind.NUMBER and c.set_aside is None]

    def of_kind(self, *kinds: Kind) -> list[Column]:
        return [column for column in self.columns if column.kind in kinds]

    def numbers(self, name: str) -> Floats:
        return self.table.numbers(name)[self.rows]

    def codes(self, name: str) -> Ints:
        if name not in self._codes:
            is_key = self.table.column(name).kind in (Kind.IDENTIFIER, Kind.TEXT)
            cells = self.table.cells[name].gather(self.rows)
            self._codes[name] = (keys_of if is_key else distinct_values)(cells).codes
        return self._codes[name]

    def distinct(self, name: str) -> int:
        """In the sample."""
        return int(self.codes(name).max(initial=NO_UNIT)) + 1

    def distinct_in_all(self, name: str) -> int:
        if name not in self._counts:
            self._counts[name] = self.table.cells[name].n_unique()
        return self._counts[name]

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

    def determines(self, key: str, other: str) -> bool:
        """Whether `other` is constant for each value of `key`: a functional dependency."""
        codes = self.codes(other)
        counts = np.bincount(codes[codes != NO_UNIT])
        chance = float(((counts / max(counts.sum(), 1)) ** 2).sum())
        return self.agreement(key, other) >= chance + _CONSTANT * (1 - chance) - 1e-9

    def identify_rows(self, *names: str) -> bool:
        """Whether, but for a few slips, no two rows have the same values in all these columns."""
        seen = len(self.rows) / self.table.row_count
        return len(self.rows) - self.combinations(*names) <= 0.02 * seen * len(self.rows)

    def combinations(self, *names: str) -> int:
        """How many different ones the sample has of these columns' values."""
        return pl.DataFrame([self.codes(name) for name in names]).n_unique()

    def _pairs_of(self, key: str) -> tuple[Ints, Ints]:
        if key not in self._pairs:
            # Shuffled, since neighbouring rows are often lines of one order.
            codes, shuffled = self.codes(key), np.random.default_rng(0).permutation(len(self.rows))
            order = shuffled[np.argsort(codes[shuffled], kind="stable")]
            same = (np.diff(codes[order]) == 0) & (codes[order[1:]] != NO_UNIT)
            self._pairs[key] = order[:-1][same], order[1:][same]
        return self._pairs[key]
