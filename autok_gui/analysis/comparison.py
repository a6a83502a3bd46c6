"""All four methods on the same prepared rows."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

from autok_gui.analysis.pipeline import analyse
from autok_gui.analysis.result import Analysis
from autok_gui.analysis.terms import METHOD_NAMES
from autok_gui.arrays import sample_rows
from autok_gui.i18n import tr
from autok_gui.insight.agreement import rand_index
from autok_gui.methods.options import Method
from autok_gui.methods.results import Verdict
from autok_gui.notices import Message, UserError
from autok_gui.progress import Progress

# Enough for the two decimals that are shown.
_ROWS_COMPARED = 200_000
_AGREED = 0.85


@dataclass(frozen=True, eq=False)
class Entrant:
    analysis: Analysis
    silhouette: float | None
    known_ari: float | None  # against the column of known groups, if one is chosen


Outcome = Entrant | Message  # the message says why the method gave no result
Pairs = Mapping[frozenset[Method], float]


def enter(method: Method, shown: Analysis, progress: Progress) -> Outcome:
    """`shown` stands for its own method, and lends the others its groups' numbers and colours."""
    analysis = shown
    if method is not shown.settings.fit.method:
        try:
            analysis = analyse(shown.table, shown.settings.with_fit(method=method), progress, shown)
        except UserError as error:
            return error.message
    silhouette = analysis.clustering.silhouette(progress)
    return Entrant(analysis, silhouette.mean if silhouette else None, _known_ari(analysis))


def agreements(outcomes: Mapping[Method, Outcome]) -> Pairs:
    """The adjusted Rand index of each pair of methods that gave a result."""
    labels = {
        method: each.analysis.clustering.labels[
            sample_rows(each.analysis.table.row_count, _ROWS_COMPARED)
        ]
        for method, each in outcomes.items()
        if isinstance(each, Entrant)
    }
    return {frozenset((a, b)): rand_index(labels[a], labels[b]) for a, b in combinations(labels, 2)}


def finding(outcomes: Mapping[Method, Outcome], pairs: Pairs) -> str:
    """Goes by the verdicts first, since methods also agree when they cut a ring up alike."""
    verdicts = {
        method: each.analysis.verdict
        for method in Method
        if isinstance(each := outcomes.get(method), Entrant) and each.analysis.k > 1
    }
    clear = [method for method, verdict in verdicts.items() if verdict is Verdict.CLEAR]
    weak = [method for method, verdict in verdicts.items() if verdict is Verdict.WEAK]
    if not clear and not weak:
        return tr("No method finds natural groups")
    agreed = [
        camp
        for size in range(len(verdicts), 1, -1)
        for camp in combinations(verdicts, size)
        if set(camp) & {*clear, *weak}
        and all(pairs[frozenset(pair)] >= _AGREED for pair in combinations(camp, 2))
    ]
    if agreed and len(agreed[0]) == len(Method):
        return tr("All four methods find much the same groups")
    findings = []
    if len(clear) == 1 and not (agreed and clear[0] in agreed[0]):
        findings.append(tr("Only {method} finds clear groups", method=tr(METHOD_NAMES[clear[0]])))
    if agreed:
        names = [tr(METHOD_NAMES[method]) for method in agreed[0]]
        findings.append(tr("{methods} find much the same groups", methods=names))
    return "\n".join(findings) or tr("The methods find different groups")


def _known_ari(analysis: Analysis) -> float | None:
    column = analysis.settings.compare_with
    try:
        return analysis.clustering.agreement(column).ari if column else None
    except UserError:
        return None  # the known groups' own window says what is wrong with the column
