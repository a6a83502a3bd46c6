"""How far to trust the groups: the reasons for k, the scores and each group's stability."""

import math
from dataclasses import replace

from autok_gui.analysis.describing.offers import how_found
from autok_gui.analysis.result import Analysis
from autok_gui.arrays import Ints
from autok_gui.i18n import mark, tr
from autok_gui.insight.scores import ScoreTable, Silhouette, score_table
from autok_gui.insight.stability import DISSOLVED, KEPT_SHARE, STABLE, Stability, stability
from autok_gui.methods.likelihood import Likelihoods
from autok_gui.progress import Progress
from autok_gui.selection.fitting import fit

STABILITY_MEANING = mark(
    "The groups are found again on random draws of the rows. 1 means that the group always\n"
    "comes back with the same members (the mean Jaccard index with its best match)."
)


def why_this_k(analysis: Analysis) -> str:
    found = analysis.recommendation
    if analysis.provisional:
        return tr("AutoK is still checking which number of groups fits best.")
    if analysis.edits:
        return how_found(analysis)
    if not analysis.method.sweeps:
        return analysis.method.explain_count()
    reasons = [str(reason) for reason in found.reasons]
    if analysis.k != found.k:
        chosen = tr(
            "You chose {k} groups, and AutoK recommends {best}.", k=analysis.k, best=found.k
        )
        reasons.insert(0, chosen)
    return " ".join([how_found(analysis), *reasons]).strip()


def scores(analysis: Analysis, progress: Progress) -> ScoreTable:
    """For every k that was fitted."""
    points, partitions = analysis.features.points, analysis.fitted.partitions
    keeper, likelihoods = analysis.clusterings[partitions[0].k], analysis.fitted.extra(Likelihoods)
    return keeper.remember("scores", lambda: score_table(points, partitions, progress, likelihoods))


def group_stability(analysis: Analysis, progress: Progress) -> Stability:
    analysis.clustering.describe(progress)  # which has a quicker way for k-means
    dataset, method, fitted = analysis.features.dataset, analysis.method, analysis.fitted
    most, asked = method.stability_rows, analysis.settings.fit
    asked = asked if asked.method == method.key else fitted.options
    options = method.for_a_share(fitted, asked, min(KEPT_SHARE, most / len(dataset)))
    options = replace(options, k_min=analysis.k, k_max=analysis.k)

    labels = analysis.partition.labels

    def refit(rows: Ints) -> Ints:
        # The refits report to nobody, or the bar would run from end to end twenty times.
        return fit(dataset.take(rows), options, _Quiet(progress)).partitions[-1].labels

    return analysis.clustering.remember(
        "stability", lambda: stability(labels, refit, options.seed, progress, most)
    )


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
        return tr("{score} steady", score=shown)
    if value >= DISSOLVED:
        return tr("{score} fairly steady", score=shown)
    return tr("{score} not steady", score=shown)


class _Quiet(Progress):
    def __init__(self, progress: Progress) -> None:
        super().__init__()
        self._outer = progress

    def check(self) -> None:
        self._outer.check()
