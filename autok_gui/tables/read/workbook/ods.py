"""The appearance of a sheet in an OpenDocument workbook, of which python-calamine tells nothing."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, iterparse

from autok_gui.progress import Progress
from autok_gui.tables.read.appearance import FORMAT_ROWS, Appearance, MergedCells

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"
_SHEET_COLUMNS = 2**14


def ods_appearance(path: Path, name: str, rows: range, progress: Progress) -> Appearance:
    """`rows` are those that hold anything."""
    hidden: dict[str, set[int]] = {"rows": set(), "columns": set()}
    reached = {"rows": 0, "columns": 0}
    merges: list[MergedCells] = []
    formats: dict[int, str] = {}
    for axis, element in _rows_and_columns(path, name):
        progress.check()
        at = reached[axis]
        reached[axis] += _count(element, f"number-{axis}-repeated")
        if element.get(_TABLE + "visibility", "visible") != "visible":
            hidden[axis].update(range(at, min(reached[axis], max(rows.stop, _SHEET_COLUMNS))))
        for column, cell in _cells(element):
            down, across = (_count(cell, f"number-{way}-spanned") for way in ("rows", "columns"))
            if down * across > 1:
                merges.append(MergedCells(range(at, at + down), range(column, column + across)))
            if at in rows[:FORMAT_ROWS] and (form := _shown_format(cell)):
                repeats = _count(cell, "number-columns-repeated")
                formats |= dict.fromkeys(range(column, column + repeats), form)
    return Appearance(
        frozenset(hidden["rows"]), frozenset(hidden["columns"]), tuple(merges), formats
    )


def _rows_and_columns(path: Path, name: str) -> Iterator[tuple[str, Element]]:
    axes = {_TABLE + "table-row": "rows", _TABLE + "table-column": "columns"}
    inside = False
    with zipfile.ZipFile(path) as archive:
        if "content.xml" not in archive.namelist():  # python-calamine also reads XLSB
            return
        for event, element in iterparse(archive.open("content.xml"), ("start", "end")):
            if element.tag == _TABLE + "table":
                if inside:
                    return
                inside = element.get(_TABLE + "name") == name
            elif event == "end" and element.tag in axes:
                if inside:
                    yield axes[element.tag], element
                element.clear()


def _cells(row: Element) -> Iterator[tuple[int, Element]]:
    column = 0
    for cell in row:
        yield column, cell
        column += _count(cell, "number-columns-repeated")


def _count(element: Element, attribute: str) -> int:
    return int(element.get(_TABLE + attribute, 1))


def _shown_format(cell: Element) -> str:
    """The file holds each number as it is shown, which tells the two formats that matter."""
    if cell.get(_VALUE_TYPE) == "percentage":
        return "0%"
    shown = "".join(cell.itertext())
    padded = cell.get(_VALUE_TYPE) == "float" and re.fullmatch(r"0[-0-9]+[0-9]", shown)
    return re.sub("[0-9]", "0", shown) if padded else ""
