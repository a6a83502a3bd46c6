"""A group's facts as sentences and as a short name, in the current language."""

import math
from collections import Counter
from collections.abc import Callable
from itertools import count, product
from string import ascii_uppercase

import numpy as np

from autok_gui.i18n import mark, number, percent, tr
from autok_gui.insight.facts import FEWEST_ROWS, MOST_FACTS, Fact, Trait, facts_about
from autok_gui.insight.profiles import Categories, Numbers, Profile
from autok_gui.plain_text import one_line

LONGEST_WORD = 32
LEAST_RATIO = 2
NEARLY_ALL = 0.9  # with more of a group blank than this leaves, a sentence says whom it covers
EXACT_DIGITS = 12  # all that a cell holds, short of floating-point noise

# As the start of a name, and further on in it.
_PHRASES = {
    Trait.HIGH: (mark("High {column}"), mark("high {column}")),
    Trait.LOW: (mark("Low {column}"), mark("low {column}")),
    Trait.FAIRLY_HIGH: (mark("Fairly high {column}"), mark("fairly high {column}")),
    Trait.FAIRLY_LOW: (mark("Fairly low {column}"), mark("fairly low {column}")),
    Trait.MIDDLE: (mark("Mid-range {column}"), mark("mid-range {column}")),
    Trait.WIDE: (mark("Wide-ranging {column}"), mark("wide-ranging {column}")),
}
_DATE_PHRASES = _PHRASES | {
    Trait.HIGH: (mark("Late {column}"), mark("late {column}")),
    Trait.LOW: (mark("Early {column}"), mark("early {column}")),
    Trait.FAIRLY_HIGH: (mark("Fairly late {column}"), mark("fairly late {column}")),
    Trait.FAIRLY_LOW: (mark("Fairly early {column}"), mark("fairly early {column}")),
}


def describe(profile: Profile, label: int) -> str:
    """What sets the group apart, as one paragraph."""
    return " ".join(sentences(profile, label))


def sentences(profile: Profile, label: int) -> list[str]:
    if facts := facts_about(profile, label):
        return [_sentence(profile, fact, label) for fact in facts]
    if profile.sizes[label] < FEWEST_ROWS:
        return [tr("Too few rows to say what sets this group apart.")]
    if profile.total - profile.sizes[label] < FEWEST_ROWS:
        return [tr("There are too few other rows to compare this group with.")]
    return [tr("No single column sets this group apart.")]


def amount(column: Numbers, value: float, rounding: Callable[[float], int] = round) -> str:
    """A value of the column, rounded no further than still tells the groups apart."""
    if not math.isfinite(value):
        return number(value)
    if column.date or not value:
        return exact_amount(column, value)
    scale = 100 if column.percent else 1
    value, spread = value * scale, column.spread * scale or abs(value * scale)
    middle = abs(float(column.overall_quantiles[2])) * scale
    # Three figures, or more where values differ only in later ones, as years do. Figures
    # far below both the spread and the median are noise.
    finest = _magnitude(min(spread, middle) if middle and not column.signed else spread) - 2
    step = 10.0 ** max(min(_magnitude(value) - 2, _magnitude(spread) - 1), finest)
    rounded = rounding(round(value / step, 6)) * step
    if column.percent and 0 < value < 100 and not 0 < rounded < 100 and rounding is round:
        return percent(value / 100)  # which never turns a part into nothing or the whole
    return exact_amount(column, rounded / scale)


def exact_amount(column: Numbers, value: float) -> str:
    if column.date:
        return str(np.datetime64(math.floor(value), "D"))
    if column.percent:
        return f"{number(100 * value, EXACT_DIGITS)}%"
    if not column.unit and _looks_like_years(column):
        return f"{value:g}"
    return f"{number(value, EXACT_DIGITS)} {column.unit}".rstrip()


def _magnitude(value: float) -> int:
    return math.floor(math.log10(abs(value)))


def _looks_like_years(column: Numbers) -> bool:
    return bool(column.overall_quantiles[0] >= 1900 and column.overall_quantiles[-1] <= 2100)


def _sentence(profile: Profile, fact: Fact, label: int) -> str:
    column = fact.column
    if isinstance(column, Categories):
        return tr(
            "{column}: {share} are “{level}” ({overall}).",
            column=one_line(column.title),
            level=one_line(column.levels[fact.level]),
            share=percent(column.shares[label, fact.level]),
            overall=_overall(profile, percent(column.overall[fact.level])),
        )
    trait = _trait(column, fact.trait, one_line(column.title), first=True)
    detail = _detail(profile, column, fact.trait, label)
    filled = column.counts[label] / profile.sizes[label]
    if filled < NEARLY_ALL:
        detail = tr("{detail}, for the {share} with a value", detail=detail, share=percent(filled))
    return tr("{trait}: {detail}.", trait=trait, detail=detail)


