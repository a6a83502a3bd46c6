"""A sample in few dimensions, with the groundwork that several methods share, each done once."""

from collections.abc import Callable, Hashable, Mapping
from copy import copy
from typing import Any, TypeVar, cast

import numpy as np
from numpy.random import Generator

from autok_gui.arrays import Floats, Ints
from autok_gui.methods.dataset import Dataset
from autok_gui.methods.kmeans.sample import Precision, Stop, WeightedSample
from autok_gui.methods.partition import nearest
from autok_gui.methods.rounding import unround
from autok_gui.progress import Progress

MOST_DIMENSIONS = 20  # more would cost time and, on the labelled tables, gain nothing
# Neighbour graphs cost the square of the rows. Thin shapes need more rows, and have few columns.
GRAPH_ROWS = 2000
FLAT_GRAPH_ROWS = 4000
FLAT_DIMENSIONS = 3
KMEANS_RUNS = 8
KMEANS_STOP = Stop(1e-3, 30)  # rough, since it is only a start or a probe
T = TypeVar("T")


class FitSample:
    """`kmeans` may lend k-means labels of these rows, by k, to start from."""

    def __init__(
        self,
        dataset: Dataset,
        seed: int,
        progress: Progress,
        kmeans: Mapping[int, Ints] | None = None,
    ) -> None:
        self.dataset, self.seed, self.progress = dataset, seed, progress
        self.kmeans = kmeans or {}
        self.other_starts: dict[int, list[Ints]] = {}  # by k: more labels that a fit may start from
        rng = np.random.default_rng(seed)
        self.origin, self.axes = principal_axes(dataset.points, rng, progress)
        self.points = (dataset.points - self.origin) @ self.axes
        self.unrounded = (unround(dataset.points, rng, progress) - self.origin) @ self.axes
        # Exact copies would leave distances of 0, and ties that rounding errors decide.
        self.unrounded += rng.normal(0, 1e-6, self.points.shape)
        self._known: dict[Hashable, Any] = {}

    def __len__(self) -> int:
        return len(self.points)

    def shared(self, work_out: Callable[..., T], *arguments: Hashable) -> T:
        """`work_out(self, *arguments)`, kept for the next caller."""
        key = (work_out, *arguments)
        if key not in self._known:
            self._known[key] = work_out(self, *arguments)
        return cast(T, self._known[key])

    def turned(self, turn: Floats) -> "FitSample":
        """The same rows on other axes, which `turn` gives in terms of these."""
        other = copy(self)
        other.axes, other.points = self.axes @ turn, self.points @ turn
        other.unrounded, other._known = self.unrounded @ turn, {}
        return other

    def kmeans_labels(self, k: int) -> Ints:
        if k == 1:
            return np.zeros(len(self), np.int8)
        if k in self.kmeans:
            return self.kmeans[k]
        return quick_kmeans(self.points, k, self.seed, self.progress)


def graph_rows(dataset: Dataset) -> int:
    return FLAT_GRAPH_ROWS if dataset.points.shape[1] <= FLAT_DIMENSIONS else GRAPH_ROWS


def quick_kmeans(points: Floats, k: int, seed: int, progress: Progress) -> Ints:
    """For centred points of about unit size. Some of the k labels may go unused."""
    weighted = WeightedSample(points, np.ones(len(points)), Precision.SINGLE)
    starts = weighted.spread_starts(KMEANS_RUNS, k, np.random.default_rng([seed, k]))
    return nearest(points, weighted.race(starts, KMEANS_STOP, progress).centres)


def principal_axes(points: Floats, rng: Generator, progress: Progress) -> tuple[Floats, Floats]:
    """The mean, and the leading axes, scaled to give the rows a mean variance of 1.

    Many columns are first narrowed by subspace iteration (Halko, Martinsson and Tropp, 2011).
    """
    origin = points.mean(axis=0)
    centred = points - origin
    size = np.abs(centred).max() or 1
    centred /= size
    width, searched = centred.shape[1], 3 * MOST_DIMENSIONS
    basis = np.eye(width) if width <= searched else rng.normal(size=(width, searched))
    for _ in range(0 if width <= searched else 3):
        progress.check()
        basis = np.linalg.qr(centred.T @ (centred @ basis)).Q
    narrowed = centred @ basis
    variances, turns = np.linalg.eigh(narrowed.T @ narrowed / len(points))
    varied = max(1, np.count_nonzero(variances > 1e-12 * variances[-1]))
    kept = np.arange(len(variances))[::-1][: min(varied, MOST_DIMENSIONS)]
    axes = basis @ turns[:, kept]
    # The sign of an eigenvector differs between libraries.
    axes *= np.sign(rng.random(width) @ axes)
    return origin, axes / size / (np.sqrt(variances[kept].mean()) or 1)
