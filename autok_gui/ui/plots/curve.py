"""The L_total curve, on which a click picks a number of groups."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QHelpEvent, QMouseEvent
from PySide6.QtWidgets import QToolTip

from autok_gui.charts.curve import l_total_chart
from autok_gui.charts.description import Axis
from autok_gui.i18n import number, tr
from autok_gui.methods.criterion import CurvePoint, l_total
from autok_gui.ui.jobs import Jobs
from autok_gui.ui.plots.lines import LinePlot


class CurvePlot(LinePlot):
    """A hollow point is a k that has no band: no α makes it the lowest."""

    def __init__(self, jobs: Jobs, choose: Callable[[int], None]) -> None:
        super().__init__(tr("L_total curve"), jobs)
        self._choose = choose
        self._curve: Sequence[CurvePoint] = ()
        self._alpha = 0.5
        self._drawn: object = None
        self.setMinimumHeight(80)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.getPlotItem().layout.setContentsMargins(0, 4, 4, 5)

    def show_curve(
        self,
        curve: Sequence[CurvePoint],
        alpha: float,
        k: int,
        *,
        parts: bool,
        span: tuple[int, int] | None = None,
    ) -> None:
        if self._drawn != (wanted := (curve, alpha, k, parts, span)):
            self._drawn, self._curve, self._alpha = wanted, curve, alpha
            self.show_chart(l_total_chart(curve, alpha, k, parts=parts, span=span))

    def show_axes(self, bottom: Axis, left: Axis) -> None:
        super().show_axes(
            replace(bottom, title=""), replace(left, title="L_total")
        )  # the panel's heading says it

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

    def _nearest(self, at: QPoint) -> CurvePoint | None:
        x = self.getViewBox().mapSceneToView(self.mapToScene(at)).x()
        return min(self._curve, key=lambda point: abs(point.k - x), default=None)
