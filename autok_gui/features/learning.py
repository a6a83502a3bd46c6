"""Learn a rule for each column, and which rows are fit to shape the groups."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from autok_gui.arrays import Floats, Ints, sample_rows
from autok_gui.features import answers, statements
from autok_gui.features.categories import BLANK, dimensions_of, indicator_weight, learn_category
from autok_gui.features.extremes import (
    EVERYTHING,
    SHAPE_ROWS,
    extreme_rows,
    including,
    ordinary_spans,
    without_unit_slips,
)
from autok_gui.features.matrix import ChoiceRule, NumberRule, Recipe
from autok_gui.features.options import PrepareOptions, Scale
from autok_gui.features.points import Cells
from autok_gui.features.scaling import centre_and_factor
from autok_gui.features.skew import find_knee, tame
from autok_gui.features.sorting import SortedRows
from autok_gui.notices import UserError, message
from autok_gui.progress import Progress
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Table

LARGEST_UNSCALED = 1e30  # some methods keep distances in float32


@dataclass(frozen=True, eq=False)
class Draft:
    recipe: Recipe  # still without donors, usual distances or weighing
    cells: Cells
    rows: SortedRows
    constant: tuple[str, ...]


def learn(
    table: Table,
    columns: tuple[str, ...],
    options: PrepareOptions,
    spared: Ints,
    progress: Progress,
) -> Draft:
    """`spared` rows are known to be real, however far out they lie."""
    numeric = [name for name in columns if _holds_numbers(table, name)]
    lists = [name for name in columns if table.column(name).kind is Kind.CHOICES]
    uncoded = {*numeric, *lists}
    coded = {name: table.categories(name) for name in columns if name not in uncoded}
    ratings = answers.rating_blocks(table, numeric)
    alike = tuple(name for name in options.alike if name in numeric)
    bounded = {*alike, *(name for block in ratings for name in block)}
    bounded |= {name for name in numeric if table.column(name).kind in (Kind.ORDERED, Kind.OPTION)}

    cells: dict[str, NDArray[Any]] = {name: table.choices(name) for name in lists}
    rules = {}
    rows = SortedRows(table.row_count, columns, options.fill_blanks)
    shape_rows = sample_rows(table.row_count, SHAPE_ROWS)
    for name in each_column(numeric, progress):
        cells[name], rule = table.numbers(name), NumberRule(None, EVERYTHING, 0.0, 1.0)
        if options.scale is Scale.AUTO and name not in bounded:
            cells[name], rule = _learn_shape(cells[name], shape_rows, len(numeric), options)
            rule = replace(rule, ordinary=including(rule.ordinary, cells[name][spared]))
        rules[name] = rule
        rows.note(name, np.isnan(cells[name]), extreme_rows(cells[name], rule.ordinary))
    for name, (codes, _) in coded.items():
        rows.note(name, codes == BLANK)
    if len(rows.fitted) < 2:
        raise UserError(statements.too_few_rows(rows))
    if options.relative_answers:
        cells |= answers.relative(cells, ratings)

    variances = {}
    for name in each_column(numeric, progress):
        known = _known(name, cells[name], rows, options.scale)
        centre, factor, variances[name] = centre_and_factor(known, options.scale)
        rules[name] = replace(rules[name], centre=centre, factor=factor)
    if options.scale is Scale.AUTO:
        for block in (*ratings, alike):
            rules |= _sharing_a_unit(block, rules, variances)
    questions = answers.option_blocks(table, numeric)
    ticked = {name for block in questions for name in block}
    varied = [variance for name, variance in variances.items() if variance and name not in ticked]
    usual = float(np.median(varied)) if varied else 1.0

    for block in questions:
        shares = np.array([cells[name][rows.fitted].mean() for name in block])
        factor = indicator_weight(shares, usual)
        rules |= {name: replace(rules[name], factor=factor) for name in block}
    choices, categories = {}, {}
    for name in lists:
        variances[name] = indicator_weight(cells[name][rows.fitted].mean(axis=0), usual)
        choices[name] = ChoiceRule(table.column(name).levels, variances[name])
    for name in each_column(list(coded), progress):
        codes, labels = coded[name]
        if (codes[rows.fitted] == BLANK).all():
            raise UserError(statements.empty_column(name))
        categories[name] = learn_category(name, codes[rows.fitted], labels, usual)
        cells[name] = dimensions_of(categories[name], codes, labels)
        variances[name] = categories[name].weight
    constant = tuple(name for name in columns if not variances[name])
    if constant == columns:
        raise UserError(statements.all_constant(columns))
    recipe = Recipe(
        columns,
        rules,
        categories,
        options.fill_blanks,
        donors=np.empty((0, 0)),
        choices=choices,
        ratings=ratings,
        weight=options.weight,
        relative=options.relative_answers and bool(ratings),
    )
    return Draft(recipe, cells, rows, constant)


def each_column(names: Sequence[str], progress: Progress) -> Iterator[str]:
    for done, name in enumerate(names):
        progress.report(done / len(names), message("preparing", "Preparing the columns"))
        yield name


def _holds_numbers(table: Table, name: str) -> bool:
    """Dates count as days, and an identifier made of digits as a number."""
    kind = table.column(name).kind
    if kind is Kind.IDENTIFIER:
        return bool(np.isfinite(table.numbers(name)).mean() > 0.5)
    return kind in (Kind.NUMBER, Kind.DATE, Kind.ORDERED, Kind.OPTION)


def _learn_shape(
    values: Floats, shape_rows: Ints, width: int, options: PrepareOptions
) -> tuple[Floats, NumberRule]:
    """The tamed values, and a rule that lacks only its centre and factor."""
    knee, spans = None, EVERYTHING
    ordered = np.sort(values[shape_rows])
    ordered = ordered[~np.isnan(ordered)]
    if len(ordered):
        knee = find_knee(ordered) if options.tame_skew else None
        values = tame(values, knee)
        if options.set_aside_extremes:
            spans = ordinary_spans(values, tame(ordered, knee), width)
            if width > 1:  # other columns can then show that such rows are a real group
                spans = without_unit_slips(spans, ordered, knee)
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


def _sharing_a_unit(
    block: Sequence[str], rules: dict[str, NumberRule], variances: dict[str, float]
) -> dict[str, NumberRule]:
    """One factor for columns on one scale, so that a column on which all agree stays quiet."""
    varied = [name for name in block if variances[name]]
    if not varied:
        return {}
    unit = np.sqrt(np.mean([variances[name] / rules[name].factor ** 2 for name in varied]))
    return {name: replace(rules[name], factor=float(1 / unit)) for name in varied}
