"""An analysis as those who are sent a report may see it. Every section reads it from here."""

from dataclasses import dataclass, replace

from autok_gui.analysis.describing.cards import Card, full_cards
from autok_gui.analysis.redaction import Redact, Redactor, shareable, too_few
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
    names_rows: bool
    redact: Redact
    progress: Progress

    @property
    def described(self) -> list[Card]:
        return [card for card in self.cards if card.label not in {OUTLIER, *self.unfigured}]

    def told(self, notice: Message) -> str:
        return str(self.redact(notice))


def shown_of(analysis: Analysis, new: Units | None, names_rows: bool, progress: Progress) -> Shown:
    if names_rows:
        cards = full_cards(analysis, progress)
        return Shown(analysis, cards, frozenset(), True, lambda notice: notice, progress)
    analysis, few = shareable(analysis), too_few(analysis)
    cards = [_sized(c) if c.label in few else c for c in full_cards(analysis, progress)]
    tables = [analysis.source, analysis.units.records, analysis.table]
    tables += [new.source] if new else []
    return Shown(analysis, cards, few, False, Redactor(tables), progress)


def _sized(card: Card) -> Card:
    why = tr("Too few to describe without pointing to individuals.")
    bare = Card(card.label, card.badge, card.colour, card.name, card.size, card.noun)
    return replace(
        bare, share=card.share, share_text=card.share_text, sentences=(why,), note=card.note
    )
