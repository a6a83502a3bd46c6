"""Words and marks that stand for zero, though they look like missing values."""

import polars as pl

from autok_gui import lexicon
from autok_gui.tables.columns.notation import DASH, NO_DATA_OR_UNDETECTED, UNDETECTED, Notation
from autok_gui.tables.columns.numbers import means_missing

ZEROS = (Notation.UNDETECTED, Notation.DASH)
COMMON_ZEROS = 0.1  # fewer dashes or blanks than this share may be gaps, and filling costs little


def names_amount(name: str, in_money: bool = False) -> bool:
    """Whether the column adds something up, so that nothing is 0. A blank price is a gap."""
    adds_up = lexicon.says(name, "sales", "spend", "summed", "quantity")
    adds_up |= in_money and not lexicon.says(name, "price", "charge", "pay")
    return adds_up and not lexicon.says(name, "rank", "rate", "average")


def zero_notations(name: str, sample: pl.Series) -> tuple[Notation, ...]:
    cells = sample.str.strip_chars()
    if lexicon.says(name, "cycle_threshold"):  # a PCR test that finds nothing has the highest
        return ()
    if cells.str.contains(UNDETECTED).any():
        return (Notation.UNDETECTED,)
    is_measured = (
        lexicon.says(name, "concentration", "element") or cells.str.contains(r"^< ?[0-9]").any()
    )
    if is_measured and cells.str.contains(NO_DATA_OR_UNDETECTED).any():
        return (Notation.UNDETECTED,)
    dashes = cells.str.contains(DASH)
    if dashes.sum() < COMMON_ZEROS * len(cells) or not names_amount(name):
        return ()
    # A column that has its own way to write zero means something else by a dash.
    others = cells.filter(~dashes)
    has_zeros = others.str.contains(r"^[^0-9]*0[0.,]*[^0-9]*$").any()
    return () if has_zeros or means_missing(others).all() else (Notation.DASH,)


def written_as_zero(cells: pl.Series, notations: tuple[Notation, ...]) -> pl.Series:
    patterns = [DASH] if Notation.DASH in notations else [UNDETECTED, NO_DATA_OR_UNDETECTED]
    return cells.str.strip_chars().str.contains("|".join(f"(?:{each})" for each in patterns))
