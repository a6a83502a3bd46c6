"""Lay a table's cells out as points, by a recipe's rules."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from autok_gui.arrays import Floats, Ints
from autok_gui.features import statements
from autok_gui.features.categories import BLANK
from autok_gui.features.matrix import Recipe
from autok_gui.notices import UserError
from autok_gui.progress import Progress
from autok_gui.tables.columns.numbers import LARGEST
from autok_gui.threads import in_threads

MOST_CELLS = 250_000_000  # 2 GB of points
BLOCK_CELLS = 100_000

# By column: a number's tamed values, a category's dimension for each row, or a list's ticks.
Cells = Mapping[str, NDArray[Any]]


def build_points(recipe: Recipe, cells: Cells, rows: Ints, progress: Progress) -> Floats:
    """The points for these rows, with NaN for blanks."""
    width = sum(recipe.widths)
    if len(rows) * width > MOST_CELLS:
        raise UserError(statements.too_many_cells(len(rows), width, MOST_CELLS))
    points = np.empty((len(rows), width))
    step = max(2000, BLOCK_CELLS // width)  # columns become rows within the cache

    def fill(start: int) -> None:
        progress.check()
        chosen = rows[start : start + step]
        unbroken = chosen[-1] - chosen[0] == len(chosen) - 1
        index = slice(chosen[0], chosen[-1] + 1) if unbroken else chosen
        parts = [_dimensions(recipe, name, cells[name][index]) for name in recipe.columns]
        points[start : start + step] = np.vstack(parts).T

    list(in_threads(fill, range(0, len(rows), step)))
    return points


def _dimensions(recipe: Recipe, name: str, cells: Floats) -> Floats:
    if number := recipe.numbers.get(name):
        return np.clip((cells - number.centre) * number.factor, -LARGEST, LARGEST)
    if choice := recipe.choices.get(name):
        return cells.T * choice.weight
    category = recipe.categories[name]
    indicators = np.arange(category.width)[:, None] == cells
    return np.where(cells == BLANK, np.nan, indicators * category.weight)
