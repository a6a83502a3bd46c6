"""The centre and the unit of a number column under each scale, and the weight of indicators."""

import numpy as np

from autok_gui.arrays import Floats
from autok_gui.features.options import Scale

MOSTLY = 0.75  # a flag less lopsided than this spans under 2.4 deviations, and needs no cap
WIDEST_STEP = 4.0  # units from a column's usual value to its furthest, as in a bell of 20,000 rows


def centre_and_factor(values: Floats, scale: Scale) -> tuple[float, float, float]:
    """Centre, factor, and the variance that results. A constant column has no variance."""
    low, high = float(values.min()), float(values.max())
    if low == high:
        return (0.0, 1.0, 0.0) if scale is Scale.NONE else (low, 0.0, 0.0)
    span = high - low
    shares = values - low  # in 0..1, so that neither a huge offset nor a huge unit costs digits
    shares /= span
    mean = float(shares.mean())
    shares -= mean
    deviation = span * float(np.sqrt(np.einsum("i,i->", shares, shares) / len(shares)))
    centre, unit = low + span * mean, deviation
    if scale is Scale.NONE:
        centre, unit = 0.0, 1.0
    elif scale is Scale.AUTO and deviation < span / WIDEST_STEP and _mostly_one_value(values):
        unit = span / WIDEST_STEP  # or a rare "yes" would outweigh every other column
    elif scale is Scale.RANGE:
        centre, unit = low, span
    elif scale is Scale.ROBUST:
        lower, centre, upper = np.quantile(values, [0.25, 0.5, 0.75]).tolist()
        unit = upper - lower or deviation
    return centre, 1 / unit, (deviation / unit) ** 2


def indicator_weight(shares: Floats, variance: float) -> float:
    """What to put for "yes", so that indicators with these shares have `variance` between them.

    Where nearly all rows agree they get less, or the few others would be a group by that alone.
    """
    diversity = float((shares * (1 - shares)).sum())
    least = min(len(shares), 2) / WIDEST_STEP**2  # two rows differ in two of a category's levels
    return float(np.sqrt(variance / max(diversity, least))) if diversity else 0.0


def _mostly_one_value(values: Floats) -> bool:
    sample = np.sort(values[:: max(1, len(values) // 1000)])
    return bool((sample == sample[len(sample) // 2]).mean() > MOSTLY)
