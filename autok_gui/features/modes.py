"""Whether values gather in more than one hump.

A multiscale scan in the manner of Dümbgen and Walther (2008): some window must hold clearly fewer
values than a window of the same width on each side of it.
"""

import math

import numpy as np

from autok_gui.arrays import Floats

BINS = 48
WINDOWS = (3, 5, 8, 12)  # in bins; a narrower one would find the heaps at round numbers
SHALLOWEST = 0.75  # of the lower hump; in a long table any ripple would otherwise count
LOOKS = 8  # fitted to the valleys of 2,000 flat columns, the hardest case, of 300 to 2,000 rows
FEWEST_DISTINCT = 20  # ratings and small counts have gaps by their nature
SPIKE = 0.1  # a value that holds this share, such as zero or a ceiling, is not a hump


def unimodality(values: Floats) -> float:
    """The p-value of the deepest valley: how often a flat column has one as deep."""
    distinct, counts = np.unique(values[np.isfinite(values)], return_counts=True)
    if len(distinct) < FEWEST_DISTINCT:
        return 1.0
    common = counts > SPIKE * counts.sum()
    distinct, reached = distinct[~common], np.cumsum(counts[~common])
    # Each value is spread over its own step, so that whole numbers do not beat against the bins.
    steps = np.r_[distinct[0], (distinct[1:] + distinct[:-1]) / 2, distinct[-1]]
    reached = np.r_[0, reached]
    low, high = np.interp(np.array([0.005, 0.995]) * reached[-1], reached, steps)
    below = np.interp(np.linspace(low, high, BINS + 1), steps, reached)
    depth = 0.0
    for width in WINDOWS:
        inside = below[width:] - below[:-width]
        hump = np.minimum(np.maximum.accumulate(inside), np.maximum.accumulate(inside[::-1])[::-1])
        errors = (hump - inside) / np.sqrt(hump + inside + 1)
        depth = max(depth, float(errors.max(where=inside < SHALLOWEST * hump, initial=0)))
    return min(1.0, LOOKS * math.exp(-(depth**2) / 2))
