"""A group beside everyone, column by column, as pairs of bars and in one line."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Floats
from autok_gui.i18n import percent, tr
from autok_gui.insight.answer_wording import answers_title
from autok_gui.insight.facts import Fact, telling_levels
from autok_gui.insight.outcome import Outcome
from autok_gui.insight.phrases import capitalised
from autok_gui.insight.profiles import Categories, Numbers, Profile
from autok_gui.insight.wording import amount

MOST_BARS = 6
_SHORTEST = 0.1  # of the lowest bar, where a scale does not start at 0


@dataclass(frozen=True)
class Bar:
    """Lengths run from 0 to 1, on a scale that is the column's own and the same in each group."""

    title: str
    value: str
    overall: str
    length: float
    overall_length: float


def bars(profile: Profile, label: int, facts: Sequence[Fact]) -> list[Bar]:
    """The facts, and then the other columns in which the group stands out most."""
    levels = {fact.column: fact.levels for fact in facts}
    others = [column for column in profile.by_distance(label)[:MOST_BARS] if column not in levels]
    return [
        _of_numbers(column, label)
        if isinstance(column, Numbers)
        else _of_levels(column, label, levels.get(column) or telling_levels(column, label))
        for column in [*levels, *others][:MOST_BARS]
    ]


def outcome_bar(found: Outcome, label: int) -> Bar:
    texts = found.text(found.values[label]), found.text(found.overall)
    return Bar(capitalised(found.title), *texts, *_lengths(found.values, label, found.overall))


def in_one_line(shown: Sequence[Bar]) -> str:
    return "; ".join(
        tr("{title} {value} (all: {overall})", title=b.title, value=b.value, overall=b.overall)
        for b in shown
    )


def _of_numbers(column: Numbers, label: int) -> Bar:
    title = (
        tr("{column} (median)", column=column.short_title)
        if column.by_median
        else column.short_title
    )
    texts = amount(column, float(column.values[label])), amount(column, column.overall)
    lengths = _lengths(column.values, label, column.overall, from_zero=not column.is_time)
    return Bar(capitalised(title), *texts, *lengths)


def _of_levels(column: Categories, label: int, levels: range) -> Bar:
    shares = [
        round(float(each[levels].sum()), 12) for each in (column.shares[label], column.overall)
    ]
    own, overall = np.nan_to_num(shares).tolist()
    return Bar(
        capitalised(answers_title(column, levels)), percent(own), percent(overall), own, overall
    )


def _lengths(
    values: Floats, label: int, overall: float, from_zero: bool = True
) -> tuple[float, float]:
    every = np.append(values, overall)
    low, high = np.nanmin(every), np.nanmax(every)
    start = 0 if from_zero and low >= 0 else low - _SHORTEST * (high - low)
    lengths = np.nan_to_num((every - start) / (high - start or 1))
    return float(lengths[label]), float(lengths[-1])
