"""Hand the groups' numbers, colours and names from one fit on to the next."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from autok_gui.analysis.assigning.assign import assign
from autok_gui.analysis.assigning.matching import match_columns
from autok_gui.analysis.assigning.new_rows import AssignOptions
from autok_gui.analysis.clustering import UNPLACED
from autok_gui.analysis.identity import Mark, mark_group
from autok_gui.analysis.result import Analysis
from autok_gui.analysis.settings import Choice
from autok_gui.arrays import Ints
from autok_gui.notices import UserError
from autok_gui.progress import Progress
from autok_gui.reshape.keys import NO_UNIT
from autok_gui.reshape.units import Units

Placer = Callable[[Analysis], Ints]  # an earlier analysis's label for each of the new units


def carry_over(
    previous: Analysis | None, units: Units, progress: Progress
) -> Callable[[Analysis], Analysis]:
    """A function that makes a new analysis of `units` follow on from `previous`."""
    earlier = _earlier_groups(previous, units, progress) if previous else None
    if previous is None or earlier is None:
        return lambda analysis: analysis
    labels, marks = earlier
    return lambda analysis: replace(analysis.numbered_after(labels, previous.numbers), marks=marks)


def _earlier_groups(
    previous: Analysis, units: Units, progress: Progress
) -> tuple[Ints, tuple[Mark, ...]] | None:
    """The earlier labels and marks on the new units; None if they are other things."""
    old, new = previous.units.listed, units.listed
    if new.identity == old.identity or new.cells.equals(old.cells):
        return previous.clustering.labels, previous.marks
    same_records = units.records.identity == previous.units.records.identity
    if same_records and units.per != previous.units.per:
        return None
    place: Placer = (
        partial(_by_records, units) if same_records else partial(_assigned, units, progress)
    )
    try:
        labels = place(previous)
    except UserError:
        return None
    if len(labels) != new.row_count or (not same_records and (labels == UNPLACED).mean() > 0.5):
        return None
    return labels, _moved_marks(previous, labels, place)


def _by_records(units: Units, earlier: Analysis) -> Ints:
    """For another choice among the same records: a unit has the group that its records had."""
    by_record = earlier.units.spread_labels(earlier.clustering.labels, UNPLACED)
    unit_of_row = units.spread_labels(np.arange(units.table.row_count), NO_UNIT)
    rows = np.flatnonzero((unit_of_row != NO_UNIT) & (by_record != UNPLACED))
    labels = np.full(units.table.row_count, UNPLACED, np.int16)
    labels[unit_of_row[rows]] = by_record[rows]
    return labels


def _assigned(units: Units, progress: Progress, earlier: Analysis) -> Ints:
    names = match_columns(earlier, units.records)
    placed = assign(earlier, units.source, names, progress, AssignOptions(match_by=""))
    return np.where(placed.far, UNPLACED, placed.labels)


def _moved_marks(previous: Analysis, labels: Ints, place: Placer) -> tuple[Mark, ...]:
    """A mark that is waiting for its group moves by way of a k that has that group."""
    moved: dict[Mark, Mark | None] = {}
    for k in dict.fromkeys([previous.k, *previous.clusterings]):
        if len(moved) == len(previous.marks):
            break
        other = Choice(k=k, method=previous.answer.method)
        at_k = previous if k == previous.k else previous.choosing(other)
        if waiting := {label: mark for label, mark in at_k.marked.items() if mark not in moved}:
            placed = labels if k == previous.k else place(at_k)
            for label, mark in waiting.items():
                is_there = (placed == label).any()
                moved[mark] = (
                    mark_group(mark.name, mark.colour, placed, label, mark.note)
                    if is_there
                    else None
                )
    return tuple(mark for mark in moved.values() if mark)
