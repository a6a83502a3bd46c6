"""One step of a decision tree (Breiman et al., 1984).

scikit-learn's takes longer to import than a long table takes to analyse.
"""

from typing import NamedTuple

import numpy as np

from autok_gui.arrays import Bools, Floats

_LEAST_GAIN = 1e-9  # less is rounding


class GiniSplit(NamedTuple):
    gain: float  # the fall in weighted Gini impurity; 0 where no limit helps
    limit: float


def gini_split(values: Floats, member: Bools, weights: Floats) -> GiniSplit:
    """`values` rise, with any blanks last. Blanks go to neither side."""
    known = np.count_nonzero(~np.isnan(values))
    steps = np.flatnonzero(np.diff(values[:known]) > 0)
    if not len(steps):
        return GiniSplit(0, np.nan)
    rows, members = weights[:known].cumsum(), (weights * member)[:known].cumsum()
    left = _impurity(members[steps], rows[steps])
    right = _impurity(members[-1] - members[steps], rows[-1] - rows[steps])
    gains = _impurity(members[-1], rows[-1]) - left - right
    best = steps[gains.argmax()]
    gain = float(gains.max())
    return GiniSplit(gain if gain > _LEAST_GAIN else 0, float(values[best : best + 2].mean()))


def _impurity(members: Floats, rows: Floats) -> Floats:
    return 2 * members * (1 - members / rows)
