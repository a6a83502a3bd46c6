"""What is drawn over a scatter: the groups' numbers and outlines, and lines to their centres."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from autok_gui.analysis.palette import ink_on
from autok_gui.arrays import Floats
from autok_gui.charts.description import Line, Tag
from autok_gui.charts.name_places import places_of
from autok_gui.i18n import mark
from autok_gui.ui import theme
from autok_gui.ui.plots.base import Plot
from autok_gui.ui.plots.overlay import Overlay

ABOUT_LINES = mark("Thin lines join rows to their centre (L1). Thick lines join centres (L2).")
_MOST_PAIRED = 30
_NUDGES = 3


class Centres(Overlay):
    def __init__(self, plot: Plot) -> None:
        super().__init__(plot, height=10)
        self.badges: Sequence[Tag] = ()

    @property
    def places(self) -> Floats:
        return places_of(self.badges)

    def show_badges(self, badges: Sequence[Tag]) -> None:
        """One whose place is NaN is skipped."""
        self.badges = badges
        self.update()

    def paint_pixels(self, painter: QPainter) -> None:
        colours = theme.current()
        radius = 10 if len(self.badges) <= 25 else 8
        font = painter.font()
        font.setBold(True)
        font.setPixelSize(radius + 1)
        painter.setFont(font)
        for badge, (x, y) in zip(
            self.badges, _apart(self.pixels(self.places), 1.5 * radius).tolist(), strict=True
        ):
            if 0 <= x <= self.view.width() and 0 <= y <= self.view.height():
                area = QRectF(x - radius, y - radius, 2 * radius, 2 * radius)
                painter.setBrush(QColor(badge.colour))
                for outline, width in ((colours.surface, 5), (colours.text, 1.5)):
                    painter.setPen(pg.mkPen(outline, width=width, cosmetic=False))
                    painter.drawEllipse(area)
                painter.setPen(QColor(ink_on(badge.colour)))
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter, badge.text)


def _apart(places: Floats, gap: float) -> Floats:
    """Nudged by a few pixels, so that no group's number hides another's."""
    for _ in range(_NUDGES):
        ways = places[:, None] - places[None]
        lengths = np.hypot(ways[..., 0], ways[..., 1])
        overlaps = np.where((lengths > 0) & (lengths < gap), gap / np.maximum(lengths, 1e-9) - 1, 0)
        places = places + (np.nan_to_num(ways) * overlaps[..., None]).sum(axis=1) / 2
    return places


class Outlines(Overlay):
    def __init__(self, plot: Plot) -> None:
        super().__init__(plot, height=4)
        self.lines: Sequence[Line] = ()

    def show_lines(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        self.update()

    def paint_pixels(self, painter: QPainter) -> None:
        for line in self.lines:
            painter.setPen(pg.mkPen(line.colour, width=2))
            painter.drawPath(pg.arrayToQPath(*self.pixels(np.c_[line.x, line.y]).T))


class Lines(pg.PlotCurveItem):
    """Separate straight lines, under the dots unless raised. Adds itself to `plot`."""

    def __init__(self, plot: Plot, colour: str, opacity: int, width: float = 1) -> None:
        faint = QColor(colour)
        faint.setAlpha(opacity)
        super().__init__(pen=pg.mkPen(faint, width=width), antialias=True)
        self.setSegmentedLineMode("on")
        self.setZValue(-1)
        plot.getViewBox().addItem(self, ignoreBounds=True)

    def join(self, starts: Floats, ends: Floats) -> None:
        pairs = np.stack([starts, ends], axis=1)
        x, y = pairs[np.isfinite(pairs).all(axis=(1, 2))].reshape(-1, 2).T
        self.setData(x, y, connect="pairs")

    def join_all(self, places: Floats) -> None:
        first, second = np.triu_indices(min(len(places), _MOST_PAIRED), 1)
        self.join(places[first], places[second])
