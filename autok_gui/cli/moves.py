"""Who moved, as JSON and in words."""

from typing import Any

from autok_gui.analysis.assigning.assign import Assignment
from autok_gui.analysis.assigning.moves import GONE, NEWCOMER, grid
from autok_gui.analysis.assigning.stakes import change_in_words, stakes
from autok_gui.analysis.clustering import UNPLACED
from autok_gui.i18n import number
from autok_gui.methods.results import OUTLIER
from autok_gui.progress import Progress


def move_facts(assignment: Assignment | None) -> dict[str, Any]:
    if assignment is None:
        return {}
    moves, money = assignment.moves, stakes(assignment)
    numbers: dict[int, object] = {NEWCOMER: None, GONE: None, OUTLIER: "Outlier", UNPLACED: ""}
    numbers |= {group.label: group.number for group in assignment.analysis.groups}
    return {
        "matched_by": moves and moves.key,
        "moves": [
            {"from": numbers[flow.origin], "to": numbers[flow.destination], "count": flow.count}
            for flow in (moves.flows if moves else ())
        ],
        "stakes": money and vars(money),
        "periods": list(map(str, assignment.period_notices)),
    }


def move_lines(assignment: Assignment | None) -> list[str]:
    if not (assignment and (moves := assignment.moves)):
        return []
    table = grid(moves, assignment.analysis, assignment.analysis.names(Progress()))
    origins = dict(zip(table.origins, table.row_headings, strict=True))
    destinations = dict(zip(table.destinations, table.column_headings, strict=True))
    changes = (
        f"   {origins[flow.origin]} → {destinations[flow.destination]}: {number(flow.count)}"
        for flow in sorted(moves.flows, key=lambda flow: -flow.count)
        if flow.origin != flow.destination
    )
    return ["", *map(str, assignment.period_notices), *change_in_words(assignment), *changes]
