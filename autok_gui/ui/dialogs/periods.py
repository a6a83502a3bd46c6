"""Two periods in one file: the day between them, and who moved."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QDate, QSize
from PySide6.QtWidgets import QDateEdit, QWidget

from autok_gui.analysis.assigning.assign import Assignment
from autok_gui.analysis.assigning.later import later_assignment
from autok_gui.analysis.result import Analysis
from autok_gui.i18n import tr
from autok_gui.reshape.periods import can_split, days_of
from autok_gui.ui.dialogs.beside import SideDialog
from autok_gui.ui.dialogs.moves import MovesView
from autok_gui.ui.handing_over import HandOver
from autok_gui.ui.layouts import column, named, row
from autok_gui.ui.store import Store
from autok_gui.ui.text import button, label
from autok_gui.ui.view import AnalysisView

_EPOCH = QDate(1970, 1, 1)


class PeriodsDialog(SideDialog):
    def __init__(self, store: Store, hand_over: HandOver, parent: QWidget) -> None:
        self.view = PeriodsView(store, hand_over)
        super().__init__(tr("Compare two periods"), self.view, QSize(900, 660), parent)


class PeriodsView(AnalysisView):
    def __init__(self, store: Store, hand_over: HandOver) -> None:
        super().__init__(store)
        self._dated: object = None
        self.day = QDateEdit()
        self.day.setCalendarPopup(True)
        self.day.setDisplayFormat("yyyy-MM-dd")
        self.day.setAccessibleName(tr("The earlier period ends on"))
        self.compare = button(tr("Compare"), self._compare, "primary")
        self.compare.setDefault(True)
        self.whole = button(tr("Back to one period"), lambda: self._split(None))
        self.export = button(tr("Export…"), hand_over.export)
        self.report = button(tr("Report…"), lambda: hand_over.report(self))
        self.status, self.moves = label(wrap=True), MovesView()
        top = row(named(self.day), self.compare, self.whole, None, self.report, self.export)
        column(top, self.status, (self.moves, 100), None, on=self)
        store.requested.connect(self._show_state)

    def refresh(self, analysis: Analysis) -> None:
        units = analysis.units
        if units is not self._dated and can_split(units.plan.step):
            self._dated, days = units, days_of(units.records, units.plan.step)
            first, last, day = int(np.nanmin(days)), int(np.nanmax(days)), units.plan.asked.split_at
            self.day.setDateRange(_EPOCH.addDays(first), _EPOCH.addDays(max(first, last - 1)))
            self.day.setDate(_EPOCH.addDays((first + last) // 2 if day is None else day))
        self.moves.hide()
        self._show_state()
        self.lane.run(
            lambda job: (later_assignment(analysis, job), analysis.names(job)),
            lambda found: self._show(*found),
            lambda error: self.status.setText(str(error)),
        )

    def _show(self, later: Assignment | None, names: Sequence[str]) -> None:
        if later and later.moves:
            self.moves.show_moves(later, names)
            self.moves.show()
            self.status.setText(" ".join(map(str, later.period_notices)))
        else:
            self.status.setText(
                tr(
                    "Pick a day. The groups are found in the rows up to it, and you see who has "
                    "since changed group, who is new and who left."
                )
            )

    def _show_state(self) -> None:
        store = self.store
        is_split = store.settings.reshape.units.split_at is not None
        self.whole.setEnabled(is_split)
        for each in (self.export, self.report):
            each.setEnabled(is_split and store.settled and not store.outdated)
        if store.problem:
            self.status.setText(str(store.problem))

    def _compare(self) -> None:
        self._split(_EPOCH.daysTo(self.day.date()))

    def _split(self, day: int | None) -> None:
        self.store.change(self.store.settings.with_units(split_at=day))
