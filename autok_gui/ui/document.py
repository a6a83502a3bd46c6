"""Where the work on screen came from, and how much of it is saved."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary, ref

from PySide6.QtCore import QObject, Signal

from autok_gui.analysis.history import History
from autok_gui.i18n import tr
from autok_gui.progress import Progress
from autok_gui.tables.identity import SourceKey
from autok_gui.tables.options import AddedFile, ReadOptions
from autok_gui.ui.store import Store

if TYPE_CHECKING:
    from autok_gui.analysis.identity import Mark
    from autok_gui.analysis.result import Analysis
    from autok_gui.tables.table import Table


@dataclass(frozen=True)
class Source:
    """Files, or cells pasted as text."""

    path: Path | None = None
    text: str = ""
    more: tuple[Path, ...] = ()  # opened together with `path`
    added: tuple[AddedFile, ...] = ()
    like: Table | None = None  # for new rows: the table that the groups were found in

    @property
    def paths(self) -> tuple[Path, ...]:
        return (*filter(None, [self.path]), *self.more, *(each.path for each in self.added))

    @property
    def name(self) -> str:
        return self.path.name if self.path else tr("Pasted cells")

    def read(self, options: ReadOptions, progress: Progress) -> Table:
        from autok_gui.reshape.combining.files import read_files, with_files
        from autok_gui.tables.read.reader import read_pasted

        if self.path:
            return read_files([self.path, *self.more], options, progress, self.added, self.like)
        return with_files(read_pasted(self.text, options, progress), self.added, progress)


@dataclass
class Origin:
    source: Source | None = None  # None for a project, which no longer needs its source
    project: Path | None = None


class Document(QObject):
    changed = Signal()

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.store = store
        # One for each reading, so that undo or a failed run brings the right origin back.
        self._origins: WeakKeyDictionary[SourceKey, Origin] = WeakKeyDictionary()
        self._saved: ref[Analysis] | None = None
        self._recovered: ref[History] | None = None
        self._saved_marks: tuple[Mark, ...] = ()
        self._saved_title = ""
        store.changed.connect(self.changed)

    def origin(self, table: Table) -> Origin:
        """`table` is a source, or any table that was made from one."""
        return self._origins.get(table.identity.source, Origin())

    def set_origin(self, table: Table, origin: Origin) -> None:
        self._origins[table.identity.source] = origin

    @property
    def name(self) -> str:
        if not self.store.analysis:
            return ""
        table = self.store.analysis.table
        project = self.origin(table).project
        return project.name if project else table.name

    @property
    def marks(self) -> tuple[Mark, ...]:
        return self.store.analysis.marks if self.store.analysis else ()

    @property
    def names_unsaved(self) -> bool:
        title = self.store.analysis.settings.title if self.store.analysis else ""
        title_unsaved = bool(title) and title != self._saved_title
        return title_unsaved or (bool(self.marks) and self.marks != self._saved_marks)

    @property
    def project_changed(self) -> bool:
        current = self.store.history.current
        in_project = current is not None and self.origin(current.table).project is not None
        return in_project and not self._is_current(self._saved)

    @property
    def work_unsaved(self) -> bool:
        """Whether a crash would lose any choice, not only names."""
        chosen = self.store.history.can_undo or self.recovered_unsaved
        return self.project_changed or (
            not self._is_current(self._saved) and (chosen or self.names_unsaved)
        )

    @property
    def recovered_unsaved(self) -> bool:
        return self._recovered is not None and self._recovered() is self.store.history

    def _is_current(self, analysis: ref[Analysis] | None) -> bool:
        return analysis is not None and analysis() is self.store.history.current

    def note_recovered(self) -> None:
        self._recovered = ref(self.store.history)

    def note_saved(self, analysis: Analysis, path: Path) -> None:
        self.set_origin(analysis.table, Origin(self.origin(analysis.table).source, path))
        self._recovered = None
        self._saved, self._saved_marks = ref(analysis), analysis.marks
        self._saved_title = analysis.settings.title
        self.changed.emit()
