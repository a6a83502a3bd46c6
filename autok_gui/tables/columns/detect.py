"""The kind that the form of a column's cells gives it. Its meaning may yet change that."""

import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from autok_gui import lexicon
from autok_gui.arrays import Floats
from autok_gui.notices import message
from autok_gui.tables.columns.amounts import unread_cells
from autok_gui.tables.columns.answers import (
    answer_counts,
    as_choices,
    as_ordered,
    by_labels,
    holds_lists,
)
from autok_gui.tables.columns.cells import sampled
from autok_gui.tables.columns.dates import fit_dates, is_time
from autok_gui.tables.columns.numbers import currency_signs, means_missing
from autok_gui.tables.columns.styles import NUMBER_SHARE
from autok_gui.tables.columns.vocabulary import is_no_answer
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import FEW_VALUES, Column, as_text, blank_count, without_codes

_EMPTY = message("empty", "It is empty.")
_CONSTANT = message("constant", "It has the same value in every row.")
_MOSTLY_EMPTY = message("mostly_empty", "More than half of its cells are empty.")
_SAMPLE = 2_000
_FEW_NUMBERS = 12  # up to here, numbers among words are categories: 1, 2, 3, “4 or more”
_LABELS = ("identifier", "number", "code", "postcode", "phone")


def describe_column(column: Column, cells: pl.Series, values: Floats | None) -> Column:
    """Complete `column`. `values` are the cells as numbers, if they seem to be numbers."""
    if column.value_labels:
        column = by_labels(column, cells)
        if column.kind in (Kind.ORDERED, Kind.CATEGORY):
            constant = len(answer_counts(column, cells)) == 1
            return replace(column, set_aside=_CONSTANT) if constant else column
    if values is None and (fit := fit_dates(cells, lexicon.says(column.name, "date"))):
        return replace(column, kind=Kind.DATE, date_format=fit.format, missing=blank_count(cells))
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
        if len(np.unique(known[:_SAMPLE])) > _FEW_NUMBERS and not lexicon.says(
            column.name, *_LABELS
        ):
            reason = message(
                "many_words",
                "Too many of its cells are not numbers, such as “{cell}”.",
                cell=words[0][:30],
            )
            return replace(column, kind=Kind.TEXT, set_aside=reason, missing=blank_count(cells))
    return _other_column(replace(column, percent=False, missing_codes=()), cells)


def with_mostly_empty(columns: Sequence[Column], rows: int) -> list[Column]:
    """Answers are judged against each other: those who were screened out answered none."""
    blanks = [column.missing for column in columns if column.kind == Kind.ORDERED]
    skipped = statistics.median(blanks) if len(blanks) >= 3 else 0

    def is_mostly_empty(column: Column) -> bool:
        most = (rows + skipped) / 2 if column.kind == Kind.ORDERED else rows / 2
        return column.kind != Kind.CHOICES and column.missing > most and not column.set_aside

    return [replace(c, set_aside=_MOSTLY_EMPTY) if is_mostly_empty(c) else c for c in columns]


def _words(unread: pl.Series) -> pl.Series:
    """The cells that are neither numbers nor ways to say that there is none."""
    if unread.is_empty():
        return unread
    words = unread.filter(~means_missing(unread))
    common = words.head(_SAMPLE).unique(maintain_order=True).head(_FEW_NUMBERS)
    return words.filter(~words.is_in([word for word in common if is_no_answer(word)]))


def _number_column(column: Column, cells: pl.Series, known: Floats) -> Column:
    reason = column.set_aside
    if known.min() == known.max():
        reason = _CONSTANT
    elif len(signs := currency_signs(cells)) > 1:
        reason = message(
            "mixed_currencies", "It mixes {signs}, which AutoK does not convert.", signs=signs
        )
    missing, mean = len(cells) - len(known), float(known.mean())
    return replace(column, kind=Kind.NUMBER, set_aside=reason, missing=missing, mean=mean)


def _other_column(column: Column, cells: pl.Series) -> Column:
    column = replace(column, kind=Kind.TEXT, missing=blank_count(cells))
    if column.missing == len(cells):
        return replace(column, set_aside=_EMPTY)
    if cells.dtype.is_nested() or cells.dtype == pl.Binary:
        return column
    filled = cells.drop_nulls() if cells.has_nulls() else cells
    sample = Counter(map(str.strip, as_text(sampled(filled, _SAMPLE)).to_list()))
    del sample[""]
    size, times = sample.total(), sum(count for cell, count in sample.items() if is_time(cell))
    if cells.dtype.is_temporal() or times > NUMBER_SHARE * size:
        return replace(column, kind=Kind.DATE)
    distinct = len({*map(str.lower, sample)})
    if distinct <= FEW_VALUES and len(filled) > size:
        distinct = len({cell.strip().lower() for cell in as_text(filled.unique()).to_list()} - {""})
    if distinct == 1:
        return replace(column, kind=Kind.CATEGORY, set_aside=_CONSTANT)
    if distinct <= min(FEW_VALUES, 0.7 * size):
        column = replace(column, kind=Kind.CATEGORY, loose_stops=True)
    elif distinct >= 0.9 * size and sum(map(len, sample.elements())) <= 40 * size:
        column = replace(column, kind=Kind.IDENTIFIER)
    return as_ordered(column, cells) or column
