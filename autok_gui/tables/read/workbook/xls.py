"""The appearance of a sheet in an Excel 97-2003 workbook, of which python-calamine tells little."""

import io
from collections import Counter
from pathlib import Path

import xlrd

from autok_gui.tables.read.appearance import FORMAT_ROWS, Appearance, MergedCells


def xls_appearance(path: Path, name: str, first_row: int) -> Appearance:
    book = xlrd.open_workbook(
        file_contents=path.read_bytes(),
        logfile=io.StringIO(),  # its warnings would go to the standard output
        formatting_info=True,
        on_demand=True,
        ignore_workbook_corruption=True,
    )
    sheet = book.sheet_by_name(name)
    formats = {}
    for column in range(sheet.ncols):
        cells = sheet.col_slice(column, first_row, min(first_row + FORMAT_ROWS, sheet.nrows))
        keys = Counter(
            book.xf_list[cell.xf_index].format_key
            for cell in cells
            if cell.ctype == xlrd.XL_CELL_NUMBER
        )
        if keys:
            formats[column] = book.format_map[keys.most_common(1)[0][0]].format_str or ""
    return Appearance(
        frozenset(at for at, row in sheet.rowinfo_map.items() if row.hidden),
        frozenset(at for at, each in sheet.colinfo_map.items() if each.hidden or not each.width),
        tuple(
            MergedCells(range(top, bottom), range(left, right))
            for top, bottom, left, right in sheet.merged_cells
        ),
        formats,
    )
