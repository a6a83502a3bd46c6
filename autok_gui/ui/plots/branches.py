"""The two parts of a dendrogram: its branches, and the strip of leaves under them."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QImage, QPainter, QPainterPath

from autok_gui.analysis.describing.cards import row_title
from autok_gui.analysis.palette import ink_on
from autok_gui.analysis.result import Analysis, Group
from autok_gui.arrays import Ints
from autok_gui.insight.pictures import picture_side, pictures
from autok_gui.methods.hierarchical.dendrogram import TreeLayout
from autok_gui.ui import theme
from autok_gui.ui.plots.thumbnail import thumbnail

# Lower merges than these are closer than a pixel, so they are drawn as solid blocks.
_MOST_MERGES = 1200
_STRIP_PIXELS = 15
_LEAST_PICTURE, _MOST_PICTURE = 10, 48
_MOST_NAME_PIXELS = 96


@dataclass(frozen=True, eq=False)
class CutTree:
    """The tree of an analysis, with the groups at its present cut."""

    analysis: Analysis
    layout: TreeLayout
    points: Ints  # the point at each place along the foot of the tree

    @cached_property
    def labels(self) -> Ints:
        return self.analysis.partition.labels[self.points]

    @cached_property
    def runs(self) -> list[tuple[int, int, Group]]:
        """Where each group starts and stops."""
        starts = [0, *(np.flatnonzero(np.diff(self.labels)) + 1).tolist()]
        stops = [*starts[1:], len(self.points)]
        groups = self.analysis.groups
        return [(a, b, groups[self.labels[a]]) for a, b in zip(starts, stops, strict=True)]


class Branches(pg.GraphicsObject):
    def __init__(self) -> None:
        super().__init__()
        self.strokes: dict[str, tuple[QPainterPath, list[QRectF]]] = {}  # by colour
        self._bounds, self._width = QRectF(), 1.0

    def show_tree(self, tree: CutTree, left: float, right: float) -> None:
        layout, count = tree.layout, len(tree.points)
        in_view = (layout.first < right) & (layout.first + layout.sizes > left)
        merges = np.flatnonzero(in_view[count:])[-_MOST_MERGES:]
        parents, children = np.repeat(merges + count, 2), layout.children[merges].ravel()
        undone = 2 * count - tree.analysis.k  # the first node that the cut undoes
        labels = np.where(children >= undone, -1, tree.labels[layout.first[children]])
        # A group's stem has its colour all the way up, but the bar that it hangs from has none.
        bar_labels = np.where(parents >= undone, -1, labels)
        folded = (children >= count) & (children < count + merges[0]) & in_view[children]
        colours = [group.colour for group in tree.analysis.groups] + [theme.current().muted]
        stems, bars = np.array(colours)[labels], np.array(colours)[bar_labels]
        x = layout.middles[np.column_stack([children, children, children, parents])]
        y = layout.heights[np.column_stack([children, parents, parents, parents])]
        self.strokes = {}
        for colour in np.union1d(stems, bars).tolist():
            blocks = [
                QRectF(layout.first[node], 0, layout.sizes[node], layout.heights[node])
                for node in children[(stems == colour) & folded]
            ]
            own = np.column_stack([stems, stems, bars, bars]) == colour
            self.strokes[colour] = pg.arrayToQPath(x[own], y[own], "pairs"), blocks
        self.prepareGeometryChange()
        top = float(layout.heights.max())
        self._bounds = QRectF(0, -top, count, 3 * top)
        self._width = 2 if right - left <= 120 else 1
        self.update()

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for colour, (path, blocks) in self.strokes.items():
            painter.setPen(pg.mkPen(colour, width=self._width))
            painter.drawPath(path)
            for block in blocks:
                painter.fillRect(block, QColor(colour))


class Leaves(pg.GraphicsWidget):
    """Each group's number on its colour, then pictures or names if there is room for them."""

    def __init__(self) -> None:
        super().__init__()
        self.setFlag(self.GraphicsItemFlag.ItemClipsToShape)
        self.names: list[str] = []
        self.thumbnails: list[QImage] = []
        self._runs: list[tuple[int, int, Group]] = []
        self._left, self._right = 0.0, 1.0

    def show_tree(self, tree: CutTree, left: float, right: float, width: float) -> None:
        analysis = tree.analysis
        self._runs, self._left, self._right = tree.runs, left, right
        rows = analysis.features.rows[tree.points[max(0, math.floor(left)) : math.ceil(right)]]
        pitch, columns = width / (right - left), analysis.features.recipe.columns
        metrics = QFontMetrics(self.font())
        self.names, self.thumbnails, room = [], [], 0.0
        if pitch >= _LEAST_PICTURE and picture_side(analysis.table, columns):
            self.thumbnails = [thumbnail(ink) for ink in pictures(analysis.table, columns, rows)]
            room = min(pitch, _MOST_PICTURE)
        elif pitch >= 0.8 * metrics.height():
            self.names = [
                metrics.elidedText(
                    row_title(analysis, row), Qt.TextElideMode.ElideMiddle, _MOST_NAME_PIXELS
                )
                for row in rows.tolist()
            ]
            room = max(map(metrics.horizontalAdvance, self.names))
        self.setFixedHeight(_STRIP_PIXELS + 5 + round(room))
        self.update()

    def paint(self, painter: QPainter, *_: object) -> None:
        pitch = self.size().width() / (self._right - self._left)
        painter.setFont(self.font())
        for start, stop, group in self._runs:
            area = QRectF((start - self._left) * pitch, 0, (stop - start) * pitch, _STRIP_PIXELS)
            area = area.intersected(self.rect())
            painter.fillRect(area, QColor(group.colour))
            if area.width() > painter.fontMetrics().horizontalAdvance(str(group.number)):
                painter.setPen(QColor(ink_on(group.colour)))
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter, str(group.number))
        first = (max(0, math.floor(self._left)) + 0.5 - self._left) * pitch
        top, side = _STRIP_PIXELS + 3, min(pitch, _MOST_PICTURE) - 2
        for place, image in enumerate(self.thumbnails):
            painter.drawImage(QRectF(first + place * pitch - side / 2, top, side, side), image)
        painter.setPen(QColor(theme.current().text))
        painter.rotate(-90)
        flags = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        for place, name in enumerate(self.names):
            middle = QPointF(-top, first + place * pitch)
            painter.drawText(
                QRectF(middle - QPointF(200, 20), middle + QPointF(0, 20)), flags, name
            )
