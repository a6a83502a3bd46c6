"""Signs of total, subtotal and average rows, gathered in turn."""

from collections.abc import Mapping
from itertools import islice

import numpy as np
import polars as pl

from autok_gui.arrays import Floats, Ints
from autok_gui.tables.columns.cells import spread
from autok_gui.tables.read.layout.evidence import Evidence, Sign
from autok_gui.tables.read.layout.labels import SUMMARY, say
from autok_gui.tables.read.layout.parents import Subtotal, find_parents
from autok_gui.tables.read.layout.regions import weigh_regions
from autok_gui.tables.read.layout.subtotals import may_sum_up, outlined_sections, worded_sections
from autok_gui.tables.read.layout.summaries import (
    weigh_blocks,
    weigh_grand_totals,
    weigh_statistics,
)

_MOST_COLUMNS = 12
_MOST_REPORT_ROWS = 100_000  # a longer table is a list of records, not a report with parent rows
_MOST_WORDED = 0.6
_MOST_PARTS = 4  # such as everyone, men and women


def weigh_totals(
    evidence: Evidence, labels: list[pl.Series], numbers: list[Floats], gaps: Mapping[int, str]
) -> list[list[Subtotal]]:
    """Returns the subtotals of each level, the innermost first.

    `labels` are the columns that could name a total. `gaps` has the rows that follow a blank line
    or a heading, with the heading's text.
    """
    numbers = list(islice(filter(_varies, numbers), _MOST_COLUMNS))
    count = len(evidence.left_out)
    if count < 4 or not numbers:
        if labels and say([column.tail(1) for column in labels], "total", whole=True)[0]:
            for sign in (Sign.SUMMARY_NAME, Sign.AT_EDGE):
                evidence.add(sign, [count - 1])
        return []
    levels = []
    if labels:
        weigh_regions(evidence, labels)
        weigh_blocks(evidence, labels, numbers, gaps)
    # A word that most rows have, as in “Fertility rate, total”, marks none of them.
    words = [(column, say([column], *SUMMARY)) for column in labels]
    if words := [(column, said) for column, said in words if 0 < said.mean() < _MOST_WORDED]:
        telling, said = zip(*words, strict=True)
        worded = np.flatnonzero(np.any(said, axis=0) & ~evidence.left_out)
        levels = [_weigh_worded(evidence, worded, [*telling], np.column_stack(numbers))]
        weigh_statistics(evidence, [*telling], numbers)
    if labels and count <= _MOST_REPORT_ROWS and not evidence.left_out.all():
        levels = _weigh_parents(evidence, labels, np.column_stack(numbers), any(levels)) + levels
    weigh_grand_totals(evidence, numbers, gaps)
    return levels


def _weigh_worded(
    evidence: Evidence, rows: Ints, labels: list[pl.Series], values: Floats
) -> list[Subtotal]:
    texts = [column.gather(rows) for column in labels]
    counted = ~evidence.left_out
    counted[rows] = False
    sums = worded_sections(rows, values, counted, of_means=False)
    means = worded_sections(rows[say(texts, "average")], values, counted, of_means=True)
    evidence.add(Sign.ADDS_UP, [section.row for section in sums + means])
    if len(sums) == 1 and sums[0].members.start == 0 and sums[0].row > 0.75 * len(values):
        evidence.add(Sign.AFTER_SUMMARY, np.arange(sums[0].row, len(values)))

    named = rows[say(texts, "subtotal")]
    evidence.add(Sign.SUBTOTAL_NAME, named)
    evidence.add(Sign.AMONG_SUBTOTALS, named if sums else [])
    bounds = [-1, *named, len(values)]
    for side in (0, 1):
        around = [range(a + 1, b) for a, b in zip(bounds[side:], bounds[side + 1 :], strict=False)]
        sections = [Subtotal(*each) for each in zip(named, around, strict=False) if each[1]]
        evidence.add(Sign.FITS, named if may_sum_up(sections, values) else [])

    # A row such as “SD”, that comes next to a summary wherever it comes at all.
    further = rows[say(texts, "statistic", whole=True)]
    runs = np.cumsum(~(evidence.left_out | np.isin(np.arange(len(values)), further)))
    if len(further) > 1 and np.isin(runs[further], runs[evidence.left_out]).all():
        evidence.add(Sign.AFTER_SUMMARY, further)
        evidence.add(Sign.SUMMARY_WORD, further)
    return sums or means


def _weigh_parents(
    evidence: Evidence, labels: list[pl.Series], values: Floats, has_subtotals: bool
) -> list[list[Subtotal]]:
    """Where each place has a row for everyone, for men and for women, the three go together."""
    rows = np.flatnonzero(~evidence.left_out)
    labels, values = [column.gather(rows) for column in labels], values[rows]
    blocks = rows.reshape(-1, _cycle(labels))
    levels, pairs = find_parents(values[:: blocks.shape[1]])
    evidence.add(Sign.ADDS_UP, blocks[[each.row for level in levels for each in level]].ravel())
    evidence.add(Sign.MATCHES, blocks[pairs].ravel())
    evidence.add(Sign.AMONG_SUBTOTALS, blocks[pairs].ravel() if levels or has_subtotals else [])
    if not levels:
        levels, blocks = [outlined_sections(labels, values)], rows[:, None]
        for sign in (Sign.HEADS_SECTION, Sign.FITS):
            evidence.add(sign, rows[[section.row for section in levels[0]]])
    return [[_in_table(section, blocks) for section in level] for level in levels]


def _in_table(section: Subtotal, blocks: Ints) -> Subtotal:
    """`blocks` has, for each position that the section counts, its rows in the table."""
    row, members = section
    return Subtotal(int(blocks[row, 0]), range(blocks[members[0], 0], blocks[members[-1], -1] + 1))


def _cycle(labels: list[pl.Series]) -> int:
    """How many labels a column repeats in turn; 1 if none does."""
    for column in labels:
        period = column.n_unique()
        in_turn = 1 < period <= _MOST_PARTS and len(column) % period == 0 and len(column) > period
        if in_turn and not column.has_nulls() and column[period:].equals(column[:-period]):
            return period
    return 1


def _varies(values: Floats) -> bool:
    sample = values[spread(len(values), 500)]
    return len(np.unique(sample[~np.isnan(sample)])) > 1
