"""The main window without its menus and bars: what commands act on."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMainWindow, QStackedWidget

from autok_gui.ui.document import Document
from autok_gui.ui.handing_over import HandOver
from autok_gui.ui.opening import Opener
from autok_gui.ui.saving import Saver
from autok_gui.ui.store import Store

if TYPE_CHECKING:
    from autok_gui.ui.workspace import Workspace


class Shell(QMainWindow):
    _pages: QStackedWidget

    def __init__(self) -> None:
        super().__init__()
        self.store = Store(self)
        self.document = Document(self.store)
        self.saver = Saver(self, self.document)
        self.hand_over = HandOver(self, self.document, self.saver)
        self.opener = Opener(self, self.document, self.saver)
        self.workspace: Workspace | None = None

    def build_workspace(self) -> Workspace:
        """Built on first need: the plotting library alone would double the time to start."""
        if self.workspace is None:
            from autok_gui.ui.workspace import Workspace

            self.workspace = Workspace(self.store, self.opener)
            self._pages.addWidget(self.workspace)
        return self.workspace
