"""Opening tables, projects, samples and pasted cells."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QMimeData, QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from autok_gui import project
from autok_gui.analysis.samples import Sample
from autok_gui.analysis.settings import Settings
from autok_gui.i18n import tr
from autok_gui.notices import UserError, message
from autok_gui.progress import Progress
from autok_gui.project.fingerprint import fingerprint
from autok_gui.reshape.options import UnitOptions
from autok_gui.tables.formats import READ_SUFFIXES, READABLE
from autok_gui.tables.options import AddedFile, AmbiguousFile, ReadOptions
from autok_gui.ui import preferences
from autok_gui.ui.document import Document, Origin, Source
from autok_gui.ui.files import choose_sources
from autok_gui.ui.saving import Saver

if TYPE_CHECKING:
    from autok_gui.analysis.readings import Offer
    from autok_gui.analysis.result import Analysis
    from autok_gui.tables.table import Table

T = TypeVar("T")


@dataclass(frozen=True)
class Attempt:
    """A read, and what to do with the table that it gives."""

    source: Source
    options: ReadOptions
    then: Callable[[Table], None]


class Opener(QObject):
    def __init__(self, window: QWidget, document: Document, saver: Saver) -> None:
        super().__init__(window)
        self._window, self._document, self._saver = window, document, saver
        self._store = document.store
        self.lane = self._store.jobs.lane(self)
        self._failure: tuple[UserError, Attempt] | None = None

    @property
    def can_change_reading(self) -> bool:
        request = self._store.request
        return request is not None and self._document.origin(request.table).source is not None

    @property
    def can_mend_reading(self) -> bool:
        """Whether the problem on show came from a read that other options might put right."""
        if not self._failure or self._failure[0] is not self._store.problem:
            return False
        path = self._failure[1].source.path
        return path is None or (path.is_file() and path.stat().st_size > 0)

    def choose(self) -> None:
        kinds = _filters(tr("Tables and projects"), project.SUFFIX)
        if paths := choose_sources(self._window, tr("Open a table or project"), kinds):
            self.open(*paths)

    def add_file(self) -> None:
        """More rows or more columns for the table on screen, as one step to undo."""
        from autok_gui.ui.dialogs.add_file import AddFileDialog

        paths = choose_sources(self._window, tr("Add a file"), _filters(tr("Tables")))
        if not (paths and (request := self._store.request)):
            return
        dialog = AddFileDialog(self._window, self._store.jobs, request.source, paths)
        if dialog.exec():
            self._show_added(request.source, dialog.table, dialog.added)
        dialog.deleteLater()

    def _show_added(self, before: Table, table: Table, added: Sequence[AddedFile]) -> None:
        from autok_gui.reshape.combining.joining import has_other_rows

        origin, settings = self._document.origin(before), self._store.settings
        source = origin.source and replace(origin.source, added=(*origin.source.added, *added))
        self._document.set_origin(table, Origin(source, origin.project))
        if has_other_rows(table, before):
            settings = settings.regrouped(UnitOptions())
        self._store.load(table, _settings_for(table, settings), undoable=True)

    def choose_other_table(self, title: str, then: Callable[[Table, Source], None]) -> None:
        """Read a table without making it the one on screen."""
        if paths := choose_sources(self._window, title, _filters(tr("Tables"))):
            analysis = self._store.analysis
            source = replace(_source_of(paths), like=analysis.source if analysis else None)
            self._read(Attempt(source, ReadOptions(), lambda table: then(table, source)))

    def open(self, *paths: Path) -> None:
        if all(path.suffix.lower() != project.SUFFIX for path in paths):
            self._open_table(_source_of(paths))
        elif len(paths) == 1:
            self._saver.when_safe(lambda: self._open_project(paths[0]))
        else:
            self._store.complain(UserError(message("project_alone", "Open a project by itself.")))

    def open_dropped(self, paths: Sequence[Path]) -> None:
        # A question asked during the drop would freeze the file manager that it came from.
        QTimer.singleShot(0, self, lambda: self.open(*paths))

    def open_sample(self, sample: Sample) -> None:
        self._open_table(Source(sample.path), sample.settings)

    def paste(self) -> None:
        copied = QApplication.clipboard().mimeData() or QMimeData()
        files = [Path(url.toLocalFile()) for url in copied.urls() if url.isLocalFile()]
        if files:
            self.open_dropped(files)
        elif copied.text().strip():
            self._open_table(Source(text=copied.text()))
        else:
            hint = message("nothing_copied", "Copy some cells in your spreadsheet, then paste.")
            self._store.complain(UserError(hint))

    def recover(self, path: Path, then: Callable[[], None]) -> None:
        def show(analysis: Analysis) -> None:
            self._store.show(analysis)
            self._document.note_recovered()
            then()

        self._saver.when_safe(lambda: self._read_project(path, show))

    def change_reading(self) -> None:
        if attempt := self._rereading():
            self._ask_how_to_read(attempt)

    def skip_hidden_rows(self) -> None:
        if attempt := self._rereading():
            self._read(replace(attempt, options=replace(attempt.options, skip_hidden_rows=True)))

    def take(self, offer: Offer) -> None:
        """Read the table on screen in another way."""
        request, attempt = self._store.request, self._rereading(offer.settings)
        if request and offer.edit:
            self._store.load(offer.edit(request.source), offer.settings, undoable=True)
        elif attempt and offer.read:
            self._read(replace(attempt, options=offer.read))
        else:
            self._store.change(offer.settings)

    def mend_reading(self) -> None:
        if self._failure:
            self._ask_how_to_read(self._failure[1])

    def _rereading(self, wanted: Settings | None = None) -> Attempt | None:
        """Reading the table on screen again, which a project cannot do."""
        request = self._store.request
        origin = self._document.origin(request.table) if request else Origin()
        if not (request and origin.source):
            return None

        def reread(table: Table) -> None:
            self._document.set_origin(table, origin)
            settings = _settings_for(table, wanted or self._store.settings)
            if table.cells.columns != request.source.cells.columns:
                settings = settings.for_another(table)
            self._store.load(table, settings, undoable=True)

        return Attempt(origin.source, request.table.options, reread)

    def _open_table(self, source: Source, sample_settings: Settings | None = None) -> None:
        def show(table: Table) -> None:
            settings, request = sample_settings, self._store.request
            if settings is None:
                again = request and self._document.origin(request.table).source == source
                settings = _settings_for(table, self._store.settings) if again else Settings()
                if source.path and not source.more:
                    preferences.add_recent_file(source.path)
                    preferences.set_last_folder(source.path.parent)
            self._document.set_origin(table, Origin(source))
            self._store.load(table, settings)

        self._saver.when_safe(
            lambda: self._read(Attempt(source, ReadOptions(), self._safely(show)))
        )

    def _open_project(self, path: Path) -> None:
        seen = fingerprint(path)  # before reading, so that a change meanwhile is noticed too

        def show(analysis: Analysis) -> None:
            self._saver.note_seen(path.absolute(), seen)
            preferences.add_recent_file(path)
            self._store.show(analysis)
            self._document.note_saved(analysis, path.absolute())

        self._read_project(path, show)

    def _read_project(self, path: Path, show: Callable[[Analysis], None]) -> None:
        self.lane.run(lambda job: _load_project(path, job), self._safely(show))

    def _safely(self, show: Callable[[T], None]) -> Callable[[T], None]:
        """Asks again if groups were named while the file was being read."""
        marks = self._document.marks

        def when_read(opened: T) -> None:
            if self._document.marks == marks:
                show(opened)
            else:
                self._saver.when_safe(lambda: show(opened))

        return when_read

    def _read(self, attempt: Attempt) -> None:
        if self._failure and self._failure[0] is self._store.problem:
            self._store.complain(None)
        self.lane.run(
            lambda job: attempt.source.read(attempt.options, job),
            attempt.then,
            lambda error: self._read_failed(error, attempt),
        )

    def _read_failed(self, error: UserError, attempt: Attempt) -> None:
        from autok_gui.ui.dialogs.ambiguity import AmbiguityDialog

        if isinstance(error, AmbiguousFile):
            dialog = AmbiguityDialog(self._window, error)
            answered = dialog.exec()
            dialog.deleteLater()
            if answered:
                self._read(replace(attempt, options=dialog.options))
                return
        self._failure = error, attempt
        self._store.complain(error)

    def _ask_how_to_read(self, attempt: Attempt) -> None:
        from autok_gui.ui.dialogs.read_options import ReadOptionsDialog

        jobs = self._store.jobs
        dialog = ReadOptionsDialog(self._window, jobs, attempt.source.read, attempt.options)
        if dialog.exec():
            self._read(replace(attempt, options=dialog.options))
        dialog.deleteLater()


def _source_of(paths: Sequence[Path]) -> Source:
    """By name, since a file manager hands files over in the order that they were picked."""
    first, *more = sorted(path.absolute() for path in paths)
    return Source(first, more=tuple(more))


def _filters(everything: str, *other_suffixes: str) -> str:
    kinds = {everything: (*READ_SUFFIXES, *other_suffixes)}
    kinds |= {tr(kind.description): kind.suffixes for kind in READABLE}
    return ";;".join(f"{name} (*{' *'.join(suffixes)})" for name, suffixes in kinds.items())


def _load_project(path: Path, progress: Progress) -> Analysis:
    from autok_gui.analysis.readings import readings
    from autok_gui.project.archive import open_project

    analysis = open_project(path, progress)
    readings(analysis.units, analysis.settings)  # which the window would work out first thing
    return analysis


def _settings_for(table: Table, settings: Settings) -> Settings:
    """The same settings, less any choice of columns that `table` no longer has."""
    names = {column.name for column in table.columns}
    if settings.compare_with not in names:
        settings = replace(settings, compare_with=None)
    lost = not names.issuperset(settings.prepare.columns or ())
    return settings.with_prepare(columns=None) if lost else settings
