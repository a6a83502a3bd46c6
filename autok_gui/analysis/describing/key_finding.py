"""The one thing to take away from the groups: who stands out, and in what."""

import math
from dataclasses import dataclass

import numpy as np

from autok_gui.analysis.describing.cards import Card, group_cards, named_facts
from autok_gui.analysis.describing.evenness import about_evenness
from autok_gui.analysis.describing.findings import amount_shares, amount_words, outcome
from autok_gui.analysis.redaction import too_few
from autok_gui.analysis.result import Analysis
from autok_gui.i18n import mark, tr
from autok_gui.insight.answer_wording import stance
from autok_gui.insight.bars import bar
from autok_gui.insight.claims import interest_of
from autok_gui.insight.facts import Fact, Trait
from autok_gui.insight.measure_wording import AMOUNT, measure_of, mention
from autok_gui.insight.outcome import Outcome
from autok_gui.insight.outcome_columns import possible_outcome
from autok_gui.insight.phrases import capitalised
from autok_gui.insight.privacy import FEWEST_PEOPLE
from autok_gui.insight.profiles import Categories, Numbers, Profile
from autok_gui.insight.topics import is_asked
from autok_gui.progress import Progress
from autok_gui.reshape.options import RowsAs

_QUOTABLE = 10  # rows; a smaller group's figure is no headline, unless it is much of the table
_QUOTABLE_SHARE = 0.1
_LONGEST = 140  # letters, on two lines
_DIVIDES = 0.1  # the least share of a column's variation that lies between the groups
_NOTABLE_LIFT = 1.3  # a group's share of the money, over its share of the rows
_MULTIPLE, _NEWS = 0.3, 0.15  # for twice the average, and for what the group's name leaves out
_HIGHEST = mark("Highest {column} in “{name}”: {value}, against {overall} overall")
_LOWEST = mark("Lowest {column} in “{name}”: {value}, against {overall} overall")


@dataclass(frozen=True)
class Finding:
    text: str
    fact: Fact | None = None  # behind it, unless it is about the outcome or the money


def key_finding(analysis: Analysis) -> str:
    return finding_of(analysis).text


def finding_of(analysis: Analysis) -> Finding:
    """Where the outcome stands out, or else who brings the money, or else who stands out most."""
    if even := about_evenness(analysis):
        return Finding(str(even[0]).removesuffix("."))
    every, hidden = group_cards(analysis), too_few(analysis)
    cards = [
        card
        for card in every
        if card.label not in hidden and (card.size >= _QUOTABLE or card.share >= _QUOTABLE_SHARE)
    ]
    found = outcome(analysis)
    if told := (found and _about_outcome(found, cards)) or _about_money(analysis, cards):
        return Finding(told)
    if len(cards) > 1 and analysis.clustering.described:
        if analysis.units.rows_as is RowsAs.SHAPE:
            return Finding(_about_patterns(analysis, cards))
        if not any(analysis.shapes) and (finding := _about_standing_out(analysis, cards)):
            return finding
    return Finding(_about_sizes(every))


def _about_outcome(found: Outcome, cards: list[Card]) -> str:
    figures = {card.label: card.outcome for card in cards if card.outcome}
    if len(figures) < 2 or not found.differs[list(figures)].any():
        return ""
    low, *_, high = sorted(figures, key=lambda label: figures[label].value)
    names = {card.label: _name(card) for card in cards}
    if found.is_rate:
        template = mark("{high} in “{name}”, against {low} in the lowest group")
        words = {"high": figures[high].phrase, "low": figures[low].text}
        return capitalised(tr(template, name=names[high], **words))
    label = max(high, low, key=lambda label: abs(figures[label].value - found.overall))
    words = {"column": found.in_text, "value": figures[label].text, "name": names[label]}
    return tr(_HIGHEST if label == high else _LOWEST, overall=found.text(found.overall), **words)


def _about_money(analysis: Analysis, cards: list[Card]) -> str:
    found = amount_shares(analysis)
    if found is None or not cards:
        return ""
    best = max(cards, key=lambda card: found.shares[card.label] - card.share)
    if best.money is None or best.money.value < _NOTABLE_LIFT * best.share:
        return ""
    return tr(
        "“{name}”: {share} of {things} bring {part} of {amount}",
        name=_name(best),
        share=best.share_text,
        things=best.noun.plural,
        part=best.money.text,
        amount=amount_words(analysis, found),
    )


