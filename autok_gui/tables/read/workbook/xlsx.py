"""The XML inside an XLSX workbook: what it will cost to load, and each sheet's appearance.

python-calamine does not say what is hidden, and openpyxl says so only after loading every cell,
nine times more slowly. The few tags that matter are therefore picked out as the XML streams by.
"""

import posixpath
import re
import warnings
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

from autok_gui.progress import Progress
from autok_gui.tables.read import limits
from autok_gui.tables.read.appearance import FORMAT_ROWS, Appearance, MergedCells

WORKBOOK_PART = "xl/workbook.xml"
TAG = rb"<(?:\w+:)?"  # some programs give every tag a prefix
_ADDRESS = rb"([A-Z]{1,3})([0-9]{1,9})"
_DIMENSION = re.compile(TAG + rb'dimension ref="[A-Z]+[0-9]+:' + _ADDRESS)
_MERGE = re.compile(TAG + rb'mergeCell ref="' + _ADDRESS + b":" + _ADDRESS)
_HIDDEN = rb'(?=[^>]* (?:hidden="(?:1|true)"|(?:ht|width)="0(?:\.0*)?"))'
_HIDDEN_ROW = re.compile(TAG + rb"row\b" + _HIDDEN + rb'[^>]* r="([0-9]+)"')
_HIDDEN_COLUMNS = re.compile(
    TAG + rb"col\b" + _HIDDEN + rb'(?=[^>]* min="([0-9]+)")[^>]* max="([0-9]{1,5})"'
)
_TELLING_FORMAT = re.compile(rb'xf [^>]*numFmtId="(?:9|10)"|formatCode="(?:[^"]*%|0[-0\\]+[";&])')
_PIECE_BYTES = 2**20
_BYTES_A_FILLED_CELL = 112  # python-calamine lists each, then lays it out


@dataclass
class SheetScan:
    part: str  # its file in the archive
    filled: int = 0
    declared_span: int = 0  # rows times columns, which also counts cells that are only formatted
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    merges: list[MergedCells] = field(default_factory=list)


def scan_sheets(archive: zipfile.ZipFile, progress: Progress) -> dict[str, SheetScan]:
    """Refuses a sheet that would not fit in memory."""
    return {name: _scan(archive, part, progress) for name, part in _sheet_parts(archive).items()}


def xlsx_appearance(path: Path, name: str, scan: SheetScan, first_row: int) -> Appearance:
    return Appearance(
        frozenset(scan.hidden_rows),
        frozenset(scan.hidden_columns),
        tuple(scan.merges),
        _number_formats(path, name, first_row),
    )


def pieces(archive: zipfile.ZipFile, part: str, progress: Progress) -> Iterator[bytes]:
    """A sheet's XML, cut only between rows."""
    rest: list[bytes] = []
    with archive.open(part) as sheet:
        while piece := sheet.read(_PIECE_BYTES):
            progress.check()
            rows, end, piece = piece.rpartition(b"row>")
            if end:
                yield b"".join([*rest, rows, end])
                rest = []
            rest.append(piece)
    yield b"".join(rest)


def column_position(letters: bytes) -> int:
    places = enumerate(reversed(letters))
    return int(sum((letter - ord("A") + 1) * 26**place for place, letter in places)) - 1


def _sheet_parts(archive: zipfile.ZipFile) -> dict[str, str]:
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    present = {name.lower(): name for name in archive.namelist()}
    parts = {}
    for sheet in ElementTree.fromstring(archive.read(WORKBOOK_PART)).iterfind(".//{*}sheet"):
        link = next((value for key, value in sheet.items() if key.endswith("}id")), None)
        part = posixpath.normpath(posixpath.join("/xl", targets.get(link, "")))[1:].lower()
        if part in present:
            parts[sheet.get("name", "")] = present[part]
    return parts


def _scan(archive: zipfile.ZipFile, part: str, progress: Progress) -> SheetScan:
    scan, read = SheetScan(part), 0
    for piece in pieces(archive, part, progress):
        if not read:
            if corner := _DIMENSION.search(piece):
                scan.declared_span = (column_position(corner[1]) + 1) * int(corner[2])
            for first, last in _HIDDEN_COLUMNS.findall(piece):
                scan.hidden_columns.update(range(int(first) - 1, int(last)))
        read += len(piece)
        scan.filled += (piece.count(b"v>") + piece.count(b"is>")) // 2
        if scan.filled * _BYTES_A_FILLED_CELL > limits.free_memory():
            whole = archive.getinfo(part).file_size / read
            limits.check_memory(scan.filled * whole * _BYTES_A_FILLED_CELL)
        if b'hidden="1' in piece or b'hidden="t' in piece or b' ht="0' in piece:
            scan.hidden_rows.update(int(row) - 1 for row in _HIDDEN_ROW.findall(piece))
        if b"mergeCell" in piece:
            scan.merges += [_merge(*corners) for corners in _MERGE.findall(piece)]
    return scan


def _merge(left: bytes, top: bytes, right: bytes, bottom: bytes) -> MergedCells:
    columns = range(column_position(left), column_position(right) + 1)
    return MergedCells(range(int(top) - 1, int(bottom)), columns)


def _number_formats(path: Path, name: str, first_row: int) -> dict[int, str]:
    """The commonest format of each column's first numbers."""
    with zipfile.ZipFile(path) as archive:
        styles = "xl/styles.xml"
        if styles not in archive.namelist() or not _TELLING_FORMAT.search(archive.read(styles)):
            return {}
    import openpyxl  # slow, so only for percentages and leading zeros

    seen: defaultdict[int, Counter[str]] = defaultdict(Counter)
    # openpyxl rejects the styles of some programs in many ways; the values are read without it.
    with path.open("rb") as source, warnings.catch_warnings(action="ignore"), suppress(Exception):
        book = openpyxl.load_workbook(source, read_only=True, data_only=True, keep_links=False)
        book[name].reset_dimensions()
        for row in book[name].iter_rows(min_row=first_row + 1, max_row=first_row + FORMAT_ROWS):
            for cell in row:
                if type(cell.value) in (int, float):
                    seen[cell.column - 1][cell.number_format] += 1
    return {column: counts.most_common(1)[0][0] for column, counts in seen.items()}
