"""A file's cells as text, before anything is known about titles, headers or totals."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

import numpy as np
import polars as pl

from autok_gui.arrays import Bools, Ints
from autok_gui.notices import Message, message
from autok_gui.tables.columns.dates import look_like_dates
from autok_gui.tables.columns.numbers import look_like_numbers, means_missing, parse_numbers
from autok_gui.tables.options import ReadOptions
from autok_gui.tables.read.appearance import Appearance

READING = message("reading", "Reading the table")
_LONG = 50_000
_LONGEST_DATE = 45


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
    flat = pl.concat(cells.get_columns(), rechunk=True).str.strip_chars().fill_null("")
    found = np.full(len(flat), CellClass.NUMBER, np.int8)
    rest = parse_numbers(flat).is_null().arg_true()
    others = flat.gather(rest)
    found[rest.to_numpy()] = np.select(
        [
            (others == "").to_numpy(),
            means_missing(others).to_numpy(),
            _are_dated(others),
            look_like_numbers(others).to_numpy(),
        ],
        [CellClass.BLANK, CellClass.MISSING, CellClass.DATE, CellClass.NUMBER],
        CellClass.TEXT,
    )
    return found.reshape(cells.width, cells.height).T


def _are_dated(cells: pl.Series) -> Bools:
    """Reading a date is slow, so one cell stands for all that differ from it only in digits."""
    patterns = cells.str.replace_all("[0-9]", "9")
    tried = patterns.is_first_distinct() & (patterns.str.len_chars() <= _LONGEST_DATE)
    dated = patterns.filter(tried).filter(look_like_dates(cells.filter(tried)))
    return patterns.is_in(dated.implode()).to_numpy()


def is_blank(cells: pl.Series) -> pl.Series:
    # Comparing is several times as fast as stripping, and no kind of space lies between these.
    if len(cells) > _LONG and (filled := cells.is_between(pl.lit("!"), pl.lit("~"))).all():
        return ~filled.fill_null(False)
    return (cells.str.strip_chars() == "").fill_null(True)


def shape_of(text: pl.Series) -> pl.Series:
    """“S-001” and “Shop-72” are both “a-9”."""
    return text.str.replace_all(r"\p{L}+", "a").str.replace_all(r"\d+", "9")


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
