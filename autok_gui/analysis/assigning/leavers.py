"""An export's units: those of the new table, and after them those who have left."""

from dataclasses import replace

import numpy as np
import polars as pl

from autok_gui.analysis.assigning.assign import Assignment
from autok_gui.reshape.keys import NO_UNIT
from autok_gui.reshape.plan import RollUp
from autok_gui.reshape.units import Units
from autok_gui.tables.table import Table, as_text


def with_leavers(assignment: Assignment) -> Units:
    units, original, moves = assignment.units, assignment.analysis.units, assignment.moves
    assert moves is not None
    count = units.listed.row_count
    unit_of_row = units.spread_labels(np.arange(count), NO_UNIT)
    if assignment.is_later:  # the earlier period's lines are in the file too
        places = np.full(original.listed.row_count, NO_UNIT)
        known = np.flatnonzero(moves.earlier_rows >= 0)
        places[moves.earlier_rows[known]] = known
        places[moves.gone] = count + np.arange(len(moves.gone))
        earlier = original.spread_labels(places, NO_UNIT)
        unit_of_row = np.where(unit_of_row == NO_UNIT, earlier, unit_of_row)
    listed = _extended(assignment) if len(moves.gone) else units.listed
    return replace(units, listed=listed, table=listed, unit_of_row=unit_of_row)


def _extended(assignment: Assignment) -> Table:
    """A leaver keeps its name and address. What was added up from its lines is now blank."""
    table, original = assignment.units.listed, assignment.analysis.units
    assert assignment.moves is not None
    gone, step = original.listed.cells[assignment.moves.gone], original.plan.step
    built = step.measures if isinstance(step, RollUp) else {}
    olds = {new: old for old, new in assignment.names.items() if old in gone and old not in built}
    columns = []
    for cells in table.cells:
        more = gone[olds[cells.name]] if cells.name in olds else cells.clear(len(gone))
        parts = [cells, more] if more.dtype == cells.dtype else [as_text(cells), as_text(more)]
        columns.append(pl.concat(parts).alias(cells.name))
    carried = {name: np.pad(each, (0, len(gone))) for name, each in table.carried_down.items()}
    return replace(table, cells=pl.DataFrame(columns), parsed={}, carried_down=carried)
