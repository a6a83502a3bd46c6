"""Find the columns that mark order lines as returned, cancelled, failed or no sale at all."""

import re
from collections.abc import Iterator

import numpy as np
import polars as pl

from autok_gui.arrays import Bools, Ints
from autok_gui.reshape import vocabulary as words
from autok_gui.reshape.glance import Glance
from autok_gui.reshape.plan import LineMarks
from autok_gui.reshape.vocabulary import is_named, words_of
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Table

# With fewer customers, a status that belongs to the customer cannot be told from an order's.
_FEWEST_FOR_A_TRAIT = 5


def find_marks(glance: Glance, per: str) -> Iterator[LineMarks]:
    for column in glance.columns:
        name = column.name
        is_flag = is_named(name, words.UNDONE_FLAG)
        if not (glance.distinct(name) <= 2 if is_flag else column.kind is Kind.CATEGORY):
            continue
        marks = marks_in(glance.table, name, name)
        codes, labels = glance.table.categories(name)
        lost = [label in (*marks.reversals, *marks.undone) for label in labels]
        is_lost = np.array([*lost, False])[codes[glance.rows]]
        # Where nearly everything is returned, it was lent.
        if is_lost.mean() > 0.5 or _is_a_trait(glance.codes(per), is_lost):
            continue
        if any(lost) or marks.unsold:
            yield marks


def marks_in(table: Table, name: str, called: str) -> LineMarks:
    """`called` is the name that says what the column is for."""
    _, labels = table.categories(name)

    def saying(pattern: str, unless: str = "^$") -> tuple[str, ...]:
        said = {each: words_of(each) for each in labels}
        return tuple(
            each
            for each, plain in said.items()
            if re.search(pattern, plain) and not re.search(unless, plain)
        )

    reversals, undone = saying(words.REVERSAL), saying(words.UNDONE)
    if is_named(called, words.UNDONE_FLAG):
        return LineMarks(name, (), saying(f"{words.YES}|{words.UNDONE}"), ())
    if is_named(called, words.STATUS):
        reversals, undone = (), (*reversals, *undone)
    if is_named(called, words.STATUS_OF_SALE):
        further = saying(words.FELL_THROUGH, unless=words.STILL_STANDS)
        undone += tuple(each for each in further if each not in (*reversals, *undone))
    return LineMarks(name, reversals, undone, saying(words.NO_SALE) if saying(words.SALE) else ())


def _is_a_trait(units: Ints, is_marked: Bools) -> bool:
    """Those who have cancelled their subscription did still buy."""
    lines = pl.DataFrame({"unit": units, "marked": is_marked})
    by_unit = lines.group_by("unit").agg(pl.len(), share=pl.mean("marked"))
    shares = by_unit.filter(pl.col("len") > 2, pl.col("share") > 0)["share"]
    return len(shares) >= _FEWEST_FOR_A_TRAIT and (shares == 1).sum() > 0.9 * len(shares)
