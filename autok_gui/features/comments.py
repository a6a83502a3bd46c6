"""Prepare comments that are grouped by themselves. They need no scaling, filling or weighing."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.features.encoders.text import TextEncoder, too_few_comments
from autok_gui.features.matrix import Features, Recipe
from autok_gui.features.survey_weight import about_weight, check_weight
from autok_gui.meaning.comments import NO_ANSWER, comments_in
from autok_gui.notices import Message, UserError, counted, message
from autok_gui.progress import Progress
from autok_gui.tables.table import Table

_FEWEST_FITTED = 4


def are_comments(table: Table, columns: Sequence[str]) -> bool:
    return bool(columns) and all(TextEncoder.accepts(table, name) for name in columns)


def learn_comments(
    table: Table, columns: tuple[str, ...], weight: str | None, progress: Progress
) -> Recipe:
    if weight is not None:
        check_weight(table, weight)
    rows, layout = np.arange(table.row_count), tuple(sorted(columns))
    encoders = {name: TextEncoder.fit(table, name, rows, 1.0, progress) for name in layout}
    donors = np.empty((0, 0))
    return Recipe(columns, layout, {**encoders}, False, donors, weight=weight, clips=False)


def prepare_comments(recipe: Recipe, table: Table, progress: Progress) -> Features:
    """The rows that the recipe was learnt from."""
    features = place_comments(recipe, table, {name: name for name in recipe.columns}, progress)
    if len(features.rows) < _FEWEST_FITTED:
        raise UserError(too_few_comments(table.title(recipe.columns[0])))
    said = (*about_reading(recipe), *features.notices, *about_weight(table, recipe.weight))
    return replace(features, notices=said)


def place_comments(
    recipe: Recipe, table: Table, names: Mapping[str, str], progress: Progress
) -> Features:
    """`names` gives the table's column for each of the recipe's."""
    parts = [recipe.encoders[name].read(table, names[name], progress) for name in recipe.layout]
    features = _features(recipe, np.hstack(parts), np.arange(table.row_count))
    silent = int(unanswered(table, [names[name] for name in recipe.layout]).sum())
    lonely = table.row_count - silent - len(features.rows)
    return replace(features, notices=tuple(_about_left_out(silent, lonely)))


def sample_comments(recipe: Recipe, table: Table, progress: Progress) -> Features | None:
    """The rows whose comments have been read so far, if most are still to be."""
    (name, encoder), *others = recipe.texts.items()
    comments = comments_in(table, name)
    if others or len(comments.texts) < 2 * len(encoder.landmarks):
        return None
    places = {text: at for at, text in enumerate(encoder.landmarks)}
    known = np.array([*(places.get(text, -1) for text in comments.texts), -1])[comments.codes]
    # Once each: a text that thousands repeat would swamp a sample of the others.
    landmarks, rows = np.unique(known, return_index=True)
    points = encoder.points_of(encoder.landmarks, progress)[landmarks[1:]]
    notice = message(
        "comments_sampled",
        "These first themes come from {n} of the comments. The rest are being read.",
        n=len(points),
    )
    return replace(_features(recipe, points, rows[1:]), notices=(notice,))


def unanswered(table: Table, columns: Sequence[str]) -> Bools:
    silent = [comments_in(table, name).codes == NO_ANSWER for name in columns]
    return np.asarray(np.all(silent, axis=0))


def about_reading(recipe: Recipe) -> Iterator[Message]:
    if any(not encoder.model for encoder in recipe.texts.values()):
        yield message(
            "no_text_model",
            "Comments were compared by their words alone. The text model compares their meaning, "
            "and finds better themes. It comes with AutoK's installer, or from “./run model”.",
        )


def _features(recipe: Recipe, points: Floats, rows: Ints) -> Features:
    placed = np.flatnonzero(points.any(axis=1))
    placed = placed[np.argsort(points[placed, 0], kind="stable")]  # whatever the rows' order
    none = np.empty(0, np.intp)
    return Features(points[placed], rows[placed], points[:0].copy(), none, none, recipe, ())


def _about_left_out(silent: int, lonely: int) -> Iterator[Message]:
    if silent:
        yield counted(
            "no_comment",
            "{n} row has no theme, because its comment is blank or says nothing, like “n/a”.",
            "{n} rows have no theme, because their comments are blank or say nothing, like “n/a”.",
            silent,
        )
    if lonely:
        yield counted(
            "fits_no_theme",
            "{n} comment is unlike the others, and fits no theme.",
            "{n} comments are unlike the others, and fit no theme.",
            lonely,
        )
