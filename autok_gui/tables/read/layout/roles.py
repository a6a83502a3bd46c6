"""Give every row of a grid its role, and tell the user about those that are left out."""

from dataclasses import replace

import numpy as np
import polars as pl

from autok_gui.arrays import Ints
from autok_gui.notices import Message, counted, message
from autok_gui.progress import Progress
from autok_gui.tables.options import Outline, Role, SourceRow, UnreadableTable
from autok_gui.tables.read.grid import Cell, CellGrid, blank_rows, row_text
from autok_gui.tables.read.layout.header import find_header, header_names, survey
from autok_gui.tables.read.layout.left_out import find_strays
from autok_gui.tables.read.text.ragged import check_commas_in_numbers, mend_long_rows

_ROLES = list(Role)
PREVIEW_ROWS, PREVIEW_COLUMNS = 60, 30
_SHOWN_LAST, _SHOWN_LEFT_OUT = 10, 40
_LISTED_ROWS = 5


class RowRoles:
    def __init__(self, grid: CellGrid) -> None:
        self.grid = grid
        self.names: list[str] = []  # for each grid column; "" where it has none
        self._roles = np.zeros(grid.cells.height, np.int8)

    def find_table(self, progress: Progress) -> None:
        """Everything but totals, which are known by their numbers."""
        cells, options = self.grid.cells, self.grid.options
        if cells.width:
            self.mark(blank_rows(cells), Role.BLANK)
        rows = self.rows(Role.DATA)
        if not len(rows):
            raise UnreadableTable(
                message(
                    "empty_file", "There is nothing in this table. Choose another file or sheet."
                )
            )
        progress.check()
        body = survey(cells, rows)
        if options.first_row is not None:
            rows = rows[rows >= min(options.first_row, rows[-1])]
        first, count = find_header(cells, rows, body)
        if options.first_row is not None:
            first, count = options.first_row, count and first + count - options.first_row
        count = count if options.header_rows is None else options.header_rows
        header = range(min(first, cells.height), min(first + count, cells.height))
        self.grid = replace(self.grid, options=replace(options, first_row=first, header_rows=count))
        self._roles[header.start : header.stop] = _ROLES.index(Role.HEADER)
        rows = self.rows(Role.DATA)
        self.mark(rows[rows < first], Role.TITLE)
        self.mark(rows[np.isin(rows, options.leave_out)], Role.CHOSEN)
        progress.check()
        for role, strays in find_strays(cells, self.rows(Role.DATA), header, body).items():
            self.mark(strays, role)
        self.names = header_names(cells, first, count)
        if self.grid.widths:
            width = self._width(header)
            check_commas_in_numbers(self.grid, self.rows(Role.DATA), width)
            self.grid = mend_long_rows(self.grid, self.rows(Role.DATA), width, progress)
            self._shift_names_past_row_names(width, body.classes)

    def rows(self, role: Role) -> Ints:
        return np.flatnonzero(self._roles == _ROLES.index(role))

    def mark(self, rows: Ints, role: Role) -> None:
        """Leave rows out, except those that the user has put back."""
        if role != Role.BLANK:
            rows = rows[~np.isin(rows, self.grid.options.put_back)]
        self._roles[rows] = _ROLES.index(role)

    def data(self, frame: pl.DataFrame) -> pl.DataFrame:
        """The data rows of a frame shaped like the grid; without a copy if they are adjacent."""
        rows = self.rows(Role.DATA)
        if len(rows) and rows[-1] - rows[0] + 1 == len(rows):
            return frame.slice(int(rows[0]), len(rows))
        return frame.filter(self._roles == _ROLES.index(Role.DATA))

    def outline(self) -> Outline:
        cells, count = self.grid.cells[:, :PREVIEW_COLUMNS], len(self._roles)
        start = self.grid.options.first_row or 0
        shown = {*range(PREVIEW_ROWS), *range(start, start + PREVIEW_ROWS)}
        if self.grid.complete:
            shown |= {*range(count - _SHOWN_LAST, count)}
        for role in set(Role) - {Role.DATA, Role.BLANK}:
            shown |= {*self.rows(role)[:_SHOWN_LEFT_OUT].tolist()}
        numbers = sorted(n for n in shown | {*self.grid.options.put_back} if 0 <= n < count)
        rows = (
            tuple(
                SourceRow(n, _ROLES[self._roles[n]], tuple((cell or "")[:200] for cell in row))
                for n, row in zip(numbers, cells[numbers].rows(), strict=True)
            )
            if numbers
            else ()
        )
        return Outline(self.grid.options, self.grid.sheets, rows, self.grid.complete)

    def notices(self) -> list[Message]:
        found = []
        data = self.rows(Role.DATA)
        for role in _ROLES[2:]:
            rows = self.rows(role)
            if role == Role.BLANK:
                rows = rows[(rows > data[0]) & (rows < data[-1])]
            if len(rows):
                text = " ".join(filter(None, row_text(self.grid.cells, rows[0])))
                listed = tuple(str(row + 1) for row in rows[:_LISTED_ROWS])
                where = ", ".join(listed) + ("…" if len(rows) > _LISTED_ROWS else "")
                found.append(_left_out(role, len(rows), where, _shortened(text)))
        header = self.rows(Role.HEADER)
        if len(header) > 1:
            found.append(
                message(
                    "joined_header",
                    "The column names were put together from rows {first} to {last} of the file.",
                    first=int(header[0]) + 1,
                    last=int(header[-1]) + 1,
                )
            )
        if not self.grid.options.header_rows:
            found.append(
                message("no_header", "The table has no row of names, so its columns are numbered.")
            )
        return found

    def _width(self, header: range) -> int:
        widths = self.grid.widths
        return max(widths[header.start : header.stop], default=int(np.median(widths)))

    def _shift_names_past_row_names(self, width: int, classes: Ints) -> None:
        """R writes a name before each row, and no header cell above those names."""
        if self.grid.cells.width <= width or not self.grid.options.header_rows:
            return
        first = self.data(self.grid.cells).to_series(0).head(1000)
        counts = first.to_list() == [str(n + 1) for n in range(len(first))]
        names = (classes[:, 0] == Cell.TEXT).all() and (classes[:, width] == Cell.NUMBER).any()
        all_longer = (classes[:, width] != Cell.BLANK).mean() > 0.9
        if all_longer and (counts or names) and first.is_unique().all():
            self.names = ["", *self.names[:-1]]


