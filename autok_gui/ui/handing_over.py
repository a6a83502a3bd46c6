"""Asking where the labelled table and the report go, and writing them."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from autok_gui.atomic import same_file
from autok_gui.i18n import tr
from autok_gui.progress import Progress
from autok_gui.tables.formats import WRITABLE
from autok_gui.ui.document import Document, Source
from autok_gui.ui.files import choose_target
from autok_gui.ui.saving import Saver
from autok_gui.ui.text import ask

if TYPE_CHECKING:
    from autok_gui.analysis.result import Analysis
    from autok_gui.tables.table import Table


def choose_table_target(parent: QWidget, table: Table, source: Source | None) -> Path | None:
    """Ask where a labelled table goes, offering the source's own format first."""
    kinds = {kind.suffixes[0]: tr(kind.description) for kind in WRITABLE}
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


class HandOver:
    def __init__(self, window: QWidget, document: Document, saver: Saver) -> None:
        self._window, self._document, self._store = window, document, document.store
        self._saver = saver

    def export(self) -> None:
        from autok_gui.analysis.export import export

        if analysis := self._store.analysis:
            source = self._document.origin(analysis.table).source
            target = choose_table_target(self._window, analysis.table, source)
            self._saver.write(export, analysis, target)

    def report(self) -> None:
        if analysis := self._store.analysis:
            stem = tr("{name} report", name=Path(analysis.table.name).stem)
            kinds = {".pdf": tr("PDF document"), ".html": tr("Web page")}
            self._saver.write(
                write_report,
                analysis,
                choose_target(self._window, tr("Save the report"), stem, kinds),
            )


def write_report(analysis: Analysis, target: Path, progress: Progress) -> None:
    from autok_gui.report.html import write_html
    from autok_gui.ui.pdf import write_pdf

    (write_pdf if target.suffix.lower() == ".pdf" else write_html)(analysis, target, progress)
