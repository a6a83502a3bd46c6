"""The empty window: an invitation to drop a file, and the samples."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from autok_gui.analysis.samples import SAMPLES, Sample
from autok_gui.i18n import tr
from autok_gui.ui import preferences
from autok_gui.ui.opening import Opener
from autok_gui.ui.text import button, label, rich, shortened

_CENTRE = Qt.AlignmentFlag.AlignCenter
_TILES = ("customers", "order_lines", "survey", "monthly_sales", "penguins", "four_blobs")


class Welcome(QWidget):
    def __init__(self, opener: Opener) -> None:
        super().__init__()
        self._opener = opener
        tiles = QGridLayout()
        for position, sample in enumerate(each for each in SAMPLES if each.key in _TILES):
            tiles.addWidget(self._tile(sample), *divmod(position, 3))
        page = QWidget(maximumWidth=840)
        column = QVBoxLayout(page)
        column.addStretch(1)
        column.addWidget(self._drop_area(), 4)
        column.addSpacing(14)
        column.addWidget(label(tr("Or try a sample"), "heading"))
        column.addLayout(tiles)
        column.addSpacing(8)
        column.addLayout(self._recent())
        column.addStretch(1)
        QHBoxLayout(self).addWidget(page)

    def _drop_area(self) -> QFrame:
        area = QFrame()
        area.setMaximumHeight(380)
        area.setProperty("role", "drop")
        icon = label()
        icon.setPixmap(QApplication.windowIcon().pixmap(64))
        column = QVBoxLayout(area)
        column.setSpacing(10)
        column.addStretch()
        for part in (
            icon,
            label(tr("Drop a spreadsheet here"), "title"),
            label(tr("AutoK finds the groups in its rows, and tells you how far to trust them.")),
            button(tr("Open a file…"), self._opener.choose, "primary"),
            label(tr("Excel, CSV, SPSS and more. You can also paste cells."), "muted"),
            label(tr("Your data never leaves this computer. Press F1 for a short guide."), "muted"),
        ):
            column.addWidget(part, alignment=_CENTRE)
        column.addStretch()
        return area

    def _tile(self, sample: Sample) -> QPushButton:
        tile = button("", partial(self._opener.open_sample, sample), "tile")
        tile.setAccessibleName(tr(sample.title))
        tile.setAccessibleDescription(tr(sample.about))
        tile.setMinimumHeight(4 * self.fontMetrics().height() + 8)
        column = QVBoxLayout(tile)
        column.setSpacing(2)
        column.addWidget(label(tr(sample.title), "heading"))
        about = label(tr(sample.about), "muted", wrap=True)
        about.setAlignment(Qt.AlignmentFlag.AlignTop)
        column.addWidget(about, 1)
        return tile

    def _recent(self) -> QHBoxLayout:
        row = QHBoxLayout()
        paths = preferences.recent_files()[:3]
        if paths:
            row.addWidget(label(tr("Recent"), "heading"))
        for path in paths:
            link = button(shortened(path.name, 30), partial(self._opener.open, path), "link")
            link.setToolTip(rich(str(path)))
            row.addWidget(link)
        row.addStretch()
        return row
