"""Writing the labelled table, the report and the project, and not losing unsaved names."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from autok_gui import project
from autok_gui.atomic import same_file
from autok_gui.i18n import tr
from autok_gui.progress import Progress
from autok_gui.ui import preferences
from autok_gui.ui.document import Document, Source
from autok_gui.ui.files import choose_target
from autok_gui.ui.text import ask

if TYPE_CHECKING:
    from autok_gui.analysis.result import Analysis
    from autok_gui.tables.table import Table


def choose_table_target(parent: QWidget, table: Table, source: Source | None) -> Path | None:
    """Ask where a labelled table goes, offering the source's own format first."""
    kinds = {".xlsx": tr("Excel workbook"), ".csv": tr("CSV text"), ".parquet": tr("Parquet")}
    suffix = Path(table.name).suffix.lower()
    first = ".csv" if suffix in (".tsv", ".txt") else suffix if suffix in kinds else ".xlsx"
    stem = tr("{name} with groups", name=Path(table.name).stem)
    target = choose_target(parent, tr("Export the table"), stem, {first: kinds[first], **kinds})
    if target and source and source.path and same_file(target, source.path):
        question = tr(
            "“{name}” is your original file. Replacing it keeps only this table: any other "
            "sheets, titles, formulas and formatting are lost.",
            name=target.name,
        )
        if ask(parent, question, tr("Keep the original"), tr("Replace it")) != 1:
            return None
    return target


class Saver(QObject):
    wrote = Signal(object)  # the Path

    def __init__(self, window: QWidget, document: Document) -> None:
        super().__init__(window)
        self._window, self._document, self._store = window, document, document.store
        self.lane = self._store.jobs.lane(self)
        self._afterwards: Callable[[], None] | None = None

    def export(self) -> None:
        from autok_gui.analysis.export import export

        if analysis := self._store.analysis:
            source = self._document.origin(analysis.table).source
            target = choose_table_target(self._window, analysis.table, source)
            self._write(export, analysis, target)

    def report(self) -> None:
        if analysis := self._store.analysis:
            stem = tr("{name} report", name=Path(analysis.table.name).stem)
            kinds = {".pdf": tr("PDF document"), ".html": tr("Web page")}
            self._write(
                write_report,
                analysis,
                choose_target(self._window, tr("Save the report"), stem, kinds),
            )

    def save(self) -> bool:
        """False if the user backed out."""
        analysis = self._store.history.current
        known = self._document.origin(analysis.table).project if analysis else None
        return self._save_to(known) if known else self.save_as()

    def save_as(self) -> bool:
        kinds = {project.SUFFIX: tr("AutoK project")}
        return self._save_to(
            choose_target(
                self._window, tr("Save the project"), Path(self._document.name).stem, kinds
            )
        )

    def when_safe(self, leave: Callable[[], None]) -> None:
        """Call `leave` once files being written are whole, and changes are saved or given up."""
        if self.lane.busy:
            self._afterwards = lambda: self.when_safe(leave)
            return
        if self._document.project_changed:
            question = tr("Save the changes to “{name}” first?", name=self._document.name)
        elif self._document.names_unsaved:
            question = tr("You have named or coloured groups. Save them as a project first?")
        else:
            leave()
            return
        answer = ask(self._window, question, tr("Save"), tr("Don’t save"))
        if answer == 1:
            leave()
        elif answer == 0 and self.save():
            self._afterwards = leave

    def _save_to(self, target: Path | None) -> bool:
        from autok_gui.project.archive import save_project

        analysis = self._store.history.current
        if not (analysis and target):
            return False

        def saved() -> None:
            self._document.note_saved(analysis, target)
            preferences.add_recent_file(target)

        self._write(save_project, analysis, target, saved)
        return True

    def _write(
        self,
        write: Callable[[Analysis, Path, Progress], None],
        analysis: Analysis,
        target: Path | None,
        then: Callable[[], None] = lambda: None,
    ) -> None:
        if target is None:
            return

        def done(_: None) -> None:
            then()
            self.wrote.emit(target)
            afterwards, self._afterwards = self._afterwards, None
            if afterwards:
                afterwards()

        self._afterwards = None
        if not self._store.outdated:
            self._store.complain(None)
        self.lane.run(lambda job: write(analysis, target, job), done)


def write_report(analysis: Analysis, target: Path, progress: Progress) -> None:
    from autok_gui.report.html import write_html
    from autok_gui.ui.pdf import write_pdf

    (write_pdf if target.suffix.lower() == ".pdf" else write_html)(analysis, target, progress)
