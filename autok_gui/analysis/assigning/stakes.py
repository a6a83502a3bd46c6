"""The money that left, arrived or changed group."""

from dataclasses import dataclass

import numpy as np

from autok_gui.analysis.assigning.assign import Assignment
from autok_gui.analysis.assigning.moves import NEWCOMER, moves_in_words
from autok_gui.analysis.describing.findings import amount_column, amount_title
from autok_gui.arrays import Floats
from autok_gui.i18n import percent, tr
from autok_gui.insight.phrases import uncapitalised
from autok_gui.plain_text import one_line
from autok_gui.tables.kind import Kind


@dataclass(frozen=True)
class Stakes:
    column: str
    before: float
    now: float
    left: float  # of `before`
    new: float  # of `now`
    moved_before: float
    moved_now: float


def earlier_amounts(assignment: Assignment) -> Floats | None:
    """For each unit of the original."""
    name = amount_column(assignment.analysis)
    return assignment.analysis.units.listed.numbers(name) if name else None


def stakes(assignment: Assignment) -> Stakes | None:
    moves, listed = assignment.moves, assignment.units.listed
    name, earlier = amount_column(assignment.analysis), earlier_amounts(assignment)
    kinds = {column.name: column.kind for column in listed.columns}
    new_name = assignment.names.get(name or "", "")
    if not (moves and name) or earlier is None or kinds.get(new_name) is not Kind.NUMBER:
        return None
    later, moved = listed.numbers(new_name), moves.moved
    parts = (
        earlier,
        later,
        earlier[moves.gone],
        later[moves.previous == NEWCOMER],
        earlier[np.unique(moves.earlier_rows[moved])],
        later[moved],
    )
    found = Stakes(name, *(round(float(np.nansum(each)), 2) for each in parts))
    return found if min(found.before, found.now) > 0 else None


def change_in_words(assignment: Assignment, fewest: int = 0) -> list[str]:
    """Who moved, then the money. The sum of under `fewest` units would give each away."""
    moves, money = assignment.moves, stakes(assignment)
    assert moves is not None
    told = [moves_in_words(moves, assignment.analysis)]
    if money is None:
        return told
    what = uncapitalised(one_line(amount_title(assignment.analysis, money.column)))
    left = tr(
        "Those who left had brought {sum}, or {share} of the earlier {amount}.",
        sum=money.left,
        share=percent(money.left / money.before),
        amount=what,
    )
    new = tr(
        "Newcomers bring {sum}, or {share} of the later {amount}.",
        sum=money.new,
        share=percent(money.new / money.now),
        amount=what,
    )
    moved = tr(
        "The {amount} of those who changed group went from {before} to {now}.",
        amount=what,
        before=money.moved_before,
        now=money.moved_now,
    )
    counts = len(moves.gone), len(moves.previous) - moves.matched, moves.changed
    sentences = zip((left, new, moved), counts, strict=True)
    return told + [text for text, count in sentences if count >= max(1, fewest)]
