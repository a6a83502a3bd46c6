"""What the label of a row says, and whether it looks like the others in its column."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from autok_gui import lexicon
from autok_gui.arrays import Bools
from autok_gui.tables.read.grid import shape_of

SUMMARY = ("total", "average", "overall", "statistic")
_REMARK = r"\s*(?:[(\[,;]| [-–] ).*"  # as in “Gus Coyle (left in March)”
_MOSTLY = 0.9


def say(labels: Sequence[pl.Series], *concepts: str, whole: bool = False) -> Bools:
    """Which rows have one of these words in a label or, with `whole`, as all of a label."""
    words = lexicon.pattern(*concepts)
    found = np.zeros(len(labels[0]), bool)
    for column in labels:
        # Word boundaries make the search many times slower, so they wait for the few hits.
        hits = column.str.contains(words.replace(r"\b", "")).arg_true()
        exact = column.gather(hits).str.contains(rf"^\W*{words}\W*$" if whole else words)
        found[hits.filter(exact).to_numpy()] = True
    return found


def without_remark(labels: pl.Series) -> pl.Series:
    return labels.fill_null("").str.replace(_REMARK, "").str.strip_chars()


def are_codes(usual: pl.Series) -> bool:
    return usual.str.contains(r"^\S+ ?\S*[0-9]\S*$").sum() > _MOSTLY * len(usual)


def unlike(labels: pl.Series, usual: pl.Series) -> Bools:
    """Much longer than the `usual` labels, or of a pattern that none has."""
    names, usual = without_remark(labels), without_remark(usual)
    longest = usual.str.len_chars().to_numpy().max(initial=0)
    is_long = names.str.len_chars() > 1.5 * longest + 4
    return np.asarray(is_long | ~shape_of(names).is_in(shape_of(usual).unique().implode()))