def _shortened(text: str) -> str:
    return text if len(text) <= 50 else text[:49] + "…"


def _left_out(role: Role, n: int, rows: str, text: str) -> Message:
    notices = {
        Role.BLANK: counted(
            "blank_rows",
            "Row {rows} of the file is blank and was skipped.",
            "{n} blank rows were skipped (rows {rows} of the file).",
            n,
        ),
        Role.TITLE: counted(
            "title_rows",
            "Row {rows} of the file is above the table and was left out: “{text}”.",
            "{n} rows above the table were left out (rows {rows} of the file), "
            "starting with “{text}”.",
            n,
        ),
        Role.REPEATED_HEADER: counted(
            "repeated_headers",
            "Row {rows} of the file repeats the heading and was left out.",
            "{n} rows that repeat the heading were left out (rows {rows} of the file).",
            n,
        ),
        Role.TOTAL: counted(
            "total_rows",
            "Row {rows} of the file is a total or summary and was left out: “{text}”.",
            "{n} total or summary rows were left out (rows {rows} of the file), "
            "starting with “{text}”.",
            n,
        ),
        Role.NOTE: counted(
            "note_rows",
            "Row {rows} of the file is a note and was left out: “{text}”.",
            "{n} rows of notes were left out (rows {rows} of the file), starting with “{text}”.",
            n,
        ),
        Role.OTHER_TABLE: counted(
            "other_table",
            "Row {rows} of the file belongs to another table and was left out: “{text}”.",
            "{n} rows of another table were left out (rows {rows} of the file), "
            "starting with “{text}”.",
            n,
        ),
        Role.CHOSEN: counted(
            "chosen_rows",
            "You left out row {rows} of the file.",
            "You left out {n} rows (rows {rows} of the file).",
            n,
        ),
    }
    return replace(notices[role], values={"n": n, "rows": rows, "text": text})
