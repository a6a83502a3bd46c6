"""A window that stays open beside the main one, and follows its result."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QVBoxLayout, QWidget

from autok_gui.i18n import tr
from autok_gui.ui.text import button
from autok_gui.ui.view import AnalysisView


class SideDialog(QDialog):
    def __init__(self, title: str, view: AnalysisView, size: QSize, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        if inner := view.layout():
            inner.setContentsMargins(0, 0, 0, 0)
        column = QVBoxLayout(self)
        column.addWidget(view, 1)
        # Not a button box, which would make Enter in any field close the window.
        column.addWidget(button(tr("Close"), self.reject), 0, Qt.AlignmentFlag.AlignRight)
        self.resize(size)
