"""What the window shows, and the one way to change it.

Connect its signals to bound methods of widgets, never to lambdas: widgets are rebuilt when the
language or theme changes, and only bound methods are disconnected then.
"""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from autok_gui.analysis.history import History
from autok_gui.analysis.settings import Choice, Settings
from autok_gui.notices import UserError, message
from autok_gui.progress import Progress
from autok_gui.ui.jobs import Jobs, Ticket

if TYPE_CHECKING:
    from autok_gui.analysis.assigning.assign import Assignment
    from autok_gui.analysis.result import Analysis
    from autok_gui.arrays import Ints
    from autok_gui.methods.criterion import CurvePoint
    from autok_gui.reshape.units import Units
    from autok_gui.tables.table import Table

# Up to this size the answer comes whole and soon. A first guess would only delay it, and flicker.
ROWS_ANSWERED_AT_ONCE, _CELLS_ANSWERED_AT_ONCE = 10_000, 500_000
_SECONDS_BEFORE_DESCRIBING = 0.08


@dataclass(frozen=True, eq=False)
class Request:
    """What the user has asked for, which the analysis on screen may not have caught up with."""

    source: Table
    settings: Settings
    units: Units | None = None  # the latest that were made of `source`

    @property
    def table(self) -> Table:
        """The table whose columns the user chooses among."""
        return self.units.table if self.units else self.source

    @property
    def reshaped(self) -> bool:
        """Whether `table` already has the rows that `settings` ask for."""
        return self.units is not None and self.units.plan.asked == self.settings.reshape.units


