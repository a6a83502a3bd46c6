"""The prepared points, and the recipe that prepares further rows in the same way."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

import numpy as np

from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.features.damping import Damping
from autok_gui.features.encoders.base import Encoder
from autok_gui.features.encoders.categories import CategoryEncoder
from autok_gui.features.encoders.choices import ChoiceEncoder
from autok_gui.features.encoders.numbers import NumberEncoder
from autok_gui.features.encoders.text import TextEncoder
from autok_gui.methods.dataset import Dataset
from autok_gui.methods.placing import FittedRange, Placer
from autok_gui.methods.results import Partition
from autok_gui.notices import Message

E = TypeVar("E", bound=Encoder)


@dataclass(frozen=True, eq=False)
class Weighing:
    """The columns that were asked for, but have less say than the others, or none."""

    copies: dict[str, str] = field(default_factory=dict)  # each with the column that it repeats
    near: dict[str, tuple[str, ...]] = field(default_factory=dict)  # each with its near-copies
    idle: tuple[str, ...] = ()

    @property
    def set_aside(self) -> frozenset[str]:
        return frozenset((*self.copies, *self.idle))


@dataclass(frozen=True, eq=False)
class Recipe:
    columns: tuple[str, ...]  # in the user's order
    layout: tuple[str, ...]  # the same, in the order of their dimensions
    encoders: dict[str, Encoder]  # by column
    fill_blanks: bool
    donors: Floats  # prepared points that lend their values to similar rows with blanks
    usual_distances: Floats | None = None  # low, high, low, high...: of distance from the centre
    weighing: Weighing = field(default_factory=Weighing)
    ratings: tuple[tuple[str, ...], ...] = ()  # sets of questions that share a scale
    weight: str | None = None  # the survey weight
    relative: bool = False  # each rating is measured from the row's own average on its scale
    clips: bool = True  # a row far beyond the fitted range is placed as if it lay at the edge
    damping: Damping | None = None  # the last step, for segments

    @cached_property
    def numbers(self) -> dict[str, NumberEncoder]:
        """With the ordered answers."""
        return self._of_type(NumberEncoder)

    @cached_property
    def categories(self) -> dict[str, CategoryEncoder]:
        return self._of_type(CategoryEncoder)

    @cached_property
    def choices(self) -> dict[str, ChoiceEncoder]:
        return self._of_type(ChoiceEncoder)

    @cached_property
    def texts(self) -> dict[str, TextEncoder]:
        return self._of_type(TextEncoder)

    @property
    def is_text(self) -> bool:
        """Whether the groups are themes: found in comments, and in nothing else."""
        return len(self.texts) == len(self.encoders)

    @property
    def number_dimensions(self) -> Bools:
        return np.repeat([name in self.numbers for name in self.layout], self.widths)

    @property
    def widths(self) -> list[int]:
        """How many dimensions each column of the layout takes."""
        return [self.encoders[name].width for name in self.layout]

    def _of_type(self, kind: type[E]) -> dict[str, E]:
        return {name: each for name, each in self.encoders.items() if isinstance(each, kind)}


@dataclass(frozen=True, eq=False)
class Features:
    """Rows in neither `rows` nor `aside_rows` had too little data to be placed."""

    points: Floats  # the rows that are fitted; all finite
    rows: Ints  # their positions in the table, in no particular order
    aside_points: Floats  # extreme rows: not fitted, but placed afterwards
    aside_rows: Ints  # rising
    aside_columns: Ints  # for each extreme row, the position in `recipe.columns` to blame
    recipe: Recipe
    notices: tuple[Message, ...]
    # Rows × `recipe.layout`, where a value was filled in; None if none was.
    blanks: Bools | None = None
    aside_blanks: Bools | None = None
    loads: Floats | None = None  # of the points, where groups are to have equal totals

    @property
    def sources(self) -> tuple[str, ...]:
        """The column behind each dimension."""
        pairs = zip(self.recipe.layout, self.recipe.widths, strict=True)
        return tuple(name for name, width in pairs for _ in range(width))

    def plain_points(self, positions: Ints) -> Floats:
        """Some of the points, with each dimension holding its own column alone."""
        damping, points = self.recipe.damping, self.points[positions]
        return damping.undo(points) if damping else points

    @property
    def dataset(self) -> Dataset:
        return replace(self._as_dataset(self.points, self.blanks), loads=self.loads)

    @property
    def aside_dataset(self) -> Dataset:
        return self._as_dataset(self.aside_points, self.aside_blanks)

    def placer(self, partition: Partition) -> Placer:
        """What places further rows in a partition of these points."""
        return Placer(partition, self.points, self._bounds if self.recipe.clips else None)

    @cached_property
    def _bounds(self) -> FittedRange:
        return FittedRange(self.points, self.recipe.damping)

    def _as_dataset(self, points: Floats, blanks: Bools | None) -> Dataset:
        """To a method, each dimension is a column of its own, unless it is a category's level."""
        recipe = self.recipe
        categorical = [recipe.encoders[name].categorical for name in recipe.layout]
        parts = np.where(categorical, 1, recipe.widths)
        widths = np.repeat(np.array(recipe.widths) // parts, parts)
        if blanks is not None and len(widths) > len(parts):
            blanks = np.repeat(blanks, parts, axis=1)
        flags = np.repeat(categorical, parts)
        return Dataset(points, tuple(widths.tolist()), tuple(flags.tolist()), blanks)
