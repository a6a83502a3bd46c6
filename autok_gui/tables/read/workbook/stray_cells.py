"""Cells far from the rest of an XLSX sheet, taken out before it is loaded.

python-calamine lays out the whole rectangle that a sheet's cells span: 900 MB for one at Z1048576.
"""

import io
import re
import statistics
import zipfile
from collections import Counter
from collections.abc import Iterator, Mapping

from autok_gui.notices import UserError, message
from autok_gui.progress import Progress
from autok_gui.tables.read import limits
from autok_gui.tables.read.workbook.xlsx import TAG, SheetScan, column_position, pieces

SHEET_TOO_LARGE = message(
    "sheet_too_large",
    "A sheet in this workbook spans more cells than AutoK reads, perhaps because of a "
    "stray cell far from the table. Copy the table to a new workbook, or save it as CSV.",
)
_FILLED_CELL = re.compile(TAG + rb'c (?:[^>]* )?r="([A-Z]{1,3})([0-9]{1,9})"[^>]*(?<!/)><(?!/)')
_BYTES_A_SPANNED_CELL = 32
# Many screens of nothing: whoever looks at the table does not see what lies beyond.
_FAR_ROWS, _FAR_COLUMNS = 1_000, 100
_MOST_STRAYS = 100
_QUICK_CELLS = 20_000  # so few cost nothing to look through, whatever the sheet declares


def find_stray_cells(archive: zipfile.ZipFile, scan: SheetScan, progress: Progress) -> list[str]:
    """Their addresses. Refuses a sheet that spans too much even without them."""
    if _QUICK_CELLS < scan.filled <= scan.declared_span <= 4 * scan.filled:
        return []

    def filled_cells() -> Iterator[list[tuple[bytes, bytes]]]:
        return map(_FILLED_CELL.findall, pieces(archive, scan.part, progress))

    in_row: Counter[bytes] = Counter()
    in_column: Counter[bytes] = Counter()
    for cells in filled_cells():
        in_column.update(letters for letters, _ in cells)
        in_row.update(row for _, row in cells)
    if not in_row:
        return []
    bottom = _last_near({int(row): count for row, count in in_row.items()}, _FAR_ROWS)
    columns = {letters: column_position(letters) for letters in in_column}
    right = _last_near({columns[key]: count for key, count in in_column.items()}, _FAR_COLUMNS)
    if bottom * (right + 1) * _BYTES_A_SPANNED_CELL > limits.free_memory():
        raise UserError(SHEET_TOO_LARGE)
    if bottom == max(map(int, in_row)) and right == max(columns.values()):
        return []
    return [
        (letters + row).decode()
        for cells in filled_cells()
        for letters, row in cells
        if int(row) > bottom or columns[letters] > right
    ]


def without_cells(
    archive: zipfile.ZipFile, addresses: Mapping[str, list[str]], progress: Progress
) -> io.BytesIO:
    """A copy of the workbook, given the cells to leave out of each part."""
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as target:
        for part in archive.namelist():
            if not addresses.get(part):
                progress.check()
                target.writestr(part, archive.read(part))
                continue
            wanted = "|".join(addresses[part]).encode()
            cell = re.compile(TAG + rb'c (?:[^>]* )?r="(?:%b)".*?</(?:\w+:)?c>' % wanted, re.DOTALL)
            with target.open(part, "w", force_zip64=True) as sheet:
                sheet.writelines(cell.sub(b"", piece) for piece in pieces(archive, part, progress))
    copy.seek(0)
    return copy


def _last_near(cells_in: dict[int, int], far: int) -> int:
    """The last row or column before a far gap, beyond which none is full enough to be data."""
    places, usual = sorted(cells_in), statistics.median_high(cells_in.values())
    last, beyond, total = places[-1], 0, sum(cells_in.values())
    for before, place in zip(reversed(places[:-1]), reversed(places), strict=False):
        beyond += cells_in[place]
        if cells_in[place] > max(usual / 2, 1) or beyond > min(_MOST_STRAYS, total / 2):
            break
        if place - before > far:
            last = before
    return last
