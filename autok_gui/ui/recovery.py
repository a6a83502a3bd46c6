"""Keep a copy of unsaved work, and offer the copies that earlier windows left."""

from __future__ import annotations

import logging
import secrets
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import ref

from PySide6.QtCore import QFileInfo, QLockFile, QObject, QTimer, Signal

from autok_gui import project
from autok_gui.analysis.history import History
from autok_gui.atomic import clear_drafts
from autok_gui.progress import Progress
from autok_gui.ui import preferences
from autok_gui.ui.document import Document

if TYPE_CHECKING:
    from autok_gui.analysis.result import Analysis

MILLISECONDS_OF_QUIET = 2000
log = logging.getLogger(__name__)


class Recovery(QObject):
    """A window holds a lock beside its own copy and beside the one that it offers."""

    changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document, self._store = document, document.store
        self._lane = self._store.jobs.lane(self)
        self._folder = preferences.data_folder() / "recovery"
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        clear_drafts(self._folder)
        self._copy = self._folder / (secrets.token_hex(8) + project.SUFFIX)
        self._lock = _lock_of(self._copy)
        self._lock.tryLock(0)
        self._copied: ref[Analysis] | None = None
        self._copied_from: ref[History] | None = None
        self._given_up: ref[Analysis] | None = None
        self.orphan: Path | None = None  # the latest copy whose window is gone
        self._orphan_lock: QLockFile | None = None
        self._offer_next()
        self._timer = QTimer(self, singleShot=True, interval=MILLISECONDS_OF_QUIET)
        self._timer.timeout.connect(self._keep_copy)
        document.changed.connect(self._timer.start)

    def adopt_orphan(self) -> None:
        """Its work is on screen now, and is kept as this window's copy."""
        with suppress(OSError):
            if self.orphan:
                self.orphan.replace(self._copy)
                self._copied_from = ref(self._store.history)
        self._offer_next()

    def discard_orphan(self) -> None:
        if self.orphan:
            _remove(self.orphan)
        self._offer_next()

    def give_up(self) -> None:
        """The work on screen is not wanted."""
        current = self._store.history.current
        self._given_up = ref(current) if current else None
        self._timer.start()

    def keep_for_next_start(self) -> None:
        """Bring the copy up to date at once. Raises UserError if it cannot be written."""
        self._timer.stop()
        self._lane.cancel()
        self._lane.wait()
        self._update(self._worth_keeping(), self._store.history, Progress())

    def finish(self) -> None:
        self._timer.stop()
        self._lock.unlock()
        if self._orphan_lock:
            self._orphan_lock.unlock()

    def _offer_next(self) -> None:
        self.orphan = self._orphan_lock = None
        copies = self._folder.glob(f"[!.]*{project.SUFFIX}")
        for copy in sorted(
            copies, key=lambda each: -QFileInfo(each).lastModified().toMSecsSinceEpoch()
        ):
            if (lock := _lock_of(copy)).tryLock(0):
                self.orphan, self._orphan_lock = copy, lock
                break
        self.changed.emit()

    def _worth_keeping(self) -> Analysis | None:
        current = self._store.history.current
        unwanted = self._given_up is not None and self._given_up() is current
        return current if self._document.work_unsaved and not unwanted else None

    def _keep_copy(self) -> None:
        analysis, history = self._worth_keeping(), self._store.history
        self._lane.run(
            lambda job: self._update(analysis, history, job),
            lambda _: None,
            lambda error: log.warning("No copy: %s", error),
        )

    def _update(self, analysis: Analysis | None, history: History, progress: Progress) -> None:
        if analysis is None:
            # Work on a table that was open earlier stays until there is newer work to keep.
            if self._given_up or (self._copied_from and self._copied_from() is history):
                _remove(self._copy)
                self._copied = None
        elif not (self._copied and self._copied() is analysis):
            from autok_gui.project.archive import save_project

            save_project(analysis, self._copy, progress)
            self._copied, self._copied_from, self._given_up = ref(analysis), ref(history), None


def _lock_of(copy: Path) -> QLockFile:
    lock = QLockFile(str(copy.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only when its process is gone, however old it is
    return lock


def _remove(copy: Path) -> None:
    with suppress(OSError):
        copy.unlink()
