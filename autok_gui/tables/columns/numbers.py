"""Numbers as people write them: 1.234,56, $1,234.50, (1,771), 12.5%, 70 kg.

A few cells are read one by one, and a long column by one query, with the same patterns.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import cache, lru_cache

import numpy as np
import polars as pl

from autok_gui import lexicon
from autok_gui.arrays import Bools
from autok_gui.progress import Progress
from autok_gui.tables.columns.cells import FEW_CELLS, cells_that
from autok_gui.tables.columns.notation import Notation, restated
from autok_gui.threads import in_threads

# Marks for no value, and how statistics offices show one that they keep back: “: c”, “(D)”, “[x]”.
_NO_VALUE = re.compile(
    r"^(?:[-–—−.…?*]*|x|0000-00-00[ 0:]*|\\n|<na>|[-+]?inf(?:inity)?|∞"
    r"|: ?[a-z]{0,3}|\((?:[dnsx]|na)\)|\[[cxz]\])$"
)
_SIGN = "[$¢-¥֏\u060b\u07fe\u07ff৲৳৻૱௹฿៛₠-\u20cf꠸\ufdfc﹩＄￠￡￥￦]"  # Unicode's currency signs
_CURRENCY = (
    rf"(?:(?:US|AU|CA|NZ|HK|NT|[ACRS])?{_SIGN}|USD|EUR|GBP|KRW|JPY|CNY|INR|CHF|CAD|AUD|SEK|NOK|DKK"
    r"|PLN|CZK|RUB|BRL|Rs\.?|kr\.?|zł|Kč|руб\.?|원|円|元|\\"
    r"|Ђ|」|짙|в‚©)"  # €, £ and ₩ as they look under a wrongly guessed encoding
)
_UNITS = (
    r"(?:[mkµμ]?g|lbs?|oz|[mck]?m[23]?|ft|in|mi|[md]?[lL]|m?s|secs?|mins?|h|hrs?|km/h|mph|kWh|k?W"
    rf"|k?cal|°[CF]?|[KMGT]B|{lexicon.spellings('counter_word')})"
)
_ANY_UNIT = re.compile(rf"[\W\d_]*[0-9] ?({_UNITS}|[^\W\d_]+/[^\W\d_]+[23]?)")
_EXPONENT = r"(?:[eE][-+]?[0-9]{1,3})?"
_TIMES_TEN = r"([0-9]) ?[xX×*·] ?10(?: ?\^ ?\(?([-+−]?[0-9]+)\)?|(⁻?[⁰¹²³⁴-⁹]+))"  # 2.3 × 10⁵
_PADDING = " \t\r\n'\u200b\u200e\u200f\ufeff"
_BEFORE = re.compile(rf"^(?:{_CURRENCY} *)?(?:[-+(] *)?(?:{_CURRENCY} *)?")
_GROUPING = {".": re.compile("[ '’,]"), ",": re.compile("[ '’.]")}  # by the decimal mark
_OTHER_MARK = {".": ",", ",": "."}
_NEGATIVE = re.compile(r"^[^0-9]*-|\(.*\)|[0-9] *-[^0-9]*$")
_ACCOUNTING_ZERO = re.compile(rf"^{_SIGN} *-$|^- *{_SIGN}$")
_DIGIT = re.compile("[0-9]")
_FREE_DIGIT = re.compile(r"(?:^|\W|약)\d")  # not that of a name such as x17
_MARK_OUT_OF = re.compile(r"[0-9.,]+ ?/ ?(?:5|[1-9][05]|100)")
_USUAL = frozenset(
    {Notation.FLAG, Notation.LIMIT, Notation.TRIANGLE, Notation.SCALE, Notation.UNIT}
)
_MOST_CAST_ROWS = 2_500_000  # under 0.1 s, so that Cancel is heard
_SLICE_ROWS = 100_000
LARGEST = 1e100  # squares of it can still be summed


@cache
def _pattern(decimal: str) -> re.Pattern[str]:
    marks = (" ", "['’]", "," if decimal == "." else r"\.")
    wholes = ["[0-9]+", *(rf"[1-9][0-9]{{0,2}}(?:{mark}[0-9]{{3}})+" for mark in marks)]
    if decimal == ".":
        wholes.append("[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}")  # Indian style: 12,34,567
    return re.compile(
        rf"^(?:(?:{'|'.join(wholes)})(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+){_EXPONENT}$"
    )


@cache
def _after(unit: str) -> re.Pattern[str]:
    suffix = f"{_CURRENCY}|%" + (f"|{pl.escape_regex(unit)}" if unit else "")
    return re.compile(rf" *[-)]? *(?:{suffix})? *\)?$")


def _tidy(cell: str) -> str:
    """Full-width digits, no-break spaces and typeset minus signs become plain ones."""
    if "10" in cell:
        cell = re.sub(_TIMES_TEN, r"\1e\2\3", cell, count=1)
    if not cell.isascii():
        # Otherwise 5² would become 52, and ① would become 1.
        if any(unicodedata.category(c) == "No" for c in re.findall("(?:^|(?<=[0-9])).", cell)):
            return "!"
        cell = unicodedata.normalize("NFKC", cell).replace("−", "-").replace("–", "-")
    return cell.strip(_PADDING).removesuffix("/-")  # which closes a sum of rupees


def _digits(tidy: str, unit: str) -> str:
    """What is left without sign, currency, per cent sign and unit."""
    return _after(unit).sub("", _BEFORE.sub("", tidy, count=1), count=1)


@lru_cache(maxsize=32_768)
def number_in(cell: str, decimal: str = ".", unit: str = "") -> float | None:
    tidy = _tidy(cell)
    if not _DIGIT.search(tidy):
        return 0.0 if _ACCOUNTING_ZERO.search(tidy) else None
    digits = _digits(tidy, unit)
    # A cell that can be read in only one style is read in that style.
    for mark in (decimal, _OTHER_MARK[decimal]):
        if _pattern(mark).fullmatch(digits) and ("(" in tidy) == (")" in tidy):
            size = float(_GROUPING[mark].sub("", digits).replace(",", "."))
            value = (-size if _NEGATIVE.search(tidy) else size) * (0.01 if "%" in tidy else 1)
            return value if abs(value) <= LARGEST else None
    return None


def _numbers_in(cells: pl.Series, decimal: str, unit: str) -> pl.Series:
    """`number_in` of each cell."""
    if len(cells) <= FEW_CELLS:
        listed = cells.to_list()
        return pl.Series([number_in(cell, decimal, unit) for cell in listed], dtype=pl.Float64)
    powered = pl.col("cell").str.replace(_TIMES_TEN, "${1}e${2}${3}")
    plain = powered.str.replace(r"(?:^|[0-9])\p{No}", "!").str.normalize("NFKC")
    bare = plain.str.replace_all("[−–]", "-").str.strip_chars(_PADDING).str.strip_suffix("/-")
    tidy, digits = pl.col("tidy").str, pl.col("digits").str
    size = pl.coalesce(
        pl.when(digits.contains(_pattern(mark).pattern)).then(
            digits.replace_all(_GROUPING[mark].pattern, "")
            .str.replace(",", ".", literal=True)
            .cast(pl.Float64, strict=False)
        )
        for mark in (decimal, _OTHER_MARK[decimal])
    )
    signed = pl.when(tidy.contains(_NEGATIVE.pattern)).then(-size).otherwise(size)
    value = pl.when(tidy.contains("%", literal=True)).then(signed * 0.01).otherwise(signed)
    paired = tidy.contains("(", literal=True) == tidy.contains(")", literal=True)
    return (
        pl.LazyFrame({"cell": cells})
        .select(tidy=bare)
        .with_columns(
            digits=tidy.replace(_BEFORE.pattern, "").str.replace(_after(unit).pattern, "")
        )
        .select(pl.when(tidy.contains(_ACCOUNTING_ZERO.pattern)).then(0.0).when(paired).then(value))
        .collect()
        .to_series()
    )


def is_number(cell: str, unit: str = "", notations: frozenset[Notation] = frozenset()) -> bool:
    """Whether `parse_numbers` would read it."""
    if Notation.DURATION not in notations and number_in(cell, ".", unit) is not None:
        return True
    return (
        bool(notations) and number_in(restated(cell, notations, unit).text, ".", unit) is not None
    )


def _unread(cells: pl.Series, values: pl.Series) -> pl.Series:
    unread = values.is_null()
    return (unread & cells.is_not_null() if cells.has_nulls() else unread).arg_true()


def _parse_plain(cells: pl.Series, decimal: str, unit: str) -> pl.Series:
    plain = cells
    if decimal == ",":
        plain = cells.str.replace(".", "!", literal=True).str.replace(",", ".", literal=True)
    values = plain.cast(pl.Float64, strict=False)
    if values.null_count() > cells.null_count():
        rest = _unread(cells, values)
        values = values.scatter(rest, _numbers_in(cells.gather(rest), decimal, unit))
    return values


def _parse_restated(
    cells: pl.Series, decimal: str, unit: str, notations: Collection[Notation]
) -> pl.Series:
    distinct = cells.unique()
    found = [restated(cell, notations, unit) for cell in distinct.to_list()]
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
        rest = _unread(cells, values)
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
    if np.count_nonzero(np.abs(values.to_numpy()) <= LARGEST) == values.count():  # NaN fails too
        return values
    return values.set(~values.is_between(-LARGEST, LARGEST).fill_null(False), None)


def are_plain(cells: pl.Series) -> bool:
    """Whether every cell is a bare number. Over thousands of columns, a pattern costs far more."""
    return cells.cast(pl.Float64, strict=False).null_count() == cells.null_count()


def has_percent_sign(cells: pl.Series) -> pl.Series:
    return cells.str.contains_any(["%", "％"]).fill_null(False)


def commonest_unit(counts: Mapping[str, int]) -> str:
    """Of cells from any columns, given with how often each occurs."""
    units = Counter[str]()
    for cell, count in counts.items():
        if found := _ANY_UNIT.fullmatch(_tidy(cell)):
            units[found[1]] += count
    return min(units, key=lambda unit: (-units[unit], unit), default="")


def looks_like_number(cell: str, unit: str) -> bool:
    """Whether it could be a number, in a column that bore it out."""
    is_read = _FREE_DIGIT.search(cell) and is_number(cell, unit, _USUAL)
    return bool(is_read or _MARK_OUT_OF.fullmatch(cell))


def decimal_shown(cell: str, unit: str, notations: Collection[Notation]) -> str:
    """The decimal mark, if the cell can be read with only one."""
    digits = _digits(_tidy(restated(cell, notations, unit).text if notations else cell), unit)
    fitting = [mark for mark in ".," if _pattern(mark).fullmatch(digits)]
    return fitting[0] if len(fitting) == 1 else ""


def is_common_unit(unit: str) -> bool:
    return bool(re.fullmatch(_UNITS, unit))


def currency_signs(cells: pl.Series) -> tuple[str, ...]:
    first = cells.head(_SLICE_ROWS // 20)
    if cells.dtype != pl.String or are_plain(first) or not first.str.contains(_SIGN).any():
        return ()
    signs = cells.str.extract(f"({_SIGN})").drop_nulls().unique()
    return tuple(signs.str.normalize("NFKC").unique().sort())


def means_missing(cells: pl.Series) -> Bools:
    return cells_that(is_missing, cells)


def is_missing(cell: str) -> bool:
    spelling = cell.strip().removeprefix("'").lower()
    return spelling in _missing_words() or bool(_NO_VALUE.fullmatch(spelling))


@cache
def _missing_words() -> frozenset[str]:
    return frozenset(lexicon.entries("missing", "withheld"))
