"""The usual scores of a partition, and which k each of them prefers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.features.matrix import Features
from autok_gui.methods.likelihood import Likelihoods
from autok_gui.methods.partition import blocks, squared_lengths
from autok_gui.methods.results import Partition
from autok_gui.methods.strata import stratified_rows
from autok_gui.notices import Message, message
from autok_gui.progress import Progress

SAMPLE_ROWS = 3000
LEAST_OF_GROUP = 20
FULL_COVARIANCE_DIMENSIONS = 50
DECIDING_SHARE = 0.9


class Score(StrEnum):
    SILHOUETTE = "silhouette"
    CALINSKI_HARABASZ = "calinski_harabasz"
    DAVIES_BOULDIN = "davies_bouldin"
    BIC = "bic"

    @property
    def higher_is_better(self) -> bool:
        return self in (Score.SILHOUETTE, Score.CALINSKI_HARABASZ)


@dataclass(frozen=True, eq=False)
class Silhouette:
    """Outliers are left out. Means allow for small groups having more than their share of rows."""

    mean: float
    sampled: int | None  # the rows used, if not all
    values: Floats  # for each row used
    labels: Ints
    rows: Ints  # positions among the points
    group_means: Floats


@dataclass(frozen=True, eq=False)
class ScoreTable:
    ks: tuple[int, ...]
    values: dict[Score, Floats]  # one for each k; NaN where a score is undefined
    preferred: dict[Score, int | None]
    sampled: dict[Score, int | None]  # about how many rows were used, if not all


def silhouette(points: Floats, partition: Partition, progress: Progress) -> Silhouette | None:
    """None unless there are at least two groups, and fewer groups than rows."""
    if not _can_be_scored(partition):
        return None
    progress.check()
    rows = _sample(partition)
    labels = partition.labels[rows].astype(np.intp)
    values = _silhouettes(points[rows], labels)
    group_means = np.bincount(labels, values) / np.bincount(labels)
    mean = float(np.average(group_means, weights=partition.sizes))
    sampled = len(rows) if len(rows) < partition.sizes.sum() else None
    return Silhouette(mean, sampled, values, labels, rows, group_means)


def _silhouettes(points: Floats, labels: Ints) -> Floats:
    """`labels` rise. scikit-learn has this too, but takes twenty times as long to import."""
    points, sizes = _centred(points), np.bincount(labels)
    lengths, sums = squared_lengths(points), np.empty((len(points), len(sizes)))
    # With these two columns added, one product gives the squared distances.
    ones = np.ones(len(points))
    left, right = np.c_[points, lengths, ones], np.c_[-2 * points, ones, lengths].T
    for rows in blocks(len(points), len(points)):
        squares = left[rows] @ right
        np.fill_diagonal(squares[:, rows], 0)
        distances = np.sqrt(np.maximum(squares, 0, out=squares), out=squares)
        sums[rows] = np.add.reduceat(distances, np.cumsum(sizes) - sizes, axis=1)
    is_own = labels[:, None] == np.arange(len(sizes))
    own = sums[is_own] / np.maximum(sizes[labels] - 1, 1)
    nearest = np.where(is_own, np.inf, sums / sizes).min(axis=1)
    larger = np.maximum(own, nearest)
    return np.where(sizes[labels] > 1, (nearest - own) / np.where(larger, larger, 1), 0)


def score_table(
    points: Floats,
    partitions: Sequence[Partition],
    progress: Progress,
    likelihoods: Likelihoods | None = None,
) -> ScoreTable:
    """A mixture model's BIC is its own, from `likelihoods`, or else is left undefined."""
    from sklearn.metrics import calinski_harabasz_score, davies_bouldin_score

    ks = tuple(partition.k for partition in partitions)
    values: dict[Score, Floats] = {score: np.full(len(ks), np.nan) for score in Score}
    used = None
    for i, partition in enumerate(partitions):
        progress.report(i / len(ks), message("scoring", "Scoring each number of groups"))
        if not (found := silhouette(points, partition, progress)):
            continue
        used = used or found.sampled
        groups = np.split(points[found.rows], np.cumsum(np.bincount(found.labels))[:-1])
        offsets = [group - centre for group, centre in zip(groups, partition.centres, strict=True)]
        values[Score.SILHOUETTE][i] = found.mean
        grouped = partition.labels >= 0
        scored = _centred(points[grouped]), partition.labels[grouped]
        if partition.l1:
            values[Score.CALINSKI_HARABASZ][i] = calinski_harabasz_score(*scored)
        values[Score.DAVIES_BOULDIN][i] = davies_bouldin_score(
            _centred(points[found.rows]), found.labels
        )
        if not partition.model.by_density:
            values[Score.BIC][i] = _bic(offsets, partition)
    if likelihoods:
        values[Score.BIC] = likelihoods.bics[np.searchsorted(likelihoods.ks, ks)]
    preferred = {score: _preferred(score, ks, values[score]) for score in Score}
    sampled = {score: None if score is Score.CALINSKI_HARABASZ else used for score in Score}
    if likelihoods:
        sampled[Score.BIC] = likelihoods.rows if likelihoods.rows < len(points) else None
    return ScoreTable(ks, values, preferred, sampled)


