"""Rows that are pictures, a line of them for each group."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import partial

import numpy as np
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem, QWidget

from autok_gui.analysis.describing.cards import cards, row_title
from autok_gui.analysis.result import Analysis
from autok_gui.arrays import Floats, Ints, sample_rows
from autok_gui.i18n import mark, tr
from autok_gui.insight.pictures import picture_side, pictures
from autok_gui.methods.partition import distance_to_centre
from autok_gui.methods.results import OUTLIER
from autok_gui.progress import Progress
from autok_gui.ui import layouts
from autok_gui.ui.dialogs.beside import SideDialog
from autok_gui.ui.fields import ChoiceField
from autok_gui.ui.panels.badge import badge_icon
from autok_gui.ui.plots.thumbnail import thumbnail
from autok_gui.ui.store import Store
from autok_gui.ui.text import ElidedLabel, rich, shortened
from autok_gui.ui.view import AnalysisView

MEMBERS_SHOWN = 16
_MOST_AVERAGED = 1000
_PIXELS = 40


class Pick(Enum):
    RANDOM = auto()
    NEAREST = auto()
    FURTHEST = auto()


_PICKS = {
    Pick.RANDOM: mark("Picked at random"),
    Pick.NEAREST: mark("Nearest to the centre"),
    Pick.FURTHEST: mark("Furthest from the centre"),
}


@dataclass(frozen=True, eq=False)
class _Shelf:
    average: Floats
    rows: Ints
    members: Floats


class GalleryDialog(SideDialog):
    def __init__(self, store: Store, parent: QWidget) -> None:
        self.view = GalleryView(store)
        super().__init__(tr("Picture gallery"), self.view, QSize(1040, 620), parent)


class GalleryView(AnalysisView):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._followed: object = None
        self.pick = ChoiceField(_PICKS, lambda _: self.refresh_now())
        self.pick.setAccessibleName(tr("Members to show"))
        self.pick.setMinimumContentsLength(22)
        self.note = ElidedLabel(role="muted")
        self.grid = grid = QTableWidget(0, 1 + MEMBERS_SHOWN)
        grid.setShowGrid(False)
        grid.setAccessibleName(tr("Pictures of each group"))
        grid.setEditTriggers(grid.EditTrigger.NoEditTriggers)
        grid.setSelectionMode(grid.SelectionMode.SingleSelection)
        grid.setTabKeyNavigation(False)
        grid.setIconSize(QSize(_PIXELS, _PIXELS))
        grid.setHorizontalHeaderLabels([tr("Average"), *[""] * MEMBERS_SHOWN])
        for header in (grid.horizontalHeader(), grid.verticalHeader()):
            header.setDefaultSectionSize(_PIXELS + 6)
        grid.setColumnWidth(0, 2 * _PIXELS)
        grid.itemClicked.connect(self._select)
        grid.itemActivated.connect(self._select)
        layouts.column(layouts.row(layouts.named(self.pick), (self.note, 1)), (grid, 1), on=self)

    def refresh(self, analysis: Analysis) -> None:
        pick = self.pick.values[self.pick.currentIndex()]
        if self._followed == (followed := (analysis.clustering, analysis.groups, pick)):
            return
        self._followed = followed
        if picture_side(analysis.table, analysis.features.recipe.columns):
            self.note.setText(tr("Click a picture to select its row."))
            self.lane.run(partial(_shelves, analysis, pick), partial(self._show, analysis))
        else:
            self.lane.cancel()
            self.grid.setRowCount(0)
            self.note.setText(tr("The ticked columns are not the pixels of a square picture."))

    def _show(self, analysis: Analysis, shelves: dict[int, _Shelf]) -> None:
        groups = [card for card in cards(analysis) if card.label in shelves]
        self.grid.clearContents()
        self.grid.setRowCount(len(groups))
        for line, card in enumerate(groups):
            shelf = shelves[card.label]
            # A suggested name, such as "High pixel_3_4", says less than the pictures do.
            name = card.name if card.label == OUTLIER else analysis.groups[card.label].own_name
            title = f"{shortened(name, 24)}\n{card.count}" if name else card.count
            self.grid.setVerticalHeaderItem(line, QTableWidgetItem(badge_icon(card), title))
            self.grid.setItem(line, 0, _cell(shelf.average, tr("The average of the group"), None))
            for place, row in enumerate(shelf.rows.tolist()):
                cell = _cell(shelf.members[place], row_title(analysis, row), row)
                self.grid.setItem(line, 1 + place, cell)

    def _select(self, cell: QTableWidgetItem) -> None:
        row = cell.data(Qt.ItemDataRole.UserRole)
        if row is not None and not self.lane.busy:
            self.store.select(np.array([row]))


def _shelves(analysis: Analysis, pick: Pick, progress: Progress) -> dict[int, _Shelf]:
    features, partition = analysis.features, analysis.partition
    draw = partial(pictures, analysis.table, features.recipe.columns)
    distances = distance_to_centre(features.points, partition)
    shelves = {}
    for group in np.unique(partition.labels).tolist():
        progress.check()
        members = np.flatnonzero(partition.labels == group)
        averaged = features.rows[members[sample_rows(len(members), _MOST_AVERAGED)]]
        if pick is Pick.RANDOM:
            order = sample_rows(len(members), MEMBERS_SHOWN)
        else:
            order = np.argsort(distances[members] * (1 if pick is Pick.NEAREST else -1))
        rows = features.rows[members[order[:MEMBERS_SHOWN]]]
        shelves[group] = _Shelf(draw(averaged).mean(axis=0), rows, draw(rows))
    return shelves


def _cell(ink: Floats, name: str, row: int | None) -> QTableWidgetItem:
    cell = QTableWidgetItem()
    cell.setIcon(QIcon(QPixmap.fromImage(thumbnail(ink).scaled(2 * _PIXELS, 2 * _PIXELS))))
    cell.setToolTip(rich(name))
    cell.setData(Qt.ItemDataRole.AccessibleTextRole, name)
    cell.setData(Qt.ItemDataRole.UserRole, row)
    return cell
