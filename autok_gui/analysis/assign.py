"""Sort the rows of another table into an analysis's groups."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from autok_gui.analysis.clustering import UNPLACED
from autok_gui.analysis.result import Analysis, Group
from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.features.prepare import apply_recipe
from autok_gui.insight.typical import typicality_of_new
from autok_gui.methods.partition import place
from autok_gui.notices import Message, UserError, counted, message
from autok_gui.progress import Progress
from autok_gui.tables.table import Table


@dataclass(frozen=True)
class Shift:
    """A group's share of the original table, beside its share of the new one."""

    group: Group
    size: int
    share: float

    @property
    def change(self) -> float:
        return self.share - self.group.share


@dataclass(frozen=True, eq=False)
class Assignment:
    """The arrays have one value for each row of `table`."""

    analysis: Analysis
    table: Table
    labels: Ints
    typicality: Floats
    unlike: Bools
    notices: tuple[Message, ...]

    @property
    def shifts(self) -> list[Shift]:
        sizes = np.bincount(self.labels[self.labels >= 0], minlength=self.analysis.k).tolist()
        return [
            Shift(group, sizes[group.label], sizes[group.label] / self.table.row_count)
            for group in self.analysis.groups_in_order
        ]


def match_columns(analysis: Analysis, table: Table) -> dict[str, str]:
    """The column of `table` for each one that was clustered on, where just one fits."""
    offered = [column.name for column in table.columns]
    needed = analysis.features.recipe.columns
    matches = {name: name for name in needed if name in offered}
    spare = [name for name in offered if name not in matches]
    unmatched = [name for name in needed if name not in matches]
    for name in unmatched:
        alike = [other for other in spare if _plain(other) == _plain(name)]
        rivals = [other for other in unmatched if _plain(other) == _plain(name)]
        if len(alike) == len(rivals) == 1:
            matches[name] = alike[0]
    return matches


def assign(
    analysis: Analysis, table: Table, names: Mapping[str, str], progress: Progress
) -> Assignment:
    """`names` gives the column of `table` that stands for each one that was clustered on."""
    _require_columns(analysis, table, names)
    typed = table
    for name in analysis.features.recipe.columns:
        kind = analysis.table.column(name).kind
        if typed.column(names[name]).kind != kind:
            typed = typed.with_kind(names[name], kind)
    features = apply_recipe(analysis.features.recipe, typed, names, progress)
    rows = np.concatenate([features.rows, features.aside_rows])
    if not len(rows):
        raise UserError(
            message(
                "nothing_to_assign",
                "No row of “{name}” has enough values to be placed. Check that its columns hold "
                "the same kind of values as the original table.",
                name=table.name,
            )
        )
    points = np.vstack([features.points, features.aside_points])

    labels = np.full(table.row_count, UNPLACED, np.int16)
    labels[rows] = place(points, analysis.partition.anchors, progress)
    typicality = np.full(table.row_count, np.nan)
    unlike = np.zeros(table.row_count, bool)
    typicality[rows], unlike[rows] = typicality_of_new(
        analysis.features.points, analysis.partition, points, labels[rows], progress
    )
    unlike[features.aside_rows] = True
    notices = (*table.notices, *features.notices, *_unlike_notices(unlike))
    return Assignment(analysis, typed, labels, typicality, unlike, notices)


def _plain(name: str) -> str:
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(letter for letter in folded if not letter.isspace() and letter not in "_-")


def _require_columns(analysis: Analysis, table: Table, names: Mapping[str, str]) -> None:
    offered = {column.name for column in table.columns}
    missing = tuple(n for n in analysis.features.recipe.columns if names.get(n) not in offered)
    if missing:
        raise UserError(
            counted(
                "columns_missing",
                "“{name}” lacks a column that the groups were found on: {columns}. Add it, or "
                "say which column stands for it.",
                "“{name}” lacks {n} columns that the groups were found on: {columns}. Add them, "
                "or say which columns stand for them.",
                len(missing),
                name=table.name,
                columns=missing,
            )
        )


def _unlike_notices(unlike: Bools) -> tuple[Message, ...]:
    if not unlike.any():
        return ()
    flagged = counted(
        "rows_unlike",
        "{n} row is unlike any group. The Note column marks it.",
        "{n} rows are unlike any group. The Note column marks them.",
        int(unlike.sum()),
    )
    if unlike.mean() < 0.25:
        return (flagged,)
    return flagged, message(
        "many_unlike",
        "That is a large part of the table. Check that its columns use the same units as the "
        "original.",
    )
