"""Rows under the header that are not data: repeated headers, notes and further tables."""

import re

import numpy as np
import polars as pl

from autok_gui.arrays import Bools, Ints
from autok_gui.tables.options import Role
from autok_gui.tables.read.grid import CellClass, classify, is_blank, row_text, shape_of
from autok_gui.tables.read.layout.header import Body

_NOTE_START = (
    r"(?i)^(?:[#*※†©]|//|[-=_]{3,}|\(?\d+\) |\(?\d[\d,]* (?:rows?|records?)\b|page \d|end of\b"
    r"|(?:printed|generated|exported|created|downloaded|last updated|copyright)\b"
    r"|(?:sources?|notes?|rows|records|quelle|источник|주\d*|자료|출처|단위|비고|참고)\s*[:)：])"
)
_HEADING_STYLE = r"^[^\p{Ll}]*\p{Lu}{4}[^\p{Ll}]*$|:$"  # EUROPE or Europe:, but not USA
_TAIL_ROWS = 60
_MOST_SUSPECTS = 20_000


def find_strays(cells: pl.DataFrame, rows: Ints, header: range, body: Body) -> dict[Role, Ints]:
    """`rows` are those under the header that are not blank."""
    repeated = _repeats(cells, header)
    repeated = repeated[np.isin(repeated, rows, kind="table")]
    rows = _without(rows, repeated)
    other = rows[_other_table_start(cells, rows, body) :]
    rows = rows[: len(rows) - len(other)]
    notes = np.union1d(_notes(cells, rows, body), _footer(cells, rows, body))
    notes = np.union1d(notes, _headings(cells, _without(rows, notes), body))
    return {Role.REPEATED_HEADER: repeated, Role.OTHER_TABLE: other, Role.NOTE: notes}


def heading_text(note: list[str]) -> str:
    """The name of the section that a note's cells head; "" for a comment, rule or source."""
    if len(note) != 1 or re.match(_NOTE_START, note[0]):
        return ""
    return note[0].rstrip(": ")


def _without(rows: Ints, others: Ints) -> Ints:
    return np.delete(rows, np.searchsorted(rows, others)) if len(others) else rows


def _repeats(cells: pl.DataFrame, header: range) -> Ints:
    """Rows that repeat the header or a title, as in files that were joined or paged."""
    found = [np.empty(0, np.int64)]
    for row in range(max(header.start - 5, 0), header.stop):
        wanted = sorted(enumerate(row_text(cells, row)), key=lambda pair: not pair[1])
        if not wanted[0][1]:
            continue
        rows = cells.to_series(wanted[0][0]).str.contains(wanted[0][1], literal=True).arg_true()
        for place, name in wanted[:30]:
            seen = cells.to_series(place).gather(rows).str.strip_chars(" \ufeff").fill_null("")
            rows = rows.filter(seen == name)
        found.append(rows.to_numpy().astype(np.int64))
    return np.unique(np.concatenate(found))


def _other_table_start(cells: pl.DataFrame, rows: Ints, body: Body) -> int:
    """A gap, perhaps a title, then new names where numbers belong, with numbers under them."""
    after_gaps = np.flatnonzero(np.diff(rows) > 1)[:100] + 1
    after_gaps = after_gaps[after_gaps > 2]
    if not len(after_gaps) or not body.values.any():
        return len(rows)
    following = np.minimum(after_gaps[:, None] + np.arange(3), len(rows) - 1)
    classes = classify(cells[rows[following.ravel()]]).reshape(len(after_gaps), 3, -1)
    filled = (classes != CellClass.BLANK).sum(axis=2)
    numbers = (classes >= CellClass.NUMBER).sum(axis=2) > 0
    names = (classes[:, :, body.values] == CellClass.TEXT).any(axis=2) & ~numbers & (filled > 1)
    starts = (names[:, 0] & numbers[:, 1]) | ((filled[:, 0] == 1) & names[:, 1] & numbers[:, 2])
    return int(after_gaps[starts.argmax()]) if starts.any() else len(rows)


