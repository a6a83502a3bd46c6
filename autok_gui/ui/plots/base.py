"""A pyqtgraph plot in AutoK's colours that can be saved or copied as a picture."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFontMetrics,
    QImage,
    QPaintDevice,
    QPainter,
    QPen,
)
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication, QMenu, QMessageBox, QWidget

# isort: split
import pyqtgraph as pg  # after PySide6, so that it picks that binding

from autok_gui.atomic import replacing
from autok_gui.i18n import number, tr
from autok_gui.notices import UserError
from autok_gui.plain_text import one_line
from autok_gui.ui import theme
from autok_gui.ui.files import choose_target
from autok_gui.ui.text import rich

_PICTURE_WIDTH = 1920
pg.setConfigOptions(antialias=True)


class NumberAxis(pg.AxisItem):
    """Ticks written out in full, as 1,200,000 and not 1.2e+06, and a title that always fits."""

    written: Callable[[float], str] | None = None  # another way to write the ticks
    _title = _title_shown = ""

    def set_title(self, title: str) -> None:
        self._title = one_line(title)
        self._fit_title()
        super().resizeEvent()  # which centres the title

    def resizeEvent(self, ev: object = None) -> None:
        if self._title:
            self._fit_title()
        super().resizeEvent(ev)

    def _fit_title(self) -> None:
        length = self.size().height() if self.orientation == "left" else self.size().width()
        room = max(60, int(length))
        shown = QFontMetrics(self.font()).elidedText(self._title, Qt.TextElideMode.ElideRight, room)
        if shown != self._title_shown:
            self._title_shown = shown
            self.setLabel(rich(shown), color=theme.current().muted)
            self.showLabel(bool(shown))

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        if self.logMode:
            return [number(10**value, 2) for value in values]
        write = self.written or (lambda value: number(value, 12))
        return [write(round(value / spacing) * spacing) for value in values]


class Plot(pg.PlotWidget):
    """`name` is read out by screen readers, and suggested as the picture's file name."""

    def __init__(
        self, name: str, parent: QWidget | None = None, view_box: pg.ViewBox | None = None
    ) -> None:
        colours = theme.current()
        axes = {side: NumberAxis(side) for side in ("left", "bottom")}
        super().__init__(
            parent, colours.surface, axisItems=axes, viewBox=view_box, enableMenu=False
        )
        self.setAccessibleName(name)
        self.setAntialiasing(True)
        self.getPlotItem().hideButtons()
        self.getPlotItem().layout.setContentsMargins(4, 8, 12, 4)
        for axis in axes.values():
            axis.enableAutoSIPrefix(False)
            axis.setPen(colours.line)
            axis.setTextPen(colours.muted)
            axis.setStyle(maxTickLevel=1, maxTextLevel=1, tickLength=3)

    def name_axes(self, bottom: str, left: str) -> None:
        """Plain text; an empty name takes no room."""
        for side, name in (("bottom", bottom), ("left", left)):
            self.getAxis(side).set_title(name)

    def picture(self) -> QImage:
        """Wide enough to fill a slide."""
        scale = max(2, _PICTURE_WIDTH / self.width())
        image = QImage(self.size() * scale, QImage.Format.Format_RGB32)
        # Painted as a sharper screen would be, so that markers and lines grow with the rest.
        image.setDevicePixelRatio(scale)
        self._paint_on(image, self.size())
        image.setDevicePixelRatio(1)
        return image

    def copy_picture(self) -> None:
        QApplication.clipboard().setImage(self.picture())

    def save_picture(self, target: Path) -> None:
        content = QBuffer()
        if target.suffix.lower() == ".svg":
            drawing = QSvgGenerator()
            drawing.setOutputDevice(content)
            drawing.setSize(self.size())
            drawing.setViewBox(self.rect())
            drawing.setResolution(self.logicalDpiX())
            drawing.setTitle(self.accessibleName())
            self._paint_on(drawing, self.size())
        else:
            self.picture().save(content, "PNG")  # type: ignore[call-overload]
        with replacing(target) as draft:
            draft.write_bytes(content.data().data())

    def ask_to_save_picture(self) -> None:
        kinds = {".png": tr("PNG picture"), ".svg": tr("SVG drawing")}
        if target := choose_target(self, tr("Save picture"), self.accessibleName(), kinds):
            try:
                self.save_picture(target)
            except UserError as error:
                QMessageBox.warning(self, "AutoK", rich(str(error)))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(tr("Copy picture"), self.copy_picture)
        menu.addAction(tr("Save picture…"), self.ask_to_save_picture)
        menu.popup(event.globalPos())

    def _paint_on(self, device: QPaintDevice, size: QSize) -> None:
        area = QRectF(0, 0, size.width(), size.height())
        # In export mode pyqtgraph draws markers afresh instead of enlarging cached pixmaps.
        items = [item for item in self.scene().items() if hasattr(item, "setExportMode")]
        for item in items:
            item.setExportMode(True, {"antialias": True, "resolutionScale": 1.0})
        # Lines are measured in the device's own pixels, so a large picture needs wider ones.
        pens = {item: item.opts["pen"] for item in items if isinstance(item, pg.PlotCurveItem)}
        for curve, pen in pens.items():
            curve.setPen(_widened(pen, device.devicePixelRatioF()))
        with QPainter(device) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(area, QColor(theme.current().surface))
            self.scene().prepareForPaint()
            self.scene().render(painter, area, self.sceneRect())
        for item in items:
            item.setExportMode(False)
        for curve, pen in pens.items():
            curve.setPen(pen)


def _widened(pen: QPen | None, factor: float) -> QPen:
    wider: QPen = pg.mkPen(pen)
    wider.setWidthF(wider.widthF() * factor)
    return wider
