"""Parent rows known by their place in an outline, since rates and weighted means do not add up."""

from itertools import pairwise

import numpy as np
import polars as pl

from autok_gui.arrays import Floats
from autok_gui.tables.read.layout.parents import Subtotal

_WHOLE = r"(?i)^\W*(?:all(?: \w+)?|overall|total|average|mean|계|전 *체|평 *균)?\W*$"  # or blank
_MOST_INDENTS = 4  # more is text aligned to the right
_FITTING_SHARE = 0.85  # of ordinary values, about 0.7 lie within a standard deviation
_CHECKED_SECTIONS = 200


def outlined_sections(labels: list[pl.Series], values: Floats) -> list[Subtotal]:
    """`values` is rows by columns."""
    candidates = [_without_own_name(coarse, fine) for coarse, fine in pairwise(labels)]
    for sections in (*candidates, _less_indented(labels[0])):
        several = [section for section in sections if len(section.members) > 1]
        if len(several) > max(0.8 * len(sections), 1) and _may_sum_up(several, values):
            return sections
    return []


def _without_own_name(coarse: pl.Series, fine: pl.Series) -> list[Subtotal]:
    """Each region's first or last row names no town, and no other row is like that."""
    marked = fine.fill_null("").str.contains(_WHOLE).to_numpy()
    if not marked.any():
        return []
    starts = (coarse != coarse.shift()).fill_null(True).arg_true().to_list()
    runs = [range(start, stop) for start, stop in pairwise([*starts, len(coarse)])]
    for end, members in ((0, slice(1, None)), (-1, slice(-1))):
        found = [Subtotal(run[end], run[members]) for run in runs if marked[run[end]]]
        if len(found) == marked.sum() and len(found) > 0.8 * len(runs):
            return [section for section in found if section.members]
    return []


def _less_indented(names: pl.Series) -> list[Subtotal]:
    indents = names.fill_null("").str.extract(r"^(\s*)").str.len_chars().to_numpy().astype(int)
    if len(set(indents)) > _MOST_INDENTS or (indents > indents[0]).mean() < 0.7:
        return []
    steps = np.diff(indents, append=-1)
    changes = np.flatnonzero(steps)
    # Only up to the next change of depth, so that a parent of parents has one member.
    return [
        Subtotal(row, range(row + 1, last + 1))
        for row, last in pairwise(changes.tolist())
        if steps[row] > 0
    ]


def _may_sum_up(sections: list[Subtotal], values: Floats) -> bool:
    """A sum is above all its parts, and even a weighted mean is near their middle."""
    fitting = known = 0
    for row, members in sections[:_CHECKED_SECTIONS]:
        parts = np.ma.masked_invalid(values[members])
        parent = np.ma.masked_invalid(values[row])
        near = np.abs(parent - parts.mean(axis=0)) <= parts.std(axis=0)
        fits = (near | (parent >= parts.max(axis=0))).compressed()
        fitting, known = fitting + fits.sum(), known + len(fits)
    return fitting >= _FITTING_SHARE * known
