"""What each group is like in each column, in the table's own units. No words, only numbers."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import polars as pl

from autok_gui import lexicon
from autok_gui.arrays import Bools, Floats, Ints, sample_rows
from autok_gui.features.survey_weight import row_weights
from autok_gui.i18n import language
from autok_gui.insight.flags import yes_level
from autok_gui.insight.grouped_rows import (
    Examined,
    GroupedRows,
    examine,
    group_rows,
    ratio,
    without_noise,
)
from autok_gui.insight.order_statistics import (
    GLIMPSED_ROWS,
    OrderStatistics,
    order_statistics,
    weighted_quantiles,
)
from autok_gui.insight.phrases import month_in_words, uncapitalised
from autok_gui.insight.privacy import FEWEST_PEOPLE, is_private, printable_values
from autok_gui.insight.privacy_evidence import is_country
from autok_gui.insight.topics import NEAR, Topic, topic_of, unnumbered
from autok_gui.methods.results import OUTLIER
from autok_gui.notices import message
from autok_gui.plain_text import one_line
from autok_gui.progress import Progress
from autok_gui.tables.columns.choices import ticks_of
from autok_gui.tables.columns.notation import Notation
from autok_gui.tables.headers import in_words
from autok_gui.tables.kind import Kind
from autok_gui.tables.meaning import Role
from autok_gui.tables.options import RESULT_COLUMNS
from autok_gui.tables.table import MAX_CATEGORIES, Column, Table

# Means, medians and shares use every row. Ranks and other quantiles use about this many cells.
SAMPLE_CELLS = 500_000
FEWEST_SAMPLED = 10_000
BLOCK_CELLS = 100_000  # ranked at once, which keeps Cancel quick
# So few unplaced rows are counted with the others, and "overall" is the whole table. Many, such as
# those who skipped a survey, would put every group above it.
FEW_UNPLACED = 0.05
FEWEST_OPINIONS = 3
TICK = "✓"
FLAG_LEVELS = ("1", "0")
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


def profile(
    table: Table,
    labels: Ints,
    k: int,
    used: tuple[str, ...],
    progress: Progress,
    aside_rows: Ints | None = None,
    weight: str | None = None,
) -> Profile:
    """Describe the groups in `labels`, one for each row of the table.

    Every member counts. Where `aside_rows` would distort a column's means, medians stand in.
    """
    in_use = frozenset(used)
    columns = [c for c in table.columns if k and c.name != weight and _describes(table, c, in_use)]
    most = max(FEWEST_SAMPLED, SAMPLE_CELLS // max(1, len(columns)))
    if np.count_nonzero(labels < OUTLIER) <= FEW_UNPLACED * len(labels):
        labels = np.maximum(labels, OUTLIER)
    rows = group_rows(labels, k, most, row_weights(table, weight))
    extreme = np.empty(0, np.intp) if aside_rows is None else aside_rows
    activity = message("describing", "Describing the groups")
    found: list[Numbers | Categories] = []
    places = {column.name: at for at, column in enumerate(table.columns)}
    for done, (column, ranked) in enumerate(_ranked(table, columns, rows)):
        progress.report(done / len(columns), activity)
        is_used = column.name in in_use
        at = places[column.name]
        near = table.columns[max(0, at - NEAR) : at + NEAR + 1]
        found += (
            replace(each, neighbours=near) if each.origin is column else each
            for each in _profiled(table, column, is_used, rows, ranked, extreme)
        )
    if _holds_opinions(table):
        found = [replace(c, is_opinion=True) if isinstance(c, Categories) else c for c in found]
    found.sort(key=lambda column: -column.separation)
    total = int(rows.sizes.sum())
    sampled = len(rows.sample) if len(rows.sample) < total else None
    return Profile(
        rows.sizes[:k],
        total,
        tuple(found),
        sampled,
        len(labels) - total,
        weight,
        table,
        examine(rows),
    )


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


def _profiled(
    table: Table,
    column: Column,
    used: bool,
    rows: GroupedRows,
    ranked: OrderStatistics | None,
    extreme: Ints,
) -> Iterator[Numbers | Categories]:
    if column.kind is Kind.CATEGORY:
        yield from _category(table, column, used, rows)
    elif column.kind in (Kind.CHOICES, Kind.OPTION):
        yield from _options(table, column, used, rows)
    elif ranked and column.kind is Kind.ORDERED:
        yield _answer(table, column, used, rows, ranked)
    elif ranked and _is_flag(table, column, ranked):
        codes = np.nan_to_num(1 - table.numbers(column.name), nan=-1).astype(np.intp)
        yield _tallied(column, used, codes, FLAG_LEVELS, rows, table.asked(column.name))
    elif ranked:
        yield _numbers(table, column, used, rows, ranked, extreme)


def _is_flag(table: Table, column: Column, ranked: OrderStatistics) -> bool:
    low, *_, high = ranked.overall_quantiles
    if column.percent or column.unit or column.wording or low < 0 or high > 1:
        return False
    values = table.numbers(column.name)
    return bool(((values == 0) | (values == 1) | np.isnan(values)).all())


def _holds_opinions(table: Table) -> bool:
    meanings = [column.meaning for column in table.columns]
    opinions = sum(each.role is Role.FLAG and each.names("opinion") for each in meanings)
    return opinions >= FEWEST_OPINIONS and any(each.names("trait") for each in meanings)


def _describes(table: Table, column: Column, used: frozenset[str]) -> bool:
    # The results of an earlier export would only describe the groups by themselves.
    wanted = column.name in used or (column.describes and column.name not in RESULT_COLUMNS)
    return wanted and not is_private(table, column.name)


def _ranked(
    table: Table, columns: Sequence[Column], rows: GroupedRows
) -> Iterator[tuple[Column, OrderStatistics | None]]:
    """Each column with its order statistics, if its values have an order and vary."""
    step = max(1, BLOCK_CELLS // max(1, len(rows.sample)))
    for start in range(0, len(columns), step):
        block = columns[start : start + step]
        names = [c.name for c in block if c.kind in (Kind.NUMBER, Kind.DATE, Kind.ORDERED)]
        found = {}
        if names:
            values = np.array([table.numbers(name)[rows.sample] for name in names])
            found = dict(zip(names, order_statistics(values, rows), strict=True))
        yield from ((column, found.get(column.name)) for column in block)


def _numbers(
    table: Table,
    column: Column,
    used: bool,
    rows: GroupedRows,
    ranked: OrderStatistics,
    extreme: Ints,
) -> Numbers:
    k, values = rows.k, table.numbers(column.name)
    known, tame = np.isfinite(values), (values >= ranked.fences[0]) & (values <= ranked.fences[1])
    tame[extreme] = False
    spread = _deviation(values[rows.sample], rows.sample_weights * tame[rows.sample])
    centres, by_median = _means(values, known, rows), False
    if np.count_nonzero(tame) < np.count_nonzero(known):
        by_median = bool((np.abs(centres - _means(values, tame, rows)) > spread / 4).any())
    if by_median:
        centres = _medians(values, known, rows)
    centres = without_noise(centres, float(np.nanmax(np.abs(ranked.overall_quantiles))) or spread)
    counts = rows.sizes - np.bincount(rows.slots[~known], minlength=k + 2)[:-1]
    halves = 2 * values[rows.sample]
    dates = table.cells.get_column(column.name).dtype in (pl.Date, pl.Datetime)
    return Numbers(
        origin=column,
        source=column.name,
        used=used,
        separation=_beyond_chance(ranked.explained, int(np.count_nonzero(counts)), ranked.sampled),
        percent=column.percent,
        unit=column.unit,
        date=bool(column.date_format) or dates,
        duration=Notation.DURATION in column.notations,
        by_median=by_median,
        values=centres[:k],
        overall=float(centres[k]),
        spread=spread,
        signed=bool((values < 0).any()),
        whole=not (halves > np.floor(halves)).any(),
        counts=counts[:k],
        total=int(counts.sum()),
        quantiles=ranked.quantiles,
        overall_quantiles=ranked.overall_quantiles,
        lean=ranked.lean,
        overlap=ranked.overlap,
        glimpse=ranked.glimpse,
    )


def _deviation(values: Floats, weights: Floats) -> float:
    values, weights = values[weights > 0], weights[weights > 0] / (weights.sum() or 1)
    return float(np.sqrt(weights @ (values - weights @ values) ** 2))


def _means(values: Floats, included: Bools, rows: GroupedRows) -> Floats:
    """For each group, and last for all rows together."""
    if included.all():
        sums, masses = rows.sums(values), rows.sums()
    else:
        sums, masses = rows.sums(np.where(included, values, 0)), rows.sums(included)
    sums[-1], masses[-1] = sums.sum(), masses.sum()
    return ratio(sums, masses)


def _medians(values: Floats, included: Bools, rows: GroupedRows) -> Floats:
    """For each group, and last for all rows together."""
    weights = rows.weights
    included = included if weights is None else included & (weights > 0)
    parts = [members[included[members]] for members in rows.members]
    parts[-1] = np.concatenate(parts)

    def median(part: Ints) -> float:
        if weights is None:
            return float(np.median(values[part]))
        return float(weighted_quantiles(values[None, part], weights[None, part], (0.5,))[0, 0])

    return np.array([median(part) if len(part) else np.nan for part in parts])


def _category(table: Table, column: Column, used: bool, rows: GroupedRows) -> Iterator[Categories]:
    codes, names = table.categories(column.name)
    totals = np.bincount(codes + 1, minlength=len(names) + 1)[1:]
    printable = printable_values(table, column.name)
    common = [c for c in np.argsort(-totals, kind="stable") if names[c] in printable][
        :MAX_CATEGORIES
    ]
    places = np.full(len(names) + 1, -1)
    places[common] = np.arange(len(common))
    if common and np.count_nonzero(totals) > 1:
        levels, asked = tuple(names[code] for code in common), table.asked(column.name)
        found = _tallied(column, used, places[codes], levels, rows, asked)
        withheld = rows.sums((codes >= 0) & (places[codes] < 0)).sum()
        withheld /= rows.sums(asked).sum() or 1
        if np.count_nonzero(found.overall) + (withheld > 0) > 1:
            yield replace(found, withheld=float(withheld))


def _answer(
    table: Table, column: Column, used: bool, rows: GroupedRows, ranked: OrderStatistics
) -> Categories:
    found = _tallied(column, used, *table.categories(column.name), rows, table.asked(column.name))
    groups = int(np.count_nonzero(found.counts.sum(axis=1)))
    return replace(
        found,
        separation=_beyond_chance(ranked.explained, groups, ranked.sampled),
        glimpse=ranked.glimpse,
        ordered=True,
        scale=column.scale,
        middle=column.middle,
        lean=ranked.lean,
    )


def _options(table: Table, column: Column, used: bool, rows: GroupedRows) -> Iterator[Categories]:
    for option, ticks in _options_of(table, column):
        found = _tallied(
            option, used, np.where(ticks, 0, 1), (TICK, ""), rows, table.asked(column.name)
        )
        if found.overall.all():
            yield replace(
                found,
                source=column.name,
                levels=(TICK,),
                shares=found.shares[:, :1],
                overall=found.overall[:1],
                rest=found.rest[:, :1],
                counts=found.counts[:, :1],
                is_option=True,
            )


def _options_of(table: Table, column: Column) -> Iterator[tuple[Column, Bools]]:
    """Each option in a multiple-choice column as a column of its own, and the rows that tick it."""
    if column.kind is Kind.OPTION:
        yield column, table.numbers(column.name) > 0
        return
    printable = printable_values(table, column.name)
    for option, ticks in zip(column.levels, table.choices(column.name).T, strict=True):
        if option in printable:
            name = f"{column.name}: {option}"
            yield Column(name, Kind.OPTION, question=column.title, short_name=option), ticks


def _tallied(
    column: Column,
    used: bool,
    codes: Ints,
    levels: tuple[str, ...],
    rows: GroupedRows,
    asked: Bools | None,
) -> Categories:
    """`codes` gives each row's place among the levels, or -1."""
    k, width, bases = rows.k, len(levels) + 1, None
    if asked is not None and not asked[rows.slots <= k].all():
        codes, bases = (
            np.where(asked, codes, -1),
            np.bincount(rows.slots[asked], minlength=k + 2)[:-1],
        )
    cells = rows.slots * width + (codes + 1)
    counts = np.bincount(cells, minlength=(k + 2) * width).reshape(-1, width)[:-1, 1:]
    masses = np.bincount(cells, rows.weights, (k + 2) * width).reshape(-1, width)[:-1, 1:] * 1.0
    sizes, totals = rows.sums(asked)[:, None], masses.sum(axis=0)
    return Categories(
        origin=column,
        source=column.name,
        subject=column.subject,
        question=column.question,
        used=used,
        separation=_beyond_chance(
            _tau(masses), int(np.count_nonzero(masses.sum(axis=1))), int(counts.sum())
        ),
        levels=levels,
        yes=None
        if lexicon.says(column.title, "coded_trait") and levels[0].isdecimal()
        else yes_level(levels),
        shares=ratio(masses[:k], sizes[:k]),
        overall=totals / (sizes.sum() or 1),
        rest=ratio(totals - masses[:k], sizes.sum() - sizes[:k]),
        counts=counts,
        bases=bases,
        glimpse=codes[rows.sample[sample_rows(len(rows.sample), GLIMPSED_ROWS)]].astype(np.float32),
    )


def _tau(masses: Floats) -> float:
    if np.count_nonzero(masses.sum(axis=0)) < 2:
        return 0.0
    shares = masses / masses.sum()
    mixed = 1 - (shares.sum(axis=0) ** 2).sum()
    mixed_within = 1 - np.nansum(ratio((shares**2).sum(axis=1), shares.sum(axis=1)))
    return float(1 - mixed_within / mixed)


def _beyond_chance(explained: float, groups: int, count: int) -> float:
    """Many small groups explain some variation by luck alone, as in adjusted R²."""
    if groups < 2 or count <= groups:
        return 0.0
    return min(1.0, max(0.0, 1 - (1 - explained) * (count - 1) / (count - groups)))
