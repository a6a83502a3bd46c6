"""A rule for each group that a person can apply by hand, from a shallow decision tree (CART)."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from autok_gui.arrays import Bools, Floats, Ints, sample_rows
from autok_gui.features.encoders.categories import MOST_LEVELS
from autok_gui.features.survey_weight import row_weights
from autok_gui.insight.profiles import Categories, Numbers, Profile, values_of
from autok_gui.methods.results import OUTLIER
from autok_gui.notices import message
from autok_gui.progress import Progress
from autok_gui.tables.table import Table

DEPTH = 3
MOST_COLUMNS = 200  # the most separating ones
# Among many columns some fit by luck, so trees are grown on only so many of the group's clearest.
SHORTLISTS = (1, 3, 15)
MOST_LEARNT = 1500  # rows of the group, and as many others
FEWEST_MEMBERS = 12  # which leaves four to check the rule on
HELD_OUT = 3  # one row in so many is kept from the tree
PRICE_OF_LIMIT = 0.02  # in F1: a longer rule must earn its length
LEAST_SHARE = (
    0.5  # a rule that is right, or finds its group, less often misleads more than it helps
)
PRICE_OF_ROUNDING = 0.005  # in F1: what a rounder limit may cost


@dataclass(frozen=True, eq=False)
class Condition:
    """Holds where `above` < value < `below`, and so never for a blank number or answer.

    An ordered answer's value is its position from 1. A level's, or an option's, is 1 or 0.
    """

    column: Numbers | Categories
    level: int | None = None  # of a category without an order
    above: float = -math.inf
    below: float = math.inf

    def holds(self, values: Floats) -> Bools:
        return (values > self.above) & (values < self.below)


@dataclass(frozen=True, eq=False)
class GroupRule:
    """The figures are of rows that the tree did not see, by the survey weight if there is one."""

    conditions: tuple[Condition, ...]
    precision: float  # the share of the rows that it picks that are in the group
    recall: float  # the share of the group that it picks


@dataclass(frozen=True, eq=False)
class _Training:
    """The rows that one group's rule is learnt from."""

    values: Floats  # candidates × rows
    member: Bools
    weights: Floats

    @cached_property
    def clarity(self) -> Floats:
        """For each candidate, the gap between the group and the rest, in standard deviations."""
        values = np.ma.masked_invalid(self.values)
        own, rest = (
            np.ma.average(values, axis=1, weights=self.weights * side)
            for side in (self.member, ~self.member)
        )
        gaps = own - rest
        found: Floats = np.ma.filled(abs(gaps) / values.std(axis=1), 0)
        return found

    def best_split(self, listed: Ints, rows: Ints) -> tuple[int, float] | None:
        """The candidate and limit that leave the least Gini impurity; None if there is no split."""
        member, weights = self.member[rows], self.weights[rows]
        if member.all() or not member.any():
            return None
        values = self.values[np.ix_(listed, rows)]
        order = values.argsort(axis=1)  # blanks last
        values = np.take_along_axis(values, order, axis=1)
        sides = np.array([weights * member, weights * ~member])
        running = (sides[:, order] * ~np.isnan(values)).cumsum(axis=2)
        lower, known = running[..., :-1], running[..., -1:]
        parts = lower, known - lower, sides.sum(axis=1)[:, None, None] - known
        impurity = sum(own * rest / np.maximum(own + rest, 1e-12) for own, rest in parts)
        impurity = np.where(np.diff(values, axis=1) > 0, impurity / weights.sum(), np.inf)
        at, place = divmod(int(impurity.round(10).argmin()), len(rows) - 1)
        if np.isinf(impurity[at, place]):
            return None
        return int(listed[at]), float(values[at, place : place + 2].mean())

    def f1(self, path: dict[int, Condition]) -> float:
        picked = np.all([each.holds(self.values[at]) for at, each in path.items()], axis=0)
        both = self.weights @ (picked & self.member)
        return float(2 * both / (self.weights @ picked + self.weights @ self.member))


def find_rules(
    table: Table, labels: Ints, profile: Profile, progress: Progress
) -> tuple[GroupRule | None, ...]:
    """By label. None for a group that is too small, or that no short rule picks out."""
    candidates = list(_candidates([c for c in profile.columns if c.used][:MOST_COLUMNS]))
    unseen = _held_out(labels)
    learnt = (labels >= OUTLIER) & ~unseen
    weights = row_weights(table, profile.weight)
    weights = np.ones(len(labels)) if weights is None else weights
    learnt, unseen_rows = learnt & (weights > 0), np.flatnonzero(unseen)
    rules: list[GroupRule | None] = []
    for label, size in enumerate(profile.sizes):
        progress.report(
            label / profile.k, message("finding_rules", "Finding a rule for each group")
        )
        conditions: tuple[Condition, ...] = ()
        member = labels == label
        sides = [np.flatnonzero(learnt & side) for side in (member, ~member)]
        enough = min(size, profile.total - size) >= FEWEST_MEMBERS and all(map(len, sides))
        if candidates and enough:
            conditions = _best_path(_training(table, candidates, sides, weights), candidates)
        rules.append(_checked(table, conditions, unseen_rows, member, weights))
    return tuple(rules)


def _values_of(table: Table, condition: Condition, rows: Ints) -> Floats:
    """What the condition's limits are compared with."""
    column = condition.column
    values = values_of(table, column, rows)
    if isinstance(column, Numbers):
        return values
    return values + 1 if column.ordered else np.where(values == (condition.level or 0), 1.0, 0.0)


