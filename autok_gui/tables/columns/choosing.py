"""Which columns the groups are found from by default, chosen as a researcher would."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.notices import Message, message
from autok_gui.tables.columns.cells import spread, top_step
from autok_gui.tables.columns.names import coordinate_axis, is_background, is_weight
from autok_gui.tables.columns.scales import FACTUAL_SCALES
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Column, Table

DESCRIBES = message(
    "describes_only", "Its few values would split the rows by themselves, so it only describes."
)
_BACKGROUND = message("background", "It says who people are, not what they think or do.")
_FLAG = message("flag", "It holds only 0 and 1, which would split the rows in two by itself.")
_COORDINATE = message("coordinate", "It is a map coordinate, which would split the rows by place.")
_WEIGHT = message(
    "survey_weight", "It looks like a survey weight: how many people a row stands for."
)
_FEWEST_QUESTIONS = 3  # one or two are a remark on a table of something else
_FEWEST_RATINGS = 5  # bare numbers from 1 to 5 might be counts, so it takes more of them
_MANY = 1.5  # categories are “many” at this multiple of the other columns in use
_SAMPLE, _MOST_COMPARED = 2_000, 24
_CLEARLY_RELATED = 7  # standard deviations of χ²; chance gives that to one pair in a thousand


def choose_columns(table: Table) -> tuple[Column, ...]:
    """The table's columns, with a reason on each one that is not chosen."""
    usable = [column for column in table.columns if column.set_aside is None]
    numbers = [column for column in usable if column.kind == Kind.NUMBER]
    weights = {column.name for column in numbers if _is_survey_weight(table, column)}
    flags = {column.name for column in numbers if _is_flag(table.numbers(column.name))}
    places = _coordinates(numbers)
    measures = {column.name for column in numbers} - weights - flags - places
    ticks = {c.name for c in usable if c.kind == Kind.OPTION and not c.question}
    answers = {column.name for column in usable if _is_answer(column)} - ticks
    labels = {column.name for column in usable} - weights - places - measures - answers
    about_people = {c.name for c in usable if not _is_opinion(c) and is_background(c.title)}

    # A list in a cell is several options, which as columns would each have counted.
    asked = sum(
        2 if table.column(name).kind == Kind.CHOICES else 1 for name in answers - about_people
    )
    if asked >= _FEWEST_QUESTIONS or asked > len(measures):
        chosen, is_survey = answers | measures, asked >= len(measures - about_people)
        chosen |= {name for name in labels if is_survey and table.column(name).kind == Kind.ORDERED}
    else:
        chosen, is_survey = set(measures), _are_ratings(table, measures - about_people)
        labels |= answers
    if _outnumber(table, labels - chosen - about_people, chosen - about_people):
        chosen, is_survey = chosen | labels, True
    elif not chosen and places:
        chosen = set(places)
    elif len(chosen) < 2 and is_survey:
        chosen |= labels - about_people  # one question alone would only be cut into its answers
    elif len(chosen) < 2:
        chosen |= (flags | ticks) if chosen else (flags | ticks) or labels
    background = about_people if is_survey and chosen - about_people else set()
    chosen -= background

    def reason(column: Column) -> Message | None:
        if column.set_aside or column.name in chosen:
            return column.set_aside
        kinds = (
            (weights, _WEIGHT),
            (places, _COORDINATE),
            (background, _BACKGROUND),
            (flags, _FLAG),
        )
        return next((why for names, why in kinds if column.name in names), DESCRIBES)

    reasons = map(reason, table.columns)
    return tuple(
        column if why is column.set_aside else replace(column, set_aside=why)
        for column, why in zip(table.columns, reasons, strict=True)
    )


def _is_opinion(column: Column) -> bool:
    return column.kind == Kind.ORDERED and column.scale not in FACTUAL_SCALES


def _is_answer(column: Column) -> bool:
    in_block = column.kind == Kind.ORDERED and bool(column.question)
    return _is_opinion(column) or in_block or column.kind in (Kind.CHOICES, Kind.OPTION)


def _are_ratings(table: Table, measures: set[str]) -> bool:
    """Whether most of the measurements are whole numbers on one short scale."""
    tops = Counter[int]()
    for name in sorted(measures)[: 10 * _MOST_COMPARED]:
        if (top := top_step(table.numbers(name)[:_SAMPLE], 10)) is not None:
            tops[top] += 1
    on_scale = sum(count for top, count in tops.items() if top >= 3)
    alike = max(tops.values(), default=0) >= _FEWEST_RATINGS - 1
    return alike and on_scale >= max(
        _FEWEST_RATINGS, min(len(measures), 10 * _MOST_COMPARED) * 2 / 3
    )


def _outnumber(table: Table, labels: set[str], others: set[str]) -> bool:
    """Whether the categories and flags are many, and go together: unrelated ones hold no groups."""
    used = map(table.column, others)
    counted = len({c.question if c.kind == Kind.OPTION else c.name for c in used})
    if len(labels) < _FEWEST_QUESTIONS or len(labels) <= _MANY * counted:
        return False
    columns = [column for column in table.columns if column.name in labels]
    columns = [columns[at] for at in spread(len(columns), _MOST_COMPARED)]
    cells = table.cells[[column.name for column in columns]][spread(table.row_count, _SAMPLE)]
    sample = Table(table.name, cells, tuple(columns))
    codes = [sample.categories(column.name)[0] for column in columns]
    pairs = combinations(range(len(codes)), 2)
    related = {at for pair in pairs if _go_together(*(codes[at] for at in pair)) for at in pair}
    return len(related) >= max(_FEWEST_QUESTIONS, len(columns) / 3)


def _go_together(one: Ints, other: Ints) -> bool:
    """Pearson's χ² test of independence."""
    known = (one >= 0) & (other >= 0)
    one, other = (np.unique(codes[known], return_inverse=True)[1] for codes in (one, other))
    if not len(one) or not one.max() or not other.max():
        return False
    counts = np.zeros((one.max() + 1, other.max() + 1))
    np.add.at(counts, (one, other), 1)
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / len(one)
    freedom = int(one.max()) * int(other.max())
    excess = ((counts - expected) ** 2 / expected).sum() - freedom
    return bool(excess > _CLEARLY_RELATED * np.sqrt(2 * freedom))


def _is_flag(values: Floats) -> bool:
    return all(((v == 0) | (v == 1) | np.isnan(v)).all() for v in (values[:20], values))


def _is_survey_weight(table: Table, column: Column) -> bool:
    near_one = column.mean is not None and 0.9 < column.mean < 1.1 and not column.unit
    return near_one and is_weight(column.name) and not (table.numbers(column.name) < 0).any()


def _coordinates(numbers: Sequence[Column]) -> set[str]:
    """Only in pairs: “long” alone may be a length, and latitude alone a measure of climate."""
    axes = {column.name: axis for column in numbers if (axis := coordinate_axis(column.title))}
    return set(axes) if len(set(axes.values())) == 2 else set()
