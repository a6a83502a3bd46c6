"""What a zipped workbook will need once it is unpacked, found before the memory is spent."""

import re
import zipfile
from pathlib import Path
from typing import IO

from autok_gui.notices import UserError, message
from autok_gui.progress import Progress
from autok_gui.tables.read import limits

# python-calamine lists the filled cells, then lays out the whole rectangle that they span.
_BYTES_A_SPANNED_CELL = 32
_BYTES_A_CELL = 80 + _BYTES_A_SPANNED_CELL
_DECLARED_CORNER = re.compile(rb'<dimension ref="[A-Z]+[0-9]+:([A-Z]{1,3})([0-9]{1,9})"')
_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})([0-9]{1,9})"[^>]{0,80}(?<!/)>(?!</c>)')
_PIECE = 2**20
STRAY_CELL = message(
    "sheet_too_large",
    "A sheet in this workbook spans more cells than AutoK reads, perhaps because of a "
    "stray cell far from the table. Copy the table to a new workbook, or save it as CSV.",
)


def check_unpacked(path: Path, progress: Progress) -> None:
    with zipfile.ZipFile(path) as archive:
        size = sum(part.file_size for part in archive.infolist())
        limits.check_bytes(size)
        limits.check_memory(3 * size)
        for name in archive.namelist():
            if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                with archive.open(name) as sheet:
                    _check_sheet(sheet, archive.getinfo(name).file_size, progress)


def _check_sheet(sheet: IO[bytes], size: int, progress: Progress) -> None:
    """A declared size also counts cells that are only formatted, so a large one is verified."""
    piece = sheet.read(_PIECE)
    if corner := _DECLARED_CORNER.search(piece):
        cells = _column_number(corner[1]) * int(corner[2])
        if cells * _BYTES_A_CELL < limits.free_memory():
            return
    filled = height = width = 0
    while piece:
        progress.check()
        filled += piece.count(b"</c>")
        if filled * _BYTES_A_CELL > limits.free_memory():
            limits.check_memory(filled * _BYTES_A_CELL * size / sheet.tell())
        if found := _FILLED_CELL.findall(piece):
            height = int(found[-1][1])
            width = max(width, *map(_column_number, {letters for letters, _ in found}))
        piece = sheet.read(_PIECE)
    if height * width * _BYTES_A_SPANNED_CELL > limits.free_memory():
        raise UserError(STRAY_CELL)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters[::-1]))
