"""Weighted points small enough to fit thousands of times, and Lloyd's steps on them."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.methods.partition import blocks, squared_lengths
from autok_gui.progress import Progress

MOST_STEPS = 200
# Moving past the mean halves the steps on slow slopes. Any factor below 2 still descends.
OVERSHOOT = 1.8


class Precision(Enum):
    """How distances are found. Products are fast, but lose detail far below the data's spread."""

    SINGLE = auto()
    DOUBLE = auto()
    DIFFERENCES = auto()


@dataclass(frozen=True, eq=False)
class Fit:
    centres: Floats
    cost: float


@dataclass(frozen=True)
class Stop:
    """When a descent ends."""

    tolerance: float  # a step gains less than this share of L1
    steps: int = MOST_STEPS


class WeightedSample:
    """Points near the origin and of about unit size, each standing for `weights` rows."""

    def __init__(self, points: Floats, weights: Floats, precision: Precision) -> None:
        self.points, self.weights, self.precision = points, weights, precision
        self._kind: type[np.floating] = np.float32 if precision is Precision.SINGLE else np.float64
        count, width = points.shape
        self._columns = np.ones((width + 2, count), self._kind)
        self._columns[:width], self._columns[-1] = points.T, squared_lengths(points)
        # Each point times its weight, then the weight. Products run fastest on fours of columns.
        self._weighted: Floats = np.zeros((count, width + 4 - width % 4), self._kind)
        np.multiply(points, weights[:, None], out=self._weighted[:, :width], casting="same_kind")
        self._weighted[:, width] = weights

    def __len__(self) -> int:
        return len(self.points)

    def distances(self, centres: Floats, rows: slice = slice(None)) -> Floats:
        """Squared, from centres of shape (..., d) to the points, with shape (..., points)."""
        flat = centres.reshape(-1, centres.shape[-1])
        distances: Floats
        if self.precision is Precision.DIFFERENCES:
            points = self.points[rows]
            gaps = (flat[some, None] - points for some in blocks(len(flat), points.size))
            distances = np.concatenate([np.einsum("kmd,kmd->km", gap, gap) for gap in gaps])
        else:
            factors = np.empty((len(flat), flat.shape[1] + 2), self._kind)
            factors[:, :-2], factors[:, -2], factors[:, -1] = -2 * flat, np.vecdot(flat, flat), 1
            distances = factors @ self._columns[:, rows]
        return distances.reshape(*centres.shape[:-1], -1)

    def means(self, members: Bools, centres: Floats) -> tuple[Floats, Floats]:
        """The mean and weight of each set of members. An empty one keeps its centre."""
        return _divide(members.astype(self._kind) @ self._weighted, centres)

    def step(self, centres: Floats) -> tuple[Floats, Floats]:
        """One of Lloyd's steps for runs of shape (runs, k, d): their new centres and costs."""
        runs, k, _ = centres.shape
        sums, costs = np.zeros((runs * k, self._weighted.shape[1])), np.zeros(runs)
        for rows in blocks(len(self), runs * k):
            distances = self.distances(centres, rows)
            least = distances.min(axis=1, keepdims=True)
            # Far faster than argmin. A point in an exact tie pulls on both centres, harmlessly.
            np.equal(distances, least, out=distances)
            sums += distances.reshape(runs * k, -1) @ self._weighted[rows]
            costs += least[:, 0] @ self.weights[rows]
        means, sizes = _divide(sums.reshape(runs, k, -1), centres)
        moves = means - centres
        return means, costs - np.vecdot(sizes, np.vecdot(moves, moves))

    def race(self, starts: Floats, stop: Stop, progress: Progress) -> Fit:
        """Descend from each start, dropping the worse half after every second step."""
        centres, costs = self.step(starts)
        ahead = centres
        for step in range(1, min(stop.steps, MOST_STEPS)):
            progress.check()
            if len(costs) > 1 and step % 2 == 0:
                kept = costs.argsort(kind="stable")[: len(costs) // 2]
                ahead, costs = ahead[kept], costs[kept]
            before = costs
            centres, costs = self.step(ahead)
            if (before - costs <= stop.tolerance * np.abs(costs)).all():
                break
            ahead = ahead + OVERSHOOT * (centres - ahead)
        best = costs.argmin()
        return Fit(centres[best], float(costs[best]))

    def draw(self, distances: Floats, count: int, rng: np.random.Generator) -> Floats:
        """Points, picked as k-means++ does: the further from any centre, the likelier."""
        return self.points[draw(np.maximum(distances, 0) * self.weights, count, rng)]

    def spread_starts(self, runs: int, k: int, rng: np.random.Generator) -> Floats:
        """k-means++ starts of shape (runs, k, d). The first j centres are a start for j groups."""
        starts = np.empty((runs, k, self.points.shape[1]))
        least: Floats = np.ones((runs, len(self)))
        for j in range(k):
            ladder = np.cumsum(np.maximum(least, 0) * self.weights, axis=1)
            rungs = (ladder < rng.random((runs, 1)) * ladder[:, -1:]).sum(axis=1)
            starts[:, j] = self.points[rungs]
            distances = self.distances(starts[:, j])
            least = np.minimum(least, distances) if j else distances
        return starts


def _divide(sums: Floats, centres: Floats) -> tuple[Floats, Floats]:
    width = centres.shape[-1]
    sizes = sums[..., width, None]
    return np.divide(sums[..., :width], sizes, out=centres.copy(), where=sizes > 0), sizes[..., 0]


def draw(odds: Floats, count: int, rng: np.random.Generator) -> Ints:
    """Positions picked in proportion to `odds`, one from each equal share of their total."""
    ladder = np.cumsum(odds)
    rungs: Floats = (np.arange(count) + rng.random(count)) / count * ladder[-1]
    return ladder.searchsorted(rungs)
