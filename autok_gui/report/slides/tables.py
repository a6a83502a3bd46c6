"""A table as PowerPoint's own: on one slide if it can be read there, or else over several."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.util import Pt

from autok_gui.analysis.palette import ink_on
from autok_gui.charts.description import Cell
from autok_gui.report.document import DataTable
from autok_gui.report.slides.drawingml import describe, rule_rows
from autok_gui.report.slides.text import (
    QUIET,
    Box,
    Passage,
    add_rectangle,
    ems,
    fitted,
    height_of,
    paint,
    write,
)

_SIZES = (15, 14, 13, 12, 11, 10, 9)
_SIZE_OVER_SLIDES = 11
_ACROSS, _DOWN = 6.0, 3.0  # a cell's padding
_TALLEST_CELL, _ROOMY_ROW, _BAR = 110.0, 76, 14.0


@dataclass(frozen=True)
class _Row:
    cells: Sequence[Cell]
    passages: Sequence[Sequence[Passage]]
    height: float


@dataclass(frozen=True)
class TablePage:
    table: DataTable
    head: Sequence[_Row]  # one, or none
    rows: Sequence[_Row]


def table_pages(table: DataTable, box: Box) -> list[TablePage]:
    for size in _SIZES:
        page = _laid_out(table, box, size)
        if _height([*page.head, *page.rows]) <= box.height:
            return [page]
    page = _laid_out(table, box, _SIZE_OVER_SLIDES)
    count, room = len(page.rows), box.height - _height(page.head)
    for pages in range(2, count + 2):  # as few as hold the rows, equally full
        ends = [count * each // pages for each in range(pages + 1)]
        parts = [page.rows[start:end] for start, end in pairwise(ends) if end > start]
        if all(_height(part) <= room for part in parts):
            break
    return [replace(page, rows=part) for part in parts]


def add_table(slide: Any, page: TablePage, box: Box, title: str) -> None:
    rows, widths = [*page.head, *page.rows], _widths(page.table, box)
    heights = [*(row.height for row in page.head), *_evened(page, box)]
    frame = slide.shapes.add_table(len(rows), len(widths), *box.lengths)
    table = frame.table
    table.first_row, table.horz_banding = bool(page.head), False
    for column, width in zip(table.columns, widths, strict=True):
        column.width = Pt(width * box.unit)
    for place, (made, row) in enumerate(zip(table.rows, rows, strict=True)):
        made.height = Pt(heights[place] * box.unit)
        for at, (target, cell) in enumerate(zip(made.cells, row.cells, strict=True)):
            _fill(target, cell, row.passages[at], box.unit)
            for paragraph in target.text_frame.paragraphs if at and not page.table.prose else ():
                paragraph.alignment = PP_ALIGN.CENTER
            if cell.bar:
                figures = (passage for each in page.rows for passage in each.passages[at])
                widest = max(ems(passage.text) * passage.size for passage in figures)
                figure = 2 * _ACROSS + 1.1 * widest
                top = box.top + sum(heights[:place]) + (heights[place] - _BAR) / 2
                length = max(1, cell.bar * (widths[at] - figure - 2 * _ACROSS))
                bar = Box(box.left + sum(widths[:at]) + figure, top, length, _BAR, box.unit)
                describe(add_rectangle(slide, bar, cell.ink), cell.text, cell.text)
    rule_rows(frame, bool(page.head))
    describe(frame, title, title)


def _evened(page: TablePage, box: Box) -> list[float]:
    """The spare height goes to the shortest rows, up to a roomy one's."""
    room = box.height - _height(page.head)
    tried = ([max(row.height, least) for row in page.rows] for least in range(_ROOMY_ROW, -1, -1))
    return next((each for each in tried if sum(each) <= room), [row.height for row in page.rows])


def _fill(target: Any, cell: Cell, passages: Sequence[Passage], unit: float) -> None:
    if cell.colour:
        paint(target.fill, cell.colour)
    target.vertical_anchor = MSO_ANCHOR.MIDDLE
    target.margin_left = target.margin_right = Pt(_ACROSS * unit)
    target.margin_top = target.margin_bottom = Pt(_DOWN * unit)
    write(target.text_frame, passages, unit)


def _laid_out(table: DataTable, box: Box, size: float) -> TablePage:
    widths = [width - 2 * _ACROSS for width in _widths(table, box)]
    head = [replace(cell, bold=True) for cell in table.head]
    heads = [_row(head, widths, size - 1)] if head else []
    return TablePage(table, heads, [_row(row, widths, size) for row in table.rows])


def _widths(table: DataTable, box: Box) -> list[float]:
    return [box.width * width / sum(table.widths) for width in table.widths]


def _height(rows: Sequence[_Row]) -> float:
    return sum(row.height for row in rows)


def _row(cells: Sequence[Cell], widths: Sequence[float], size: float) -> _Row:
    passages = []
    for cell, width in zip(cells, widths, strict=True):
        ink = ink_on(cell.colour) if cell.colour else QUIET if cell.muted else ""
        marker = cell.ink if cell.bar is None else ""
        lines = [Passage(cell.text, size, ink, cell.bold, marker=marker)]
        below = (0.85 * size, QUIET) if cell.bold else (size, ink)
        lines += [Passage(line, *below, gap=0 if cell.bold else 2) for line in cell.below]
        passages.append(fitted(lines, width, _TALLEST_CELL))
    return _Row(cells, passages, max(map(height_of, passages, widths)) + 2 * _DOWN)
