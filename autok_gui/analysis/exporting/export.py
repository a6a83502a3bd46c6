"""The labelled table: the source's cells, then what the analysis found for each row."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from autok_gui.analysis.assigning.assign import Assignment, membership_of
from autok_gui.analysis.assigning.later import later_assignment
from autok_gui.analysis.assigning.leavers import with_leavers
from autok_gui.analysis.assigning.stakes import earlier_amounts
from autok_gui.analysis.clustering import UNPLACED
from autok_gui.analysis.exporting import workbook
from autok_gui.analysis.result import Analysis
from autok_gui.arrays import Floats, Ints
from autok_gui.features.comments import unanswered
from autok_gui.i18n import tr
from autok_gui.methods.extras import CoreRows
from autok_gui.methods.results import OUTLIER
from autok_gui.notices import Message, UserError, counted, message
from autok_gui.progress import Progress
from autok_gui.reshape.units import Units
from autok_gui.tables.options import RESULT_COLUMNS
from autok_gui.tables.table import Table
from autok_gui.tables.write.sheet import Sheet, TableSheet
from autok_gui.tables.write.writer import write_table

CLUSTER, GROUP_NAME, TYPICALITY, POINT_TYPE, NOTE, PROBABILITY, PREVIOUS = RESULT_COLUMNS
PREVIOUS_AMOUNT = "Previous amount"
WORKBOOK = ".xlsx"  # the only format that has several sheets


@dataclass(frozen=True)
class ExportOptions:
    units_only: bool = False  # a row for each customer, say, in place of the source's rows
    sheet_per_group: bool = False

    def check(self, target: Path) -> None:
        if self.sheet_per_group and target.suffix.lower() != WORKBOOK:
            raise UserError(
                message(
                    "sheets_need_workbook",
                    "Only a workbook can have a sheet for each group. End the name of the table "
                    "in .xlsx.",
                )
            )


@dataclass(frozen=True, eq=False)
class _Labelled:
    """Units, old or new, in an analysis's groups."""

    analysis: Analysis
    units: Units
    labels: Ints
    added: pl.DataFrame  # one row for each unit
    summaries: Callable[[], Sequence[Sheet | TableSheet]]  # slow, and wanted only in a workbook


def export(
    analysis: Analysis, target: Path, progress: Progress, options: ExportOptions | None = None
) -> tuple[Message, ...]:
    """Returns what the user should know about the file."""
    if later := later_assignment(analysis, progress):
        return export_assignment(later, target, progress, options)
    labelled = _Labelled(
        analysis,
        analysis.units,
        analysis.clustering.labels,
        result_columns(analysis, progress),
        lambda: workbook.analysis_sheets(analysis, progress),
    )
    return _write(labelled, target, options or ExportOptions(), progress)


def export_assignment(
    assignment: Assignment, target: Path, progress: Progress, options: ExportOptions | None = None
) -> tuple[Message, ...]:
    """Those who have left come last, in no group."""
    analysis, moves, options = assignment.analysis, assignment.moves, options or ExportOptions()
    gone = len(moves.gone) if moves else 0

    def padded(values: Any, filler: float) -> Any:
        return np.pad(values, (0, gone), constant_values=filler)

    labels, membership = padded(assignment.labels, UNPLACED), assignment.membership
    columns = group_columns(analysis, labels, analysis.names(progress))
    if moves:
        previous = np.maximum(np.r_[moves.previous, moves.gone_from], UNPLACED)  # blank if new
        columns.append(_numbers(PREVIOUS, analysis, previous))
        if (amounts := earlier_amounts(assignment)) is not None:
            amounts = np.append(amounts, np.nan)[np.r_[moves.earlier_rows, moves.gone]]
            columns.append(pl.Series(PREVIOUS_AMOUNT, amounts, nan_to_null=True))
    columns += _measures(
        padded(assignment.typicality, np.nan),
        None if membership is None else padded(membership, np.nan),
    )
    why, reasons = _left_out(analysis, assignment.table, assignment.names)
    notes = padded(np.select([assignment.labels == UNPLACED, assignment.unlike], [why + 3, 1]), 2)
    words = [None, tr("Unlike any group"), tr("No longer there"), *reasons]
    added = pl.DataFrame([*columns, _worded(NOTE, notes, words)])
    units, is_own = with_leavers(assignment) if moves else assignment.units, assignment.is_later

    def sheets() -> list[Sheet | TableSheet]:
        rows = np.arange(len(labels) - gone, len(labels))
        leavers = [TableSheet(tr("No longer there"), units.listed, added, rows)] if gone else []
        return [*leavers, *workbook.assignment_sheets(assignment, progress)]

    notices = _write(_Labelled(analysis, units, labels, added, sheets), target, options, progress)
    if not gone or is_own or options.units_only or target.suffix.lower() == WORKBOOK:
        return notices
    return *notices, counted(
        "leavers_not_listed",
        "{n} who is no longer there has no row in this file. Export one row for each, or a "
        "workbook, to list them.",
        "{n} who are no longer there have no row in this file. Export one row for each, or a "
        "workbook, to list them.",
        gone,
    )


