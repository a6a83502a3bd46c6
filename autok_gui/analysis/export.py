"""The labelled table: the source's cells, then what the analysis found for each row."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import polars as pl

from autok_gui.analysis.assign import Assignment
from autok_gui.analysis.clustering import UNPLACED
from autok_gui.analysis.result import Analysis
from autok_gui.analysis.summary import all_notices, headline, settings_in_words
from autok_gui.arrays import Floats, Ints
from autok_gui.i18n import tr
from autok_gui.insight.wording import describe
from autok_gui.methods.extras import CoreRows
from autok_gui.methods.results import OUTLIER
from autok_gui.progress import Progress
from autok_gui.tables.write.writer import RESULT_COLUMNS, write_table

CLUSTER, GROUP_NAME, TYPICALITY, POINT_TYPE, NOTE = RESULT_COLUMNS[:5]
Sheet = list[list[object]]


def export(analysis: Analysis, target: Path, progress: Progress) -> None:
    added = result_columns(analysis, progress)
    sheets = {tr("Groups"): _groups_sheet(analysis, progress), tr("Settings"): _settings(analysis)}
    write_table(analysis.table, added, target, progress, sheets)


def export_assignment(assignment: Assignment, target: Path, progress: Progress) -> None:
    analysis, labels = assignment.analysis, assignment.labels
    notes = np.select([labels == UNPLACED, assignment.unlike], [1, 2])
    added = pl.DataFrame(
        [
            *_common_columns(analysis, labels, assignment.typicality, progress),
            _worded(NOTE, notes, [None, _left_out(), tr("Unlike any group")]),
        ]
    )
    sheets = {
        tr("Groups"): _shifts_sheet(assignment, progress),
        tr("Settings"): _settings(analysis),
    }
    write_table(assignment.table, added, target, progress, sheets)


def result_columns(analysis: Analysis, progress: Progress) -> pl.DataFrame:
    """One row for each of the table's. Point type and Note are there only where they apply."""
    features, labels = analysis.features, analysis.clustering.labels
    typicality = np.full(len(labels), np.nan)
    typicality[features.rows] = analysis.clustering.typicality(progress).values
    columns = _common_columns(analysis, labels, typicality, progress)
    if core_rows := analysis.fitted.extra(CoreRows):
        types = np.select([labels == UNPLACED, labels == OUTLIER], [0, 1], 2)
        types[features.rows[core_rows.core]] = 3
        columns.append(_worded(POINT_TYPE, types, [None, "Outlier", "Border", "Core"]))
    if len(features.rows) < len(labels):
        notes = (labels == UNPLACED).astype(np.intp)
        notes[features.aside_rows] = features.aside_columns + 2
        extremes = [tr("Extreme value in {column}", column=c) for c in features.recipe.columns]
        columns.append(_worded(NOTE, notes, [None, _left_out(), *extremes]))
    return pl.DataFrame(columns)


def _left_out() -> str:
    return tr("Left out because of blanks")


def group_columns(analysis: Analysis, labels: Ints, names: Sequence[str]) -> list[pl.Series]:
    """The number and the name of each label's group."""
    numbers = [str(group.number) for group in analysis.groups]
    return [
        _worded(CLUSTER, labels - UNPLACED, [None, "Outlier", *numbers]),
        _worded(GROUP_NAME, labels - UNPLACED, [None, None, *names]),
    ]


def _common_columns(
    analysis: Analysis, labels: Ints, typicality: Floats, progress: Progress
) -> list[pl.Series]:
    typical = pl.Series(TYPICALITY, typicality.round(3), nan_to_null=True)
    return [*group_columns(analysis, labels, analysis.names(progress)), typical]


def _worded(name: str, codes: Ints, words: Sequence[str | None]) -> pl.Series:
    choices = pl.Enum(list(dict.fromkeys(word for word in words if word is not None)))
    return pl.Series(name, words, choices).gather(codes)


def _groups_sheet(analysis: Analysis, progress: Progress) -> Sheet:
    names, profile = analysis.names(progress), analysis.clustering.profile(progress)
    sheet: Sheet = [[CLUSTER, GROUP_NAME, tr("Rows"), tr("Share (%)"), tr("What sets it apart")]]
    for group in analysis.groups_in_order:
        facts = group.size, round(100 * group.share, 2), describe(profile, group.label)
        sheet.append([group.number, names[group.label], *facts])
    if outliers := analysis.clustering.outliers:
        share = round(100 * outliers / analysis.table.row_count, 2)
        sheet.append(["Outlier", None, outliers, share, None])
    return sheet


def _shifts_sheet(assignment: Assignment, progress: Progress) -> Sheet:
    names = assignment.analysis.names(progress)
    sheet: Sheet = [[CLUSTER, GROUP_NAME, tr("Rows"), tr("Share (%)"), tr("Share before (%)")]]
    for shift in assignment.shifts:
        shares = round(100 * shift.share, 2), round(100 * shift.group.share, 2)
        sheet.append([shift.group.number, names[shift.group.label], shift.size, *shares])
    return sheet


def _settings(analysis: Analysis) -> Sheet:
    lines = [
        (tr("Setting"), tr("Value")),
        (tr("Result"), headline(analysis)),
        *settings_in_words(analysis),
        *((tr("Note"), str(notice)) for notice in all_notices(analysis)),
    ]
    return [[name, value] for name, value in lines]
