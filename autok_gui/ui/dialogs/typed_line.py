"""Ask for one line of text, and stay open while it is refused."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from autok_gui.i18n import tr
from autok_gui.notices import UserError
from autok_gui.ui.layouts import column, dialog_buttons
from autok_gui.ui.text import label


class TypedLineDialog(QDialog):
    """`take` gets the text, and refuses it by raising UserError."""

    def __init__(
        self, parent: QWidget, title: str, question: str, text: str, take: Callable[[str], None]
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.setMinimumWidth(420)
        self._take = take
        self.line = QLineEdit(text)
        self.line.setAccessibleName(question)
        self.line.selectAll()
        self.problem = label(role="problem", wrap=True)
        buttons = dialog_buttons(self, ok=tr("Apply"))
        column(label(question, wrap=True), self.line, self.problem, buttons, on=self)

    def accept(self) -> None:
        try:
            self._take(self.line.text())
        except UserError as error:
            self.problem.setText(str(error.message))
        else:
            super().accept()
