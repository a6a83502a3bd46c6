"""How far to trust the groups: the reasons for k, the scores and each group's stability."""

import math
from dataclasses import replace

import numpy as np

from autok_gui.analysis.cards import Card
from autok_gui.analysis.pipeline import refitter
from autok_gui.analysis.result import Analysis
from autok_gui.arrays import Floats
from autok_gui.i18n import mark, tr
from autok_gui.insight.scores import ScoreTable, Silhouette, score_table
from autok_gui.insight.stability import DISSOLVED, KEPT_SHARE, STABLE, Stability, stability
from autok_gui.methods.dbscan.fit import FEWEST_MIN_POINTS
from autok_gui.methods.options import FitOptions, Method
from autok_gui.progress import Progress

STABILITY_MEANING = mark(
    "The groups are found again on random draws of the rows. 1 means that the group always\n"
    "comes back with the same members (the mean Jaccard index with its best match)."
)
_OUTLINE_STEPS = 600
_OUTLINE_GAP = 0.012
_BETWEEN_NUMBERS = 0.06

# Few enough that twenty refits take seconds, and none needs a child process.
_ROWS_IN_A_DRAW = {
    Method.KMEANS: 5000,
    Method.HIERARCHICAL: 2000,
    Method.DBSCAN: 2000,
    Method.AFFINITY: 250,
}


def why_this_k(analysis: Analysis) -> str:
    found = analysis.recommendation
    if analysis.provisional:
        return tr("AutoK is still checking which number of groups fits best.")
    if analysis.fitted.density:
        return tr(
            "DBSCAN is not told how many groups to find. Each dense crowd of rows is one, so the "
            "number follows from eps and the minimum points."
        )
    if analysis.fitted.exemplars:
        return tr(
            "Affinity propagation is not told how many groups to find. The number follows from "
            "the preference: a higher one gives more groups."
        )
    reasons = [str(reason) for reason in found.reasons]
    if analysis.k != found.k:
        chosen = tr(
            "You chose {k} groups, and AutoK recommends {best}.", k=analysis.k, best=found.k
        )
        reasons.insert(0, chosen)
    return " ".join(reasons)


def scores(analysis: Analysis, progress: Progress) -> ScoreTable:
    """For every k that was fitted."""
    points, partitions = analysis.features.points, analysis.fitted.partitions
    keeper = analysis.clusterings[partitions[0].k]
    return keeper.remember("scores", lambda: score_table(points, partitions, progress))


def group_stability(analysis: Analysis, progress: Progress) -> Stability:
    points, seed = analysis.features.points, analysis.settings.fit.seed
    most = _ROWS_IN_A_DRAW[analysis.settings.fit.method]
    options = _for_a_share(analysis, min(KEPT_SHARE, most / len(points)))
    smaller = replace(analysis, settings=replace(analysis.settings, fit=options))
    # The refits report to nobody, or the bar would run from end to end twenty times.
    refit = refitter(smaller, _Quiet(progress))
    return analysis.clustering.remember(
        "stability", lambda: stability(points, analysis.partition, refit, seed, progress, most)
    )


def outlines(
    found: Silhouette, cards: list[Card]
) -> tuple[list[tuple[Floats, Floats]], list[tuple[float, str]]]:
    """A silhouette plot from x = 0 to 1: each group's polygon, and where to write its number.

    A group's width is its share of the rows, whatever its share of the sample.
    """
    gap, sizes = min(_OUTLINE_GAP, 0.2 / len(cards)), np.array([card.size for card in cards])
    widths = np.maximum(sizes / sizes.sum(), gap)
    widths *= (1 - gap * (len(cards) - 1)) / widths.sum()
    shapes, ticks = [], list[tuple[float, str]]()
    for card, width, end in zip(cards, widths, np.cumsum(widths + gap) - gap, strict=True):
        values = np.sort(found.values[found.labels == card.label])
        steps = min(len(values), max(2, round(_OUTLINE_STEPS * width)))
        heights = values[np.linspace(len(values) - 1, 0, steps).round().astype(int)]
        edges = np.linspace(end - width, end, steps + 1)
        shapes.append((edges.repeat(2), np.r_[0, heights.repeat(2), 0]))
        if not ticks or end - width / 2 - ticks[-1][0] >= _BETWEEN_NUMBERS:
            ticks.append((end - width / 2, card.badge))
    return shapes, ticks


def score_text(value: float) -> str:
    """A silhouette or a stability, always with two decimals."""
    return f"{round(value, 2) + 0:.2f}" if math.isfinite(value) else "–"


def silhouette_in_words(found: Silhouette) -> str:
    mean = score_text(found.mean)
    if found.sampled:
        return tr(
            "Average silhouette {mean}, from a sample of {rows} rows.",
            mean=mean,
            rows=found.sampled,
        )
    return tr("Average silhouette {mean}.", mean=mean)


def about_stability(found: Stability) -> str:
    if not found.rounds:
        return tr("Too few distinct rows to test stability.")
    return tr(
        "Stability on {rounds} random draws of {rows} rows.", rounds=found.rounds, rows=found.rows
    )


def stability_in_words(found: Stability, label: int) -> str:
    if not found.rounds:
        return "–"
    jaccard = float(found.jaccard[label])
    if math.isnan(jaccard):
        return tr("Too small to test")
    value, shown = round(jaccard, 2), score_text(jaccard)
    if value >= STABLE:
        return tr("{score} stable", score=shown)
    if value >= DISSOLVED:
        return tr("{score} shifts", score=shown)
    return tr("{score} unstable", score=shown)


def _for_a_share(analysis: Analysis, share: float) -> FitOptions:
    """The settings that mean on a share of the rows what the fitted ones mean on all of them."""
    options, fitted = analysis.settings.fit, analysis.fitted
    if fitted.exemplars:
        return replace(options, preference=fitted.exemplars.preference * share)
    if not fitted.density:
        return options
    min_points = round(fitted.density.min_points * share)
    if min_points < FEWEST_MIN_POINTS and share < KEPT_SHARE:
        return replace(options, eps=None, min_points=None)
    return replace(options, eps=fitted.density.eps, min_points=min_points)


class _Quiet(Progress):
    def __init__(self, progress: Progress) -> None:
        super().__init__()
        self._outer = progress

    def check(self) -> None:
        self._outer.check()
