"""Words and marks that stand for zero, though they look like missing values."""

import re

import polars as pl

from autok_gui.tables.columns.notation import DASH, NO_DATA_OR_UNDETECTED, UNDETECTED, Notation
from autok_gui.tables.columns.numbers import means_missing

_CONCENTRATION = re.compile(
    r"(?i:[mµμunp]g ?/|\bpp[mbt]\b|\b(?:cfu|mpn|bq|conc\w*)\b"
    r"|\b(?:lead(?! ?time)|cadmium|arsenic|mercury|chromium|nitrate|nitrite|benzene|coliforms?)\b)"
    r"|농도|^(?:납|카드뮴|비소|수은|크롬|구리|아연)"
    r"|^(?:Ag|Al|As|Cd|Co|Cr|Cu|Fe|Hg|Mn|Mo|Ni|Pb|Sb|Se|Zn)(?![A-Za-z])"
)
_AMOUNT = re.compile(
    r"(?i)\b(?:spend\w*|spent|sales|revenue|amount|purchases|orders|expenses?|quantity|qty)\b"
    r"|매출|금액|지출|구매액|수량|건수"
)
ZEROS = (Notation.UNDETECTED, Notation.DASH)
# None of these is 0 where there is nothing: a PCR test that finds nothing has the highest Ct.
_NO_AMOUNT = re.compile(r"(?i)\b(?:rank\w*|per|average|avg|mean|rate|growth)\b|순위|평균|[율률당]")
_CYCLES = re.compile(r"(?i)\bc[tq]\b")
_NO_SUM = re.compile(r"(?i)\b(?:price|cost|fee|salary|income|wage|rent)s?\b|가격|단가|소득|연봉")
COMMON_ZEROS = 0.1  # fewer dashes or blanks than this share may be gaps, and filling costs little


def names_amount(name: str, in_money: bool = False) -> bool:
    """Whether the column adds something up, so that nothing is 0. A blank price is a gap."""
    name = name.replace("_", " ")
    adds_up = _AMOUNT.search(name) or (in_money and not _NO_SUM.search(name))
    return bool(adds_up) and not _NO_AMOUNT.search(name)


def zero_notations(name: str, sample: pl.Series) -> tuple[Notation, ...]:
    cells, name = sample.str.strip_chars(), name.replace("_", " ")
    if _CYCLES.search(name):
        return ()
    if cells.str.contains(UNDETECTED).any():
        return (Notation.UNDETECTED,)
    is_measured = _CONCENTRATION.search(name) or cells.str.contains(r"^< ?[0-9]").any()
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
