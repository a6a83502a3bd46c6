"""The three columns shown once a table is open: settings, plots and groups."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QSplitter, QStackedWidget, QTabWidget, QWidget

from autok_gui.analysis.result import Analysis
from autok_gui.charts.answers import has_answers
from autok_gui.charts.shapes import has_shapes
from autok_gui.i18n import tr
from autok_gui.methods.extras import NeighbourCurve, Tree
from autok_gui.reshape.options import RowsAs
from autok_gui.ui import preferences
from autok_gui.ui.layouts import column, holding, scrolled
from autok_gui.ui.opening import Opener
from autok_gui.ui.panels.answers import AnswersView
from autok_gui.ui.panels.cards import CardsView
from autok_gui.ui.panels.choice import ChoicePanel
from autok_gui.ui.panels.finder import Finder
from autok_gui.ui.panels.headline import Headline
from autok_gui.ui.panels.notices import NoticeList
from autok_gui.ui.panels.profiles import ProfilesView
from autok_gui.ui.panels.quality import QualityView
from autok_gui.ui.panels.row import RowPanel, single_row
from autok_gui.ui.panels.sidebar import Sidebar
from autok_gui.ui.panels.table import TableView
from autok_gui.ui.plots.base import Plot
from autok_gui.ui.plots.dendrogram import DendrogramView
from autok_gui.ui.plots.heat_map import HeatMapView
from autok_gui.ui.plots.map import MapTab
from autok_gui.ui.plots.neighbours import NeighbourView
from autok_gui.ui.plots.picture import Picture
from autok_gui.ui.plots.shapes import ShapesView
from autok_gui.ui.store import Store
from autok_gui.ui.tabs import TAB_NAMES

_LEAST_CURVE_HEIGHT = 165


class Workspace(QSplitter):
    def __init__(self, store: Store, opener: Opener) -> None:
        super().__init__()
        self._store = store
        self.sidebar = Sidebar(store, opener)
        self.headline = Headline(store)
        self.notices = NoticeList(store, opener, self._list_flagged_rows, pressing=True)
        self.notes = NoticeList(store, opener, self._list_flagged_rows, pressing=False)
        self.map, self.profiles = MapTab(store), ProfilesView(store)
        self.table, self.quality = TableView(store), QualityView(store)
        self.tree, self.heat_map = DendrogramView(store), HeatMapView(store)
        self.shapes, self.answers = ShapesView(store), AnswersView(store)
        self.finder, self.row = Finder(store), RowPanel(store)
        self.row.alike_changed.connect(self.map.show_alike)
        self.choice, self.neighbours = ChoicePanel(store), NeighbourView(store)
        self.cards = CardsView(store)

        self.tabs = QTabWidget()
        self.tabs.setAccessibleName(tr("Views of the result"))
        views: list[QWidget] = [self.map, self.profiles, self.table, self.quality]
        views += [self.tree, self.heat_map, self.shapes, self.answers, scrolled(self.notes)]
        for view, name in zip(views, TAB_NAMES, strict=True):
            self.tabs.addTab(view, tr(name))
        self._offer_tabs(None)

        self.tabs.setCornerWidget(self.finder)
        self.tabs.tabBar().setDrawBase(False)
        self._lower = QStackedWidget()
        self._lower.addWidget(self.choice)
        self._lower.addWidget(self.neighbours)
        parts = self.headline, self.notices, (self.tabs, 1), self.row, self._lower
        centre = holding(column(*parts, gap=4), margins=(2, 0, 2, 0))
        for part in (self.sidebar, centre, self.cards):
            self.addWidget(part)
        self.setChildrenCollapsible(False)
        self.setStretchFactor(1, 1)
        if not self.restoreState(preferences.layout("columns")):
            self.setSizes([250, 770, 320])
        store.opened.connect(self._forget)

        store.requested.connect(self._follow)
        store.changed.connect(self._follow)
        store.selected.connect(self._follow)
        self.tabs.currentChanged.connect(self._fold)
        self.choice.fold_asked.connect(self._remember_fold)
        self._follow()

    def current_picture(self) -> Picture:
        """That of the plot that has the keyboard, or else of the open tab."""
        focused, tab = QApplication.focusWidget(), self.tabs.currentWidget()
        if isinstance(focused, Plot):
            return focused.picture
        if isinstance(tab, ProfilesView | AnswersView):
            return tab.picture
        if not (plot := tab.findChild(Plot)):
            self.tabs.setCurrentWidget(self.map)
        return (plot or self.map.plot).picture

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fold()

    def remember_layout(self) -> None:
        if self._store.analysis:
            preferences.set_layout("columns", self.saveState())

    def _forget(self) -> None:
        self.tabs.setCurrentWidget(self.map)

    def _follow(self) -> None:
        store, analysis = self._store, self._store.analysis
        # The live curve belongs to the run under way; everything else to the result on screen.
        has_curve = bool(analysis.curve) if analysis and not store.busy else store.settings.sweeps
        has_neighbours = bool(analysis and not has_curve and analysis.fitted.extra(NeighbourCurve))
        self._lower.setCurrentWidget(self.neighbours if has_neighbours else self.choice)
        # The neighbours' curve has no slider to fold to, so it makes way for a row altogether.
        self._lower.setVisible(has_curve or (has_neighbours and single_row(store) is None))

        self._offer_tabs(analysis)
        self._fold()
        self.tabs.setEnabled(analysis is not None)
        # A name given to a table that is on its way out would be lost with it.
        request = store.request
        is_staying = bool(
            analysis and request and analysis.table.identity == request.table.identity
        )
        for part in (self.cards, self.notices, self.notes):
            part.setEnabled(is_staying)

    def _offer_tabs(self, analysis: Analysis | None) -> None:
        """A tree or a set of shapes is the answer itself, so its tab opens when it arrives."""
        offered: dict[QWidget, bool] = {
            self.tree: bool(analysis and analysis.fitted.extra(Tree)),
            self.heat_map: not (analysis and analysis.features.recipe.is_text),
            self.shapes: bool(analysis and has_shapes(analysis)),
            self.answers: bool(analysis and has_answers(analysis)),
        }
        by_shape = bool(analysis and analysis.units.rows_as is RowsAs.SHAPE)
        for view, is_offered in offered.items():
            if not is_offered and self.tabs.currentWidget() is view:
                self.tabs.setCurrentWidget(self.map)
            is_new = is_offered and not self.tabs.isTabVisible(self.tabs.indexOf(view))
            if is_offered != self.tabs.isTabVisible(self.tabs.indexOf(view)):
                self.tabs.setTabVisible(self.tabs.indexOf(view), is_offered)
            if is_new and (view is self.tree or (view is self.shapes and by_shape)):
                self.tabs.setCurrentWidget(view)

    @property
    def _fold_key(self) -> str:
        """The curve is open under a first view, and folded elsewhere, until the user says."""
        is_roomy = self.tabs.currentWidget() in (self.map, self.shapes)
        has_room = is_roomy and single_row(self._store) is None
        return "curve/roomy" if has_room else "curve/tight"

    def _remember_fold(self, folded: bool) -> None:
        preferences.set_text(self._fold_key, "folded" if folded else "open")
        self._fold()

    def _fold(self) -> None:
        self.row.setVisible(single_row(self._store) is not None)
        usual = "open" if self._fold_key == "curve/roomy" else "folded"
        folded = preferences.text(self._fold_key, usual) == "folded"
        if folded != self.choice.folded:
            self.choice.set_folded(folded)
        is_folded = folded and self._lower.currentWidget() is self.choice
        open_height = max(_LEAST_CURVE_HEIGHT, self.height() // 4)
        self._lower.setFixedHeight(self.choice.sizeHint().height() if is_folded else open_height)

    def _list_flagged_rows(self) -> None:
        self.tabs.setCurrentWidget(self.table)
        self.table.show_flagged()
