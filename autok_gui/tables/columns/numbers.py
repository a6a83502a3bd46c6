"""Numbers as people write them: 1.234,56, $1,234.50, (1,771), 12.5%, 70 kg."""

import re
from collections.abc import Collection, Sequence

import numpy as np
import polars as pl

from autok_gui import lexicon
from autok_gui.progress import Progress
from autok_gui.tables.columns.notation import Notation, restated
from autok_gui.threads import in_threads

# Marks for no value, and how statistics offices show one that they keep back: “: c”, “(D)”, “[x]”.
_NO_VALUE = (
    r"^(?:[-–—−.…?*]*|x|0000-00-00[ 0:]*|\\n|<na>|[-+]?inf(?:inity)?|∞"
    r"|: ?[a-z]{0,3}|\((?:[dnsx]|na)\)|\[[cxz]\])$"
)
_CURRENCY = (
    r"(?:(?:US|AU|CA|NZ|HK|NT|[ACRS])?\p{Sc}|USD|EUR|GBP|KRW|JPY|CNY|INR|CHF|CAD|AUD|SEK|NOK|DKK"
    r"|PLN|CZK|RUB|BRL|Rs\.?|kr\.?|zł|Kč|руб\.?|원|円|元|\\"
    r"|Ђ|」|짙|в‚©)"  # €, £ and ₩ as they look under a wrongly guessed encoding
)
_UNITS = (
    r"(?:[mkµμ]?g|lbs?|oz|[mck]?m[23]?|ft|in|mi|[md]?[lL]|m?s|secs?|mins?|h|hrs?|km/h|mph|kWh|k?W"
    rf"|k?cal|°[CF]?|[KMGT]B|{lexicon.spellings('counter_word')})"
)
_ANY_UNIT = rf"^[^\p{{L}}]*[0-9] ?({_UNITS}|\p{{L}}+/\p{{L}}+[23]?)$"
_EXPONENT = r"(?:[eE][-+]?[0-9]{1,3})?"
_TIMES_TEN = r"([0-9]) ?[xX×*·] ?10(?: ?\^ ?\(?([-+−]?[0-9]+)\)?|(⁻?[⁰¹²³⁴-⁹]+))"  # 2.3 × 10⁵
_MOST_CAST_ROWS = 2_500_000  # under 0.1 s, so that Cancel is heard
_SLICE_ROWS = 100_000
LARGEST = 1e100  # squares of it can still be summed


def _pattern(decimal: str) -> str:
    marks = (" ", "['’]", "," if decimal == "." else r"\.")
    wholes = ["[0-9]+", *(rf"[1-9][0-9]{{0,2}}(?:{mark}[0-9]{{3}})+" for mark in marks)]
    if decimal == ".":
        wholes.append("[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}")  # Indian style: 12,34,567
    return rf"^(?:(?:{'|'.join(wholes)})(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+){_EXPONENT}$"


def _tidy(cells: pl.Expr) -> pl.Expr:
    """Full-width digits, no-break spaces and typeset minus signs become plain ones."""
    powered = cells.str.replace(_TIMES_TEN, "${1}e${2}${3}")
    # Otherwise 5² would become 52, and ① would become 1.
    guarded = powered.str.replace(r"(?:^|[0-9])\p{No}", "!")
    plain = guarded.str.normalize("NFKC").str.replace_all("[−–]", "-")
    bare = plain.str.strip_chars(" \t\r\n'\u200b\u200e\u200f\ufeff")
    return bare.str.strip_suffix("/-")  # closes a sum of rupees


def _digits(tidy: pl.Expr, unit: str) -> pl.Expr:
    """What is left without sign, currency, per cent sign and unit."""
    before = rf"^(?:{_CURRENCY} *)?(?:[-+(] *)?(?:{_CURRENCY} *)?"
    suffix = f"{_CURRENCY}|%" + (f"|{pl.escape_regex(unit)}" if unit else "")
    after = rf" *[-)]? *(?:{suffix})? *\)?$"
    return tidy.str.replace(before, "").str.replace(after, "")


