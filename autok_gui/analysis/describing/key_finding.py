"""The one thing to take away from the groups."""

import numpy as np

from autok_gui.analysis.describing.cards import Card, group_cards
from autok_gui.analysis.describing.findings import amount_shares, amount_words, outcome
from autok_gui.analysis.result import Analysis
from autok_gui.i18n import tr
from autok_gui.insight.outcome import Outcome
from autok_gui.insight.phrases import capitalised

_QUOTABLE = 10  # rows; a smaller group's figure is no headline
_NOTABLE_LIFT = 1.3  # a group's share of the money, over its share of the rows


def key_finding(analysis: Analysis) -> str:
    """Where the outcome differs most, or else who brings the money, or else the largest group."""
    cards = [card for card in group_cards(analysis) if card.size >= _QUOTABLE]
    found = outcome(analysis)
    told = (found and _about_outcome(found, cards)) or _about_money(analysis, cards)
    if told or not analysis.k:
        return told
    largest = max(group_cards(analysis), key=lambda card: card.share)
    return tr(
        "The largest group is “{name}”, with {share} of {things}",
        name=largest.name,
        share=largest.share_text,
        things=largest.noun.plural,
    )


def _about_outcome(found: Outcome, cards: list[Card]) -> str:
    cards = [card for card in cards if np.isfinite(found.values[card.label])]
    if len(cards) < 2 or not found.differs[[card.label for card in cards]].any():
        return ""
    low, *_, high = sorted(cards, key=lambda card: found.values[card.label])
    told = tr(
        "{outcome}: {high} in “{highest}”, against {low} in “{lowest}”",
        outcome=found.title,
        high=found.text(found.values[high.label]),
        highest=high.name,
        low=found.text(found.values[low.label]),
        lowest=low.name,
    )
    return capitalised(told)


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
