"""L_total against the number of groups."""

import math
from collections.abc import Callable, Sequence

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QHelpEvent, QMouseEvent
from PySide6.QtWidgets import QToolTip

from autok_gui.i18n import number, tr
from autok_gui.methods.criterion import CurvePoint, bands, l_total, lowest_k
from autok_gui.ui import theme
from autok_gui.ui.plots.base import Plot

_MOST_TICKS = 25
_LEAST_SHARE = 1e-9  # of the highest point; zero has no logarithm
_ROOM_FOR_PARTS = 0.8


class CurvePlot(Plot):
    """A hollow point is a k that has no band: no α makes it the lowest.

    Heights are logarithms, since on a plain scale the high end of the range flattens the dip.
    """

    def __init__(self, choose: Callable[[int], None]) -> None:
        super().__init__(tr("L_total curve"))
        self._choose = choose
        self._curve: Sequence[CurvePoint] = ()
        self._alpha = 0.5
        self._drawn: object = None
        colours = theme.current()
        self.setMinimumHeight(80)
        self.setMouseEnabled(x=False, y=False)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.name_axes("", "L_total")
        self.getAxis("left").setStyle(maxTickLevel=0)
        self.getPlotItem().layout.setContentsMargins(0, 4, 4, 2)
        dashed = Qt.PenStyle.DashLine
        self._l1 = self.plot(pen=pg.mkPen(colours.good, width=1.5, style=dashed))
        self._l2 = self.plot(pen=pg.mkPen(colours.caution, width=1.5, style=Qt.PenStyle.DotLine))
        self.line = self.plot(pen=pg.mkPen(colours.accent, width=2))
        self._dots = pg.ScatterPlotItem(size=7, pen=pg.mkPen(colours.accent, width=1.5))
        self.lowest = pg.ScatterPlotItem(size=15, pen=pg.mkPen(colours.accent, width=2), brush=None)
        self.pin = pg.ScatterPlotItem(size=13, symbol="d", pen=None, brush=colours.caution)
        self._tag = pg.TextItem(color=colours.text, fill=colours.surface + "c0")
        for item in (self._dots, self.lowest, self.pin, self._tag):
            self.addItem(item)
        self._legend = pg.LegendItem(offset=(60, 1), labelTextColor=colours.text, colCount=2)
        self._legend.setParentItem(self.getViewBox())
        self._legend.addItem(self._l1, tr("α·L1: rows to their centre"))
        self._legend.addItem(self._l2, tr("(1 − α)·L2: centre to centre"))
        self._legend.hide()

    def show_curve(
        self,
        curve: Sequence[CurvePoint],
        alpha: float,
        k: int,
        *,
        parts: bool,
        span: tuple[int, int] | None = None,
    ) -> None:
        """`span` is the range of k to leave room for, while the curve is still growing."""
        if self._drawn == (wanted := (curve, alpha, k, parts, span)):
            return
        self._drawn, self._curve, self._alpha = wanted, curve, alpha
        colours = theme.current()
        floor = _LEAST_SHARE * (max(l_total(point, alpha) for point in curve) or 1)
        totals = {point.k: math.log10(max(floor, l_total(point, alpha))) for point in curve}
        ks, lowest = list(totals), lowest_k(curve, alpha)
        self.line.setData(ks, list(totals.values()))
        self._l1.setData(ks, [math.log10(max(floor, alpha * point.l1)) for point in curve])
        self._l2.setData(ks, [math.log10(max(floor, (1 - alpha) * point.l2)) for point in curve])
        for item in (self._l1, self._l2, self._legend):
            item.setVisible(parts)
        banded = {band.k for band in bands(curve)}
        solid, hollow = pg.mkBrush(colours.accent), pg.mkBrush(colours.surface)
        self._dots.setData(
            ks, list(totals.values()), brush=[solid if each in banded else hollow for each in ks]
        )
        self.lowest.setData([lowest], [totals[lowest]])
        self.pin.setData([k], [totals[k]])
        self.pin.setVisible(k != lowest)
        self._tag.setText(tr("{k} groups", k=k))
        self._tag.setPos(k, totals[k])
        self._frame(span or (ks[0], ks[-1]))
        self._frame_heights(totals[lowest] - _ROOM_FOR_PARTS * parts, max(totals.values()))
        self._tag.setAnchor((0.5, 1.35 if totals[k] < self.viewRect().center().y() else -0.35))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = self._nearest(event.position().toPoint())
        if point and event.button() == Qt.MouseButton.LeftButton:
            self._choose(point.k)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (point := self._nearest(event.pos())):
            values = {"L_total": l_total(point, self._alpha), "L1": point.l1, "L2": point.l2}
            lines = [f"{name} = {number(value, 6)}" for name, value in values.items()]
            QToolTip.showText(
                event.globalPos(), "\n".join([tr("{k} groups", k=point.k), *lines]), self
            )
            return True
        return bool(super().viewportEvent(event))

    def _frame(self, span: tuple[int, int]) -> None:
        low, high = span
        step = math.ceil((high - low + 1) / _MOST_TICKS)
        ticks = [(k, str(k)) for k in range(low, high + 1, step)]
        self.getAxis("bottom").setTicks([ticks[::2], ticks[1::2]])  # the second half, if it fits
        margin = 0.4 + 0.03 * (high - low)
        self.setXRange(low - margin, high + margin, padding=0)

    def _frame_heights(self, low: float, high: float) -> None:
        high = max(high, low + 0.1)
        self.setYRange(low, high, padding=0.13)
        values = [float(f"{10**height:.2g}") for height in (low, (low + high) / 2, high)]
        self.getAxis("left").setTicks([[(math.log10(value), number(value)) for value in values]])

    def _nearest(self, at: QPoint) -> CurvePoint | None:
        x = self.getViewBox().mapSceneToView(self.mapToScene(at)).x()
        return min(self._curve, key=lambda point: abs(point.k - x), default=None)
