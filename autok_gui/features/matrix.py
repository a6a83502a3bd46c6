"""The prepared points, and the recipe that prepares further rows in the same way."""

from dataclasses import dataclass, field

import numpy as np

from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.methods.dataset import Dataset
from autok_gui.notices import Message


@dataclass(frozen=True, eq=False)
class NumberRule:
    """A number becomes (tamed value − centre) × factor."""

    knee: float | None  # values well above it are put on a log scale; None leaves them
    ordinary: Floats  # low, high, low, high...: tamed values outside these spans are extreme
    centre: float
    factor: float


@dataclass(frozen=True, eq=False)
class CategoryRule:
    """A category becomes one dimension for each level, holding `weight` or 0."""

    levels: tuple[str, ...]
    pooled: bool  # one more dimension stands for all the rarer levels
    weight: float

    @property
    def width(self) -> int:
        return len(self.levels) + self.pooled


@dataclass(frozen=True, eq=False)
class ChoiceRule:
    """A list in a cell becomes one dimension for each option, holding `weight` or 0."""

    options: tuple[str, ...]
    weight: float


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
    columns: tuple[str, ...]
    numbers: dict[str, NumberRule]
    categories: dict[str, CategoryRule]
    fill_blanks: bool
    donors: Floats  # prepared points that lend their values to similar rows with blanks
    usual_distances: Floats | None = None  # spans, as in a NumberRule, of distance from the centre
    choices: dict[str, ChoiceRule] = field(default_factory=dict)
    weighing: Weighing = field(default_factory=Weighing)
    ratings: tuple[tuple[str, ...], ...] = ()  # sets of questions that share a scale
    weight: str | None = None  # the survey weight
    relative: bool = False  # each rating is measured from the row's own average on its scale

    @property
    def number_dimensions(self) -> Bools:
        return np.repeat([name in self.numbers for name in self.columns], self.widths)

    @property
    def widths(self) -> list[int]:
        """How many dimensions each column takes."""
        widths = {name: rule.width for name, rule in self.categories.items()}
        widths |= {name: len(rule.options) for name, rule in self.choices.items()}
        return [widths.get(name, 1) for name in self.columns]


@dataclass(frozen=True, eq=False)
class Features:
    """Rows in neither `rows` nor `aside_rows` had too little data to be placed."""

    points: Floats  # the rows that are fitted; all finite
    rows: Ints  # their positions in the table, rising
    aside_points: Floats  # extreme rows: not fitted, but placed afterwards
    aside_rows: Ints
    aside_columns: Ints  # for each extreme row, the position in `recipe.columns` to blame
    recipe: Recipe
    notices: tuple[Message, ...]
    # Rows × `recipe.columns`, where a value was filled in; None if none was.
    blanks: Bools | None = None
    aside_blanks: Bools | None = None

    @property
    def sources(self) -> tuple[str, ...]:
        """The column behind each dimension."""
        pairs = zip(self.recipe.columns, self.recipe.widths, strict=True)
        return tuple(name for name, width in pairs for _ in range(width))

    @property
    def dataset(self) -> Dataset:
        return self._as_dataset(self.points, self.blanks)

    @property
    def aside_dataset(self) -> Dataset:
        return self._as_dataset(self.aside_points, self.aside_blanks)

    def _as_dataset(self, points: Floats, blanks: Bools | None) -> Dataset:
        """To a method, each option in a list is a yes-or-no column of its own."""
        recipe = self.recipe
        parts = np.where([name in recipe.choices for name in recipe.columns], recipe.widths, 1)
        widths = np.repeat(np.array(recipe.widths) // parts, parts)
        categorical = np.repeat([name in recipe.categories for name in recipe.columns], parts)
        if blanks is not None and recipe.choices:
            blanks = np.repeat(blanks, parts, axis=1)
        return Dataset(points, tuple(widths.tolist()), tuple(categorical.tolist()), blanks)
