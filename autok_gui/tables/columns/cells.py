"""Small things that every look at a column's cells needs."""

import re
import unicodedata
from functools import lru_cache

import numpy as np
import polars as pl

from autok_gui.arrays import Floats, Ints

_GLANCE = 20  # cells, which rule out most columns


def spread(count: int, most: int) -> Ints:
    """At most `most` rising positions from first to last, in no rhythm that rows could share."""
    if count <= most:
        return np.arange(count)
    inner = np.random.default_rng(0).integers(count, size=most - 2)
    return np.unique(np.concatenate([[0, count - 1], inner]))


def sampled(cells: pl.Series, most: int) -> pl.Series:
    return cells if len(cells) <= most else cells.gather(spread(len(cells), most))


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
