"""One of the report's figures, to be saved or copied like any other plot."""

from PySide6.QtCore import QByteArray, QRectF, QSize
from PySide6.QtGui import QPaintDevice, QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QWidget

from autok_gui.report.svg import Figure
from autok_gui.ui.plots.base import Plot


class Drawing(Plot):
    """Never shown."""

    def __init__(self, name: str, figure: Figure, parent: QWidget) -> None:
        super().__init__(name, parent)
        self._figure = figure
        self.hide()
        self.resize(figure.width, figure.height)

    def _paint_on(self, device: QPaintDevice, size: QSize) -> None:
        with QPainter(device) as painter:
            area = QRectF(0, 0, size.width(), size.height())
            QSvgRenderer(QByteArray(self._figure.svg.encode())).render(painter, area)
