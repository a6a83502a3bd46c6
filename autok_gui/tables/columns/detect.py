"""Give each column its kind, and the reason why it is not clustered on by default."""

import re
from dataclasses import replace

import numpy as np
import polars as pl

from autok_gui.arrays import Floats
from autok_gui.notices import Message, counted, message
from autok_gui.tables.columns.cells import spread
from autok_gui.tables.columns.dates import DATE_PATTERN, only_format
from autok_gui.tables.columns.names import Hint, hint
from autok_gui.tables.columns.not_measured import (
    DATE,
    IDENTIFIER,
    MOST_CATEGORIES,
    NAMED_LABELS,
    judge_numbers,
)
from autok_gui.tables.columns.numbers import currency_signs, means_missing
from autok_gui.tables.columns.styles import NUMBER_SHARE
from autok_gui.tables.kind import Kind
from autok_gui.tables.options import RESULT_COLUMNS
from autok_gui.tables.table import Column, as_text, blank_count

_EMPTY = message("empty", "It is empty.")
_CONSTANT = message("constant", "It has the same value in every row.")
_MOSTLY_EMPTY = message("mostly_empty", "More than half of its cells are empty.")
_FREE_TEXT = message("free_text", "It has too many different values to be a category.")
_EARLIER_RESULT = message("earlier_result", "It is the result of an earlier grouping.")
_FLAG = message("flag", "It holds only 0 and 1, which would split the rows in two by itself.")
_HIDDEN = message("hidden_column", "It is hidden in the workbook.")
_SAMPLE = 2_000
_FEW_NUMBERS = 12  # up to here, numbers among words are categories: 1, 2, 3, “4 or more”
_LABELS = (*NAMED_LABELS, Hint.IDENTIFIER, Hint.CODE)


def describe_column(
    column: Column, cells: pl.Series, values: Floats | None
) -> tuple[Column, Message | None]:
    """Complete `column`, with a notice if cells had to count as missing.

    `values` are the cells as numbers, if they seem to be numbers.
    """
    if values is not None:
        missing = np.isnan(values)
        known = values[~missing] if missing.any() else values
        unread = cells.gather(np.flatnonzero(missing)).drop_nulls().cast(pl.String)
        words = unread.filter(~means_missing(unread)) if len(unread) else unread
        if len(known) and len(known) >= NUMBER_SHARE * (len(known) + len(words)):
            column = _number_column(column, cells, known)
            return column, _unread_notice(column, unread) if column.kind == Kind.NUMBER else None
        if len(np.unique(known[:_SAMPLE])) > _FEW_NUMBERS and hint(column.name) not in _LABELS:
            reason = message(
                "many_words",
                "Too many of its cells are not numbers, such as “{cell}”.",
                cell=words[0][:30],
            )
            return replace(
                column, kind=Kind.TEXT, set_aside=reason, missing=blank_count(cells)
            ), None
    return _other_column(replace(column, percent=False), cells), None


def _number_column(column: Column, cells: pl.Series, known: Floats) -> Column:
    kind, reason = judge_numbers(column.name, cells, known)
    missing = len(cells) - len(known)
    if known.min() == known.max() and kind in (Kind.NUMBER, Kind.CATEGORY):
        reason = _CONSTANT
    elif missing > len(cells) / 2:
        reason = reason or _MOSTLY_EMPTY
    elif kind == Kind.NUMBER and len(signs := currency_signs(cells)) > 1:
        reason = message(
            "mixed_currencies", "It mixes {signs}, which AutoK does not convert.", signs=signs
        )
    mean = float(known.mean()) if kind == Kind.NUMBER else None
    return replace(column, kind=kind, set_aside=reason, missing=missing, mean=mean)


def _unread_notice(column: Column, unread: pl.Series) -> Message | None:
    if len(unread):
        unread = unread.str.strip_chars()
        unread = unread.filter(unread != "")
    if unread.is_empty():
        return None
    return counted(
        "cells_not_numbers",
        "In “{column}”, one cell is not a number and counts as missing: {examples}.",
        "In “{column}”, {n} cells are not numbers and count as missing, such as {examples}.",
        len(unread),
        column=column.name,
        examples=tuple(f"“{cell[:30]}”" for cell in unread.unique(maintain_order=True).head(3)),
    )


