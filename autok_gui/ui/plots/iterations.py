"""The two plots of a k-means run: the centres on their way, and the inertia falling."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg

from autok_gui.analysis.palette import OUTLIER_COLOUR, colour_of
from autok_gui.arrays import Floats
from autok_gui.charts.cloud import Bounds, make_cloud
from autok_gui.charts.colours import ACCENT
from autok_gui.charts.description import Axis, Line, LineChart, Look, Symbol, Tag
from autok_gui.charts.ticks import padded
from autok_gui.i18n import tr
from autok_gui.insight.playback import Playback, PlaybackFrame
from autok_gui.ui import theme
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


def inertia_chart(run: Playback, frame: int) -> LineChart:
    """Up to this frame, of which each iteration has two."""
    l1, last = np.array([each.l1 for each in run.frames[1:]]), run.frames[-1].iteration
    ticks = [(at, str(at)) for at in range(1, last + 1)]
    across = Axis(tr("Iteration"), ticks, span=padded(1, max(2, last)))
    up = Axis(tr("L1 (inertia)"), span=padded(0, l1.max()))
    line = Line("", ACCENT, 1 + np.arange(frame) / 2, l1[:frame], points=[Symbol.DISC] * frame)
    return LineChart(tr("Inertia by iteration"), "", across, up, [line])
