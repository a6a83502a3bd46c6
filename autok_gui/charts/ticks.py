"""Round values to mark along an axis."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from autok_gui.arrays import Floats
from autok_gui.charts.description import Axis, Ticks
from autok_gui.i18n import number

_BETWEEN_TICKS = 5  # pixels


def ticks_of(axis: Axis, low: float, high: float, count: int) -> Ticks:
    """The axis's own ticks from `low` to `high`, or else about `count` round values."""
    if axis.ticks is not None:
        return [(at, text) for at, text in axis.ticks if low <= at <= high]
    return [(at, axis.write(at)) for at in round_values(low, high, count)]


def thinned(ticks: Ticks, pixels_a_unit: float, size: Callable[[str], float]) -> Ticks:
    """Every second, third… tick, as few left out as keeps their texts apart."""
    if len(ticks) < 2:
        return ticks
    sizes = [size(text) + _BETWEEN_TICKS for _, text in ticks]
    for step in (1, 2, 3, 4, 6, *range(12, len(ticks), 12)):  # which divide a year and a day
        pairs = pairwise(range(0, len(ticks), step))
        if all(
            abs(ticks[b][0] - ticks[a][0]) * pixels_a_unit >= (sizes[a] + sizes[b]) / 2
            for a, b in pairs
        ):
            return ticks[::step]
    return ticks[:1]


def round_values(low: float, high: float, count: int) -> list[float]:
    if not high > low:
        return [low]
    rough = (high - low) / max(1, count)
    unit = 10.0 ** math.floor(math.log10(rough))
    step = unit * min((1, 2, 5, 10), key=lambda times: abs(math.log(times * unit / rough)))
    return [i * step for i in range(math.ceil(low / step), math.floor(high / step) + 1)]


def span_of(axis: Axis, values: Sequence[Floats]) -> tuple[float, float]:
    if axis.span:
        return axis.span
    known = np.concatenate([part[np.isfinite(part)] for part in values])
    return padded(float(known.min()), float(known.max())) if len(known) else (0, 1)


def padded(low: float, high: float, share: float = 0.04) -> tuple[float, float]:
    margin = share * (high - low) or max(1.0, share * abs(low))
    return low - margin, high + margin


def in_percent(share: float) -> str:
    return number(100 * share, 12) + "%"
