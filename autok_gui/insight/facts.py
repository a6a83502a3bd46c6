"""Which differences between a group and the other rows are strong enough to be said."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property, lru_cache

import numpy as np

from autok_gui.arrays import Floats
from autok_gui.insight.phrases import is_cryptic
from autok_gui.insight.profiles import Categories, Numbers, Profile

FEWEST_ROWS = 5
MOST_FACTS = 3
LEAST_LEAN = 0.25  # a row of the group beats another row five times in eight
FAIR_LEAN = 0.4  # or seven times in ten
STRONG_LEAN = 0.7  # or 8.5 times in ten
LEAST_SHARE_GAP = 0.15
NAMED = 0.4  # added to the strength of a fact that bears out the group's name
OBSCURE = 0.25  # taken from that of a fact whose column few readers would understand
LEAST_GAP = 0.3  # in standard deviations
MOST_OVERLAP = 0.35  # of the other rows inside a group's middle 80%, where chance gives 80%
FEWEST_FOR_WIDTH = 50
# The correlation from which two columns say nearly the same. Two clear groups alone give numbers
# 0.75; answers are noisier, and rewordings of one question reach about 0.5.
SAME_NUMBERS, SAME_ANSWERS = 0.85, 0.45
REPEATED = 0.6  # what is left of a fact's strength after one that says nearly the same
MOST_COLUMNS = 400  # ten times those considered; thousands more would only cost time
CONSIDERED = 40  # the strongest candidates; each is compared with the facts already chosen


class Trait(Enum):
    HIGH = auto()
    LOW = auto()
    FAIRLY_HIGH = auto()
    FAIRLY_LOW = auto()
    MIDDLE = auto()
    WIDE = auto()
    PLAIN = auto()  # its figure is given, and no word for it
    MANY = auto()  # of the group are in the fact's levels
    FEW = auto()


@dataclass(frozen=True, eq=False)
class Fact:
    column: Numbers | Categories
    trait: Trait
    strength: float
    levels: range = range(0)  # for MANY and FEW

    @property
    def is_striking(self) -> bool:
        return self.trait in (Trait.HIGH, Trait.LOW, Trait.MANY, Trait.FEW)

    @cached_property
    def pattern(self) -> Floats:
        """A few rows' values, scaled so that the product of two patterns is their correlation."""
        column, values = self.column, self.column.glimpse
        if isinstance(column, Categories) and not column.ordered:
            values = (values == self.levels.start).astype(np.float32)
        values = values - np.float32(values.mean())
        return values / np.float32(np.linalg.norm(values) or 1)

    @property
    def is_answer(self) -> bool:
        return isinstance(self.column, Categories) and _is_answer(self.column)


@lru_cache(maxsize=256)
def facts_about(profile: Profile, label: int, named: tuple[str, ...] = ()) -> tuple[Fact, ...]:
    """The few things that set a group apart, the most telling first.

    `named` holds the columns that its name speaks of.
    """
    if (size := int(profile.sizes[label])) < FEWEST_ROWS:
        return ()
    found = (
        _number_fact(profile, column, label)
        if isinstance(column, Numbers)
        else _category_fact(profile, column, label)
        for column in profile.by_distance(label)[:MOST_COLUMNS]
    )
    facts = sorted(filter(None, found), key=lambda f: (f.column.name not in named, -f.strength))
    weighed = (
        replace(
            fact, strength=fact.strength + _appeal(fact, label, size, fact.column.name in named)
        )
        for fact in facts[:CONSIDERED]
    )
    return _varied(sorted(weighed, key=lambda fact: -fact.strength))


def _appeal(fact: Fact, label: int, size: int, is_named: bool) -> float:
    column = fact.column
    if not is_named:
        blank = 1 - column.counts[label] / size if isinstance(column, Numbers) else 0
        return float(-OBSCURE * is_obscure(column) - blank)
    return NAMED


def is_obscure(column: Numbers | Categories) -> bool:
    """Cryptic, unless it is an opinion such as “yummy”, or the table is in another language."""
    if not is_cryptic(column.title) or (isinstance(column, Categories) and column.is_opinion):
        return False
    return 2 * sum(is_cryptic(each.title) for each in column.neighbours) <= len(column.neighbours)


def telling_levels(column: Categories, label: int) -> range:
    """The level, or the end of the scale, that the group has most more of."""
    gaps = np.nan_to_num(column.shares[label] - column.overall)
    claims = _claims(column, label)
    return max(claims, key=lambda claim: gaps[claim[1]].sum() * claim[2])[1]


def _varied(candidates: list[Fact]) -> tuple[Fact, ...]:
    """The strongest, but one that repeats another must be much stronger, and none comes thrice."""
    chosen: list[Fact] = []
    repeated = False
    while len(chosen) < MOST_FACTS:
        merit = {}
        for fact in candidates:
            repeats = sum(say_the_same(fact, earlier) for earlier in chosen)
            if fact not in chosen and repeats + repeated < 2:
                merit[fact] = fact.strength * REPEATED**repeats
        if not merit:
            break
        best = max(merit, key=merit.__getitem__)
        repeated = merit[best] < best.strength
        chosen.append(best)
    return tuple(chosen)


def say_the_same(one: Fact, other: Fact) -> bool:
    if _ranking_of(one) and _ranking_of(one) == _ranking_of(other):
        return True
    least = SAME_ANSWERS if one.is_answer and other.is_answer else SAME_NUMBERS
    return bool(abs(one.pattern @ other.pattern) >= least)


