"""Categories as dimensions: one for each common level."""

from collections.abc import Sequence

import numpy as np

from autok_gui.arrays import Ints
from autok_gui.features.matrix import CategoryRule
from autok_gui.notices import UserError, message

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
    diversity = 1 - (shares**2).sum()
    return CategoryRule(
        levels=tuple(labels[code] for code in common),
        pooled=distinct > MOST_LEVELS,
        weight=float(np.sqrt(variance / diversity)) if distinct > 1 else 0.0,
    )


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
