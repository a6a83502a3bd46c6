"""Subtotal rows that no word gives away, such as a region's row above its towns.

A row is a parent if its numbers are the sums or means of the rows next to it, too exactly for
chance. Evidence is counted in digits: log10 of the odds against a coincidence.
"""

from typing import NamedTuple

import numpy as np

from autok_gui.arrays import Bools, Floats
from autok_gui.tables.columns.cells import spread

_MOST_LEVELS = 3
_WINDOWS = (64, 2_000)  # section lengths to try, the cheap ones first
_MOST_SKIPPED = 6  # between sections: parents of a higher level, and sections of one row
# What each freedom of the search costs: where a section starts, and which of its columns agree.
_SKIP_DIGITS, _MISMATCH_DIGITS = 1.5, 0.3
_SECTION_DIGITS, _CHAIN_DIGITS = 0.5, 5.0  # what one section needs, and all together
_LONE_COLUMNS = 3  # a parent among ordinary rows must add up in this many
_MOST_LONE = 2_000
_UNITS = 10.0 ** -np.arange(7)


class Subtotal(NamedTuple):
    row: int  # the one that sums up the members
    members: range


class _Match(NamedTuple):
    section: Subtotal
    digits: float
    columns: Bools  # those that agree


def find_parents(values: Floats) -> tuple[list[list[Subtotal]], list[int]]:
    """The sections of each level, the innermost first. `values` is rows by columns.

    Also the rows that only add up two others here and there, as a box of 10 does those of 4 and 6.
    """
    levels: list[list[Subtotal]] = []
    rows = np.arange(len(values))
    while len(levels) < _MOST_LEVELS and len(rows) > 5:
        ways = [(order, _Parents(values[order])) for order in (rows, rows[::-1])]
        found = [(order, each.chain(means)) for order, each in ways for means in (False, True)]
        if is_lone := not any(sections for _, sections in found):
            found = [(order, each.lone()) for order, each in ways]
        order, sections = max(found, key=lambda way: len(way[1]))
        if is_lone and all(len(section.members) == 2 for section in sections):
            return levels, [int(order[section.row]) for section in sections]
        level = []
        for row, members in sections:
            first, last = sorted((int(order[members[0]]), int(order[members[-1]])))
            level.append(Subtotal(int(order[row]), range(first, last + 1)))
        levels.append(level)
        rows = np.setdiff1d(rows, [section.row for section in level])
    return levels, []


