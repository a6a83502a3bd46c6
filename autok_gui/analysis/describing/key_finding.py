"""The one thing to take away from the groups."""

import numpy as np

from autok_gui.analysis.describing.cards import Card, group_cards
from autok_gui.analysis.describing.evenness import about_evenness
from autok_gui.analysis.describing.findings import amount_shares, amount_words, outcome
from autok_gui.analysis.redaction import too_few
from autok_gui.analysis.result import Analysis
from autok_gui.i18n import tr
from autok_gui.insight.bars import bar
from autok_gui.insight.claims import interest_of
from autok_gui.insight.outcome import Outcome
from autok_gui.insight.phrases import capitalised
from autok_gui.insight.privacy import FEWEST_PEOPLE
from autok_gui.insight.profiles import Numbers
from autok_gui.progress import Progress

_QUOTABLE = 10  # rows; a smaller group's figure is no headline
_LONGEST = 100
_CONSIDERED = 30
_DIVIDES = 0.2  # the least share of a column's variation that lies between the groups
_NOTABLE_LIFT = 1.3  # a group's share of the money, over its share of the rows


def key_finding(analysis: Analysis) -> str:
    """Where the outcome is highest, or else who brings the money, or else what divides them."""
    if even := about_evenness(analysis):
        return str(even[0]).removesuffix(".")
    cards = [card for card in group_cards(analysis) if card.size >= _QUOTABLE]
    found = outcome(analysis)
    told = (found and _about_outcome(found, cards)) or _about_money(analysis, cards)
    return told or _about_divide(analysis) or _about_sizes(analysis)


def _about_outcome(found: Outcome, cards: list[Card]) -> str:
    figures = {card.label: card.outcome for card in cards if card.outcome}
    if len(figures) < 2 or not found.differs[list(figures)].any():
        return ""
    low, *_, high = sorted(figures, key=lambda label: figures[label].value)
    told = tr(
        "{high} in “{name}”, against {low} in the lowest group",
        high=figures[high].phrase,
        name=next(card.name for card in cards if card.label == high),
        low=figures[low].text,
    )
    return capitalised(told)


def _about_divide(analysis: Analysis) -> str:
    hidden = too_few(analysis)
    labels = [label for label in range(analysis.k) if label not in hidden]
    # Of a line over time, the names say more than any one period does.
    if len(labels) < 2 or any(analysis.shapes) or not analysis.clustering.described:
        return ""
    profile = analysis.profile(Progress())
    # That all of one group gave an answer and none of another is only how they were divided.
    columns = [c for c in profile.columns[:_CONSIDERED] if c.used and isinstance(c, Numbers)]
    column = max(columns, key=lambda each: each.separation + 2 * interest_of(each), default=None)
    if column is None or column.separation < _DIVIDES:
        return ""
    fewest = np.minimum(FEWEST_PEOPLE, profile.sizes)
    levels, values = range(0), np.where(column.counts >= fewest, column.values, np.nan)
    known = sorted((at for at in labels if np.isfinite(values[at])), key=lambda at: values[at])
    if len(known) < 2:
        return ""
    low, high = bar(column, known[0], levels), bar(column, known[-1], levels)
    words = {"column": low.title, "low": low.value, "high": high.value}
    name = analysis.names_so_far()[known[-1]]
    told = tr("{column} runs from {low} in one group to {high} in “{name}”", name=name, **words)
    if len(told) <= _LONGEST and low.title.lower() not in name.lower():
        return told
    return tr("{column} runs from {low} in one group to {high} in another", **words)


def _about_sizes(analysis: Analysis) -> str:
    cards = sorted(group_cards(analysis), key=lambda card: -card.share)
    if len(cards) < 2:
        return ""
    return tr(
        "{share} of {things} are in “{name}”, and {next_share} in “{next_name}”",
        share=cards[0].share_text,
        things=cards[0].noun.plural,
        name=cards[0].name,
        next_share=cards[1].share_text,
        next_name=cards[1].name,
    )


def _about_money(analysis: Analysis, cards: list[Card]) -> str:
    found = amount_shares(analysis)
    if found is None or not cards:
        return ""
    best = max(cards, key=lambda card: found.shares[card.label] - card.share)
    if best.money is None or best.money.value < _NOTABLE_LIFT * best.share:
        return ""
    return tr(
        "{share} of {things} bring {part} of {amount}",
        share=best.share_text,
        things=best.noun.plural,
        part=best.money.text,
        amount=amount_words(analysis, found),
    )
