"""The split that is most worth acting on, with or without gaps. See docs/choosing-k.md."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np
from threadpoolctl import threadpool_limits

from autok_gui.arrays import Floats, Ints, sample_rows
from autok_gui.methods.criterion import bands
from autok_gui.methods.dataset import Dataset
from autok_gui.methods.kmeans.full_pass import tally, to_partition
from autok_gui.methods.partition import group_means
from autok_gui.methods.results import Fitted, Partition
from autok_gui.methods.sampled.sample import principal_axes
from autok_gui.methods.sampled.sweep import bounded
from autok_gui.progress import Progress
from autok_gui.selection.evidence.signals import elbows
from autok_gui.selection.recommend import FEWEST_ROWS_A_GROUP
from autok_gui.selection.steady_fits import SteadyFit, steady_fits
from autok_gui.selection.triviality import Columns

FEWEST, MOST = 3, 8  # two say little, and more are hard to act on
SAMPLE_ROWS = 12_000
JUDGED_ROWS, JUDGED_CELLS = 4000, 300_000
MOST_LOSS = 1.05  # times the sweep's L1; beyond it, the sample has missed something
SEVERAL_COLUMNS = 4  # with fewer, one of them may well decide

# The merit of a k, in points of agreement between resamples.
UNSTEADY, STEADY = 0.65, 0.9  # beyond these, differences are noise that would let the seed decide
USUAL_K = {0: 3, 65: 4, 400: 5}  # from so many rows: what a table of that length can support
PRICE_OF_UNUSUAL_K = 0.3  # for each unit of log k away from it
ELBOW = 0.15
PRICE_OF_TRIVIAL = 0.4
PRICE_OF_SLIVER = 0.25


def find_segments(
    dataset: Dataset, plain_points: Callable[[Ints], Floats], sweep: Fitted, progress: Progress
) -> tuple[Fitted, list[int]]:
    """The sweep with its steadiest fits in place, and the k on offer with the best first.

    `plain_points` gives some of the rows without the damping.
    """
    partitions = {each.k: each for each in sweep.partitions}
    most = max(FEWEST, min(MOST, len(dataset) // FEWEST_ROWS_A_GROUP))
    ks = [k for k in partitions if FEWEST <= k <= most]
    if not ks:
        return sweep, [min(partitions, key=lambda k: abs(k - FEWEST))]
    seed = sweep.options.seed
    rows = sample_rows(len(dataset), bounded(SAMPLE_ROWS, dataset), seed)
    sample = dataset.points[rows]
    known = {k: each.labels[rows] for k, each in partitions.items()}
    with threadpool_limits(1, "blas"):  # one thread gives the same sums on any number of cores
        origin, axes = principal_axes(sample, np.random.default_rng(seed), progress)
        fits = steady_fits((sample - origin) @ axes, known, ks, seed, progress)
    partitions |= _placed(dataset.points, sample, fits, partitions, progress)

    judged = rows[sample_rows(len(rows), min(JUDGED_ROWS, max(200, JUDGED_CELLS // len(origin))))]
    columns = Columns(replace(dataset, points=plain_points(judged), blanks=None))
    curve = tuple(partitions.values())
    bends = dict(zip(partitions, elbows(curve), strict=True))
    # The next k was searched less well, which would look like an elbow.
    bends[MOST] = min(bends.get(MOST, 0.0), 0.0)
    banded = {band.k for band in bands(curve)}
    merits = {
        k: _merit(partitions[k], fits[k], bends[k]) - _dullness(columns, partitions[k], judged)
        for k in ks
    }
    ks.sort(key=lambda k: (k not in banded, -merits[k]))
    return replace(sweep, partitions=curve), ks


def _placed(
    points: Floats,
    sample: Floats,
    fits: Mapping[int, SteadyFit],
    swept: Mapping[int, Partition],
    progress: Progress,
) -> dict[int, Partition]:
    centres = [
        group_means(sample, fit.labels, k)
        for k, fit in fits.items()
        if np.bincount(fit.labels, minlength=k).all()
    ]
    found = tally(points, centres, progress) if centres else []
    placed = (to_partition(points, each, progress) for each in found)
    return {each.k: each for each in placed if each.l1 <= MOST_LOSS * swept[each.k].l1}


def _merit(partition: Partition, fit: SteadyFit, elbow: float) -> float:
    rows = len(partition.labels)
    usual = max(k for least, k in USUAL_K.items() if rows >= least)
    largest, smallest = partition.sizes.max() / rows, partition.sizes.min() / rows
    return float(
        np.clip(fit.agreement, UNSTEADY, STEADY)
        + ELBOW * elbow
        - PRICE_OF_UNUSUAL_K * abs(np.log(partition.k / usual))
        - PRICE_OF_TRIVIAL * _ramp(largest, 0.55, 0.8)
        - PRICE_OF_SLIVER * _ramp(smallest, max(0.05, 4 / rows), max(0.01, 1 / rows))
    )


def _dullness(columns: Columns, partition: Partition, rows: Ints) -> float:
    if columns.count < SEVERAL_COLUMNS:
        return 0.0
    labels = partition.labels[rows].astype(np.intp)
    restated, one_axis = columns.restated(labels), columns.along_one_axis(labels)
    return PRICE_OF_TRIVIAL * (_ramp(restated, 0.6, 0.85) + _ramp(one_axis, 0.8, 0.95))


def _ramp(value: float, start: float, end: float) -> float:
    """From 0 to 1. A threshold would let one row more or less change the answer."""
    return float(np.clip((value - start) / (end - start), 0, 1))
