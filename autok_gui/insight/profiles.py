"""What each group is like in each column, in the table's own units. No words, only numbers."""

import math
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from autok_gui import lexicon
from autok_gui.arrays import Floats, Ints
from autok_gui.i18n import language
from autok_gui.insight.grouped_rows import (
    Examined,
)
from autok_gui.insight.phrases import month_in_words, uncapitalised
from autok_gui.insight.privacy import FEWEST_PEOPLE
from autok_gui.insight.privacy_evidence import is_country
from autok_gui.insight.topics import Topic, topic_of, unnumbered
from autok_gui.plain_text import one_line
from autok_gui.tables.columns.choices import ticks_of
from autok_gui.tables.headers import in_words
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Column, Table

TICK = "✓"
LONGEST_LABEL = 40


@dataclass(frozen=True, eq=False)
class ProfiledColumn:
    origin: Column  # an option in a list has one of its own
    source: str  # the table's column, which differs from `name` only for such an option
    used: bool
    neighbours: tuple[Column, ...] = field(default=(), kw_only=True)  # in order, with itself
    _topics: dict[str, Topic] = field(default_factory=dict, init=False, repr=False)  # by language

    @property
    def name(self) -> str:
        return self.origin.name

    @property
    def title(self) -> str:
        """Not kept as text, since the title of a built column follows the language."""
        return self.origin.title

    @property
    def topic(self) -> Topic:
        if language() not in self._topics:
            near = self.neighbours or (self.origin,)
            at = [each.name for each in near].index(self.name)
            self._topics[language()] = topic_of(tuple(each.title for each in near), at)
        return self._topics[language()]

    def in_text(self, words: str) -> str:
        """Some of its title for the middle of a phrase, less a capital that the header lacks."""
        is_from_header = self.title == in_words(self.name) != self.name
        if is_from_header and words[1:2].islower() and not is_country(words.split()[0]):
            words = words[0].lower() + words[1:]
        return uncapitalised(words)

    @property
    def short_title(self) -> str:
        """For a label, where a whole question would not fit."""
        fits = len(self.title) <= LONGEST_LABEL or not self.topic.whole
        return month_in_words(unnumbered(self.title)) if fits else self.topic.text


@dataclass(frozen=True, eq=False)
class Numbers(ProfiledColumn):
    """A number or date column. Arrays have an entry for each group, NaN where it is all blank."""

    separation: float  # the share of the variation in rank that lies between the groups
    percent: bool
    unit: str
    date: bool  # the values count days since 1970; bare years do not
    duration: bool  # the values are seconds
    by_median: bool  # a few wild values would distort the means, so medians stand in
    values: Floats
    overall: float
    spread: float  # standard deviation without the wild values
    signed: bool  # some value is negative
    whole: bool  # no value has a fraction finer than a half
    counts: Ints  # cells that are not blank
    total: int
    quantiles: Floats  # k × QUANTILES
    overall_quantiles: Floats
    lean: Floats  # Cliff's delta against the other rows: 1 is above them all, -1 below
    overlap: Floats  # the share of the other rows inside the group's middle 80%
    glimpse: Floats  # the ranks of a few rows, by which to tell columns that say the same

    @property
    def is_years(self) -> bool:
        low, *_, high = self.overall_quantiles
        is_named = lexicon.says(self.title, "year", "birth_date", "join_date")
        is_named |= self.origin.kind is Kind.DATE
        could_be = not self.unit and low >= 1000 and high <= 2100
        return self.origin.meaning.of == "year" or bool(is_named and could_be)

    @property
    def is_time(self) -> bool:
        return self.date or self.is_years


