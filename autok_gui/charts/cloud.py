"""The dots of a scatter, however many."""

from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Floats, Ints

_FURTHEST = 1e30


@dataclass(frozen=True)
class Bounds:
    left: float
    right: float
    bottom: float
    top: float


@dataclass(frozen=True, eq=False)
class Cloud:
    """Points in random order, so that where groups overlap each shows by its share."""

    order: Ints  # each point's position in the arrays it was made from
    x: Floats  # float32 offsets from `origin`, which keep the digits of values far from zero
    y: Floats
    origin: tuple[float, float]

    def places(self, points: Ints | slice) -> Floats:
        places: Floats = np.column_stack([self.x[points], self.y[points]]) + np.array(self.origin)
        return places

    def within(self, box: Bounds) -> Ints:
        """Rising positions, in the arrays the cloud was made from, of the points in `box`."""
        x, y = self.origin
        inside = (self.x >= box.left - x) & (self.x <= box.right - x)
        inside &= (self.y >= box.bottom - y) & (self.y <= box.top - y)
        return np.sort(self.order[inside])


def make_cloud(x: Floats, y: Floats) -> Cloud:
    """Points with a NaN are left out."""
    placed = np.flatnonzero(np.isfinite(x) & np.isfinite(y))
    order = placed[np.random.default_rng(0).permutation(len(placed))].astype(np.int32)
    left, bottom = (float(np.median(v[order[:1000]])) if len(order) else 0.0 for v in (x, y))
    return Cloud(order, _narrowed(x[order] - left), _narrowed(y[order] - bottom), (left, bottom))


def _narrowed(offsets: Floats) -> Floats:
    return np.clip(offsets, -_FURTHEST, _FURTHEST).astype(np.float32)
