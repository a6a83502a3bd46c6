"""How large each group is, and how one group stands against all the rows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from autok_gui.analysis.describing.cards import Card
from autok_gui.analysis.describing.findings import amount_title, worth
from autok_gui.analysis.result import Analysis
from autok_gui.arrays import Floats, Ints
from autok_gui.charts.colours import MUTED, NO_VALUE, PAPER
from autok_gui.charts.description import Axis, BarChart, Bars
from autok_gui.charts.profiles import everyone
from autok_gui.charts.ticks import in_percent
from autok_gui.features.survey_weight import row_weights
from autok_gui.i18n import tr
from autok_gui.insight.answer_wording import answers, stance
from autok_gui.insight.facts import Trait, facts_about, sides_of
from autok_gui.insight.heat import mix
from autok_gui.insight.profiles import Categories, Numbers
from autok_gui.insight.wording import NEARLY_ALL, exact_amount
from autok_gui.methods.results import OUTLIER
from autok_gui.progress import Progress

MOST_CONTRASTS = 6
_LEAST_GAP = 0.1  # between the two shares; less is not worth a pair of bars


@dataclass(frozen=True)
class _Contrast:
    """The share of a group, and of all rows, that a statement is true of."""

    statement: str
    share: float
    overall: float


def sizes_chart(analysis: Analysis, cards: Sequence[Card]) -> BarChart:
    things, inks = analysis.units.noun.plural, [card.colour for card in cards]
    sizes = np.array([card.share for card in cards])
    series = [Bars("", MUTED, sizes, inks)]
    caption = tr("Each group's share of the {things}.", things=things)
    if (found := worth(analysis)) and (found.shares >= 0).all():
        column = amount_title(analysis, found.column)
        shares = [math.nan if card.label == OUTLIER else found.shares[card.label] for card in cards]
        pale = [mix(PAPER, ink, 0.4) for ink in inks]
        series = [
            Bars(tr("Share of {things}", things=things), MUTED, sizes, inks),
            Bars(tr("Share of {things}", things=column), NO_VALUE, np.array(shares), pale),
        ]
        caption = tr(
            "The strong bar is a group's share of the {things}, and the pale one its share of "
            "“{column}”.",
            things=things,
            column=column,
        )
    return BarChart(
        title=tr("The groups' sizes"),
        caption=caption,
        categories=[f"{card.badge}. {card.name}" for card in cards],
        series=series,
        stacked=False,
        axis=Axis(write=in_percent),
    )


def contrast_chart(analysis: Analysis, card: Card, progress: Progress) -> BarChart | None:
    """The facts on the group's card, and then the other columns in which it stands out most."""
    profile, label = analysis.clustering.profile(progress), card.label
    facts = {fact.column: fact for fact in facts_about(profile, label)}
    others = sorted(
        (column for column in profile.columns if column not in facts),
        key=lambda column: -_distance(column, label),
    )
    weights = row_weights(analysis.table, profile.weight)
    found = []
    for column in [*facts, *others][:MOST_CONTRASTS]:
        progress.check()
        fact = facts.get(column)
        if isinstance(column, Categories):
            levels = fact.levels if fact else _telling_levels(column, label)
            found.append(_of_levels(column, label, levels))
        elif column.counts[label]:
            values, labels = analysis.table.numbers(column.name), analysis.clustering.labels
            middling = fact is not None and fact.trait in (Trait.MIDDLE, Trait.WIDE)
            found.append(_of_numbers(column, label, middling, values, labels, weights))
    found = [each for each in found if abs(each.share - each.overall) >= _LEAST_GAP]
    if not found:
        return None
    return BarChart(
        title=tr("Where this group stands out"),
        caption="",
        categories=[each.statement for each in found],
        series=[
            Bars(tr("This group"), card.colour, np.array([each.share for each in found])),
            Bars(everyone(profile), NO_VALUE, np.array([each.overall for each in found])),
        ],
        stacked=False,
        axis=Axis(write=in_percent),
    )


def _distance(column: Numbers | Categories, label: int) -> float:
    if column.lean is not None:
        return float(np.nan_to_num(abs(column.lean[label])))
    assert isinstance(column, Categories)
    return float(np.nan_to_num(np.abs(column.shares[label] - column.rest[label])).max())


def _telling_levels(column: Categories, label: int) -> range:
    """The level, or the end of the scale, that the group has most more of."""
    count, gaps = len(column.levels), np.nan_to_num(column.shares[label] - column.overall)
    options: Sequence[range] = [range(level, level + 1) for level in range(count)]
    if column.ordered and count > 1:
        cuts = range(1, count)
        options = sides_of(column) or [*map(range, cuts), *(range(cut, count) for cut in cuts)]
    return max(options, key=lambda levels: gaps[levels].sum())


def _of_levels(column: Categories, label: int, levels: range) -> _Contrast:
    return _Contrast(
        _levels_text(column, levels),
        float(column.shares[label, levels].sum()),
        float(column.overall[levels].sum()),
    )


def _levels_text(column: Categories, levels: range) -> str:
    if doing := stance(column, levels):
        return doing[0].upper() + doing[1:]
    if column.is_option:
        return tr("Chose “{option}”", option=column.title)
    return tr("{column}: {level}", column=column.title, level=answers(column, levels, quoted=False))


def _of_numbers(
    column: Numbers,
    label: int,
    middling: bool,
    values: Floats,
    labels: Ints,
    weights: Floats | None,
) -> _Contrast:
    """Of a few round limits, the one that best tells the group from all the rows."""
    own = [_rounded(value, column.spread) for value in column.quantiles[label]]
    if middling:
        spans = [(own[0], own[-1])]
    elif column.lean[label] > 0:
        spans = [(limit, math.inf) for limit in dict.fromkeys(own[:-1])]
    else:
        spans = [(-math.inf, limit) for limit in dict.fromkeys(own[1:])]
    # As on the card: with many blanks, the shares are of the rows that have a value.
    known = np.isfinite(values)
    many_blanks = known[labels == label].mean() < NEARLY_ALL
    counted = (known if many_blanks else 1) * (1 if weights is None else weights)
    members, placed = (labels == label) * counted, (labels >= OUTLIER) * counted
    found = []
    for low, high in spans:
        inside = (values >= low) & (values <= high)
        share, overall = (rows.sum(where=inside) / (rows.sum() or 1) for rows in (members, placed))
        statement = _span_text(column, low, high)
        if many_blanks:
            statement = tr("{statement} (of those with a value)", statement=statement)
        found.append(_Contrast(statement, float(share), float(overall)))
    return max(found, key=lambda each: each.share - each.overall)


def _span_text(column: Numbers, low: float, high: float) -> str:
    if high == math.inf:
        span = tr("{value} or more", value=exact_amount(column, low))
    elif low == high or (high == 0 and not column.signed):
        span = exact_amount(column, high)
    elif low == -math.inf:
        span = tr("up to {value}", value=exact_amount(column, high))
    else:
        span = tr("{low} to {high}", low=exact_amount(column, low), high=exact_amount(column, high))
    return tr("{column}: {level}", column=column.title, level=span)


def _rounded(value: float, spread: float) -> float:
    """To two figures, or more where values differ only in later ones, as years do."""
    if not value or not math.isfinite(value):
        return value
    step = min(abs(value) / 10, spread / 2 or math.inf)
    return round(float(value), -math.floor(math.log10(step)))
