"""What can be said of a column only by looking at the others."""

import re
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import polars as pl

from autok_gui import lexicon
from autok_gui.arrays import Floats
from autok_gui.notices import message
from autok_gui.tables.columns.answers import with_shared_scales
from autok_gui.tables.columns.blocks import with_options, with_rankings
from autok_gui.tables.columns.cells import spread
from autok_gui.tables.columns.detect import with_mostly_empty
from autok_gui.tables.columns.names import Hint, hint
from autok_gui.tables.columns.not_measured import CODE, MOST_CATEGORIES, NAMED_LABELS, are_codes
from autok_gui.tables.columns.platforms import added_by_platform
from autok_gui.tables.columns.titles import with_short_titles
from autok_gui.tables.kind import Kind
from autok_gui.tables.meaning import Meaning
from autok_gui.tables.options import RESULT_COLUMNS
from autok_gui.tables.table import Column, as_text

_EARLIER_RESULT = message("earlier_result", "It is the result of an earlier grouping.")
_HIDDEN = message("hidden_column", "It is hidden in the workbook.")
_ADDED = message("platform", "The survey platform added it. It is not an answer.")
# With one of these reasons, a column does not even describe the groups.
_SAY_NOTHING = ("constant", "empty", "hidden_column", "platform")
_SHARE = re.compile(r"(?i)(.*?)\W*(?:%|percent|per cent|rate)\W*\d*\W*")
_SAMPLE = 2_000


def in_context(
    columns: list[Column], cells: pl.DataFrame, parsed: Mapping[str, Floats]
) -> list[Column]:
    by_name = cells.to_dict()
    columns = with_shared_scales(with_short_titles(columns), by_name)
    columns = with_rankings(with_options(columns, by_name, parsed), by_name, parsed)
    columns = _with_counts(with_mostly_empty(columns, cells.height), parsed)
    columns = _without_codes(columns, parsed)
    columns = _without_earlier_results(columns, cells)
    added = added_by_platform(columns)
    columns = [replace(c, set_aside=_ADDED) if c.name in added else c for c in columns]
    columns = [replace(c, set_aside=_HIDDEN) if c.hidden else c for c in columns]
    columns = [
        replace(c, ignored=True) if c.set_aside and c.set_aside.code in _SAY_NOTHING else c
        for c in columns
    ]
    columns = [
        replace(c, meaning=Meaning(concepts=tuple(sorted(lexicon.concepts(c.full_title)))))
        for c in columns
    ]
    naming = _naming_column(columns, cells, parsed)
    return [replace(c, names_rows=True) if c.name == naming else c for c in columns]


def _with_counts(columns: list[Column], parsed: Mapping[str, Floats]) -> list[Column]:
    """Statistics offices head a count “no.”, beside its “%” or “rate”. That is no id."""
    shares = {found[1].lower() for c in columns if (found := _SHARE.fullmatch(c.name))}

    def is_count(column: Column) -> bool:
        stem = re.fullmatch(r"(?i)(.*?)\W*\b(?:no|number|num)\W*\d*\W*", column.name)
        by_name = column.set_aside is not None and column.set_aside.code == "identifier"
        return bool(by_name and stem and stem[1].lower() in shares and column.name in parsed)

    return [
        replace(c, kind=Kind.NUMBER, set_aside=None, mean=float(np.nanmean(parsed[c.name])))
        if is_count(c)
        else c
        for c in columns
    ]


def _without_codes(columns: list[Column], parsed: Mapping[str, Floats]) -> list[Column]:
    """Codes under an unfamiliar name. Whole rows that repeat would make any column look so."""
    measured = [c for c in columns if c.kind == Kind.NUMBER and c.set_aside is None]
    if not measured:
        return columns
    rows = spread(len(parsed[measured[0].name]), _SAMPLE)
    samples = {column.name: parsed[column.name][rows] for column in measured}
    suspects = {
        c.name: len(np.unique(samples[c.name]))
        for c in measured
        if not (c.unit or c.notations)
        and are_codes(samples[c.name])
        and hint(c.title) != Hint.MEASURE
    }
    if not suspects or len(suspects) > len(measured) / 2:
        return columns
    different_rows = pl.DataFrame(dict(list(samples.items())[:50])).n_unique()
    codes = {name: count for name, count in suspects.items() if different_rows >= 4 * count}
    return [_as_code(c, codes[c.name]) if c.name in codes else c for c in columns]


def _as_code(column: Column, distinct: int) -> Column:
    kind = Kind.CATEGORY if distinct <= MOST_CATEGORIES else Kind.IDENTIFIER
    return replace(column, kind=kind, set_aside=CODE, mean=None)


def _without_earlier_results(columns: list[Column], cells: pl.DataFrame) -> list[Column]:
    result, seen = [], False
    for column in columns:
        name = re.sub(r" \(\d+\)$", "", column.full_title)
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
    columns: list[Column], cells: pl.DataFrame, parsed: Mapping[str, Floats]
) -> str | None:
    """A name is better than a code, and a code is better than a number."""
    candidates = [
        column.name
        for column in columns
        if column.missing < cells.height / 2
        and column.set_aside not in (*NAMED_LABELS.values(), _EARLIER_RESULT, _HIDDEN, CODE)
        and (
            column.kind == Kind.IDENTIFIER
            or (column.kind == Kind.TEXT and hint(column.name) == Hint.NAME)
        )
    ]

    def rank(name: str) -> tuple[bool, bool, bool]:
        first = cells[name].head(200)
        return first.n_unique() < len(first) / 2, hint(name) != Hint.NAME, name in parsed

    return min(candidates, key=rank, default=None)
