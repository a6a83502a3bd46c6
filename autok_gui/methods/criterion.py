"""L_total = α·L1 + (1 − α)·L2, and the band of α in which each k is the lowest."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Protocol

from autok_gui.arrays import Floats

# The outer bands run to α = 0 and 1, infinitely far in log-odds. Their middle is this far in.
OUTER_MARGIN = 1.0


class CurvePoint(Protocol):
    @property
    def k(self) -> int: ...
    @property
    def l1(self) -> float: ...
    @property
    def l2(self) -> float: ...


@dataclass(frozen=True)
class Band:
    """The interval of α, in log-odds, on which `k` has the lowest L_total."""

    k: int
    low: float
    high: float

    @property
    def alpha(self) -> float:
        """The α in the middle of the band."""
        if math.isinf(self.low):
            return from_log_odds(0 if math.isinf(self.high) else self.high - OUTER_MARGIN)
        if math.isinf(self.high):
            return from_log_odds(self.low + OUTER_MARGIN)
        return from_log_odds((self.low + self.high) / 2)


def to_log_odds(alpha: float) -> float:
    if not 0 < alpha < 1:
        return math.copysign(math.inf, alpha - 0.5)
    return math.log(alpha / (1 - alpha))


def from_log_odds(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def centre_spread(centres: Floats) -> float:
    """L2: the squared distances between all ordered pairs of centres."""
    return float(2 * len(centres) * ((centres - centres.mean(axis=0)) ** 2).sum())


def l_total(point: CurvePoint, alpha: float) -> float:
    return alpha * point.l1 + (1 - alpha) * point.l2


def lowest_k(curve: Sequence[CurvePoint], alpha: float) -> int:
    return min(curve, key=lambda point: (l_total(point, alpha), point.k)).k


def bands(curve: Sequence[CurvePoint]) -> tuple[Band, ...]:
    """The bands in order of rising α: the lower convex hull of the points (L2, L1)."""
    hull: list[CurvePoint] = []
    for point in sorted(curve, key=lambda point: (point.l2, point.l1)):
        if hull and point.l1 >= hull[-1].l1:
            continue
        while len(hull) > 1 and _crossing(hull[-1], point) <= _crossing(hull[-2], hull[-1]):
            hull.pop()
        hull.append(point)
    edges = [-math.inf, *(_crossing(*pair) for pair in pairwise(hull)), math.inf]
    return tuple(Band(point.k, edges[i], edges[i + 1]) for i, point in enumerate(hull))


def _crossing(before: CurvePoint, after: CurvePoint) -> float:
    """The log-odds of α at which two k have the same L_total."""
    return math.log(after.l2 - before.l2) - math.log(before.l1 - after.l1)
