"""Give each column its kind, and the reason why it is not clustered on by default."""

import re
import statistics
from dataclasses import replace

import numpy as np
import polars as pl

from autok_gui.arrays import Floats
from autok_gui.notices import Message, message
from autok_gui.tables.columns.amounts import unread_cells
from autok_gui.tables.columns.answers import (
    answer_counts,
    as_choices,
    as_ordered,
    by_labels,
    holds_lists,
)
from autok_gui.tables.columns.cells import sampled
from autok_gui.tables.columns.dates import DATE_PATTERN, only_format
from autok_gui.tables.columns.names import Hint, hint
from autok_gui.tables.columns.not_measured import (
    DATE,
    IDENTIFIER,
    MOST_CATEGORIES,
    NAMED_LABELS,
    judge_numbers,
)
from autok_gui.tables.columns.notation import Notation
from autok_gui.tables.columns.numbers import currency_signs, means_missing
from autok_gui.tables.columns.styles import NUMBER_SHARE
from autok_gui.tables.columns.vocabulary import is_no_answer
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Column, as_text, blank_count, without_codes

_EMPTY = message("empty", "It is empty.")
_CONSTANT = message("constant", "It has the same value in every row.")
_MOSTLY_EMPTY = message("mostly_empty", "More than half of its cells are empty.")
_FREE_TEXT = message("free_text", "It has too many different values to be a category.")
_SAMPLE = 2_000
_FEW_NUMBERS = 12  # up to here, numbers among words are categories: 1, 2, 3, “4 or more”
_LABELS = (*NAMED_LABELS, Hint.IDENTIFIER, Hint.CODE)


def describe_column(column: Column, cells: pl.Series, values: Floats | None) -> Column:
    """Complete `column`. `values` are the cells as numbers, if they seem to be numbers."""
    if column.value_labels:
        column = by_labels(column, cells)
        if column.kind in (Kind.ORDERED, Kind.CATEGORY):
            constant = len(answer_counts(column, cells)) == 1
            return replace(column, set_aside=_CONSTANT) if constant else column
    if values is None and (separator := holds_lists(cells)):
        return replace(as_choices(column, cells, separator), missing=blank_count(cells))
    if values is not None:
        words = _words(unread_cells(cells, values))
        if len(words) and (ordered := as_ordered(column, cells)):  # 0, 1, 2, 3-5, 6 or more
            return ordered
        values = without_codes(column, values)
        missing = np.isnan(values)
        known = values[~missing] if missing.any() else values
        if len(known) and len(known) >= NUMBER_SHARE * (len(known) + len(words)):
            return _number_column(column, cells, known)
        if len(np.unique(known[:_SAMPLE])) > _FEW_NUMBERS and hint(column.name) not in _LABELS:
            reason = message(
                "many_words",
                "Too many of its cells are not numbers, such as “{cell}”.",
                cell=words[0][:30],
            )
            return replace(column, kind=Kind.TEXT, set_aside=reason, missing=blank_count(cells))
    return _other_column(replace(column, percent=False, missing_codes=()), cells)


def with_mostly_empty(columns: list[Column], rows: int) -> list[Column]:
    """Answers are judged against each other: those who were screened out answered none."""
    blanks = [column.missing for column in columns if column.kind == Kind.ORDERED]
    skipped = statistics.median(blanks) if len(blanks) >= 3 else 0

    def is_mostly_empty(column: Column) -> bool:
        most = (rows + skipped) / 2 if column.kind == Kind.ORDERED else rows / 2
        return column.kind != Kind.CHOICES and column.missing > most and not column.set_aside

    return [replace(c, set_aside=_MOSTLY_EMPTY) if is_mostly_empty(c) else c for c in columns]


def _telling_name(column: Column) -> str:
    """A sentence that ends in “year” or “type” names no year or type: it asks for a rating."""
    name = column.name if hint(column.name) else column.full_title
    return "" if len(name.split()) > 5 and hint(name) in (Hint.CLASS, Hint.DATE) else name