def _notes(cells: pl.DataFrame, rows: Ints, body: Body) -> Ints:
    """Comments, rules and section headings anywhere in the table."""
    place = int(body.used.argmax())
    first = cells.to_series(place)
    suspect = first.str.contains(r"^\s*(?:#|//|[-=_]{3})").fill_null(False)
    if body.filled > 1:
        others = [column for column in cells if column.name != first.name]
        fullest = sorted(others, key=pl.Series.null_count)[:2]
        suspect |= is_blank(fullest[0]) & fullest[-1].is_null()
    suspects = suspect.arg_true().to_numpy().astype(np.int64)
    suspects = suspects[np.isin(suspects, rows, kind="table")][: _MOST_SUSPECTS * 10 // cells.width]
    return suspects[_are_notes(cells[suspects], body, at_end=False)] if len(suspects) else suspects


def _headings(cells: pl.DataFrame, rows: Ints, body: Body) -> Ints:
    """A lone name is a heading if every block of rows starts with one."""
    starts = np.flatnonzero(np.diff(rows[:-1], prepend=-2) > 1)
    if not 1 < len(starts) < min(len(rows) / 3, _MOST_SUSPECTS / cells.width) or body.filled < 2:
        return rows[:0]
    first, second = (classify(cells[rows[starts + down]]) for down in (0, 1))
    lone = ((first != CellClass.BLANK).sum(axis=1) == 1) & (
        (second != CellClass.BLANK).sum(axis=1) > 1
    )
    return rows[starts] if lone.all() else rows[:0]


def _footer(cells: pl.DataFrame, rows: Ints, body: Body) -> Ints:
    """Notes at the end, which may follow a gap and may have been split at their commas."""
    tail = rows[-_TAIL_ROWS:]
    if len(tail) < 2:
        return tail[:0]
    classes = classify(cells[tail])
    notes = _are_notes(cells[tail], body, at_end=True)
    sparse = (classes != CellClass.BLANK).sum(axis=1) <= body.filled / 2
    if body.values.any():
        sparse |= ~(classes[:, body.values] >= CellClass.NUMBER).any(axis=1)
    start = len(tail)
    while start > 1 and (notes[start - 1] or sparse[start - 1]):
        start -= 1
    after_gap = np.concatenate([[False], np.diff(tail) > 1])
    if after_gap.mean() > 0.3:  # a blank line after every row
        after_gap[:] = False
    return tail[start:][np.logical_or.accumulate((notes | after_gap)[start:])]


def _are_notes(part: pl.DataFrame, body: Body, at_end: bool) -> Bools:
    """A row with only a name in it is data, if the name is like the others in its column."""
    classes = classify(part)
    filled = (classes != CellClass.BLANK).sum(axis=1)
    place = (classes != CellClass.BLANK).argmax(axis=1)
    in_values = classes[:, body.values]
    numbers = (in_values >= CellClass.NUMBER).sum(axis=1)
    full = (filled >= body.filled) & ~(in_values == CellClass.TEXT).any(axis=1)
    notes = np.zeros(part.height, bool)
    for column in np.unique(place):
        text = part.to_series(int(column)).fill_null("").str.strip_chars()
        usual = body.sample.to_series(int(column)).drop_nulls().str.strip_chars()
        is_text = classes[:, column] == CellClass.TEXT
        marked = text.str.contains(_NOTE_START).to_numpy() & is_text
        if usual.str.contains(_NOTE_START).sum() > len(usual) / 5:
            marked[:] = False
        odd = is_text & (body.values[column] | _unlike(text, usual))
        lone = (filled == 1) & ((body.filled > 1) | at_end)
        labelled = text.str.contains(":", literal=True).to_numpy() & at_end
        wordy = (numbers == 0) & (in_values == CellClass.TEXT).any(axis=1) & at_end
        found = (marked & (~full | labelled)) | (odd & (lone | wordy | (labelled & ~full)))
        found |= text.str.contains("^:?[-=_]{3}").to_numpy() & ~(classes > CellClass.MISSING).any(
            axis=1
        )
        notes |= found & (place == column)
    return notes


def _unlike(text: pl.Series, usual: pl.Series) -> Bools:
    """Much longer than the usual cells, or not of their pattern, as “North” is among “S-001”."""
    if usual.is_empty():
        return np.ones(len(text), bool)
    longer = text.str.len_chars().to_numpy() > 1.5 * usual.str.len_chars().to_numpy().max() + 4
    shapes = shape_of(usual).unique()
    new_shape = ~shape_of(text).is_in(shapes.to_list()).to_numpy()
    headed = text.str.contains(_HEADING_STYLE).to_numpy()
    headed = headed & (usual.str.contains(_HEADING_STYLE).sum() < len(usual) / 10)
    unlike: Bools = longer | headed | (new_shape & (len(shapes) <= 3))
    return unlike
