"""Counts of many kinds of thing, as of species at sites: any number in them is a real one."""

from collections import Counter
from collections.abc import Mapping
from itertools import compress

import numpy as np

from autok_gui.arrays import Bools, Floats

_FEWEST_KINDS = 10
MOST_SITES = 5_000
_FIRST_ROWS = 10  # these settle most tables
_NEARLY_ALL = 0.7  # of the columns of numbers; the rest may describe the site
_ABSENT = 0.25  # the least share of zeros in the usual column


def tallies(columns: Mapping[str, Floats]) -> frozenset[str]:
    """The columns of such a table that hold its counts; none for any other table."""
    if len(columns) < _FEWEST_KINDS or len(next(iter(columns.values()))) > MOST_SITES:
        return frozenset()
    values = np.array([*columns.values()])
    if _may_count(values[:, :_FIRST_ROWS]).mean() < _NEARLY_ALL:
        return frozenset()
    counted = _may_count(values) & (values > 0).any(axis=1)
    values = values[counted]
    if len(values) < max(_FEWEST_KINDS, _NEARLY_ALL * len(columns)):
        return frozenset()
    # Ratings, ticks and pixels share a ceiling, as do answers with one code for “no value”.
    ceilings = Counter(np.nanmax(values, axis=1).tolist())
    is_open_ended = len(ceilings) > 4 and max(ceilings.values()) < len(values) / 2
    if not is_open_ended or np.median((values == 0).mean(axis=1)) < _ABSENT:
        return frozenset()
    return frozenset(compress(columns, np.ravel(counted)))


def _may_count(columns: Floats) -> Bools:
    return np.asarray(~((columns < 0) | (columns % 1 > 0)).any(axis=1))
