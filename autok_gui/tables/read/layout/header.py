"""Where the table starts in a grid, and what its columns are called."""

import re
from dataclasses import dataclass

import numpy as np
import polars as pl

from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.tables.columns.cells import spread
from autok_gui.tables.read.grid import CellClass, CellGrid, classify, row_text, shape_of
from autok_gui.tables.read.layout.names import joined_names

_HEAD_ROWS = 120
_LOOK_AHEAD = 40
_MOST_HEADER_ROWS = 4
_FIRST_YEAR = 1800
_NOTED_YEAR = re.compile(r"^((?:19|20)[0-9]{2}) ?(?:[(\[].*[)\]]|[*pe]+\)?)$")  # 2021 [YR2021]
_SENTENCE = 4  # words
_PROMPT = re.compile(r"[?:？]|^(?:Q\d|Please|Tell|Describe|Any)|(?i:comments|feedback)|세요|십시오")
_UNIT = re.compile(
    r"[(\[].*[)\]]|[%°$€£₩#].?|[mckµ]?[gmlsL][²³23]?|[명원개건세회점]|years?|days?|USD|EUR"
)


@dataclass(frozen=True, eq=False)
class Body:
    """What the ordinary rows of a grid look like, judged by a sample."""

    sample: pl.DataFrame
    classes: Ints
    values: Bools  # for each column: does it hold numbers or dates?
    used: Bools  # for each column: is it usually filled?
    filled: int  # cells in a usual row


