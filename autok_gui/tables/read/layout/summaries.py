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
_ROUNDED, _EXACT = 2e-3, 2e-5  # how closely rows must add up where a total is expected, or not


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
    if unlike(names[0].to_list(), labels[0].gather(rest[spread(len(rest), 300)]).to_list()).all():
        evidence.add(Sign.UNLIKE, block)
    if say(names, "world", whole=True).any():
        evidence.add(Sign.AFTER_SUMMARY, block)


def weigh_statistics(evidence: Evidence, labels: list[pl.Series], numbers: list[Floats]) -> None:
    """Rows such as Total, Average or N, in an unbroken run at the top or the foot."""
    count, apart = len(labels[0]), evidence.shows(Sign.APART)
    runs = []
    for end in (np.arange(count)[:_EDGE_ROWS], np.arange(count)[::-1][:_EDGE_ROWS]):
        texts = [column.gather(end) for column in labels]
        worded = say(texts, *SUMMARY) | say(texts[:1], "sample_size", whole=True)
        runs.append(end[np.logical_and.accumulate(worded | (evidence.left_out | apart)[end])])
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
    evidence.add(Sign.AT_EDGE, edge[worded & ~apart[edge]])
    _weigh_values(evidence, edge[worded], numbers, np.flatnonzero(ordinary))
    foot = np.intersect1d(runs[1], edge[worded | apart[edge]])
    evidence.add(Sign.AFTER_SUMMARY, foot[np.logical_or.accumulate(evidence.left_out[foot])])


def _weigh_values(evidence: Evidence, rows: Ints, numbers: list[Floats], others: Ints) -> None:
    columns = [(values[rows], values[others][~np.isnan(values[others])]) for values in numbers]
    columns = [(own, known) for own, known in columns if len(known) > 1]
    if not columns or not len(rows):
        return
    shown = np.array([own for own, _ in columns]).T
    quantiles = np.array([np.quantile(known, (0, 0.25, 0.5, 0.75, 1)) for _, known in columns]).T
    moments = np.array([(k.sum(), len(k), k.mean(), k.std(ddof=1)) for _, k in columns]).T
    statistics, filled = np.vstack([quantiles, moments]), (~np.isnan(shown)).sum(axis=1)
    agreeing = rounds_to(statistics[:, None], shown, 0.1 * moments[-1]).sum(axis=2).max(axis=0)
    matches = (agreeing > 0.6 * filled) & ((filled > 2) | is_telling(shown))
    middling = ((shown >= quantiles[1]) & (shown <= quantiles[3])).sum(axis=1)
    exceeding = (shown > 1.5 * np.abs(quantiles[-1])).sum(axis=1)
    fits = (exceeding >= filled / 3) | (middling + exceeding >= np.maximum(0.8 * filled, 3))
    evidence.add(Sign.MATCHES, rows[matches])
    evidence.add(Sign.FITS, rows[fits])


def weigh_grand_totals(evidence: Evidence, numbers: list[Floats], gaps: Mapping[int, str]) -> None:
    """Rows under any name, or none, that add up to what the others do."""
    rows = np.flatnonzero(~evidence.left_out)
    if len(rows) < 5:
        return
    columns = numbers if len(rows) == len(numbers[0]) else [values[rows] for values in numbers]
    totals = np.array([np.nansum(values) for values in columns])

    def cells(positions: Ints) -> Floats:
        return np.array([values[positions] for values in columns]).T

    def agreeing(own: Floats, sums: Floats, share: Floats | float = _EXACT) -> Ints:
        return np.asarray((is_close(own, sums, share) & is_telling(own[..., None])).sum(axis=-1))

    # The first or last few: a total, regions, or both, which add up to twice the rest.
    positions = np.arange(len(rows))
    for end in (positions, positions[::-1]):
        block = end[: min((len(rows) - 1) // 3, _MOST_BLOCK_ROWS)]
        sums = np.nancumsum(cells(block), axis=0)
        is_expected = np.isin(rows[block + (end[0] == 0)], list(gaps)) | (block == end[0])
        for times in (1, 2):
            share = np.where(is_expected & (times == 1), _ROUNDED, _EXACT)[:, None]
            counts = agreeing(sums, times * (totals - sums), share)
            is_sum = counts >= np.where(block == end[0], 2, max(len(columns) / 2, 2))
            is_sum[0] |= times == 1 and counts[0] > 0 and (sums[0] != 0).sum() < 3
            evidence.add(Sign.ADDS_UP, rows[block[: is_sum.argmax() + 1]] if is_sum.any() else [])

    # In an alphabetical list a total may be anywhere, but it is the largest.
    largest = np.array([np.nan_to_num(values, nan=-np.inf).argmax() for values in columns[:4]])
    counts = agreeing(cells(largest), totals - cells(largest))
    evidence.add(Sign.ADDS_UP, rows[largest[counts > 1]])
    for sign in (Sign.MATCHES, Sign.FITS):
        evidence.add(sign, rows[largest[counts == 1]])

    # Near the foot, the sum of all the rows above or, after a gap, of the last few.
    for at in positions[max(len(rows) - _EDGE_ROWS, len(rows) * 3 // 4) :].tolist():
        above = positions[:at][::-1][: _MOST_BLOCK_ROWS * (rows[at] in gaps)]
        whole = totals - np.nansum(cells(positions[at:]), axis=0)
        sums = np.vstack([np.nancumsum(cells(above), axis=0)[2:], whole])
        if agreeing(cells(positions[at : at + 1]), sums).max() > 1:
            evidence.add(Sign.ADDS_UP, [rows[at]])
            evidence.add(Sign.AFTER_SUMMARY, rows[at:])
            break
