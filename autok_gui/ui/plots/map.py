"""The Map tab: every row as a dot."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGraphicsPathItem

from autok_gui.analysis.chart_options import MapView
from autok_gui.analysis.result import Analysis
from autok_gui.arrays import Ints
from autok_gui.charts.cloud import Bounds
from autok_gui.charts.colouring import (
    Colouring,
    by_column,
    by_group,
    chosen_colour_column,
    mark_keys,
)
from autok_gui.charts.description import Legend, Names
from autok_gui.charts.map import Focus, badges, group_names, map_chart, row_names
from autok_gui.charts.map_axes import Plane, caveat, chosen_plane
from autok_gui.charts.map_geography import borders
from autok_gui.charts.map_layout import MapLayout, lay_out
from autok_gui.charts.outlines import group_outlines
from autok_gui.i18n import mark, percent, tr
from autok_gui.methods.extras import Exemplars
from autok_gui.notices import Message, UserError
from autok_gui.progress import Progress
from autok_gui.ui import layouts, theme
from autok_gui.ui.plots.centres import Centres, Lines, Outlines
from autok_gui.ui.plots.dots import Dots
from autok_gui.ui.plots.hover import row_tip
from autok_gui.ui.plots.legend import LegendPanel
from autok_gui.ui.plots.map_controls import MapControls, choose_for_charts
from autok_gui.ui.plots.names import NameLayer
from autok_gui.ui.plots.picture import ChartPicture, Describe, for_others
from autok_gui.ui.plots.zooming import ZoomingPlot
from autok_gui.ui.store import Store
from autok_gui.ui.text import button, label, rich
from autok_gui.ui.view import AnalysisView

_ROWS_PLACED_AT_ONCE, _COLUMNS_PLACED_AT_ONCE = 5000, 100
_MOST_LINES = 600
_MOST_HOVER_COLUMNS = 6


@dataclass(frozen=True)
class _Subject:
    """What the slow part of the map is worked out from."""

    rows: tuple[object, ...]
    plane: Plane
    groups: object  # None unless the plane depends on them
    colour_by: str | None

    @classmethod
    def of(cls, analysis: Analysis) -> "_Subject":
        plane = chosen_plane(analysis)
        groups = analysis.clustering if plane.view is MapView.SEPARATING else None
        return cls(
            (analysis.table, analysis.features), plane, groups, chosen_colour_column(analysis)
        )

    def lies_like(self, other: "_Subject") -> bool:
        return (self.rows, self.plane, self.groups) == (other.rows, other.plane, other.groups)


class MapTab(AnalysisView):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        colours = theme.current()
        self.plot = ZoomingPlot(tr("Map"), self._describe)
        self.dots = Dots(self.plot)
        self.picture = self.plot.picture = ChartPicture(self.plot, store.jobs, self._for_paper)
        self.centres, self.outlines = Centres(self.plot), Outlines(self.plot)
        self.name_layer = NameLayer(self.plot, self.dots, self.centres, self._names_among)
        self.spokes = Lines(self.plot, colours.muted, 90)
        self.links = Lines(self.plot, colours.text, 170, width=1.5)
        self.links.setZValue(5)
        self.borders = QGraphicsPathItem()
        self.borders.setPen(pg.mkPen(colours.muted + "80"))
        self.borders.setZValue(-2)
        self.plot.view.addItem(self.borders, ignoreBounds=True)
        self.legend = LegendPanel(self.plot)
        self.plot.view.boxed.connect(self._select_box)
        self.plot.clicked.connect(self._select_row)
        self.controls = MapControls(store)
        self.controls.overlay.toggled.connect(self.refresh_now)
        self.caveat, self.status = label(role="muted", wrap=True), label(role="muted", wrap=True)
        self.stop = button(tr("Cancel"), self._stop, "link")
        self.keep = button(tr("Keep only these"), store.keep_selected, "link")
        self.keep.setToolTip(rich(tr("Find the groups again among the selected dots alone.")))
        self.controls.selecting.toggled.connect(self._switch_dragging)
        self.controls.options.entries.addAction(tr("Reset view"), self.plot.show_all)
        self.picture.add_to(self.controls.options.entries)
        self.lane.progressed.connect(self._show_progress)
        bottom = layouts.row((self.status, 1), self.stop, self.keep)
        bottom.addStrut(self.keep.sizeHint().height())
        parts = self.controls, self.caveat, (self.plot, 1), bottom
        layouts.column(*parts, on=self, margins=(8, 5, 8, 1), gap=0)
        for occasional in (self.stop, self.keep, self.caveat):
            occasional.hide()

        self.layout_shown: MapLayout | None = None
        self._of_column: Colouring | None = None
        self._alike: Sequence[int] = ()
        # What each step last worked from, so that it is not repeated.
        self._asked: _Subject | None = None
        self._drawn: _Subject | None = None
        self._coloured: object = None

    def refresh(self, analysis: Analysis) -> None:
        wanted = _Subject.of(analysis)
        self.controls.show_choices(analysis, wanted.plane)
        if self._drawn == wanted:
            self.lane.cancel()
            self._draw(analysis)
            return
        layout = self.layout_shown if self._drawn and self._drawn.lies_like(wanted) else None

        def work(progress: Progress) -> tuple[MapLayout, Colouring | None]:
            colouring = by_column(analysis.table, wanted.colour_by) if wanted.colour_by else None
            return layout or lay_out(analysis, wanted.plane, progress), colouring

        is_embedding = wanted.plane.view is MapView.NEIGHBOURS and not layout
        # A first drawing may have to import scikit-learn, so only a redrawing is done on the spot.
        is_redrawing = self._drawn and self._drawn.plane == wanted.plane and not is_embedding
        if _is_small(analysis) and (layout or is_redrawing or wanted.plane.across):
            self.lane.cancel()
            self._take(wanted, work(Progress()))
        elif self._asked != wanted or not self.lane.busy:
            self._asked = wanted
            self.plot.setEnabled(False)
            self.stop.setVisible(is_embedding)
            self.status.setText(tr("Drawing…"))
            self.lane.run(work, partial(self._take, wanted), self._fail)

    def forget(self) -> None:
        with QSignalBlocker(self.controls.overlay):
            self.controls.overlay.setChecked(False)
        self.controls.selecting.setChecked(False)

    def show_selection(self) -> None:
        selection = self.store.selection
        if (layout := self._current()) and self.store.analysis:
            self.dots.select(selection)
            self.name_layer.outdate()
            if selection is not None and len(selection) == 1:
                self.plot.reveal(*layout.places(selection)[0])
            self._show_status(self.store.analysis)

    def show_alike(self, rows: Sequence[int]) -> None:
        """Name these, the rows most like the selected one."""
        self._alike = rows
        self.name_layer.outdate()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.stop.isVisible():
            self._stop()
        else:
            super().keyPressEvent(event)

    def _take(self, drawn: _Subject, made: tuple[MapLayout, Colouring | None]) -> None:
        self._drawn, (layout, self._of_column) = drawn, made
        if layout is not self.layout_shown:
            self.layout_shown = layout
            self.dots.show_cloud(layout.cloud)
            self.plot.show_axes(layout.across.axis, layout.up.axis)
            self.plot.setAspectLocked(bool(layout.aspect), 1 / (layout.aspect or 1))
            self.plot.set_home(layout.home)
            outline = borders(layout.home, margin=2) if layout.aspect else np.empty((0, 2))
            self.borders.setPath(pg.arrayToQPath(*outline.T, connect="finite"))
            self.controls.view.setToolTip(rich(layout.method))
            self.caveat.setText(caveat(layout.plane.view))
            self.caveat.setVisible(bool(self.caveat.text()))
        if self._of_column:
            self.dots.colour(self._of_column.codes, self._of_column.looks)
        self.refresh_now()
        self.show_selection()

    def _stop(self) -> None:
        earlier = self._drawn.plane.view if self._drawn else None
        choose_for_charts(self.store, view=None if earlier is MapView.NEIGHBOURS else earlier)

    def _fail(self, problem: UserError) -> None:
        self.status.setText(str(problem))

    def _show_progress(self, fraction: float, activity: Message) -> None:
        self.status.setText(f"{activity}… {percent(round(fraction, 2))}")

    def _current(self) -> MapLayout | None:
        """None while the picture is still that of other rows."""
        analysis = self.store.analysis
        up_to_date = analysis and self._drawn and analysis.features in self._drawn.rows
        return self.layout_shown if up_to_date else None

    def _draw(self, analysis: Analysis) -> None:
        layout, clustering, of_column = self.layout_shown, analysis.clustering, self._of_column
        assert layout
        self.plot.setEnabled(True)
        self.stop.hide()
        # The cards beside the map are the legend for the groups' colours.
        marks = Legend("", mark_keys(analysis))
        self.legend.show_legends([of_column.legend if of_column else marks])
        self.name_layer.outdate()
        self._show_status(analysis)
        overlay = self.controls.overlay.isChecked() and bool(analysis.curve)
        if self._coloured == (wanted := (layout, of_column, clustering, analysis.groups, overlay)):
            return
        self._coloured, centres = wanted, layout.centres(analysis)
        if of_column is None:
            colouring = by_group(analysis)
            self.dots.colour(colouring.codes, colouring.looks)
        self.outlines.show_lines(group_outlines(analysis, layout) if of_column else ())
        places = centres if overlay else layout.badge_places(analysis, centres)
        self.centres.show_badges(badges(analysis, places))
        has_spokes = overlay or analysis.fitted.extra(Exemplars)
        rows = layout.cloud.order[: _MOST_LINES if has_spokes else 0]
        rows = rows[clustering.labels[rows] >= 0]
        self.spokes.join(layout.places(rows), centres[clustering.labels[rows]])
        self.links.join_all(centres if overlay else centres[:0])
        if self.isVisible():  # left until the paint, drawing the dots would ask for a second one
            self.plot.scene().prepareForPaint()

    def _focus(self) -> Focus:
        return Focus(self.store.selection, self._alike, self.plot.box)

    def _names_among(self, in_view: Ints | None) -> Names:
        analysis, layout = self.store.analysis, self._current()
        if not (analysis and layout):
            return Names()
        of_rows = row_names(analysis, layout, in_view, self._focus())
        if of_rows.tags or not analysis.settings.charts.names:
            return of_rows
        return group_names(analysis, self.centres.badges)

    def _for_paper(self) -> Describe | None:
        if (analysis := self.store.analysis) is None:
            return None
        focus = self._focus() if self._drawn == _Subject.of(analysis) else None
        return for_others(
            self.store, lambda shared, names, job: map_chart(shared, job, names=names, focus=focus)
        )

    def _show_status(self, analysis: Analysis) -> None:
        assert self.layout_shown
        selection = self.store.selection
        self.keep.setVisible(selection is not None and len(selection) > 1)
        self.status.setText(_status(analysis, self.layout_shown, selection))

    def _describe(self, place: QPointF) -> str:
        analysis, layout, row = self.store.analysis, self._current(), self.dots.position_at(place)
        if not (analysis and layout and self._drawn) or row is None:
            return ""
        plane = layout.plane
        wanted = [self._drawn.colour_by, plane.across, plane.up, *analysis.features.recipe.columns]
        names = list(dict.fromkeys(filter(None, wanted)))[:_MOST_HOVER_COLUMNS]
        return row_tip(analysis, row, names)

    def _switch_dragging(self, selects: bool) -> None:
        self.plot.view.drag_selects = selects

    def _select_box(self, box: Bounds) -> None:
        if layout := self._current():
            self.store.select(layout.cloud.within(box))

    def _select_row(self, place: QPointF) -> None:
        if self._current():
            row = self.dots.position_at(place)
            self.store.select(None if row is None else np.array([row]))


def _is_small(analysis: Analysis) -> bool:
    width = analysis.features.points.shape[1]
    return analysis.table.row_count <= _ROWS_PLACED_AT_ONCE and width <= _COLUMNS_PLACED_AT_ONCE


def _status(analysis: Analysis, layout: MapLayout, selection: Ints | None) -> str:
    count = analysis.units.noun.count
    if selection is not None:
        if len(selection) == 1 and not np.isfinite(layout.places(selection)).all():
            return tr("The selected one has no place in this view.")
        return tr("{units} selected.", units=count(len(selection)))
    rows, drawn, parts = analysis.table.row_count, len(layout.cloud.order), []
    is_sample = analysis.provisional and analysis.features.recipe.is_text
    if drawn < rows and (is_sample or layout.plane.view is MapView.NEIGHBOURS):
        parts.append(tr("{dots} of all {rows} are drawn.", dots=drawn, rows=rows))
    elif missing := rows - drawn:
        template = mark("Not drawn, for blanks: {units}.")
        if analysis.features.recipe.is_text:
            template = mark("Not drawn, having no theme: {units}.")
        parts.append(tr(template, units=count(missing)))
    if far := layout.beyond:
        parts.append(tr("Further out: {units}.", units=count(far)))
    return " ".join(parts) or tr("Scroll to zoom. Click a dot to learn about it.")
