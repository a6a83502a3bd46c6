"""Put a long-tailed column, such as spend, on a log scale."""

import numpy as np

from autok_gui.arrays import Floats

LEAST_SKEW = 0.7
LEAST_GAIN = 0.02  # in log-likelihood for each row
LEAST_DISTINCT = 8  # a rating or a flag has no tail to tame
QUANTILES = 200
BUMPS = 4


def tame(values: Floats, knee: float | None) -> Floats:
    """Like a logarithm above the knee, and straight below it, so 0 and negatives are safe."""
    return values if knee is None else np.arcsinh(values / knee)


def find_knee(ordered: Floats) -> float | None:
    """The knee for these sorted values, or None if they are better left as they are.

    A small group far from the rest also makes a column skewed, and a logarithm would squash
    it. So the log scale must also fit a few bumps of equal width better than the plain one.
    """
    trim = max(1, len(ordered) // 200)  # a typo is not a tail
    body = ordered[trim:-trim]
    if len(body) < 2 * LEAST_DISTINCT:
        return None
    values = body[np.linspace(0, len(body) - 1, min(len(body), QUANTILES)).astype(int)]
    if len(np.unique(body)) < LEAST_DISTINCT:
        return None
    if -values[0] > values[-1]:  # debits and the like: the tail runs downwards
        values = -values[::-1]
    unit = values[-1]
    values = values / unit
    if ((values - values.mean()) ** 3).mean() < LEAST_SKEW * values.std() ** 3:
        return None
    # A knee inside the negative values would pull them away from the positive ones.
    knee = max(np.quantile(values[values > 0], 0.1), -values[0], 1e-12)
    stretch = -np.log(np.hypot(values, knee)).mean()
    gain = _fit_of_bumps(tame(values, knee)) + stretch - _fit_of_bumps(values)
    return float(knee * unit) if gain > LEAST_GAIN else None


def _fit_of_bumps(values: Floats) -> float:
    """Mean log-likelihood, up to a constant, of a normal mixture with one shared width."""
    means = np.linspace(values[0], values[-1], BUMPS)[:, None]
    shares = np.full((BUMPS, 1), 1 / BUMPS)
    variance = values.var() / BUMPS
    floor = variance * 1e-4
    for _ in range(20):
        density = shares * np.exp(-0.5 * (values - means) ** 2 / variance) + 1e-300
        total = density.sum(axis=0)
        fit = np.log(total).mean() - 0.5 * np.log(variance)
        belonging = density / total
        shares = belonging.mean(axis=1, keepdims=True)
        means = (belonging * values).mean(axis=1, keepdims=True) / shares
        variance = max((belonging * (values - means) ** 2).sum() / len(values), floor)
    return float(fit)
