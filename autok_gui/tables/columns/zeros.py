"""Words and marks that stand for zero, though they look like missing values."""

import re
from collections.abc import Sequence

import polars as pl

from autok_gui import lexicon
from autok_gui.tables.columns.notation import DASH, NO_DATA_OR_UNDETECTED, UNDETECTED, Notation
from autok_gui.tables.columns.numbers import is_missing

ZEROS = (Notation.UNDETECTED, Notation.DASH)
COMMON_ZEROS = 0.1  # fewer dashes or blanks than this share may be gaps, and filling costs little


def names_amount(name: str, in_money: bool = False) -> bool:
    """Whether the column adds something up, so that nothing is 0. A blank price is a gap."""
    adds_up = lexicon.says(name, "sales", "spend", "summed", "quantity")
    adds_up |= in_money and not lexicon.says(name, "price", "charge", "pay")
    return adds_up and not lexicon.says(name, "rank", "rate", "average")


def zero_notations(name: str, sample: Sequence[str]) -> tuple[Notation, ...]:
    if lexicon.says(name, "cycle_threshold"):  # a PCR test that finds nothing has the highest
        return ()
    cells = {cell.strip() for cell in sample}

    def those(pattern: str) -> set[str]:
        return set(filter(re.compile(pattern).match, cells))

    if those(UNDETECTED):
        return (Notation.UNDETECTED,)
    is_measured = lexicon.says(name, "concentration", "element") or those(r"< ?[0-9]")
    if is_measured and those(NO_DATA_OR_UNDETECTED):
        return (Notation.UNDETECTED,)
    dashes = those(DASH)
    if not dashes or not names_amount(name):
        return ()
    are_common = sum(cell.strip() in dashes for cell in sample) >= COMMON_ZEROS * len(sample)
    # A column that has its own way to write zero means something else by a dash.
    has_zeros = those(r"[^0-9]*0[0.,]*[^0-9]*$")
    return (Notation.DASH,) if are_common and not (has_zeros or all(map(is_missing, cells))) else ()


def written_as_zero(cells: pl.Series, notations: tuple[Notation, ...]) -> pl.Series:
    patterns = [DASH] if Notation.DASH in notations else [UNDETECTED, NO_DATA_OR_UNDETECTED]
    return cells.str.strip_chars().str.contains("|".join(f"(?:{each})" for each in patterns))
