"""The rows that a table is read as, before any are kept or added up."""

from autok_gui.meaning.readings.evidence.packing import find_packing
from autok_gui.progress import Progress
from autok_gui.reshape.options import EACH_ROW, RowsAs, UnitOptions
from autok_gui.reshape.swap import swapped
from autok_gui.reshape.unpacking import unpacked
from autok_gui.tables.table import Table


def records_for(source: Table, asked: UnitOptions, progress: Progress) -> Table:
    if asked.swap:
        return swapped(source, progress)
    if asked.per == EACH_ROW or asked.per in source.cells.columns:
        return source
    packing = find_packing(source, asked.reading == RowsAs.TOGETHER)
    return unpacked(source, packing) if packing else source