def deciding_column(features: Features, partition: Partition) -> Message | None:
    """A notice if one of several columns makes nearly all the difference between the groups."""
    recipe = features.recipe
    if partition.k < 2 or len(recipe.columns) < 2 or not partition.model.by_straight_line:
        return None
    between = np.add.reduceat(_between(partition), np.cumsum(recipe.widths) - recipe.widths)
    if between.max() <= DECIDING_SHARE * between.sum():
        return None
    return message(
        "deciding_column",
        "“{column}” alone decides these groups. Leave it out to see what the other columns say.",
        column=recipe.layout[int(between.argmax())],
    )


def _can_be_scored(partition: Partition) -> bool:
    return bool(2 <= partition.k < partition.sizes.sum())


def _centred(points: Floats) -> Floats:
    """Far from the origin, scikit-learn's distances lose their digits."""
    centred: Floats = points - points.mean(axis=0)
    return centred


def _sample(partition: Partition) -> Ints:
    """The rows that are scored, group after group."""
    least = int(np.clip(SAMPLE_ROWS // partition.k, 2, LEAST_OF_GROUP))
    rows = stratified_rows(partition, SAMPLE_ROWS, least)
    return rows[np.argsort(partition.labels[rows], kind="stable")]


def _preferred(score: Score, ks: Sequence[int], values: Floats) -> int | None:
    if np.isnan(values).all():
        return None
    return ks[int(np.nanargmax(values if score.higher_is_better else -values))]


def _between(partition: Partition) -> Floats:
    """The sum of squares between groups, in each dimension."""
    middle = np.average(partition.centres, axis=0, weights=partition.sizes)
    squares: Floats = partition.sizes @ (partition.centres - middle) ** 2
    return squares


def _bic(offsets: Sequence[Floats], partition: Partition) -> float:
    """Of a normal distribution for each group, with each row counted in its own group only."""
    count, width = int(partition.sizes.sum()), partition.centres.shape[1]
    # Without a floor, a group that is flat in one column would be infinitely likely.
    floor = 1e-3 * (partition.l1 + _between(partition).sum()) / (count * width)
    pooled = partition.l1 / (count * width)
    full = width <= FULL_COVARIANCE_DIMENSIONS
    deviance = 0.0
    for group, size in zip(offsets, partition.sizes, strict=True):
        squares = np.linalg.eigvalsh(group.T @ group) if full else (group**2).sum(axis=0)
        variances = (squares + pooled) / (len(group) + 1) + floor
        fit = np.log(2 * np.pi * variances) + squares / len(group) / variances
        deviance += size * (fit.sum() - 2 * math.log(size / count))
    each = 1 + width + (width * (width + 1) // 2 if full else width)
    return float(deviance + (partition.k * each - 1) * math.log(count))