class _Parents:
    """Looks for parents above their members."""

    def __init__(self, values: Floats) -> None:
        self._values, self._zeroed = values, np.nan_to_num(values)
        self._known = (~np.isnan(values)).cumsum(axis=0, dtype=float)
        sample = self._sample = values[spread(len(values), 500)]
        self._unit = np.quantile(_last_place(sample), 0.3, axis=0, method="lower")
        # Where values repeat, as prices do, a match is worth no more than a repeat.
        self._most_digits = np.array([-np.log10(_repeat_chance(column)) for column in sample.T])

    def chain(self, of_means: bool) -> list[Subtotal]:
        """Sections that follow one another through the table, and agree in the same column."""
        sections: list[Subtotal] = []
        matches: list[_Match] = []
        at, count = 0, len(self._values)
        while match := self._next_match(at, of_means):
            sections += [*self._only_children(at, match.section.row), match.section]
            matches.append(match)
            at = match.section.members.stop
        if len(matches) < 2 or sum(len(members) + 1 for _, members in sections) < 0.7 * count:
            return []
        steady = np.mean([match.columns for match in matches], axis=0).max() > 0.9
        distinct = {self._values[match.section.row].tobytes(): match.digits for match in matches}
        surprising = sum(distinct.values()) >= _CHAIN_DIGITS
        return sections + self._only_children(at, count) if steady and surprising else []

    def lone(self) -> list[Subtotal]:
        """Exact sums here and there, as when only the large cities list their districts."""
        values = self._zeroed
        count, positive = len(values), np.flatnonzero((values >= 0).all(axis=0))
        if len(positive) < _LONE_COLUMNS:
            return []
        lead = positive[np.median(values[:, positive] / self._unit[positive], axis=0).argmax()]
        running = values.cumsum(axis=0)
        wanted = running[:, lead] + values[:, lead] - self._unit[lead] / 2
        last = np.minimum(np.searchsorted(running[:, lead], wanted), count - 1)
        exact = (np.abs(running[last] - running - values) < self._unit / 2) & (values != 0)
        enough = exact.sum(axis=1) >= max(_LONE_COLUMNS, values.shape[1] / 2)
        sections: list[Subtotal] = []
        for row in np.flatnonzero(enough & (last > np.arange(count) + 1))[:_MOST_LONE].tolist():
            members = range(row + 1, int(last[row]) + 1)
            digits = self._digits(self._odds_as_sum(row, len(members)), row)[-1]
            surprising = digits >= _CHAIN_DIGITS + np.log10(count)
            apart = not sections or row >= sections[-1].members.stop
            if self._independent(row, exact[row]) >= _LONE_COLUMNS and surprising and apart:
                sections.append(Subtotal(row, members))
        return sections

    def _next_match(self, at: int, of_means: bool) -> _Match | None:
        for window in _WINDOWS:
            found = []
            for row in range(at, min(at + _MOST_SKIPPED + 1, len(self._values) - 2)):
                odds = (self._odds_as_mean if of_means else self._odds_as_sum)(row, window)
                if not odds.any():
                    continue
                digits = self._digits(odds, row)
                if of_means:  # a running sum passes a value once, but a mean may at every length
                    digits -= np.log10(np.arange(1, len(digits) + 1) * np.log(window))
                last = int(digits[1:].argmax()) + 1
                if digits[last] >= _SECTION_DIGITS:
                    agree = odds[last] > 0
                    digits *= self._independent(row, agree) / agree.sum()
                    section = Subtotal(row, range(row + 1, row + last + 2))
                    net = digits[last] - _SKIP_DIGITS * (row > at)
                    found.append(_Match(section, net, agree))
                    if net >= _CHAIN_DIGITS:
                        break
            if found:
                best = max(found, key=lambda match: match.digits)
                before = (each for each in found if each.section.members.stop == best.section.row)
                return next(before, best)
        return None

    def _only_children(self, start: int, stop: int) -> list[Subtotal]:
        """A section of one row shows as the same numbers twice."""
        rows, found = self._values, []
        while start < stop - 1:
            if np.array_equal(rows[start], rows[start + 1], equal_nan=True):
                found.append(Subtotal(start, range(start + 1, start + 2)))
                start += 1
            start += 1
        return found

    def _independent(self, row: int, columns: Bools) -> int:
        """Quantity, price and tax of one product agree together, which is one coincidence."""
        parent, first = self._values[row : row + 2, columns]
        return len(np.unique((first / np.where(parent, parent, np.nan)).round(2)))

    def _digits(self, odds: Floats, row: int) -> Floats:
        lengths, columns = np.nonzero(odds)  # few match at all
        digits = np.minimum(
            np.log10(np.maximum(odds[lengths, columns], 1)), self._most_digits[columns]
        )
        mismatches = np.count_nonzero(~np.isnan(self._values[row]))
        net = np.bincount(lengths, digits + _MISMATCH_DIGITS, len(odds))
        return net - _MISMATCH_DIGITS * mismatches

    def _odds_as_sum(self, row: int, most: int) -> Floats:
        """By section length and column: the odds against so close a match, or 0 for none."""
        parent = self._values[row]
        below, known = self._below(row, most)
        error, odds = np.abs(below.cumsum(axis=0) - parent), np.zeros(below.shape)
        is_near = error <= 0.005 * np.abs(parent)
        if reach := np.flatnonzero(is_near).max(initial=-1) // len(parent) + 1:
            sizes, known, error = np.abs(below[:reach]), known[:reach], error[:reach]
            # Every figure may have been rounded on its own.
            is_sum = is_near[:reach] & (error <= 0.6 * self._unit * np.sqrt(known + 1))
            is_sum &= np.maximum.accumulate(sizes) != np.abs(parent)  # or else it is a repeat
            step = sizes.cumsum(axis=0) / known
            odds[:reach] = np.where(is_sum, step / np.maximum(self._unit, 2 * error), 0)
        return odds

    def _odds_as_mean(self, row: int, most: int) -> Floats:
        parent = self._values[row]
        below, known = self._below(row, most)
        means = below.cumsum(axis=0) / known
        unit, error = np.fmin(self._unit, _last_place(parent)), np.abs(means - parent)
        is_mean, odds = error <= (unit + self._unit / np.sqrt(known)) / 2, np.zeros(below.shape)
        near = np.flatnonzero(is_mean.any(axis=0))
        squares = (below[:, near] ** 2).cumsum(axis=0) / known[:, near]
        deviation = np.sqrt(np.maximum(squares - means[:, near] ** 2, 0))
        # Near the middle of a crowd, many rows are close to a mean. A blank sorts last.
        distances = np.sort(np.abs(self._sample[:, near] - parent[near]), axis=0)
        room = np.fmin(2.5 * deviation, 2 * distances[len(distances) // 4])
        odds[:, near] = is_mean[:, near] * room / np.maximum(unit[near], 2 * error[:, near])
        return odds

    def _below(self, row: int, most: int) -> tuple[Floats, Floats]:
        """The next rows with 0 for a blank, and how many values each column has so far."""
        rows = slice(row + 1, row + 1 + most)
        return self._zeroed[rows], np.maximum(self._known[rows] - self._known[row], 1.0)


def _last_place(values: Floats) -> Floats:
    """1 for whole numbers, 0.1 for 12.5, and so on."""
    multiples = values[..., None] / _UNITS
    fits = ~(np.abs(multiples - multiples.round()) >= 1e-6)  # a blank fits too
    fits[..., -1] = True
    places: Floats = _UNITS[fits.argmax(axis=-1)]
    return places


def _repeat_chance(sample: Floats) -> float:
    _, counts = np.unique(sample[~np.isnan(sample)], return_counts=True)
    pairs = int((counts * (counts - 1)).sum())
    # A pair or two may be a parent and its only child.
    return pairs / int(counts.sum()) ** 2 if pairs > counts.sum() / 4 else 1e-12
