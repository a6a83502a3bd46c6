"""The one question that opening a file can raise: which of two readings is meant."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QDialog, QGridLayout, QRadioButton, QWidget

from autok_gui.i18n import tr
from autok_gui.tables.options import AmbiguousFile
from autok_gui.ui.layouts import Button, column, dialog_buttons
from autok_gui.ui.text import label, menu_text


def plain_number(value: float) -> str:
    """Without grouped digits, which are the very thing in doubt."""
    return f"{value:.12g}"


class AmbiguityDialog(QDialog):
    """Neither reading is ticked at first, so that Enter cannot accept a guess."""

    def __init__(self, parent: QWidget, error: AmbiguousFile) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("How are the numbers written?"))
        self._readings = error.readings
        self.options = error.readings[0].options
        self.choices = QButtonGroup(self)
        self.choices.idClicked.connect(self._choose)
        self.buttons = dialog_buttons(self, ok=tr("Read it this way"))
        self.buttons.button(Button.Ok).setEnabled(False)

        readings = QGridLayout()
        readings.setHorizontalSpacing(28)
        for place, reading in enumerate(error.readings):
            examples = "\n".join(
                tr("{cell} means {value}", cell=cell.strip(), value=plain_number(value))
                for cell, value in reading.examples
            )
            choice = QRadioButton(menu_text(str(reading.label)))
            choice.setAccessibleDescription(examples)
            self.choices.addButton(choice, place)
            shown = label(examples)
            shown.setIndent(22)
            readings.addWidget(choice, 0, place)
            readings.addWidget(shown, 1, place, Qt.AlignmentFlag.AlignTop)
        column(label(str(error.message), wrap=True), readings, self.buttons, on=self, gap=12)

    def _choose(self, place: int) -> None:
        self.options = self._readings[place].options
        self.buttons.button(Button.Ok).setEnabled(True)
