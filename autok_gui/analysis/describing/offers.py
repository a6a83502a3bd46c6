"""The other answers that are one click away, and why the method on show was chosen."""

from dataclasses import dataclass

from autok_gui.analysis.result import Analysis
from autok_gui.analysis.settings import Choice
from autok_gui.i18n import tr
from autok_gui.methods.kmeans.method import KMeans
from autok_gui.methods.registry import METHODS
from autok_gui.selection.results import Answer


@dataclass(frozen=True)
class Offer:
    text: str
    about: str
    choice: Choice


def other_answers(analysis: Analysis) -> list[Offer]:
    """From coarse to fine."""
    answers = [each for each in analysis.decision.alternatives if each != analysis.answer]
    ks = [analysis.answer.k, *(each.k for each in answers)]

    def offer(answer: Answer) -> Offer:
        facts = {"k": answer.k, "method": tr(METHODS[answer.method].title)}
        about = tr("{k} groups ({method})", **facts)
        text = about if ks.count(answer.k) > 1 else tr("{k} groups", k=answer.k)
        return Offer(text, about, Choice(k=answer.k, method=answer.method))

    return [offer(each) for each in sorted(answers, key=lambda each: each.k)]


def way_back(analysis: Analysis) -> Offer | None:
    """To what AutoK recommends or, from there, to the k-means answer that it replaced."""
    recommended = analysis.recommended
    if analysis.provisional:
        return None
    if analysis.answer != recommended:
        about = str(analysis.decision.reason or "")
        return Offer(tr("Show the recommended {k} groups", k=recommended.k), about, Choice())
    if recommended.method != KMeans.key and KMeans.key in analysis.solutions:
        k = analysis.solutions[KMeans.key].recommendation.k
        about = tr("{k} groups ({method})", k=k, method=tr(KMeans.title))
        return Offer(tr("Back to k-means"), about, Choice(method=KMeans.key))
    return None


def how_found(analysis: Analysis) -> str:
    """Empty when there is nothing to add to the settings."""
    if analysis.edits:
        return tr("You split or merged the {k} groups that were found.", k=analysis.answer.k)
    reason, recommended = analysis.decision.reason, analysis.recommended
    if reason is None:
        return ""
    if analysis.answer.method == recommended.method:
        return str(reason)
    return tr("Found with {method}.", method=tr(analysis.method.title)) + " " + str(reason)
