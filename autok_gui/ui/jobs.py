"""Background work. The only QThread is here."""

import importlib
import logging
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QThread, Signal, Slot

from autok_gui.notices import Message, UserError, message, out_of_memory
from autok_gui.progress import Cancelled, Progress

T = TypeVar("T")
_SECONDS_BETWEEN_REPORTS = 0.1
_LASTING_THREAD = ThreadPoolExecutor(max_workers=1)
log = logging.getLogger(__name__)


class Ticket(Progress):
    """The Progress that a job is given. What it posts is dropped once the job is outdated."""

    def __init__(self, send: Callable[[object], None], on_progress: Callable[..., None]) -> None:
        super().__init__(self._pass_on)
        self._send, self._on_progress = send, on_progress
        self._last_report = time.monotonic()  # a quick job needs none

    def post(self, receiver: Callable[..., None], *values: object) -> None:
        """Call `receiver` on the GUI thread."""
        self._send((self, partial(receiver, *values)))

    def _pass_on(self, fraction: float, activity: Message) -> None:
        if time.monotonic() - self._last_report > _SECONDS_BETWEEN_REPORTS:
            self._last_report = time.monotonic()
            self.post(self._on_progress, fraction, activity)


class _Worker(QThread):
    def __init__(self, job: Callable[[], None]) -> None:
        super().__init__()
        self._job = job

    def run(self) -> None:
        self._job()
        del self._job


class Lane(QObject):
    """Runs one job at a time. A new job cancels the one before, whose results never arrive."""

    progressed = Signal(object, object)  # a fraction and a Message
    busy_changed = Signal()
    _posted = Signal(object)

    def __init__(self, jobs: "Jobs") -> None:
        super().__init__(jobs)
        self._jobs = jobs
        self._ticket: Ticket | None = None
        self._waiting: Callable[[], None] | None = None
        self._worker: _Worker | None = None
        self._retired = False
        self._posted.connect(self._deliver)

    @property
    def busy(self) -> bool:
        return self._ticket is not None

    @property
    def running(self) -> bool:
        """Unlike `busy`, also true while a cancelled job winds down."""
        return self._worker is not None

    def run(
        self,
        work: Callable[[Ticket], T],
        done: Callable[[T], None],
        failed: Callable[[UserError], None] | None = None,
    ) -> None:
        """`work` runs on a worker and must not touch widgets; the other two run on the GUI thread.

        Without `failed`, the error's message appears in the window's banner.
        """
        if self._retired:
            return
        self._drop_job()
        self._ticket = Ticket(self._posted.emit, self.progressed.emit)
        self._waiting = partial(
            self._attempt, self._ticket, work, done, failed or self._jobs.refused.emit
        )
        self._start_waiting()
        self.busy_changed.emit()

    def cancel(self) -> None:
        if self._ticket:
            self._drop_job()
            self.busy_changed.emit()

    @Slot()
    def retire(self) -> None:
        """Stop for good, and go away once the worker has."""
        self._retired = True
        self._drop_job()
        if not self._worker:
            self.deleteLater()

    def wait(self) -> None:
        if self._worker:
            self._worker.wait()

    def _drop_job(self) -> None:
        if self._ticket:
            self._ticket.cancel()
        self._ticket = self._waiting = None

    def _start_waiting(self) -> None:
        # Waiting for the cancelled job keeps a dragged slider from piling up threads and memory.
        if self._waiting and not self._worker:
            self._worker, self._waiting = _Worker(self._waiting), None
            self._worker.finished.connect(self._worker_finished)
            self._worker.start(QThread.Priority.LowPriority)

    def _attempt(
        self,
        ticket: Ticket,
        work: Callable[[Ticket], T],
        done: Callable[[T], None],
        failed: Callable[[UserError], None],
    ) -> None:
        try:
            _load_polars()
            ticket.post(self._finish, done, work(ticket))
        except Cancelled:
            pass
        except UserError as error:
            ticket.post(self._finish, failed, error.with_traceback(None))
        except MemoryError:
            ticket.post(self._finish, failed, out_of_memory())
        except BaseException as error:  # a panic inside polars is not an Exception
            log.exception("A background job failed")
            ticket.post(self._jobs.crashed.emit, error)
            ticket.post(self._finish, failed, UserError(_unexpected()))

    def _finish(self, receiver: Callable[[Any], None], outcome: object) -> None:
        self._ticket = None
        try:
            receiver(outcome)
        finally:
            self.busy_changed.emit()

    @Slot(object)
    def _deliver(self, posted: tuple[Ticket, Callable[[], None]]) -> None:
        ticket, call = posted
        if ticket is self._ticket:
            call()

    @Slot()
    def _worker_finished(self) -> None:
        self.wait()
        self._worker = None
        if self._retired:
            self.deleteLater()
        self._start_waiting()


class Jobs(QObject):
    refused = Signal(object)  # a UserError that nobody else handles
    crashed = Signal(object)  # any other exception

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._closed = False

    def lane(self, owner: QObject) -> Lane:
        """A lane whose job is cancelled when `owner` is destroyed."""
        lane = Lane(self)
        owner.destroyed.connect(lane.retire)
        if self._closed:
            lane.retire()
        return lane

    @property
    def idle(self) -> bool:
        return not any(lane.busy or lane.running for lane in self.findChildren(Lane))

    def shut_down(self) -> None:
        """Qt aborts the process if a thread is still running when it ends."""
        self._closed = True
        lanes = list(self.findChildren(Lane))
        for lane in lanes:
            lane.retire()
        for lane in lanes:
            lane.wait()


def _load_polars() -> None:
    """On Windows, its allocator crashes once the thread that loaded it has ended, as workers do."""
    if "polars" not in sys.modules:
        _LASTING_THREAD.submit(importlib.import_module, "polars").result()


def _unexpected() -> Message:
    return message("unexpected", "That did not finish because of a fault in AutoK.")
