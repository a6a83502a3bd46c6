"""Prepare and fit the rows for segments."""

from collections.abc import Callable

import numpy as np

from autok_gui.features.matrix import Features
from autok_gui.features.options import PrepareOptions
from autok_gui.features.prepare import prepare_segments
from autok_gui.methods.dataset import Dataset
from autok_gui.methods.results import OUTLIER, Fitted, Verdict
from autok_gui.progress import Progress
from autok_gui.selection.automatic import MOST_ALTERNATIVES
from autok_gui.selection.goal import Goal
from autok_gui.selection.natural import NaturalGroups
from autok_gui.selection.reasons import why_these_segments
from autok_gui.selection.results import Answer, Decision, Judged, Recommendation
from autok_gui.selection.segments import find_segments
from autok_gui.tables.table import Table


def segment(
    table: Table,
    options: PrepareOptions,
    plain: Features,
    sweep: Callable[[Dataset], Fitted],
    natural: NaturalGroups | None,
    progress: Progress,
) -> tuple[Features, Decision, Judged]:
    """`plain` is the preparation that `natural` was looked for in."""
    features = prepare_segments(table, options, plain, progress)
    fitted, (best, *others) = find_segments(
        features.dataset, features.plain_points, sweep(features.dataset), progress
    )
    verdicts = dict.fromkeys((each.k for each in fitted.partitions), Verdict.NONE)
    if natural:
        labels = np.full(table.row_count, OUTLIER, np.int16)
        for each in (each for each in fitted.partitions if abs(each.k - natural.k) <= 1):
            labels[features.rows] = each.labels
            verdicts[each.k] = natural.verdict_on(labels[plain.rows[natural.rows]])
    differs = natural and (verdicts[best] is Verdict.NONE or best != natural.k)
    split = natural.split(plain.sources, plain.rows) if natural and differs else None
    method = fitted.options.method
    answers = tuple(Answer(method, k) for k in others[: MOST_ALTERNATIVES - 1])
    reasons = (why_these_segments(best),) if others else ()
    recommendation = Recommendation(best, next(iter(others), None), verdicts, reasons)
    decision = Decision(method, None, answers, Goal.SEGMENTS, split)
    return features, decision, Judged(fitted, recommendation)
