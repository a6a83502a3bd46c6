"""A table's rows as a worksheet's XML, a block at a time.

xlsxwriter takes a call for each cell, and so over a minute for a million rows. The compiled writers
keep the sheet in memory or in the system's temporary folder, and cannot be cancelled.
"""

from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl
from xlsxwriter.utility import xl_col_to_name

from autok_gui.arrays import Ints
from autok_gui.tables.table import as_text
from autok_gui.tables.write.xlsx_columns import SheetColumn

_BLOCK_CELLS = 100_000  # between checks for Cancel
_FIRST_ROW = 2  # under the header
# XML has no place for control characters, so Excel writes their codes.
_UNWRITABLE = [chr(code) for code in (*range(9), *range(11, 32), 0xFFFE, 0xFFFF)]
_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"} | {c: f"_x{ord(c):04X}_" for c in _UNWRITABLE}


def row_blocks(
    columns: Sequence[SheetColumn], styles: Sequence[int], hidden: Ints
) -> Iterator[tuple[int, bytes]]:
    """How many rows each block has, and their XML. `styles` are the workbook's, by column."""
    count, width = len(columns[0].source), len(columns)
    marks = pl.DataFrame(
        {
            "opening": [f'<c r="{xl_col_to_name(at)}' for at in range(width)],
            "style": [f'" s="{style}"' if style else '"' for style in styles],
            "type": [' t="b"><v>' if column.is_logical else "><v>" for column in columns],
        }
    )
    step = max(_BLOCK_CELLS // width, 10)
    for start in range(0, count, step):
        rows = np.arange(start, min(start + step, count))
        values, texts = zip(*(column.batch(start, len(rows)) for column in columns), strict=True)
        # All the cells go through one query, so that a wide table costs no more than a long one.
        row_by_row = np.arange(len(rows) * width).reshape(width, -1).T.ravel()
        numbers = pl.Series("row", rows + _FIRST_ROW).cast(pl.String)
        cells = marks[row_by_row // len(rows)].with_columns(
            numbers[row_by_row % len(rows)],
            value=as_text(pl.concat(values, rechunk=True)[row_by_row]),
            text=_escaped(pl.concat(texts, rechunk=True)[row_by_row]),
        )
        by_row = cells.select(_cell()).to_series().reshape((len(rows), width)).arr.join("")
        shown = pl.Series(np.isin(rows, hidden)).replace_strict(
            {True: '" hidden="1">', False: '">'}
        )
        xml = ('<row r="' + numbers + shown + by_row + "</row>").str.join()
        yield len(rows), xml.cast(pl.Binary).item()


def _cell() -> pl.Expr:
    """Text is always a string of its own, and so never a formula."""
    start = ("opening", "row", "style")
    number = pl.concat_str(*start, "type", "value", pl.lit("</v></c>"))
    inline = pl.lit(' t="inlineStr"><is><t xml:space="preserve">')
    text = pl.concat_str(*start, inline, "text", pl.lit("</t></is></c>"))
    return pl.coalesce(number, pl.when(pl.col("text") != "").then(text), pl.lit(""))


def _escaped(text: pl.Series) -> pl.Series:
    literal = text.str.replace_all("_(x[0-9A-Fa-f]{4})", "_x005F_$1")  # or it would be a code
    return literal.str.replace_many(_ESCAPES)
