"""A window that stays open beside the main one, and follows its result."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QDialog, QWidget

from autok_gui.i18n import tr
from autok_gui.ui.layouts import column, row
from autok_gui.ui.text import button
from autok_gui.ui.view import AnalysisView


class SideDialog(QDialog):
    def __init__(self, title: str, view: AnalysisView, size: QSize, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        if inner := view.layout():
            inner.setContentsMargins(0, 0, 0, 0)

        # Not a button box, which would make Enter in any field close the window.
        column((view, 1), row(None, button(tr("Close"), self.reject)), on=self)
        self.resize(size)
