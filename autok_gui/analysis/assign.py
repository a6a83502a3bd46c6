"""Sort the rows of another table into an analysis's groups."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from autok_gui.analysis import magnitudes
from autok_gui.analysis.clustering import UNPLACED
from autok_gui.analysis.matching import read_alike
from autok_gui.analysis.result import Analysis, Group
from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.features.prepare import apply_recipe
from autok_gui.insight.typical import typicality_of_new
from autok_gui.methods.results import OUTLIER
from autok_gui.notices import Message, UserError, counted, message
from autok_gui.progress import Progress
from autok_gui.tables.kind import Kind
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


def assign(
    analysis: Analysis,
    table: Table,
    names: Mapping[str, str],
    progress: Progress,
    *,
    units_confirmed: bool = False,
) -> Assignment:
    """`names` gives the column of `table` that stands for each one that was clustered on."""
    typed = read_alike(analysis, table, names, progress)
    original, labels = analysis.table, analysis.clustering.labels
    looked_at = (
        magnitudes.mismatch(names[name], original.numbers(name), labels, typed.numbers(names[name]))
        for name in analysis.features.recipe.columns
        if original.column(name).kind is Kind.NUMBER
    )
    mismatches = [each for each in looked_at if each]
    if mismatches and not units_confirmed:
        raise UserError(magnitudes.refusal(mismatches))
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
    model = analysis.partition.model
    labels[features.rows] = model.predict(features.dataset, progress)
    labels[features.aside_rows] = model.predict(features.aside_dataset, progress)
    typicality = np.full(table.row_count, np.nan)
    unlike = np.zeros(table.row_count, bool)
    typicality[rows], unlike[rows] = typicality_of_new(
        analysis.features.points, analysis.partition, points, labels[rows], progress
    )
    unlike[features.aside_rows] = True
    notices = (
        *([magnitudes.confirmed(mismatches)] if mismatches else []),
        *typed.notices,
        *features.notices,
        *_outlier_notices(labels),
        *_unlike_notices(unlike),
    )
    return Assignment(analysis, typed, labels, typicality, unlike, notices)


def _outlier_notices(labels: Ints) -> tuple[Message, ...]:
    count = int(np.count_nonzero(labels == OUTLIER))
    notice = counted(
        "new_outliers",
        "{n} row is an outlier, and is in no group.",
        "{n} rows are outliers, and are in no group.",
        count,
    )
    return (notice,) if count else ()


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
