"""Which rows the Table tab lists, and in what order. All of it is meant for a worker."""

from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np
import polars as pl

from autok_gui.analysis.clustering import UNPLACED
from autok_gui.analysis.exporting.export import group_columns
from autok_gui.analysis.finding_rows import rows_holding
from autok_gui.analysis.result import Analysis
from autok_gui.arrays import Ints
from autok_gui.methods.results import OUTLIER
from autok_gui.notices import UserError, message
from autok_gui.progress import Progress
from autok_gui.tables.table import Table, as_text
from autok_gui.tables.write.writer import tab_separated

GROUP_COLUMN = 0  # the table's own columns follow it
MOST_CELLS_COPIED = 2_000_000
_ROWS_MEASURED = 40


class Only(Enum):
    ALL = auto()
    SELECTED = auto()
    FLAGGED = auto()
    OUTLIERS = auto()
    LEFT_OUT = auto()


@dataclass(frozen=True)
class Query:
    only: Only | int = Only.ALL  # an int is a group's number, which outlives a change of k
    text: str = ""
    sort_column: int | None = None
    descending: bool = False

    @property
    def follows_groups(self) -> bool:
        return self.only not in (Only.ALL, Only.SELECTED) or self.sort_column == GROUP_COLUMN


def listed_rows(
    analysis: Analysis, query: Query, selection: Ints | None, progress: Progress
) -> Ints:
    rows = _chosen(analysis, query.only, selection)
    if query.text:
        rows = rows[rows_holding(analysis.table, query.text, progress)[rows]]
    if query.sort_column is None:
        return rows
    progress.check()
    key = _sort_key(analysis, query.sort_column).gather(rows)
    progress.check()
    order = pl.DataFrame({"key": key, "row": rows}).sort(
        "key", descending=query.descending, nulls_last=True, maintain_order=True
    )
    return order["row"].to_numpy()


def _chosen(analysis: Analysis, only: Only | int, selection: Ints | None) -> Ints:
    if only is Only.ALL:
        return np.arange(analysis.table.row_count)
    if only is Only.SELECTED:
        return np.arange(0) if selection is None else selection
    if only is Only.FLAGGED:
        return analysis.features.aside_rows
    labels: dict[Only | int, int] = {Only.OUTLIERS: OUTLIER, Only.LEFT_OUT: UNPLACED}
    labels |= {group.number: group.label for group in analysis.groups}
    return analysis.clustering.rows_of(labels[only])


def _sort_key(analysis: Analysis, column: int) -> pl.Series:
    if column != GROUP_COLUMN:
        return analysis.table.sort_key(analysis.table.columns[column - 1].name)
    numbers = pl.Series([None, None, *(group.number for group in analysis.groups)], dtype=pl.Int32)
    return numbers.gather(analysis.clustering.labels - UNPLACED)


def longest_cells(table: Table, progress: Progress) -> list[int]:
    """The length of the longest of each column's first cells."""
    lengths = []
    for cells in table.cells.head(_ROWS_MEASURED):
        progress.check()
        lengths.append(max(len(cell or "") for cell in as_text(cells)))
    return lengths


def copied_text(analysis: Analysis, rows: Ints, progress: Progress) -> str:
    """The rows under their column names, with each one's group, as a spreadsheet pastes them."""
    table = analysis.table
    most = MOST_CELLS_COPIED // len(table.columns)
    if len(rows) > most:
        raise UserError(
            message(
                "too_many_to_copy",
                "At most {most} rows of this table can be copied at once. Select fewer, or use "
                "Export to save them all.",
                most=most,
            )
        )
    added = group_columns(analysis, analysis.clustering.labels[rows], analysis.names_so_far())
    part = replace(table, cells=table.cells[rows], parsed={})
    return tab_separated(part, pl.DataFrame(added), progress)
