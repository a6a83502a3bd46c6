"""Signs of subtotals that are known by a word, or by their place in an outline."""

from itertools import pairwise

import numpy as np
import polars as pl

from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.tables.read.layout.labels import say
from autok_gui.tables.read.layout.parents import Subtotal

_SMALL = 20  # ratings and counts below this equal a sum or a mean by chance
_MOST_INDENTS = 4  # more is text aligned to the right
_FITTING_SHARE = 0.85  # of ordinary values, about 0.7 lie within a standard deviation
_CHECKED_SECTIONS = 200


def is_close(value: Floats | float, wanted: Floats | float, share: Floats | float = 0.002) -> Bools:
    return np.asarray((np.abs(value - wanted) <= share * np.abs(wanted)) & (wanted != 0))


def rounds_to(exact: Floats, shown: Floats, most: Floats | float) -> Bools:
    """Whole numbers are often a rounded mean by chance, so rounding may cost only `most`."""
    rounded = np.any([exact.round(digits) == shown for digits in range(4)], axis=0)
    return np.asarray(is_close(shown, exact) | (rounded & (np.abs(exact - shown) < most)))


def is_telling(values: Floats) -> Bools:
    """Which rows have a value that chance would seldom match."""
    return np.asarray(((np.abs(values) >= _SMALL) | (values % 1 > 0)).any(axis=-1))


def worded_sections(rows: Ints, values: Floats, counted: Bools, of_means: bool) -> list[Subtotal]:
    """Those of `rows` that hold the sums, or means, of the rows between them and the next one."""
    if not len(rows):
        return []
    bounds = np.concatenate([[-1], rows, [len(values)]])
    counted = counted[:, None] & ~np.isnan(values)
    between, counts = (
        np.add.reduceat(np.pad(each, [(1, 0), (0, 0)]), bounds[:-1] + 1, dtype=float)
        for each in (np.where(counted, values, 0), counted)
    )
    if of_means:
        between /= np.where(counts > 2, counts, np.nan)
    most = 0.05 * np.nanstd(values, axis=0) * of_means
    agree = np.array([rounds_to(side, values[rows], most) for side in (between[:-1], between[1:])])
    votes = agree.sum(axis=2)  # for the rows above, and for those below
    filled = (~np.isnan(values[rows])).sum(axis=1)
    chosen = votes.max(axis=0) >= np.maximum((filled + of_means) / 2, 1)
    starts = np.arange(len(rows)) + votes.argmax(axis=0)
    # Among many rows with such a label, a few add up by chance, and more repeat a neighbour.
    telling = is_telling(np.where(agree.any(axis=0), values[rows], 0))
    sure = chosen & (np.diff(bounds)[starts] > 2)
    sure &= telling | (chosen.mean() >= 0.75 and not of_means)
    if sure.sum() < (max(0.6 * len(rows), 2) if of_means else 0.3 * len(rows)):
        return []
    return [
        Subtotal(int(rows[at]), range(bounds[starts[at]] + 1, bounds[starts[at] + 1]))
        for at in np.flatnonzero(chosen)
    ]


def outlined_sections(labels: list[pl.Series], values: Floats) -> list[Subtotal]:
    """Rates and weighted means do not add up, so their parents are known by their place."""
    candidates = [_without_own_name(coarse, fine) for coarse, fine in pairwise(labels)]
    for sections in (*candidates, _less_indented(labels[0])):
        several = [section for section in sections if len(section.members) > 1]
        if len(several) > max(0.8 * len(sections), 1) and may_sum_up(several, values):
            return sections
    return []


def may_sum_up(sections: list[Subtotal], values: Floats) -> bool:
    """A sum is above all its parts, and even a weighted mean is near their middle."""
    fitting = known = 0
    for row, members in sections[:_CHECKED_SECTIONS]:
        parts = np.ma.masked_invalid(values[members.start : members.stop])
        parent = np.ma.masked_invalid(values[row])
        near = np.abs(parent - parts.mean(axis=0)) <= parts.std(axis=0)
        fits = (near | (parent >= parts.max(axis=0))).compressed()
        fitting, known = fitting + fits.sum(), known + len(fits)
    return fitting >= _FITTING_SHARE * known


def _without_own_name(coarse: pl.Series, fine: pl.Series) -> list[Subtotal]:
    """Each region's first or last row names no town, and no other row is like that."""
    words = fine.str.count_matches(r"\w+").fill_null(0).to_numpy()
    marked = say([fine], "total", "average", whole=True) | (say([fine], "overall") & (words < 3))
    marked |= words == 0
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
