"""Which differences between a group and the other rows are strong enough to be said."""

import math
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

import numpy as np

from autok_gui.insight.profiles import Categories, Numbers, Profile

FEWEST_ROWS = 5
MOST_FACTS = 3
LEAST_LEAN = 0.4  # a row of the group beats another row seven times in ten
STRONG_LEAN = 0.7
LEAST_SHARE_GAP = 0.3
LEAST_GAP = 0.4  # in standard deviations
MOST_OVERLAP = 0.35
FEWEST_FOR_WIDTH = 50


class Trait(Enum):
    HIGH = auto()
    LOW = auto()
    FAIRLY_HIGH = auto()
    FAIRLY_LOW = auto()
    MIDDLE = auto()
    WIDE = auto()
    LEVEL = auto()


@dataclass(frozen=True, eq=False)
class Fact:
    column: Numbers | Categories
    trait: Trait
    strength: float
    level: int = 0  # which category, for Trait.LEVEL


@lru_cache(maxsize=1024)
def facts_about(profile: Profile, label: int) -> tuple[Fact, ...]:
    """The few things that set a group apart, the most telling first."""
    if profile.sizes[label] < FEWEST_ROWS:
        return ()
    found = (
        _number_fact(profile, column, label)
        if isinstance(column, Numbers)
        else _category_fact(profile, column, label)
        for column in profile.columns
    )
    return tuple(sorted(filter(None, found), key=lambda fact: -fact.strength)[:MOST_FACTS])


def _number_fact(profile: Profile, column: Numbers, label: int) -> Fact | None:
    count = int(column.counts[label])
    others = column.total - count
    if min(count, others) < FEWEST_ROWS or count < profile.sizes[label] / 2:
        return None
    chance = _errors_needed(profile, column) * math.sqrt((1 / count + 1 / others) / 3)
    lean, value = float(column.lean[label]), float(column.values[label])
    bonus = 0.1 * column.used
    # A large group pulls the average towards itself, so measure from the other rows.
    gap = (value - column.overall) * column.total / others / (column.spread or math.inf)
    far = abs(gap) >= LEAST_GAP or (not column.signed and value <= column.overall / 2)
    # Ranks and the average must agree, which they may not in a skewed column.
    if far and abs(lean) >= max(LEAST_LEAN, chance) and lean * gap > 0:
        furthest = np.nanmax(column.values) if lean > 0 else np.nanmin(column.values)
        strength = abs(lean) + bonus + 0.1 * (value == furthest) + 0.05 * min(3, abs(gap))
        if abs(lean) < STRONG_LEAN and abs(furthest - value) > column.spread / 4:
            return Fact(column, Trait.FAIRLY_HIGH if lean > 0 else Trait.FAIRLY_LOW, strength)
        return Fact(column, Trait.HIGH if lean > 0 else Trait.LOW, strength)
    apart = 0.8 - float(column.overlap[label])
    if abs(lean) < STRONG_LEAN and apart >= max(0.8 - MOST_OVERLAP, chance):
        return Fact(column, Trait.MIDDLE, 0.6 * apart + bonus)
    lower, upper = column.quantiles[label, [1, 3]]
    usual_lower, usual_upper = column.overall_quantiles[[1, 3]]
    # A ring around the other rows: wider on both sides, with an average like theirs.
    beyond = min(usual_lower - lower, upper - usual_upper)
    if column.used and count >= FEWEST_FOR_WIDTH and beyond > (usual_upper - usual_lower) / 5:
        return Fact(column, Trait.WIDE, 0.1)
    return None


def _category_fact(profile: Profile, column: Categories, label: int) -> Fact | None:
    size = int(profile.sizes[label])
    others = profile.total - size
    if others < FEWEST_ROWS:
        return None
    shares = column.shares[label]
    gaps = shares - (column.overall * profile.total - shares * size) / others
    level = int(gaps.argmax())
    overall, gap = column.overall[level], float(gaps[level])
    error = math.sqrt(overall * (1 - overall) * (1 / size + 1 / others))
    if round(shares[level] * size) < FEWEST_ROWS:
        return None
    if gap < max(LEAST_SHARE_GAP, _errors_needed(profile, column) * error):
        return None
    return Fact(column, Trait.LEVEL, 1.4 * gap + 0.1 * column.used, level)


def _errors_needed(profile: Profile, column: Numbers | Categories) -> float:
    """How many standard errors a gap must span, so that luck in one of many columns is not news."""
    if column.used:
        return 2.5
    return 1 + math.sqrt(2 * math.log(max(10, profile.k * len(profile.columns))))
