"""Recommend a k, and say how clearly each k separates the rows."""

from collections.abc import Sequence

import numpy as np

from autok_gui.arrays import Floats, sample_rows
from autok_gui.methods.criterion import bands
from autok_gui.methods.results import Partition, Recommendation, Verdict
from autok_gui.notices import message
from autok_gui.progress import Progress


def provisional_k(points: Floats, partitions: Sequence[Partition]) -> int:
    """A first answer in a few milliseconds."""
    scores = _centre_silhouettes(points, partitions)
    return max((band.k for band in bands(partitions)), key=scores.__getitem__)


def recommend(
    points: Floats, partitions: Sequence[Partition], seed: int, progress: Progress
) -> Recommendation:
    progress.check()
    scores = _centre_silhouettes(points, partitions)
    best, *others = sorted((band.k for band in bands(partitions)), key=lambda k: -scores[k])
    verdicts = {
        k: Verdict.CLEAR if score > 0.65 else Verdict.WEAK if score > 0.5 else Verdict.NONE
        for k, score in scores.items()
    }
    reason = message("best_silhouette", "Rows fit their groups best with {k} groups.", k=best)
    return Recommendation(best, others[0] if others else None, verdicts, (reason,))


def _centre_silhouettes(points: Floats, partitions: Sequence[Partition]) -> dict[int, float]:
    sample = points[sample_rows(len(points), 500)]
    scores = {}
    for partition in partitions:
        if partition.k < 2:
            scores[partition.k] = 0.0
            continue
        distances = np.sort(np.linalg.norm(sample[:, None] - partition.centres, axis=2), axis=1)
        scores[partition.k] = float(np.mean(1 - distances[:, 0] / (distances[:, 1] + 1e-300)))
    return scores
