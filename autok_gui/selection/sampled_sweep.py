"""A sweep made ready for judging: copied rows dropped, its k ranked, and a sample drawn."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from autok_gui.arrays import Ints, sample_rows
from autok_gui.methods.dataset import Dataset
from autok_gui.methods.distances.measure import stand_ins
from autok_gui.methods.distances.parameters import DISTANCE
from autok_gui.methods.partition import nearest, partition_from
from autok_gui.methods.results import OUTLIER, Fitted, Partition
from autok_gui.methods.sampled.sample import FitSample, graph_rows
from autok_gui.methods.sampled.sweep import bounded
from autok_gui.methods.strata import stratified_rows
from autok_gui.progress import Progress
from autok_gui.selection.recommend import Ranking, rank_ks
from autok_gui.selection.repeats import uncopied_rows

LEAST_OF_GROUP = 16  # rows in the sample: one more than a row has neighbours


@dataclass(frozen=True, eq=False)
class SampledSweep:
    ranking: Ranking
    sample: FitSample
    rows: Ints  # those of the dataset that are in the sample
    labels: dict[int, Ints]  # of the sample, by k


def sample_sweep(
    dataset: Dataset, partitions: Sequence[Partition], seed: int, progress: Progress
) -> SampledSweep:
    """The partitions rise in k from at least 2."""
    counted = uncopied_rows(dataset, progress)
    if partitions[-1].sizes.sum() < len(dataset):  # placing outliers costs the square of the rows
        counted = np.arange(len(dataset)) if counted is None else counted
        counted = counted[sample_rows(len(counted), graph_rows(dataset), seed)]
    if counted is not None:
        counted = _completed(partitions, counted)
        dataset = dataset.take(counted)
        partitions = [_restricted(each, counted, dataset) for each in partitions]
    ranking = rank_ks(dataset.points, partitions, seed, progress)
    most = bounded(graph_rows(dataset), dataset)
    least = int(np.clip(most // partitions[-1].k, 1, LEAST_OF_GROUP))
    rows = _completed(partitions, stratified_rows(partitions[-1], most, least, seed))
    return SampledSweep(
        ranking,
        FitSample(dataset.take(rows), seed, progress),
        rows if counted is None else counted[rows],
        {each.k: each.labels[rows] for each in partitions},
    )


def as_measured(dataset: Dataset, fitted: Fitted) -> tuple[Dataset, Sequence[Partition]]:
    """The judge needs coordinates, so those of a fit by another distance stand in for it."""
    points = stand_ins(dataset.points, fitted.options[DISTANCE])
    if points is dataset.points:
        return dataset, fitted.partitions
    partitions = [partition_from(points, each.labels, each.model) for each in fitted.partitions]
    return replace(dataset, points=points), partitions


def on_same_sample(earlier: SampledSweep, partitions: Sequence[Partition]) -> SampledSweep:
    """Of another sweep, which was fitted on the earlier one's sample."""
    sample, labels = earlier.sample, {each.k: each.labels[earlier.rows] for each in partitions}
    measured = [partition_from(sample.dataset.points, labels[p.k], p.model) for p in partitions]
    ranking = rank_ks(sample.dataset.points, measured, sample.seed, sample.progress)
    return SampledSweep(ranking, sample, earlier.rows, labels)


def _completed(partitions: Sequence[Partition], rows: Ints) -> Ints:
    """With some rows of each group that these miss."""
    for each in partitions:
        for group in np.setdiff1d(np.arange(each.k), each.labels[rows]):
            rows = np.union1d(rows, np.flatnonzero(each.labels == group)[:LEAST_OF_GROUP])
    return rows


def _restricted(partition: Partition, rows: Ints, kept: Dataset) -> Partition:
    """Outliers join their nearest group, since leaving them out would open gaps in any crowd."""
    labels = partition.labels[rows]
    strays = labels == OUTLIER
    if strays.any():
        labels[strays] = labels[~strays][nearest(kept.points[strays], kept.points[~strays])]
    return partition_from(kept.points, labels, partition.model)
