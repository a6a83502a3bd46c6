"""Which column is the outcome, and which others would give it away."""

from collections.abc import Iterable
from weakref import WeakKeyDictionary

import numpy as np

from autok_gui import lexicon
from autok_gui.arrays import Floats, Ints, sample_rows
from autok_gui.insight.flags import yes_level
from autok_gui.insight.privacy import is_private
from autok_gui.tables.kind import Kind
from autok_gui.tables.meaning import Role
from autok_gui.tables.table import Table

MOST_LEVELS = 5
_ROWS = 3000
_FEWEST_OF_LEVEL = 5  # on average; with fewer rows to a level, any category gives anything away
# How fully one column puts the other's rows in order. A measurement may come close by merit.
_COPY_IF_FEW_VALUES, _COPY = 0.9, 0.98
_known_copies: WeakKeyDictionary[Table, dict[tuple[str, str], bool]] = WeakKeyDictionary()


def can_be_outcome(table: Table, name: str) -> bool:
    column = table.column(name)
    if column.missing == table.row_count or column.date_format:
        return False
    if column.kind is Kind.CATEGORY:
        fits = 2 <= len(table.categories(name)[1]) <= MOST_LEVELS
    else:
        fits = column.kind in (Kind.NUMBER, Kind.ORDERED, Kind.OPTION)
    return fits and not is_private(table, name)


def likely_outcome(table: Table) -> str | None:
    """Of several, the surest, and then the last, which is where tables keep it."""
    found = [c for c in reversed(table.columns) if c.meaning.role is Role.OUTCOME and c.describes]
    found.sort(key=lambda column: -column.meaning.sure)
    return next((column.name for column in found if can_be_outcome(table, column.name)), None)


def outcome_values(table: Table, name: str) -> tuple[Floats, tuple[str, ...]]:
    """Each row's number, or else 1 or 0 with the answers that count as 1, unless that is "yes"."""
    column = table.column(name)
    if column.kind in (Kind.NUMBER, Kind.OPTION):
        return table.numbers(name), ()
    codes, levels = table.categories(name)
    if (yes := yes_level(levels)) is not None:
        return np.where(codes < 0, np.nan, codes == yes), ()
    if column.kind is Kind.CATEGORY:
        # The event is the exception, and the commonest level the rule.
        counts = np.bincount(codes + 1, minlength=len(levels) + 1)[1:]
        commonest, *others = np.argsort(-counts, kind="stable")
        named = [at for at in (*others, commonest) if lexicon.says(levels[at], "outcome")]
        events = np.array(named or others)[:1]
    elif all(level.lstrip("-").isdecimal() for level in levels):
        return np.array([*map(float, levels), np.nan])[codes], ()
    else:
        events = np.arange(int(column.middle or (len(levels) + 1) / 2), len(levels))
    return np.where(codes < 0, np.nan, np.isin(codes, events)), tuple(levels[at] for at in events)


def with_copies(table: Table, outcome: str, names: Iterable[str]) -> set[str]:
    """The outcome, and those of `names` that restate it, as a code or a leaving date does."""
    known, others = _known_copies.setdefault(table, {}), [n for n in names if n != outcome]
    if new := [name for name in others if (outcome, name) not in known]:
        values, _ = outcome_values(table, outcome)
        rows = np.flatnonzero(np.isfinite(values))
        rows = rows[sample_rows(len(rows), _ROWS)]
        known |= {(outcome, name): _restates(table, name, rows, values[rows]) for name in new}
    copies = {name for name in others if known[outcome, name]}
    # Where most columns follow it so closely, it is the groups that are distinct.
    return {outcome} if len(copies) > max(1, len(others) / 2) else {outcome, *copies}


def _restates(table: Table, name: str, rows: Ints, outcome: Floats) -> bool:
    kind = table.column(name).kind
    if kind in (Kind.CATEGORY, Kind.CHOICES):
        _, codes = np.unique(table.categories(name)[0][rows], return_inverse=True)
        counts = np.bincount(codes)
        readings = [(np.bincount(codes, outcome) / counts)[codes]]
        if len(counts) * _FEWEST_OF_LEVEL > len(rows):
            return False
    elif kind in (Kind.IDENTIFIER, Kind.TEXT):
        return False
    else:
        values = table.numbers(name)[rows]
        blanks = (-np.inf, np.inf) if np.isnan(values).any() else (0,)
        readings = [np.where(np.isnan(values), blank, values) for blank in blanks]
    return any(_in_step(each, outcome) for each in readings)


def _centred_ranks(values: Floats) -> tuple[Floats, int]:
    """With the number of distinct values."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (counts.cumsum() - counts / 2 - len(values) / 2)[places], len(counts)


def _in_step(values: Floats, outcome: Floats) -> bool:
    """On ranks, from the side with fewer values: a band restates what it is cut from."""
    ranks, distinct = zip(*map(_centred_ranks, (values, outcome)), strict=True)
    covariance, own, theirs = abs(ranks[0] @ ranks[1]), *(each @ each for each in ranks)
    if min(distinct) < 2 or len(values) < 4 * _FEWEST_OF_LEVEL:
        return False
    # A rare flag that occurs only beside the event restates little of a yes-or-no outcome.
    agreement = covariance / (theirs if distinct[1] == 2 else min(own, theirs))
    return bool(agreement**2 >= (_COPY_IF_FEW_VALUES if distinct[0] <= MOST_LEVELS else _COPY))
