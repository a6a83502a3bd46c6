"""The Map tab: every row as a dot, coloured by its group."""

import numpy as np
from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QVBoxLayout

from autok_gui.analysis.map_axes import AxisSource, default_sources, possible_sources
from autok_gui.analysis.palette import OUTLIER_COLOUR
from autok_gui.analysis.result import Analysis
from autok_gui.arrays import Ints
from autok_gui.features.matrix import Features
from autok_gui.i18n import tr, trn
from autok_gui.methods.extras import CoreRows, Exemplars
from autok_gui.methods.results import OUTLIER
from autok_gui.plain_text import one_line
from autok_gui.ui import theme
from autok_gui.ui.plots.centres import Centres, Lines, overlay_switch
from autok_gui.ui.plots.dots import UNGROUPED_LOOKS, Look, Shape
from autok_gui.ui.plots.legend import Entry, Legend
from autok_gui.ui.plots.map_layout import MapLayout, lay_out
from autok_gui.ui.plots.raster import Box
from autok_gui.ui.plots.scatter import ScatterPlot
from autok_gui.ui.store import Store
from autok_gui.ui.text import ElidedLabel, button, label, rich, shortened
from autok_gui.ui.view import AnalysisView

_Subject = tuple[Features, tuple[AxisSource, AxisSource]]
_ROWS_PLACED_AT_ONCE = 5000
_MOST_LINES = 600
_MOST_HOVER_COLUMNS = 6