class Store(QObject):
    changed = Signal()  # `analysis` is another object
    described = Signal()  # `analysis.clustering.described` has become true since `changed`
    requested = Signal()  # `request`, `problem` or `busy` has changed
    curve_grew = Signal()  # `live_curve` has changed
    selected = Signal()  # `selection` has changed
    opened = Signal()  # another file has taken over: views forget what was typed or picked in them

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.jobs = Jobs(self)
        self.lane = self.jobs.lane(self)
        self.lane.busy_changed.connect(self.requested)
        self._describing = self.jobs.lane(self)
        self.history = History()
        self.analysis: Analysis | None = None
        self.request: Request | None = None
        self.problem: UserError | None = None
        self.live_curve: dict[int, CurvePoint] = {}
        self.selection: Ints | None = None  # rows of `analysis.table`, rising
        self.names_in_pictures = False  # the user wants them, though the rows may be people
        self._assignment: Assignment | None = None
        self._dragging = False
        self._before_drag: Analysis | None = None
        self._fresh_history = False
        self._begun = False  # the user has worked on the analysis on screen

    @property
    def busy(self) -> bool:
        return self.lane.busy

    @property
    def settings(self) -> Settings:
        """The latest settings asked for. Build changes on these."""
        return self.request.settings if self.request else Settings()

    @property
    def outdated(self) -> bool:
        """Whether the analysis on screen was fitted to something other than the request."""
        return not (self.analysis and self.request and _same_fit(self.analysis, self.request))

    @property
    def awaits_columns(self) -> bool:
        """Whether the user has unticked everything, on the way to ticking a few."""
        return self.problem is not None and self.problem.message.code == "no_columns"

    @property
    def settled(self) -> bool:
        """Whether a finished analysis is on screen, with no other on its way."""
        return self.analysis is not None and not self.analysis.provisional and not self.busy

    def load(self, source: Table, settings: Settings, *, undoable: bool = False) -> None:
        self._fresh_history = not undoable
        units = self.request.units if self.request and self.request.source is source else None
        if self.request and self.request.source.identity != source.identity:
            settings, self._assignment = settings.for_another(source), None
        self._ask(Request(source, settings, units))

    def edit_columns(self, table: Table, settings: Settings | None = None) -> None:
        """`table` is the request's, with other kinds, names or roles for some of its columns."""
        if self.request:
            units = self.request.units and self.request.units.with_table(table)
            self._ask(Request(units.source if units else table, settings or self.settings, units))

    def show(self, analysis: Analysis) -> None:
        """Start afresh from a finished analysis, such as a saved project's."""
        self.history = History()
        self.history.add(analysis)
        self._return_to(analysis)

    def change(self, settings: Settings) -> None:
        """Redo whatever `settings` outdates: at once for α and k, otherwise in the background."""
        if self.request and settings != self.request.settings:
            self._ask(replace(self.request, settings=settings))

    def adopt(self, other: Analysis) -> None:
        """Take up another method's result for the same rows, without fitting it again."""
        settings = self.settings.with_fit(method=other.method.key)
        settings = replace(settings, choice=replace(other.settings.choice, method=None))
        if self.request and settings != self.request.settings:
            lent = other.alone(settings)
            self._ask(replace(self.request, settings=settings), lent)

    def choose(self, choice: Choice) -> None:
        self.change(replace(self.settings, choice=choice))

    def choose_k(self, k: int) -> None:
        self.choose(Choice(k=k, method=self.settings.choice.method))

    def choose_alpha(self, alpha: float | None) -> None:
        """None hands the choice back to Auto."""
        self.choose(Choice(alpha=alpha, method=self.settings.choice.method))

    def begin_drag(self) -> None:
        """Everything until `end_drag` is undone as one step."""
        self._dragging, self._before_drag = True, self.history.current

    def end_drag(self) -> None:
        self._dragging = False

    def rename(self, label: int, name: str) -> None:
        self._edit(lambda analysis: analysis.renamed(label, name))

    def recolour(self, label: int, colour: str) -> None:
        self._edit(lambda analysis: analysis.recoloured(label, colour))

    def annotate(self, label: int, note: str) -> None:
        self._edit(lambda analysis: analysis.annotated(label, note))

    def revise(self, work: Callable[[Analysis, Progress], Analysis]) -> None:
        """Split or merge groups, in the background."""

        def done(revised: Analysis) -> None:
            self._edit(lambda analysis: replace(analysis, revision=revised.revision))

        if (shown := self.analysis) and self.settled:
            self.complain(None)
            self.lane.run(lambda job: _counted(work(shown, job)), done, self.complain)

    def select(self, rows: Ints | None) -> None:
        self._begun = self._begun or rows is not None
        self.selection = rows if rows is not None and len(rows) else None
        self.selected.emit()

    def keep_selected(self) -> None:
        """Find groups among the selected units alone."""
        if self.analysis and self.selection is not None and not self.outdated:
            picked = self.analysis.units.picking(self.selection)
            self.change(self.settings.with_units(picked=picked))

    def note_assignment(self, assignment: Assignment) -> None:
        self._assignment = assignment

    @property
    def assignment(self) -> Assignment | None:
        """The latest new rows, for as long as the groups that they were sorted into are on show."""
        last, shown = self._assignment, self.analysis
        if last and shown and last.analysis.partition is shown.partition:
            return replace(last, analysis=shown)
        return None

    def undo(self) -> None:
        if self.analysis is self.history.current and not self.outdated:
            self.history.undo()
        self.go_back()

    def redo(self) -> None:
        self.history.redo()
        self.go_back()

    def go_back(self) -> None:
        """Drop the request, and return to the last finished analysis."""
        if self.history.current:
            self._return_to(self.history.current)

    def cancel(self) -> None:
        if self.history.current:
            self.go_back()
        else:
            self.lane.cancel()
            self.complain(UserError(message("cancelled", "Stopped before the result was ready.")))

    def retry(self) -> None:
        if self.request:
            self._ask(self.request)

    def complain(self, problem: UserError | None) -> None:
        self.problem = problem
        self.live_curve = {}
        self.requested.emit()

    def _take(self, request: Request) -> None:
        before, self.request = self.request, request
        if before and before.source.identity.source is not request.source.identity.source:
            self.names_in_pictures = False
            self.opened.emit()

    def _ask(self, request: Request, previous: Analysis | None = None) -> None:
        under_way = self.busy and self.request is not None and _same_fit(self.request, request)
        self._take(request)
        self.problem = None
        finished = not self.outdated and self.analysis is not None and not self.analysis.provisional
        if under_way or finished:
            if finished:
                self.lane.cancel()
            if not self.outdated:
                self._edit(lambda analysis: replace(analysis, settings=request.settings))
            self.requested.emit()
            return
        previous = previous or self.analysis
        self.live_curve = {}
        self.lane.run(
            lambda ticket: self._analyse(request, previous, ticket), self._arrive, self.complain
        )

    def _analyse(self, request: Request, previous: Analysis | None, ticket: Ticket) -> Analysis:
        # Imported here, on the worker, so that the window opens without waiting for it.
        from autok_gui.analysis.pipeline import Watchers, analyse_units, units_of
        from autok_gui.analysis.readings import readings
        from autok_gui.analysis.themes import asks_for_themes

        units = units_of(request.source, request.settings, ticket, request.units)
        readings(units, request.settings)  # which the window would work out first thing
        ticket.post(self._take_units, units)
        is_small = _is_small(units.table) and not asks_for_themes(units, request.settings)
        watchers = Watchers(
            lambda point: ticket.post(self._grow_curve, point),
            None if is_small else lambda guess: ticket.post(self._arrive, _counted(guess)),
        )
        analysis = analyse_units(units, request.settings, ticket, previous, watchers)
        if is_small:
            _describe(analysis, ticket)
        return _counted(analysis)

    def _take_units(self, units: Units) -> None:
        if self.request and self.request.units is not units:
            self.request = replace(self.request, units=units)
            self.requested.emit()

    def _grow_curve(self, point: CurvePoint) -> None:
        self.live_curve[point.k] = point
        self.curve_grew.emit()

    def _arrive(self, analysis: Analysis) -> None:
        # α may have moved, and groups been named, since the job began.
        analysis = replace(analysis, settings=self.settings)
        if self.analysis and self.analysis.table.identity == analysis.table.identity:
            analysis = replace(analysis, marks=self.analysis.marks)
        first, begun, self._begun = self.analysis, self._begun, False
        if begun and first and analysis.completes(first):
            analysis = analysis.keeping(first)
            self.request = self.request and replace(self.request, settings=analysis.settings)
        analysis, self.live_curve = replace(analysis, checked_guess=None), {}
        if self._fresh_history and not analysis.provisional:
            self.history, self._fresh_history = History(), False
        self._edit_done(analysis)
        self.requested.emit()

    def _edit(self, edit: Callable[[Analysis], Analysis]) -> None:
        if self.analysis:
            self._begun = True
            self._edit_done(edit(self.analysis))

    def _edit_done(self, analysis: Analysis) -> None:
        if not analysis.provisional:
            amend = self._dragging and self.history.current is not self._before_drag
            self.history.add(analysis, amend=amend)
        self._display(analysis)

    def _return_to(self, analysis: Analysis) -> None:
        self._take(Request(analysis.source, analysis.settings, analysis.units))
        self._fresh_history = False
        self.lane.cancel()
        self._display(analysis)
        self.complain(None)

    def _display(self, analysis: Analysis) -> None:
        before, self.analysis = self.analysis, analysis
        other_rows = before is None or before.table.identity != analysis.table.identity
        if other_rows:
            self.selection = None
        self._describe_soon(analysis)
        self.changed.emit()
        if other_rows:
            self.selected.emit()

    def _describe_soon(self, analysis: Analysis) -> None:
        if analysis.clustering.described:
            self._describing.cancel()
        else:
            self._describing.run(
                lambda job: _describe(analysis, job, _SECONDS_BEFORE_DESCRIBING),
                lambda _: self.described.emit(),
            )


def _describe(analysis: Analysis, progress: Progress, pause: float = 0) -> None:
    """In the pause, a k that the slider only passes through is cancelled."""
    time.sleep(pause)
    progress.check()
    analysis.clustering.describe(progress)
    analysis.names(progress)


def _same_fit(one: Analysis | Request, request: Request) -> bool:
    same_columns = one.source is request.source and one.table is request.table
    asked = request.settings
    return same_columns and (one.settings is asked or one.settings.fits_like(asked, request.table))


def _is_small(table: Table) -> bool:
    rows = table.row_count
    return rows <= ROWS_ANSWERED_AT_ONCE and rows * len(table.columns) <= _CELLS_ANSWERED_AT_ONCE


def _counted(analysis: Analysis) -> Analysis:
    """Have the worker label and count the rows, which the window would do first thing."""
    analysis.clustering.sizes  # noqa: B018
    return analysis