def _value(digits: pl.Expr, decimal: str) -> pl.Expr:
    bare = digits.str.replace_all(r"[ '’,]" if decimal == "." else r"[ '’.]", "")
    value = bare.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
    return pl.when(digits.str.contains(_pattern(decimal))).then(value)


def _parse_decorated(cells: pl.Series, decimal: str, unit: str) -> pl.Series:
    tidy, digits = pl.col("tidy"), pl.col("digits")
    # A cell that can be read in only one style is read in that style.
    size = pl.coalesce(_value(digits, decimal), _value(digits, "," if decimal == "." else "."))
    negative = tidy.str.contains(r"^[^0-9]*-|\(.*\)|[0-9] *-[^0-9]*$")
    signed = pl.when(negative).then(-size).otherwise(size)
    value = pl.when(tidy.str.contains("%", literal=True)).then(signed / 100).otherwise(signed)
    accounting_zero = tidy.str.contains(r"^\p{Sc} *-$|^- *\p{Sc}$")
    paired = tidy.str.contains("(", literal=True) == tidy.str.contains(")", literal=True)
    return (
        pl.LazyFrame({"cell": cells})
        .select(tidy=_tidy(pl.col("cell")))
        .with_columns(digits=_digits(tidy, unit))
        .select(pl.when(accounting_zero).then(0.0).when(paired).then(value))
        .collect()
        .to_series()
    )


def _parse_plain(cells: pl.Series, decimal: str, unit: str) -> pl.Series:
    plain = cells
    if decimal == ",":
        plain = cells.str.replace(".", "!", literal=True).str.replace(",", ".", literal=True)
    values = plain.cast(pl.Float64, strict=False)
    if values.null_count() > cells.null_count():
        rest = (values.is_null() & cells.is_not_null()).arg_true()
        values = values.scatter(rest, _parse_decorated(cells.gather(rest), decimal, unit))
    return values


def _parse_restated(
    cells: pl.Series, decimal: str, unit: str, notations: Collection[Notation]
) -> pl.Series:
    distinct = cells.unique()
    found = [restated(cell, notations, unit) for cell in distinct]
    sizes = _parse_plain(pl.Series([each.text for each in found], dtype=pl.String), decimal, unit)
    values = sizes * pl.Series([each.factor for each in found], dtype=pl.Float64)
    return cells.replace_strict(distinct, values.round_sig_figs(15), return_dtype=pl.Float64)


def _parse_slice(
    cells: pl.Series, decimal: str, unit: str, notations: Collection[Notation]
) -> pl.Series:
    if Notation.DURATION in notations:  # a bare number's unit depends on the column
        values = pl.repeat(None, len(cells), dtype=pl.Float64, eager=True)
    else:
        values = _parse_plain(cells, decimal, unit)
    if notations and values.null_count() > cells.null_count():
        rest = (values.is_null() & cells.is_not_null()).arg_true()
        values = values.scatter(rest, _parse_restated(cells.gather(rest), decimal, unit, notations))
    if Notation.BARE_PERCENT in notations:
        values = values.zip_with(has_percent_sign(cells), values / 100)
    return values


def parse_numbers(
    cells: pl.Series,
    decimal: str = ".",
    unit: str = "",
    progress: Progress | None = None,
    notations: Collection[Notation] = (),
) -> pl.Series:
    """Float64 values, null where a cell is not a number, or is beyond LARGEST."""
    if cells.dtype.is_numeric() or cells.dtype == pl.Boolean:
        values = cells.cast(pl.Float64)
    else:
        parts = []
        for start in range(0, max(len(cells), 1), _SLICE_ROWS):
            if progress:
                progress.check()
            parts.append(_parse_slice(cells.slice(start, _SLICE_ROWS), decimal, unit, notations))
        values = pl.concat(parts) if len(parts) > 1 else parts[0]
    if Notation.BLANK in notations:
        filled = (cells.cast(pl.String).str.strip_chars() != "").fill_null(False)
        values = values.zip_with(filled, pl.zeros(len(values), eager=True))
    return _within_reach(values)