class MapView(AnalysisView):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        colours = theme.current()
        self.plot = ScatterPlot(self._describe)
        self.centres = Centres(self.plot)
        self.spokes = Lines(self.plot, colours.muted, 90)
        self.links = Lines(self.plot, colours.text, 170, width=1.5)
        self.links.setZValue(5)
        self.legend = Legend(self.plot, self._select_group)
        self.plot.view.boxed.connect(self._select_box)
        self.plot.clicked.connect(self._select_row)
        self.axis_lists = (self._axis_list(tr("Across")), self._axis_list(tr("Up")))
        self.selecting = QCheckBox(tr("Drag selects"))
        self.selecting.setToolTip(rich(tr("Holding Shift while you drag selects rows too.")))
        self.selecting.toggled.connect(self._switch_dragging)
        self.overlay = overlay_switch()
        self.overlay.toggled.connect(self._redraw)
        self.status = ElidedLabel(role="muted")
        self._arrange()

        self.layout_shown: MapLayout | None = None
        self._sources: list[AxisSource] = []
        self._chosen: tuple[AxisSource, AxisSource] | None = None
        self._columns: tuple[str, ...] = ()
        # What each step last worked from, so that it is not repeated.
        self._listed: Features | None = None
        self._asked: _Subject | None = None
        self._drawn: _Subject | None = None
        self._coloured: object = None

    def refresh(self, analysis: Analysis) -> None:
        table, features = analysis.table, analysis.features
        if self._listed is not features:
            self._list_sources(analysis)
        sources = self._chosen or default_sources(features)
        if self._drawn == (wanted := (features, sources)):
            self.lane.cancel()
            self._draw(analysis)
        elif table.row_count <= _ROWS_PLACED_AT_ONCE and features.points.shape[1] <= 100:
            self.lane.cancel()
            self._take(wanted, lay_out(table, features, sources))
        elif self._asked != wanted or not self.lane.busy:
            self._asked = wanted
            self.plot.setEnabled(False)
            self.status.setText(tr("Drawing…"))
            self.lane.run(
                lambda _: lay_out(table, features, sources), lambda made: self._take(wanted, made)
            )

    def show_selection(self) -> None:
        if self._current() and self.store.analysis:
            self.plot.dots.select(self.store.selection)
            self._show_status(self.store.analysis)

    def _axis_list(self, name: str) -> QComboBox:
        box = QComboBox()
        box.setAccessibleName(name)
        box.setSizeAdjustPolicy(box.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.setMinimumContentsLength(7)
        box.setMaximumWidth(200)
        box.setToolTip(
            rich(tr("The overview shows all the columns at once (principal components)."))
        )
        box.currentIndexChanged.connect(self._choose_axes)
        return box

    def _arrange(self) -> None:
        top, bottom = QHBoxLayout(), QHBoxLayout()
        for box in self.axis_lists:
            top.addWidget(label(box.accessibleName(), "muted"))
            top.addWidget(box, 2)
        top.addStretch(1)
        top.addWidget(self.overlay)
        bottom.addWidget(self.status, 1)
        bottom.addWidget(self.selecting)
        bottom.addWidget(button(tr("Reset view"), self.plot.show_all, "link"))
        column = QVBoxLayout(self)
        column.setContentsMargins(8, 5, 8, 3)
        column.setSpacing(0)
        column.addLayout(top)
        column.addWidget(self.plot, 1)
        column.addLayout(bottom)
        for row in (top, bottom):
            row.setSpacing(8)

    def _list_sources(self, analysis: Analysis) -> None:
        sources = possible_sources(analysis.table, analysis.features)
        columns = analysis.features.recipe.columns
        if self._sources != list(sources) or self._columns != columns:
            self._chosen = None
        self._listed, self._sources, self._columns = analysis.features, list(sources), columns
        chosen = self._chosen or default_sources(analysis.features)
        for box, source in zip(self.axis_lists, chosen, strict=True):
            with QSignalBlocker(box):
                box.clear()
                box.addItems([shortened(one_line(name), 60) for name in sources.values()])
                box.setCurrentIndex(self._sources.index(source))

    def _choose_axes(self) -> None:
        across, up = (self._sources[box.currentIndex()] for box in self.axis_lists)
        self._chosen = across, up
        self._redraw()

    def _redraw(self) -> None:
        if self.store.analysis:
            self.refresh(self.store.analysis)

    def _take(self, drawn: _Subject, layout: MapLayout) -> None:
        self._drawn, self.layout_shown = drawn, layout
        self.plot.dots.show_cloud(layout.cloud)
        self.plot.show_axes(layout.across, layout.up, layout.home)
        self._redraw()
        self.show_selection()

    def _current(self) -> MapLayout | None:
        """None while the picture is still that of other rows."""
        analysis = self.store.analysis
        up_to_date = analysis and self._drawn and self._drawn[0] is analysis.features
        return self.layout_shown if up_to_date else None

    def _draw(self, analysis: Analysis) -> None:
        layout, clustering = self.layout_shown, analysis.clustering
        assert layout
        self.plot.setEnabled(True)
        self.overlay.setVisible(bool(analysis.curve))
        self.legend.show_entries(_entries(analysis))
        self._show_status(analysis)
        overlay = self.overlay.isChecked() and bool(analysis.curve)
        if self._coloured == (wanted := (layout, clustering, analysis.groups, overlay)):
            return
        self._coloured = wanted
        self.plot.dots.colour(*_looks(analysis))
        exemplars = analysis.fitted.extra(Exemplars)
        if exemplars:
            centres = layout.places(analysis.features.rows[exemplars.points])
        else:
            centres = layout.centres(clustering.labels, analysis.k)
        on_centres = overlay or analysis.partition.model.by_centres
        self.centres.show_centres(
            centres if on_centres else layout.nearest_members(clustering.labels, centres),
            [(group.number, group.colour) for group in analysis.groups],
        )
        rows = layout.cloud.order[: _MOST_LINES if exemplars or overlay else 0]
        rows = rows[clustering.labels[rows] >= 0]
        self.spokes.join(layout.places(rows), centres[clustering.labels[rows]])
        self.links.join_all(centres if overlay else centres[:0])

    def _show_status(self, analysis: Analysis) -> None:
        assert self.layout_shown
        selection, beyond = self.store.selection, self.layout_shown.beyond
        missing = analysis.table.row_count - len(self.layout_shown.cloud.order)
        parts = [
            trn("{n} row selected.", "{n} rows selected.", len(selection))
            if selection is not None
            else "",
            trn("{n} row with blanks is not drawn.", "{n} rows with blanks are not drawn.", missing)
            if missing
            else "",
            trn("{n} extreme row lies further out.", "{n} extreme rows lie further out.", beyond)
            if beyond
            else "",
        ]
        hint = tr("Scroll to zoom, drag to move, point at a dot to see its row.")
        self.status.setText(" ".join(filter(None, parts)) or hint)

    def _describe(self, row: int) -> str:
        analysis, layout = self.store.analysis, self._current()
        if not (analysis and layout):
            return ""
        table, group = analysis.table, int(analysis.clustering.labels[row])
        if group >= 0:
            place = f"{analysis.groups[group].number} · {analysis.names_so_far()[group]}"
        else:
            place = tr("Outlier") if group == OUTLIER else tr("Not placed")
        on_axes = [axis.column.name for axis in (layout.across, layout.up) if axis.column]
        names = list(dict.fromkeys([*on_axes, *analysis.features.recipe.columns]))
        cells = [f"{name}: {table.text(row, name)}" for name in names[:_MOST_HOVER_COLUMNS]]
        lines = [tr("Row {name}", name=table.row_name(row)), place, *cells]
        return "\n".join(shortened(line, 60) for line in lines)

    def _switch_dragging(self, selects: bool) -> None:
        self.plot.view.drag_selects = selects

    def _select_box(self, box: Box) -> None:
        if layout := self._current():
            self.store.select(layout.cloud.within(box))

    def _select_row(self, row: int | None) -> None:
        if self._current():
            self.store.select(None if row is None else np.array([row]))

    def _select_group(self, group: int) -> None:
        if self._current() and self.store.analysis:
            self.store.select(self.store.analysis.clustering.rows_of(group))


def _looks(analysis: Analysis) -> tuple[Ints, list[Look]]:
    """A code for each row, and the looks."""
    codes, colours = analysis.clustering.labels, [group.colour for group in analysis.groups]
    looks = [Look(colour) for colour in colours]
    if core_rows := analysis.fitted.extra(CoreRows):
        core = np.zeros(len(codes), bool)
        core[analysis.features.rows] = core_rows.core
        codes = np.where(core | (codes < 0), codes, codes.astype(np.int32) + analysis.k)
        looks += [Look(colour, Shape.RING) for colour in colours]
    return codes, [*looks, *UNGROUPED_LOOKS]


def _entries(analysis: Analysis) -> list[Entry]:
    names = analysis.names_so_far()
    entries = [
        Entry(Look(group.colour), f"{group.number}  {names[group.label]}", group.label)
        for group in analysis.groups_in_order
    ]
    if not analysis.fitted.extra(CoreRows):
        return entries
    ink = theme.current().text
    return [
        Entry(Look(ink), tr("Core row")),
        Entry(Look(ink, Shape.RING), tr("Border row")),
        Entry(Look(OUTLIER_COLOUR, Shape.CROSS), tr("Outlier"), OUTLIER),
        *entries,
    ]
