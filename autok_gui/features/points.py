"""Lay a table's cells out as points, by a recipe's encoders."""

from collections.abc import Mapping

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.features import statements
from autok_gui.features.encoders.base import Values
from autok_gui.features.matrix import Recipe
from autok_gui.notices import UserError
from autok_gui.progress import Progress
from autok_gui.threads import in_threads

MOST_CELLS = 250_000_000  # 2 GB of points
BLOCK_CELLS = 100_000

Cells = Mapping[str, Values]  # by column, as its encoder reads them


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
        parts = [recipe.encoders[name].encode(cells[name][chosen]) for name in recipe.layout]
        points[start : start + step] = np.vstack(parts).T

    list(in_threads(fill, range(0, len(rows), step)))
    return points
