"""Which rows belong together: identifiers as people really type them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from autok_gui import lexicon
from autok_gui.arrays import Ints
from autok_gui.tables.table import Table, as_text

NO_UNIT = -1


@dataclass(frozen=True, eq=False)
class Keys:
    codes: Ints  # for each row, in order of first appearance; NO_UNIT where it names no one
    first_rows: Ints  # by code

    @property
    def count(self) -> int:
        return len(self.first_rows)


def keys_of(cells: pl.Series) -> Keys:
    spellings = distinct_values(cells)
    # Tidying text is slow, so it is done once for each spelling and not for each row.
    names = plain_identifiers(cells.gather(spellings.first_rows))
    merged = distinct_values(names)
    return Keys(
        np.append(merged.codes, NO_UNIT)[spellings.codes], spellings.first_rows[merged.first_rows]
    )


def unit_keys(table: Table, naming: Sequence[str]) -> Keys:
    """`naming` holds the columns that together say who a row is about."""
    return keys_of(joined_names(table, naming) if len(naming) > 1 else table.cells[naming[0]])


def joined_names(
    table: Table, naming: Sequence[str], rows: Ints | slice = slice(None)
) -> pl.Series:
    parts = pl.DataFrame([as_text(table.cells[name][rows]).str.strip_chars() for name in naming])
    joined = pl.concat_str(naming, separator=" ", ignore_nulls=True)
    names_no_one = pl.all_horizontal(pl.all().str.contains(_no_one()).fill_null(True))
    return parts.select(pl.when(~names_no_one).then(joined)).to_series()


def plain_identifiers(cells: pl.Series) -> pl.Series:
    """One spelling for “c12 ” and “C12”, or 0012 and 12; null for “Guest”, “N/A” and the like."""
    text = as_text(cells).str.normalize("NFKC").str.strip_chars().str.strip_prefix("'")
    text = text.str.replace(r"^0*([0-9]+?)(?:\.0)?$", "$1")
    # Generated keys such as “a0Bx9” do differ by case alone.
    is_generated = text.str.contains(r"^[0-9A-Za-z_+/=-]+$") & text.str.contains("[0-9].*[a-z]")
    is_generated &= text.str.contains("[A-Z]")
    text = text.zip_with(is_generated.fill_null(False), text.str.to_uppercase())
    return text.set(text.str.contains(_no_one()).fill_null(False), None)


def _no_one() -> str:
    return rf"^(?:-+|\?|0|-1|#?{lexicon.pattern('no_one')})$"


def distinct_values(cells: pl.Series) -> Keys:
    """Cells that are exactly equal share a code."""
    text = cells if cells.dtype == pl.String else as_text(cells)
    physical = text.cast(pl.Categorical(pl.Categories.random())).to_physical().cast(pl.Int64)
    raw = physical.fill_null(NO_UNIT).to_numpy()
    # Polars numbers the categories in whatever order its threads meet them.
    first = np.full(raw.max(initial=0) + 2, len(raw))
    np.minimum.at(first, raw, np.arange(len(raw)))
    first[NO_UNIT] = len(raw)
    order = np.argsort(first, kind="stable")[: np.count_nonzero(first < len(raw))]
    code_of = np.full(len(first), NO_UNIT)
    code_of[order] = np.arange(len(order))
    return Keys(code_of[raw], first[order])
