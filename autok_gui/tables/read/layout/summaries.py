"""Signs of rows that sum up the whole table, usually at its top or foot."""

from collections.abc import Mapping

import numpy as np
import polars as pl

from autok_gui.arrays import Floats, Ints
from autok_gui.tables.columns.cells import spread
from autok_gui.tables.read.layout.evidence import Evidence, Sign
from autok_gui.tables.read.layout.labels import SUMMARY, say, unlike
from autok_gui.tables.read.layout.subtotals import is_close, is_telling, rounds_to

_EDGE_ROWS = 8
_MOST_BLOCK_ROWS = 80
_EXACT = 1e-4  # how closely a row must add up where no total is expected


def weigh_blocks(
    evidence: Evidence, labels: list[pl.Series], numbers: list[Floats], gaps: Mapping[int, str]
) -> None:
    """Rows that are set apart at the foot or the top, by a gap or a heading."""
    count = len(labels[0])
    reach = min(count // 2, _MOST_BLOCK_ROWS)
    tail = np.arange(count - reach, count)
    empty = np.isnan([values[tail] for values in numbers]).all(axis=0)
    headings = {row: labels[0][row] for row in tail[empty].tolist()}
    headings |= {row: text for row, text in gaps.items() if text and row >= tail[0]}
    texts = pl.Series(list(headings.values()), dtype=pl.String)
    if headed := np.array(list(headings), int)[say([texts], "summary_heading")].tolist():
        for sign in (Sign.APART, Sign.AFTER_SUMMARY):
            evidence.add(sign, np.arange(min(headed), count))

    breaks = sorted(row for row in gaps if row)
    if not breaks or (breaks[0] < tail[0] and breaks[-1] >= reach):
        return
    block = np.arange(breaks[0], count) if breaks[0] >= tail[0] else np.arange(breaks[-1])
    rest = np.delete(np.arange(count), block)
    names = [column.gather(block) for column in labels]
    evidence.add(Sign.APART, block)
    if unlike(names[0], labels[0].gather(rest[spread(len(rest), 300)])).all():
        evidence.add(Sign.UNLIKE, block)
    if say(names, "world", whole=True).any():
        evidence.add(Sign.AFTER_SUMMARY, block)
    parts = block[~say(names, *SUMMARY)]
    same = [is_close(np.nansum(values[parts]), np.nansum(values[rest])) for values in numbers]
    if len(parts) > 1 and len(rest) > 2 * len(parts) and np.mean(same) > 0.5:
        evidence.add(Sign.ADDS_UP, block)


def weigh_statistics(evidence: Evidence, labels: list[pl.Series], numbers: list[Floats]) -> None:
    """Rows such as Total, Average or N, in an unbroken run at the top or the foot."""
    count = len(labels[0])
    runs = []
    for end in (np.arange(count)[:_EDGE_ROWS], np.arange(count)[::-1][:_EDGE_ROWS]):
        texts = [column.gather(end) for column in labels]
        worded = say(texts, *SUMMARY) | say(texts[:1], "sample_size", whole=True)
        runs.append(end[np.logical_and.accumulate(worded | evidence.left_out[end])])
    edge, ordinary = np.union1d(*runs), ~evidence.left_out
    ordinary[edge] = False
    if not len(edge) or ordinary.sum() < 2:
        return
    # A label that ordinary rows have too, such as “Not at all” or “Average”, is a value.
    own = [column.gather(edge) for column in labels]
    own = [
        text.set(text.is_in(column.filter(ordinary).implode()).fill_null(False), None)
        for text, column in zip(own, labels, strict=True)
    ]
    named = say(own, "total", "average", "overall", whole=True) & ~say(own, "subtotal")
    worded = say(own, *SUMMARY) | say(own[:1], "sample_size", whole=True)
    evidence.add(Sign.SUMMARY_NAME, edge[named])
    evidence.add(Sign.SUMMARY_WORD, edge[worded & ~named])
    evidence.add(Sign.AT_EDGE, edge[worded & ~evidence.shows(Sign.APART)[edge]])
    _weigh_values(evidence, edge[worded], numbers, np.flatnonzero(ordinary))
    foot = np.intersect1d(runs[1], edge[worded])
    evidence.add(Sign.AFTER_SUMMARY, foot[np.logical_or.accumulate(evidence.left_out[foot])])


def _weigh_values(evidence: Evidence, rows: Ints, numbers: list[Floats], others: Ints) -> None:
    columns = [(values[rows], values[others][~np.isnan(values[others])]) for values in numbers]
    columns = [(own, known) for own, known in columns if len(known) > 1]
    if not columns or not len(rows):
        return
    shown = np.array([own for own, _ in columns]).T
    figures = [
        (k.sum(), k.mean(), np.median(k), k.min(), k.max(), len(k), k.std(ddof=1))
        for _, k in columns
    ]
    statistics = np.array(figures).T
    _, mean, _, _, highest, _, deviation = statistics
    filled = (~np.isnan(shown)).sum(axis=1)
    agreeing = rounds_to(statistics[:, None], shown, 0.1 * deviation).sum(axis=2).max(axis=0)
    matches = (agreeing > 0.6 * filled) & ((filled > 2) | is_telling(shown))
    middling = (np.abs(shown - mean) <= deviation).sum(axis=1) >= np.maximum(0.85 * filled, 3)
    exceeds = (shown > 1.5 * np.abs(highest)).any(axis=1)
    evidence.add(Sign.MATCHES, rows[matches])
    evidence.add(Sign.FITS, rows[middling | exceeds | (filled == 0)])


def weigh_grand_totals(evidence: Evidence, numbers: list[Floats], gaps: Mapping[int, str]) -> None:
    """A row under any name, or none, that adds up all the others, or those just above it."""
    rows = np.flatnonzero(~evidence.left_out)
    if len(rows) < 6:
        return
    columns = numbers if len(rows) == len(numbers[0]) else [values[rows] for values in numbers]
    # Such a row is the largest in its columns. In an alphabetical list it may be anywhere.
    largest = {int(np.nan_to_num(values, nan=-np.inf).argmax()) for values in columns[:4]}
    totals = np.array([np.nansum(values) for values in columns])
    for at in largest | {0, len(rows) - 1}:
        own = np.array([values[at] for values in columns])
        at_edge = at in (0, len(rows) - 1)
        sums = is_close(own, totals - own, 0.002 if at_edge else _EXACT) & is_telling(own[:, None])
        if sums.sum() > 1 or (sums.any() and at_edge and np.isfinite(own).sum() < 3):
            evidence.add(Sign.ADDS_UP, [rows[at]])
        elif sums.any():
            evidence.add(Sign.MATCHES, [rows[at]])
            evidence.add(Sign.FITS, [rows[at]])

    foot = np.arange(max(len(rows) - _EDGE_ROWS, len(rows) * 3 // 4), len(rows))
    for at in foot.tolist():
        own = np.array([values[at] for values in columns])
        # Without a gap, only the sum of all the rows above is beyond chance.
        reach = min(at, _MOST_BLOCK_ROWS) if rows[at] in gaps else 0
        above = np.array([values[at - reach : at][::-1] for values in columns]).T
        whole = totals - [np.nansum(values[at:]) for values in columns]
        sums = np.vstack([np.nancumsum(above, axis=0)[2:], whole])
        if (is_close(own, sums, _EXACT) & is_telling(own[:, None])).sum(axis=1).max() > 1:
            evidence.add(Sign.ADDS_UP, [rows[at]])
            evidence.add(Sign.AFTER_SUMMARY, rows[at:])
            break
