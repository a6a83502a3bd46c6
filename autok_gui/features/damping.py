"""For segments: let no one fact outvote the others, however many columns repeat it.

Columns that repeat a fact, as ten kinds of spending all repeat income, make one long principal
axis. K-means would cut only along that, into low and high. So the long axes are shortened.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Floats, sample_rows
from autok_gui.methods.partition import blocks

FEWEST_COLUMNS = 4  # with fewer, each is a fact of its own, as recency, frequency and money are
MOST_SHARE = 0.45  # of all the variance, on the first axis
LEAST_KEPT = 0.03  # of the first axis's variance: below that, only rounding is left to split
# Between two answers, in standard deviations of a number. A number's two halves lie as far apart,
# so a flag is no more tempting to split on, and a rare one is less so.
ANSWER_STEP = 1.6
MOST_CELLS = 2_000_000
MOST_AXES = 20


@dataclass(frozen=True, eq=False)
class Damping:
    """Each dimension is multiplied by its gain, and then each axis is shortened."""

    gains: Floats
    axes: Floats  # dimensions × axes, orthonormal
    factors: Floats  # for each axis, at most 1

    def apply(self, points: Floats) -> Floats:
        damped = points * self.gains
        for rows in blocks(*damped.shape):
            damped[rows] -= damped[rows] @ self.axes * (1 - self.factors) @ self.axes.T
        return damped

    def undo(self, points: Floats) -> Floats:
        plain: Floats = points + points @ self.axes * (1 / self.factors - 1) @ self.axes.T
        return plain / self.gains


def fit_damping(points: Floats, widths: Sequence[int], categorical: Sequence[bool]) -> Damping:
    """`points` are standardised, and the other two say what their columns are."""
    sample = points[sample_rows(len(points), max(200, MOST_CELLS // points.shape[1]))]
    low, high = sample.min(axis=0), sample.max(axis=0)
    two_valued = ((sample == low) | (sample == high)).all(axis=0)
    # A change of level moves two indicators at once.
    steps = (high - low) * np.repeat(np.where(categorical, np.sqrt(2), 1), widths) * two_valued
    gains = ANSWER_STEP / np.maximum(steps, ANSWER_STEP)
    if len(widths) < FEWEST_COLUMNS:
        return Damping(gains, np.empty((len(gains), 0)), np.empty(0))

    variances, axes = _principal_axes((sample - sample.mean(axis=0)) * gains)
    # An axis with the variance of λ columns counts as √λ of them.
    wanted = np.minimum(variances, np.sqrt(variances))
    room = max(MOST_SHARE / (1 - MOST_SHARE) * wanted[1:].sum(), wanted[1:].max(initial=0))
    wanted[0] = min(wanted[0], max(room, LEAST_KEPT * wanted[0]))
    # Where very many axes are long, the rest are long by chance, and are the level to come down to.
    if len(variances) > MOST_AXES and (level := variances[MOST_AXES]) > 1:
        wanted[:MOST_AXES] = np.minimum(variances[:MOST_AXES], wanted[:MOST_AXES] * np.sqrt(level))
    long = np.flatnonzero(wanted[:MOST_AXES] < variances[:MOST_AXES])
    return Damping(gains, axes[:, long], np.sqrt(wanted[long] / variances[long]))


def _principal_axes(centred: Floats) -> tuple[Floats, Floats]:
    """The variances, falling, and their axes. From the shorter side, since tables can be wide."""
    wide = centred.shape[1] > len(centred)
    values, vectors = np.linalg.eigh(centred @ centred.T if wide else centred.T @ centred)
    values, vectors = values[::-1].clip(1e-300), vectors[:, ::-1][:, :MOST_AXES]
    axes = centred.T @ vectors / np.sqrt(values[:MOST_AXES]) if wide else vectors
    return values / len(centred), axes
