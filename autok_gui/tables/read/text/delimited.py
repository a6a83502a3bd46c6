"""Cells from a text file or from pasted text, read block by block."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import TextIO

import polars as pl

from autok_gui.notices import Message, message
from autok_gui.progress import Progress
from autok_gui.tables.abandonable import abandonable
from autok_gui.tables.options import ReadOptions, UnreadableTable
from autok_gui.tables.read import limits
from autok_gui.tables.read.encoding import guess_encoding, guess_notices
from autok_gui.tables.read.grid import READING, CellGrid, stack
from autok_gui.tables.read.text.markup import is_markup, markup_cells
from autok_gui.tables.read.text.quotes import Dialect, has_quoted_lines, unquote_lines
from autok_gui.tables.read.text.separator import declared_separator, find_dialect

_BLOCK = 2**21
_OTHER_FORMAT = re.compile(r'%PDF-|\{\\rtf|\s*(?:\[\s*)?\{\s*"')  # the last is JSON
_HEAD_ROWS = 300


def read_text_file(path: Path, options: ReadOptions, progress: Progress) -> CellGrid:
    encoding, notices = (
        (options.encoding, ())
        if options.encoding
        else abandonable(lambda: _guess_encoding(path), progress)
    )
    try:
        with path.open(encoding=encoding, newline="") as source:
            size = path.stat().st_size
            grid = read_text(source, size, replace(options, encoding=encoding), progress)
        return replace(grid, notices=notices)
    except LookupError as error:
        raise UnreadableTable(
            message(
                "unknown_encoding",
                "There is no encoding called “{encoding}”. Try utf-8, cp949 or cp1252.",
                encoding=encoding,
            )
        ) from error
    except UnicodeError as error:
        raise UnreadableTable(
            message(
                "wrong_encoding",
                "This file cannot be read as {encoding} text. Choose another encoding, or save it "
                "from your spreadsheet as “CSV UTF-8”.",
                encoding=encoding,
            )
        ) from error


def _guess_encoding(path: Path) -> tuple[str, tuple[Message, ...]]:
    limits.check_memory(path.stat().st_size)
    content = path.read_bytes()
    if (encoding := guess_encoding(content)) is None:
        raise _not_text()
    return encoding, () if content.isascii() else guess_notices(encoding)


def _not_text() -> UnreadableTable:
    return UnreadableTable(
        message(
            "not_a_table",
            "This file is not a table that AutoK can read, or its encoding is unusual. Save it "
            "from your spreadsheet as XLSX or “CSV UTF-8”, or choose its encoding.",
        )
    )


def read_text(source: TextIO, size: int, options: ReadOptions, progress: Progress) -> CellGrid:
    blocks = _blocks(source)
    declared, first = declared_separator(next(blocks, "").lstrip("\ufeff"))
    if _OTHER_FORMAT.match(first):
        raise _not_text()
    if is_markup(first):
        limits.check_memory(size * 4)
        cells, appearance = markup_cells(chain([first], blocks), progress)
        return CellGrid(cells, options, appearance=appearance)
    if has_quoted_lines(first):
        first, blocks = unquote_lines(first), map(unquote_lines, blocks)
    dialect = find_dialect(first, options.separator or declared)
    limits.check_shape(0, dialect.width)
    options = replace(options, separator=dialect.separator)
    parts: list[pl.DataFrame] = []
    widths: tuple[int, ...] = ()
    rows = characters = 0
    for text in _strict_blocks(chain([first], blocks), dialect):
        width = parts[-1].width if parts else dialect.width
        parts.append(_parse(text, dialect.separator, width))
        rows += parts[-1].height
        characters += len(text)
        limits.check_shape(rows, parts[-1].width)
        if len(parts) == 1:
            widths = tuple(islice(_widths(text, dialect.separator), _HEAD_ROWS))
            _check_room(parts[0], len(text), size)
        progress.report(min(characters / max(size, 1), 1), READING)
        if options.most_rows and rows > options.most_rows and source.read(1):
            return CellGrid(stack(parts), options, complete=False, widths=widths)
    return CellGrid(stack(parts), options, widths=widths)


def _check_room(first: pl.DataFrame, characters: int, size: int) -> None:
    """Judge the whole file by its first block."""
    rows = first.height * size / characters
    limits.check_memory(rows * first.width * limits.BYTES_A_CELL + size)


def _blocks(source: TextIO) -> Iterator[str]:
    while block := source.read(_BLOCK):
        ending = source.readline(8 * _BLOCK)
        if len(ending) == 8 * _BLOCK:
            raise _not_text()
        # Old systems pad a file with NUL or end it with Ctrl+Z.
        block = (block + ending).rstrip("\0\x1a")
        if block.count("\0", 0, 1000) > 10:
            raise _not_text()
        yield block


def _strict_blocks(blocks: Iterator[str], dialect: Dialect) -> Iterator[str]:
    rest = ""
    for block in blocks:
        text, rest = dialect.strict(rest + block, last=False)
        if rest and len(block) < _BLOCK:
            text, rest = text + dialect.strict(rest, last=True)[0], ""
        if text:
            yield text
    if rest:
        yield dialect.strict(rest, last=True)[0]


def _parse(text: str, separator: str, width: int) -> pl.DataFrame:
    try:
        return _parse_to_width(text, separator, width)
    except pl.exceptions.ComputeError:  # some row is longer
        width = max(_widths(text, separator))
        limits.check_shape(0, width)
        limits.check_memory(text.count("\n") * width * limits.BYTES_A_CELL)
        return _parse_to_width(text, separator, width)


def _parse_to_width(text: str, separator: str, width: int) -> pl.DataFrame:
    header = separator.join(map(str, range(width)))
    ending = "" if text.endswith("\n") else "\n"
    data = f"{header}\n{text}{ending}".encode(errors="replace")
    cells = pl.read_csv(data, separator=separator, infer_schema=False)
    # Some systems write ="007" to make Excel keep the zeros.
    return cells.select(pl.all().str.replace('^="([^"]*)"$', "$1")) if '=""' in text else cells


def _widths(text: str, separator: str) -> Iterator[int]:
    """The number of cells in each row of strict CSV."""
    unquoted = re.sub(r'"[^"]*"', "", text)
    return (line.count(separator) + 1 for line in io.StringIO(unquoted))
