"""A single row: the rows most like it, and why it is in its group."""

from dataclasses import dataclass

import numpy as np

from autok_gui.analysis.clustering import UNPLACED
from autok_gui.analysis.result import Analysis
from autok_gui.arrays import Floats, Ints, sample_rows
from autok_gui.i18n import percent, tr, trn
from autok_gui.insight.profiles import Categories, Numbers
from autok_gui.insight.wording import amount
from autok_gui.methods.dataset import Dataset
from autok_gui.methods.partition import blocks, squared_lengths
from autok_gui.methods.results import OUTLIER
from autok_gui.progress import Progress

MOST_ALIKE = 10
_MOST_REASONS = 3
_GUESS_ERROR = 0.5  # of a column's variance: other columns seldom explain more than half
_ROWS_FOR_SPREAD = 5000
_BORDERLINE = 0.85  # of the distance to the next group's centre


@dataclass(frozen=True)
class RowStory:
    row: int
    alike: tuple[int, ...]  # the most alike first
    why: tuple[str, ...]


def group_title(analysis: Analysis, row: int) -> str:
    label = int(analysis.clustering.labels[row])
    if label >= 0:
        return f"{analysis.groups[label].number}. {analysis.names_so_far()[label]}"
    return tr("Outlier") if label == OUTLIER else tr("Not placed")


def story_of(analysis: Analysis, row: int, progress: Progress) -> RowStory:
    label, prepared = int(analysis.clustering.labels[row]), _prepared(analysis, row)
    if label == UNPLACED or prepared is None:
        return RowStory(row, (), (tr("It has too many blanks to be placed in a group."),))
    analysis.clustering.describe(progress)
    alike = _most_alike(analysis, row, prepared, progress)
    why = [tr("It has too few close neighbours to belong to any group.")] if label < 0 else []
    if label >= 0:
        why += _against_next_group(analysis, row, label, prepared.points[0])
        same = int(np.count_nonzero(analysis.clustering.labels[alike] == label))
        why.append(
            tr("{same} of the {count} most like it are in its group.", same=same, count=len(alike))
        )
        chances = analysis.partition.model.membership(prepared, progress)
        if chances is not None and row not in analysis.features.aside_rows:
            why.append(tr("The chance that it belongs here is {share}.", share=percent(chances[0])))
    if row in analysis.features.aside_rows:
        why.append(tr("It has an extreme value, so it was placed after the groups were found."))
    if prepared.blanks is not None and (blanks := int(prepared.blanks.sum())):
        why.append(trn("{n} blank was estimated.", "{n} blanks were estimated.", blanks))
    return RowStory(row, tuple(alike.tolist()), tuple(why))


def _datasets(analysis: Analysis) -> list[tuple[Ints, Dataset]]:
    features = analysis.features
    return [(features.rows, features.dataset), (features.aside_rows, features.aside_dataset)]


def _prepared(analysis: Analysis, row: int) -> Dataset | None:
    for rows, dataset in _datasets(analysis):
        if (found := rows == row).any():
            return dataset.take(np.flatnonzero(found))
    return None


def _most_alike(analysis: Analysis, row: int, own: Dataset, progress: Progress) -> Ints:
    """By the distance that the groups were found with; the earlier row in a tie.

    Blanks were filled from similar rows, so a row that is mostly blank would look like them all.
    Each of its blanks therefore adds the error to be expected of such a guess.
    """
    features, distances = analysis.features, np.full(analysis.table.row_count, np.inf)
    variances = features.points[sample_rows(len(features.points), _ROWS_FOR_SPREAD)].var(axis=0)
    errors = _GUESS_ERROR * np.add.reduceat(variances, np.cumsum([0, *own.widths[:-1]]))
    for rows, dataset in _datasets(analysis):
        for part in blocks(*dataset.points.shape):
            progress.check()
            guessed = 0 if dataset.blanks is None else (dataset.blanks[part] * errors).sum(axis=1)
            distances[rows[part]] = squared_lengths(dataset.points[part] - own.points) + guessed
    distances[row] = np.inf
    count = min(MOST_ALIKE, int(np.isfinite(distances).sum()))
    near = np.flatnonzero(distances <= np.partition(distances, count - 1)[count - 1])
    return near[np.argsort(distances[near], kind="stable")[:count]]


def _against_next_group(analysis: Analysis, row: int, label: int, point: Floats) -> list[str]:
    """The columns that put it nearer to its own group's centre than to the next one's."""
    if analysis.method.follows_shapes:
        return [tr("It is linked to this group through a chain of close neighbours.")]
    centres = analysis.partition.centres
    distances = np.sqrt(squared_lengths(centres - point))
    other = next((int(at) for at in np.argsort(distances) if at != label), None)
    if other is None:
        return []
    recipe, group = analysis.features.recipe, analysis.groups[other].number
    # Lying beyond its own group counts for no more: that is the row's oddity, and no reason.
    pair = centres[[label, other]]
    to_own, to_other = (pair - point.clip(pair.min(axis=0), pair.max(axis=0))) ** 2
    pulls = np.add.reduceat(to_other - to_own, np.cumsum([0, *recipe.widths[:-1]]))
    profiled = {column.name: column for column in analysis.clustering.profile(Progress()).columns}
    reasons: list[str] = []
    for at in np.argsort(-pulls, kind="stable"):
        if pulls[at] <= 0 or len(reasons) == _MOST_REASONS:
            break
        name = recipe.layout[at]
        if reason := _reason(analysis, row, name, profiled.get(name), (label, other)):
            reasons.append(reason)
    if distances[label] > distances[other]:
        place = tr(
            "It is nearer to group {group}'s averages, but fits this one's pattern.", group=group
        )
    elif distances[label] > _BORDERLINE * distances[other]:
        place = tr("It lies on the border with group {group}.", group=group)
    else:
        place = tr("It is clearly nearer to this group than to group {group}.", group=group)
    return [place, *reasons]


def _reason(
    analysis: Analysis,
    row: int,
    name: str,
    column: Numbers | Categories | None,
    labels: tuple[int, int],
) -> str:
    """Empty for a blank cell, which is no reason for anything."""
    table, group = analysis.table, analysis.groups[labels[1]].number
    if isinstance(column, Numbers):
        value = float(table.numbers(name)[row])
        if np.isnan(value):
            return ""
        own, other = (amount(column, float(column.values[label])) for label in labels)
        return tr(
            "{column}: {value} (this group: {own}; group {group}: {other})",
            column=column.title, value=amount(column, value), own=own, group=group, other=other,
        )  # fmt: skip
    if column is None:
        text = table.shown_text(row, name).strip()
        return text and tr("{column}: {value}", column=table.title(name), value=text)
    codes, levels = table.categories(name)
    if codes[row] < 0:
        return ""
    if column.is_option:
        answer, shares = (
            (tr("Yes"), column.shares[:, 0]) if codes[row] else (tr("No"), 1 - column.shares[:, 0])
        )
    elif (answer := levels[codes[row]]) in column.levels:
        shares = column.shares[:, column.levels.index(answer)]
    else:
        return ""
    own, other = (percent(shares[label]) for label in labels)
    return tr(
        "{column}: {value} (like {own} of this group, and {other} of group {group})",
        column=column.title, value=answer, own=own, group=group, other=other,
    )  # fmt: skip
