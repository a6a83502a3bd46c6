"""The model that gives a row the label of its nearest anchor: a centre, an exemplar or a member."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.methods.dataset import Dataset
from autok_gui.methods.distances import measure
from autok_gui.methods.distances.parameters import Distance
from autok_gui.methods.partition import (
    BLOCK_CELLS,
    blocks,
    label_type,
    nearest_in_block,
    squared_lengths,
)
from autok_gui.methods.results import OUTLIER, Model
from autok_gui.notices import message
from autok_gui.progress import Progress

# A k-d tree pays off for many anchors in few dimensions.
TREE_ANCHORS = 500
TREE_DIMENSIONS = 15
TREE_BLOCK_ROWS = 1024


@dataclass(frozen=True, eq=False)
class Anchors(Model):
    stored_as = "anchors"
    stored_fields: ClassVar[tuple[str, ...]] = ("points", "labels", "reach")

    points: Floats
    labels: Ints
    reach: float | None = None  # further than this from all of them is an outlier
    distance: Distance = Distance.EUCLIDEAN

    def predict(self, dataset: Dataset, progress: Progress) -> Ints:
        return place(dataset.points, self, progress)

    @property
    def by_centres(self) -> bool:
        one_each = len(self.points) == self.labels.max(initial=OUTLIER) + 1
        return one_each and self.reach is None and self.by_straight_line

    @property
    def by_straight_line(self) -> bool:
        return self.distance is Distance.EUCLIDEAN

    @property
    def finds_outliers(self) -> bool:
        return self.reach is not None


class MeasuredAnchors(Anchors):
    """Stored with their distance, which is not the straight line."""

    stored_as, stored_fields = "measured_anchors", (*Anchors.stored_fields, "distance")


def anchored(
    points: Floats, labels: Ints, distance: Distance, reach: float | None = None
) -> Anchors:
    kind = Anchors if distance is Distance.EUCLIDEAN else MeasuredAnchors
    return kind(points, labels, reach, distance)


def place(points: Floats, anchors: Anchors, progress: Progress) -> Ints:
    """The label of each point's nearest anchor, or OUTLIER if that is out of reach."""
    labels = np.full(len(points), OUTLIER, label_type(int(anchors.labels.max(initial=0)) + 1))
    if not len(anchors.points) or not len(points):
        return labels
    search, width = _searcher(anchors)
    activity = message("placing_rows", "Placing rows in their groups")
    for rows in blocks(len(points), width):
        progress.report(rows.start / len(points), activity)
        found = search(points[rows])
        labels[rows] = anchors.labels[found]
        if anchors.reach is not None:
            labels[rows][_distances(points[rows], anchors, found) > anchors.reach] = OUTLIER
    return labels


def _distances(points: Floats, anchors: Anchors, nearest: Ints) -> Floats:
    if anchors.by_straight_line:
        return np.sqrt(squared_lengths(points - anchors.points[nearest]))
    return np.asarray(measure.between(points, anchors.points, anchors.distance).min(axis=1))


def _searcher(anchors: Anchors) -> tuple[Callable[[Floats], Ints], int]:
    """A search for the nearest anchor, and the block width that keeps each call short."""
    targets, distance = anchors.points, anchors.distance
    if not anchors.by_straight_line:
        width = max(len(targets), targets.size // 100)
        return lambda block: measure.between(block, targets, distance).argmin(axis=1), width
    if len(targets) > TREE_ANCHORS and targets.shape[1] <= TREE_DIMENSIONS:
        from scipy.spatial import KDTree

        tree = KDTree(targets)
        return lambda block: tree.query(block)[1], BLOCK_CELLS // TREE_BLOCK_ROWS
    # Each call centres the targets anew, so give it enough rows to be worth that.
    width = min(max(targets.shape), BLOCK_CELLS // 256)
    return lambda block: nearest_in_block(block, targets), width
