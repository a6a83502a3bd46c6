"""The main window: layout, drops and closing."""

from __future__ import annotations

from typing import cast

from PySide6.QtCore import QLibraryInfo, QLocale, QMargins, QSize, Qt, QTranslator
from PySide6.QtGui import QCloseEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QDialog, QStackedWidget

from autok_gui import i18n
from autok_gui.i18n import tr
from autok_gui.notices import UserError
from autok_gui.ui import preferences, theme
from autok_gui.ui.actions import Actions
from autok_gui.ui.drops import FileDrops
from autok_gui.ui.faults import FaultDialog
from autok_gui.ui.layouts import column, holding
from autok_gui.ui.panels.banner import Banner
from autok_gui.ui.panels.toolbar import Toolbar
from autok_gui.ui.panels.welcome import Welcome
from autok_gui.ui.recovery import Recovery
from autok_gui.ui.shell import Shell

_ROOMY = QSize(1500, 920)
_FRAME = QMargins(4, 32, 4, 4)


class MainWindow(Shell):
    def __init__(self) -> None:
        super().__init__()
        self.recovery = Recovery(self.document)
        self.saver.given_up.connect(self.recovery.give_up)
        self._drops = FileDrops(self, self.opener.open_dropped)
        self._qt_words = QTranslator(self)
        self._closing = False
        self._build()

        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        if not self.restoreGeometry(preferences.layout("window")):
            self.resize(self.screen().availableSize().shrunkBy(_FRAME).boundedTo(_ROOMY))
        self.store.requested.connect(self._show_page)
        self.document.changed.connect(self._show_title)
        self.store.jobs.refused.connect(self.store.complain)
        self.store.jobs.crashed.connect(self._show_fault)
        cast(QApplication, QApplication.instance()).focusWindowChanged.connect(self._drops.watch)
        QApplication.styleHints().colorSchemeChanged.connect(self._follow_system_theme)

    def set_preference(self, key: str, value: str) -> None:
        """Change the language or the theme. Widgets read both once, so all are built anew."""
        preferences.set_text(key, value)
        for dialog in self.findChildren(QDialog):
            dialog.close()
        if self.workspace:
            self.workspace.remember_layout()
        self.workspace = None
        self.removeToolBar(self.toolbar)
        self.commands.dismantle()
        self.toolbar.deleteLater()
        self._build()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._drops.watch(self.windowHandle())

    def dragEnterEvent(self, event: QDropEvent) -> None:
        self._drops.receive(event)

    dragMoveEvent = dropEvent = dragEnterEvent

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._closing:
            self.saver.when_safe(self._keep_and_close, closing=True)
        if not self._closing:
            event.ignore()

    def _keep_and_close(self) -> None:
        try:
            self.recovery.keep_for_next_start()
        except UserError:
            question = tr("Your choices cannot be kept for next time. Save them as a project?")
            self.saver.ask_to_save(question, self._close_for_good)
        else:
            self._close_for_good()

    def _close_for_good(self) -> None:
        self._closing = True
        preferences.set_layout("window", self.saveGeometry())
        if self.workspace:
            self.workspace.remember_layout()
        for dialog in self.findChildren(QDialog):
            dialog.close()
        self.store.jobs.shut_down()
        self.recovery.finish()
        self.close()

    def _build(self) -> None:
        self._use_preferences()
        self.commands = Actions(self, self.set_preference)
        self.toolbar = Toolbar(self.commands, self.store, self.opener, self.saver)
        self.addToolBar(self.toolbar)
        self.banner = Banner(self.store, self.opener, self.recovery)
        self._pages = QStackedWidget()
        self._pages.addWidget(Welcome(self.opener))
        self.setCentralWidget(holding(column(self.banner, (self._pages, 1)), margins=(8, 6, 8, 6)))
        self._show_page()
        self._show_title()

    def _use_preferences(self) -> None:
        app = cast(QApplication, QApplication.instance())
        i18n.set_language(preferences.text("language") or QLocale.system().uiLanguages()[0])
        app.removeTranslator(self._qt_words)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if self._qt_words.load(f"qtbase_{i18n.language()}", folder):
            app.installTranslator(self._qt_words)
        theme.apply(app, theme.wanted(preferences.text("theme")))

    def _follow_system_theme(self) -> None:
        choice = preferences.text("theme")
        if theme.wanted(choice) is not theme.current():
            self.set_preference("theme", choice)

    def _show_page(self) -> None:
        if self.store.request:
            self._pages.setCurrentWidget(self.build_workspace())

    def _show_title(self) -> None:
        name = self.document.name
        # Qt puts its "modified" star at [*]; doubled, the same letters in a name stay as they are.
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – AutoK" if name else "AutoK[*]")
        self.setWindowModified(
            self.document.names_unsaved
            or self.document.project_changed
            or self.document.recovered_unsaved
        )

    def _show_fault(self, error: BaseException) -> None:
        if not self.findChild(FaultDialog):  # a fault in painting would open one after another
            dialog = FaultDialog(self, error)
            dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            dialog.show()
