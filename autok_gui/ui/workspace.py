"""The three columns shown once a table is open: settings, plots and groups."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QApplication,
    QSplitter,
    QStackedWidget,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from autok_gui.i18n import tr
from autok_gui.methods.extras import NeighbourCurve, Tree
from autok_gui.ui import preferences
from autok_gui.ui.opening import Opener
from autok_gui.ui.panels.cards import CardsView
from autok_gui.ui.panels.choice import ChoicePanel
from autok_gui.ui.panels.headline import Headline
from autok_gui.ui.panels.notices import NoticeList
from autok_gui.ui.panels.profiles import ProfilesView
from autok_gui.ui.panels.quality import QualityView
from autok_gui.ui.panels.sidebar import Sidebar
from autok_gui.ui.panels.table import TableView
from autok_gui.ui.plots.base import Plot
from autok_gui.ui.plots.dendrogram import DendrogramView
from autok_gui.ui.plots.map import MapView
from autok_gui.ui.plots.neighbours import NeighbourView
from autok_gui.ui.store import Store


class Workspace(QSplitter):
    def __init__(self, store: Store, opener: Opener) -> None:
        super().__init__()
        self._store = store
        self.sidebar = Sidebar(store, opener)
        self.headline = Headline(store)
        self.notices = NoticeList(store, opener, self._list_flagged_rows)
        self.map, self.profiles = MapView(store), ProfilesView(store)
        self.table, self.quality = TableView(store), QualityView(store)
        self.tree = DendrogramView(store)
        self.choice, self.neighbours = ChoicePanel(store), NeighbourView(store)
        self.cards = CardsView(store)

        self.tabs = QTabWidget()
        self.tabs.setAccessibleName(tr("Views of the result"))
        for view, name in (
            (self.map, tr("Map")),
            (self.profiles, tr("Profiles")),
            (self.table, tr("Table")),
            (self.quality, tr("Quality")),
            (self.tree, tr("Tree")),
        ):
            self.tabs.addTab(view, name)
        self.tabs.setTabVisible(self.tabs.indexOf(self.tree), False)
        self.tabs.tabBar().setDrawBase(False)
        self._lower = QStackedWidget()
        self._lower.addWidget(self.choice)
        self._lower.addWidget(self.neighbours)
        self._plots = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        self._plots.addWidget(self.tabs)
        self._plots.addWidget(self._lower)

        centre = QWidget()
        column = QVBoxLayout(centre)
        column.setContentsMargins(2, 0, 2, 0)
        column.setSpacing(4)
        column.addWidget(self.headline)
        column.addWidget(self.notices)
        column.addWidget(self._plots, 1)
        for part in (self.sidebar, centre, self.cards):
            self.addWidget(part)
        self.setChildrenCollapsible(False)
        self._lay_out()

        store.requested.connect(self._follow)
        store.changed.connect(self._follow)
        self._follow()

    def current_plot(self) -> Plot:
        """The plot that has the keyboard, or else the one on the open tab."""
        focused = QApplication.focusWidget()
        if isinstance(focused, Plot):
            return focused
        shown = [plot for plot in self._plots.findChildren(Plot) if plot.isVisible()]
        on_tab = [plot for plot in shown if self.tabs.isAncestorOf(plot)]
        if not (on_tab or shown):
            self.tabs.setCurrentWidget(self.map)
        return [*on_tab, *shown, *self.map.findChildren(Plot)][0]

    def remember_layout(self) -> None:
        if self._store.analysis:
            preferences.set_layout("columns", self.saveState())
            if not self._lower.isHidden():
                preferences.set_layout("plots", self._plots.saveState())

    def _lay_out(self) -> None:
        self.setStretchFactor(1, 1)
        self._plots.setStretchFactor(0, 1)
        if not self.restoreState(preferences.layout("columns")):
            self.setSizes([270, 760, 300])
        if not self._plots.restoreState(preferences.layout("plots")):
            self._plots.setSizes([400, 185])

    def _follow(self) -> None:
        store, analysis = self._store, self._store.analysis
        # The live curve belongs to the run under way; everything else to the result on screen.
        has_curve = bool(analysis.curve) if analysis and not store.busy else store.settings.sweeps
        has_neighbours = bool(analysis and not has_curve and analysis.fitted.extra(NeighbourCurve))
        self._lower.setCurrentWidget(self.neighbours if has_neighbours else self.choice)
        self._lower.setVisible(has_curve or has_neighbours)

        tree_tab = self.tabs.indexOf(self.tree)
        has_tree = bool(analysis and analysis.fitted.extra(Tree))
        if has_tree != self.tabs.isTabVisible(tree_tab):
            if has_tree or self.tabs.currentWidget() is self.tree:
                self.tabs.setCurrentWidget(self.tree if has_tree else self.map)
            self.tabs.setTabVisible(tree_tab, has_tree)
        self.tabs.setEnabled(analysis is not None)
        # A name given to a table that is on its way out would be lost with it.
        request = store.request
        self.cards.setEnabled(
            bool(analysis and request and analysis.table.cells is request.table.cells)
        )

    def _list_flagged_rows(self) -> None:
        self.tabs.setCurrentWidget(self.table)
        self.table.show_flagged()
