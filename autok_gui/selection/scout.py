"""A quick look for natural groups, since the full search costs ten times as much and most tables
have none. See docs/choosing-k.md."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from threadpoolctl import threadpool_limits

from autok_gui.arrays import Floats, Ints, sample_rows
from autok_gui.methods.dataset import Dataset
from autok_gui.methods.hdbscan.fit import cut_tree
from autok_gui.methods.hdbscan.method import DENSITY_NEIGHBOURS
from autok_gui.methods.hdbscan.tree import grow_tree
from autok_gui.methods.kmeans.method import KMeans
from autok_gui.methods.latent_class.fit import discrete_dimensions
from autok_gui.methods.mixture.fit import invariant_coordinates
from autok_gui.methods.results import Verdict
from autok_gui.methods.sampled.sample import FitSample, quick_kmeans
from autok_gui.progress import Progress
from autok_gui.selection.evidence.validity import table_signals, validity_without_graph
from autok_gui.selection.natural import NaturalGroups
from autok_gui.selection.network import load_network
from autok_gui.selection.pool import ROWS_FOR_GROUP
from autok_gui.selection.replicates import may_hold_replicates
from autok_gui.selection.triviality import Columns
from autok_gui.selection.verdict import FEWEST_ROWS

MOST_ROWS = 1000
PROBED_KS = (3, 4, 6, 9)
NEARLY_PILED = 0.75  # another method may then find the flag or zero that k-means just misses
MAP_DIMENSIONS = 2  # on a map the user sees any shape at once, so none may be missed


@dataclass(frozen=True)
class Scouted:
    worth_searching: bool
    obvious: NaturalGroups | None = None  # k-means' halves, if they are a flag or a zero


def scout(dataset: Dataset, seed: int, progress: Progress) -> Scouted:
    if is_always_searched(dataset):
        return Scouted(worth_searching=True)
    rows = sample_rows(len(dataset), MOST_ROWS, seed)
    with threadpool_limits(1, "blas"):  # one thread gives the same sums on any number of cores
        sample = FitSample(dataset.take(rows), seed, progress)
        labels = sample.shared(_halves)
        if not labels.any() or labels.all():  # the rows that differ were missed
            return Scouted(worth_searching=True)
        odds = np.logaddexp.reduce(load_network("scout").scores(probe_signals(sample)))
        halves = NaturalGroups(
            KMeans.key, rows, labels, Verdict.NONE, 0, 0, Columns(sample.dataset)
        )
        if halves.is_one_value:
            return Scouted(bool(odds > 0), halves)
        return Scouted(bool(odds > 0) or halves.pile.jaccard >= NEARLY_PILED)


def is_always_searched(dataset: Dataset) -> bool:
    points = dataset.points
    # An axis with a few values makes stripes, and leaves no room for a shape.
    is_map = points.shape[1] <= MAP_DIMENSIONS and discrete_dimensions(dataset).sum() != 1
    return is_map or len(points) < FEWEST_ROWS or may_hold_replicates(points)


def probe_signals(sample: FitSample) -> dict[str, Floats]:
    """A value for each of a few rough partitions. Any one of them may give the groups away."""
    found = []
    for probe in _probes(sample):
        used, labels = np.unique(probe, return_inverse=True)
        if len(used) > 1:
            found.append(validity_without_graph(sample, labels, len(used)).signals)
    return {
        **{name: np.array([each[name] for each in found]) for name in found[0]},
        **{name: np.full(len(found), value) for name, value in table_signals(sample).items()},
    }


def _probes(sample: FitSample) -> Iterator[Ints]:
    """For round groups, for long ones side by side, and for shapes."""
    seed, progress = sample.seed, sample.progress
    yield sample.shared(_halves)
    for k in PROBED_KS:
        if k * ROWS_FOR_GROUP <= len(sample):
            yield quick_kmeans(sample.points, k, seed, progress)
    yield quick_kmeans(invariant_coordinates(sample)[:, :1], 2, seed, progress)
    tree = sample.shared(grow_tree, DENSITY_NEIGHBOURS.default)
    if len(tree.strengths):
        yield cut_tree(tree, 2 + int(np.diff(tree.strengths, append=0).argmin()))


def _halves(sample: FitSample) -> Ints:
    return quick_kmeans(sample.points, 2, sample.seed, sample.progress)
