"""Sort the rows of another table into an analysis's groups."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from autok_gui.analysis.assigning.moves import Moves, find_moves, identifiers
from autok_gui.analysis.assigning.new_rows import AssignOptions, NewRows, needed_columns, new_rows
from autok_gui.analysis.clustering import UNPLACED
from autok_gui.analysis.result import Analysis, Group
from autok_gui.analysis.typing_tool.placing import about_placing, tool_for
from autok_gui.analysis.typing_tool.tool import TypingTool
from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.features.matrix import Features
from autok_gui.features.prepare import apply_recipe
from autok_gui.insight.typical import typicality_of_new
from autok_gui.methods.results import OUTLIER, Model
from autok_gui.notices import Message, UserError, counted, message
from autok_gui.progress import Progress
from autok_gui.reshape.units import Units
from autok_gui.tables.table import Table


@dataclass(frozen=True)
class Shift:
    """A group's share in the original table and in the new one, of the rows that have a group."""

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
    units: Units
    labels: Ints
    typicality: Floats
    membership: Floats | None  # the probability of each row's group, if the model has them
    far: Bools  # extreme, an outlier, or much further out than its group's members
    unlike: Bools  # far, or where no fitted row lies; such a row has no probability
    moves: Moves | None  # None if no identifier links the two tables
    notices: tuple[Message, ...]
    names: Mapping[str, str]  # the new column for each of the original's

    @property
    def table(self) -> Table:
        return self.units.table

    @property
    def is_later(self) -> bool:
        """Whether these are the original file's own rows, after the day that it is split at."""
        return self.units.source is self.analysis.source and bool(self.period_notices)

    @property
    def period_notices(self) -> list[Message]:
        """Which days were compared, if the table is split at a date."""
        said = (*self.analysis.units.statements, *self.notices)
        return [each for each in said if each.code in ("earlier_period", "later_period")]

    @property
    def shifts(self) -> list[Shift]:
        sizes = np.bincount(self.labels[self.labels >= 0], minlength=self.analysis.k).tolist()
        # New rows are counted, so the original's are too, even if they have survey weights.
        groups = self.analysis.groups_in_order
        before, now = sum(g.size for g in groups), max(1, sum(sizes))
        return [
            Shift(replace(g, share=g.size / before), sizes[g.label], sizes[g.label] / now)
            for g in groups
        ]


def assign(
    analysis: Analysis,
    source: Table,
    names: Mapping[str, str],
    progress: Progress,
    options: AssignOptions | None = None,
) -> Assignment:
    """`names` gives the new table's column for each of the original's, as `match_columns` does."""
    options = options or AssignOptions()
    if tool := tool_for(analysis, source, names, progress):
        return _by_typing_tool(analysis, tool, source, names, options, progress)
    new = new_rows(analysis, source, names, options, progress)
    table = new.units.table
    features = apply_recipe(analysis.features.recipe, table, new.names, progress)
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
    placer = analysis.features.placer(analysis.partition)
    placed = placer.place(features.dataset, progress)

    labels = np.full(table.row_count, UNPLACED, np.int16)
    labels[features.rows] = placed.labels
    if len(features.aside_rows):
        labels[features.aside_rows] = placer.place_extremes(features.aside_dataset, progress)
    typicality = np.full(table.row_count, np.nan)
    far = np.zeros(table.row_count, bool)
    typicality[rows], far[rows] = typicality_of_new(
        analysis.features.points, analysis.partition, points, labels[rows], progress
    )
    far[features.aside_rows] = True
    unlike = far.copy()
    unlike[features.rows] |= placed.novel
    membership = membership_of(features, analysis.partition.model, table.row_count, progress)
    if membership is not None:
        membership[unlike] = np.nan
    moves = _moves(analysis, new, labels, options.match_by)
    notices = (
        *new.notices,
        *features.notices,
        *_outlier_notices(labels),
        *_unlike_notices(unlike, far),
        *_beyond_notices(placed.beyond, features, table, new.names),
        *(moves.notices if moves else ()),
        *new.units.statements,
    )
    return Assignment(
        analysis, new.units, labels, typicality, membership, far, unlike, moves, notices, new.names
    )


def _by_typing_tool(
    analysis: Analysis,
    tool: TypingTool,
    source: Table,
    names: Mapping[str, str],
    options: AssignOptions,
    progress: Progress,
) -> Assignment:
    # A short form lacks the columns by which the survey's own rows were kept.
    can_filter = names.keys() >= {*needed_columns(analysis, columns=tool.columns)}
    options = replace(options, filtered=options.filtered and can_filter)
    new = new_rows(analysis, source, names, options, progress, tool.columns)
    labels = tool.place(new.units.table, new.names).astype(np.int16)
    unknown, none = np.full(len(labels), np.nan), np.zeros(len(labels), bool)
    moves = _moves(analysis, new, labels, options.match_by)
    notices = (*about_placing(tool, labels), *new.notices, *new.units.statements)
    return Assignment(
        analysis, new.units, labels, unknown, None, none, none, moves, notices, new.names
    )


def membership_of(
    features: Features, model: Model, count: int, progress: Progress
) -> Floats | None:
    """Each row's probability of its group, if the model has them. An extreme row has none."""
    fitted = model.membership(features.dataset, progress)
    if fitted is None:
        return None
    found = np.full(count, np.nan)
    found[features.rows] = fitted
    return found


def _moves(analysis: Analysis, new: NewRows, labels: Ints, asked: str | None) -> Moves | None:
    cells = new.units.listed.cells
    if asked:
        if new.names.get(asked) not in cells.columns:
            raise UserError(
                message(
                    "cannot_match",
                    "The new rows have no column “{column}” to match them by. Choose another, or "
                    "say which column stands for it.",
                    column=asked,
                )
            )
        return find_moves(analysis, asked, cells[new.names[asked]], labels)
    is_split = analysis.units.plan.asked.split_at is not None
    keys = (
        key for key in identifiers(analysis) if asked is None and new.names.get(key, "") in cells
    )
    found = (find_moves(analysis, key, cells[new.names[key]], labels) for key in keys)
    return next((moves for moves in found if moves.matched or is_split), None)


def _outlier_notices(labels: Ints) -> tuple[Message, ...]:
    count = int(np.count_nonzero(labels == OUTLIER))
    notice = counted(
        "new_outliers",
        "{n} row is an outlier, and is in no group.",
        "{n} rows are outliers, and are in no group.",
        count,
    )
    return (notice,) if count else ()


def _unlike_notices(unlike: Bools, far: Bools) -> tuple[Message, ...]:
    if not unlike.any():
        return ()
    flagged = counted(
        "rows_unlike",
        "{n} row is unlike any group. The Note column marks it.",
        "{n} rows are unlike any group. The Note column marks them.",
        int(unlike.sum()),
    )
    if far.mean() < 0.25:
        return (flagged,)
    return flagged, message(
        "many_unlike",
        "That is a large part of the table. Check that its columns use the same units as the "
        "original.",
    )


def _beyond_notices(
    beyond: Ints, features: Features, table: Table, names: Mapping[str, str]
) -> tuple[Message, ...]:
    dimensions = beyond[beyond >= 0]
    if not len(dimensions):
        return ()
    notice = counted(
        "beyond_range",
        "{n} row lies beyond the original’s range in “{column}”. It was placed as if it lay at "
        "the edge.",
        "{n} rows lie beyond the original’s range, most often in “{column}”. They were placed as "
        "if they lay at the edge.",
        len(dimensions),
        column=table.title(names[features.sources[np.bincount(dimensions).argmax()]]),
    )
    return (notice,)
