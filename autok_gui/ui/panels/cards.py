"""The right-hand column: every group in two lines, and the current one in detail."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog, QMenu

from autok_gui.analysis.clustering import UNPLACED, Clustering
from autok_gui.analysis.describing.cards import Card, cards
from autok_gui.analysis.describing.verdict import group_steadiness
from autok_gui.analysis.palette import colour_of
from autok_gui.analysis.result import Analysis
from autok_gui.i18n import tr
from autok_gui.methods.results import OUTLIER
from autok_gui.ui.fields import Fold, MenuLink
from autok_gui.ui.layouts import FLUSH, column, holding, row, scrolled
from autok_gui.ui.panels.card_bars import CardBars
from autok_gui.ui.panels.card_list import CardList
from autok_gui.ui.panels.comments import TypicalComments
from autok_gui.ui.panels.examples import RuleAndExamples
from autok_gui.ui.revising import Reviser
from autok_gui.ui.store import Store
from autok_gui.ui.text import label
from autok_gui.ui.view import AnalysisView


class CardsView(AnalysisView):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._clustering: Clustering | None = None
        self._drawn: object = None
        self.list = CardList()
        self.list.picked.connect(self._pick)
        self.list.escaped.connect(self._clear_selection)
        self.list.renamed.connect(self._rename)
        self.list.colour_wanted.connect(self.recolour_current)
        self.list.currentRowChanged.connect(self._show_current)
        self.name, self.about = label(role="heading", wrap=True), label(role="muted", wrap=True)
        self.bars, self.examples = CardBars(), RuleAndExamples(store)
        self.comments = TypicalComments(store)
        self.more = Fold(tr("Rule and examples"), self.examples)
        self.edit = MenuLink(tr("Edit"), self._commands())
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.list.addActions(self.edit.entries.actions())

        top = row((self.name, 1), self.edit)
        self._parts = parts = column(
            top, self.about, self.bars, self.comments, self.more, self.examples, None, gap=5
        )
        detail = scrolled(holding(parts, margins=(9, 6, 9, 6)))
        detail.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        column(self.list, (holding(row(detail), "card"), 1), on=self, margins=FLUSH, gap=4)

    @property
    def current_label(self) -> int | None:
        """None also while the cards are still those of an earlier result."""
        card, analysis = self._editable(), self.store.analysis
        return card.label if card and analysis and analysis.clustering is self._clustering else None

    def forget(self) -> None:
        self.list.setCurrentRow(0)
        self.more.setChecked(False)

    def refresh(self, analysis: Analysis) -> None:
        clustering, settings = analysis.clustering, analysis.settings
        drawn = (
            clustering,
            analysis.groups,
            clustering.described,
            settings.amount,
            settings.outcome,
        )
        if drawn != self._drawn:
            same = clustering is self._clustering
            self._drawn, self._clustering = drawn, clustering
            # A theme is best told by its comments, and a segment by its figures.
            first = self.comments if analysis.features.recipe.is_text else self.bars
            self._parts.insertWidget(self._parts.indexOf(self.about) + 1, first)
            self.list.show_cards(cards(analysis), same)
            self._show_current()
            self._count_selection()

    def show_selection(self) -> None:
        self._count_selection()
        listed = self.list
        concerned = [at for at, card in enumerate(listed.cards) if card.label in listed.selected]
        if len(concerned) == 1:
            listed.setCurrentRow(concerned[0])

    def rename_current(self) -> None:
        if self._editable() and self.isEnabled():
            self.list.scrollTo(self.list.currentIndex())
            self.list.setFocus()
            self.list.edit(self.list.currentIndex())

    def recolour_current(self) -> None:
        card, clustering = self._editable(), self._clustering
        if not (card and self.isEnabled()):
            return
        for place in range(QColorDialog.customCount()):
            QColorDialog.setCustomColor(place, QColor(colour_of(place + 1)))
        title = tr("Colour of group {number}", number=card.badge)
        colour = QColorDialog.getColor(QColor(card.colour), self, title)
        # A result that arrived behind the dialog has other groups under the same labels.
        if colour.isValid() and clustering is self._clustering:
            self.store.recolour(card.label, colour.name())

    def _commands(self) -> QMenu:
        menu, reviser = QMenu(self), Reviser(self.store, lambda: self.current_label)
        menu.addAction(tr("Rename") + "\tF2", self.rename_current)
        menu.addAction(tr("Colour…"), self.recolour_current)
        menu.addAction(tr("Split") + "\tCtrl+D", reviser.split)
        self.partners = menu.addMenu(tr("Merge"))
        self.partners.aboutToShow.connect(partial(reviser.list_partners, self.partners))
        return menu

    def _editable(self) -> Card | None:
        card = self.list.current
        return card if card and card.label != OUTLIER else None

    def _count_selection(self) -> None:
        rows, self.list.selected = self.store.selection, {}
        if rows is not None and self._clustering:
            counts = np.bincount(self._clustering.labels[rows] - UNPLACED)
            self.list.selected = {i + UNPLACED: n for i, n in enumerate(counts.tolist()) if n}
        self.list.viewport().update()

    def _pick(self, card: Card) -> None:
        if self.list.selected == {card.label: card.size}:
            self._clear_selection()
        elif self._clustering:
            self.store.select(self._clustering.rows_of(card.label))

    def _clear_selection(self) -> None:
        self.store.select(None)

    def _rename(self, card: Card, name: str) -> None:
        if self.current_label == card.label:
            self.store.rename(card.label, name)

    def _show_current(self) -> None:
        if (card := self.list.current) is None:
            return
        is_group = card.label != OUTLIER
        self.edit.setEnabled(is_group)
        for action in self.list.actions():
            action.setEnabled(is_group)
        self.partners.setEnabled(is_group and bool(self._clustering and self._clustering.k > 2))
        self.name.setText(card.name)
        analysis = self.store.analysis
        is_shown = analysis and analysis.clustering is self._clustering
        steadiness = group_steadiness(analysis, card.label) if analysis and is_shown else ""
        rate, likely = card.outcome, ""
        if rate and rate.interval:
            likely = tr("{figure} (likely {interval})", figure=rate.phrase, interval=rate.interval)
        about = (card.count, *((likely, steadiness, card.note) if is_group else card.sentences))
        self.about.setText("\n".join(filter(None, about)))
        self.bars.show_card(card)
        self.comments.show_group(card.label)
        self.examples.show_group(card.label)
