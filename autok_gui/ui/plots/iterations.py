"""The two plots of a k-means run: the centres on their way, and the inertia falling."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt

from autok_gui.analysis.palette import OUTLIER_COLOUR, colour_of
from autok_gui.arrays import Floats
from autok_gui.charts.cloud import Bounds, make_cloud
from autok_gui.charts.description import Axis, Look, Tag
from autok_gui.i18n import tr
from autok_gui.insight.playback import Playback, PlaybackFrame
from autok_gui.ui import theme
from autok_gui.ui.plots.base import Plot
from autok_gui.ui.plots.centres import Lines
from autok_gui.ui.plots.small_map import SmallMap

_MOST_SPOKES = 600


class StepMap(SmallMap):
    def __init__(self) -> None:
        super().__init__(tr("K-means step by step"), marker_size=9)
        colours = theme.current()
        self.setAspectLocked(True)  # or the nearest centre would not look nearest
        self.spokes = Lines(self, colours.muted, 110)
        self.links = Lines(self, colours.text, 170, width=2)
        self.paths = Lines(self, colours.bad, 255, width=2)
        self.stops = pg.ScatterPlotItem(size=6, pen=None, brush=colours.bad)
        self.addItem(self.stops, ignoreBounds=True)
        for above_dots in (self.links, self.paths, self.stops):
            above_dots.setZValue(5)
        self._places: Floats = np.empty((0, 2))

    def show_run(self, run: Playback, sources: Sequence[str]) -> None:
        """`sources` names the column behind each dimension."""
        x, y = run.places.T
        self._places = run.places
        self.show_cloud(make_cloud(x, y), Bounds(x.min(), x.max(), y.min(), y.max()))
        titles = [tr("Overview {n}", n=n) for n in (1, 2)] if len(sources) > 2 else [*sources, ""]
        self.show_axes(Axis(titles[0], ticks=()), Axis(titles[1], ticks=()))

    def show_frame(self, frame: PlaybackFrame, *, overlay: bool) -> None:
        centres = frame.paths[-1]
        badges = [Tag(x, y, str(n), colour_of(n)) for n, (x, y) in enumerate(centres.tolist(), 1)]
        self.dots.colour(frame.labels, [*(Look(b.colour) for b in badges), Look(OUTLIER_COLOUR)])
        self.centres.show_badges(badges)
        earlier = frame.paths[:-1].reshape(-1, 2)
        self.paths.join(earlier, frame.paths[1:].reshape(-1, 2))
        self.stops.setData(*earlier.T)
        joined = np.flatnonzero((frame.labels >= 0) & overlay)
        joined = joined[:: len(joined) // _MOST_SPOKES + 1]
        self.spokes.join(self._places[joined], centres[frame.labels[joined]])
        self.links.join_all(centres if overlay else centres[:0])


class InertiaPlot(Plot):
    def __init__(self) -> None:
        super().__init__(tr("Inertia by iteration"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMouseEnabled(x=False, y=False)
        accent = theme.current().accent
        self.line = self.plot(
            pen=pg.mkPen(accent, width=2), symbolSize=5, symbolBrush=accent, symbolPen=None
        )
        self._l1: list[float] = []

    def show_run(self, run: Playback) -> None:
        self._l1 = [frame.l1 for frame in run.frames[1:]]
        last = run.frames[-1].iteration
        ticks = [(at, str(at)) for at in range(1, last + 1)]
        self.show_axes(Axis(tr("Iteration"), ticks), Axis(tr("L1 (inertia)")))
        self.setRange(xRange=(1, max(2, last)), yRange=(0, max(self._l1) or 1), padding=0.06)

    def show_until(self, frame: int) -> None:
        """Each iteration has two frames."""
        shown = self._l1[:frame]
        self.line.setData(1 + np.arange(len(shown)) / 2, shown)
