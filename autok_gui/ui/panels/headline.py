"""The answer in one line, how far to trust it, and the other good answers."""

from functools import partial
from itertools import zip_longest

from PySide6.QtWidgets import QPushButton, QWidget

from autok_gui.analysis.describing.offers import Offer, how_found, other_answers, way_back
from autok_gui.analysis.describing.verdict import Structure, headline, structure, verdict_in_words
from autok_gui.analysis.result import Analysis
from autok_gui.analysis.settings import Choice
from autok_gui.i18n import tr
from autok_gui.methods.results import Verdict
from autok_gui.ui import theme
from autok_gui.ui.layouts import column, row
from autok_gui.ui.store import Store
from autok_gui.ui.text import button, label, menu_text, rich

_MOST_OFFERS = 3


class Headline(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._light = label("●")
        self.title = label(role="headline", wrap=True)
        self.detail = label(role="muted", wrap=True)
        self._offers: list[Offer] = []
        self._fitted: object = None
        self._also = label(tr("Also:"), "muted")
        self.alternatives = [
            button("", partial(self._take, at), "link") for at in range(_MOST_OFFERS)
        ]
        self.back = button("", self._go_back, "link")
        top = row(self._light, (self.title, 1), self._also, *self.alternatives)
        column(top, (row((self.detail, 1), self.back), 1), on=self, margins=(2, 0, 0, 0), gap=0)
        for signal in (store.changed, store.described, store.requested):
            signal.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        store, analysis = self._store, self._store.analysis
        current = None if store.outdated else analysis
        if current:
            title, detail = headline(current), verdict_in_words(current)
        elif store.awaits_columns:
            title = tr("Tick the columns to find groups in")
            detail = tr("The earlier result stays on screen meanwhile.") if analysis else ""
        elif store.busy:
            title = tr("Looking for groups…")
            detail = tr("The earlier result stays on screen meanwhile.") if analysis else ""
        elif analysis:
            title = headline(analysis)
            detail = tr("This is the earlier result, for “{name}”.", name=analysis.table.name)
        else:
            title, detail = tr("No result yet"), ""
        self._hold_height(analysis)
        self.title.setText(title)
        self.detail.setText(detail)
        self._show_light(current)
        self._show_offers(current)

    def _hold_height(self, analysis: Analysis | None) -> None:
        """Words come and go along the α slider, and the map must not jump up and down."""
        fitted = analysis and analysis.fitted
        one_line = self.back.sizeHint().height()
        is_same = fitted is not None and fitted is self._fitted and self.isVisible()
        self.detail.setMinimumHeight(self.detail.height() if is_same else one_line)
        self._fitted = fitted

    def _show_light(self, analysis: Analysis | None) -> None:
        colours, found = theme.current(), structure(analysis) if analysis else None
        sign, colour = "○", colours.muted
        if analysis and found is Structure.NATURAL and analysis.verdict is Verdict.WEAK:
            sign, colour = "◐", colours.caution
        elif found in (Structure.NATURAL, Structure.REPRODUCIBLE):
            sign, colour = "●", colours.good
        if sign != self._light.text() or not self._light.styleSheet():
            self._light.setText(sign)
            self._light.setStyleSheet(f"color: {colour}; font-size: 14pt")

    def _show_offers(self, analysis: Analysis | None) -> None:
        self._offers = other_answers(analysis) if analysis else []
        self._also.setVisible(bool(self._offers))
        for link, offer in zip_longest(self.alternatives, self._offers[:_MOST_OFFERS]):
            _show_offer(link, offer)
        if analysis and analysis.edits:
            text = tr("Undo my splits and merges")
            _show_offer(self.back, Offer(text, how_found(analysis), analysis.settings.choice))
        else:
            _show_offer(self.back, way_back(analysis) if analysis else None)

    def _take(self, position: int) -> None:
        self._store.choose(self._offers[position].choice)

    def _go_back(self) -> None:
        analysis = self._store.analysis
        if analysis and analysis.edits:
            self._store.revise(lambda shown, _: shown.unrevised())
        else:
            self._store.choose(Choice())


def _show_offer(link: QPushButton, offer: Offer | None) -> None:
    link.setText(menu_text(offer.text) if offer else "")
    link.setToolTip(rich(offer.about) if offer and offer.about else "")
    link.setVisible(offer is not None)
