"""A scatter with no axes that stays where it is put."""

from PySide6.QtCore import Qt

from autok_gui.charts.cloud import Bounds, Cloud
from autok_gui.charts.description import Axis
from autok_gui.ui.plots.base import Plot
from autok_gui.ui.plots.centres import Centres
from autok_gui.ui.plots.dots import Dots


class SmallMap(Plot):
    def __init__(self, name: str, marker_size: float) -> None:
        super().__init__(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMouseEnabled(x=False, y=False)
        self.setMinimumSize(120, 120)
        self.getPlotItem().layout.setContentsMargins(2, 2, 2, 2)
        self.show_axes(Axis(ticks=()), Axis(ticks=()))
        self.dots, self.centres = Dots(self, marker_size), Centres(self)

    def show_cloud(self, cloud: Cloud, box: Bounds) -> None:
        self.dots.show_cloud(cloud)
        self.setRange(xRange=(box.left, box.right), yRange=(box.bottom, box.top), padding=0.05)
