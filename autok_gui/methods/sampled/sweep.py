"""From models of a sample to partitions of every row."""

from collections.abc import Mapping

import numpy as np

from autok_gui.arrays import Ints, sample_rows
from autok_gui.methods.criterion import centre_spread
from autok_gui.methods.dataset import Dataset
from autok_gui.methods.kmeans.method import KMeans
from autok_gui.methods.kmeans.sweep import fit_kmeans
from autok_gui.methods.options import FitOptions
from autok_gui.methods.partition import label_type, squared_lengths
from autok_gui.methods.results import Partition
from autok_gui.methods.sampled.models import SweepModel, placing_blocks
from autok_gui.methods.sampled.sample import FitSample
from autok_gui.notices import Message, UserError, message
from autok_gui.progress import Progress

MOST_SAMPLE_CELLS = 4_000_000  # so that no step on a wide table delays cancelling
FEWEST_SAMPLE_ROWS = 500


def draw_sample(
    dataset: Dataset, size: int, seed: int, progress: Progress
) -> tuple[FitSample, tuple[Message, ...]]:
    """With a notice, unless it holds every row."""
    rows = sample_rows(len(dataset), bounded(size, dataset), seed)
    notice = message(
        "fitted_on_sample.models",
        "The groups were found in a random {sample} of the {rows} rows, and all the rows "
        "were then placed in them. A group of very few rows could be missed.",
        sample=len(rows),
        rows=len(dataset),
    )
    return FitSample(dataset.take(rows), seed, progress), (notice,) * (len(rows) < len(dataset))


def bounded(rows: int, dataset: Dataset) -> int:
    return min(rows, max(FEWEST_SAMPLE_ROWS, MOST_SAMPLE_CELLS // dataset.points.shape[1]))


def partitions_of(
    models: Mapping[int, SweepModel], dataset: Dataset, progress: Progress
) -> tuple[Partition, ...]:
    """In one pass over the rows, and rising in k. A model that leaves a group empty is dropped."""
    if not models:
        return ()
    origin = dataset.points[sample_rows(len(dataset), FEWEST_SAMPLE_ROWS)].mean(axis=0)
    labels = {k: np.empty(len(dataset), label_type(k)) for k in sorted(models)}
    # For each group: the sums of the offsets from the origin, of their squares, and of 1.
    sums = {k: np.zeros((k, len(origin) + 2)) for k in labels}
    for rows in placing_blocks(dataset, progress):
        block = dataset.take(rows)
        encoded, offsets = models[min(models)].encode(block), block.points - origin
        summed = np.column_stack([offsets, squared_lengths(offsets), np.ones(len(block))])
        for k, model in models.items():
            progress.check()
            labels[k][rows] = model.decode(encoded)
            sums[k] += (labels[k][rows] == np.arange(k)[:, None]).astype(float) @ summed
    partitions = []
    for k in labels:
        totals, squares, sizes = sums[k][:, :-2], sums[k][:, -2], sums[k][:, -1]
        if sizes.all():
            means = totals / sizes[:, None]
            l1 = float(np.maximum(squares - sizes * squared_lengths(means), 0).sum())
            measures = (means + origin, sizes.astype(np.int64), l1, centre_spread(means))
            partitions.append(Partition(labels[k], *measures, models[k]))
    return tuple(partitions)


def kmeans_starts(sample: FitSample, ks: range) -> dict[int, Ints]:
    options = FitOptions(KMeans.key, sample.seed, ks.start, ks[-1])
    try:
        fits = fit_kmeans(sample.dataset.points, options, sample.progress).partitions
    except UserError:  # the sample holds fewer different rows than the table
        return {}
    return {each.k: each.labels for each in fits}
