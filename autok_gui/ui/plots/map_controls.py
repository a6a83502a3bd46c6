"""The choices above the map. They are settings, so they can be undone and are saved."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QVBoxLayout, QWidget

from autok_gui.analysis.chart_options import MapView
from autok_gui.analysis.result import Analysis
from autok_gui.charts.colouring import chosen_colour_column, colour_columns
from autok_gui.charts.map import has_names
from autok_gui.charts.map_axes import Plane, axis_columns, possible_views
from autok_gui.charts.wrapping import abridged
from autok_gui.i18n import mark, tr
from autok_gui.plain_text import one_line
from autok_gui.ui.fields import SwitchField
from autok_gui.ui.plots.centres import overlay_switch
from autok_gui.ui.store import Store
from autok_gui.ui.text import label, rich

_VIEWS = {
    MapView.OVERVIEW: mark("Overview"),
    MapView.SEPARATING: mark("Groups furthest apart"),
    MapView.NEIGHBOURS: mark("Neighbours (t-SNE)"),
    MapView.COLUMNS: mark("Two columns"),
}
_LONGEST_NAME = 70


def choose_for_charts(store: Store, **changes: Any) -> None:
    settings = store.settings
    store.change(replace(settings, charts=replace(settings.charts, **changes)))


class ListField(QComboBox):
    """A list whose entries change with the table. It reports only what the user does."""

    def __init__(self, name: str, chosen: Callable[[Any], None]) -> None:
        super().__init__()
        self._names: Mapping[Any, str] = {}
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(7)
        self.setMaximumWidth(200)
        self.view().setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.currentIndexChanged.connect(lambda position: chosen(list(self._names)[position]))

    def show_entries(self, names: Mapping[Any, str], current: object) -> None:
        with QSignalBlocker(self):
            if list(names.items()) != list(self._names.items()):
                self._names = names
                self.clear()
                self.addItems([abridged(one_line(name), _LONGEST_NAME) for name in names.values()])
                self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 30)
            self.setCurrentIndex(list(names).index(current))

    def add_to(self, row: QHBoxLayout) -> None:
        row.addWidget(label(self.accessibleName(), "muted"))
        row.addWidget(self, 20)


class MapControls(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._plane = Plane(MapView.OVERVIEW)
        self._shown: object = None
        self.view = ListField(tr("Show"), lambda view: choose_for_charts(store, view=view))
        self.view.setToolTip(
            rich(tr("The overview shows all the columns at once (principal components)."))
        )
        self.across = ListField(tr("Across"), lambda name: self._choose_axes(name, self._plane.up))
        self.up = ListField(tr("Up"), lambda name: self._choose_axes(self._plane.across, name))
        self.colour = ListField(tr("Colour"), lambda name: choose_for_charts(store, colour_by=name))
        self.names = SwitchField(tr("Names"), lambda on: choose_for_charts(store, names=on))
        self.names.setToolTip(rich(tr("Names are written where they fit. Zoom in to see more.")))
        self.overlay = overlay_switch()
        self._axes = QWidget()

        column, top, below = QVBoxLayout(self), QHBoxLayout(), QHBoxLayout(self._axes)
        for row, fields in ((top, (self.view, self.colour)), (below, (self.across, self.up))):
            for field in fields:
                field.add_to(row)
            row.addStretch(1)
            row.setSpacing(6)
        top.addWidget(self.names)
        top.addWidget(self.overlay)
        column.addLayout(top)
        column.addWidget(self._axes)
        self._axes.hide()
        column.setSpacing(3)
        for layout in (column, below):
            layout.setContentsMargins(0, 0, 0, 0)

    def show_choices(self, analysis: Analysis, plane: Plane) -> None:
        table, options = analysis.table, analysis.settings.charts
        self.overlay.setVisible(bool(analysis.curve))
        if self._shown == (wanted := (table, analysis.features, analysis.k > 1, options)):
            return
        self._shown, self._plane = wanted, plane
        views = {view: tr(_VIEWS[view]) for view in possible_views(analysis)}
        self.view.show_entries({**views, plane.view: tr(_VIEWS[plane.view])}, plane.view)
        columns = {name: table.title(name) for name in colour_columns(table)}
        self.colour.show_entries({None: tr("By group"), **columns}, chosen_colour_column(analysis))
        self.names.setVisible(has_names(table))
        self.names.show_value(options.names)
        self._axes.setVisible(plane.view is MapView.COLUMNS)
        if plane.view is MapView.COLUMNS:
            columns = {name: table.title(name) for name in axis_columns(analysis)}
            self.across.show_entries(columns, plane.across)
            self.up.show_entries({**columns, "": tr("Spread at random")}, plane.up)

    def _choose_axes(self, across: str, up: str) -> None:
        choose_for_charts(self._store, view=MapView.COLUMNS, across=across, up=up)
