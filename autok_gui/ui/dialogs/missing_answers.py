"""Tick the worded answers that stand for no answer."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QWidget

from autok_gui.i18n import tr
from autok_gui.plain_text import one_line
from autok_gui.ui import layouts
from autok_gui.ui.text import label

Check = Qt.CheckState


class MissingAnswersDialog(QDialog):
    """`answers` says of each whether it is missing now. `take` gets those that are ticked."""

    def __init__(
        self, parent: QWidget, answers: Mapping[str, bool], take: Callable[[Sequence[str]], None]
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Missing values"))
        self.setMinimumWidth(420)
        self._answers, self._take = list(answers), take
        hint = tr("Tick the answers that mean “no value”, such as “Don’t know”.")
        self.answers = QListWidget()
        self.answers.setAccessibleName(hint)
        for answer, is_missing in answers.items():
            item = QListWidgetItem(one_line(answer), self.answers)
            item.setCheckState(Check.Checked if is_missing else Check.Unchecked)
        self.answers.setCurrentRow(0)
        buttons = layouts.dialog_buttons(self, ok=tr("Apply"))
        layouts.column(label(hint, wrap=True), self.answers, buttons, on=self)

    def accept(self) -> None:
        states = (self.answers.item(row).checkState() for row in range(self.answers.count()))
        pairs = zip(self._answers, states, strict=True)
        self._take([answer for answer, state in pairs if state == Check.Checked])
        super().accept()
