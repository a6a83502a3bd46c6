"""A table as PowerPoint's own, over as many slides as it needs."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.util import Pt

from autok_gui.analysis.palette import ink_on
from autok_gui.charts.colours import INK, MUTED, PAPER
from autok_gui.charts.description import Cell
from autok_gui.report.document import DataTable
from autok_gui.report.slides.text import BAND, Box, Passage, fitted, paint, write

_HEAD = "#e4e7ed"
_PADDING = 4.0
_TALLEST_CELL = 76.0  # six small lines; longer text is cut short
_ROOMY_ROW = 42.0
_FEW_COLUMNS, _FEW_ROWS = 8, 9  # up to here there is room for larger type


@dataclass(frozen=True)
class _Row:
    cells: Sequence[Cell]
    passages: Sequence[Passage]
    height: float


@dataclass(frozen=True)
class TablePage:
    widths: Sequence[float]
    rows: Sequence[_Row]  # the head comes first, if there is one
    headed: bool
    prose: bool


def table_pages(table: DataTable, box: Box) -> list[TablePage]:
    """As few pages as hold the rows, equally full if they can be, and each with the head."""
    size = 14 if len(table.rows[0]) <= _FEW_COLUMNS and len(table.rows) <= _FEW_ROWS else 11
    widths = [box.width * width / sum(table.widths) for width in table.widths]
    head = [_row(table.head, widths, size, bold=True)] if table.head else []
    rows = [_row(row, widths, size) for row in table.rows]
    room = box.height - _height(head)
    parts: list[list[_Row]] = [[]]
    for row in rows:
        if parts[-1] and _height([*parts[-1], row]) > room:
            parts.append([])
        parts[-1].append(row)
    ends = [len(rows) * page // len(parts) for page in range(len(parts) + 1)]
    even = [rows[start:end] for start, end in pairwise(ends)]
    if all(_height(part) <= room for part in even):
        parts = even
    return [TablePage(widths, [*head, *part], bool(head), table.prose) for part in parts]


def add_table(slide: Any, page: TablePage, box: Box) -> None:
    spare = (box.height - _height(page.rows)) / len(page.rows)
    table = slide.shapes.add_table(len(page.rows), len(page.widths), *box.lengths).table
    table.first_row, table.horz_banding = page.headed, False
    for column, width in zip(table.columns, page.widths, strict=True):
        column.width = Pt(width)
    for place, (made, row) in enumerate(zip(table.rows, page.rows, strict=True)):
        made.height = Pt(max(row.height, min(row.height + spare, _ROOMY_ROW)))
        plain = _HEAD if page.headed and not place else BAND if place % 2 else PAPER
        for at, cell in enumerate(made.cells):
            paint(cell.fill, row.cells[at].colour or plain)
            cell.vertical_anchor = MSO_ANCHOR.MIDDLE
            cell.margin_left = cell.margin_right = Pt(_PADDING)
            cell.margin_top = cell.margin_bottom = Pt(_PADDING / 2)
            write(cell.text_frame, [row.passages[at]])
            if at and not page.prose:
                cell.text_frame.paragraphs[0].alignment = PP_ALIGN.CENTER


def _height(rows: Sequence[_Row]) -> float:
    return sum(row.height for row in rows)


def _row(cells: Sequence[Cell], widths: Sequence[float], size: float, bold: bool = False) -> _Row:
    passages, height = [], 0.0
    for cell, width in zip(cells, widths, strict=True):
        ink = ink_on(cell.colour) if cell.colour and bold else MUTED if cell.muted else INK
        wanted = Passage(cell.text, size, ink, bold=bold, italic=cell.muted and not bold)
        passages += fitted([wanted], width - 2 * _PADDING, _TALLEST_CELL)
        height = max(height, passages[-1].height(width - 2 * _PADDING))
    return _Row(cells, passages, height + 2 * _PADDING)
