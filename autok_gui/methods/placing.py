"""Place rows that were not fitted, trusting a model only where it has seen rows.

Far out, one column would decide alone between centres, and a mixture gives everything to its
widest component with a probability near 1. So a row beyond the fitted range is placed as if it lay
at the edge, and a row with no member of its component near it joins the nearest fitted row.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Protocol

import numpy as np

from autok_gui.arrays import Bools, Floats, Ints, sample_rows
from autok_gui.methods.anchors import Anchors, place
from autok_gui.methods.dataset import Dataset
from autok_gui.methods.partition import blocks, squared_distances, squared_lengths
from autok_gui.methods.results import Partition
from autok_gui.progress import Progress

SLACK = 0.5  # of the groups' RMS radius: ordinary rows do overshoot the range by a little
REFERENCE_ROWS = 300  # of each group
USUAL_GAPS = 0.99  # the quantile of the distances from a member to its nearest fellow
CLEARLY_NEARER = 1.1  # in a near tie the model knows better than plain distance
MOST_TURNED_DIMENSIONS = 50


class LinearMap(Protocol):
    def apply(self, points: Floats) -> Floats: ...
    def undo(self, points: Floats) -> Floats: ...


class FittedRange:
    """The box around the fitted points, as they were before any `mixing` of their columns."""

    def __init__(self, points: Floats, mixing: LinearMap | None) -> None:
        self._mixing = mixing
        # Transposed, since numpy is slow to reduce down a narrow array.
        parts = (self._plain(points[rows]).T.copy() for rows in blocks(*points.shape))
        ends = np.array([(each.min(axis=1), each.max(axis=1)) for each in parts])
        self._low, self._high = ends[:, 0].min(axis=0), ends[:, 1].max(axis=0)

    def clip(self, points: Floats) -> tuple[Floats, Ints]:
        """The points within the box, and the dimension in which each lay furthest outside it."""
        plain = self._plain(points)
        inside = plain.clip(self._low, self._high)
        worst = np.abs(plain - inside).argmax(axis=1)
        return self._mixing.apply(inside) if self._mixing else inside, worst

    def _plain(self, points: Floats) -> Floats:
        return self._mixing.undo(points) if self._mixing else points


@dataclass(frozen=True, eq=False)
class Placement:
    labels: Ints
    novel: Bools  # unlike any fitted row, so that the model's probability means nothing
    beyond: Ints  # the dimension in which a row lies furthest beyond the fitted range, or -1


@dataclass(frozen=True, eq=False)
class Placer:
    partition: Partition
    points: Floats  # those that were fitted
    bounds: FittedRange | None  # None clips no row

    def place(self, rows: Dataset, progress: Progress) -> Placement:
        """A row that was fitted is never novel, and keeps its group."""
        clipped, beyond = self._clipped(rows)
        labels, novel = self.partition.model.predict(clipped, progress), beyond >= 0
        if self.partition.model.by_density:
            doubted = np.flatnonzero(self._outside_own_group(rows.points, labels, progress))
            if len(doubted):
                reference = self._reference()
                gaps = _gaps(rows.points[doubted], labels[doubted], reference, progress)
                novel[doubted] |= gaps > max(_usual_gap(reference), self._slack)
                labels[novel] = _nearest(clipped.points[novel], labels[novel], reference, progress)
        return Placement(labels, novel, beyond)

    def place_extremes(self, rows: Dataset, progress: Progress) -> Ints:
        """The labels of rows that are known to be novel. Quick, since the slider waits for it."""
        clipped, _ = self._clipped(rows)
        labels = self.partition.model.predict(clipped, progress)
        if self.partition.model.by_density and self.bounds is not None:
            return _nearest(clipped.points, labels, self._reference(), progress)
        return labels

    @cached_property
    def _slack(self) -> float:
        radius = np.sqrt(self.partition.l1 / max(1, self.partition.sizes.sum()))
        rounding = 1e-9 * np.abs(self.partition.centres).max()  # for groups of equal rows
        return float(SLACK * radius + rounding)

    def _clipped(self, rows: Dataset) -> tuple[Dataset, Ints]:
        beyond, model = np.full(len(rows), -1), self.partition.model
        if self.bounds is None or model.finds_outliers or not model.by_straight_line:
            return rows, beyond
        points = rows.points.copy()
        for part in blocks(*points.shape):
            inside, worst = self.bounds.clip(points[part])
            far = squared_lengths(points[part] - inside) > self._slack**2
            points[part][far], beyond[part][far] = inside[far], worst[far]
        return replace(rows, points=points), beyond

    def _outside_own_group(self, points: Floats, labels: Ints, progress: Progress) -> Bools:
        """Outside the box around the group's members, or the one along its principal axes."""
        outside = np.zeros(len(points), bool)
        for label, centre in enumerate(self.partition.centres):
            progress.check()
            arrivals = np.flatnonzero(labels == label)
            members, new = self.points[self.partition.labels == label], points[arrivals]
            outside[arrivals] = _outside(members, new)
            if len(centre) <= MOST_TURNED_DIMENSIONS:
                members, new = members - centre, new - centre
                axes = np.linalg.eigh(members.T @ members).eigenvectors
                outside[arrivals] |= _outside(members @ axes, new @ axes)
        return outside

    def _reference(self) -> list[Floats]:
        """A sample of each group."""
        groups = (np.flatnonzero(self.partition.labels == each) for each in range(self.partition.k))
        return [self.points[rows[sample_rows(len(rows), REFERENCE_ROWS)]] for rows in groups]


def _outside(members: Floats, points: Floats) -> Bools:
    low, high = members.min(axis=0), members.max(axis=0)
    rounding = 1e-9 * (high - low).max()
    return np.asarray(((points < low - rounding) | (points > high + rounding)).any(axis=1))


def _usual_gap(reference: list[Floats]) -> float:
    squares = [np.sort(squared_distances(each, each))[:, 1:2].ravel() for each in reference]
    known = np.concatenate(squares)
    return float(np.sqrt(np.quantile(known, USUAL_GAPS))) if len(known) else 0.0


def _gaps(points: Floats, labels: Ints, reference: list[Floats], progress: Progress) -> Floats:
    """From each point to the nearest sampled member of its group; 0 for an outlier."""
    squares = np.zeros(len(points))
    for label, members in enumerate(reference):
        arrivals = np.flatnonzero(labels == label)
        for part in blocks(len(arrivals), max(members.shape)):
            progress.check()
            squares[arrivals[part]] = squared_distances(points[arrivals[part]], members).min(axis=1)
    return np.sqrt(squares)


def _nearest(points: Floats, labels: Ints, reference: list[Floats], progress: Progress) -> Ints:
    """The group of each point's nearest sampled row, where that is clearly nearer than its own."""
    owners = np.repeat(np.arange(len(reference)), [len(each) for each in reference])
    nearest = place(points, Anchors(np.vstack(reference), owners), progress)
    own, least = (_gaps(points, each, reference, progress) for each in (labels, nearest))
    return np.where(own > CLEARLY_NEARER * least, nearest, labels)
