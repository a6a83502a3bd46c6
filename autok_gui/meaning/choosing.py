"""Which columns the groups are found from by default, chosen as a researcher would."""

import re
from dataclasses import replace
from itertools import combinations

import numpy as np

from autok_gui import lexicon
from autok_gui.arrays import Ints
from autok_gui.meaning.comments import with_comments_chosen
from autok_gui.notices import message
from autok_gui.tables.columns.cells import spread
from autok_gui.tables.columns.scales import FACTUAL_SCALES
from autok_gui.tables.kind import Kind
from autok_gui.tables.meaning import Role
from autok_gui.tables.table import Column, Table

DESCRIBES = message(
    "describes_only", "Its few values would split the rows by themselves, so it only describes."
)
_BACKGROUND = message("background", "It says who people are, not what they think or do.")
_FLAG = message("flag", "It holds only 0 and 1, which would split the rows in two by itself.")
_COORDINATE = message("coordinate", "It is a map coordinate, which would split the rows by place.")
_FEWEST_QUESTIONS = 3  # one or two are a remark on a table of something else
_NAMING = (Role.IDENTIFIER, Role.PERSON_NAME, Role.CONTACT)
_MANY = 1.5  # categories are “many” at this multiple of the other columns in use
_RARE = 0.25  # of the sites: among counts of species, one that is never seen twice is no flag
_SAMPLE, _MOST_COMPARED = 2_000, 24
_CLEARLY_RELATED = 7  # standard deviations of χ²; chance gives that to one pair in a thousand


def choose_columns(table: Table) -> tuple[Column, ...]:
    """The table's columns, with a reason on each one that is not chosen."""
    usable = [column for column in table.columns if column.set_aside is None]
    numbers = [column for column in usable if column.kind == Kind.NUMBER]
    flags = {column.name for column in numbers if "yes_no" in column.meaning.evidence}
    flags -= {n for n in flags and flags & table.tallies if (table.column(n).mean or 0) < _RARE}
    places = {c.name for c in numbers if {"degrees", "grid"} & {*c.meaning.evidence}}
    measures = {column.name for column in numbers} - flags - places
    ticks = {c.name for c in usable if c.kind == Kind.OPTION and not c.question}
    answers = {column.name for column in usable if _is_answer(column)} - ticks
    labels = {column.name for column in usable} - places - measures - answers
    names = {c.name for c in usable if c.meaning.role in _NAMING or c.meaning.names("code", "name")}
    traits = {c.name for c in usable if _is_background(c, "trait")}
    background = traits | {c.name for c in usable if _is_background(c, "work_trait")}
    questions = {c.name for c in usable if "?" in c.full_title or c.question} - background

    # A list in a cell is several options, which as columns would each have counted.
    asked = sum(1 + (table.column(name).kind == Kind.CHOICES) for name in answers - background)
    rated = sum(
        "rating" in c.meaning.evidence or "short_scale" in c.meaning.evidence for c in numbers
    )
    chosen = set(measures)
    if asked >= _FEWEST_QUESTIONS or asked > len(measures):
        # A few scales beside as many figures about people are a staff list, and no survey.
        is_survey = asked >= len(measures - background) and bool(
            asked > len(measures & background) or questions & answers
        )
        chosen |= answers
        if is_survey:
            chosen |= {name for name in labels if table.column(name).kind == Kind.ORDERED}
            single = labels & questions if questions or asked >= _FEWEST_QUESTIONS else labels
            chosen |= single if 2 * len(single - background) >= asked else set()
    else:
        is_survey = rated >= len(measures - background) * 2 / 3 and rated > 0
        labels |= answers
    if not is_survey and _outnumber(table, labels - names - chosen - traits, chosen):
        chosen, is_survey, background = chosen | (labels - names), True, traits
    elif is_survey and _outnumber(table, labels - names - chosen - background, chosen - background):
        chosen |= labels - names
    elif not chosen and places:
        chosen = set(places)
    elif len(chosen) < 2 and is_survey:
        chosen |= labels - background  # one question alone would only be cut into its answers
    elif len(chosen) < 2:
        chosen |= (flags | ticks) if chosen else (flags | ticks) or labels
    background = background if is_survey and chosen - background else set()
    chosen -= background

    def with_reason(column: Column) -> Column:
        if column.set_aside or column.name in chosen:
            return column
        kinds = ((places, _COORDINATE), (background, _BACKGROUND), (flags, _FLAG))
        reason = next((why for among, why in kinds if column.name in among), DESCRIBES)
        return replace(column, set_aside=reason)

    return with_comments_chosen(table, [*map(with_reason, table.columns)])


def _is_opinion(column: Column) -> bool:
    return column.kind == Kind.ORDERED and column.scale not in FACTUAL_SCALES


def _is_answer(column: Column) -> bool:
    in_block = column.kind == Kind.ORDERED and bool(column.question)
    return _is_opinion(column) or in_block or column.kind in (Kind.CHOICES, Kind.OPTION)


def _is_background(column: Column, trait: str) -> bool:
    """Age, sex, region, income and their like, as a heading or as a question."""
    is_rated = "among_ratings" in column.meaning.evidence and not column.meaning.names("coded")
    if is_rated or _is_opinion(column) or not column.meaning.names(trait, "asks_background"):
        return False
    title = re.sub(r"^(?:[A-Za-z]{0,3}|문) ?\d+\W+", "", column.title)
    is_heading = len(title.split()) <= 4 and lexicon.head(title, (trait,), "trait_detail")
    is_asked = lexicon.says(title, "asks_trait") and lexicon.says(title, trait)
    return bool(is_heading or is_asked or lexicon.says(title, "asks_background"))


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
    width = int(other.max(initial=0)) + 1
    cells = one[known].astype(np.intp) * width + other[known]
    counts = np.bincount(cells, minlength=(one.max(initial=0) + 1) * width).reshape(-1, width)
    counts = counts[np.ix_(counts.any(axis=1), counts.any(axis=0))]
    if min(counts.shape) < 2:
        return False
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / len(cells)
    freedom = (counts.shape[0] - 1) * (counts.shape[1] - 1)
    excess = ((counts - expected) ** 2 / expected).sum() - freedom
    return bool(excess > _CLEARLY_RELATED * np.sqrt(2 * freedom))
