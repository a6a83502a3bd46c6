"""What is said about each group, the same in the window and the report."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from autok_gui.analysis.describing.comments import talk_of
from autok_gui.analysis.describing.findings import (
    amount_shares,
    amount_words,
    outcome,
    rules,
    rules_so_far,
)
from autok_gui.analysis.describing.lines import turning_points
from autok_gui.analysis.palette import OUTLIER_COLOUR
from autok_gui.analysis.result import Analysis
from autok_gui.arrays import Ints
from autok_gui.i18n import language, mark, number, tr
from autok_gui.insight.bars import MOST_BARS, Bar, bars, in_one_line, outcome_bar
from autok_gui.insight.facts import MOST_FACTS, Fact, facts_about, is_obscure
from autok_gui.insight.outcome import Outcome
from autok_gui.insight.percentages import percentages
from autok_gui.insight.phrases import capitalised
from autok_gui.insight.privacy import FEWEST_PEOPLE
from autok_gui.insight.profiles import Numbers
from autok_gui.insight.rule_wording import rule_accuracy, rule_sentence
from autok_gui.insight.wording import sentences
from autok_gui.methods.results import OUTLIER
from autok_gui.plain_text import one_line
from autok_gui.progress import Progress
from autok_gui.reshape.nouns import ROWS, Noun

LISTED = 5
_MARKS = 2
_LONGEST_FINDING = 90
_FEW_TRAITS = 3  # a name that speaks of more columns sums them up


@dataclass(frozen=True)
class Figure:
    value: float
    text: str  # "32%"
    phrase: str  # "32% churn"
    interval: str = ""  # "28% to 36%"


@dataclass(frozen=True)
class Card:
    label: int  # OUTLIER for the rows in no group, which have no share
    badge: str
    colour: str
    name: str
    size: int
    noun: Noun = ROWS
    share: float = 0
    share_text: str = ""  # rounded together with the other groups'
    weighted: bool = False  # the figures are by the survey weight, but for the size
    outcome: Figure | None = None
    money: Figure | None = None
    finding: str = ""  # a title for the group's own page
    marks: str = ""  # what sets it apart, in one line
    sentences: tuple[str, ...] = ()
    bars: tuple[Bar, ...] = ()
    rule: str = ""
    rule_accuracy: str = ""
    note: str = ""  # the user's own

    @property
    def count(self) -> str:
        return str(self.noun.count(self.size))

    @property
    def lead(self) -> Figure | None:
        return self.outcome or self.money

    @property
    def share_phrase(self) -> str:
        return tr("{share} weighted", share=self.share_text) if self.weighted else self.share_text

    @property
    def summary(self) -> str:
        parts = self.share_phrase, self.lead.phrase if self.lead else self.count
        return " · ".join(filter(None, parts))


@dataclass(frozen=True)
class Examples:
    """Rows of the table, the most telling first."""

    central: tuple[int, ...]
    borderline: tuple[int, ...]


def cards(analysis: Analysis) -> list[Card]:
    """In number order. Never slow: facts and rules are missing until they are worked out."""
    clustering, names, noun = analysis.clustering, analysis.names_so_far(), analysis.units.noun
    shares, money, rates = percentages(clustering.shares), _money(analysis), outcome(analysis)
    found = []
    for group in analysis.groups_in_order:
        card = Card(
            label=group.label,
            badge=number(group.number),
            colour=group.colour,
            name=names[group.label],
            size=group.size,
            noun=noun,
            share=group.share,
            share_text=shares[group.label],
            weighted=analysis.features.recipe.weight is not None,
            outcome=_outcome(rates, group.label) if rates else None,
            money=money[group.label] if money else None,
            note=group.note,
        )
        card = replace(card, finding=_finding(card, rates))
        found.append(_described(card, analysis, rates) if clustering.described else card)
    if size := clustering.outliers:
        name = tr("Outliers")
        why = tr("These rows have too few close neighbours to belong to any group.")
        found.append(
            Card(OUTLIER, "×", OUTLIER_COLOUR, name, size, noun, finding=name, sentences=(why,))
        )
    return found


def _finding(card: Card, rates: Outcome | None) -> str:
    if card.size < FEWEST_PEOPLE:
        return card.name
    words = {"name": card.name, "share": card.share_text, "things": card.noun.plural}
    if rates and card.outcome:
        figures = {"outcome": card.outcome.phrase, "overall": rates.text(rates.overall)}
        if rates.differs[card.label]:
            return tr("{name}: {outcome}, against {overall} overall", **words, **figures)
        return tr("{name}: {outcome}, not clearly different from the rest", **words, **figures)
    if card.money:
        return tr("{name}: {share} of {things} bring {money}", money=card.money.phrase, **words)
    return tr("{name}: {share} of {things}", **words)


def named_facts(analysis: Analysis, label: int) -> tuple[tuple[str, ...], tuple[Fact, ...]]:
    """The columns that the group's name speaks of, and its facts."""
    named = analysis.suggested_names(Progress())[label].columns
    return named, facts_about(analysis.profile(Progress()), label, named)