def _ranking_of(fact: Fact) -> str:
    """One thing's high rank is another's low one."""
    column = fact.column
    return column.question if isinstance(column, Categories) and column.scale == "rank" else ""


def _number_fact(profile: Profile, column: Numbers, label: int) -> Fact | None:
    count = int(column.counts[label])
    others = column.total - count
    if min(count, others) < FEWEST_ROWS or count < profile.sizes[label] / 2:
        return None
    chance = errors_needed(profile, column.used) * math.sqrt((1 / count + 1 / others) / 3)
    lean, value = float(column.lean[label]), float(column.values[label])
    bonus = 0.1 * column.used
    # A large group pulls the average towards itself, so measure from the other rows.
    gap = (value - column.overall) * column.total / others / (column.spread or math.inf)
    far = abs(gap) >= LEAST_GAP or (not column.signed and value <= column.overall / 2)
    # Ranks and the average must agree, which they may not in a skewed column.
    if far and abs(lean) >= max(LEAST_LEAN, chance) and lean * gap > 0:
        furthest = np.nanmax(column.values) if lean > 0 else np.nanmin(column.values)
        strength = abs(lean) + bonus + 0.1 * (value == furthest) + 0.05 * min(3, abs(gap))
        outdone = abs(lean) < STRONG_LEAN and abs(furthest - value) > column.spread / 4
        if outdone or abs(lean) < FAIR_LEAN:
            return Fact(column, Trait.FAIRLY_HIGH if lean > 0 else Trait.FAIRLY_LOW, strength)
        return Fact(column, Trait.HIGH if lean > 0 else Trait.LOW, strength)
    if column.origin.wording:  # each of a roll-up's few measures matters
        return Fact(column, Trait.PLAIN, 0.5 * abs(lean) + bonus)
    apart = 0.8 - float(column.overlap[label])
    if abs(lean) < STRONG_LEAN and apart >= max(0.8 - MOST_OVERLAP, chance):
        return Fact(column, Trait.MIDDLE, 0.4 * apart + bonus)
    lower, upper = column.quantiles[label, [1, 3]]
    usual_lower, usual_upper = column.overall_quantiles[[1, 3]]
    # A ring around the other rows: wider on both sides, with an average like theirs.
    beyond = min(usual_lower - lower, upper - usual_upper)
    if column.used and count >= FEWEST_FOR_WIDTH and beyond > (usual_upper - usual_lower) / 5:
        return Fact(column, Trait.WIDE, 0.1)
    if abs(lean) >= chance and lean * gap > 0:
        return Fact(column, Trait.PLAIN, 0.5 * abs(lean))
    return None


def _category_fact(profile: Profile, column: Categories, label: int) -> Fact | None:
    size = int((profile.sizes if column.bases is None else column.bases)[label])
    others = (column.base or profile.total) - size
    if min(size, others) < FEWEST_ROWS or size < profile.sizes[label] / 2:
        return None
    answer, facts = _is_answer(column), []
    for trait, levels, appeal in _claims(column, label):
        share, overall = column.shares[label, levels].sum(), min(1, column.overall[levels].sum())
        gap = float(share - column.rest[label, levels].sum()) * (1 if trait is Trait.MANY else -1)
        error = math.sqrt(overall * (1 - overall) * (1 / size + 1 / others))
        if trait is Trait.MANY and column.counts[label, levels].sum() < FEWEST_ROWS:
            continue
        # A persona is named after its answers, so they must be those of most of its people.
        if answer and (share >= 0.5) != (trait is Trait.MANY):
            continue
        if gap >= max(LEAST_SHARE_GAP, errors_needed(profile, column.used) * error):
            facts.append(Fact(column, trait, 1.4 * gap * appeal + 0.1 * column.used, levels))
    return max(facts, key=lambda fact: fact.strength, default=None)


def _claims(column: Categories, label: int) -> Iterator[tuple[Trait, range, float]]:
    """What might be said, each with how readily it is understood: "agree" is best, at 1."""
    count = len(column.levels)
    if column.is_option:
        yield Trait.MANY, range(1), 1
        yield Trait.FEW, range(1), 0.75
    elif column.yes is not None:
        yield Trait.MANY, range(column.yes, column.yes + 1), 1
        yield Trait.FEW, range(column.yes, column.yes + 1), 0.9
    elif not column.ordered:
        level = int(np.nan_to_num(column.shares[label] - column.rest[label]).argmax())
        yield Trait.MANY, range(level, level + 1), 1
    elif sides := column.sides:
        yield Trait.MANY, sides[1], 1
        yield Trait.MANY, sides[0], 0.9
        yield Trait.FEW, sides[1], 0.75
        yield from ((Trait.MANY, range(level, level + 1), 0.7) for level in range(count))
    else:
        for cut in range(1, count):
            # A group is better known by what it ranks first than by what it ranks last.
            ends = {range(cut): 1.0, range(cut, count): 0.6 if column.scale == "rank" else 1.0}
            for levels, appeal in ends.items():
                yield Trait.MANY, levels, appeal * (1 if len(levels) <= count / 2 else 0.7)
        yield from ((Trait.MANY, range(level, level + 1), 0.6) for level in range(1, count - 1))


def _is_answer(column: Categories) -> bool:
    return column.ordered or column.is_option


def errors_needed(profile: Profile, used: bool) -> float:
    """How many standard errors a gap must span, so that luck in one of many columns is not news."""
    if used:
        return 2.5
    return 1 + math.sqrt(2 * math.log(max(10, profile.k * len(profile.columns))))
