"""Turn a table's columns into points, by a recipe that is learnt once and can be used again."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.features import answers, statements
from autok_gui.features.blanks import choose_donors, fill_blanks
from autok_gui.features.comments import (
    about_reading,
    are_comments,
    learn_comments,
    place_comments,
    prepare_comments,
)
from autok_gui.features.damping import fit_damping
from autok_gui.features.extremes import (
    distances_from_centre,
    extreme_rows,
    including,
    usual_distances,
)
from autok_gui.features.learning import Draft, each_column, learn
from autok_gui.features.matrix import Features, Recipe, Weighing
from autok_gui.features.options import PrepareOptions, Scale
from autok_gui.features.points import Cells, build_points
from autok_gui.features.row_order import canonical_order
from autok_gui.features.small_groups import small_groups
from autok_gui.features.sorting import SortedRows
from autok_gui.features.survey_weight import about_weight, check_weight
from autok_gui.features.weighing import weigh, weighed
from autok_gui.notices import Message, UserError
from autok_gui.progress import Progress
from autok_gui.tables.table import Table

_NO_ROWS = np.empty(0, np.intp)


def prepare(
    table: Table, options: PrepareOptions, progress: Progress, for_segments: bool = False
) -> Features:
    columns = table.default_columns() if options.columns is None else options.columns
    columns = tuple(name for name in dict.fromkeys(columns) if name != options.weight)
    if options.weight is not None:
        check_weight(table, options.weight)
    if not columns:
        raise UserError(statements.no_columns(table))
    if are_comments(table, columns):
        return prepare_comments(
            learn_comments(table, columns, options.weight, progress), table, progress
        )
    order = canonical_order(table, columns, progress)
    draft = learn(table, columns, options, order, _NO_ROWS, progress)
    ratings = draft.recipe.ratings  # with any that turn out to be idle
    # Shares and the points of a shape are parts of one whole, so none of them is to spare.
    weighs = options.weighs and not options.alike
    weighing = weigh(draft, for_segments, progress) if weighs else Weighing()
    if weighing.set_aside:
        columns = tuple(name for name in columns if name not in weighing.set_aside)
        draft = learn(table, columns, options, order, _NO_ROWS, progress)
    features = _features(draft, weighing, options, _NO_ROWS, progress)
    if len(spared := small_groups(features)):
        del features  # so that a large table's points are not held twice
        draft = learn(table, columns, options, order, spared, progress)
        features = _features(draft, weighing, options, spared, progress)
    notices = (
        *about_reading(features.recipe),
        *statements.about_weighing(table, weighing),
        *about_weight(table, options.weight),
        *statements.about_relative(features.recipe, options.relative_answers),
        *statements.about_habits(table, ratings),
        *statements.about_rows(table, draft.rows),
        *statements.about_recipe(table, features.recipe, options.scale, draft.constant),
    )
    features = replace(features, notices=notices)
    return _with_damping(features, options) if for_segments else features


def prepare_segments(
    table: Table, options: PrepareOptions, natural: Features, progress: Progress
) -> Features:
    """As `prepare` for segments, but quicker, given what it gave for natural groups."""
    if natural.recipe.weighing.idle:
        return prepare(table, options, progress, for_segments=True)
    return _with_damping(natural, options)


def apply_recipe(
    recipe: Recipe, table: Table, names: Mapping[str, str], progress: Progress
) -> Features:
    """Prepare another table's rows. `names` gives its column for each of the recipe's."""
    if recipe.is_text:
        return place_comments(recipe, table, names, progress)
    rows = SortedRows(np.arange(table.row_count), recipe.columns, recipe.fill_blanks)
    cells, notices = {}, list[Message]()
    for name in each_column(recipe.columns, progress):
        encoder = recipe.encoders[name]
        cells[name] = values = encoder.read(table, names[name], progress)
        rows.note(name, encoder.blanks(values), table.asked(names[name]), encoder.extremes(values))
        notices += encoder.about_new(values, names[name])
    if recipe.relative:
        cells |= answers.relative(cells, recipe.ratings)
    points = build_points(recipe, cells, rows.fitted, progress)
    _fill(recipe, points, rows.blanks[rows.fitted], progress)
    features = _damped(_finish(recipe, points, cells, rows, progress))
    return replace(features, notices=(*statements.about_rows(table, rows, names), *notices))


def _with_damping(features: Features, options: PrepareOptions) -> Features:
    if not options.weighs or features.recipe.is_text:
        return features
    dataset = features.dataset
    damping = fit_damping(dataset.points, dataset.widths, dataset.categorical)
    if not len(damping.factors) and (damping.gains == 1).all():
        return features
    return _damped(replace(features, recipe=replace(features.recipe, damping=damping)))


def _damped(features: Features) -> Features:
    if (damping := features.recipe.damping) is None:
        return features
    points, aside = damping.apply(features.points), damping.apply(features.aside_points)
    return replace(features, points=points, aside_points=aside)


def _features(
    draft: Draft, weighing: Weighing, options: PrepareOptions, spared: Ints, progress: Progress
) -> Features:
    recipe, rows = weighed(draft.recipe, weighing), draft.rows
    points = build_points(recipe, draft.cells, rows.fitted, progress)
    donors = choose_donors(points, recipe.widths, int(np.count_nonzero(rows.blanks)))
    recipe = replace(recipe, donors=donors)
    _fill(recipe, points, rows.blanks[rows.fitted], progress)
    varied, distances = [name for name in recipe.numbers if name not in draft.constant], None
    if options.scale is Scale.AUTO and options.set_aside_extremes and len(varied) > 1:
        distances = distances_from_centre(points, recipe.number_dimensions)
        real = distances[np.isin(rows.fitted, spared)] if len(spared) else distances[:0]
        recipe = replace(recipe, usual_distances=including(usual_distances(distances), real))
    return _finish(recipe, points, draft.cells, rows, progress, distances)


def _fill(recipe: Recipe, points: Floats, blanks: Ints, progress: Progress) -> None:
    if blanks.any():
        fill_blanks(points, np.flatnonzero(blanks), recipe.donors, recipe.widths, progress)


def _finish(
    recipe: Recipe,
    points: Floats,
    cells: Cells,
    rows: SortedRows,
    progress: Progress,
    distances: Floats | None = None,
) -> Features:
    """Move the rows that lie far out from the points to the extreme rows, and add those."""
    if recipe.usual_distances is not None:
        counted = recipe.number_dimensions
        distances = distances_from_centre(points, counted) if distances is None else distances
        far = extreme_rows(distances, recipe.usual_distances)
        if len(far):
            columns = np.repeat([*map(recipe.columns.index, recipe.layout)], recipe.widths)
            rows.set_aside(rows.fitted[far], columns[np.abs(points[far] * counted).argmax(axis=1)])
            points = np.delete(points, far, axis=0)
    aside = build_points(recipe, cells, rows.aside, progress)
    _fill(recipe, aside, rows.blanks[rows.aside], progress)
    return Features(
        points,
        rows.fitted,
        aside,
        rows.aside,
        rows.blame[rows.aside],
        recipe,
        notices=(),
        blanks=_filled_cells(recipe, cells, rows, rows.fitted),
        aside_blanks=_filled_cells(recipe, cells, rows, rows.aside),
    )


def _filled_cells(recipe: Recipe, cells: Cells, rows: SortedRows, chosen: Ints) -> Bools | None:
    if not rows.blanks[chosen].any():
        return None
    filled = np.zeros((len(chosen), len(recipe.columns)), bool)
    for place, name in enumerate(recipe.layout):
        if rows.blank_counts[name]:
            filled[:, place] = recipe.encoders[name].blanks(cells[name][chosen])
    return filled
