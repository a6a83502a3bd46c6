"""An analysis as those who are sent a report may see it. Every section reads it from here."""

from dataclasses import dataclass, replace

from autok_gui.analysis.describing.cards import Card, cards, full_cards
from autok_gui.analysis.redaction import Redact, Redactor, fewest_averaged, shareable, too_few
from autok_gui.analysis.result import Analysis
from autok_gui.i18n import tr
from autok_gui.methods.results import OUTLIER
from autok_gui.notices import Message
from autok_gui.progress import Progress
from autok_gui.reshape.units import Units


@dataclass(frozen=True)
class Shown:
    analysis: Analysis
    cards: list[Card]  # with that of the outliers
    unfigured: frozenset[int]  # the labels of the groups whose cards give only their size
    fewest: int  # values behind any figure
    names_rows: bool
    detailed: bool  # with what is too much for slides
    redact: Redact
    progress: Progress

    @property
    def described(self) -> list[Card]:
        return [card for card in self.cards if card.label not in {OUTLIER, *self.unfigured}]

    def told(self, notice: Message) -> str:
        return str(self.redact(notice))


def shown_of(
    analysis: Analysis, new: Units | None, progress: Progress, *, names_rows: bool, detailed: bool
) -> Shown:
    analysis = analysis if names_rows else shareable(analysis)
    analysis.clustering.describe(progress)
    every = full_cards(analysis, progress) if detailed else cards(analysis)
    if names_rows:
        return Shown(analysis, every, frozenset(), 0, True, detailed, lambda told: told, progress)
    few, fewest = too_few(analysis), fewest_averaged(analysis.units)
    every = [_sized(card) if card.label in few else card for card in every]
    tables = [analysis.source, analysis.units.records, analysis.table]
    redact = Redactor([*tables, new.source] if new else tables)
    return Shown(analysis, every, few, fewest, False, detailed, redact, progress)


def _sized(card: Card) -> Card:
    why = tr("Too few to describe without pointing to individuals.")
    return replace(
        Card(card.label, card.badge, card.colour, card.name, card.size, card.noun),
        share=card.share,
        share_text=card.share_text,
        finding=card.name,
        sentences=(why,),
        note=card.note,
    )
