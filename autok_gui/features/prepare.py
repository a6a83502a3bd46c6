"""Turn a table's columns into points, by a recipe that is learnt once and can be used again."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from autok_gui.arrays import Floats, Ints, sample_rows
from autok_gui.features import statements
from autok_gui.features.blanks import choose_donors, fill_blanks
from autok_gui.features.categories import BLANK, UNSEEN, dimensions_of, learn_category
from autok_gui.features.extremes import (
    EVERYTHING,
    SHAPE_ROWS,
    distances_from_centre,
    extreme_rows,
    ordinary_spans,
    usual_distances,
)
from autok_gui.features.matrix import CategoryRule, Features, NumberRule, Recipe
from autok_gui.features.options import PrepareOptions, Scale
from autok_gui.features.scaling import centre_and_factor
from autok_gui.features.skew import find_knee, tame
from autok_gui.features.sorting import SortedRows
from autok_gui.notices import UserError, message
from autok_gui.progress import Progress
from autok_gui.tables.columns.numbers import LARGEST
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Table

MOST_CELLS = 250_000_000  # 2 GB of points
BLOCK_CELLS = 100_000
LARGEST_UNSCALED = 1e30  # some methods keep distances in float32


def prepare(table: Table, options: PrepareOptions, progress: Progress) -> Features:
    columns = table.default_columns() if options.columns is None else options.columns
    columns = tuple(dict.fromkeys(columns))
    if not columns:
        raise UserError(statements.no_columns(table))
    numeric = [name for name in columns if _holds_numbers(table, name)]
    rows = SortedRows(table.row_count, columns, options.fill_blanks)
    values, rules = {}, {}
    shape_rows = sample_rows(table.row_count, SHAPE_ROWS)
    for name in _each(numeric, progress):
        values[name], rules[name] = _learn_shape(table.numbers(name), shape_rows, options)
        rows.note(name, np.isnan(values[name]), extreme_rows(values[name], rules[name].ordinary))
    coded = {name: table.categories(name) for name in columns if name not in rules}
    for name, (codes, _) in coded.items():
        rows.note(name, codes == BLANK)
    if len(rows.fitted) < 2:
        raise UserError(statements.too_few_rows(rows))

    variances = {}
    for name in _each(numeric, progress):
        centre, factor, variances[name] = centre_and_factor(
            _known(name, values[name], rows, options.scale), options.scale
        )
        rules[name] = replace(rules[name], centre=centre, factor=factor)
    varied = [variance for variance in variances.values() if variance]
    categories = {}
    for name in _each(list(coded), progress):
        codes, labels = coded[name]
        if (codes[rows.fitted] == BLANK).all():
            raise UserError(statements.empty_column(name))
        variance = float(np.median(varied)) if varied else 1.0
        categories[name] = learn_category(name, codes[rows.fitted], labels, variance)
        variances[name] = categories[name].weight
    constant = tuple(name for name in columns if not variances[name])
    if constant == columns:
        raise UserError(statements.all_constant(columns))

    recipe = Recipe(columns, rules, categories, options.fill_blanks, donors=np.empty((0, 0)))
    levels = {name: dimensions_of(rule, *coded[name]) for name, rule in categories.items()}
    points = _points(recipe, values, levels, rows.fitted, progress)
    donors = choose_donors(points, recipe.widths, int(np.count_nonzero(rows.blanks)))
    recipe = replace(recipe, donors=donors)
    _fill(recipe, points, rows.blanks[rows.fitted], progress)
    if options.scale is Scale.AUTO and options.set_aside_extremes and len(varied) > 1:
        distances = distances_from_centre(points, recipe.number_dimensions)
        recipe = replace(recipe, usual_distances=usual_distances(distances))
    features = _finish(recipe, points, values, levels, rows, progress)
    learnt = statements.about_recipe(recipe, options.scale, constant)
    return replace(features, notices=(*features.notices, *learnt))


def apply_recipe(
    recipe: Recipe, table: Table, names: Mapping[str, str], progress: Progress
) -> Features:
    """Prepare another table's rows. `names` gives its column for each of the recipe's."""
    rows = SortedRows(table.row_count, recipe.columns, recipe.fill_blanks)
    values, levels, notices = {}, {}, []
    for name in _each(recipe.columns, progress):
        if rule := recipe.numbers.get(name):
            values[name] = tame(_numbers_of(table, names[name]), rule.knee)
            rows.note(name, np.isnan(values[name]), extreme_rows(values[name], rule.ordinary))
        else:
            levels[name] = dimensions_of(recipe.categories[name], *table.categories(names[name]))
            rows.note(name, levels[name] == BLANK)
            if unseen := np.count_nonzero(levels[name] == UNSEEN):
                notices.append(statements.unseen_levels(names[name], int(unseen)))
    points = _points(recipe, values, levels, rows.fitted, progress)
    _fill(recipe, points, rows.blanks[rows.fitted], progress)
    features = _finish(recipe, points, values, levels, rows, progress)
    return replace(features, notices=(*features.notices, *notices))


def _each(names: Sequence[str], progress: Progress) -> Iterator[str]:
    for done, name in enumerate(names):
        progress.report(done / len(names), message("preparing", "Preparing the columns"))
        yield name


def _holds_numbers(table: Table, name: str) -> bool:
    """Dates count as days, and an identifier made of digits as a number."""
    kind = table.column(name).kind
    if kind is Kind.IDENTIFIER:
        return bool(np.isfinite(table.numbers(name)).mean() > 0.5)
    return kind in (Kind.NUMBER, Kind.DATE)


def _numbers_of(table: Table, name: str) -> Floats:
    """Whatever kind a short table's column was taken for, text must not pass as blanks."""
    values = table.numbers(name)
    if np.isnan(values).all() and table.column(name).missing < table.row_count:
        raise UserError(statements.not_numbers(name))
    return values


