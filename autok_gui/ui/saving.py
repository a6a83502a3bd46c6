"""Writing files in the background, saving the project, and not losing unsaved work."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from autok_gui import project
from autok_gui.i18n import tr
from autok_gui.progress import Progress
from autok_gui.project.fingerprint import Fingerprint, fingerprint
from autok_gui.ui import preferences
from autok_gui.ui.document import Document
from autok_gui.ui.files import choose_target
from autok_gui.ui.text import ask

if TYPE_CHECKING:
    from autok_gui.analysis.result import Analysis


T = TypeVar("T")


class Saver(QObject):
    wrote = Signal(object)  # the Path
    given_up = Signal()  # the user chose not to save the work on screen

    def __init__(self, window: QWidget, document: Document) -> None:
        super().__init__(window)
        self._window, self._document, self._store = window, document, document.store
        self.lane = self._store.jobs.lane(self)
        self._afterwards: Callable[[], None] | None = None
        self._seen: dict[Path, Fingerprint | None] = {}

    def note_seen(self, path: Path, seen: Fingerprint | None) -> None:
        """What a project file held when this window last read or wrote it."""
        self._seen[path] = seen

    def save(self) -> bool:
        """False if the user backed out."""
        analysis = self._store.history.current
        known = self._document.origin(analysis.source).project if analysis else None
        if known is None:
            return self.save_as()
        if fingerprint(known) in (None, self._seen.get(known)):
            return self._save_to(known)
        question = tr(
            "“{name}” has been changed since you opened it, perhaps in another window. "
            "Replacing it loses those changes.",
            name=known.name,
        )
        answer = ask(self._window, question, tr("Save under another name…"), tr("Replace it"))
        return answer is not None and (self._save_to(known) if answer else self.save_as())

    def save_as(self) -> bool:
        kinds = {project.SUFFIX: tr("AutoK project")}
        return self._save_to(
            choose_target(
                self._window, tr("Save the project"), Path(self._document.name).stem, kinds
            )
        )

    def when_safe(self, leave: Callable[[], None], *, closing: bool = False) -> None:
        """Call `leave` once files being written are whole, and changes are saved or given up."""
        if self.lane.busy:
            self._afterwards = lambda: self.when_safe(leave, closing=closing)
        elif self._document.project_changed:
            self.ask_to_save(
                tr("Save the changes to “{name}” first?", name=self._document.name), leave
            )
        elif self._document.names_unsaved:
            self.ask_to_save(
                tr("You have named or coloured groups. Save them as a project first?"), leave
            )
        elif self._document.recovered_unsaved and not closing:
            self.ask_to_save(tr("Save the recovered work as a project first?"), leave)
        else:
            leave()

    def ask_to_save(self, question: str, leave: Callable[[], None]) -> None:
        answer = ask(self._window, question, tr("Save"), tr("Don’t save"))
        if answer == 1:
            self.given_up.emit()
            leave()
        elif answer == 0 and self.save():
            self._afterwards = leave

    def write(
        self,
        write: Callable[[Analysis, Path, Progress], T],
        analysis: Analysis,
        target: Path | None,
        then: Callable[[T], None] = lambda _: None,
    ) -> None:
        if target is None:
            return

        def done(outcome: T) -> None:
            then(outcome)
            self.wrote.emit(target)
            afterwards, self._afterwards = self._afterwards, None
            if afterwards:
                afterwards()

        self._afterwards = None
        if not self._store.outdated:
            self._store.complain(None)
        self.lane.run(lambda job: write(analysis, target, job), done)

    def _save_to(self, target: Path | None) -> bool:
        analysis = self._store.history.current
        if not (analysis and target):
            return False

        def saved(seen: Fingerprint | None) -> None:
            self.note_seen(target, seen)
            self._document.note_saved(analysis, target)
            preferences.add_recent_file(target)

        self.write(_write_project, analysis, target, saved)
        return True


def _write_project(analysis: Analysis, target: Path, progress: Progress) -> Fingerprint | None:
    from autok_gui.project.archive import save_project

    save_project(analysis, target, progress)
    return fingerprint(target)