def parse_plain_columns(columns: Sequence[pl.Series], progress: Progress) -> dict[str, pl.Series]:
    """Those that hold only bare numbers, which one cast reads."""

    def cast(cells: pl.Series) -> pl.Series | None:
        progress.check()
        values = cells.cast(pl.Float64, strict=False).rechunk()
        return _within_reach(values) if values.null_count() == cells.null_count() else None

    rows = len(columns[0]) if columns else 0
    if rows > _MOST_CAST_ROWS:
        return {}
    found = in_threads(cast, columns) if rows >= _SLICE_ROWS else map(cast, columns)
    return {values.name: values for values in found if values is not None}


def _within_reach(values: pl.Series) -> pl.Series:
    known = values.drop_nulls() if values.has_nulls() else values
    if np.abs(known.to_numpy()).max(initial=0) <= LARGEST:  # NaN fails too
        return values
    return values.set(~values.is_between(-LARGEST, LARGEST).fill_null(False), None)


def are_plain(cells: pl.Series) -> bool:
    """Whether every cell is a bare number. Over thousands of columns, a pattern costs far more."""
    return cells.cast(pl.Float64, strict=False).null_count() == cells.null_count()


def has_percent_sign(cells: pl.Series) -> pl.Series:
    return cells.str.contains_any(["%", "％"]).fill_null(False)


def look_like_numbers(cells: pl.Series) -> pl.Series:
    """Whether each cell could be a number, in a column that bore it out. Meant for samples."""
    unit = pl.select(_tidy(pl.lit(cells))).to_series().str.extract(_ANY_UNIT).drop_nulls()
    common = str(unit.mode().sort()[0]) if len(unit) else ""
    marks = cells.str.contains(r"^\s*[0-9.,]+ ?/ ?(?:5|[1-9][05]|100)\s*$")
    notations = (Notation.FLAG, Notation.LIMIT, Notation.TRIANGLE, Notation.SCALE, Notation.UNIT)
    # Names such as x17 are spared the slow reading.
    with_digits = cells.set(~cells.str.contains(r"(?:^|[^\w]|약)\d").fill_null(False), None)
    return parse_numbers(with_digits, unit=common, notations=notations).is_not_null() | marks


def bare_digits(cells: pl.Series, unit: str, notations: Collection[Notation]) -> pl.Series:
    """The digits and marks of each cell, such as 1,234.50 for ($1,234.50)."""
    if notations:
        cells = pl.Series([restated(cell, notations, unit).text for cell in cells], dtype=pl.String)
    return pl.select(_digits(_tidy(pl.lit(cells)), unit)).to_series()


def fits_style(digits: pl.Series, decimal: str) -> pl.Series:
    return digits.str.contains(_pattern(decimal))


def is_common_unit(unit: str) -> bool:
    return bool(re.fullmatch(_UNITS, unit))


def currency_signs(cells: pl.Series) -> tuple[str, ...]:
    first = cells.head(_SLICE_ROWS // 20)
    if cells.dtype != pl.String or are_plain(first) or not first.str.contains(r"\p{Sc}").any():
        return ()
    signs = cells.str.extract(r"(\p{Sc})").drop_nulls().unique()
    return tuple(signs.str.normalize("NFKC").unique().sort())


def means_missing(cells: pl.Series) -> pl.Series:
    spelling = cells.str.strip_chars().str.strip_prefix("'").str.to_lowercase()
    words = lexicon.entries("missing", "withheld")
    return (spelling.is_in(words) | spelling.str.contains(_NO_VALUE)).fill_null(True)
