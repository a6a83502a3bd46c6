"""A list of options in a cell as indicators (multi-hot): a dimension for each option."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.features.encoders.base import BalancedEncoder, Values
from autok_gui.features.scaling import indicator_weight
from autok_gui.progress import Progress
from autok_gui.tables.columns.choices import ticks_of
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Table


@dataclass(frozen=True, eq=False)
class ChoiceEncoder(BalancedEncoder):
    stored_as, stored_fields = "choices", ("options", "weight")

    options: tuple[str, ...]
    weight: float  # what an option's dimension holds in place of 1

    @classmethod
    def accepts(cls, table: Table, name: str) -> bool:
        return table.column(name).kind is Kind.CHOICES

    @classmethod
    def blank_rows(cls, table: Table, name: str) -> Bools:
        """An empty list is an answer, unless the question was not asked."""
        asked = table.asked(name)
        return np.zeros(table.row_count, bool) if asked is None else ~asked

    @classmethod
    def fit(cls, table: Table, name: str, rows: Ints, variance: float, progress: Progress) -> Self:
        shares = table.choices(name)[rows[~cls.blank_rows(table, name)[rows]]].mean(axis=0)
        return cls(table.column(name).levels, indicator_weight(shares, variance))

    @property
    def width(self) -> int:
        return len(self.options)

    @property
    def varies(self) -> bool:
        return bool(self.weight)

    def read(self, table: Table, name: str, progress: Progress) -> Values:
        """For each row, which of the options its list holds, or NaN if it was not asked."""
        codes, lists = table.categories(name)
        ticks = ticks_of(lists, self.options, table.column(name).separator)[codes]
        blank = self.blank_rows(table, name)
        return np.where(blank[:, None], np.nan, ticks) if blank.any() else ticks

    def encode(self, values: Values) -> Floats:
        return values.T * self.weight

    def blanks(self, values: Values) -> Bools:
        return np.asarray(np.isnan(values[:, :1]).any(axis=1))
