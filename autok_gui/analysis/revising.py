"""Split one group in two, or merge two into one."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from autok_gui.analysis.identity import Numbers
from autok_gui.analysis.result import Analysis
from autok_gui.analysis.solution import Revision, Solution
from autok_gui.methods.extras import CoreRows
from autok_gui.methods.options import AUTOMATIC, MOST_GROUPS, FitOptions
from autok_gui.methods.results import Fitted, Partition, Verdict
from autok_gui.methods.revised import Edit, Merge, Split, revise
from autok_gui.notices import UserError, message
from autok_gui.progress import Progress
from autok_gui.selection.automatic import decide
from autok_gui.selection.fitting import fit
from autok_gui.selection.goal import Goal
from autok_gui.selection.offer import first_fit
from autok_gui.selection.results import Judged, Recommendation


def split_group(analysis: Analysis, label: int, progress: Progress) -> Analysis:
    """The larger half keeps the group's number."""
    if analysis.k >= MOST_GROUPS:
        raise UserError(
            message("most_groups", "AutoK shows at most {most} groups.", most=MOST_GROUPS)
        )
    method, halves = _halves(analysis, label, progress)
    edit = Split(label, method, halves.model, int(halves.sizes[1] <= halves.sizes[0]))
    free = next(number for number in count(1) if number not in analysis.numbers)
    return _edited(analysis, edit, (*analysis.numbers, free), progress)


def merge_groups(analysis: Analysis, one: int, other: int, progress: Progress) -> Analysis:
    """The merged group keeps the number of the larger one."""
    if one == other or analysis.k <= 2:
        raise UserError(
            message("cannot_merge", "Choose two different groups, and leave at least two.")
        )
    kept, gone = sorted((one, other), key=lambda label: -analysis.groups[label].size)
    numbers = tuple(number for label, number in enumerate(analysis.numbers) if label != gone)
    return _edited(analysis, Merge(kept, gone), numbers, progress)


def with_edits(
    analysis: Analysis, edits: Sequence[Edit], numbers: Numbers, verdict: Verdict
) -> Analysis:
    """Apply a project's edits again."""
    partition = analysis.partition
    for edit in edits:
        partition = revise(partition, edit, analysis.features.dataset, Progress())
    return _showing(analysis, tuple(edits), partition, numbers, verdict)


def _halves(analysis: Analysis, label: int, progress: Progress) -> tuple[str, Partition]:
    """By the method asked for or, if that cannot be told a number of groups, by Automatic."""
    members = analysis.features.dataset.take(np.flatnonzero(analysis.partition.labels == label))
    asked = analysis.settings.fit
    asked = asked if analysis.settings.sweeps else FitOptions(AUTOMATIC, asked.seed)
    if analysis.goal is Goal.SEGMENTS:  # or the halves would be whichever flag has the deepest gap
        asked = analysis.fitted.options
    asked = replace(asked, k_min=2, k_max=2)
    try:
        first = fit(members, first_fit(asked), progress)
    except UserError as error:
        raise UserError(
            message(
                "cannot_split",
                "Group {number} cannot be split: its rows are too few or too alike.",
                number=analysis.numbers[label],
            )
        ) from error
    outcome = decide(members, first, asked, 2, progress)
    method = outcome.decision.method
    chosen = next(each.fitted for each in outcome.fits if each.fitted.options.method == method)
    return method, next(each for each in chosen.partitions if each.k == 2)


def _edited(analysis: Analysis, edit: Edit, numbers: Numbers, progress: Progress) -> Analysis:
    dataset, found = analysis.features.dataset, analysis.unrevised().recommendation
    partition = revise(analysis.partition, edit, dataset, progress)
    # Cutting by hand must not give chance another try in rows that form one crowd.
    verdict = found.verdicts[found.k]
    if verdict is not Verdict.NONE:
        options = analysis.fitted.options
        [judged] = decide(dataset, Fitted(options, (partition,)), options, None, progress).fits
        verdict = judged.recommendation.verdicts[partition.k]
    return _showing(analysis, (*analysis.edits, edit), partition, numbers, verdict)


def _showing(
    analysis: Analysis,
    edits: tuple[Edit, ...],
    partition: Partition,
    numbers: Numbers,
    verdict: Verdict,
) -> Analysis:
    k, before = partition.k, analysis.fitted
    # A tree, exemplars and the like are about the groups as they were.
    extras = tuple(each for each in before.extras if isinstance(each, CoreRows))
    fitted = Fitted(before.options, (partition,), before.notices, extras)
    judged = Judged(fitted, Recommendation(k, None, {k: verdict}, ()))
    solution = Solution.of(analysis.table, analysis.features, judged, {k: numbers})
    return replace(analysis, revision=Revision(analysis.answer, edits, solution))
