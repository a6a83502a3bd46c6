"""One pass over all rows that labels and measures them for many sets of anchors at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.methods.anchors import Anchors
from autok_gui.methods.criterion import centre_spread
from autok_gui.methods.kmeans.sums import sums_by_changes, sums_by_crosstab
from autok_gui.methods.partition import (
    blocks,
    label_type,
    nearest,
    partition_from,
    squared_distances,
    squared_lengths,
)
from autok_gui.methods.results import Partition
from autok_gui.progress import Progress
from autok_gui.threads import in_threads

# Threads overlap best on large blocks, but a short table would spend the gain on fresh memory.
LEAST_BLOCK_CELLS, MOST_BLOCK_CELLS = 1 << 20, 1 << 21
BLOCKS = 16
TILE_ROWS = 1024
MOST_CROSSED_COLUMNS = 30  # with more, adding up the rows that change group is quicker
# Every block is at least this wide, which caps its rows and keeps it in the cache.
LEAST_WIDTH = 40
# L1 comes from a subtraction, which has too few digits left below this share of the total.
LEAST_L1_SHARE = 1e-6


@dataclass(frozen=True, eq=False)
class Tally:
    """The rows nearest to each anchor. Unlike in a Partition, a group may be empty."""

    anchors: Floats
    labels: Ints
    sizes: Ints
    means: Floats  # an empty group keeps its anchor
    l1: float | None  # None if rounding swamps it


def middle_of(points: Floats) -> Floats:
    """Roughly the median: an origin that a few extreme rows cannot drag away from the rest."""
    some = np.sort(points[:: max(1, len(points) // 64)], axis=0)
    middle: Floats = some[len(some) // 2]
    return middle


def tally(points: Floats, anchor_sets: Sequence[Floats], progress: Progress) -> list[Tally]:
    """The same labels as `nearest` gives, for each set. Fastest if neighbouring sets are alike."""
    origin = middle_of(points)
    ks = [len(anchors) for anchors in anchor_sets]
    labels = [np.empty(len(points), label_type(k)) for k in ks]
    heirs = [squared_distances(a, b).argmin(axis=1) for a, b in pairwise(anchor_sets)]
    extent = max(np.abs(anchors - origin).max() for anchors in anchor_sets)

    def work(rows: slice) -> tuple[list[Floats], float]:
        block = _Block(points[rows], origin, extent)
        for found, anchors in zip(labels, anchor_sets, strict=True):
            progress.check()
            found[rows] = block.nearest(anchors)
        own = [found[rows] for found in labels]
        if points.shape[1] <= MOST_CROSSED_COLUMNS:
            sums = sums_by_crosstab(block.offsets, own, ks)
        else:
            sums = sums_by_changes(block.offsets, own, ks, heirs)
        parts = []
        for part in sums:
            progress.check()
            parts.append(part)
        return parts, block.squares

    width = max(points.shape[1], LEAST_WIDTH, *ks)
    totals = [np.zeros((k, points.shape[1] + 1)) for k in ks]
    squares = 0.0
    cells = min(max(len(points) * width // BLOCKS, LEAST_BLOCK_CELLS), MOST_BLOCK_CELLS)
    # Blocks are fixed and added in order, so the number of cores cannot alter a digit.
    for sums, block_squares in in_threads(work, list(blocks(len(points), width, cells))):
        squares += block_squares
        for total, part in zip(totals, sums, strict=True):
            total += part
    each = zip(anchor_sets, labels, totals, strict=True)
    return [_summarise(anchors, found, total, origin, squares) for anchors, found, total in each]


def _summarise(anchors: Floats, labels: Ints, sums: Floats, origin: Floats, total: float) -> Tally:
    sizes = sums[:, -1].astype(np.int64)
    offsets = sums[:, :-1] / np.maximum(sizes, 1)[:, None]
    means = np.where(sizes[:, None] > 0, origin + offsets, anchors)
    l1 = float(total - sizes @ squared_lengths(offsets))
    return Tally(anchors, labels, sizes, means, l1 if l1 > LEAST_L1_SHARE * total else None)


class _Block:
    """Some rows, centred in float64 for sums, and also rescaled to float32 for distances."""

    def __init__(self, points: Floats, origin: Floats, extent: float) -> None:
        self.points, self.origin = points, origin
        # Transposed, as numpy is slow along a short axis. A last line of ones counts the rows in
        # sums, and adds |anchor|² in distances.
        self.offsets = np.empty((points.shape[1] + 1, len(points)))
        np.subtract(points.T, origin[:, None], out=self.offsets[:-1])
        self.offsets[-1] = 1
        lengths = squared_lengths(self.offsets[:-1].T)
        self.squares = float(lengths.sum())
        self.scale = 1 / (max(extent, np.sqrt(lengths.max())) or 1.0)
        self.narrow = np.empty(self.offsets.shape, np.float32)
        np.multiply(self.offsets[:-1], self.scale, out=self.narrow[:-1], casting="same_kind")
        self.narrow[-1] = 1
        # A rival anchor is no longer than |row| + distance, which bounds float32's rounding.
        self.rounding = float(np.sqrt(points.shape[1]) + 4) * 2.0**-23
        self.margin = (lengths * (3 * self.rounding * self.scale**2) + 1e-35).astype(np.float32)

    def nearest(self, anchors: Floats) -> Ints:
        moved = (anchors - self.origin) * self.scale
        factors = np.column_stack([-2 * moved, squared_lengths(moved)]).astype(np.float32)
        scores = _product_in_tiles(factors, self.narrow)
        limit = scores.min(axis=0)
        limit *= 1 + 2 * self.rounding
        limit += self.margin
        # argmin is slow along a short axis; comparisons and sums of bytes are vectorised.
        rivals = (scores <= limit).view(np.uint8)
        kind = np.min_scalar_type(len(anchors))
        unsure = np.flatnonzero(rivals.sum(axis=0, dtype=kind) != 1)
        labels: Ints = np.einsum("k,kn->n", np.arange(len(anchors), dtype=kind), rivals)
        if len(unsure):
            labels[unsure] = nearest(self.points[unsure], anchors)
        return labels


def _product_in_tiles(factors: Floats, columns: Floats) -> Floats:
    """`factors @ columns`. OpenBLAS has a kernel for small products, up to 3 times as fast."""
    product = np.empty((len(factors), columns.shape[1]), columns.dtype)
    whole = columns.shape[1] // TILE_ROWS * TILE_ROWS

    def tiles(matrix: Floats) -> Floats:
        return matrix[:, :whole].reshape(len(matrix), -1, TILE_ROWS).swapaxes(0, 1)

    np.matmul(factors, tiles(columns), out=tiles(product))
    np.matmul(factors, columns[:, whole:], out=product[:, whole:])
    return product


def to_partition(points: Floats, found: Tally, progress: Progress) -> Partition:
    """Needs at least as many different points as anchors, to give each empty group a row."""
    while not found.sizes.all():
        anchors = found.anchors.copy()
        anchors[found.sizes.argmin()] = points[squared_gaps(points, found).argmax()]
        [found] = tally(points, [anchors], progress)
    placing = Anchors(found.anchors, np.arange(len(found.anchors)))
    if found.l1 is None:
        progress.check()
        return partition_from(points, found.labels, placing)
    l2 = centre_spread(found.means)
    return Partition(found.labels, found.means, found.sizes, found.l1, l2, placing)


def squared_gaps(points: Floats, found: Tally) -> Floats:
    """From each point to its anchor."""

    def work(rows: slice) -> Floats:
        gaps = found.anchors.take(found.labels[rows], axis=0)
        gaps -= points[rows]
        return squared_lengths(gaps)

    return np.concatenate(list(in_threads(work, list(blocks(*points.shape)))))
