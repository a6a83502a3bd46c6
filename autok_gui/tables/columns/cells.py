"""Small things that every look at a column's cells needs."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

import numpy as np
import polars as pl

from autok_gui.arrays import Bools, Floats, Ints

FEW_CELLS = 3_000  # up to here a loop is quicker than starting a polars query
_GLANCE = 20  # cells, which rule out most columns


@lru_cache(maxsize=16)
def spread(count: int, most: int) -> Ints:
    """At most `most` rising positions from first to last, in no rhythm that rows could share."""
    if count <= most:
        positions = np.arange(count)
    else:
        inner = np.random.default_rng(0).integers(count, size=most - 2)
        positions = np.unique(np.concatenate([[0, count - 1], inner]))
    positions.flags.writeable = False
    return positions


def sampled(cells: pl.Series, most: int) -> pl.Series:
    return cells if len(cells) <= most else cells[spread(len(cells), most)]


def cells_that(fit: Callable[[str], object], cells: pl.Series) -> Bools:
    """Which cells fit. Each spelling is asked about once, and a null as ""."""
    if len(cells) <= FEW_CELLS:
        listed = cells.to_list()
        fits = {cell: bool(fit(cell or "")) for cell in set(listed)}
        return np.array([fits[cell] for cell in listed], bool)
    fitting = [cell for cell in cells.unique().drop_nulls().to_list() if fit(cell)]
    return cells.is_in(fitting).fill_null(bool(fit(""))).to_numpy()


def top_step(values: Floats, most: int) -> int | None:
    """The highest value, if all are whole numbers from 0 to `most`, as ratings are."""
    for some in (values[:_GLANCE], values):
        known = some[~np.isnan(some)]
        if ((known < 0) | (known > most) | (known % 1 > 0)).any():
            return None
    return int(known.max()) if len(known) else None


@lru_cache(maxsize=8192)
def folded(text: str) -> str:
    """What is left of a spelling without its capitals, spacing and an export's apostrophe."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    return re.sub(r"\s+", " ", plain).strip().removeprefix("'")
