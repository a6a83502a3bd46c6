"""Give every row of a grid its role."""

from dataclasses import replace

import numpy as np
import polars as pl

from autok_gui.arrays import Bools, Ints
from autok_gui.notices import message
from autok_gui.progress import Progress
from autok_gui.tables.options import Role, UnreadableTable
from autok_gui.tables.read.grid import CellClass, CellGrid, blank_rows, row_text
from autok_gui.tables.read.layout.evidence import Evidence
from autok_gui.tables.read.layout.header import Body, find_header, sample_body
from autok_gui.tables.read.layout.names import header_names
from autok_gui.tables.read.layout.notes import heading_text, weigh_notes
from autok_gui.tables.read.layout.other_tables import other_table, repeated_headers
from autok_gui.tables.read.layout.survey_header import survey_header
from autok_gui.tables.read.text.ragged import check_commas_in_numbers, mend_long_rows

_ROLES = list(Role)
_MOST_GAPS = 5_000  # more are blank lines between all rows, not sections
_MOST_BLANK_LINES = 5  # between a heading and its rows


class RowRoles:
    def __init__(self, grid: CellGrid) -> None:
        self.grid = grid
        self.names: list[str] = []  # for each grid column; "" where it has none
        self.facts: dict[int, dict[str, str]] = {}  # fields of Column that the header gives
        self.evidence = Evidence(0)  # on the data rows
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
        body = sample_body(cells, rows)
        header = self._find_header(rows, body)
        self._roles[header.start : header.stop] = _ROLES.index(Role.HEADER)
        rows = self.rows(Role.DATA)
        self.mark(rows[rows < header.start], Role.TITLE)
        self.mark(rows[np.isin(rows, options.leave_out)], Role.CHOSEN)
        progress.check()
        self.mark(repeated_headers(cells, header), Role.REPEATED_HEADER)
        self.mark(other_table(cells, self.rows(Role.DATA), body), Role.OTHER_TABLE)
        if len(rows := self.rows(Role.DATA)):
            self.evidence = Evidence(len(rows))
            weigh_notes(self.evidence, cells, rows, body)
            self.leave_out(self.evidence.left_out, Role.NOTE)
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

    def leave_out(self, marks: Bools, role: Role) -> None:
        """`marks` has one for each data row."""
        rows = self.rows(Role.DATA)
        self.mark(rows[marks], role)
        self.evidence.narrow(self._roles[rows] == _ROLES.index(Role.DATA))

    def data(self, frame: pl.DataFrame) -> pl.DataFrame:
        """The data rows of a frame shaped like the grid; without a copy if they are adjacent."""
        rows = self.rows(Role.DATA)
        if len(rows) and rows[-1] - rows[0] + 1 == len(rows):
            return frame.slice(int(rows[0]), len(rows))
        return frame.filter(self._roles == _ROLES.index(Role.DATA))

    def doubtful(self) -> Ints:
        """Rows that are kept on too little evidence against them, and not by the user's choice."""
        rows = self.rows(Role.DATA)[np.flatnonzero(self.evidence.doubtful)]
        return np.setdiff1d(rows, np.array(self.grid.options.put_back, int))

    def hidden(self) -> Bools:
        """Which data rows are hidden in the workbook."""
        return np.isin(self.rows(Role.DATA), list(self.grid.appearance.hidden_rows), kind="sort")

    def role_of(self, row: int) -> Role:
        return _ROLES[int(self._roles[row])]

    def gaps(self) -> dict[int, str]:
        """The data rows that follow a blank line or a note, by position, with any heading."""
        rows, start = self.rows(Role.DATA), self.grid.options.first_row or 0
        before = np.concatenate([[start - 1], rows[:-1]])
        found = {}
        for position in np.flatnonzero(rows - before > 1)[:_MOST_GAPS].tolist():
            between = range(before[position] + 1, rows[position])[-_MOST_BLANK_LINES:]
            notes = [row for row in between if self.role_of(row) == Role.NOTE]
            if notes or Role.BLANK in map(self.role_of, between):
                found[position] = heading_text(self.shown_text(notes[-1])) if notes else ""
        return found

    def shown_text(self, row: int) -> list[str]:
        """A row's filled cells, without those of hidden columns."""
        cells, hidden = row_text(self.grid.cells, row), self.grid.appearance.hidden_columns
        return [cell for at, cell in enumerate(cells) if cell and at not in hidden]

    def _find_header(self, rows: Ints, body: Body) -> range:
        options = self.grid.options
        if options.first_row is not None:
            rows = rows[rows >= min(options.first_row, rows[-1])]
        survey = survey_header(self.grid.cells, int(rows[0]))
        first, count = (
            (int(rows[0]), survey.height) if survey else find_header(self.grid, rows, body)
        )
        if options.first_row is not None:
            first, count = options.first_row, count and first + count - options.first_row
        count = count if options.header_rows is None else options.header_rows
        self.grid = replace(self.grid, options=replace(options, first_row=first, header_rows=count))
        header = range(self.grid.cells.height)[first : first + count]
        if survey and header == range(rows[0], rows[0] + survey.height):
            self.names, self.facts = survey.names, survey.facts
        else:
            self.names = header_names(self.grid, header)
        return header

    def _width(self, header: range) -> int:
        widths = self.grid.widths
        return max(widths[header.start : header.stop], default=int(np.median(widths)))

    def _shift_names_past_row_names(self, width: int, classes: Ints) -> None:
        """R writes a name before each row, and no header cell above those names."""
        if self.grid.cells.width <= width or not self.grid.options.header_rows:
            return
        first = self.data(self.grid.cells).to_series(0).head(1000)
        counts = first.to_list() == [str(n + 1) for n in range(len(first))]
        names = (classes[:, 0] == CellClass.TEXT).all() and (
            classes[:, width] == CellClass.NUMBER
        ).any()
        all_longer = (classes[:, width] != CellClass.BLANK).mean() > 0.9
        if all_longer and (counts or names) and first.is_unique().all():
            self.names = ["", *self.names[:-1]]
