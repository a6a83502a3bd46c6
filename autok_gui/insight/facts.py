"""Which differences between a group and the other rows are strong enough to be said."""

import math
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from autok_gui.insight.profiles import Categories, Numbers, Profile

FEWEST_ROWS = 5
MOST_FACTS = 3
LEAST_LEAN = 0.4  # a row of the group beats another row seven times in ten
LEAST_SHARE_GAP = 0.3
MOST_OVERLAP = 0.35


class Trait(Enum):
    HIGH = auto()
    LOW = auto()
    MIDDLE = auto()
    LEVEL = auto()


@dataclass(frozen=True, eq=False)
class Fact:
    column: Numbers | Categories
    trait: Trait
    strength: float
    level: int = 0  # which category, for Trait.LEVEL


def facts_about(profile: Profile, label: int) -> list[Fact]:
    """The few things that set a group apart, the most telling first."""
    if profile.sizes[label] < FEWEST_ROWS:
        return []
    found = (
        _number_fact(profile, column, label)
        if isinstance(column, Numbers)
        else _category_fact(profile, column, label)
        for column in profile.columns
    )
    return sorted(filter(None, found), key=lambda fact: -fact.strength)[:MOST_FACTS]


def _number_fact(profile: Profile, column: Numbers, label: int) -> Fact | None:
    count = int(column.counts[label])
    others = column.total - count
    if min(count, others) < FEWEST_ROWS or count < profile.sizes[label] / 2:
        return None
    chance = _errors_needed(profile, column) * math.sqrt((1 / count + 1 / others) / 3)
    lean, value = float(column.lean[label]), float(column.values[label])
    bonus = 0.1 * column.used
    # Ranks and the average must agree, which they may not in a skewed column.
    if abs(lean) >= max(LEAST_LEAN, chance) and lean * (value - column.overall) > 0:
        trait = Trait.HIGH if lean > 0 else Trait.LOW
        furthest = np.nanmax(column.values) if lean > 0 else np.nanmin(column.values)
        # Of two columns that both rank the group apart, prefer the one with the wider gap.
        gap = min(3.0, abs(value - column.overall) / column.spread) if column.spread else 0.0
        return Fact(column, trait, abs(lean) + bonus + 0.1 * (value == furthest) + 0.05 * gap)
    apart = 0.8 - float(column.overlap[label])
    if abs(lean) < LEAST_LEAN and apart >= max(0.8 - MOST_OVERLAP, chance):
        return Fact(column, Trait.MIDDLE, 0.6 * apart + bonus)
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
    return Fact(column, Trait.LEVEL, 1.25 * gap + 0.1 * column.used, level)


def _errors_needed(profile: Profile, column: Numbers | Categories) -> float:
    """How many standard errors a gap must span, so that luck in one of many columns is not news."""
    if column.used:
        return 2.5
    return 1 + math.sqrt(2 * math.log(max(10, profile.k * len(profile.columns))))
