"""A page for each group."""

from collections.abc import Iterator

from autok_gui.analysis.describing.cards import Card
from autok_gui.analysis.describing.findings import outcome
from autok_gui.analysis.describing.verdict import group_jaccard, group_steadiness
from autok_gui.charts.groups import contrast_chart
from autok_gui.charts.shapes import own_shape
from autok_gui.i18n import percent, tr
from autok_gui.insight.stability import DISSOLVED
from autok_gui.report.audience import Shown
from autok_gui.report.document import GroupPage, Section
from autok_gui.report.sections.named_rows import typical_names

_MOST_FIGURES = 3


def group_pages(shown: Shown) -> Iterator[Section]:
    typical, described = typical_names(shown), shown.described
    for card in shown.cards:
        note = [line for line in card.note.splitlines() if line.strip()]
        if card in described:
            line = own_shape(shown.analysis, card.label, shown.progress)
            chart, names = line or contrast_chart(card), typical.get(card.label, "")
            if round(group_jaccard(shown.analysis, card.label) or 1, 2) < DISSOLVED:
                names = f"{names} {group_steadiness(shown.analysis, card.label)}".strip()
            yield Section(
                card.finding, [GroupPage(card, _figures(shown, card), note, names, chart)]
            )
        elif note:
            yield Section(card.finding, [GroupPage(card, _figures(shown, card), note)])


def _figures(shown: Shown, card: Card) -> list[tuple[str, str]]:
    size = tr("of {things} ({count})", things=card.noun.plural, count=card.size)
    figures = [(card.share_text, size)]
    if (rates := outcome(shown.analysis)) and card.outcome:
        meaning = rates.in_text
        if card.outcome.interval:
            meaning = tr("{outcome} (likely {range})", outcome=meaning, range=card.outcome.interval)
        figures.append((card.outcome.text, meaning))
        if (
            rates.is_rate
            and rates.overall
            and (not card.money or card.outcome.value > rates.overall)
        ):
            part = percent(min(1, card.share * card.outcome.value / rates.overall))
            figures.append((part, tr("of all {outcome}", outcome=rates.in_text)))
    if card.money:
        figures.append((card.money.text, card.money.phrase.replace(card.money.text, "", 1).strip()))
    return figures[:_MOST_FIGURES]
