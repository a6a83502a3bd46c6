"""Opening the side windows. Each is imported on first use, to keep start-up short."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QMessageBox

from autok_gui import __version__
from autok_gui.assets import LICENCES
from autok_gui.i18n import tr
from autok_gui.ui.shell import Shell

if TYPE_CHECKING:
    from autok_gui.tables.table import Table
    from autok_gui.ui.document import Source


class Launcher:
    def __init__(self, window: Shell) -> None:
        self._window, self._store = window, window.store

    def assign(self) -> None:
        from autok_gui.ui.dialogs.assign import AssignDialog

        analysis = self._store.analysis

        def show(table: Table, source: Source) -> None:
            if analysis:
                dialog = AssignDialog(self._window, self._store.jobs, analysis, table, source)
                dialog.assigned.connect(self._store.note_assignment)
                dialog.report_wanted.connect(self._window.hand_over.report)
                self._show(dialog)

        self._window.opener.choose_other_table(tr("Choose the table with the new rows"), show)

    def has_periods(self) -> bool:
        analysis = self._store.analysis
        if analysis is None:
            return False
        from autok_gui.reshape.periods import can_split

        return can_split(analysis.units.plan.step)

    def periods(self) -> None:
        from autok_gui.ui.dialogs.periods import PeriodsDialog

        self._show(PeriodsDialog(self._store, self._window.hand_over, self._window))

    def compare(self) -> None:
        from autok_gui.ui.dialogs.compare import CompareDialog

        self._show(CompareDialog(self._store, self._window))

    def known_groups(self) -> None:
        from autok_gui.ui.dialogs.known_groups import KnownGroupsDialog

        self._show(KnownGroupsDialog(self._store, self._window))

    def watch(self) -> None:
        from autok_gui.ui.dialogs.watch import WatchDialog

        self._show(WatchDialog(self._store, self._window))

    def has_pictures(self) -> bool:
        analysis = self._store.analysis
        if analysis is None:
            return False
        from autok_gui.insight.pictures import picture_side

        return picture_side(analysis.table, analysis.features.recipe.columns) is not None

    def gallery(self) -> None:
        from autok_gui.ui.dialogs.gallery import GalleryDialog

        self._show(GalleryDialog(self._store, self._window))

    def guide(self) -> None:
        from autok_gui.ui.dialogs.guide import GuideDialog

        self._show(GuideDialog(self._window))

    def about(self) -> None:
        text = tr(
            "AutoK {version} finds the groups in a table. It never uses the network.\n\n"
            "It is free software under the MIT licence, and uses Qt under the LGPL, version 3. "
            "The L_total method was published by NerdFactory.",
            version=__version__,
        )
        box = QMessageBox(QMessageBox.Icon.NoIcon, tr("About AutoK"), text, parent=self._window)
        box.setIconPixmap(self._window.windowIcon().pixmap(64))
        if LICENCES.exists():
            box.setDetailedText(LICENCES.read_text("utf-8"))
        self._show(box)

    def copy_picture(self) -> None:
        self._window.build_workspace().current_picture().copy()

    def save_picture(self) -> None:
        self._window.build_workspace().current_picture().ask_to_save()

    def _show(self, dialog: QDialog) -> None:
        for earlier in self._window.findChildren(type(dialog)):
            if earlier is not dialog:
                earlier.close()
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.show()
