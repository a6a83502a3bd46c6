"""Where the table starts again, or another one starts."""

import numpy as np
import polars as pl

from autok_gui.arrays import Ints
from autok_gui.tables.read.grid import CellClass, classify, row_text
from autok_gui.tables.read.layout.header import Body


def repeated_headers(cells: pl.DataFrame, header: range) -> Ints:
    """Rows that repeat the header or a title, as in files that were joined or paged."""
    found = [np.empty(0, np.int64)]
    for row in range(max(header.start - 5, 0), header.stop):
        wanted = sorted(enumerate(row_text(cells, row)), key=lambda pair: not pair[1])
        if not wanted[0][1]:
            continue
        rows = cells.to_series(wanted[0][0]).str.contains(wanted[0][1], literal=True).arg_true()
        if len(rows) < 2:  # only the row itself
            continue
        counts = []
        for place, name in wanted[:30]:
            seen = cells.to_series(place).gather(rows).str.strip_chars(" \ufeff").fill_null("")
            rows = rows.filter(seen == name)
            counts.append(len(rows))
        # Where the names are ordinary answers, a row that ticks every option is data.
        if 2 * max(len(header), 1) * counts[-1] >= counts[0]:
            found.append(rows.to_numpy().astype(np.int64))
    repeats = np.unique(np.concatenate(found))
    return repeats[repeats >= header.stop]


def other_table(cells: pl.DataFrame, rows: Ints, body: Body) -> Ints:
    """A gap, perhaps a title, then new names where numbers belong, with numbers under them."""
    after_gaps = np.flatnonzero(np.diff(rows) > 1)[:100] + 1
    after_gaps = after_gaps[after_gaps > 2]
    if not len(after_gaps) or not body.values.any():
        return rows[:0]
    following = np.minimum(after_gaps[:, None] + np.arange(3), len(rows) - 1)
    part = cells[rows[following.ravel()]]
    classes = classify(part).reshape(len(after_gaps), 3, -1)
    filled = (classes != CellClass.BLANK).sum(axis=2)
    numbers = (classes >= CellClass.NUMBER).sum(axis=2) > 0
    # “Ann, absent, absent” is a row of data: names differ from each other.
    distinct = np.reshape([len({*row} - {None, ""}) for row in part.rows()], filled.shape) == filled
    names = (classes[:, :, body.values] == CellClass.TEXT).any(axis=2) & distinct
    names &= ~numbers & (filled > 1)
    starts = (names[:, 0] & numbers[:, 1]) | ((filled[:, 0] == 1) & names[:, 1] & numbers[:, 2])
    return rows[after_gaps[starts.argmax()] :] if starts.any() else rows[:0]
