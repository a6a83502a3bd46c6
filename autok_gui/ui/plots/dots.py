"""A scatter of any size: markers while few are in view, and otherwise one image."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QBrush, QColor, QPen

from autok_gui.arrays import Floats, Ints
from autok_gui.charts.cloud import Bounds, Cloud
from autok_gui.charts.description import Look, Symbol
from autok_gui.charts.map import MOST_INSISTED
from autok_gui.ui import theme
from autok_gui.ui.plots.base import Plot
from autok_gui.ui.plots.raster import NOTHING, Raster

MOST_MARKERS = 2500
_MOST_RAISED = 500  # a selection this small gets markers, even over an image
_HOVER_PIXELS = 7
_FADED = 45  # opacity, of 255, of what is not selected
_DIMMED = 150  # the same around a single row, whose neighbours are the point of selecting it
_SMALL_SHARE = 0.01
# Opacity by how many dots cover a pixel: a lone one is plain to see, and crowds are denser.
_OPACITY = np.minimum(255, 165 + 15 * np.log2(np.maximum(np.arange(65), 1))).astype(np.uint8)


class Dots(pg.ItemGroup):
    """Adds itself to `plot`, which must set its own range.

    Call `show_cloud(make_cloud(x, y))`, then `colour`. Positions are those of `x` and `y`.
    """

    def __init__(self, plot: Plot, marker_size: float = 8) -> None:
        super().__init__()
        self._view, self._marker_size = plot.getViewBox(), marker_size
        self.image = pg.ImageItem(axisOrder="row-major")
        self.markers = pg.ScatterPlotItem()
        self.addItem(self.image)
        self.addItem(self.markers)
        self._view.addItem(self, ignoreBounds=True)
        self._cloud: Cloud | None = None
        self._raster: Raster | None = None
        self._shown_positions: Ints | None = None
        self._opacity: Ints = np.arange(0)
        self._codes: Ints = np.arange(0)
        self._looks: Sequence[Look] = ()
        self._rare: Ints = np.arange(0)
        self._selected: Ints | None = None
        self._styles: dict[tuple[Look, int, bool], tuple[str, QPen, QBrush]] = {}
        self._sharpness, self._stale = 1, False
        self._view.sigRangeChanged.connect(self._moved)
        self._view.sigResized.connect(self._moved)
        plot.scene().sigPrepareForPaint.connect(self._draw)

    def show_cloud(self, cloud: Cloud) -> None:
        self._cloud, self._looks, self._selected = cloud, (), None
        self._moved()

    def colour(self, codes: Ints, looks: Sequence[Look]) -> None:
        """Point i gets `looks[codes[i]]`. A negative code counts from the end, as in Python."""
        assert self._cloud
        self._codes, self._looks, self._rare = codes, looks, np.arange(0)
        if len(self._cloud.order) > MOST_MARKERS:
            sample = codes.take(self._cloud.order[:20_000]).astype(np.intp) % len(looks)
            is_rare = np.bincount(sample, minlength=len(looks)) < _SMALL_SHARE * len(sample)
            if is_rare[np.arange(int(codes.min()), int(codes.max()) + 1)].any():
                self._rare = self._cloud.points_of(np.flatnonzero(is_rare.take(codes)))
        self._outdate()

    def select(self, positions: Ints | None) -> None:
        if self._cloud and not (positions is None and self._selected is None):
            self._selected = None if positions is None else self._cloud.points_of(positions)
            self._outdate()

    def position_at(self, place: QPointF) -> int | None:
        """The point nearest to `place`, in the axes' units, if one is within a few pixels."""
        if not self._cloud:
            return None
        across, up = self._view.viewPixelSize()
        x, y = place.x() - self._cloud.origin[0], place.y() - self._cloud.origin[1]
        near = np.flatnonzero(np.abs(self._cloud.x - np.float32(x)) <= _HOVER_PIXELS * across)
        gaps = np.hypot((self._cloud.x[near] - x) / across, (self._cloud.y[near] - y) / up)
        if gaps.min(initial=np.inf) > _HOVER_PIXELS:
            return None
        return int(self._cloud.order[near[gaps.argmin()]])

    def in_view(self) -> tuple[Ints | None, Floats]:
        """The positions and places of the points drawn. Of a crowd, only some of the places."""
        self._draw()
        if not (self._cloud and self._raster):
            return None, np.empty((0, 2))
        if self._raster.visible_count > MOST_MARKERS:
            return None, self._cloud.places(slice(MOST_MARKERS))
        points = self._raster.visible()
        return np.sort(self._cloud.order[points]), self._cloud.places(points)

    def setExportMode(self, export: bool, opts: object = None) -> None:
        self._sharpness = 2 if export else 1
        self._moved()

    @property
    def _backdrop(self) -> int:
        return _DIMMED if self._selected is not None and len(self._selected) == 1 else _FADED

    def _moved(self) -> None:
        self._raster = self._shown_positions = None
        self._outdate()

    def _outdate(self) -> None:
        self._stale = True
        self._view.update()

    def _draw(self) -> None:
        if not (self._stale and self._cloud and self._looks):
            return
        self._stale = False
        (left, right), (bottom, top) = self._view.viewRange()
        if self._raster is None:
            size = (self._view.size() * self._sharpness).toSize()
            box = Bounds(left, right, bottom, top)
            self._raster = Raster(self._cloud, box, max(1, size.width()), max(1, size.height()))
        few = self._raster.visible_count <= MOST_MARKERS
        self.image.setVisible(not few)
        if few:
            self._draw_markers(self._cloud, self._raster.visible())
            return
        selected = np.arange(0) if self._selected is None else self._selected
        self._draw_markers(self._cloud, selected[: 0 if len(selected) > _MOST_RAISED else None])
        self.image.setImage(self._pixels(self._cloud, self._raster), autoLevels=False)
        self.image.setRect(QRectF(left, bottom, right - left, top - bottom))

    def _draw_markers(self, cloud: Cloud, points: Ints) -> None:
        size = self._marker_size * (1 if len(points) <= 600 else 0.75)
        opacity = np.full(len(points), 215)
        stressed = np.zeros(len(points), bool)
        if self._selected is not None and len(points):
            stressed = np.isin(points, self._selected, kind="table")
            on_top = np.argsort(stressed, kind="stable")
            points, stressed = points[on_top], stressed[on_top]
            opacity = np.where(stressed, 255, self._backdrop)
            stressed &= len(self._selected) <= MOST_INSISTED
        if not len(points):
            self.markers.clear()
            return
        traits = np.column_stack([self._codes[cloud.order[points]], opacity, stressed])
        kinds, kind_of = np.unique(traits, axis=0, return_inverse=True)
        styles = [self._style(self._looks[code], *rest) for code, *rest in kinds.tolist()]
        symbols, pens, brushes = np.array(styles, object)[kind_of.ravel()].T
        sizes = size + 4 * (stressed | (symbols == "x"))
        places = cloud.places(points)
        self.markers.setData(pos=places, size=sizes, symbol=symbols, pen=pens, brush=brushes)

    def _style(self, look: Look, opacity: int, ringed: bool) -> tuple[str, QPen, QBrush]:
        # pyqtgraph is quick only when markers share the very same pen and brush objects.
        if (key := (look, opacity, ringed)) not in self._styles:
            colour = QColor(look.colour)
            colour.setAlpha(opacity)
            hollow = look.symbol is Symbol.RING
            outline = theme.current().text if ringed else colour if hollow else None
            self._styles[key] = (
                "x" if look.symbol is Symbol.CROSS else "o",
                pg.mkPen(outline, width=1.5),
                pg.mkBrush(None if hollow else colour),
            )
        return self._styles[key]

    def _pixels(self, cloud: Cloud, raster: Raster) -> Ints:
        """Red, green, blue and opacity."""
        count = raster.visible_count
        radius = self._sharpness * (2.3 if count < 15_000 else 1.5 if count < 150_000 else 1.0)
        if self._shown_positions is None:
            points = raster.uppermost(radius)
            self._shown_positions = cloud.order.take(points).astype(np.intp)
            self._opacity = _OPACITY.take(raster.crowding(radius), mode="clip")
            self._opacity[points == NOTHING] = 0
        positions, opacity = self._shown_positions, self._opacity
        # Small groups would be lost under large ones, so they are drawn on top.
        raised = self._rare if self._selected is None else self._selected
        if self._selected is not None:
            opacity = np.minimum(opacity, self._backdrop)
        if len(raised):
            above = raster.uppermost(radius, raised)
            covered = above != NOTHING
            positions, opacity = positions.copy(), opacity | covered * np.uint8(255)
            positions[covered] = cloud.order.take(above[covered])
        palette = np.array([_image_colour(look) for look in self._looks], np.uint8).view(np.uint32)
        pixels: Ints = palette.take(self._codes.take(positions))[..., None].view(np.uint8)
        pixels[..., 3] = opacity
        return pixels


def _image_colour(look: Look) -> list[int]:
    """A dot of a few pixels cannot be hollow, so a ring is pale instead."""
    colour = np.frombuffer(bytes.fromhex(look.colour[1:]), np.uint8)
    surface = np.frombuffer(bytes.fromhex(theme.current().surface[1:]), np.uint8)
    return [*(colour // 2 + surface // 2 if look.symbol is Symbol.RING else colour).tolist(), 255]