def _learn_shape(
    values: Floats, shape_rows: Ints, options: PrepareOptions
) -> tuple[Floats, NumberRule]:
    """The tamed values, and a rule that lacks only its centre and factor."""
    knee, spans = None, EVERYTHING
    ordered = np.sort(values[shape_rows])
    ordered = ordered[~np.isnan(ordered)]
    if options.scale is Scale.AUTO and len(ordered):
        knee = find_knee(ordered) if options.tame_skew else None
        values = tame(values, knee)
        if options.set_aside_extremes:
            spans = ordinary_spans(values, tame(ordered, knee))
    return values, NumberRule(knee, spans, centre=0.0, factor=1.0)


def _known(name: str, values: Floats, rows: SortedRows, scale: Scale) -> Floats:
    """A column's values in the fitted rows, without blanks."""
    if len(rows.fitted) < len(values):
        values = values[rows.fitted]
    if rows.blank_counts[name]:
        values = values[~np.isnan(values)]
    if not len(values):
        raise UserError(statements.empty_column(name))
    size = max(values.max(), -values.min()) or 1
    if scale is Scale.NONE and not 1 / LARGEST_UNSCALED < size < LARGEST_UNSCALED:
        raise UserError(statements.needs_scaling(name))
    return values


def _points(
    recipe: Recipe,
    values: Mapping[str, Floats],
    levels: Mapping[str, Ints],
    rows: Ints,
    progress: Progress,
) -> Floats:
    """The points for these rows, with NaN for blanks."""
    widths = recipe.widths
    if len(rows) * sum(widths) > MOST_CELLS:
        raise UserError(statements.too_many_cells(len(rows), sum(widths), MOST_CELLS))
    points = np.empty((len(rows), sum(widths)))
    step = max(2000, BLOCK_CELLS // sum(widths))  # columns become rows within the cache
    for start in range(0, len(rows), step):
        progress.check()
        chosen = rows[start : start + step]
        unbroken = chosen[-1] - chosen[0] == len(chosen) - 1
        index = slice(chosen[0], chosen[-1] + 1) if unbroken else chosen
        points[start : start + step] = np.vstack(
            [
                _scaled(values[name][index], recipe.numbers[name])
                if name in values
                else _one_hot(levels[name][index], recipe.categories[name])
                for name in recipe.columns
            ]
        ).T
    return points


def _scaled(values: Floats, rule: NumberRule) -> Floats:
    return np.clip((values - rule.centre) * rule.factor, -LARGEST, LARGEST)


def _one_hot(levels: Ints, rule: CategoryRule) -> Floats:
    return np.where(
        levels == BLANK, np.nan, (np.arange(rule.width)[:, None] == levels) * rule.weight
    )


def _fill(recipe: Recipe, points: Floats, blanks: Ints, progress: Progress) -> None:
    if blanks.any():
        fill_blanks(points, np.flatnonzero(blanks), recipe.donors, recipe.widths, progress)


def _finish(
    recipe: Recipe,
    points: Floats,
    values: Mapping[str, Floats],
    levels: Mapping[str, Ints],
    rows: SortedRows,
    progress: Progress,
) -> Features:
    """Move the rows that lie far out from the points to the extreme rows, and add those."""
    if recipe.usual_distances is not None:
        counted = recipe.number_dimensions
        far = extreme_rows(distances_from_centre(points, counted), recipe.usual_distances)
        if len(far):
            columns = np.repeat(np.arange(len(recipe.columns)), recipe.widths)
            rows.set_aside(rows.fitted[far], columns[np.abs(points[far] * counted).argmax(axis=1)])
            points = np.delete(points, far, axis=0)
    aside = _points(recipe, values, levels, rows.aside, progress)
    _fill(recipe, aside, rows.blanks[rows.aside], progress)
    blamed = rows.blame[rows.aside]
    notices = tuple(statements.about_rows(rows))
    return Features(points, rows.fitted, aside, rows.aside, blamed, recipe, notices)
