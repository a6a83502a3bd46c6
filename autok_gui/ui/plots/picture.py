"""Copying and saving what a view shows."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import ClassVar, TypeVar

from PySide6.QtCore import QBuffer, QPoint, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPaintDevice, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication, QMenu, QMessageBox, QPushButton, QWidget

from autok_gui.analysis.redaction import shareable, too_few
from autok_gui.analysis.result import Analysis
from autok_gui.notices import message
from autok_gui.ui.store import Store
from autok_gui.ui.text import button

# isort: split
import pyqtgraph as pg  # after PySide6, so that it picks that binding

from autok_gui.atomic import replacing
from autok_gui.charts.description import Chart
from autok_gui.i18n import tr
from autok_gui.notices import UserError
from autok_gui.progress import Progress
from autok_gui.report.drawing.formats import PICTURE_KINDS
from autok_gui.report.drawing.output import as_picture, save_picture
from autok_gui.ui import theme
from autok_gui.ui.files import choose_target
from autok_gui.ui.jobs import Jobs
from autok_gui.ui.text import rich

Describe = Callable[[Progress], Chart]  # runs on a worker
T = TypeVar("T")
_SLIDE_WIDTH = 1920


class Picture(ABC):
    """The owner's accessible name is suggested as the file's name."""

    kinds: ClassVar[Mapping[str, str]] = PICTURE_KINDS

    def __init__(self, owner: QWidget) -> None:
        self.owner = owner

    @abstractmethod
    def copy(self) -> None: ...

    @abstractmethod
    def save(self, target: Path) -> None: ...

    def ask_to_save(self) -> None:
        kinds = {suffix: tr(about) for suffix, about in self.kinds.items()}
        stem = self.owner.accessibleName()
        if target := choose_target(self.owner, tr("Save picture"), stem, kinds):
            self.save(target)

    def link(self) -> QPushButton:
        return button(tr("Save picture…"), self.ask_to_save, "link")

    def add_to(self, menu: QMenu) -> None:
        menu.addAction(tr("Copy picture"), self.copy)
        menu.addAction(tr("Save picture…"), self.ask_to_save)

    def offer_at(self, place: QPoint) -> None:
        menu = QMenu(self.owner)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.add_to(menu)
        menu.popup(place)

    def offer_on(self, view: QWidget) -> None:
        """As its right-click menu."""
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.customContextMenuRequested.connect(lambda at: self.offer_at(view.mapToGlobal(at)))


class ChartPicture(Picture):
    """Drawn afresh for paper, so neither the window's size nor its theme shows in it."""

    def __init__(self, owner: QWidget, jobs: Jobs, shown: Callable[[], Describe | None]) -> None:
        super().__init__(owner)
        self._jobs, self._shown = jobs, shown

    def copy(self) -> None:
        def to_clipboard(png: bytes) -> None:
            QApplication.clipboard().setImage(QImage.fromData(png))

        self._draw(lambda chart: as_picture(chart, ".png"), to_clipboard)

    def save(self, target: Path) -> None:
        self._draw(lambda chart: save_picture(chart, target), lambda _: None)

    def _draw(self, draw: Callable[[Chart], T], done: Callable[[T], None]) -> None:
        if describe := self._shown():
            # Its own lane and progress, so that neither the next picture nor closing the window
            # cancels it.
            lane = self._jobs.lane(self._jobs)
            lane.run(lambda _: draw(describe(Progress())), done)
            self.owner.setCursor(Qt.CursorShape.BusyCursor)
            lane.busy_changed.connect(self.owner.unsetCursor)
            lane.busy_changed.connect(lane.retire)


class ScenePicture(Picture):
    """A plot as it is on screen, for those that no report shows."""

    kinds: ClassVar[Mapping[str, str]] = {s: PICTURE_KINDS[s] for s in (".png", ".svg")}

    def __init__(self, plot: pg.PlotWidget) -> None:
        super().__init__(plot)
        self._plot = plot

    def copy(self) -> None:
        QApplication.clipboard().setImage(self._image())

    def save(self, target: Path) -> None:
        content, plot = QBuffer(), self.owner
        if target.suffix.lower() == ".svg":
            drawing = QSvgGenerator()
            drawing.setOutputDevice(content)
            drawing.setSize(plot.size())
            drawing.setViewBox(plot.rect())
            drawing.setResolution(plot.logicalDpiX())
            drawing.setTitle(plot.accessibleName())
            self._paint_on(drawing)
        else:
            self._image().save(content, "PNG")  # type: ignore[call-overload]
        try:
            with replacing(target) as draft:
                draft.write_bytes(content.data().data())
        except UserError as error:
            QMessageBox.warning(plot, "AutoK", rich(str(error)))

    def _image(self) -> QImage:
        scale = max(2, _SLIDE_WIDTH / self.owner.width())
        image = QImage(self.owner.size() * scale, QImage.Format.Format_RGB32)
        # Painted as a sharper screen would be, so that markers and lines grow with the rest.
        image.setDevicePixelRatio(scale)
        self._paint_on(image)
        image.setDevicePixelRatio(1)
        return image

    def _paint_on(self, device: QPaintDevice) -> None:
        area, scene = QRectF(self.owner.rect()), self._plot.scene()
        # In export mode pyqtgraph draws markers afresh instead of enlarging cached pixmaps.
        items = [item for item in scene.items() if hasattr(item, "setExportMode")]
        for item in items:
            item.setExportMode(True, {"antialias": True, "resolutionScale": 1.0})
        # Lines are measured in the device's own pixels, so a large picture needs wider ones.
        pens = {item: item.opts["pen"] for item in items if isinstance(item, pg.PlotCurveItem)}
        for curve, pen in pens.items():
            wider = pg.mkPen(pen)
            wider.setWidthF(wider.widthF() * device.devicePixelRatioF())
            curve.setPen(wider)
        with QPainter(device) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(area, QColor(theme.current().surface))
            scene.prepareForPaint()
            scene.render(painter, area, self._plot.sceneRect())
        for item in items:
            item.setExportMode(False)
        for curve, pen in pens.items():
            curve.setPen(pen)


def as_it_is(chart: Chart | None) -> Describe | None:
    return None if chart is None else lambda _: chart


def withheld(analysis: Analysis, names: bool) -> frozenset[int]:
    """The groups that are too small to be shown to others."""
    return frozenset() if names else too_few(analysis)


def for_others(
    store: Store, chart_of: Callable[[Analysis, bool, Progress], Chart | None]
) -> Describe | None:
    """Through the privacy gate. `chart_of` is told whether the user has lifted it."""
    analysis, wanted = store.analysis, store.names_in_pictures
    if analysis is None:
        return None

    def describe(progress: Progress) -> Chart:
        if chart := chart_of(analysis if wanted else shareable(analysis), wanted, progress):
            return chart
        raise UserError(
            message(
                "picture_private",
                "This picture could point to people. To save it all the same, tick "
                "“Name people in pictures” in the File menu.",
            )
        )

    return describe