def _about_standing_out(analysis: Analysis, cards: list[Card]) -> Finding | None:
    """In what may be the outcome, or else in the fact that is strongest and of most interest."""
    profile = analysis.profile(Progress())
    named = {card.label: named_facts(analysis, card.label)[0] for card in cards}
    merits = {
        (card, fact): _merit(fact, card.label, fact.column.name in named[card.label])
        for card in cards
        for fact in named_facts(analysis, card.label)[1]
        if fact.is_striking
    }
    best = _highest_in(profile, possible_outcome(analysis.units.listed), cards)
    if not (best := best or max(merits, key=merits.__getitem__, default=None)):
        return None
    card, fact = _furthest(*best, cards), best[1]
    column, shown = fact.column, bar(fact.column, card.label, fact.levels)
    words = {"name": _name(card), "share": card.share_text, "things": card.noun.plural}
    words |= {"fact": shown.phrase, "value": shown.value, "overall": shown.overall}
    template = mark("“{name}” ({share} of {things}): {fact}, against {overall} overall")
    if isinstance(column, Numbers) and column.name not in named[card.label]:
        words["column"] = mention(column, column.short_title)
        is_highest = column.values[card.label] == np.nanmax(column.values)
        if is_highest and measure_of(column)[0] is AMOUNT and not column.by_median:
            template = _HIGHEST
    # Beside a name that speaks of something else, a share reads as a slip.
    is_other = (
        isinstance(column, Categories) and column.used and column.name not in named[card.label]
    )
    if is_other or len(tr(template, **words)) > _LONGEST:
        template = mark("{share} of {things} stand out: {fact}, against {overall} overall")
    return Finding(tr(template, **words), fact)


def _furthest(card: Card, fact: Fact, cards: list[Card]) -> Card:
    """A headline that quotes one group is read as saying that no other goes further."""
    column = fact.column
    if isinstance(column, Numbers):
        gaps = column.values - column.overall
    else:
        gaps = (column.shares - column.overall)[:, fact.levels].sum(axis=1)
    gaps = np.nan_to_num(gaps * np.sign(gaps[card.label]))
    return max([card, *_with_figures(column, cards)], key=lambda each: gaps[each.label])


def _with_figures(column: Numbers | Categories, cards: list[Card]) -> list[Card]:
    return [c for c in cards if column.counts[c.label].sum() >= min(FEWEST_PEOPLE, c.size)]


def _merit(fact: Fact, label: int, is_named: bool) -> float:
    column = fact.column
    is_answered = isinstance(column, Categories) and stance(column, fact.levels)
    merit = min(1.0, fact.strength) - is_asked(column.short_title) * (not is_answered)
    if isinstance(column, Categories) and column.yes is not None and not column.used:
        return merit + 3 * _NEWS  # the groups were not made to differ in it
    merit += 2 * interest_of(column)
    if isinstance(column, Categories):
        return merit - 3 * _NEWS * is_named  # the name has all but given the share
    if not column.signed and column.values[label] > column.overall > 0:
        merit += _MULTIPLE * min(1.0, math.log2(column.values[label] / column.overall))
    return merit - _NEWS * is_named


def _name(card: Card) -> str:
    """To stand inside quotation marks."""
    return card.name.replace("“", "‘").replace("”", "’")


def _highest_in(profile: Profile, name: str | None, cards: list[Card]) -> tuple[Card, Fact] | None:
    column = next((each for each in profile.columns if each.name == name), None)
    if not isinstance(column, Numbers) or column.separation < _DIVIDES:
        return None
    card = max(
        _with_figures(column, cards), key=lambda card: column.values[card.label], default=None
    )
    is_above = card and column.values[card.label] > column.overall
    return (card, Fact(column, Trait.HIGH, 1)) if card and is_above else None


def _about_patterns(analysis: Analysis, cards: list[Card]) -> str:
    usual = max(cards, key=lambda card: card.share)
    centres = analysis.partition.centres
    other = max(cards, key=lambda c: float(np.linalg.norm(centres[c.label] - centres[usual.label])))
    return tr(
        "“{usual}” is commonest ({usual_share} of {things}), but {share} stand out: “{name}”",
        usual=_name(usual),
        usual_share=usual.share_text,
        things=usual.noun.plural,
        share=other.share_text,
        name=_name(other),
    )


def _about_sizes(cards: list[Card]) -> str:
    if len(cards) < 2:
        return ""
    largest = max(cards, key=lambda card: card.share)
    return tr(
        "“{name}” is the largest group, with {share} of {things}",
        name=_name(largest),
        share=largest.share_text,
        things=largest.noun.plural,
    )
