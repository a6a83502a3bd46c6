"""Ask for one line of text, and stay open while it is refused."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QVBoxLayout, QWidget

from autok_gui.i18n import tr
from autok_gui.notices import UserError
from autok_gui.ui.text import label

Button = QDialogButtonBox.StandardButton


def apply_or_cancel(dialog: QDialog) -> QDialogButtonBox:
    buttons = QDialogButtonBox(Button.Ok | Button.Cancel)
    buttons.button(Button.Ok).setText(tr("Apply"))
    buttons.button(Button.Cancel).setText(tr("Cancel"))
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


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
        column = QVBoxLayout(self)
        for widget in (label(question, wrap=True), self.line, self.problem, apply_or_cancel(self)):
            column.addWidget(widget)

    def accept(self) -> None:
        try:
            self._take(self.line.text())
        except UserError as error:
            self.problem.setText(str(error.message))
        else:
            super().accept()
