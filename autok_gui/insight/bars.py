"""A group beside everyone, column by column, as pairs of bars and in one line."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Floats
from autok_gui.i18n import mark, percent, tr
from autok_gui.insight.answer_wording import answers_title
from autok_gui.insight.facts import Fact, Trait, is_obscure, say_the_same, telling_levels
from autok_gui.insight.measure_wording import mention
from autok_gui.insight.outcome import Outcome
from autok_gui.insight.phrases import capitalised, quoted, uncapitalised
from autok_gui.insight.profiles import Categories, Numbers, Profile
from autok_gui.insight.wording import amount

MOST_BARS = 6
_CONSIDERED = 20
_LEAST_GAP = 0.05  # between two shares; a smaller one is not worth a pair of bars
_SEEN_AS_SHARE = 0.2  # lower rates need a scale of their own
_SHORTEST = 0.1  # of the lowest bar, where a scale does not start at 0


@dataclass(frozen=True)
class Bar:
    """Lengths run from −1 to 1, on a scale that is the column's own and the same in each group."""

    title: str
    value: str
    overall: str
    length: float
    overall_length: float
    column: str = ""  # of the profile
    phrase: str = ""  # the title and the value together, as in "95% with chocolate"
    is_share: bool = False  # its length is the share itself


def bars(
    profile: Profile, label: int, facts: Sequence[Fact], named: Sequence[str] = ()
) -> list[Bar]:
    """The facts, the columns of its name, and then those in which the group stands out most."""
    shown, found = list(facts), [bar(fact.column, label, fact.levels) for fact in facts]
    ranked = sorted(profile.by_distance(label), key=lambda column: column.name not in named[:2])
    for column in ranked[:_CONSIDERED]:
        if len(found) == MOST_BARS:
            break
        levels = range(0) if isinstance(column, Numbers) else telling_levels(column, label)
        fact = Fact(column, Trait.PLAIN, 0, levels)
        if not any(
            each.column is column or (levels and say_the_same(fact, each)) for each in shown
        ):
            new = bar(column, label, levels)
            is_seen = abs(new.length - new.overall_length) >= _LEAST_GAP or not levels
            if not found or (is_seen and new.value != new.overall):
                shown.append(fact)
                found.append(new)
    return found


def bar(column: Numbers | Categories, label: int, levels: range) -> Bar:
    if isinstance(column, Numbers):
        return _of_numbers(column, label)
    return _of_levels(column, label, levels)


def outcome_bar(found: Outcome, label: int) -> Bar:
    texts = found.text(found.values[label]), found.text(found.overall)
    if found.in_percent and _SEEN_AS_SHARE <= np.nanmax(found.values) <= 1:
        own = float(found.values[label])
        return Bar(capitalised(found.title), *texts, own, found.overall, is_share=True)
    return Bar(capitalised(found.title), *texts, *_lengths(found.values, label, found.overall))


def in_one_line(shown: Sequence[Bar]) -> str:
    told = (tr("{text} (all: {overall})", text=each.phrase, overall=each.overall) for each in shown)
    return capitalised("; ".join(told))


def _of_numbers(column: Numbers, label: int) -> Bar:
    title, spoken = (
        tr("{column} (median)", column=each) if column.by_median else each
        for each in (column.short_title, mention(column, column.short_title))
    )
    value, overall = amount(column, float(column.values[label])), amount(column, column.overall)
    lengths = _lengths(column.values, label, column.overall, from_zero=not column.is_time)
    # Or else “22” and its 0.5 would read as one figure.
    phrase = tr(
        "{column} {level}", column=quoted(spoken) if spoken[-1:].isdigit() else spoken, level=value
    )
    title = title if is_obscure(column) else capitalised(title)
    return Bar(title, value, overall, *lengths, column.name, phrase)


def _of_levels(column: Categories, label: int, levels: range) -> Bar:
    shares = [
        round(float(each[levels].sum()), 12) for each in (column.shares[label], column.overall)
    ]
    own, overall = np.nan_to_num(shares).tolist()
    words = answers_title(column, levels)
    value = percent(shares[0])
    if words[0].islower() and ":" not in words:
        is_few = 0 < own < min(overall, 0.5)
        template = mark("only {share} {stance}") if is_few else mark("{share} {stance}")
        phrase = tr(template, share=value, stance=words)
    else:
        phrase = tr("{column} {level}", column=uncapitalised(words), level=value)
    return Bar(
        capitalised(words), value, percent(shares[1]), own, overall, column.name, phrase, True
    )


def _lengths(
    values: Floats, label: int, overall: float, from_zero: bool = True
) -> tuple[float, float]:
    every = np.append(values, overall)
    low, high = np.nanmin(every), np.nanmax(every)
    start = 0 if from_zero else low - _SHORTEST * (high - low)
    lengths = np.nan_to_num((every - start) / (max(high - start, start - low) or 1))
    return float(lengths[label]), float(lengths[-1])
