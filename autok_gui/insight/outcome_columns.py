"""Which column is the outcome, and which others would give it away."""

from collections.abc import Iterable
from weakref import WeakKeyDictionary

import numpy as np

from autok_gui import lexicon
from autok_gui.arrays import Floats, Ints, sample_rows
from autok_gui.features.copies import ranks_of
from autok_gui.insight.flags import yes_level
from autok_gui.insight.privacy import is_private
from autok_gui.tables.kind import Kind
from autok_gui.tables.meaning import MEASURES, Role
from autok_gui.tables.table import Column, Table

MOST_LEVELS = 5
_ROWS = 3000
_FEWEST_OF_LEVEL = 5  # on average; with fewer rows to a level, any category gives anything away
# How fully one column puts the other's rows in order. A measurement may come close by merit.
_COPY_IF_FEW_VALUES, _COPY = 0.9, 0.98
# Points for a number as the outcome. No header is enough alone to take a column from the grouping.
_SUCCESS, _WORTH, _SPARE, _LAST, _ONE_OF_SEVERAL = 3, 2, 2, 0.5, -2
_TAKEN, _OFFERED = 5, 2
_FEWEST_LEFT, _FEWEST_ATTRIBUTES, _MOST_COLUMNS = 3, 6, 200
_known_points: WeakKeyDictionary[Table, dict[str, float]] = WeakKeyDictionary()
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
    """An event such as churn, or else a number that is surely what the other columns lead to."""
    return _best(table, _TAKEN)


def possible_outcome(table: Table) -> str | None:
    """Like `likely_outcome`, on evidence that is only enough to offer it."""
    return _best(table, _OFFERED)


def _best(table: Table, least: float) -> str | None:
    if table not in _known_points:
        _known_points[table] = _points(table)
    points = _known_points[table]
    # Of equals, the last, which is where tables keep it.
    ranked = sorted((n for n in reversed(points) if points[n] >= least), key=lambda n: -points[n])
    return next((name for name in ranked if can_be_outcome(table, name)), None)


def _points(table: Table) -> dict[str, float]:
    columns = [column for column in table.columns if column.describes]
    events = {
        c.name: 2 * _TAKEN + c.meaning.sure for c in columns if c.meaning.role is Role.OUTCOME
    }
    if len(columns) > _MOST_COLUMNS:
        return events
    numbers = [c for c in columns if c.kind in (Kind.NUMBER, Kind.ORDERED) and not c.wording]
    named = {column.name: found for column in numbers if (found := _points_of_header(column))}
    used = [column for column in columns if column.set_aside is None]
    points: dict[str, float] = {}
    for name, own in named.items():
        others = [column for column in used if column.name != name]
        attributes = sum(column.meaning.role not in MEASURES for column in others)
        is_unused = len(others) == len(used)
        if is_unused or len(others) >= _FEWEST_LEFT:
            # Among measurements it is one more of them; among attributes it is their result.
            is_spare = is_unused or attributes >= max(_FEWEST_ATTRIBUTES, 2 * len(others) / 3)
            has_rival = sum(each >= own for each in named.values()) > 1
            points[name] = own + _SPARE * is_spare + _ONE_OF_SEVERAL * has_rival
            points[name] += _LAST * (name == numbers[-1].name)
    return points | events


def _points_of_header(column: Column) -> float:
    if lexicon.says(column.title, "success"):
        return _SUCCESS
    is_money = column.meaning.role in (Role.AMOUNT, Role.PRICE) or column.meaning.names("profit")
    return _WORTH * (is_money or lexicon.means(column.title, "grade"))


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


def _in_step(values: Floats, outcome: Floats) -> bool:
    """On ranks, from the side with fewer values: a band restates what it is cut from."""
    ranks = ranks_of(np.column_stack([values, outcome])).T - 0.5
    distinct = [len(np.unique(each)) for each in ranks]
    covariance, own, theirs = abs(ranks[0] @ ranks[1]), *(each @ each for each in ranks)
    if min(distinct) < 2 or len(values) < 4 * _FEWEST_OF_LEVEL:
        return False
    # A rare flag that occurs only beside the event restates little of a yes-or-no outcome.
    agreement = covariance / (theirs if distinct[1] == 2 else min(own, theirs))
    return bool(agreement**2 >= (_COPY_IF_FEW_VALUES if distinct[0] <= MOST_LEVELS else _COPY))
