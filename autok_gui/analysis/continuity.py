"""Hand the groups' numbers, colours and names from one fit on to the next."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from autok_gui.analysis.assign import assign, match_columns
from autok_gui.analysis.clustering import UNPLACED
from autok_gui.analysis.identity import Mark, mark_rows, number_all, numbers_after
from autok_gui.analysis.result import Analysis
from autok_gui.arrays import Ints
from autok_gui.notices import UserError
from autok_gui.progress import Progress
from autok_gui.tables.table import Table


def carry_over(
    previous: Analysis | None, table: Table, progress: Progress
) -> Callable[[Analysis], Analysis]:
    """A function that makes a new analysis of `table` follow on from `previous`."""
    earlier = _earlier_groups(previous, table, progress) if previous else None
    if previous is None or earlier is None:
        return lambda analysis: analysis
    labels, marks = earlier

    def follow_on(analysis: Analysis) -> Analysis:
        now = analysis.clustering
        numbers = numbers_after(labels, previous.numbers[previous.k], now.labels, now.sizes)
        numbered = number_all(analysis.fitted.partitions, analysis.k, numbers)
        return replace(analysis, numbers=numbered, marks=marks)

    return follow_on


def _earlier_groups(
    previous: Analysis, table: Table, progress: Progress
) -> tuple[Ints, tuple[Mark, ...]] | None:
    """The earlier labels and marks on the rows of `table`; None if it is about other things."""
    if table.cells is previous.table.cells:
        return previous.clustering.labels, previous.marks
    try:
        placed = assign(previous, table, match_columns(previous, table), progress)
    except UserError:
        return None
    if placed.unlike.mean() > 0.5:
        return None
    labels = np.where(placed.unlike, UNPLACED, placed.labels)
    marks = tuple(
        mark_rows(mark.name, mark.colour, rows)
        for label, mark in previous.marked.items()
        if len(rows := np.flatnonzero(labels == label))
    )
    return labels, marks
