"""Weighted samples that stand in for a large table, rare groups included."""

import numpy as np

from autok_gui.arrays import Floats, sample_rows
from autok_gui.methods.kmeans_pass import squared_gaps, tally
from autok_gui.methods.kmeans_sample import Sample, draw
from autok_gui.methods.partition import group_sums, squared_lengths
from autok_gui.progress import Progress

PILOT_ROWS = 4000
# float32 can rank fits only while their error is at least this share of the data's spread.
LEAST_FLOAT32_SHARE = 1e-3


class Frame:
    """Moves points near the origin and to about unit size, and back."""

    def __init__(self, points: Floats) -> None:
        self.origin = np.median(points, axis=0)
        self.unit = float(np.abs(points - self.origin).max()) or 1.0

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
        frame = Frame(pilot)
        sample = Sample(frame.into(pilot), np.ones(len(pilot)), np.float64)
        rough = sample.race(sample.spread_starts(1, cells, self._rng), 0.02, progress)
        [self._cells] = tally(points, [frame.back(rough.centres)], progress)
        sizes, means = self._cells.sizes, self._cells.means
        gaps = squared_gaps(points, self._cells)
        progress.check()
        error = gaps.sum()
        self.frame = Frame(np.vstack([means[sizes > 0], points[gaps.argmax()]]))
        spread = sizes @ squared_lengths(means - self.frame.origin)
        self._kind = np.float32 if error > LEAST_FLOAT32_SHARE * spread else np.float64
        # A row is likelier to be drawn if it is far from its cell's centre, or its cell is small.
        by_cell = 1 / len(points) + 0.5 / (cells * np.maximum(sizes, 1))
        self._odds = gaps / (error or 1.0) + by_cell.take(self._cells.labels)

    def coreset(self, size: int) -> Sample:
        """About `size` weighted points, adjusted so that each cell has its true size and mean."""
        rows, repeats = np.unique(draw(self._odds, size, self._rng), return_counts=True)
        labels, cells = self._cells.labels[rows], len(self._cells.sizes)
        weights = repeats / self._odds[rows]
        weights *= self._cells.sizes[labels] / np.bincount(labels, weights, cells)[labels]
        points = self.frame.into(self._points[rows])
        sums = group_sums(points * weights[:, None], labels, cells)
        drift = sums / np.maximum(self._cells.sizes, 1)[:, None] - self.frame.into(self._cells.means)
        return Sample(points - drift[labels], weights, self._kind)

    def whole(self) -> Sample:
        return Sample(self.frame.into(self._points), np.ones(len(self._points)), self._kind)