def _described(card: Card, analysis: Analysis, rates: Outcome | None) -> Card:
    profile, label = analysis.profile(Progress()), card.label
    named, facts = named_facts(analysis, label)
    shape = capitalised(", ".join(map(str, analysis.shapes[label])))

    def describe() -> tuple[list[str], list[Bar]]:
        told = list(turning_points(analysis, label)) or sentences(profile, label, named)
        lead = [tr("{shape}.", shape=shape)] if shape else []
        return [*lead, *told][:MOST_FACTS], bars(profile, label, facts, named)

    told, shown = analysis.clustering.remember(("told", profile, label, language()), describe)
    talk, is_theme = talk_of(analysis, label), analysis.features.recipe.is_text
    if is_theme:  # other columns need not set a theme apart
        strong = [at for at, fact in enumerate(facts) if fact.is_striking]
        told = [*talk.sentences, *(told[at] for at in strong)] or told
        facts, shown = tuple(facts[at] for at in strong), [shown[at] for at in strong]
    else:
        told = [*told, *talk.sentences]
    known_rules = rules_so_far(analysis)
    rule = known_rules[label] if known_rules else None
    leading = [outcome_bar(rates, label)] if rates and card.outcome else []
    news = () if card.lead or shape else _news(card, named, facts, shown)
    return replace(
        card,
        finding=next((each for each in news if len(each) <= _LONGEST_FINDING), card.finding),
        marks=shape or in_one_line([*talk.bars, *shown[: len(facts)]][:_MARKS]) or told[0],
        sentences=(*told, *talk.quotes),
        bars=(*leading, *talk.bars, *shown)[:MOST_BARS],
        rule=rule_sentence(rule) if rule else "",
        rule_accuracy=rule_accuracy(rule) if rule else "",
    )


def _news(
    card: Card, named: tuple[str, ...], facts: Sequence[Fact], shown: list[Bar]
) -> Iterator[str]:
    """Titles: the figure behind the name. Any other beside it would read as its cause."""
    template = mark("{name}: {outcome}, against {overall} overall")
    for fact, bar in zip(facts, shown, strict=False):
        if named == (fact.column.name,) and isinstance(fact.column, Numbers):
            yield tr(template, name=card.name, outcome=bar.value, overall=bar.overall)
        is_clear = fact.is_striking and ":" not in bar.title and not is_obscure(fact.column)
        if is_clear and (fact.column.name in named or not 0 < len(named) <= _FEW_TRAITS):
            yield tr(template, name=card.name, outcome=bar.phrase, overall=bar.overall)


def full_cards(analysis: Analysis, progress: Progress) -> list[Card]:
    """With everything worked out, which is slow the first time."""
    analysis.clustering.describe(progress)
    rules(analysis, progress)
    return cards(analysis)


def _outcome(found: Outcome, label: int) -> Figure | None:
    value, low, high = (float(each[label]) for each in (found.values, found.lows, found.highs))
    if math.isnan(value):
        return None
    words = {"value": found.text(value), "outcome": found.in_text}
    phrase = (
        tr("{value} {outcome}", **words)
        if found.is_rate
        else tr("average {outcome} {value}", **words)
    )
    interval = tr("{low} to {high}", low=found.text(low), high=found.text(high))
    return Figure(value, words["value"], phrase, "" if math.isnan(low) else interval)


def _money(analysis: Analysis) -> list[Figure]:
    """By label."""
    found = amount_shares(analysis)
    if found is None:
        return []
    words = amount_words(analysis, found)
    return [
        Figure(float(share), text, tr("{part} of {amount}", part=text, amount=words))
        for share, text in zip(found.shares, percentages(found.shares), strict=True)
    ]


def group_cards(analysis: Analysis) -> list[Card]:
    """Without the card for outliers."""
    return [card for card in cards(analysis) if card.label != OUTLIER]


def examples(analysis: Analysis, progress: Progress) -> list[Examples]:
    """By label."""
    found, rows = analysis.clustering.typicality(progress), analysis.features.rows
    return [
        Examples(_fullest(analysis, rows[central]), _fullest(analysis, rows[borderline]))
        for central, borderline in zip(found.central, found.borderline, strict=True)
    ]


def _fullest(analysis: Analysis, rows: Ints) -> tuple[int, ...]:
    """A filled blank makes a row look more ordinary than it is known to be, so such rows wait."""
    table, blanks = analysis.table, np.zeros(len(rows), int)
    for name in analysis.features.recipe.numbers:
        if table.column(name).missing:
            blanks += np.isnan(table.numbers(name)[rows])
    return tuple(rows[np.argsort(blanks, kind="stable")[:LISTED]].tolist())


def telling_columns(analysis: Analysis, label: int | None = None) -> list[str]:
    """The columns used: first those on the group's card, then the most separating."""
    profile = analysis.profile(Progress())
    own = () if label is None else (fact.column for fact in facts_about(profile, label))
    ranked = [column.source for column in (*own, *profile.columns) if column.used]
    return list(dict.fromkeys([*ranked, *analysis.features.recipe.columns]))


def row_title(analysis: Analysis, row: int) -> str:
    """The row's own name or id, or else "Row 12"."""
    table = analysis.table
    named = any(c.names_rows and table.text(row, c.name).strip() for c in table.columns)
    return one_line(table.row_name(row)) if named else tr("Row {row}", row=row + 1)
