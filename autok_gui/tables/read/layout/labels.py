"""What the label of a row says, and whether it looks like the others in its column."""

import re
from collections.abc import Collection, Sequence

import numpy as np
import polars as pl

from autok_gui import lexicon
from autok_gui.arrays import Bools
from autok_gui.tables.columns.cells import FEW_CELLS, cells_that
from autok_gui.tables.read.grid import shape_of

SUMMARY = ("total", "average", "overall", "statistic")
_REMARK = re.compile(r"(?:[(\[,;]| [-–] ).*")  # as in “Gus Coyle (left in March)”
_MOSTLY = 0.9


def say(labels: Sequence[pl.Series], *concepts: str, whole: bool = False) -> Bools:
    """Which rows have one of these words in a label or, with `whole`, as all of a label."""
    words = lexicon.pattern(*concepts)
    found = np.zeros(len(labels[0]), bool)
    exact = rf"^\W*{words}\W*$" if whole else words
    for column in labels if len(found) else ():
        # Word boundaries make the search many times slower, so they wait for the few hits.
        hits = column.str.contains(words.replace(r"\b", "")).arg_true().to_numpy()
        if len(hits) > FEW_CELLS:
            found[hits] |= column.gather(hits).str.contains(exact).to_numpy()
        elif len(hits):
            found[hits] |= cells_that(re.compile(exact).search, column.gather(hits))
    return found


def without_remark(label: str | None) -> str:
    return _REMARK.sub("", label or "", count=1).strip()


def are_codes(usual: Collection[str]) -> bool:
    codes = filter(re.compile(r"\S+ ?\S*[0-9]\S*").fullmatch, usual)
    return len([*codes]) > _MOSTLY * len(usual)


def unlike(labels: Sequence[str | None], usual: Collection[str | None]) -> Bools:
    """Much longer than the `usual` labels, or of a pattern that none has."""
    known = {*map(without_remark, set(usual))}
    longest, shapes = max(map(len, known), default=0), {*map(shape_of, known)}
    names = map(without_remark, labels)
    return np.array([len(n) > 1.5 * longest + 4 or shape_of(n) not in shapes for n in names], bool)
