"""Settle, for each column of text, whether it holds numbers and which mark is the decimal."""

import re
from collections import Counter
from dataclasses import dataclass, replace

import polars as pl

from autok_gui import lexicon
from autok_gui.notices import message
from autok_gui.progress import Progress
from autok_gui.tables.columns.cells import sampled, spread
from autok_gui.tables.columns.conventions import settle_notations
from autok_gui.tables.columns.dates import fit_days
from autok_gui.tables.columns.notation import Notation
from autok_gui.tables.columns.numbers import (
    are_plain,
    decimal_shown,
    is_missing,
    is_number,
    means_missing,
    parse_numbers,
)
from autok_gui.tables.columns.zeros import written_as_zero, zero_notations
from autok_gui.tables.options import AmbiguousFile, Reading, ReadOptions

NUMBER_SHARE = 0.8  # of the cells that are not missing
_SAMPLE, _GLANCE = 500, 25
_SLICE_ROWS = 100_000
_EITHER_WAY = r"^[^0-9.,]*[1-9][0-9]{0,2}[.,][0-9]{3}[^0-9.,]*$"
_TELLING_POINT = re.compile(r"(?m)\.(?![0-9]{3}$)|^[-+]?(?:0[0-9]*|[0-9]{4,})?\.")  # not 12.345
_DIGIT = re.compile(r"\d")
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
    drawn = sampled(cells, _SAMPLE)
    sample = drawn.to_list()
    if sample and are_plain(drawn):
        text = "\n".join(sample)
        if _TELLING_POINT.search(text):
            return Style(".")
        if len(sample) == len(cells):
            return Style(doubtful=tuple(re.findall(r".*\..*", text)[:5]) if "." in text else ())
        are_whole = not cells.cast(pl.Int64, strict=False).has_nulls()
        return Style() if are_whole else _with_marks(Style(), cells, progress)
    if len(sample) == len(cells) and not _DIGIT.search("".join(set(sample))):
        return None
    if zeros := zero_notations(cells.name, sample):
        style = column_style(cells.filter(~written_as_zero(cells, zeros)), progress)
        return style and replace(style, notations=(*style.notations, *zeros))
    missing = set(filter(is_missing, set(sample)))
    sample = [cell for cell in sample if cell not in missing]
    style = _style_of(cells.name, sample or cells.filter(~means_missing(cells))[:_SAMPLE].to_list())
    if style is None or Notation.DURATION in style.notations:
        return style
    return _with_marks(style, cells, progress)


def _style_of(name: str, sample: list[str]) -> Style | None:
    """A lower bar than the whole column must pass, since this is only a sample."""
    counts, half = Counter(sample), len(sample) / 2
    if sum(count for cell, count in counts.items() if _DIGIT.search(cell)) <= half:
        return None
    if fit_days(sample, lexicon.says(name, "date")) and not are_plain(pl.Series(sample)):
        return None  # 01/03/2025 is not 1 of something, though every cell may end alike
    if len(counts) > 2 * _GLANCE:  # codes and addresses are spared the slow reading
        few = [sample[at] for at in spread(len(sample), _GLANCE)]
        notations, unit = settle_notations(name, few)
        if not any(is_number(cell, unit, frozenset(notations)) for cell in few):
            return None
    notations, unit = settle_notations(name, sample)
    if sum(n for cell, n in counts.items() if is_number(cell, unit, frozenset(notations))) <= half:
        return None
    percent = sum(n for cell, n in counts.items() if "%" in cell or "％" in cell) > half
    return Style(unit=unit, notations=notations, percent=percent)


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
        telling = sampled(marked.filter(~either_way), _SAMPLE).to_list()
        marks = {cell: decimal_shown(cell, style.unit, style.notations) for cell in {*telling}}
        shown = Counter(map(marks.get, telling))
        points, commas = shown["."], shown[","]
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
