"""A file's cells as text, before anything is known about titles, headers or totals."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from functools import lru_cache
from typing import Any

import numpy as np
import polars as pl

from autok_gui.arrays import Ints
from autok_gui.notices import Message, message
from autok_gui.tables.columns.dates import looks_like_date
from autok_gui.tables.columns.numbers import (
    LARGEST,
    commonest_unit,
    is_missing,
    is_number,
    looks_like_number,
)
from autok_gui.tables.options import ReadOptions
from autok_gui.tables.read.appearance import Appearance

READING = message("reading", "Reading the table")
_LONG = 50_000
_LONGEST_DATE = 45
_NINES = str.maketrans("012345678", "9" * 9)
_DIGIT = re.compile(r"\d")


@dataclass(frozen=True, eq=False)
class CellGrid:
    """Columns are named "0", "1" and so on. `options` says how the cells were obtained."""

    cells: pl.DataFrame
    options: ReadOptions
    complete: bool = True
    notices: tuple[Message, ...] = ()
    # Text files: how many cells each of the first rows has, blank ones included.
    widths: tuple[int, ...] = ()
    stored_numbers: pl.DataFrame | None = None  # workbooks: which cells are not text
    appearance: Appearance = field(default_factory=Appearance)
    sheets: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class NamedColumns:
    """The cells of a file that gives its own names and types, such as Parquet."""

    cells: pl.DataFrame
    complete: bool = True
    facts: Mapping[str, dict[str, Any]] = field(default_factory=dict)  # fields of each Column
    encoding: str | None = None  # where the user may need to choose another
    notices: tuple[Message, ...] = ()


class CellClass(IntEnum):
    BLANK = 0
    MISSING = 1  # such as n/a
    TEXT = 2
    NUMBER = 3
    DATE = 4


def classify(cells: pl.DataFrame) -> Ints:
    """The class of every cell, as a matrix. Meant for samples."""
    if cells.is_empty():
        return np.zeros(cells.shape, np.int8)
    flat = pl.concat(cells.get_columns(), rechunk=True)
    found = np.full(len(flat), CellClass.NUMBER, np.int8)
    rest = ~(np.abs(flat.cast(pl.Float64, strict=False).to_numpy()) <= LARGEST)
    others = flat.filter(rest).to_list()
    found[rest] = [*map(_classes(Counter(others)).__getitem__, others)]
    return found.reshape(cells.width, cells.height).T


def _classes(counts: Mapping[str | None, int]) -> dict[str | None, CellClass]:
    found: dict[str | None, CellClass] = {}
    doubtful: dict[str | None, str] = {}  # words with digits in them
    for cell in counts:
        text = (cell or "").strip()
        found[cell] = _plain_class(text)
        if found[cell] is CellClass.TEXT and _DIGIT.search(text):
            doubtful[cell] = text
    unit = commonest_unit({text: counts[cell] for cell, text in doubtful.items()})
    # Reading a date is slow, so one cell stands for all that differ from it only in digits.
    dated: dict[str, bool] = {}
    for cell, text in doubtful.items():
        if (pattern := text.translate(_NINES)) not in dated:
            dated[pattern] = len(text) <= _LONGEST_DATE and looks_like_date(text)
        if dated[pattern]:
            found[cell] = CellClass.DATE
        elif looks_like_number(text, unit):
            found[cell] = CellClass.NUMBER
    return found


@lru_cache(maxsize=16_384)  # the samples for the header, the body and the foot overlap
def _plain_class(text: str) -> CellClass:
    if not text:
        return CellClass.BLANK
    if is_number(text):
        return CellClass.NUMBER
    return CellClass.MISSING if is_missing(text) else CellClass.TEXT


def is_blank(cells: pl.Series) -> pl.Series:
    # Comparing is several times as fast as stripping, and no kind of space lies between these.
    if len(cells) > _LONG and (filled := cells.is_between(pl.lit("!"), pl.lit("~"))).all():
        return ~filled.fill_null(False)
    return (cells.str.strip_chars() == "").fill_null(True)


def shape_of(text: str) -> str:
    """“S-001” and “Shop-72” are both “a-9”."""
    return re.sub(r"\d+", "9", re.sub(r"[^\W\d_]+", "a", text))


def blank_rows(cells: pl.DataFrame) -> Ints:
    """Each column is looked at only in the rows that are blank so far."""
    columns = sorted(cells.get_columns(), key=pl.Series.null_count)
    rows = is_blank(columns[0]).arg_true()
    for column in columns[1:]:
        if rows.is_empty():
            break
        rows = rows.filter(is_blank(column.gather(rows)))
    return rows.to_numpy().astype(np.int64)


def row_text(cells: pl.DataFrame, row: int) -> list[str]:
    return [(cell or "").strip() for cell in cells.row(int(row))]


def stack(parts: list[pl.DataFrame]) -> pl.DataFrame:
    """Blocks of rows, which may differ in width, as one frame."""
    if not parts:
        return pl.DataFrame()
    # In a wide table the blocks are short, and each step would pay for every one of them.
    return pl.concat(parts, how="diagonal", rechunk=parts[0].width > parts[0].height)
