"""Every method on the same prepared rows."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from autok_gui.analysis.pipeline import analyse
from autok_gui.analysis.result import Analysis
from autok_gui.analysis.settings import Settings
from autok_gui.methods.registry import rivals
from autok_gui.notices import Message, UserError
from autok_gui.progress import Progress
from autok_gui.selection.comparison import Pairs, agreements, finding
from autok_gui.selection.goal import Goal


@dataclass(frozen=True, eq=False)
class Compared:
    analysis: Analysis
    silhouette: float | None
    known_ari: float | None  # against the column of known groups, if one is chosen


Outcome = Compared | Message  # the message says why the method gave no result


def still_valid(outcomes: Mapping[str, Outcome], shown: Analysis) -> dict[str, Outcome]:
    """The other methods' results that the settings on show would give again."""
    prepared = shown.settings.preparation(shown.units)
    return {
        method: each
        for method, each in outcomes.items()
        if isinstance(each, Compared)
        and not _stands_for(shown, method)
        and each.analysis.table is shown.table
        and each.analysis.settings.preparation(shown.units) == prepared
        and _inputs(method, each.analysis.settings) == _inputs(method, shown.settings)
    }


def to_enter(outcomes: Mapping[str, Outcome], shown: Analysis) -> Iterator[str]:
    ordered = sorted(rivals(), key=lambda key: key != shown.method.key)
    return (key for key in ordered if key not in outcomes)


def enter(method: str, shown: Analysis, progress: Progress) -> Outcome:
    """`shown` stands for its own method, and lends the others its groups' numbers and colours."""
    analysis = shown
    if not _stands_for(shown, method):
        try:
            settings = shown.settings.with_fit(method=method)
            analysis = analyse(shown.source, settings, progress, shown)
        except UserError as error:
            return error.message
    silhouette = analysis.clustering.silhouette(progress)
    return Compared(analysis, silhouette.mean if silhouette else None, _known_ari(analysis))


def conclude(outcomes: Mapping[str, Outcome]) -> tuple[Pairs, str]:
    """How far each pair of methods agrees, and the finding in words."""
    results = {
        method: each.analysis
        for method in rivals()
        if isinstance(each := outcomes.get(method), Compared)
    }
    pairs = agreements({method: each.clustering.labels for method, each in results.items()})
    verdicts = {method: each.verdict for method, each in results.items() if each.k > 1}
    return pairs, finding(verdicts, pairs)


def _stands_for(shown: Analysis, method: str) -> bool:
    """Segments are prepared in a way of their own, which no method by hand would give."""
    return method == shown.method.key and shown.goal is Goal.NATURAL


def _inputs(method: str, settings: Settings) -> object:
    """Everything besides the prepared rows that a method's entry depends on."""
    try:
        return rivals()[method].own_options(settings.fit), settings.compare_with
    except UserError:
        return None


def _known_ari(analysis: Analysis) -> float | None:
    column = analysis.settings.compare_with
    try:
        return analysis.clustering.agreement(column).ari if column else None
    except UserError:
        return None  # the known groups' own window says what is wrong with the column
