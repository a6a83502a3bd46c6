"""How one group stands against all the rows."""

import numpy as np

from autok_gui.analysis.describing.cards import Card
from autok_gui.charts.colours import NO_VALUE
from autok_gui.charts.description import Axis, BarChart, Bars
from autok_gui.i18n import tr
from autok_gui.reshape.nouns import Noun

_ROOM_FOR_FIGURES = 1.3


def all_of(noun: Noun) -> str:
    return tr("All {things}", things=noun.plural)


def contrast_chart(card: Card) -> BarChart | None:
    if not (bars := card.bars):
        return None
    own, overall = np.array([(bar.length, bar.overall_length) for bar in bars]).T
    are_shares = all(bar.is_share for bar in bars)
    lowest = min(0.0, own.min(), overall.min())
    return BarChart(
        title=tr("Compared with all {things}", things=card.noun.plural),
        caption="" if are_shares else tr("Each pair of bars has its own scale."),
        categories=[bar.title for bar in bars],
        series=[
            Bars(tr("This group"), card.colour, own, texts=[bar.value for bar in bars]),
            Bars(all_of(card.noun), NO_VALUE, overall, texts=[bar.overall for bar in bars]),
        ],
        stacked=False,
        axis=Axis(ticks=(), span=(lowest and lowest + 1 - _ROOM_FOR_FIGURES, _ROOM_FOR_FIGURES)),
    )
