"""Hand the groups' numbers, colours and names from one fit on to the next."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from autok_gui.analysis.assign import assign
from autok_gui.analysis.clustering import UNPLACED
from autok_gui.analysis.identity import Mark, mark_group
from autok_gui.analysis.matching import match_columns
from autok_gui.analysis.result import Analysis
from autok_gui.analysis.settings import Choice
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
    return lambda analysis: replace(analysis.numbered_after(labels, previous.numbers), marks=marks)


def _earlier_groups(
    previous: Analysis, table: Table, progress: Progress
) -> tuple[Ints, tuple[Mark, ...]] | None:
    """The earlier labels and marks on the rows of `table`; None if it is about other things."""
    if table.identity == previous.table.identity or table.cells.equals(previous.table.cells):
        return previous.clustering.labels, previous.marks
    try:
        labels = _placed(previous, table, progress)
    except UserError:
        return None
    if (labels == UNPLACED).mean() > 0.5:
        return None
    return labels, _moved_marks(previous, labels, table, progress)


def _placed(analysis: Analysis, table: Table, progress: Progress) -> Ints:
    placed = assign(analysis, table, match_columns(analysis, table), progress)
    return np.where(placed.unlike, UNPLACED, placed.labels)


def _moved_marks(
    previous: Analysis, labels: Ints, table: Table, progress: Progress
) -> tuple[Mark, ...]:
    """A mark that is waiting for its group moves by way of a k that has that group."""
    moved: dict[Mark, Mark | None] = {}
    for k in dict.fromkeys([previous.k, *previous.clusterings]):
        if len(moved) == len(previous.marks):
            break
        other = Choice(k=k, method=previous.method.key)
        at_k = previous if k == previous.k else previous.choosing(other)
        if waiting := {label: mark for label, mark in at_k.marked.items() if mark not in moved}:
            placed = labels if k == previous.k else _placed(at_k, table, progress)
            for label, mark in waiting.items():
                is_there = (placed == label).any()
                moved[mark] = (
                    mark_group(mark.name, mark.colour, placed, label, mark.note)
                    if is_there
                    else None
                )
    return tuple(mark for mark in moved.values() if mark)
