"""The other answers that are one click away, and why the method on show was chosen."""

from dataclasses import dataclass

from autok_gui.analysis.result import Analysis
from autok_gui.analysis.settings import Choice
from autok_gui.i18n import percent, tr
from autok_gui.insight.privacy import is_private, printable_values
from autok_gui.methods.options import AUTOMATIC
from autok_gui.methods.registry import METHODS
from autok_gui.selection.goal import Goal
from autok_gui.selection.results import Answer, NaturalSplit
from autok_gui.tables.kind import Kind
from autok_gui.tables.meaning import Role
from autok_gui.tables.table import Table

_LEAST_SHARE = 0.02  # a rarer value was filled in for blanks, or is the pile only after reshaping
_NEARLY_ALL = 0.95  # in one group, which leaves a few odd rows and no split
_LOPSIDED = 1.4  # times an even share


@dataclass(frozen=True)
class Offer:
    text: str
    about: str
    choice: Choice


@dataclass(frozen=True)
class GoalOffer:
    text: str
    button: str
    goal: Goal
    choice: Choice


def other_answers(analysis: Analysis) -> list[Offer]:
    """From coarse to fine."""
    answers = [each for each in analysis.decision.alternatives if each != analysis.answer]
    named, offers = [analysis.answer.k], []
    for answer in sorted(answers, key=lambda each: each.k):
        about = tr("{k} groups ({method})", k=answer.k, method=tr(METHODS[answer.method_key].title))
        offers.append(Offer(_counted(analysis, answer, named), about, choice_of(answer)))
        named.append(answer.k)
    return offers


def choice_of(answer: Answer) -> Choice:
    return Choice(k=answer.k, method=answer.method)


def _counted(analysis: Analysis, answer: Answer, named: list[int]) -> str:
    if named.count(answer.k) > 1:
        return tr("{k} groups, way {number}", k=answer.k, number=named.count(answer.k) + 1)
    if answer.k in named:
        return tr("{k} other groups", k=answer.k)
    if analysis.features.recipe.is_text:
        return tr("{k} themes", k=answer.k)
    if analysis.goal is Goal.SEGMENTS:
        return tr("{k} segments", k=answer.k)
    return tr("{k} groups", k=answer.k)


def way_back(analysis: Analysis) -> Offer | None:
    """To what AutoK recommends."""
    recommended = analysis.recommended
    if analysis.provisional or analysis.answer == recommended:
        return None
    about = str(analysis.decision.reason or "")
    return Offer(tr("Show the recommended {k} groups", k=recommended.k), about, Choice())


def other_goal(analysis: Analysis) -> GoalOffer | None:
    """The natural split that the segments set aside, or segments in place of natural groups."""
    if (split := analysis.decision.natural_split) and split.largest < _NEARLY_ALL:
        text = _obvious(analysis.table, split) or _by_gaps(analysis, split)
        that_split = Choice(k=split.k, method=split.method)
        return GoalOffer(text, tr("Show that split"), Goal.NATURAL, that_split)
    settings = analysis.settings
    if settings.goal is Goal.NATURAL and settings.fit.method == AUTOMATIC and analysis.k == 2:
        return GoalOffer(tr("Segments may say more."), tr("Show segments"), Goal.SEGMENTS, Choice())
    return None


def _by_gaps(analysis: Analysis, split: NaturalSplit) -> str:
    text = tr(
        "Cut only where there are gaps between them, the {units} fall into {k} groups.",
        units=analysis.units.noun.plural,
        k=split.k,
    )
    largest = tr("The largest holds {share}.", share=percent(split.largest))
    return f"{text} {largest}" if split.largest > _LOPSIDED / split.k else text


def _obvious(table: Table, split: NaturalSplit) -> str:
    """Empty unless one value marks a group, and may be printed."""
    if split.column is None or split.row is None or is_private(table, split.column):
        return ""
    column = table.column(split.column)
    is_figure = column.kind is Kind.NUMBER and column.meaning.role is not Role.FLAG
    if column.kind in (Kind.NUMBER, Kind.OPTION):
        numbers = table.numbers(column.name)
        share, value = (numbers == numbers[split.row]).mean(), table.text(split.row, column.name)
        value = value.removesuffix(".0")
        if not is_figure and numbers[split.row] in (0, 1):
            value = tr("Yes") if numbers[split.row] else tr("No")
    elif column.kind in (Kind.CATEGORY, Kind.ORDERED):
        codes, levels = table.categories(column.name)
        share, value = (codes == codes[split.row]).mean(), levels[codes[split.row]]
        if codes[split.row] < 0 or value not in printable_values(table, column.name):
            return ""
    else:
        return ""
    if share < _LEAST_SHARE or not value:
        return ""
    if column.wording and column.wording.key == "measure.orders" and value == "1":
        return tr("The obvious split: {share} bought only once.", share=percent(share))
    return tr(
        "The obvious split: for {share}, “{column}” is {value}.",
        share=percent(share),
        column=column.title,
        value=value if is_figure else "“" + value + "”",
    )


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
