"""What is said about each group, the same in the window and the report."""

from dataclasses import dataclass

import numpy as np

from autok_gui.analysis.describing.findings import amount_title, rules, rules_so_far, worth
from autok_gui.analysis.palette import OUTLIER_COLOUR
from autok_gui.analysis.result import Analysis
from autok_gui.arrays import Ints
from autok_gui.i18n import number, percent, tr
from autok_gui.insight.facts import facts_about
from autok_gui.insight.rule_wording import brief_rule, rule_sentence
from autok_gui.insight.wording import sentences
from autok_gui.methods.results import OUTLIER
from autok_gui.plain_text import one_line
from autok_gui.progress import Progress
from autok_gui.reshape.nouns import ROWS, Noun

LISTED = 5


@dataclass(frozen=True)
class Card:
    label: int  # OUTLIER for the rows in no group
    badge: str
    colour: str
    name: str
    size: int
    share: float
    sentences: tuple[str, ...]
    worth: str = ""  # such as "20% of customers, 58% of sales"
    rule: str = ""
    brief_rule: str = ""
    note: str = ""  # the user's own
    weighted: bool = False  # the share is by the survey weight, and the size is not
    noun: Noun = ROWS

    @property
    def count(self) -> str:
        return str(self.noun.count(self.size))

    @property
    def amount(self) -> str:
        share = percent(self.share)
        if self.weighted:
            share = tr("{share} weighted", share=share)
        return f"{self.count} · {share}"

    @property
    def amount_beside_worth(self) -> str:
        """The worth, if there is one, gives the share."""
        return self.count if self.worth else self.amount


@dataclass(frozen=True)
class Examples:
    """Rows of the table, the most telling first."""

    central: tuple[int, ...]
    borderline: tuple[int, ...]


def cards(analysis: Analysis) -> list[Card]:
    """In number order. Never slow: sentences and rules are missing until they are worked out."""
    clustering, names = analysis.clustering, analysis.names_so_far()
    profile = clustering.profile(Progress()) if clustering.described else None
    known_rules = rules_so_far(analysis) or (None,) * analysis.k
    weighted, noun = analysis.features.recipe.weight is not None, analysis.units.noun
    found = []
    for group in analysis.groups_in_order:
        rule = known_rules[group.label]
        told = sentences(profile, group.label, analysis.shapes[group.label]) if profile else []
        card = Card(
            label=group.label,
            badge=number(group.number),
            colour=group.colour,
            name=names[group.label],
            size=group.size,
            share=group.share,
            sentences=tuple(told),
            worth=_worth(analysis, group.label),
            rule=rule_sentence(rule) if rule else "",
            brief_rule=brief_rule(rule) if rule else "",
            note=group.note,
            weighted=weighted,
            noun=noun,
        )
        found.append(card)
    if size := clustering.outliers:
        why = tr("These rows have too few close neighbours to belong to any group.")
        name, share = tr("Outliers"), clustering.outlier_share
        found.append(
            Card(
                OUTLIER,
                "×",
                OUTLIER_COLOUR,
                name,
                size,
                share,
                (why,),
                weighted=weighted,
                noun=noun,
            )
        )
    return found


def full_cards(analysis: Analysis, progress: Progress) -> list[Card]:
    """With everything worked out, which is slow the first time."""
    analysis.clustering.describe(progress)
    rules(analysis, progress)
    return cards(analysis)


def _worth(analysis: Analysis, label: int) -> str:
    found = worth(analysis)
    if found is None:
        return ""
    told = tr(
        "{share} of {things}, {worth} of {column}",
        share=percent(analysis.clustering.shares[label]),
        things=analysis.units.noun.plural,
        worth=percent(found.shares[label]),
        column=one_line(amount_title(analysis, found.column)),
    )
    return told if analysis.features.recipe.weight is None else tr("{text} (weighted)", text=told)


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
    profile = analysis.clustering.profile(Progress())
    own = () if label is None else (fact.column for fact in facts_about(profile, label))
    ranked = [column.source for column in (*own, *profile.columns) if column.used]
    return list(dict.fromkeys([*ranked, *analysis.features.recipe.columns]))


def row_title(analysis: Analysis, row: int) -> str:
    """The row's own name or id, or else "Row 12"."""
    table = analysis.table
    named = any(c.names_rows and table.text(row, c.name).strip() for c in table.columns)
    return one_line(table.row_name(row)) if named else tr("Row {row}", row=row + 1)