def _overall(profile: Profile, value: str) -> str:
    """“Overall” would claim the rows that could not be placed as well."""
    if profile.unplaced:
        return tr("{value} across the groups", value=value)
    return tr("{value} overall", value=value)


def _trait(column: Numbers, trait: Trait, name: str, first: bool) -> str:
    phrases = _DATE_PHRASES if column.date else _PHRASES
    return tr(phrases[trait][0 if first else 1], column=name)


def _detail(profile: Profile, column: Numbers, trait: Trait, label: int) -> str:
    low, lower, _, upper, high = column.quantiles[label]
    value = float(column.values[label])
    overall = _overall(profile, amount(column, column.overall))
    shown = {"value": amount(column, value), "overall": overall}
    if trait in (Trait.MIDDLE, Trait.WIDE) or column.date:
        start, end = amount(column, low, math.floor), amount(column, high, math.ceil)
        if low == high or start == end:
            return tr("mostly {value}", value=exact_amount(column, low))
        return tr("mostly {low} to {high}", low=start, high=end)
    if column.by_median:
        return tr("median {value} ({overall})", **shown)
    if low == high:
        commonest = exact_amount(column, low)
        return tr("mostly {value} (average {overall})", value=commonest, overall=overall)
    # "About" promises that the rows lie near the value, which a ring's rows do not.
    width = max(column.spread, 0 if column.signed else min(value, 2 * column.spread))
    if not (lower <= value <= upper and upper - lower <= 1.25 * width):
        return tr("{value} on average ({overall})", **shown)
    if _has_ratios(column) and value >= LEAST_RATIO * column.overall and not profile.unplaced:
        times = number(value / column.overall, 2)
        return tr("about {value} ({times} times the average)", times=times, **shown)
    return tr("about {value} ({overall})", **shown)


def _has_ratios(column: Numbers) -> bool:
    """Whether "times the average" means something: no negatives, and an average clear of zero."""
    return not column.signed and not column.percent and column.overall > column.spread / 5


def suggested_names(profile: Profile) -> tuple[str, ...]:
    """A name for each label: its strongest fact, with more where another group shares it."""
    facts = [facts_about(profile, label) for label in range(profile.k)]
    # "High score" alone would not tell a group from another whose score is high too.
    holders = Counter(_phrase(fact, first=True) for found in facts for fact in found)
    names = [
        _name(profile, label, found[: 2 if found and holders[_phrase(found[0], True)] > 1 else 1])
        for label, found in enumerate(facts)
    ]
    for length in range(2, MOST_FACTS + 1):
        uses = Counter(name.casefold() for name in names)
        names = [
            _name(profile, label, facts[label][:length]) if uses[name.casefold()] > 1 else name
            for label, name in enumerate(names)
        ]
    return _lettered(names)


def _name(profile: Profile, label: int, facts: tuple[Fact, ...]) -> str:
    if facts:
        return ", ".join(_phrase(fact, first=not place) for place, fact in enumerate(facts))
    if profile.k == 1:
        return tr("Main group")
    return tr("Very small group") if profile.sizes[label] < FEWEST_ROWS else tr("Mixed")


def _phrase(fact: Fact, first: bool) -> str:
    name = _short(fact.column.title.replace("_", " "))
    if isinstance(fact.column, Categories):
        return tr("{column}: {level}", column=name, level=_short(fact.column.levels[fact.level]))
    return _trait(fact.column, fact.trait, name, first)


def _lettered(names: list[str]) -> tuple[str, ...]:
    """Tell equal names apart with letters; digits would be taken for group numbers."""
    uses = Counter(name.casefold() for name in names)
    letters = {
        name: ("".join(word) for size in count(1) for word in product(ascii_uppercase, repeat=size))
        for name, times in uses.items()
        if times > 1
    }
    return tuple(
        f"{name} ({next(letters[name.casefold()])})" if name.casefold() in letters else name
        for name in names
    )


def _short(text: str) -> str:
    text = one_line(text)
    half = LONGEST_WORD // 2
    return text if len(text) <= LONGEST_WORD else f"{text[:half]}…{text[1 - half :]}"
