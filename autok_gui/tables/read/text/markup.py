"""The “Excel download” of many business systems: an HTML or XML table named .xls."""

import re
from collections.abc import Iterable
from html.parser import HTMLParser

import polars as pl

from autok_gui.progress import Progress
from autok_gui.tables.read import limits
from autok_gui.tables.read.appearance import Appearance, MergedCells

_START = re.compile(r"\s*<(?:\?xml|!doctype|html|head|meta|style|body|div|table)\b", re.IGNORECASE)
_PIECE = 50_000


def is_markup(text: str) -> bool:
    return bool(_START.match(text))


def markup_cells(blocks: Iterable[str], progress: Progress) -> tuple[pl.DataFrame, Appearance]:
    """The largest table in the document."""
    parser = _Tables()
    for block in blocks:
        for start in range(0, len(block), _PIECE):
            progress.check()
            parser.feed(block[start : start + _PIECE])
    tables = zip(parser.tables, parser.merges, strict=True)
    rows, merges = max(tables, key=lambda table: sum(map(len, table[0])), default=([], []))
    width = max((max(row, default=-1) + 1 for row in rows), default=0)
    limits.check_shape(len(rows), width)
    cells = pl.DataFrame(
        pl.Series(str(at), [row.get(at, "").strip() or None for row in rows], pl.String)
        for at in range(width)
    )
    return cells, Appearance(merges=tuple(merges))


class _Tables(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tables: list[list[dict[int, str]]] = []
        self.merges: list[list[MergedCells]] = []  # of each table
        self._cell: int | None = None
        self._next = 0
        self._covered_until: dict[int, int] = {}  # by column, the row where a tall cell ends

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "table":
            self.tables.append([])
            self.merges.append([])
            self._cell, self._covered_until = None, {}
        elif tag in ("tr", "row") and self.tables:
            self.tables[-1].append({})
            self._cell, self._next = None, 0
        elif tag in ("td", "th", "cell") and self.tables and self.tables[-1]:
            numbers = {key: int(text[:5]) for key, text in attrs if text and text.isdecimal()}
            self._open_cell(numbers)
        elif tag == "br":
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "cell", "data", "table"):
            self._cell = None

    def handle_data(self, data: str) -> None:
        if self._cell is not None:
            self.tables[-1][-1][self._cell] += data

    def _open_cell(self, numbers: dict[str, int]) -> None:
        row = len(self.tables[-1])
        at = max(numbers.get("ss:index", 0) - 1, self._next)
        while self._covered_until.get(at, 0) > row:
            at += 1
        self._cell = at
        self._next = at + numbers.get("colspan", 1) + numbers.get("ss:mergeacross", 0)
        limits.check_shape(row, self._next)
        height = numbers.get("rowspan", 1) + numbers.get("ss:mergedown", 0)
        self._covered_until |= dict.fromkeys(range(at, self._next), row + height)
        if height > 1 or self._next > at + 1:
            self.merges[-1].append(
                MergedCells(range(row - 1, row - 1 + height), range(at, self._next))
            )
        self.tables[-1][-1][at] = ""
