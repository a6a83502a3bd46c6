"""Questions that belong together: ratings on one scale, and the options of one question."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence

import numpy as np

from autok_gui.arrays import Bools, Floats
from autok_gui.tables.columns.cells import top_step
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Table

FEWEST_RATINGS = 3
FEWEST_BARE_RATINGS = 4  # a few counts can share a range by luck
FEWEST_FOR_A_HABIT = 6  # fewer equal answers may well be meant
TOPS = range(4, 11)  # of scales given as bare numbers: from 1 to 4, up to 0 to 10

Blocks = tuple[tuple[str, ...], ...]


def rating_blocks(table: Table, columns: Sequence[str]) -> Blocks:
    """Sets of questions that are answered on the same scale."""
    blocks = defaultdict(list)
    for name in columns:
        if scale := _scale_of(table, name):
            blocks[scale].append(name)
    return tuple(
        tuple(names)
        for scale, names in blocks.items()
        if len(names) >= (FEWEST_BARE_RATINGS if scale in TOPS else FEWEST_RATINGS)
    )


def option_blocks(table: Table, columns: Sequence[str]) -> Blocks:
    """For each multiple-choice question, its columns of options."""
    blocks = defaultdict(list)
    for column in map(table.column, columns):
        if column.kind is Kind.OPTION:
            blocks[column.question or column.name].append(column.name)
    return tuple(map(tuple, blocks.values()))


def relative(values: Mapping[str, Floats], ratings: Blocks) -> dict[str, Floats]:
    """Each answer less that person's own average on its scale (ipsative scores)."""
    found: dict[str, Floats] = {}
    for block in ratings:
        answered = sum(np.isfinite(values[name]).astype(np.int32) for name in block)
        level = sum(np.nan_to_num(values[name]) for name in block) / np.maximum(answered, 1)
        found |= {name: values[name] - level for name in block}
    return found


def straight_liners(table: Table, ratings: Blocks) -> Bools:
    """The rows that gave one answer to every question of each scale."""
    alike, answered = np.ones(table.row_count, bool), np.zeros(table.row_count, np.int32)
    for block in ratings:
        lowest = highest = table.numbers(block[0])
        for values in map(table.numbers, block):
            lowest, highest = np.fmin(lowest, values), np.fmax(highest, values)
            answered += np.isfinite(values)
        alike &= ~(highest > lowest)
    return alike & (answered >= FEWEST_FOR_A_HABIT)


def _scale_of(table: Table, name: str) -> Hashable:
    """The answers of a worded scale, the top of a bare one, or None."""
    column = table.column(name)
    if column.kind is Kind.ORDERED:
        return None if column.scale in ("range", "rank") else column.levels
    if column.kind is not Kind.NUMBER:
        return None
    values = table.numbers(name)
    top = top_step(values, TOPS[-1])
    if top is None or top not in TOPS:
        return None
    # A scale from 0 is told from a count by its answers leaning to the top.
    return top if np.nanmin(values) >= 1 or np.nanmean(values) > top / 2 else None
