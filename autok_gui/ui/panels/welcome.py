"""The empty window: an invitation to drop a file, and the samples."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QBoxLayout, QFrame, QGridLayout, QPushButton, QWidget

from autok_gui.analysis.samples import SAMPLES, Sample
from autok_gui.i18n import tr
from autok_gui.ui import preferences
from autok_gui.ui.layouts import column, holding, row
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
        heading = label(tr("Or try a sample"), "heading")
        page = holding(
            column(None, (self._drop_area(), 4), heading, tiles, self._recent(), None, gap=10)
        )
        page.setMaximumWidth(840)
        row(page, on=self)

    def _drop_area(self) -> QFrame:

        icon = label()
        icon.setPixmap(QApplication.windowIcon().pixmap(64))
        lines = column(None, gap=10)
        for part in (
            icon,
            label(tr("Drop a spreadsheet here"), "title"),
            label(tr("AutoK finds the groups in its rows, and tells you how far to trust them.")),
            button(tr("Open a file…"), self._opener.choose, "primary"),
            label(tr("Excel, CSV, SPSS and more. You can also paste cells."), "muted"),
            label(tr("Your data never leaves this computer. Press F1 for a short guide."), "muted"),
        ):
            lines.addWidget(part, alignment=_CENTRE)
        lines.addStretch(1)
        area = holding(lines, "drop")
        area.setMaximumHeight(380)
        return area

    def _tile(self, sample: Sample) -> QPushButton:
        tile = button("", partial(self._opener.open_sample, sample), "tile")
        tile.setAccessibleName(tr(sample.title))
        tile.setAccessibleDescription(tr(sample.about))
        tile.setMinimumHeight(4 * self.fontMetrics().height() + 8)

        about = label(tr(sample.about), "muted", wrap=True)
        about.setAlignment(Qt.AlignmentFlag.AlignTop)
        column(label(tr(sample.title), "heading"), (about, 1), on=tile, gap=2)
        return tile

    def _recent(self) -> QBoxLayout:
        links = []
        for path in preferences.recent_files()[:3]:
            links.append(button(shortened(path.name, 30), partial(self._opener.open, path), "link"))
            links[-1].setToolTip(rich(str(path)))
        return row(label(tr("Recent") if links else "", "heading"), *links, None)
