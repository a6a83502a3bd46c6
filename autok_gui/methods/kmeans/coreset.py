"""Weighted samples that stand in for a large table, rare groups included."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from autok_gui.arrays import Floats, sample_rows
from autok_gui.methods.kmeans.full_pass import middle_of, squared_gaps, tally
from autok_gui.methods.kmeans.sample import Precision, Stop, WeightedSample, draw
from autok_gui.methods.partition import group_sums, squared_lengths
from autok_gui.progress import Progress

PILOT_ROWS = 4000
# A row is far if its error is this many times that of nine rows in ten.
FAR = 10
# Far rows get more cells until their error is at most this share of the others'.
FAR_SHARE = 0.25
# A square's side, against a row's distance from its cell's centre. It gives some 2,000 squares.
GRID_SHARE = 0.35
# Products can rank fits only while their error is at least this share of the data's spread.
LEAST_SHARE = {Precision.SINGLE: 1e-3, Precision.DOUBLE: 1e-10}


@dataclass(frozen=True, eq=False)
class Normaliser:
    """Moves points near the origin and to about unit size, and back."""

    origin: Floats
    unit: float

    @classmethod
    def around(cls, origin: Floats, points: Floats) -> Self:
        return cls(origin, float(np.abs(points - origin).max()) or 1.0)

    def into(self, points: Floats) -> Floats:
        moved: Floats = (points - self.origin) / self.unit
        return moved

    def back(self, points: Floats) -> Floats:
        moved: Floats = points * self.unit + self.origin
        return moved


class Strata:
    """All rows, sorted roughly into cells whose exact sizes and means are known."""

    def __init__(self, points: Floats, cells: int, seed: int, progress: Progress) -> None:
        self._points, self._rng = points, np.random.default_rng(seed)
        pilot = points[sample_rows(len(points), PILOT_ROWS, seed)]
        normaliser = Normaliser.around(middle_of(pilot), pilot)
        sample = WeightedSample(normaliser.into(pilot), np.ones(len(pilot)), Precision.DOUBLE)
        rough = sample.race(sample.spread_starts(1, cells, self._rng), Stop(0.02), progress)
        [self._cells] = tally(points, [normaliser.back(rough.centres)], progress)
        gaps = squared_gaps(points, self._cells)
        if remote := self._remote_rows(gaps, cells, progress):
            anchors = np.vstack([self._cells.anchors, points[remote]])
            [self._cells] = tally(points, [anchors], progress)
            gaps = squared_gaps(points, self._cells)
        sizes, means = self._cells.sizes, self._cells.means
        progress.check()
        error = gaps.sum()
        self._typical_gap = float(np.sqrt(error / len(points)))
        self.normaliser = Normaliser.around(
            normaliser.origin, np.vstack([means, points[gaps.argmax()]])
        )
        spread = sizes @ squared_lengths(means - self.normaliser.origin)
        enough = (one for one, share in LEAST_SHARE.items() if error > share * spread)
        self.precision = next(enough, Precision.DIFFERENCES)
        # A row is likelier to be drawn if it is far from its cell's centre, or its cell is small.
        by_cell = 1 / len(points) + 0.5 / (len(sizes) * np.maximum(sizes, 1))
        gaps /= error or 1.0
        self._odds = np.add(gaps, by_cell[self._cells.labels], out=gaps)

    def _remote_rows(self, gaps: Floats, most: int, progress: Progress) -> list[int]:
        """Rows that the pilot missed and that need cells of their own, or they would dominate."""
        some = np.sort(gaps[:: max(1, len(gaps) // 1000)])
        is_far = gaps > FAR * some[len(some) * 9 // 10]
        far, allowed = np.flatnonzero(is_far), FAR_SHARE * gaps.sum(where=~is_far)
        points, gaps = self._points[far], gaps[far]
        chosen: list[int] = []
        while len(chosen) < most and gaps.sum() > allowed:
            progress.check()
            [one] = draw(gaps, 1, self._rng)
            chosen.append(int(far[one]))
            gaps = np.minimum(gaps, squared_lengths(points - points[one]))
        return chosen

    def sample(self, size: int) -> WeightedSample:
        """About `size` weighted points, adjusted so that each cell has its true size and mean."""
        if len(self._points) <= size:
            return self._whole(self.precision)
        rows, repeats = np.unique(draw(self._odds, size, self._rng), return_counts=True)
        labels, cells = self._cells.labels[rows], len(self._cells.sizes)
        weights = repeats / self._odds[rows]
        weights *= self._cells.sizes[labels] / np.bincount(labels, weights, cells)[labels]
        points = self.normaliser.into(self._points[rows])
        sums = group_sums(points * weights[:, None], labels, cells)
        drift = sums / np.maximum(self._cells.sizes, 1)[:, None]
        drift -= self.normaliser.into(self._cells.means)
        return WeightedSample(points - drift[labels], weights, self.precision)

    def on_grid(self, sample: WeightedSample) -> WeightedSample:
        """Points of two columns, merged in small squares: far less noisy than as few drawn rows."""
        side = GRID_SHARE * self._typical_gap / self.normaliser.unit
        if not side:
            return sample
        squares = np.floor(sample.points / side)
        _, labels = np.unique(squares[:, 0] + 1j * squares[:, 1], return_inverse=True)
        weights = np.bincount(labels, sample.weights).astype(float)
        sums = group_sums(sample.points * sample.weights[:, None], labels, len(weights))
        return WeightedSample(sums / weights[:, None], weights, sample.precision)

    def exact(self) -> WeightedSample:
        """Every row, precisely enough to judge the move of a single one."""
        single = self.precision is Precision.SINGLE
        return self._whole(Precision.DOUBLE if single else self.precision)

    def _whole(self, precision: Precision) -> WeightedSample:
        return WeightedSample(
            self.normaliser.into(self._points), np.ones(len(self._points)), precision
        )
