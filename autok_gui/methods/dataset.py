"""The prepared rows, as a method sees them."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.methods.rounding import count_values


@dataclass(frozen=True, eq=False)
class Dataset:
    points: Floats  # all finite: blanks have been filled
    widths: tuple[int, ...]  # how many dimensions each column takes
    categorical: tuple[bool, ...]  # for each column, whether its dimensions are indicators
    blanks: Bools | None = None  # rows × columns, where a value was filled in
    loads: Floats | None = None  # what each row adds to a group that is to be even; None is 1

    @classmethod
    def of(cls, points: Floats) -> Dataset:
        """Plain measurements, with a column for each dimension."""
        return cls(points, (1,) * points.shape[1], (False,) * points.shape[1])

    def __len__(self) -> int:
        return len(self.points)

    @cached_property
    def value_counts(self) -> Ints:
        return count_values(self.points)

    def take(self, rows: Ints | slice) -> Dataset:
        blanks = None if self.blanks is None else self.blanks[rows]
        loads = None if self.loads is None else self.loads[rows]
        return replace(self, points=self.points[rows], blanks=blanks, loads=loads)
