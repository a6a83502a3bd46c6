"""Asking where the labelled table and the report go, and writing them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from autok_gui.atomic import same_file
from autok_gui.i18n import mark, tr
from autok_gui.notices import Message, UserError, message
from autok_gui.progress import Progress
from autok_gui.report.formats import FORMATS, ReportFormat
from autok_gui.ui.document import Document, Source
from autok_gui.ui.files import choose_target
from autok_gui.ui.saving import Saver
from autok_gui.ui.text import ask

if TYPE_CHECKING:
    from autok_gui.analysis.exporting.export import ExportOptions
    from autok_gui.analysis.result import Analysis
    from autok_gui.report.outline import ReportOptions
    from autok_gui.reshape.units import Units
    from autok_gui.ui.dialogs.report import ReportDialog

# Qt lays out the PDF, so only the window has that format.
REPORT_FORMATS = (
    ReportFormat(mark("PDF document"), (".pdf",), "autok_gui.ui.pdf:as_pdf"),
    *FORMATS,
)


def write_report(
    analysis: Analysis, target: Path, progress: Progress, options: ReportOptions | None = None
) -> None:
    """In any of the window's formats. The drawing libraries load here, on the worker."""
    from autok_gui.report import writing

    writing.write_report(analysis, target, progress, options, REPORT_FORMATS)


def ask_export(
    parent: QWidget, units: Units, source: Source | None, leavers: bool = False
) -> tuple[Path, ExportOptions] | None:
    from autok_gui.ui.dialogs.export import ExportDialog

    dialog = ExportDialog(parent, units, leavers)
    accepted = dialog.exec()
    options, kinds = dialog.options, dialog.formats.kinds
    dialog.deleteLater()
    name = Path(units.source.name).stem
    stem = (
        f"{name} {units.noun.plural}" if options.units_only else tr("{name} with groups", name=name)
    )
    target = choose_target(parent, tr("Export the table"), stem, kinds) if accepted else None
    if target and source and any(same_file(target, path) for path in source.paths):
        question = tr(
            "“{name}” is your original file. Replacing it keeps only this table: any other "
            "sheets, titles, formulas and formatting are lost.",
            name=target.name,
        )
        if ask(parent, question, tr("Keep the original"), tr("Replace it")) != 1:
            return None
    return (target, options) if target else None


def _is_the_source(target: Path) -> Message:
    return message(
        "typing_tool_is_source",
        "“{name}” is your original file. Save the typing tool under another name.",
        name=target.name,
    )


class HandOver:
    def __init__(self, window: QWidget, document: Document, saver: Saver) -> None:
        self._window, self._document, self._store = window, document, document.store
        self._saver = saver

    def export(self) -> None:
        from autok_gui.analysis.exporting.export import export

        analysis = self._store.analysis
        if analysis is None:
            return
        source = self._document.origin(analysis.source).source
        if asked := ask_export(self._window, analysis.units, source):
            target, options = asked
            self._saver.write(partial(export, options=options), analysis, target, self._tell)

    def typing_tool(self) -> None:
        from autok_gui.analysis.typing_tool.workbook import write_typing_tool

        if analysis := self._store.analysis:
            stem = tr("{name} typing tool", name=Path(analysis.source.name).stem)
            kinds = {".xlsx": tr("Excel workbook")}
            target = choose_target(self._window, tr("Export a typing tool"), stem, kinds)
            source = self._document.origin(analysis.source).source
            if target and source and any(same_file(target, path) for path in source.paths):
                self._store.complain(UserError(_is_the_source(target)))
            else:
                self._saver.write(
                    write_typing_tool, analysis, target, lambda tool: self._tell([tool.summary])
                )

    def report(self, parent: QWidget | None = None) -> None:
        """With who moved, if new rows have been assigned to these groups."""
        from autok_gui.report.outline import ReportOptions
        from autok_gui.ui.dialogs.report import ReportDialog

        store, before, parent = self._store, self._store.analysis, parent or self._window
        if before is None:
            return
        dialog = ReportDialog(parent, before, REPORT_FORMATS)
        accepted = dialog.exec()
        self._keep_words(dialog, before)
        dialog.deleteLater()
        if accepted and (analysis := store.analysis):
            options = ReportOptions(dialog.name_rows.isChecked(), store.assignment, dialog.template)
            stem = tr("{name} report", name=Path(analysis.source.name).stem)
            target = choose_target(parent, tr("Save the report"), stem, dialog.formats.kinds)
            write = partial(write_report, options=options)
            self._saver.write(write, analysis, target)

    def _keep_words(self, dialog: ReportDialog, analysis: Analysis) -> None:
        """The title and the notes, as one step to undo."""
        store = self._store
        store.begin_drag()
        store.change(replace(store.settings, title=dialog.title.text().strip()))
        for label, field in dialog.notes.items():
            if field.toPlainText().strip() != analysis.groups[label].note:
                store.annotate(label, field.toPlainText())
        store.end_drag()

    def _tell(self, notices: Sequence[Message]) -> None:
        if notices:
            text = "\n\n".join(map(str, notices))
            box = QMessageBox(QMessageBox.Icon.Information, "AutoK", text, parent=self._window)
            box.setTextFormat(Qt.TextFormat.PlainText)
            box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            box.open()
