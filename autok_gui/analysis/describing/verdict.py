"""The answer in a line, and how far to trust it."""

import math
from enum import StrEnum

from autok_gui.analysis.describing.evenness import about_evenness
from autok_gui.analysis.result import Analysis
from autok_gui.i18n import mark, tr, trn
from autok_gui.insight.stability import DISSOLVED, REPRODUCIBLE, STABLE
from autok_gui.methods.kmeans.method import KMeans
from autok_gui.methods.results import Verdict
from autok_gui.reshape.nouns import ROWS
from autok_gui.selection.goal import Goal

_FEWEST_ROWS_TO_JUDGE = 30
_NEARLY_ALL = 0.99


class Structure(StrEnum):
    """Dolnicar and Leisch's (2010) three cases."""

    NATURAL = "natural"  # really apart
    REPRODUCIBLE = "reproducible"  # one crowd, in which the same split keeps coming back
    CONSTRUCTED = "constructed"  # one split among many that are as good


def structure(analysis: Analysis) -> Structure | None:
    """None while it is not known. Never slow."""
    if analysis.goal is Goal.NATURAL and analysis.verdict in (Verdict.CLEAR, Verdict.WEAK):
        return Structure.NATURAL
    found = analysis.clustering.known_stability
    if analysis.provisional or found is None or not found.rounds:
        return None
    return Structure.REPRODUCIBLE if found.overall >= REPRODUCIBLE else Structure.CONSTRUCTED


def grouped_count(analysis: Analysis) -> int:
    """All the rows, unless so many have no group that the groups' sizes would not add up."""
    features, count = analysis.features, analysis.table.row_count
    placed = len(features.rows) + len(features.aside_rows)
    return count if placed >= _NEARLY_ALL * count else placed


def why_left_out(analysis: Analysis) -> str:
    """What to call the rows that have no group."""
    return tr("No theme") if analysis.features.recipe.is_text else tr("Left out because of blanks")


def headline(analysis: Analysis) -> str:
    if analysis.features.recipe.is_text and analysis.k > 1:
        if analysis.provisional:
            return tr("Perhaps {k} themes", k=analysis.k)
        return tr("{k} themes in {count} comments", k=analysis.k, count=len(analysis.features.rows))
    of_rows, of_units = _headline_templates(analysis)
    noun, count = analysis.units.noun, grouped_count(analysis)
    if noun is ROWS:
        return tr(of_rows, k=analysis.k, rows=count)
    return tr(of_units, k=analysis.k, units=noun.count(count))


def _headline_templates(analysis: Analysis) -> tuple[str, str]:
    """For rows, and for things that have a name."""
    if analysis.provisional:
        return mark("Perhaps {k} groups in {rows} rows"), mark("Perhaps {k} groups of {units}")
    if analysis.k < 2:
        return mark("No separate groups in {rows} rows"), mark("No separate groups among {units}")
    if analysis.method.is_constrained and not analysis.edits:
        return mark("{k} even groups in {rows} rows"), mark("{k} even groups of {units}")
    if analysis.goal is Goal.SEGMENTS:
        return mark("{k} segments in {rows} rows"), mark("{k} segments of {units}")
    if analysis.verdict is Verdict.CLEAR:
        return mark("{k} clear groups in {rows} rows"), mark("{k} clear groups of {units}")
    if analysis.verdict is Verdict.WEAK:
        return mark("{k} touching groups in {rows} rows"), mark("{k} touching groups of {units}")
    if has_groups(analysis):
        return (
            mark("A split of {rows} rows into {k} parts"),
            mark("A split of {units} into {k} parts"),
        )
    return (
        mark("No natural groups in {rows} rows: a split into {k} parts"),
        mark("No natural groups among {units}: a split into {k} parts"),
    )


def verdict_in_words(analysis: Analysis) -> str:
    """How far to trust the headline. It says more once the clustering is described."""
    if analysis.provisional:
        return tr("This is a first guess. It has not been checked yet.")
    if analysis.k < 2:
        return tr("With these settings the rows do not fall apart into groups.")
    if even := about_evenness(analysis):
        return " ".join(map(str, even))
    is_natural = structure(analysis) is Structure.NATURAL
    if is_natural and analysis.verdict is Verdict.CLEAR:
        return tr("These are natural groups, which stand well apart from each other.")
    if len(analysis.features.rows) < _FEWEST_ROWS_TO_JUDGE:
        return tr("There are too few {units} to rule out chance.", units=analysis.units.noun.plural)
    if is_natural:
        return tr("These are natural groups, but they touch, so the borders are not sharp.")
    if analysis.goal is Goal.NATURAL and has_groups(analysis):
        return tr("These parts do not follow the natural gaps between the rows.")
    if analysis.goal is Goal.NATURAL and analysis.method.key != KMeans.key:
        return tr("Chance, or a value that many share, can explain the gaps between them.")
    found, kind = analysis.clustering.known_stability, structure(analysis)
    if found is None or kind is None:
        return tr("They shade into each other.") if analysis.verdict is Verdict.NONE else ""
    together = min(round(100 * found.together), 99 + (found.together == 1))
    if kind is Structure.CONSTRUCTED:
        return tr(
            "One handy split of many: only {n} in 100 stay together in repeat runs.", n=together
        )
    if unsteady := int((found.jaccard.round(2) < DISSOLVED).sum()):
        return trn(
            "Steady but for {n} group: {share} in 100 stay together in repeat runs.",
            "Steady but for {n} groups: {share} in 100 stay together in repeat runs.",
            unsteady,
            share=together,
        )
    if analysis.verdict is Verdict.NONE:
        return tr("Steady, with soft borders: {n} in 100 stay together in repeat runs.", n=together)
    return tr("Steady: {n} in 100 stay together in repeat runs.", n=together)


def group_jaccard(analysis: Analysis, label: int) -> float | None:
    """None where it has not been measured. Never slow."""
    found = analysis.clustering.known_stability
    if found is None or label < 0 or math.isnan(found.jaccard[label]):
        return None
    return float(found.jaccard[label])


def group_steadiness(analysis: Analysis, label: int) -> str:
    """Empty where it has not been measured. Never slow."""
    if (jaccard := group_jaccard(analysis, label)) is None:
        return ""
    if round(jaccard, 2) >= STABLE:
        return tr("Steady: it comes back in other samples.")
    if round(jaccard, 2) >= DISSOLVED:
        return tr("Fairly steady: it comes back in other samples, but its edges move.")
    return tr("Not steady: other samples often divide it differently.")


def has_groups(analysis: Analysis) -> bool:
    """Whether the recommended answer is natural groups."""
    found = analysis.recommendation
    return analysis.goal is Goal.NATURAL and found.verdicts.get(found.k) in (
        Verdict.CLEAR,
        Verdict.WEAK,
    )
