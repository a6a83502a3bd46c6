"""The Tree tab: the dendrogram, with a cut that can be dragged."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QWheelEvent

from autok_gui.analysis.result import Analysis
from autok_gui.charts.description import Axis
from autok_gui.i18n import tr
from autok_gui.methods.extras import Tree
from autok_gui.methods.hierarchical.dendrogram import lay_out
from autok_gui.ui.layouts import column, row
from autok_gui.ui.plots.branches import Branches, CutTree, Leaves
from autok_gui.ui.plots.level import LevelPlot
from autok_gui.ui.store import Store
from autok_gui.ui.text import ElidedLabel, button
from autok_gui.ui.view import AnalysisView

_FEWEST_IN_VIEW = 10
_ZOOM_KEYS = {Qt.Key.Key_Plus: 0.5, Qt.Key.Key_Equal: 0.5, Qt.Key.Key_Minus: 2.0}
_PAN_KEYS = {Qt.Key.Key_Left: -0.25, Qt.Key.Key_Right: 0.25}


class TreePlot(LevelPlot):
    """Zooms sideways, and fits its height to the branches in view."""

    def __init__(self) -> None:
        super().__init__(tr("Tree of groups"))
        self.setAccessibleDescription(
            tr("Up and down move the cut. Plus and minus zoom, and left and right move along.")
        )
        self.tree: CutTree | None = None
        self.branches, self.leaves = Branches(), Leaves()
        self.addItem(self.branches, ignoreBounds=True)
        self.hideAxis("bottom")
        self.show_axes(Axis(), Axis(tr("Distance at which rows merge")))
        self.getPlotItem().layout.addItem(self.leaves, 4, 1)
        self.getViewBox().sigXRangeChanged.connect(self._draw)
        self.getViewBox().sigResized.connect(self._draw)

    @property
    def zoomed(self) -> bool:
        left, right = self.getViewBox().viewRange()[0]
        return bool(self.tree and right - left < len(self.tree.points) - 1e-6)

    def show_tree(self, tree: CutTree) -> None:
        before, self.tree = self.tree, tree
        if before is None or before.layout is not tree.layout:
            count = len(tree.points)
            self.setLimits(xMin=0, xMax=count, minXRange=min(count, _FEWEST_IN_VIEW))
            self.zoom_out()
        self._draw()

    def zoom_out(self) -> None:
        if self.tree:
            self.setXRange(0, len(self.tree.points), padding=0)

    def wheelEvent(self, event: QWheelEvent) -> None:
        view = self.getViewBox()
        under_mouse = view.mapSceneToView(event.position())
        view.scaleBy(x=0.7 ** (event.angleDelta().y() / 120), center=under_mouse)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, view = Qt.Key(event.key()), self.getViewBox()
        if key in _ZOOM_KEYS:
            view.scaleBy(x=_ZOOM_KEYS[key])
        elif key in _PAN_KEYS:
            view.translateBy(x=_PAN_KEYS[key] * view.viewRect().width())
        elif key == Qt.Key.Key_Home:
            self.zoom_out()
        else:
            super().keyPressEvent(event)

    def _draw(self) -> None:
        view = self.getViewBox()
        if self.tree:
            left, right = view.viewRange()[0]
            self.setYRange(0, 1.08 * self.tree.layout.highest(left, right) or 1, padding=0)
            self.setMouseEnabled(x=self.zoomed, y=False)
            self.branches.show_tree(self.tree, left, right)
            self.leaves.show_tree(self.tree, left, right, view.width())


class DendrogramView(AnalysisView):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.caption = ElidedLabel(role="muted")
        self.plot = TreePlot()
        self.whole = button(tr("Show the whole tree"), self.plot.zoom_out, "link")
        self.whole.setEnabled(False)
        self.plot.grabbed.connect(store.begin_drag)
        self.plot.dragged.connect(self._drag)
        self.plot.released.connect(self._release)
        self.plot.stepped.connect(self._step)
        self.plot.getViewBox().sigXRangeChanged.connect(self._show_zoom)
        top = row((self.caption, 1), self.whole, margins=(8, 3, 6, 0))
        column(top, (self.plot, 1), on=self, margins=(1, 1, 1, 1), gap=0)

    def refresh(self, analysis: Analysis) -> None:
        tree, shown = analysis.fitted.extra(Tree), self.plot.tree
        if tree is None:
            self.plot.tree = None  # lets go of the earlier table
            return
        if shown is None or shown.analysis.fitted is not analysis.fitted:
            layout = lay_out(tree.merges)
            points = tree.leaves[np.argsort(layout.first[: len(tree.leaves)])]
            self.plot.show_tree(CutTree(analysis, layout, points))
        elif shown.analysis.groups != analysis.groups:
            self.plot.show_tree(CutTree(analysis, shown.layout, shown.points))
        if not self.plot.dragging:
            self._rest_line(analysis)

    def _rest_line(self, analysis: Analysis) -> None:
        if tree := self.plot.tree:
            self._show_cut(tree.layout.cut_height(analysis.k), analysis.k)
            self.caption.setText(
                tr("Drag the line to cut the tree. Scroll to zoom in on the rows.")
                if len(tree.points) == len(analysis.features.points)
                else tr(
                    "Drag the line to cut the tree, which shows a sample of {rows} rows.",
                    rows=len(tree.points),
                )
            )

    def _show_cut(self, height: float, k: int) -> None:
        self.plot.show_level(height, tr("{k} groups", k=k))

    def _drag(self, height: float) -> None:
        if tree := self.plot.tree:
            k = self._cut_into(tree.layout.groups_at(height))
            in_range = k == tree.layout.groups_at(height)
            self._show_cut(height if in_range else tree.layout.cut_height(k), k)

    def _release(self) -> None:
        self.store.end_drag()
        if self.store.analysis:
            self._rest_line(self.store.analysis)

    def _step(self, steps: int) -> None:
        if self.store.analysis:
            self._cut_into(self.store.analysis.k - steps)

    def _cut_into(self, wanted: int) -> int:
        """The nearest number of groups that was tried."""
        analysis = self.store.analysis
        assert analysis
        if self.store.outdated:
            return analysis.k
        k = min(max(wanted, analysis.curve[0].k), analysis.curve[-1].k)
        if k != analysis.k:
            self.store.choose_k(k)
        if wanted > k:
            self.caption.setText(tr("To cut lower, raise the top of “Groups to try”."))
        return k

    def _show_zoom(self) -> None:
        self.whole.setEnabled(self.plot.zoomed)
