"""Distances, means, L1 and L2 in float64, a block of rows at a time."""

from collections.abc import Iterator

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.methods.criterion import centre_spread
from autok_gui.methods.results import OUTLIER, Model, Partition

BLOCK_CELLS = 1 << 18


def blocks(count: int, width: int, cells: int = BLOCK_CELLS) -> Iterator[slice]:
    """Slices over `count` rows, such that a block of `width` columns holds about `cells`."""
    step = max(1, cells // max(1, width))
    return (slice(start, min(start + step, count)) for start in range(0, count, step))


def label_type(k: int) -> type[np.signedinteger]:
    return np.int8 if k < 127 else np.int16 if k < 32_767 else np.int32


def squared_lengths(rows: Floats) -> Floats:
    lengths: Floats = np.einsum("ij,ij->i", rows, rows)
    return lengths


def squared_distances(a: Floats, b: Floats) -> Floats:
    """From each row of `a` to each row of `b`, as a len(a) × len(b) matrix."""
    # |a|² − 2a·b + |b|² cancels badly far from the origin, so move the origin to the data.
    origin = b.mean(axis=0) if len(b) else 0.0
    a, b = a - origin, b - origin
    distances = a @ (-2 * b.T)
    distances += squared_lengths(a)[:, None]
    distances += squared_lengths(b)
    np.maximum(distances, 0, out=distances)
    return distances


def nearest(points: Floats, centres: Floats) -> Ints:
    """The position of each point's nearest centre; the first one in a tie."""
    labels = np.empty(len(points), np.intp)
    for rows in blocks(len(points), max(centres.shape)):
        labels[rows] = nearest_in_block(points[rows], centres)
    return labels


def nearest_in_block(points: Floats, centres: Floats) -> Ints:
    distances = squared_distances(points, centres)
    labels: Ints = distances.argmin(axis=1)
    least = distances[np.arange(len(points)), labels]
    extent = squared_lengths(centres - centres.mean(axis=0)).max()
    rounding = 16 * (points.shape[1] + 4) * np.finfo(float).eps * (least + extent)
    rivals = distances <= (least + rounding)[:, None]
    if np.count_nonzero(rivals) > len(points):
        # The product cannot tell these apart, and its rounding varies between machines.
        unsure = np.flatnonzero(rivals.sum(axis=1) > 1)
        row, centre = np.nonzero(rivals[unsure])
        exact = np.full((len(unsure), len(centres)), np.inf)
        for pairs in blocks(len(row), points.shape[1]):
            gaps = points[unsure[row[pairs]]] - centres[centre[pairs]]
            exact[row[pairs], centre[pairs]] = np.square(gaps, order="C").sum(axis=1)
        labels[unsure] = exact.argmin(axis=1)
    return labels


def group_sums(values: Floats, labels: Ints, k: int) -> Floats:
    """The sum of the rows with each label from 0 to k - 1."""
    width = values.shape[1]
    cells = labels.astype(np.intp)[:, None] * width + np.arange(width)
    sums = np.bincount(cells.ravel(), values.ravel(), k * width)
    return sums.astype(float, copy=False).reshape(k, width)


def group_means(values: Floats, labels: Ints, k: int) -> Floats:
    """Zeros for an empty group."""
    means: Floats = group_sums(values, labels, k) / np.bincount(labels, None, k).clip(1)[:, None]
    return means


def partition_from(points: Floats, labels: Ints, model: Model) -> Partition:
    """Measure `labels`, which use every value from 0 to k - 1 and perhaps OUTLIER."""
    k = int(labels.max(initial=OUTLIER)) + 1
    sizes = np.zeros(k, np.int64)
    # Summing offsets from a member keeps the digits of values far from zero.
    centres = np.zeros((k, points.shape[1]))
    sums = np.zeros_like(centres)
    for members, groups in _members(points, labels):
        new = np.flatnonzero(sizes[groups] == 0)
        centres[groups[new]] = members[new]
        sizes += np.bincount(groups, minlength=k)
        sums += group_sums(members - centres[groups], groups, k)
    centres += sums / sizes[:, None]
    l1 = sum(
        squared_lengths(members - centres[groups]).sum()
        for members, groups in _members(points, labels)
    )
    l2 = centre_spread(centres) if k else 0.0
    return Partition(labels.astype(label_type(k)), centres, sizes, float(l1), l2, model)


def _members(points: Floats, labels: Ints) -> Iterator[tuple[Floats, Ints]]:
    for rows in blocks(*points.shape):
        block, groups = points[rows], labels[rows].astype(np.intp)
        inside = groups >= 0
        yield (block, groups) if inside.all() else (block[inside], groups[inside])


def distance_to_centre(points: Floats, partition: Partition) -> Floats:
    """The plain (not squared) distance from each point to its group's centre; NaN for outliers."""
    distances = np.full(len(points), np.nan)
    if partition.k:
        for rows in blocks(*points.shape):
            own = partition.centres.take(partition.labels[rows], axis=0)
            distances[rows] = np.sqrt(squared_lengths(points[rows] - own))
        distances[partition.labels == OUTLIER] = np.nan
    return distances
