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
    point_at: Ints  # the inverse of `order`, with -1 where a position has no place

    def points_of(self, positions: Ints) -> Ints:
        """Rising, so that they stay in random order."""
        points = self.point_at.take(positions)
        return np.sort(points[points >= 0])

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
    point_at = np.full(len(x), -1, np.int32)
    point_at[order] = np.arange(len(order), dtype=np.int32)
    across, up = _narrowed(x[order] - left), _narrowed(y[order] - bottom)
    return Cloud(order, across, up, (left, bottom), point_at)


def _narrowed(offsets: Floats) -> Floats:
    return np.clip(offsets, -_FURTHEST, _FURTHEST).astype(np.float32)
