"""The box that finds a row from any tab."""

import numpy as np
from PySide6.QtCore import QModelIndex, QSize, QStringListModel, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QCompleter, QLineEdit

from autok_gui.analysis.describing.cards import row_title
from autok_gui.analysis.finding_rows import find_rows
from autok_gui.analysis.result import Analysis
from autok_gui.charts.map import has_names
from autok_gui.i18n import tr
from autok_gui.progress import Progress
from autok_gui.ui.store import Store
from autok_gui.ui.text import rich

_MOST_LISTED = 1000
_LINES, _LETTERS = 16, 17


class Finder(QLineEdit):
    """A click lists the rows by name, so that it also works with the mouse alone."""

    def __init__(self, store: Store) -> None:
        super().__init__(clearButtonEnabled=True)
        self._store, self._lane = store, store.jobs.lane(self)
        self._rows: list[int] = []
        self._takes_first = False  # Enter was pressed before the matches were known
        self.setAccessibleName(tr("Find a row"))
        self.setToolTip(rich(tr("Type a name, or any text in the row (Ctrl+F).")))
        self.matches = QStringListModel(self)
        self._popup = QCompleter(self.matches, self, maxVisibleItems=_LINES)
        self._popup.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._popup.setWidget(self)
        self._popup.activated[QModelIndex].connect(self._pick)  # type: ignore[index]
        self.textEdited.connect(self._search)
        self.returnPressed.connect(self._pick_first)
        store.changed.connect(self._forget_other_table)
        self._identity: object = None
        self._forget_other_table()

    def sizeHint(self) -> QSize:
        return QSize(
            self.fontMetrics().horizontalAdvance("0") * _LETTERS, super().sizeHint().height()
        )

    def start(self) -> None:
        self.setFocus()
        self.selectAll()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if event.button() == Qt.MouseButton.LeftButton:
            self._search()

    def _forget_other_table(self) -> None:
        analysis = self._store.analysis
        identity = analysis and analysis.table.identity
        self.setPlaceholderText(tr("Find {one}", one=analysis.units.noun.one) if analysis else "")
        if identity != self._identity:
            self._identity = identity
            self._lane.cancel()
            self._list([], [])
            self.clear()

    def _search(self) -> None:
        if analysis := self._store.analysis:
            text, self._takes_first = self.text().strip(), False
            self._lane.run(
                lambda job: _matches(analysis, text, job), lambda found: self._list(*found)
            )

    def _list(self, rows: list[int], lines: list[str]) -> None:
        self._rows = rows
        self.matches.setStringList(lines)
        popup = self._popup.popup()
        assert popup
        if self._takes_first and rows:
            self._select(0)
        elif lines and self.window().focusWidget() is self:
            area = self.rect()
            area.setLeft(
                min(0, area.right() - min(popup.sizeHintForColumn(0) + 30, 3 * self.width()))
            )
            self._popup.complete(area)
            popup.setCurrentIndex(self._popup.completionModel().index(0, 0))
            return
        popup.hide()

    def _pick(self, index: QModelIndex) -> None:
        if not self._lane.busy:
            self._select(index.row())

    def _pick_first(self) -> None:
        popup = self._popup.popup()
        if self._lane.busy or not (popup and popup.isVisible()):
            self._search()
            self._takes_first = True

    def _select(self, position: int) -> None:
        if position < len(self._rows):
            self._store.select(np.array([self._rows[position]]))


def _matches(analysis: Analysis, text: str, progress: Progress) -> tuple[list[int], list[str]]:
    """The rows, and a line for each. A last line may say more."""
    table = analysis.table
    if text:
        found = find_rows(table, text, progress)
    elif table.row_count <= _MOST_LISTED and has_names(table):
        found = np.argsort([table.row_name(row).casefold() for row in range(table.row_count)])
    else:
        return [], []
    rows = found[:_MOST_LISTED].tolist()
    lines = [row_title(analysis, row) for row in rows]
    if len(found) > len(rows):
        lines.append(tr("{n} more", n=len(found) - len(rows)))
    return rows, lines or [tr("No row holds that text.")]
