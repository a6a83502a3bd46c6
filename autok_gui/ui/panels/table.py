"""The Table tab: every row with its group, to sort, filter, select and copy."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit

from autok_gui.analysis.describing.verdict import why_left_out
from autok_gui.analysis.result import Analysis
from autok_gui.arrays import Ints
from autok_gui.i18n import tr, trn
from autok_gui.progress import Progress
from autok_gui.tables.table import Table
from autok_gui.ui import layouts
from autok_gui.ui.panels.table_grid import RowGrid
from autok_gui.ui.panels.table_listing import (
    GROUP_COLUMN,
    Only,
    Query,
    copied_text,
    listed_rows,
    longest_cells,
)
from autok_gui.ui.pickers import Picker
from autok_gui.ui.store import Store
from autok_gui.ui.text import ElidedLabel, shortened
from autok_gui.ui.view import AnalysisView

Key = QKeySequence.StandardKey
UP, DOWN = Qt.SortOrder.AscendingOrder, Qt.SortOrder.DescendingOrder


class TableView(AnalysisView):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._query = Query()
        self._asked: Analysis | None = None  # the last one that `refresh` was given
        self._listed: Analysis | None = None  # the one whose rows the grid lists
        self._pending = False  # also true if hiding the tab cancelled the job
        self._choices: dict[Only | int, str] = {}
        self._picking = False
        self._selection: Ints | None = None
        self._copying = store.jobs.lane(self)

        self.only = Picker(tr("Which rows to list"), self._filter)
        self.only.setMinimumContentsLength(20)
        self.search = QLineEdit(placeholderText=tr("Search the rows"), clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Search the rows"))
        self.search.textChanged.connect(self._filter)
        self.count = ElidedLabel(role="muted")
        self.count.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.grid = RowGrid()
        self.grid.picked.connect(self._select)
        self.grid.typed.connect(self._start_search)
        self.grid.horizontalHeader().sortIndicatorChanged.connect(self._sort)
        self._add_commands()

        bar = layouts.row(self.only, (self.search, 2), (self.count, 3), margins=(6, 6, 6, 0))
        layouts.column(bar, self.grid, on=self, margins=layouts.FLUSH)

    def refresh(self, analysis: Analysis) -> None:
        before, self._asked = self._asked, analysis
        query = self._query
        if before is None or not _same_grid(before.table, analysis.table):
            query = Query()
        self._choices = _choices(analysis)
        if query.only not in self._choices:
            query = replace(query, only=Only.ALL)
        outdated = (
            before is None
            or before.table is not analysis.table
            or (query.follows_groups and before.clustering is not analysis.clustering)
        )
        if outdated or query != self._query or (self._pending and not self.lane.busy):
            self._list(query)
        self._show_query()
        if self._lists(analysis):
            self.grid.row_model.show_groups(analysis)
            self.grid.viewport().update()

    def show_selection(self) -> None:
        changed = self._selection is not self.store.selection
        self._selection = self.store.selection
        if not self._lists(self.store.analysis):
            return
        self.grid.show_selection(self._selection)
        self._show_count()
        # A click in the list of selected rows must not shrink that list to the one row.
        if changed and not self._picking:
            if self._query.only is Only.SELECTED:
                self._list(self._query)
            else:
                self.grid.reveal_selection()

    def show_flagged(self) -> None:
        """List the rows that preparation found to be extreme."""
        self.refresh_now()
        if Only.FLAGGED in self._choices:
            self._list(replace(self._query, only=Only.FLAGGED, text=""))
            self._show_query()

    def copy(self) -> None:
        """The selected rows or, if there are none, all that are listed."""
        model = self.grid.row_model
        if len(model.rows):
            analysis, rows = model.analysis, self.grid.selected_rows()
            rows = rows if len(rows) else model.rows
            self._copying.run(
                lambda job: copied_text(analysis, rows, job),
                lambda text: self._copied(text, len(rows)),
            )

    def _add_commands(self) -> None:
        def add(text: str, keys: Key | str, run: Callable[[], None]) -> None:
            action = QAction(text, self.grid)
            action.setShortcut(QKeySequence(keys))
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            action.triggered.connect(lambda: run())
            self.grid.addAction(action)

        def sort(order: Qt.SortOrder) -> None:
            names.setSortIndicator(max(self.grid.currentIndex().column(), GROUP_COLUMN), order)

        names = self.grid.horizontalHeader()
        add(tr("Copy rows"), Key.Copy, self.copy)
        add(tr("Sort by this column, lowest first"), "Alt+Up", lambda: sort(UP))
        add(tr("Sort by this column, highest first"), "Alt+Down", lambda: sort(DOWN))
        add(tr("Keep the file’s order"), "Alt+Home", lambda: names.setSortIndicator(-1, UP))
        self.grid.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

    def _lists(self, analysis: Analysis | None) -> bool:
        """Whether the grid holds the cells of `analysis`, and not those of an earlier file."""
        return bool(analysis and self._listed and _same_grid(self._listed.table, analysis.table))

    def _filter(self, _: object) -> None:
        if self._choices:
            self._list(replace(self._query, only=self.only.value, text=self.search.text().strip()))

    def _start_search(self, typed: str) -> None:
        self.search.setFocus()
        self.search.setText(typed)

    def _sort(self, column: int, order: Qt.SortOrder) -> None:
        by = column if column >= 0 else None
        if (by, order == DOWN) != (self._query.sort_column, self._query.descending):
            self._list(replace(self._query, sort_column=by, descending=order == DOWN))

    def _select(self, rows: Ints | None) -> None:
        if self._lists(self.store.analysis):
            self._picking = True
            self.store.select(rows)
            self._picking = False

    def _list(self, query: Query) -> None:
        analysis, selection = self._asked, self.store.selection
        if analysis is None:
            return
        new_cells = not self._lists(analysis)
        self._query, self._pending = query, True

        def work(job: Progress) -> tuple[Ints, list[int]]:
            rows = listed_rows(analysis, query, selection, job)
            return rows, longest_cells(analysis.table, job) if new_cells else []

        self.lane.run(work, lambda found: self._show_rows(*found))
        self._show_count()

    def _show_rows(self, rows: Ints, lengths: list[int]) -> None:
        grid, analysis = self.grid, self._asked
        assert analysis
        column = grid.currentIndex().column()
        self._listed, self._pending = analysis, False
        grid.row_model.show_rows(analysis, rows)
        grid.show_selection(self.store.selection)
        if lengths:
            grid.fit_columns(lengths)
            column = GROUP_COLUMN
        if len(rows) and self._query.only is Only.FLAGGED:
            column = grid.row_model.flagged_column(rows[0]) or column
        if len(rows):
            sorted_by = self._query.sort_column or GROUP_COLUMN
            grid.go_to(0, column if column >= 0 else sorted_by)
        if lengths:
            grid.reveal_selection()
        self._show_count()

    def _show_query(self) -> None:
        query = self._query
        self.only.offer(self._choices, query.only)
        with QSignalBlocker(self.search):
            if self.search.text().strip() != query.text:
                self.search.setText(query.text)
        column = -1 if query.sort_column is None else query.sort_column
        self.grid.horizontalHeader().setSortIndicator(column, DOWN if query.descending else UP)

    def _show_count(self) -> None:
        if self._pending or not self._listed:
            self.count.setText(tr("Listing the rows…"))
            return
        listed, total = len(self.grid.row_model.rows), self._listed.table.row_count
        units = self._listed.units.noun.count(total)
        parts = [
            str(units) if listed == total else tr("{listed} of {units}", listed=listed, units=units)
        ]
        if self.store.selection is not None:
            parts.append(trn("{n} selected", "{n} selected", len(self.store.selection)))
        self.count.setText(" · ".join(parts))

    def _copied(self, text: str, rows: int) -> None:
        QApplication.clipboard().setText(text)
        self.count.setText(trn("Copied {n} row", "Copied {n} rows", rows))


def _same_grid(one: Table, other: Table) -> bool:
    return one.identity == other.identity and one.cells.columns == other.cells.columns


def _choices(analysis: Analysis) -> dict[Only | int, str]:
    clustering, names = analysis.clustering, analysis.names_so_far()
    choices: dict[Only | int, str] = {Only.ALL: tr("All"), Only.SELECTED: tr("Selected")}
    if len(analysis.features.aside_rows):
        choices[Only.FLAGGED] = tr("With an extreme value")
    if clustering.sizes.sum() + clustering.outliers < analysis.table.row_count:
        choices[Only.LEFT_OUT] = why_left_out(analysis)
    for group in analysis.groups_in_order:
        choices[group.number] = f"{group.number}. {shortened(names[group.label], 60)}"
    if clustering.outliers:
        choices[Only.OUTLIERS] = tr("Outliers")
    return choices
