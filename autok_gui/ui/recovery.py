"""Keep a copy of unsaved work, and find the copies that a crash left behind."""

import logging
import secrets
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from autok_gui import project
from autok_gui.progress import Progress
from autok_gui.ui import preferences
from autok_gui.ui.document import Document

MILLISECONDS_OF_QUIET = 2000
log = logging.getLogger(__name__)


class Recovery(QObject):
    """Each window holds a lock beside its copy, so an unlocked copy has lost its window."""

    changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self._lane = document.store.jobs.lane(self)
        folder = preferences.data_folder() / "recovery"
        with suppress(OSError):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        copies = sorted(folder.glob(f"[!.]*{project.SUFFIX}"), key=lambda c: -c.stat().st_mtime)
        self._orphans = [copy for copy in copies if _lock_of(copy).tryLock(0)]
        self._copy = folder / (secrets.token_hex(8) + project.SUFFIX)
        self._lock = _lock_of(self._copy)
        self._lock.tryLock(0)
        self._timer = QTimer(self, singleShot=True, interval=MILLISECONDS_OF_QUIET)
        self._timer.timeout.connect(self._keep_copy)
        document.changed.connect(self._timer.start)

    @property
    def orphan(self) -> Path | None:
        """The latest copy that a crash left behind."""
        return self._orphans[0] if self._orphans else None

    def adopt_orphan(self) -> None:
        """Its work is on screen now, and is kept as this window's copy."""
        with suppress(OSError):
            self._orphans.pop(0).replace(self._copy)
        self.changed.emit()

    def discard_orphan(self) -> None:
        _remove(self._orphans.pop(0))
        self.changed.emit()

    def finish(self) -> None:
        self._timer.stop()
        _remove(self._copy)
        self._lock.unlock()

    def _keep_copy(self) -> None:
        analysis = self._document.store.history.current
        wanted = self._document.work_unsaved

        def update(progress: Progress) -> None:
            if analysis and wanted:
                from autok_gui.project.archive import save_project

                save_project(analysis, self._copy, progress)
            else:
                _remove(self._copy)

        self._lane.run(update, lambda _: None, lambda error: log.warning("No copy: %s", error))


def _lock_of(copy: Path) -> QLockFile:
    lock = QLockFile(str(copy.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only when its process is gone, however old it is
    return lock


def _remove(copy: Path) -> None:
    with suppress(OSError):
        copy.unlink()
