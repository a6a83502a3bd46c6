"""Put a long-tailed column, such as spend, on a log scale."""

import math
from functools import lru_cache

import numpy as np

from autok_gui.arrays import Floats, Ints

LEAST_SKEW = 0.7  # a log scale changes little below this
LEAST_GAIN = 0.02  # in log-likelihood for each row
LEAST_DISTINCT = 8  # a rating or a flag has no tail to tame
QUANTILES = 200
COMPONENTS = 4  # enough for a few groups, and too few to trace a tail
ITERATIONS = 20
HIGHEST_KNEE = 0.4  # of the largest value; with a higher one the scale would be all but straight


def tame(values: Floats, knee: float | None) -> Floats:
    """Like a logarithm above the knee, and straight below it, so 0 and negatives are safe."""
    return values if knee is None else np.arcsinh(values / knee)


def find_knee(ordered: Floats) -> float | None:
    """The knee for these sorted values, or None if they are better left as they are.

    A small group far from the rest also makes a column skewed, and a logarithm would squash
    it. So the log scale must also fit a few Gaussians of equal width better than the plain one.
    """
    trim = max(1, len(ordered) // 200)  # a typo is not a tail
    body = ordered[trim:-trim]
    if len(body) < 2 * LEAST_DISTINCT:
        return None
    if np.count_nonzero(body[1:] > body[:-1]) + 1 < LEAST_DISTINCT:
        return None
    values = body[_evenly(len(body))]
    if -values[0] > values[-1]:  # debits and the like: the tail runs downwards
        values = -values[::-1]
    unit = values[-1]
    values = values / unit
    offsets = values - values.sum() / len(values)
    squares = offsets * offsets
    if squares @ offsets * math.sqrt(len(values)) < LEAST_SKEW * squares.sum() ** 1.5:
        return None
    # A knee inside the negative values would pull them away from the positive ones.
    knee = max(np.quantile(values[values > 0], 0.1), -values[0], 1e-12)
    if knee > HIGHEST_KNEE:
        return None
    stretch = -np.log(np.hypot(values, knee)).mean()
    plain, tamed = _mixture_fits(np.array([values, tame(values, knee)]))
    return float(knee * unit) if tamed + stretch - plain > LEAST_GAIN else None


@lru_cache(maxsize=8)
def _evenly(count: int) -> Ints:
    return np.linspace(0, count - 1, min(count, QUANTILES)).astype(int)


def _mixture_fits(lines: Floats) -> Floats:
    """Each line's mean log-likelihood, up to a constant, as Gaussians with one variance (EM)."""
    values, count = lines[:, None], lines.shape[1]
    means = np.linspace(lines[:, :1], lines[:, -1:], COMPONENTS, axis=1)
    shares = np.full_like(means, 1 / COMPONENTS)
    variances = values.var(axis=2, keepdims=True) / COMPONENTS
    floors = variances * 1e-4
    squares = (values - means) ** 2
    for _ in range(ITERATIONS):
        densities = shares * np.exp(squares * (-0.5 / variances)) + 1e-300
        totals, scored = densities.sum(axis=1, keepdims=True), variances
        posteriors = densities / totals
        sizes = posteriors.sum(axis=2, keepdims=True)
        means, shares = posteriors @ lines[:, :, None] / sizes, sizes / count
        squares = (values - means) ** 2
        variances = np.maximum((posteriors * squares).sum((1, 2), keepdims=True) / count, floors)
    fits: Floats = np.log(totals).mean(axis=2) - 0.5 * np.log(scored[:, 0])
    return fits[:, 0]
