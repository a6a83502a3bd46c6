"""The choices above the map. They are settings, so they can be undone and are saved."""

from dataclasses import replace
from typing import Any

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from autok_gui.analysis.chart_options import MapView
from autok_gui.analysis.result import Analysis
from autok_gui.charts.colouring import chosen_colour_column, colour_columns
from autok_gui.charts.map_axes import Plane, axis_columns, possible_views
from autok_gui.i18n import mark, tr
from autok_gui.ui import layouts
from autok_gui.ui.fields import MenuLink
from autok_gui.ui.pickers import Picker, column_titles
from autok_gui.ui.plots.centres import ABOUT_LINES
from autok_gui.ui.store import Store
from autok_gui.ui.text import rich

_VIEWS = {
    MapView.PLACES: mark("Places"),
    MapView.OVERVIEW: mark("Overview"),
    MapView.SEPARATING: mark("Groups furthest apart"),
    MapView.NEIGHBOURS: mark("Neighbours (t-SNE)"),
    MapView.COLUMNS: mark("Two columns"),
}


def choose_for_charts(store: Store, **changes: Any) -> None:
    settings = store.settings
    store.change(replace(settings, charts=replace(settings.charts, **changes)))


class MapControls(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._plane = Plane(MapView.OVERVIEW)
        self._shown: object = None
        self.view = Picker(tr("Show"), lambda view: choose_for_charts(store, view=view))
        self.across = Picker(tr("Across"), lambda name: self._choose_axes(name, self._plane.up))
        self.up = Picker(tr("Up"), lambda name: self._choose_axes(self._plane.across, name))
        self.colour = Picker(tr("Colour"), lambda name: choose_for_charts(store, colour_by=name))
        self.options = MenuLink(tr("Options"), QMenu(self))
        self.options.entries.setToolTipsVisible(True)
        self.names = self._switch(
            tr("Names"), tr("Names are written where they fit. Zoom in to see more.")
        )
        self.names.triggered.connect(lambda on: choose_for_charts(store, names=on))
        self.overlay = self._switch(tr("Lines to centres"), tr(ABOUT_LINES))
        self.selecting = self._switch(
            tr("Drag selects"), tr("Holding Shift while you drag selects rows too.")
        )
        self.options.entries.addSeparator()

        view, colour, across, up = (
            (layouts.named(each), 2) for each in (self.view, self.colour, self.across, self.up)
        )
        self._axes = layouts.holding(layouts.row(across, up, None))
        self._axes.hide()
        top = layouts.row(view, colour, None, self.options)
        layouts.column(top, self._axes, on=self, margins=layouts.FLUSH, gap=3)

    def show_choices(self, analysis: Analysis, plane: Plane) -> None:
        table, options = analysis.table, analysis.settings.charts
        self.overlay.setVisible(bool(analysis.curve))
        if self._shown == (wanted := (table, analysis.features, analysis.k > 1, options)):
            return
        self._shown, self._plane = wanted, plane
        views = {view: tr(_VIEWS[view]) for view in possible_views(analysis)}
        self.view.offer({**views, plane.view: tr(_VIEWS[plane.view])}, plane.view)
        columns = column_titles(table, colour_columns(table))
        self.colour.offer({None: tr("By group"), **columns}, chosen_colour_column(analysis))

        self.names.setChecked(options.names)
        self._axes.setVisible(plane.view is MapView.COLUMNS)
        if plane.view is MapView.COLUMNS:
            columns = column_titles(table, axis_columns(analysis))
            self.across.offer(columns, plane.across)
            self.up.offer({**columns, "": tr("Spread at random")}, plane.up)

    def _switch(self, text: str, tip: str) -> QAction:
        action = QAction(text, self, checkable=True, toolTip=rich(tip))
        self.options.entries.addAction(action)
        return action

    def _choose_axes(self, across: str, up: str) -> None:
        choose_for_charts(self._store, view=MapView.COLUMNS, across=across, up=up)
