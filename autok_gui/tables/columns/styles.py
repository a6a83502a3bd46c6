"""Settle, for each column of text, whether it holds numbers and which mark is the decimal."""

import re
from dataclasses import dataclass, replace

import polars as pl

from autok_gui import lexicon
from autok_gui.notices import message
from autok_gui.progress import Progress
from autok_gui.tables.columns.cells import sampled
from autok_gui.tables.columns.conventions import settle_notations
from autok_gui.tables.columns.dates import fit_dates
from autok_gui.tables.columns.notation import Notation
from autok_gui.tables.columns.numbers import (
    are_plain,
    bare_digits,
    fits_style,
    has_percent_sign,
    means_missing,
    parse_numbers,
)
from autok_gui.tables.columns.zeros import written_as_zero, zero_notations
from autok_gui.tables.options import AmbiguousFile, Reading, ReadOptions

NUMBER_SHARE = 0.8  # of the cells that are not missing
_SAMPLE = 500
_SLICE_ROWS = 100_000
_EITHER_WAY = r"^[^0-9.,]*[1-9][0-9]{0,2}[.,][0-9]{3}[^0-9.,]*$"
_TELLING_POINT = re.compile(r"(?m)\.(?![0-9]{3}$)|^[-+]?(?:0[0-9]*|[0-9]{4,})?\.")  # not 12.345
_CODE = r"^[A-Z]{1,4}[-_]?[0-9]{3}"  # spared the slow reading, unless it is a price such as USD120
_POINT_CURRENCIES = r"^[^R]*[$£¥₩₹원円만억]"


@dataclass(frozen=True)
class Style:
    decimal: str | None = None  # None until something settles it
    unit: str = ""
    notations: tuple[Notation, ...] = ()
    percent: bool = False
    doubtful: tuple[str, ...] = ()  # cells such as 2,345, which the decimal mark decides
    mixed: bool = False  # both marks are used as decimals


def column_style(cells: pl.Series, progress: Progress) -> Style | None:
    """What the column itself says about its numbers; None if it is not numbers."""
    cells = cells.drop_nulls() if cells.has_nulls() else cells
    sample = sampled(cells, _SAMPLE)
    if len(sample) and are_plain(sample):
        text = "\n".join(sample.to_list())
        if _TELLING_POINT.search(text):
            return Style(".")
        if len(sample) == len(cells):
            return Style(doubtful=tuple(re.findall(r".*\..*", text)[:5]))
        return _with_marks(Style(), cells, progress)
    if not re.search(r"\d", "".join(sample.to_list())) and len(sample) == len(cells):
        return None
    if zeros := zero_notations(cells.name, sample):
        style = column_style(cells.filter(~written_as_zero(cells, zeros)), progress)
        return style and replace(style, notations=(*style.notations, *zeros))
    sample = sample.filter(~means_missing(sample))
    if sample.is_empty():
        sample = cells.filter(~means_missing(cells)).head(_SAMPLE)
    # A lower bar than the whole column must pass, since this is only a sample.
    if sample.str.contains(r"\d").sum() <= len(sample) / 2:
        return None
    if sample.str.contains(_CODE).all() and not parse_numbers(sample.head(1)).count():
        return None
    if fit_dates(sample, lexicon.says(cells.name, "date")) and not are_plain(sample):
        return None  # 01/03/2025 is not 1 of something, though every cell may end alike
    notations, unit = settle_notations(cells.name, sample)
    if parse_numbers(sample, unit=unit, notations=notations).count() <= len(sample) / 2:
        return None
    percent = has_percent_sign(sample).sum() > len(sample) / 2
    style = Style(unit=unit, notations=notations, percent=percent)
    return style if Notation.DURATION in notations else _with_marks(style, cells, progress)


def _with_marks(style: Style, cells: pl.Series, progress: Progress) -> Style:
    """Look through the column until some cell can be read in only one way."""
    doubtful: tuple[str, ...] = ()
    for start in range(0, len(cells), _SLICE_ROWS):
        progress.check()
        marked = cells.slice(start, _SLICE_ROWS)
        marked = marked.filter(marked.str.contains("[.,]"))
        if marked.is_empty():
            continue
        either_way = marked.str.contains(_EITHER_WAY)
        doubtful = doubtful or tuple(marked.filter(either_way).head(5))
        telling = marked.filter(~either_way)
        telling = sampled(telling, _SAMPLE)
        digits = bare_digits(telling, style.unit, style.notations)
        point, comma = fits_style(digits, "."), fits_style(digits, ",")
        points, commas = int((point & ~comma).sum()), int((comma & ~point).sum())
        if points or commas:
            mixed = min(points, commas) > 0.1 * (points + commas)
            decimal = "." if points >= commas else ","
            return replace(style, decimal=decimal, doubtful=doubtful, mixed=mixed)
    return replace(style, doubtful=doubtful)


def file_decimal(styles: list[Style]) -> str | None:
    """The decimal mark on which all columns that show one agree."""
    shown = {style.decimal for style in styles if style.decimal}
    return shown.pop() if len(shown) == 1 else None


def settled_decimal(
    cells: pl.Series, style: Style, styles: list[Style], options: ReadOptions
) -> str | None:
    """The mark to read the column with, or None if the user must be asked."""
    if options.decimal or not style.doubtful:
        return options.decimal or style.decimal or file_decimal(styles) or "."
    if style.decimal:
        return None if style.mixed else style.decimal
    if any(other.decimal for other in styles):
        return file_decimal(styles) or ("." if options.separator == "," else None)
    # Where commas separate cells, and with these currencies, the decimal mark is a point.
    if options.separator == "," or pl.Series(style.doubtful).str.contains(_POINT_CURRENCIES).all():
        return "."
    mark = "," if "," in style.doubtful[0] else "."
    sample = cells.drop_nulls().head(_SLICE_ROWS)
    small_whole = sample.filter(
        sample.str.contains(r"^[^0-9.,]*[1-9][0-9]{1,2}[^0-9.,]*$")
    ).n_unique()
    # One or two such values could be codes for a missing value, such as -99 and 999.
    if small_whole > 2 and sample.str.contains(_EITHER_WAY).sum() >= 30:
        # Decimals that drop their zeros, as in 375, would also give 3,2 or 3,25 now and then.
        return "." if mark == "," else ","
    return "." if mark == "." and options.separator != ";" and not small_whole else None


def ambiguity(column: str, style: Style, options: ReadOptions) -> AmbiguousFile:
    cells = pl.Series(style.doubtful)
    labels = {
        ".": message("decimal_point", "The decimal mark is a point, as in 1,234.5"),
        ",": message("decimal_comma", "The decimal mark is a comma, as in 1.234,5"),
    }
    readings = tuple(
        Reading(
            label,
            replace(options, decimal=mark),
            tuple(
                zip(
                    style.doubtful,
                    parse_numbers(cells, mark, style.unit, None, style.notations),
                    strict=True,
                )
            ),
        )
        for mark, label in labels.items()
    )
    question = message(
        "ambiguous_decimal",
        "In “{column}”, {cell} could be a number with decimals or a number in the thousands, and "
        "nothing in the file says which. Choose the decimal mark: a point or a comma.",
        column=column,
        cell=style.doubtful[0].strip(),
    )
    return AmbiguousFile(question, column, readings)
