"""Of k-means' many local optima at one k, the one that other samples of the rows would agree with.

The lowest L1 is often a near tie, which the next few rows would overturn. So the good optima are
compared on resamples. Each row's cost under each optimum is known, and resampling those costs
needs no refit (RELL: Kishino, Miyata and Hasegawa, 1990).
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from autok_gui.arrays import Floats, Ints
from autok_gui.methods.kmeans.effort import HARTIGAN_ROWS
from autok_gui.methods.kmeans.hartigan import refine_by_hartigan
from autok_gui.methods.kmeans.sample import OVERSHOOT, Precision, Stop, WeightedSample
from autok_gui.methods.partition import group_means
from autok_gui.notices import message
from autok_gui.progress import Progress
from autok_gui.selection.evidence.rivals import Overlaps

SEARCH_ROWS = 1500
STARTS, MOST_STARTS = 32, 200  # a short table has more dead ends, and its starts cost less
SEARCH_STOP, POLISH_STOP = Stop(1e-4, 30), Stop(3e-5, 60)
CLEARLY_STEADIER = 0.1  # by less, the lowest L1 stays, since every seed finds that one
FINALISTS = 10
SAME_OPTIMUM = 0.9  # in adjusted Rand index
FAR_BEHIND = 1.04  # times the lowest L1, in 1,500 rows: no resample would prefer it
RESAMPLES = 2000
# In a longer table any lopsidedness would decide, and every split would look reproducible.
RESAMPLE_ROWS = 2000


@dataclass(frozen=True, eq=False)
class SteadyFit:
    labels: Ints
    cost: float  # L1 on the sample
    agreement: float  # its expected adjusted Rand index with the best fit to a resample


def steady_fits(
    points: Floats, known: Mapping[int, Ints], ks: Sequence[int], seed: int, progress: Progress
) -> dict[int, SteadyFit]:
    """`points` are centred and of about unit size. `known` holds a sweep's labels for them."""
    rng = np.random.default_rng(seed)
    everyone, few = _sample(points), _sample(rng.permutation(points)[:SEARCH_ROWS])
    runs = min(STARTS * SEARCH_ROWS // len(few), MOST_STARTS)
    spread = few.spread_starts(runs, max(ks), rng)
    centres = {k: group_means(points, labels, k) for k, labels in known.items() if k <= max(ks) + 1}
    fits = {}
    for done, k in enumerate(ks):
        progress.report(done / len(ks), message("finding_segments", "Looking for steady segments"))
        starts = np.concatenate([spread[:, :k], *_from_neighbours(few, centres, k, rng)])
        finalists = _distinct(few, *_descend(few, starts, SEARCH_STOP, progress))
        if len(finalists) > 1:
            starts = np.concatenate([finalists, _swapped(few, finalists, runs // 2, rng)])
            finalists = _distinct(few, *_descend(few, starts, SEARCH_STOP, progress))
        finalists = np.concatenate([centres[k][None], finalists])
        optima, _ = _descend(everyone, finalists, POLISH_STOP, progress)
        if len(points) <= HARTIGAN_ROWS:
            steps = POLISH_STOP.steps
            optima = np.array([refine_by_hartigan(everyone, o, steps, progress) for o in optima])
        fits[k] = _consensus(everyone, optima, rng)
        centres[k] = group_means(points, fits[k].labels, k)
    return fits


def _sample(points: Floats) -> WeightedSample:
    return WeightedSample(points, np.ones(len(points)), Precision.SINGLE)


def _from_neighbours(
    sample: WeightedSample, centres: Mapping[int, Floats], k: int, rng: Generator
) -> list[Floats]:
    """Starts that are the fit at k + 1 less a centre, or the fit at k − 1 and one more."""
    starts = []
    if k + 1 in centres:
        starts += [np.delete(centres[k + 1], gone, axis=0) for gone in range(k + 1)]
    if k - 1 in centres:
        added = sample.draw(sample.distances(centres[k - 1]).min(axis=0), STARTS // 2, rng)
        starts += [np.vstack([centres[k - 1], each]) for each in added]
    return [each[None] for each in starts]


def _swapped(sample: WeightedSample, fits: Floats, count: int, rng: Generator) -> Floats:
    """Starts that are the better fits with one centre moved to a random row (Fränti, 2018)."""
    starts: Floats = fits[(len(fits) * rng.random(count) ** 2).astype(int)]
    moved = rng.integers(fits.shape[1], size=count)
    starts[np.arange(count), moved] = sample.points[rng.integers(len(sample), size=count)]
    return starts


def _descend(
    sample: WeightedSample, starts: Floats, stop: Stop, progress: Progress
) -> tuple[Floats, Floats]:
    """Lloyd's steps from every start, until each has settled: their centres and costs."""
    centres, costs = sample.step(starts)
    ahead, moving = centres.copy(), np.arange(len(starts))
    for _ in range(stop.steps):
        progress.check()
        before = costs[moving]
        centres[moving], costs[moving] = sample.step(ahead[moving])
        ahead[moving] += OVERSHOOT * (centres[moving] - ahead[moving])
        moving = moving[before - costs[moving] > stop.tolerance * before]
        if not len(moving):
            break
    return centres, costs


def _distinct(sample: WeightedSample, centres: Floats, costs: Floats) -> Floats:
    """The best few that differ from each other."""
    order = costs.argsort(kind="stable")[: 4 * FINALISTS]
    margin = (FAR_BEHIND - 1) * np.sqrt(SEARCH_ROWS / len(sample))
    centres = centres[order[costs[order] <= costs.min() + margin * abs(costs.min())]]
    agreement, kept = _agreement(sample.distances(centres)), list[int]()
    for at in range(len(centres)):
        if (agreement[at, kept] < SAME_OPTIMUM).all():
            kept.append(at)
    finalists: Floats = centres[kept[:FINALISTS]]
    return finalists


def _consensus(sample: WeightedSample, optima: Floats, rng: Generator) -> SteadyFit:
    distances = sample.distances(optima)
    costs, rows = distances.min(axis=1).astype(float), min(len(sample), RESAMPLE_ROWS)
    # A resample's costs are sums over many rows, and so are jointly normal.
    variances, axes = np.linalg.eigh(np.cov(costs - costs.mean(axis=0)) * rows)
    noise = rng.normal(size=(RESAMPLES, len(optima))) * np.sqrt(variances.clip(0)) @ axes.T
    wins = np.bincount((costs.mean(axis=1) * rows + noise).argmin(axis=1), None, len(optima))
    expected = _agreement(distances) @ wins / RESAMPLES
    totals = costs.sum(axis=1)
    best = int((expected + CLEARLY_STEADIER * (totals == totals.min())).argmax())
    return SteadyFit(distances[best].argmin(axis=0), float(costs[best].sum()), expected[best])


def _agreement(distances: Floats) -> Floats:
    """The adjusted Rand index of each two fits, from their distances to a spread of the rows."""
    _, k, count = distances.shape
    labels = distances[:, :, :: 1 + count // SEARCH_ROWS].argmin(axis=1)
    return Overlaps([(each, k) for each in labels]).adjusted_rand_indices()
