"""Find the columns by which two tables refer to the same things."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
import polars as pl

from autok_gui import lexicon
from autok_gui.arrays import Ints, sample_rows
from autok_gui.reshape.combining.parts import column_like, plain_name, stem, thing_of
from autok_gui.reshape.keys import NO_UNIT, distinct_values, plain_identifiers
from autok_gui.tables.kind import Kind
from autok_gui.tables.meaning import BUYERS, MONEY, Role
from autok_gui.tables.table import Column, Table, as_text

_SAMPLE = 5_000
_MOST_COLUMNS = 40  # keys stand near the front of a wide table
_FEWEST_VALUES = 2
_MANY_VALUES = 10
_ONCE_EACH = 0.9  # a list with a few slips still lists each thing once
_LABELS = (Role.COUNTER, Role.IDENTIFIER, Role.CODE, Role.PERSON_NAME, Role.CONTACT)
_NO_KEYS = (*MONEY, Role.QUANTITY, Role.FLAG, Role.OUTCOME, Role.ANSWER, Role.EARLIER_RESULT)


@dataclass(frozen=True, eq=False)
class Side:
    table: Table
    key: tuple[str, ...]
    codes: Ints  # for each row, shared with the other side; NO_UNIT where it names nothing

    @property
    def column(self) -> Column:
        return self.table.column(self.key[0])

    @cached_property
    def distinct(self) -> int:
        return int(np.count_nonzero(np.bincount(self.codes + 1)[1:]))

    @cached_property
    def repeats(self) -> float:
        """Rows for each key."""
        return np.count_nonzero(self.codes != NO_UNIT) / max(self.distinct, 1)

    @cached_property
    def is_list(self) -> bool:
        """Whether it has a row for each key, copies of a whole row aside."""
        if self.repeats * _ONCE_EACH <= 1:
            return True
        rows = self.table.cells.filter(self.codes != NO_UNIT)
        return self.distinct >= _ONCE_EACH * rows.hash_rows().n_unique()

    @property
    def thing(self) -> str:
        return thing_of(self.table, self.column)

    def rows_in(self, other: "Side") -> Ints:
        """For each row, the first of `other` with its key, or NO_UNIT."""
        first = np.full(max(self.codes.max(), other.codes.max()) + 2, NO_UNIT)
        first[other.codes[::-1]] = np.arange(len(other.codes))[::-1]
        first[NO_UNIT] = NO_UNIT
        return first[self.codes]

    def share_in(self, other: "Side") -> float:
        named = int(np.count_nonzero(self.codes != NO_UNIT))
        return int(np.count_nonzero(self.rows_in(other) != NO_UNIT)) / max(named, 1)


@dataclass(frozen=True, eq=False)
class Link:
    ours: Side
    theirs: Side

    @property
    def shares(self) -> tuple[float, float]:
        """Of each side's rows, those that have a match."""
        return self.ours.share_in(self.theirs), self.theirs.share_in(self.ours)

    @property
    def are_named_alike(self) -> bool:
        """As “Customer No” is like “Customer no.”, and like the “id” of a sheet of customers."""
        sides = self.ours, self.theirs
        if self.ours.thing and self.ours.thing == self.theirs.thing:
            return True
        names = [plain_name(stem(s.table)) if _is_bare(s.column) else "" for s in sides]
        ours, theirs = (n or plain_name(s.key[0]) for n, s in zip(names, sides, strict=True))
        if any(names) and not all(names):
            return len(ours) > 3 and ours[:4] == theirs[:4]
        return ours == theirs and not any(names)


def link_by(table: Table, key: Sequence[str], other: Table, other_key: Sequence[str]) -> Link:
    """7, “007” and “7.0” are one key, and so are “ab-1” and “AB-1 ”."""
    codes = np.zeros(table.row_count + other.row_count, np.int64)
    for at, pair in enumerate(zip(key, other_key, strict=True)):
        cells = _key_cells(table, pair[0]), _key_cells(other, pair[1])
        if cells[0].dtype != cells[1].dtype:
            cells = as_text(cells[0]), as_text(cells[1])
        both = pl.concat(cells)
        spellings = distinct_values(both)
        merged = distinct_values(_plain(both.gather(spellings.first_rows)))
        own = np.append(merged.codes, NO_UNIT)[spellings.codes]
        is_blank = (own == NO_UNIT) | (codes == NO_UNIT)
        own = np.unique(codes * merged.count + own, return_inverse=True)[1] if at else own
        codes = np.where(is_blank, NO_UNIT, own)
    ours, theirs = np.split(codes, [table.row_count])
    return Link(Side(table, tuple(key), ours), Side(other, tuple(other_key), theirs))