def sample_body(cells: pl.DataFrame, rows: Ints) -> Body:
    """`rows` are those that are not blank."""
    sample = cells[rows[spread(len(rows), max(30, min(300, 30_000 // cells.width)))]]
    classes = classify(sample)
    counts = (classes != CellClass.BLANK).sum(axis=1)
    filled = int(np.quantile(counts, 0.7, method="higher"))
    ordinary = counts > filled / 2
    if ordinary.sum() > 1:
        ordinary[ordinary.argmax()] = False  # probably the header
    classes = classes[ordinary]
    values = (classes >= CellClass.NUMBER).sum(axis=0) > (classes == CellClass.TEXT).sum(axis=0)
    used = (classes != CellClass.BLANK).mean(axis=0) >= 0.5
    return Body(sample.filter(ordinary), classes, values, used, filled)


def find_header(grid: CellGrid, rows: Ints, body: Body) -> tuple[int, int]:
    """The table's first row, and how many rows its header has."""
    head = _Head(grid, rows[:_HEAD_ROWS], body)
    bottom, first_data = head.above_values() if _has_figures(body) else head.above_words()
    if bottom is None:
        return int(rows[first_data]), 0
    top = bottom
    while head.merged_down[bottom] and bottom - top + 1 < _MOST_HEADER_ROWS:
        bottom += 1
    if bottom + 2 < len(head.rows) and head.holds_no_units(bottom + 1):
        bottom += 1
    while top > 0 and bottom - top + 1 < _MOST_HEADER_ROWS and head.joins_header(top - 1, bottom):
        top -= 1
    return int(rows[top]), int(rows[bottom] - rows[top]) + 1


def _has_figures(body: Body) -> bool:
    """In a list of addresses, only the postcodes look like numbers, and many of them do not."""
    words = (body.classes[:, body.values] == CellClass.TEXT).sum(axis=0)
    are_codes = (words > max(_MOST_HEADER_ROWS, len(body.classes) / 10)).all()
    return bool(body.values.any() and not (are_codes and len(words) <= body.used.sum() / 4))


class _Head:
    """The first rows that are not blank. Positions here count only those."""

    def __init__(self, grid: CellGrid, rows: Ints, body: Body) -> None:
        self.rows, self.body = rows, body
        self.cells = grid.cells[rows]
        self.classes = classify(self.cells)
        self.filled = (self.classes != CellClass.BLANK).sum(axis=1)
        in_values = self.classes[:, body.values]
        self.numbers = (in_values >= CellClass.NUMBER).sum(axis=1)
        self.words = (in_values == CellClass.TEXT).sum(axis=1)
        self.reach = rows + 1  # the row under the tallest merged cell that each is part of
        for tall, columns in grid.appearance.merges:
            in_table = body.used[columns.start : columns.start + 1].any()
            if in_table and tall.start < rows[-1] and len(tall) <= _MOST_HEADER_ROWS:
                self.reach[(rows >= tall.start) & (self.reach < tall.stop)] = tall.stop
        self.merged_down = np.append(self.reach[:-1] > rows[1:], False)

    def above_values(self) -> tuple[int | None, int]:
        """The header's last row, if there is one, and the first row of data."""
        names: list[int] = []
        for at in range(len(self.rows)):
            first = not any(self._is_wide(row) for row in names)
            if not first and names[-1] == at - 1 and self._is_data_in_words(at):
                return at - 1, at
            if self._is_names(at, first):
                names.append(at)
            elif self._is_data(at) and not self._header_follows(at, bool(names)):
                wide = [row for row in names if self._is_wide(row)]
                if wide and names[-1] == wide[-1] + 1 and self._completes(names[-1]):
                    return names[-1], at
                while at and self._is_unfinished(at - 1):
                    at -= 1
                return (wide[-1] if wide else self._lone_header(at)), at
        return (names[0] if names else None), 0

    def above_words(self) -> tuple[int | None, int]:
        """Without numbers, a header is known by its cells not turning up again below."""
        cornered = self.classes[:, self.body.used.argmax()] == CellClass.BLANK
        least = max(self.body.filled - 1, min(self.body.filled, 2))
        wide = int((self.filled + cornered >= least).argmax())
        if self._is_remark(wide):
            return None, wide
        if not self._recurs(wide):
            return wide, wide
        # Lists such as baskets differ in length, and a short one is no title.
        known = {cell for row in self.body.sample.rows() for cell in row} - {None, ""}
        return None, next((at for at in range(wide) if known & {*self.cells.row(at)}), wide)

    def joins_header(self, at: int, bottom: int) -> bool:
        """Is the row above the header a part of it, and not a title?"""
        gap = self.rows[at + 1] - self.rows[at] - 1
        if gap >= _MOST_HEADER_ROWS - 1:
            return False
        upper = row_text(self.cells, at)
        filled = [cell for cell in upper if cell]
        if any(cell.endswith(":") for cell in filled) or filled[0].startswith("#"):
            return False
        if len(filled) == 1 and (upper[int(self.body.used.argmax())] or ":" in filled[0]):
            return False
        below = [row_text(self.cells, row) for row in range(at + 1, bottom + 1)]
        names = [
            name for name, used in zip(joined_names(below), self.body.used, strict=True) if used
        ]
        above = [cell for cell, used in zip(upper, self.body.used, strict=True) if used]
        named = [name for name in names if name]
        if gap:  # cells merged down a tall header leave rows of it empty
            completed = sum(
                bool(cell) and not name for cell, name in zip(above, names, strict=True)
            )
            whole = all(cell or name for cell, name in zip(above, names, strict=True))
            bridged = self.reach[at] >= self.rows[at + 1]
            return bool(bridged or (completed > 1 and whole and not self.numbers[at]))
        return (
            self.merged_down[at]
            or self._same_label(at, at + 1)
            or any(cell and not name for cell, name in zip(above, names, strict=True))
            or len(set(named)) < len(named)
            or sum(bool(_UNIT.fullmatch(name)) for name in named) > len(named) / 2
            or (all(above) and len(above) > 2 and not self.numbers[at])
        )

    def _is_remark(self, at: int) -> bool:
        """A bare list of comments starts with one, unless a question heads it."""
        if self.body.filled > 1:
            return False
        text = " ".join(row_text(self.cells, at)).strip()
        below = [" ".join(filter(None, row)) for row in self.body.sample.rows()]
        prompts = sum(bool(_PROMPT.search(each)) for each in below)
        stands_out = _PROMPT.search(text) and prompts < len(below) / 5
        is_prose = sum(len(each.split()) >= _SENTENCE for each in below) > len(below) / 3
        return is_prose and len(text.split()) >= _SENTENCE and not stands_out

    def _is_wide(self, at: int) -> bool:
        return bool(self.filled[at] >= max(self.body.filled / 2, min(self.body.filled, 2)))

    def _is_data(self, at: int) -> bool:
        return bool(self.numbers[at]) and self._is_wide(at)

    def _is_unfinished(self, at: int) -> bool:
        """A row of few cells, such as an abandoned response. A title would be in the first."""
        has_label = self.classes[at, int(self.body.used.argmax())] != CellClass.BLANK
        return bool(self.numbers[at] and not self.words[at] and not has_label)

    def holds_no_units(self, at: int) -> bool:
        """A row of units may have nothing but dashes."""
        return self._completes(at) and set(row_text(self.cells, at)) <= {"", "-", "–", "[-]", "(-)"}

    def _is_data_in_words(self, at: int) -> bool:
        """Under a whole header, “S-001, pending, pending” is a row and not more of the header."""
        labels = np.flatnonzero(self.body.used & ~self.body.values)
        above, row = row_text(self.cells, at - 1), row_text(self.cells, at)
        if (
            not len(labels)
            or len({*above} - {""}) < self.body.filled
            or self._same_label(at - 1, at)
        ):
            return False
        shape = shape_of(row[labels[0]])
        usual = [shape_of((cell or "").strip()) for cell in self.body.sample[:, int(labels[0])]]
        words = [row[place] for place in np.flatnonzero(self.body.values)]
        alike = len(words) > 1 and len(set(words)) == 1 and not _UNIT.fullmatch(words[0])
        return usual.count(shape) > len(usual) / 2 and (alike or "9" in shape)

    def _same_label(self, at: int, other: int) -> bool:
        """A merged corner cell is often written out in every row of the header."""
        place = int(self.body.used.argmax())
        label = self.cells[at, place]
        return bool(self.classes[at, place] == CellClass.TEXT and label == self.cells[other, place])

    def _completes(self, at: int) -> bool:
        """A sparse second header row, such as one unit."""
        return not self.classes[at, int(self.body.used.argmax())]

    def _lone_header(self, at: int) -> int | None:
        """Names such as “x” or “Na” look like missing values, and a saved index has no name."""
        if not at:
            return None
        named = (self.classes[at - 1] != CellClass.BLANK)[self.body.used]
        corner = not named[0] and named[1:].all() and not self.numbers[at - 1]
        return at - 1 if named.all() or (corner and not self._recurs(at - 1)) else None

    def _recurs(self, at: int) -> bool:
        row = self.cells.row(at)
        others = [other for other in self.body.sample.rows() if other != row]
        # A ticked option repeats its column's name, and is all that the column holds.
        columns = ({*cells} - {None, ""} for cells in zip(*others, strict=True))
        below = {cell for cells in columns if len(cells) > 1 for cell in cells}
        again = sum(cell in below for cell in row)
        return bool(again >= self.filled[at] / 2)

    def _is_names(self, at: int, first: bool) -> bool:
        if self.words[at] and self.words[at] >= self.numbers[at]:
            # Under a header, a row with a word or two among its numbers is data.
            return first or not self.numbers[at] or self._is_series(at)
        return self._is_series(at, strict=not first, shortest=1 if first else 2)

    def _is_series(self, at: int, strict: bool = False, shortest: int = 2) -> bool:
        """Names that are numbers or dates: 2019, 2020, 2021 or 0, 1, 2."""
        numeric = (self.body.classes == CellClass.NUMBER).mean(axis=0) > 0.5
        dates = (self.classes[at, numeric] == CellClass.DATE).sum()
        if dates >= max(2, numeric.sum() / 2):
            return True
        row = [_NOTED_YEAR.sub(r"\1", cell) for cell in row_text(self.cells, at)]
        places = [n for n in np.flatnonzero(numeric) if self.classes[at, n] == CellClass.NUMBER]
        series = pl.Series([row[n] for n in places], dtype=pl.String).cast(pl.Float64, strict=False)
        if len(places) < min(shortest + (numeric.sum() > 1), 2) or series.has_nulls():
            return False
        values, steps = series.to_numpy(), np.diff(series.to_numpy())
        years = (
            (values >= _FIRST_YEAR) & (values <= 2100) & (values % 1 == 0)
        ).all() and steps.all()
        even = not strict and len(steps) > 0 and np.ptp(steps) < 0.02 * np.abs(steps).min()
        if even and len(values) > 7:  # such as wavelengths
            return True
        counted = even and steps[0] > 0 and not (values % 1).any()
        return bool(years or counted) and bool(
            self.words[at] or self._unlike_body(at, places, values)
        )

    def _unlike_body(self, at: int, places: list[np.intp], values: Floats) -> bool:
        """Are these whole numbers out of keeping with the columns below them?"""
        unlike = 0
        for place, value in zip(places[:20], values, strict=False):
            below = self.cells.to_series(int(place)).slice(at + 1).drop_nulls().str.strip_chars()
            whole = below.cast(pl.Int64, strict=False).drop_nulls().to_numpy()
            near = np.abs(whole - value) <= (30 if value >= _FIRST_YEAR else 0)
            in_range = len(whole) and value < _FIRST_YEAR and whole.min() <= value <= whole.max()
            unlike += len(whole) < len(below) / 2 or not (in_range or near.sum() > len(whole) / 2)
        return unlike > len(places[:20]) * 0.7

    def _header_follows(self, at: int, after_names: bool) -> bool:
        """Lines such as “Rows, 60” can come before the header."""
        for later in range(at + 1, min(at + _LOOK_AHEAD, len(self.rows) - 1)):
            wider = self.filled[later] > self.filled[0 if after_names else at : later].max()
            names = self.words[later] > self.numbers[later] or (
                wider and self._is_series(later, strict=True)
            )
            if names and self._is_wide(later):
                apart = self.rows[later] > self.rows[later - 1] + 1
                merged = later - at < _MOST_HEADER_ROWS and self._same_label(at, later)
                mostly_below = later - at < len(self.rows) - later
                if mostly_below and (wider or ((apart or merged) and not after_names)):
                    return True
        return False
