"""A number or a date as one dimension."""

from dataclasses import dataclass, field

import numpy as np

from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.features.encoders.base import Encoder
from autok_gui.features.extremes import EVERYTHING, extreme_rows
from autok_gui.features.skew import tame
from autok_gui.notices import UserError, message
from autok_gui.progress import Progress
from autok_gui.tables.columns.numbers import LARGEST
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Table


@dataclass(frozen=True, eq=False)
class NumberEncoder(Encoder):
    """A number becomes (tamed value − centre) × factor. `learning` fits a table's together."""

    stored_as, stored_fields = "number", ("knee", "ordinary", "centre", "factor")
    bounded = False  # a column with fixed ends has no long tail and no extreme values

    knee: float | None = None  # values well above it are put on a log scale; None leaves them
    # Low, high, low, high...: tamed values outside these spans are extreme.
    ordinary: Floats = field(default_factory=lambda: EVERYTHING)
    centre: float = 0.0
    factor: float = 1.0

    @classmethod
    def accepts(cls, table: Table, name: str) -> bool:
        """Dates count as days, and an identifier made of digits as a number."""
        kind = table.column(name).kind
        if kind is Kind.IDENTIFIER:
            return bool(np.isfinite(table.numbers(name)).mean() > 0.5)
        return kind in (Kind.NUMBER, Kind.DATE)

    @property
    def width(self) -> int:
        return 1

    def read(self, table: Table, name: str, progress: Progress) -> Floats:
        values = table.numbers(name)
        # Whatever kind a short table's column was taken for, text must not pass as blanks.
        if np.isnan(values).all() and table.column(name).missing < table.row_count:
            raise UserError(
                message(
                    "not_numbers",
                    "The groups need numbers in “{column}”, but it holds text. Use a table with "
                    "numbers there.",
                    column=name,
                )
            )
        return tame(values, self.knee)

    def encode(self, values: Floats) -> Floats:
        return np.clip((values - self.centre) * self.factor, -LARGEST, LARGEST)[None]

    def blanks(self, values: Floats) -> Bools:
        return np.isnan(values)

    def extremes(self, values: Floats) -> Ints:
        return extreme_rows(values, self.ordinary)