def _words(unread: pl.Series) -> pl.Series:
    """The cells that are neither numbers nor ways to say that there is none."""
    if unread.is_empty():
        return unread
    words = unread.filter(~means_missing(unread))
    common = words.head(_SAMPLE).unique(maintain_order=True).head(_FEW_NUMBERS)
    return words.filter(~words.is_in([word for word in common if is_no_answer(word)]))


def _number_column(column: Column, cells: pl.Series, known: Floats) -> Column:
    kind, reason = Kind.NUMBER, column.set_aside
    if not (reason or {*column.notations} - {Notation.FLAG, Notation.LIMIT, Notation.LABEL}):
        kind, reason = judge_numbers(_telling_name(column), cells, known)
    missing = len(cells) - len(known)
    if known.min() == known.max() and kind in (Kind.NUMBER, Kind.CATEGORY):
        reason = _CONSTANT
    elif kind == Kind.NUMBER and len(signs := currency_signs(cells)) > 1:
        reason = message(
            "mixed_currencies", "It mixes {signs}, which AutoK does not convert.", signs=signs
        )
    if kind in (Kind.CATEGORY, Kind.IDENTIFIER) and column.missing_codes:
        column, missing = replace(column, missing_codes=()), blank_count(cells)
    mean = float(known.mean()) if kind == Kind.NUMBER else None
    return replace(column, kind=kind, set_aside=reason, missing=missing, mean=mean)


def _other_column(column: Column, cells: pl.Series) -> Column:
    column = replace(column, missing=blank_count(cells))
    if column.missing == len(cells):
        return replace(column, kind=Kind.TEXT, set_aside=_EMPTY)
    if cells.dtype.is_temporal():
        return replace(column, kind=Kind.DATE, set_aside=DATE)
    if cells.dtype.is_nested() or cells.dtype == pl.Binary:
        return replace(column, kind=Kind.TEXT, set_aside=_FREE_TEXT)
    filled = cells.drop_nulls()
    sample = [cell.strip() for cell in as_text(sampled(filled, _SAMPLE)).to_list() if cell.strip()]
    if (dates := _dates_among(sample)) is not None:
        return replace(column, kind=Kind.DATE, set_aside=DATE, date_format=only_format(dates))
    kind, reason = _judge_words(_telling_name(column), filled, sample)
    ordered = as_ordered(column, cells) if reason in (None, _FREE_TEXT, IDENTIFIER) else None
    return ordered or replace(column, kind=kind, set_aside=reason)


def _dates_among(sample: list[str]) -> pl.Series | None:
    """The dates, if most cells are."""
    if not re.search(r"\d", "".join(sample)):
        return None
    cells = pl.Series(sample)
    meant = cells.filter(~means_missing(cells))
    dates = meant.filter(meant.str.contains(DATE_PATTERN))
    return dates if len(dates) > NUMBER_SHARE * len(meant) else None


def _judge_words(name: str, filled: pl.Series, sample: list[str]) -> tuple[Kind, Message | None]:
    named = hint(name)
    if named in NAMED_LABELS and sum(bool(re.search("[0-9]", c)) for c in sample) > len(sample) / 2:
        return Kind.IDENTIFIER, NAMED_LABELS[named]
    distinct = len({cell.lower() for cell in set(sample)})
    if distinct <= MOST_CATEGORIES and len(filled) > len(sample):
        spellings = as_text(filled.unique()).str.strip_chars().str.to_lowercase()
        distinct = spellings.filter(spellings != "").n_unique()
    if distinct == 1:
        return Kind.CATEGORY, _CONSTANT
    if distinct <= min(MOST_CATEGORIES, 0.7 * len(sample)):
        return Kind.CATEGORY, None
    short = sum(map(len, sample)) <= 40 * len(sample)
    if named == Hint.IDENTIFIER or (short and distinct >= 0.9 * len(sample)):
        return Kind.IDENTIFIER, IDENTIFIER
    return Kind.TEXT, _FREE_TEXT