def best_link(table: Table, other: Table, asked: bool) -> tuple[float, Link] | None:
    """With its score. Unless the user `asked` for the two together, it takes more evidence."""
    pairs = list(_overlapping(table, other))
    links = [link_by(table, [ours], other, [theirs]) for ours, theirs in pairs]
    scored = [(_score(link, asked), link) for link in links]
    alike = [pair for pair in pairs if column_like(other, pair[0]) == pair[1]]
    if len(alike) > 1 and not any(s and _has_list(link) for s, link in scored):
        ours, theirs = zip(*alike, strict=True)  # such as a shop and a month
        if _has_list(link := link_by(table, ours, other, theirs)):
            scored = [(_score(link, asked), link)]
    return max((each for each in scored if each[0]), key=lambda each: each[0], default=None)


def _has_list(link: Link) -> bool:
    return link.theirs.is_list or link.ours.is_list


def _score(link: Link, asked: bool) -> float:
    """0 for no key at all. Any two columns of small whole numbers share values by chance."""
    sides, named = (link.ours, link.theirs), link.are_named_alike
    shares = link.shares
    labels = sum(side.column.meaning.role in _LABELS for side in sides)
    things = {side.thing for side in sides} - {""}
    are_numbers = all("numbers" in side.column.meaning.evidence for side in sides)
    are_many = min(side.distinct for side in sides) >= _MANY_VALUES
    if are_numbers and not named:
        clash = len(things) > 1 and not things <= {*BUYERS, "respondent", "person"}
        # Two sheets that each count their rows have nothing in common.
        is_referred_to = any(s.repeats > 1.5 and _may_refer(s) for s in sides)
        is_sure = are_many and min(shares) >= 0.8 and is_referred_to
        if clash or not (is_sure or (asked and (labels == 2 or (are_many and min(shares) >= 0.5)))):
            return 0
    is_category = any(side.column.kind is Kind.CATEGORY for side in sides)
    is_key = bool(things or (labels and are_many and not is_category) or len(link.ours.key) > 1)
    if not _has_list(link):
        return 0.1 * max(shares) if asked and named and is_key else 0
    is_priced = any(c.meaning.role is Role.PRICE for c in link.theirs.table.columns)
    if max(shares) < (0.1 if asked else 0.5) or not (asked or is_key or is_priced):
        return 0
    return sum(shares) + named / 2 + labels / 10 + are_many / 2


def _may_refer(side: Side) -> bool:
    """A label does, and so may many different numbers under a name that AutoK does not know."""
    meaning = side.column.meaning
    return meaning.role in _LABELS or (not meaning.concepts and side.distinct >= 3 * _MANY_VALUES)


def _overlapping(table: Table, other: Table) -> Iterator[tuple[str, str]]:
    """The pairs of columns that have values in common, from a sample of the longer table."""
    longer = max(table, other, key=lambda each: each.row_count)

    @cache
    def values(of: Table, name: str) -> pl.Series:
        cells = _key_cells(of, name)
        cells = cells.gather(sample_rows(len(cells), _SAMPLE)) if of is longer else cells
        return _plain(cells.unique()).drop_nulls()

    for ours in _possible_keys(table):
        for theirs in _possible_keys(other):
            few, many = sorted((values(table, ours), values(other, theirs)), key=len)
            if many.is_in(few.implode()).sum() >= _FEWEST_VALUES:
                yield ours, theirs


def _possible_keys(table: Table) -> list[str]:
    def may_be_key(column: Column) -> bool:
        is_measure = column.kind is Kind.NUMBER and "whole" not in column.meaning.evidence
        is_nested = table.cells[column.name].dtype.is_nested()
        return not (is_measure or is_nested or column.meaning.role in _NO_KEYS)

    keys = sorted(filter(may_be_key, table.columns), key=lambda c: c.meaning.role not in _LABELS)
    return [column.name for column in keys[:_MOST_COLUMNS]]


def _key_cells(table: Table, name: str) -> pl.Series:
    """Dates are equal however they are written."""
    column = table.column(name)
    if column.date_format and "numbers" not in column.meaning.evidence:
        return "@" + as_text(pl.Series(table.numbers(name), nan_to_null=True))
    return table.cells[name].alias("")


def _plain(cells: pl.Series) -> pl.Series:
    """A customer 0 is nobody, unless the other table lists one."""
    is_zero = (as_text(cells) == "0").fill_null(False)
    return plain_identifiers(cells).set(is_zero, "0")


def _is_bare(column: Column) -> bool:
    is_unnamed = column.name.startswith("Column ")
    words = "identifier", "number", "code", "line_number", "name"
    return is_unnamed or lexicon.means(column.name, *words)