def _other_column(column: Column, cells: pl.Series) -> Column:
    column = replace(column, missing=blank_count(cells))
    if column.missing == len(cells):
        return replace(column, kind=Kind.TEXT, set_aside=_EMPTY)
    if cells.dtype.is_temporal():
        return replace(column, kind=Kind.DATE, set_aside=DATE)
    if cells.dtype.is_nested() or cells.dtype == pl.Binary:
        return replace(column, kind=Kind.TEXT, set_aside=_FREE_TEXT)
    filled = cells.drop_nulls()
    sample = as_text(filled.gather(spread(len(filled), _SAMPLE))).str.strip_chars()
    sample = sample.filter(sample != "")
    meant = sample.filter(~means_missing(sample))
    dates = meant.filter(meant.str.contains(DATE_PATTERN))
    if len(dates) > NUMBER_SHARE * len(meant):
        return replace(column, kind=Kind.DATE, set_aside=DATE, date_format=only_format(dates))
    kind, reason = _judge_words(column.name, filled, sample)
    if kind == Kind.CATEGORY and column.missing > len(cells) / 2:
        reason = _MOSTLY_EMPTY
    return replace(column, kind=kind, set_aside=reason)


def _judge_words(name: str, filled: pl.Series, sample: pl.Series) -> tuple[Kind, Message | None]:
    named = hint(name)
    if named in NAMED_LABELS and sample.str.contains("[0-9]").sum() > len(sample) / 2:
        return Kind.IDENTIFIER, NAMED_LABELS[named]
    distinct = sample.str.to_lowercase().n_unique()
    if distinct <= MOST_CATEGORIES and len(filled) > len(sample):
        spellings = as_text(filled.unique()).str.strip_chars().str.to_lowercase()
        distinct = spellings.filter(spellings != "").n_unique()
    if distinct == 1:
        return Kind.CATEGORY, _CONSTANT
    if distinct <= min(MOST_CATEGORIES, 0.7 * len(sample)):
        return Kind.CATEGORY, None
    short = sample.str.len_chars().to_numpy().mean() <= 40
    if named == Hint.IDENTIFIER or (short and distinct >= 0.9 * len(sample)):
        return Kind.IDENTIFIER, IDENTIFIER
    return Kind.TEXT, _FREE_TEXT


def in_context(
    columns: list[Column], cells: pl.DataFrame, parsed: dict[str, Floats]
) -> tuple[Column, ...]:
    """What can be said of a column only by looking at the others."""
    columns = _without_earlier_results(columns, cells)
    columns = [replace(c, set_aside=_HIDDEN, ignored=True) if c.hidden else c for c in columns]
    measured = [c.name for c in columns if c.kind == Kind.NUMBER and c.set_aside is None]
    flags = {name for name in measured if _is_flag(parsed[name])}
    if len(measured) - len(flags) >= 2:
        columns = [replace(c, set_aside=_FLAG) if c.name in flags else c for c in columns]
    naming = _naming_column(columns, cells, parsed)
    return tuple(replace(c, names_rows=True) if c.name == naming else c for c in columns)


def _is_flag(values: Floats) -> bool:
    return all(((v == 0) | (v == 1) | np.isnan(v)).all() for v in (values[:100], values))


def _without_earlier_results(columns: list[Column], cells: pl.DataFrame) -> list[Column]:
    result, seen = [], False
    for column in columns:
        name = re.sub(r" \(\d+\)$", "", column.name)
        if name == RESULT_COLUMNS[0] and _holds_group_numbers(cells[column.name]):
            seen = True
            column = replace(column, kind=Kind.CATEGORY, set_aside=_EARLIER_RESULT, mean=None)
        elif (seen and name in RESULT_COLUMNS) or name == "Typicality":
            column = replace(column, set_aside=_EARLIER_RESULT)
        result.append(column)
    return result


def _holds_group_numbers(cells: pl.Series) -> bool:
    return as_text(cells.head(_SAMPLE)).str.contains(r"^(?:[0-9]+|Outlier|)$").all()


def _naming_column(
    columns: list[Column], cells: pl.DataFrame, parsed: dict[str, Floats]
) -> str | None:
    """A name is better than a code, and a code is better than a number."""
    candidates = [
        column.name
        for column in columns
        if column.missing < cells.height / 2
        and column.set_aside not in (*NAMED_LABELS.values(), _EARLIER_RESULT, _HIDDEN)
        and (
            column.kind == Kind.IDENTIFIER
            or (column.kind == Kind.TEXT and hint(column.name) == Hint.NAME)
        )
    ]

    def rank(name: str) -> tuple[bool, bool, bool]:
        first = cells[name].head(200)
        return first.n_unique() < len(first) / 2, hint(name) != Hint.NAME, name in parsed

    return min(candidates, key=rank, default=None)