def _candidates(columns: Sequence[Numbers | Categories]) -> Iterator[Condition]:
    for column in columns:
        if isinstance(column, Numbers) or column.ordered or column.is_option:
            yield Condition(column)
        else:
            yield from (Condition(column, at) for at in range(len(column.levels[:MOST_LEVELS])))


def _held_out(labels: Ints) -> Bools:
    """The same share of every group, drawn at random."""
    shuffled = np.random.default_rng(0).permutation(len(labels))
    by_group = shuffled[np.argsort(labels[shuffled], kind="stable")]
    unseen = np.zeros(len(labels), bool)
    unseen[by_group[::HELD_OUT]] = True
    return unseen & (labels >= OUTLIER)


def _training(
    table: Table, candidates: list[Condition], sides: Sequence[Ints], weights: Floats
) -> _Training:
    """`sides` holds the rows of the group, and then the others."""
    taken = [rows[sample_rows(len(rows), MOST_LEARNT)] for rows in sides]
    counts = [len(rows) for rows in taken]
    stands_for = np.repeat(np.divide([len(rows) for rows in sides], counts), counts)
    rows = np.concatenate(taken)
    values = np.array([_values_of(table, each, rows) for each in candidates])
    return _Training(values, np.repeat([True, False], counts), stands_for * weights[rows])


def _best_path(training: _Training, candidates: list[Condition]) -> tuple[Condition, ...]:
    """The conditions on the way to the node that best matches the group."""
    counts = sorted({min(count, len(candidates)) for count in SHORTLISTS})
    paths = [path for count in counts for path in _tree_paths(training, candidates, count)]
    price = PRICE_OF_LIMIT + 1 / np.count_nonzero(training.member)  # one more row may be luck

    def merit(path: dict[int, Condition]) -> float:
        limits = sum(math.isfinite(c.above) + math.isfinite(c.below) for c in path.values())
        return training.f1(path) - float(price * limits)

    best = max(paths, key=merit, default={})
    # A split near the root may be of no use to this one node.
    while best and (shorter := max([best, *_with_a_limit_less(best)], key=merit)) is not best:
        best = shorter
    for at in best:
        if isinstance(best[at].column, Numbers):
            best[at] = _rounded(training, best, at)
    return tuple(best.values())


def _tree_paths(
    training: _Training, candidates: list[Condition], count: int
) -> Iterator[dict[int, Condition]]:
    """The way to each node of a tree that is grown on the `count` clearest candidates.

    It is grown here, since scikit-learn's sends blanks down a branch, where no limit takes them.
    """
    listed = np.argsort(-training.clarity, kind="stable")[:count]

    def below(rows: Ints, path: dict[int, Condition], depth: int) -> Iterator[dict[int, Condition]]:
        if depth == DEPTH or not (split := training.best_split(listed, rows)):
            return
        at, limit = split
        so_far = path.get(at, candidates[at])
        for side in (replace(so_far, below=limit), replace(so_far, above=limit)):
            yield path | {at: side}
            yield from below(
                rows[side.holds(training.values[at, rows])], path | {at: side}, depth + 1
            )

    return below(np.arange(len(training.member)), {}, 0)


def _with_a_limit_less(path: dict[int, Condition]) -> Iterator[dict[int, Condition]]:
    for at, condition in path.items():
        if math.isfinite(condition.above) and math.isfinite(condition.below):
            yield path | {at: replace(condition, above=-math.inf)}
            yield path | {at: replace(condition, below=math.inf)}
        elif len(path) > 1:
            yield {other: each for other, each in path.items() if other != at}


def _rounded(training: _Training, path: dict[int, Condition], at: int) -> Condition:
    """With the roundest limits that do nearly as well."""
    condition, least = path[at], training.f1(path) - PRICE_OF_ROUNDING

    def first_good(tries: Iterator[Condition]) -> Condition:
        return next((each for each in tries if training.f1(path | {at: each}) >= least), condition)

    column = condition.column
    condition = first_good(replace(condition, above=x) for x in _roundings(condition.above, column))
    return first_good(replace(condition, below=x) for x in _roundings(condition.below, column))


def _roundings(limit: float, column: Numbers | Categories) -> Iterator[float]:
    """Numbers on both sides of the limit, from the roundest to the most exact."""
    if not math.isfinite(limit) or not limit:
        return
    magnitude = math.floor(math.log10(abs(limit)))
    dates = isinstance(column, Numbers) and column.date
    for place in [0] if dates else range(magnitude + 1, magnitude - 11, -1):
        steps = limit / 10.0**place
        for whole in sorted({math.floor(steps), math.ceil(steps)}, key=lambda n: abs(n - steps)):
            yield float(f"{whole}e{place}")


def _checked(
    table: Table, conditions: tuple[Condition, ...], rows: Ints, member: Bools, weights: Floats
) -> GroupRule | None:
    if not conditions:
        return None
    picked = np.all([each.holds(_values_of(table, each, rows)) for each in conditions], axis=0)
    member, weights = member[rows], weights[rows]
    right, picks, members = (float(weights @ m) for m in (picked & member, picked, member))
    if not right or right < LEAST_SHARE * max(picks, members):
        return None
    return GroupRule(conditions, right / picks, right / members)