def result_columns(analysis: Analysis, progress: Progress) -> pl.DataFrame:
    """One row for each unit. Probability, Point type and Note are there only where they apply."""
    features, labels = analysis.features, analysis.clustering.labels
    typicality = np.full(len(labels), np.nan)
    typicality[features.rows] = analysis.clustering.typicality(progress).values
    columns = group_columns(analysis, labels, analysis.names(progress))
    columns += _measures(
        typicality, membership_of(features, analysis.partition.model, len(labels), progress)
    )
    if core_rows := analysis.fitted.extra(CoreRows):
        types = np.select([labels == UNPLACED, labels == OUTLIER], [0, 1], 2)
        types[features.rows[core_rows.core]] = 3
        columns.append(_worded(POINT_TYPE, types, [None, "Outlier", "Border", "Core"]))
    if len(features.rows) < len(labels):
        why, reasons = _left_out(analysis, analysis.table, {})
        notes = np.where(labels == UNPLACED, why + 1, 0)
        notes[features.aside_rows] = features.aside_columns + 1 + len(reasons)
        extremes = [tr("Extreme value in {column}", column=c) for c in features.recipe.columns]
        columns.append(_worded(NOTE, notes, [None, *reasons, *extremes]))
    return pl.DataFrame(columns)


def group_columns(analysis: Analysis, labels: Ints, names: Sequence[str]) -> list[pl.Series]:
    """The number and the name of each label's group."""
    named = _worded(GROUP_NAME, labels - UNPLACED, [None, None, *names])
    return [_numbers(CLUSTER, analysis, labels), named]


def _write(
    labelled: _Labelled, target: Path, options: ExportOptions, progress: Progress
) -> tuple[Message, ...]:
    options.check(target)
    analysis, units, added = labelled.analysis, labelled.units, labelled.added
    sheets: list[Sheet | TableSheet] = []
    if target.suffix.lower() == WORKBOOK:
        if units.rolled_up and not options.units_only:
            sheets.append(TableSheet(units.noun.heading, units.listed, added))
        sheets += labelled.summaries()
    if options.sheet_per_group:
        names = analysis.names(progress)
        titles = {g.label: f"{g.number} {names[g.label]}" for g in analysis.groups_in_order}
        for label, title in (titles | {OUTLIER: tr("Outliers")}).items():
            rows = np.flatnonzero(labelled.labels == label)
            if len(rows) or label != OUTLIER:
                sheets.append(TableSheet(title, units.listed, added, rows))
    if options.units_only:
        return write_table(units.listed, added, target, progress, sheets)
    return write_table(units.records, _for_records(units, added), target, progress, sheets)


def _for_records(units: Units, added: pl.DataFrame) -> pl.DataFrame:
    """Each source row gets its unit's results, or a note of why it has no unit."""
    spread, (codes, reasons) = units.spread(added), units.left_out()
    if not codes.any():
        return spread
    why = pl.Series(NOTE, [reason and str(reason) for reason in reasons], pl.String).gather(codes)
    return spread.with_columns(
        why.fill_null(spread[NOTE].cast(pl.String)) if NOTE in spread else why
    )


def _measures(typicality: Floats, membership: Floats | None) -> list[pl.Series]:
    return [
        pl.Series(name, values.round(3), nan_to_null=True)
        for name, values in ((TYPICALITY, typicality), (PROBABILITY, membership))
        if values is not None
    ]


def _numbers(name: str, analysis: Analysis, labels: Ints) -> pl.Series:
    numbers = [str(group.number) for group in analysis.groups]
    return _worded(name, labels - UNPLACED, [None, "Outlier", *numbers])


def _left_out(analysis: Analysis, table: Table, names: Mapping[str, str]) -> tuple[Ints, list[str]]:
    """For each row, a place in the list of reasons, should it have no group."""
    recipe = analysis.features.recipe
    if not recipe.is_text:
        return np.zeros(table.row_count, np.int8), [tr("Left out because of blanks")]
    silent = unanswered(table, [names.get(name, name) for name in recipe.columns])
    return silent.astype(np.int8), [tr("Fits no theme"), tr("No comment")]


def _worded(name: str, codes: Ints, words: Sequence[str | None]) -> pl.Series:
    choices = pl.Enum(list(dict.fromkeys(word for word in words if word is not None)))
    return pl.Series(name, words, choices).gather(codes)
