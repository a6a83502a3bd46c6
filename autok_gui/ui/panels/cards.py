"""The right-hand column: a card for each group, and the current group's example rows."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog, QHBoxLayout, QMenu, QVBoxLayout

from autok_gui.analysis.clustering import UNPLACED, Clustering
from autok_gui.analysis.describing.cards import Card, Examples, cards, examples, telling_columns
from autok_gui.analysis.describing.findings import rules, rules_so_far
from autok_gui.analysis.palette import colour_of
from autok_gui.analysis.result import Analysis
from autok_gui.i18n import tr
from autok_gui.methods.results import OUTLIER
from autok_gui.ui.panels.card_list import CardList
from autok_gui.ui.panels.card_measures import CardMeasures
from autok_gui.ui.panels.examples import ExampleRows
from autok_gui.ui.revising import Reviser, open_under
from autok_gui.ui.store import Store
from autok_gui.ui.text import button, label
from autok_gui.ui.view import AnalysisView


class CardsView(AnalysisView):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._clustering: Clustering | None = None
        self._drawn: object = None
        self._examples: list[Examples] | None = None

        self.list = CardList()
        self.list.picked.connect(self._pick)
        self.list.escaped.connect(self._clear_selection)
        self.list.renamed.connect(self._rename)
        self.list.colour_wanted.connect(self.recolour_current)
        self.list.selectionModel().currentChanged.connect(self._show_current)
        self.example_rows = ExampleRows(store)
        self.measures = CardMeasures(store)

        self.rename_button = button(tr("Rename"), self.rename_current, "link")
        self.rename_button.setToolTip(tr("Rename the current group (F2, or double-click its card)"))
        self.colour_button = button(tr("Colour…"), self.recolour_current, "link")
        self.colour_button.setToolTip(tr("Recolour the current group (or click its number)"))
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.list.addAction(tr("Rename")).triggered.connect(self.rename_current)
        self.list.addAction(tr("Colour…")).triggered.connect(self.recolour_current)
        reviser, partners = Reviser(store, lambda: self.current_label), QMenu(self)
        partners.aboutToShow.connect(partial(reviser.list_partners, partners))
        self.split_button = button(tr("Split"), reviser.split, "link")
        self.split_button.setToolTip(tr("Split the current group in two (Ctrl+D)"))
        self.merge_button = button(
            tr("Merge"), lambda: open_under(partners, self.merge_button), "link"
        )
        self.merge_button.setToolTip(tr("Merge the current group with another"))

        top = QHBoxLayout()
        top.addWidget(label(tr("Groups"), "heading"), 1)
        top.addWidget(self.rename_button)
        top.addWidget(self.colour_button)
        top.addWidget(self.split_button)
        top.addWidget(self.merge_button)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        layout.addLayout(top)
        layout.addWidget(self.list, 1)
        layout.addWidget(self.measures)
        layout.addWidget(self.example_rows)

    @property
    def current_label(self) -> int | None:
        """None also while the cards are still those of an earlier result."""
        card, analysis = self._editable(), self.store.analysis
        return card.label if card and analysis and analysis.clustering is self._clustering else None

    def refresh(self, analysis: Analysis) -> None:
        clustering = analysis.clustering
        same, has_rules = clustering is self._clustering, rules_so_far(analysis) is not None
        drawn = (analysis.groups, clustering.described, has_rules, analysis.settings.amount)
        if not same:
            self._clustering, self._examples = clustering, None
            self.lane.cancel()
        if not same or drawn != self._drawn:
            self._drawn = drawn
            self.list.show_cards(cards(analysis), same)
            self._show_current()
        if not same:
            self._count_selection()
        if not clustering.described or self.lane.busy:
            return
        if self._examples is None:
            self.lane.run(lambda progress: examples(analysis, progress), self._examples_found)
        elif not (has_rules or analysis.provisional):  # last, so that they hold nothing up
            self.lane.run(lambda progress: rules(analysis, progress), self._go_on)

    def show_selection(self) -> None:
        self._count_selection()
        model = self.list.card_model
        concerned = [row for row, card in enumerate(model.cards) if card.label in model.selected]
        if len(concerned) == 1:
            self.list.setCurrentIndex(model.index(concerned[0]))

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

    def _editable(self) -> Card | None:
        card = self.list.current
        return card if card and card.label != OUTLIER else None

    def _count_selection(self) -> None:
        rows, model = self.store.selection, self.list.card_model
        model.selected = {}
        if rows is not None and self._clustering:
            counts = np.bincount(self._clustering.labels[rows] - UNPLACED)
            model.selected = {i + UNPLACED: n for i, n in enumerate(counts.tolist()) if n}
        self.list.doItemsLayout()  # a count of selected rows may need another line

    def _pick(self, card: Card) -> None:
        if self.list.card_model.selected == {card.label: card.size}:
            self._clear_selection()
        elif self._clustering:
            self.store.select(self._clustering.rows_of(card.label))

    def _clear_selection(self) -> None:
        self.store.select(None)

    def _rename(self, card: Card, name: str) -> None:
        if self.store.analysis and self.store.analysis.clustering is self._clustering:
            self.store.rename(card.label, name)

    def _examples_found(self, found: list[Examples]) -> None:
        self._examples = found
        self._show_current()
        self._go_on()

    def _go_on(self, _: object = None) -> None:
        if self.store.analysis:
            self.refresh(self.store.analysis)

    def _show_current(self) -> None:
        card = self._editable()
        for link in (self.rename_button, self.colour_button, self.split_button):
            link.setEnabled(card is not None)
        self.merge_button.setEnabled(
            card is not None and bool(self._clustering and self._clustering.k > 2)
        )
        for action in self.list.actions():
            action.setEnabled(card is not None)
        analysis = self.store.analysis
        if card and self._examples and analysis and analysis.clustering is self._clustering:
            columns = telling_columns(analysis, card.label)
            self.example_rows.show_group(card, self._examples[card.label], columns)
        else:
            self.example_rows.show_group(self.list.current, None, [])
