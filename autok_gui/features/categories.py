"""Categories and lists of options as dimensions: one for each common level or option."""

from collections.abc import Sequence

import numpy as np

from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.features.matrix import CategoryRule, ChoiceRule
from autok_gui.features.scaling import WIDEST_STEP
from autok_gui.notices import UserError, message
from autok_gui.tables.columns.choices import ticks_of
from autok_gui.tables.table import Table

MOST_LEVELS = 20
MOST_DISTINCT = 1000
BLANK = -1
UNSEEN = -2


def learn_category(name: str, codes: Ints, labels: Sequence[str], variance: float) -> CategoryRule:
    """A rule under which the column's dimensions together have the given variance."""
    counts = np.bincount(codes[codes >= 0], minlength=len(labels))
    distinct = int(np.count_nonzero(counts))
    if distinct > MOST_DISTINCT or (distinct > MOST_LEVELS and distinct > counts.sum() / 2):
        raise UserError(
            message(
                "too_many_values",
                "“{column}” has {count} different values, so too few rows share one to be "
                "grouped by it. Leave this column out.",
                column=name,
                count=distinct,
            )
        )
    common = sorted(np.flatnonzero(counts).tolist(), key=lambda code: (-counts[code], labels[code]))
    common = common[:MOST_LEVELS]
    shares = np.append(counts[common], counts.sum() - counts[common].sum()) / counts.sum()
    return CategoryRule(
        levels=tuple(labels[code] for code in common),
        pooled=distinct > MOST_LEVELS,
        weight=indicator_weight(shares, variance),
    )


def indicator_weight(shares: Floats, variance: float) -> float:
    """What to put for "yes", so that indicators with these shares have `variance` between them.

    Where nearly all rows agree they get less, or the few others would be a group by that alone.
    """
    diversity = float((shares * (1 - shares)).sum())
    least = min(len(shares), 2) / WIDEST_STEP**2  # two rows differ in two of a category's levels
    return float(np.sqrt(variance / max(diversity, least))) if diversity else 0.0


def ticks_for(rule: ChoiceRule, table: Table, name: str) -> Bools:
    """For each row, which of the rule's options its list holds."""
    codes, lists = table.categories(name)
    return ticks_of(lists, rule.options, table.column(name).separator)[codes]


def dimensions_of(rule: CategoryRule, codes: Ints, labels: Sequence[str]) -> Ints:
    """For each row, which of the column's dimensions it is in, or BLANK, or UNSEEN."""
    known = {_folded(level): position for position, level in enumerate(rule.levels)}
    known |= {level: position for position, level in enumerate(rule.levels)}
    other = len(rule.levels) if rule.pooled else UNSEEN
    found = (known.get(label, known.get(_folded(label), other)) for label in labels)
    return np.array([*found, BLANK], dtype=np.int8)[codes]


def _folded(level: str) -> str:
    """Another file may use other capitals, or the apostrophe that guards + and - in an export."""
    return level.removeprefix("'").lower()