@dataclass(frozen=True, eq=False)
class Categories(ProfiledColumn):
    """A category, an ordered answer, or one option to tick. Shares are of all who were asked."""

    subject: str  # the title without any word of what was asked
    question: str  # the stem that its block of columns shares
    separation: float  # Goodman and Kruskal's tau; for ordered answers, as for numbers
    levels: tuple[str, ...]  # the commonest first, or from low to high; an option has only TICK
    shares: Floats  # k × levels
    overall: Floats
    rest: Floats  # k × levels: the shares among the rows outside each group
    counts: Ints  # unweighted, for each group and then the outliers
    glimpse: Floats  # as for numbers, or else a few rows' levels
    is_option: bool = False
    ordered: bool = False
    scale: str = ""
    middle: float | None = None  # the position of the neutral answer, counting from 1
    lean: Floats | None = None
    yes: int | None = None  # the level that says so, if the others say no
    is_opinion: bool = False  # its table asks people whether something is cheap, tasty and so on
    withheld: float = 0  # the share of rows whose answer is too rare to be quoted
    bases: Ints | None = None  # the rows asked, for each group and the outliers; None if all were

    @property
    def item(self) -> str:
        """What was rated or ticked, in few words."""
        return one_line(self.subject) if self.origin.keyword else self.topic.text

    @property
    def base(self) -> int | None:
        """How many people were asked, unless all were."""
        return None if self.bases is None else int(self.bases.sum())

    @property
    def sides(self) -> tuple[range, ...]:
        """The levels below the neutral answer and those above it, on a scale that has two sides."""
        if self.middle is None:
            return ()
        return range(math.ceil(self.middle) - 1), range(math.floor(self.middle), len(self.levels))

    @property
    def shown(self) -> range:
        """The levels whose share stands for the column in every group; none on a one-way scale."""
        if self.yes is not None:
            return range(self.yes, self.yes + 1)
        if self.ordered:
            return self.sides[1] if self.sides else range(0)
        # Of two levels that vary alike, the rarer is the news.
        varied = np.ptp(np.nan_to_num(self.shares), axis=0) - 1e-6 * self.overall
        level = int(varied.argmax())
        return range(level, level + 1)


@dataclass(frozen=True, eq=False)
class Profile:
    sizes: Ints  # the rows described in each group
    total: int  # with the other rows that the overall figures cover
    columns: tuple[Numbers | Categories, ...]  # those that separate the groups most come first
    sampled: int | None  # the rows behind the ranks and quantiles, if not all of them
    unplaced: int  # rows of the table that are in no figure, not even the overall ones
    weight: str | None  # the survey weight behind every figure but the counts
    table: Table
    examined: Examined
    outcomes: frozenset[str] = frozenset()  # with its copies: reported, and no mark of a group

    @property
    def k(self) -> int:
        return len(self.sizes)

    def by_distance(self, label: int) -> list[Numbers | Categories]:
        """The columns that can describe a group, first those in which it stands out most."""
        if label not in self._by_distance:
            self._by_distance[label] = self._sorted_by_distance(label)
        return self._by_distance[label]

    @cached_property
    def _by_distance(self) -> dict[int, list[Numbers | Categories]]:
        return {}

    def _sorted_by_distance(self, label: int) -> list[Numbers | Categories]:
        fewest = min(FEWEST_PEOPLE, self.sizes[label])
        distances = {
            column: _distance(column, label)
            for column in self.columns
            if column.source not in self.outcomes
            and (isinstance(column, Categories) or column.counts[label] >= fewest)
        }
        known = (column for column, distance in distances.items() if math.isfinite(distance))
        return sorted(known, key=lambda column: -distances[column])


def _distance(column: Numbers | Categories, label: int) -> float:
    if isinstance(column, Numbers):
        return abs(float(column.lean[label]))
    if column.lean is not None:
        return abs(float(column.lean[label]))
    return float(np.abs(column.shares[label] - column.rest[label]).max())


def values_of(table: Table, column: Numbers | Categories, rows: Ints) -> Floats:
    """For a category, the place of each row's level among the column's. NaN for a blank."""
    source = table.column(column.source)
    if isinstance(column, Numbers):
        return table.numbers(source.name)[rows]
    if source.kind in (Kind.NUMBER, Kind.OPTION):
        return 1 - table.numbers(source.name)[rows]
    codes, names = table.categories(source.name)
    if column.is_option:
        ticks = ticks_of(names, source.levels, source.separator)
        values = np.where(ticks[codes[rows], source.levels.index(column.subject)], 0.0, 1.0)
        asked = table.asked(source.name)
        return values if asked is None else np.where(asked[rows], values, np.nan)
    places = {level: at for at, level in enumerate(column.levels)}
    return np.array([*(places.get(name, len(places)) for name in names), np.nan])[codes[rows]]
