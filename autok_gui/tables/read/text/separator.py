"""Which character separates the cells of a text file."""

import re
from collections import Counter
from itertools import chain, islice
from typing import NamedTuple

from autok_gui.tables.options import SEPARATORS, SPACES
from autok_gui.tables.read.text.quotes import Dialect

_SAMPLE_CHARACTERS = 200_000
_SAMPLE_LINES = 200
_NUMERIC = re.compile(r"[^\w,;|]{0,3}\d(?:[\d.,\s]*\d)?(?:[eE][-+]?\d+)?[^\w,;|]{0,3}")
_ONE_NUMBER = re.compile(r"\W{0,3}\d+(?:[ .,]\d{3})*(?:[.,]\d+)?\W{0,3}")
_QUOTED_CELL = re.compile(r'"(?<![^,;|\t\r\n]")(?:[^"]++|"")*+"(?![^,;|\t\r\n])')
_DECLARED = re.compile(r'"?sep=([\t -~])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)


class _Trial(NamedTuple):
    dialect: Dialect
    steady: int = 0  # rows of the usual width
    score: float = 0.0


def declared_separator(text: str) -> tuple[str | None, str]:
    """The separator in Excel's `sep=;` line, and the text with that line made blank."""
    found = _DECLARED.match(text)
    return (found[1], text[found.end() :]) if found else (None, text)


def find_dialect(text: str, separator: str | None) -> Dialect:
    """The separator that gives the steadiest number of cells, and cuts the fewest numbers."""
    # A line break inside quotes would pass for the end of a short row.
    text = text[:_SAMPLE_CHARACTERS]
    if '"' in text:
        text = _QUOTED_CELL.sub(lambda cell: cell[0].replace("\r", " ").replace("\n", " "), text)
    filled = filter(str.strip, (line[0] for line in re.finditer(r"[^\r\n]+", text)))
    lines = [*islice(filled, _SAMPLE_LINES)] or [""]
    if separator:
        return _scored(lines, separator).dialect
    if _is_one_column(lines):
        return Dialect(";" if any("," in line for line in lines) else ",", 1)
    best = max((_scored(lines, mark) for mark in SEPARATORS), key=lambda trial: trial.score)
    spaced = _scored(lines, SPACES)
    # Words are separated by spaces too, so this needs steady rows that hold numbers.
    is_better = spaced.score > max(best.score + 0.2, 1.2) and spaced.steady >= best.steady
    if is_better and (best.steady < 0.9 * spaced.steady or _in_numbers(lines, best.dialect)):
        return spaced.dialect
    return best.dialect if best.score else Dialect(",", 1)


def _in_numbers(lines: list[str], dialect: Dialect) -> bool:
    """Whether the mark is a decimal comma or the like. In “7,13 Nov 2024,43.08” it parts cells."""
    words = re.sub(r'"[^"]*"', "", " ".join(lines)).split(" ")
    marked = [word for word in words if dialect.separator in word]
    return sum(bool(_ONE_NUMBER.fullmatch(word)) for word in marked) >= 0.9 * len(marked)


def _is_one_column(lines: list[str]) -> bool:
    """One name above values such as 17,6."""
    named = not any(mark in lines[0] for mark in SEPARATORS) and not _NUMERIC.fullmatch(lines[0])
    numbers = [line for line in lines[1:] if _ONE_NUMBER.fullmatch(line)]
    others = [line for line in lines[1:] if not _ONE_NUMBER.fullmatch(line)]
    split_header = any(mark in line for line in others for mark in (*SEPARATORS, SPACES))
    two_names = SPACES in lines[0].strip() and any(SPACES in line.strip() for line in numbers)
    return named and len(numbers) > len(others) and not split_header and not two_names


def _is_header(lines: list[str], separator: str) -> bool:
    """Whether the first line has a name for each cell of the lines under it, which are steady."""
    names, *widths = (len(Dialect(separator).split(line)) for line in lines)
    steady = bool(widths) and widths.count(widths[0]) > 0.9 * len(widths)
    return steady and 1 < widths[0] <= names


def _scored(lines: list[str], separator: str) -> _Trial:
    if not any(separator in line for line in lines) and separator != SPACES:
        return _Trial(Dialect(separator, 1))
    rows = [*map(Dialect(separator).split, lines)]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return _Trial(Dialect(separator, 1))
    width, steady = widths.most_common(1)[0]
    if widths.total() < len(rows) / 5:
        return _Trial(Dialect(separator, 1))
    cells = Counter(map(str.strip, chain.from_iterable(rows)))
    lengths = {cell: count * (len(cell) + 1) for cell, count in cells.items()}
    numeric = sum(lengths[cell] for cell in filter(_NUMERIC.fullmatch, lengths))
    score = steady / len(rows) + numeric / sum(lengths.values())
    # A mark that the header lacks separates the items of a list, or is a decimal comma.
    if len(rows[0]) == 1 and any(_is_header(lines, mark) for mark in SEPARATORS):
        score -= 1
    # Commas also turn up inside cells, so they must win clearly.
    return _Trial(Dialect(separator, width), steady, score - (0.05 if separator == "," else 0))
