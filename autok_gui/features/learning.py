"""Fit an encoder to each column, and find the rows that may shape the groups."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from autok_gui.arrays import Floats, Ints, sample_rows
from autok_gui.features import answers, statements
from autok_gui.features.encoders.base import BalancedEncoder, Encoder, Values
from autok_gui.features.encoders.numbers import NumberEncoder
from autok_gui.features.encoders.registry import encoder_type
from autok_gui.features.extremes import (
    EVERYTHING,
    SHAPE_ROWS,
    including,
    ordinary_spans,
    too_common,
    widened,
    without_unit_slips,
)
from autok_gui.features.matrix import Recipe
from autok_gui.features.options import PrepareOptions, Scale
from autok_gui.features.points import Cells
from autok_gui.features.scaling import centre_and_factor, indicator_weight
from autok_gui.features.skew import find_knee, tame
from autok_gui.features.sorting import SortedRows
from autok_gui.notices import UserError, message
from autok_gui.progress import Progress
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
    order: Ints,
    spared: Ints,
    progress: Progress,
) -> Draft:
    """Rows are fitted in this `order`. The `spared` are known to be real, however far out."""
    layout = tuple(sorted(columns))  # so that moving a column changes nothing
    kinds = {name: encoder_type(table, name) for name in layout}
    numbers = {name: kind() for name, kind in kinds.items() if issubclass(kind, NumberEncoder)}
    others = {name: kind for name, kind in kinds.items() if issubclass(kind, BalancedEncoder)}
    ratings = answers.rating_blocks(table, list(numbers))
    same_unit = (*ratings, tuple(sorted(numbers.keys() & options.alike)))
    bounded = {name for block in same_unit for name in block}

    cells: dict[str, Values] = {}
    rows = SortedRows(order, columns, options.fill_blanks)
    shape_rows = order[sample_rows(table.row_count, SHAPE_ROWS)]
    for name in each_column(list(numbers), progress):
        values, number = table.numbers(name), numbers[name]
        if options.scale is Scale.AUTO and not (number.bounded or name in bounded):
            values, knee, spans = _learn_shape(values, shape_rows, len(numbers), options)
            number = replace(number, knee=knee, ordinary=including(spans, values[spared]))
        cells[name], numbers[name] = values, number
    extremes = {name: number.extremes(cells[name]) for name, number in numbers.items()}
    while extremes and too_common(list(extremes.values()), table.row_count):
        progress.check()
        for name in (name for name, found in extremes.items() if len(found)):
            numbers[name] = replace(numbers[name], ordinary=widened(numbers[name].ordinary))
            extremes[name] = numbers[name].extremes(cells[name])
    for name, number in numbers.items():
        rows.note(name, number.blanks(cells[name]), table.asked(name), extremes[name])
    blanks = {name: kind.blank_rows(table, name) for name, kind in others.items()}
    for name, blank in blanks.items():
        rows.note(name, blank, table.asked(name))
    if len(rows.fitted) < 2:
        raise UserError(statements.too_few_rows(rows))
    if options.relative_answers:
        cells |= answers.relative(cells, ratings)

    variances = {}
    for name in each_column(list(numbers), progress):
        known = _known(name, cells[name], rows, options.scale)
        centre, factor, variances[name] = centre_and_factor(known, options.scale)
        numbers[name] = replace(numbers[name], centre=centre, factor=factor)
    if options.scale is Scale.AUTO:
        for block in same_unit:
            numbers |= _sharing_a_unit(block, numbers, variances)
    questions = answers.option_blocks(table, list(numbers))
    ticked = {name for block in questions for name in block}
    varied = [variance for name, variance in variances.items() if variance and name not in ticked]
    usual = float(np.median(varied)) if varied else 1.0
    for block in questions:
        shares = np.array([np.nanmean(cells[name][rows.fitted]) for name in block])
        factor = indicator_weight(shares, usual)
        numbers |= {name: replace(numbers[name], factor=factor) for name in block}

    encoders: dict[str, Encoder] = {**numbers}
    for name in each_column(list(others), progress):
        if blanks[name][rows.fitted].all():
            raise UserError(statements.empty_column(name))
        encoders[name] = encoder = others[name].fit(table, name, rows.fitted, usual, progress)
        cells[name], variances[name] = encoder.read(table, name, progress), usual * encoder.varies
    constant = tuple(name for name in columns if not variances[name])
    if constant == columns:
        raise UserError(statements.all_constant(columns))
    recipe = Recipe(
        columns,
        layout,
        encoders,
        options.fill_blanks,
        donors=np.empty((0, 0)),
        ratings=ratings,
        weight=options.weight,
        relative=options.relative_answers and bool(ratings),
    )
    return Draft(recipe, cells, rows, constant)


def each_column(names: Sequence[str], progress: Progress) -> Iterator[str]:
    for done, name in enumerate(names):
        progress.report(done / len(names), message("preparing", "Preparing the columns"))
        yield name


def _learn_shape(
    values: Floats, shape_rows: Ints, width: int, options: PrepareOptions
) -> tuple[Floats, float | None, Floats]:
    """The tamed values, their knee, and the spans that hold the ordinary ones."""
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
    return values, knee, spans


def _known(name: str, values: Floats, rows: SortedRows, scale: Scale) -> Floats:
    """A column's values in the fitted rows, without blanks."""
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
    block: Sequence[str], numbers: dict[str, NumberEncoder], variances: dict[str, float]
) -> dict[str, NumberEncoder]:
    """One factor for columns on one scale, so that a column on which all agree stays quiet."""
    varied = [name for name in block if variances[name]]
    if not varied:
        return {}
    unit = np.sqrt(np.mean([variances[name] / numbers[name].factor ** 2 for name in varied]))
    return {name: replace(numbers[name], factor=float(1 / unit)) for name in varied}
