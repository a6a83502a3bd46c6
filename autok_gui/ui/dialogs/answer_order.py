"""Put a question's answers in order, by dragging or from the keyboard."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QListWidget,
    QListWidgetItem,
    QWidget,
)

from autok_gui.i18n import tr, trn
from autok_gui.plain_text import one_line
from autok_gui.tables.columns import edits
from autok_gui.tables.columns.vocabulary import answer_key
from autok_gui.tables.table import Table
from autok_gui.ui import layouts
from autok_gui.ui.text import button, label, rich

_ANSWER = Qt.ItemDataRole.UserRole


class AnswerOrderDialog(QDialog):
    """`take` gets the columns and their levels. Raises UserError if the answers are too many."""

    def __init__(
        self,
        parent: QWidget,
        table: Table,
        names: Sequence[str],
        take: Callable[[Sequence[str], Sequence[str]], None],
    ) -> None:
        sharing = list(dict.fromkeys([*names, *edits.sharing_a_scale(table, names[0])]))
        levels, answers = edits.suggested_order(table, sharing), edits.answers_in(table, sharing)
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Order the answers"))
        self.setMinimumWidth(440)
        self._names, self._sharing, self._take = names, sharing, take

        self.answers = QListWidget()
        self.answers.setAccessibleName(tr("Order the answers"))
        self.answers.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        placed = {*map(answer_key, levels)}
        for answer in (*levels, *(each for each in answers if answer_key(each) not in placed)):
            item = QListWidgetItem(one_line(answer), self.answers)
            item.setData(_ANSWER, answer)
            item.setCheckState(
                Qt.CheckState.Checked if answer in levels else Qt.CheckState.Unchecked
            )
        self.answers.setCurrentRow(0)
        self.answers.itemChanged.connect(self._check)

        moves = []
        for text, keys, step in ((tr("Move up"), "Alt+Up", -1), (tr("Move down"), "Alt+Down", 1)):
            move = button(text, partial(self.shift, step))
            move.setShortcut(QKeySequence(keys))
            move.setToolTip(rich(move.shortcut().toString(QKeySequence.SequenceFormat.NativeText)))
            moves.append(move)
        beside = layouts.column(*moves, button(tr("Reverse"), self.reverse), None)

        others = len(sharing) - len(names)
        self.also = QCheckBox(
            trn(
                "Also for the other question with these answers",
                "Also for the {n} other questions with these answers",
                others,
            )
        )
        self.also.setChecked(True)
        self._buttons = layouts.dialog_buttons(self, ok=tr("Apply"))
        title = label(one_line(table.title(names[0])), "heading", wrap=True)
        hint = tr("Drag the answers into order, lowest first. Unticked answers count as missing.")
        middle = layouts.row(self.answers, beside)
        layouts.column(title, label(hint, wrap=True), middle, self.also, self._buttons, on=self)
        self.also.setVisible(others > 0)
        self._check()

    def levels(self) -> list[str]:
        items = map(self.answers.item, range(self.answers.count()))
        return [item.data(_ANSWER) for item in items if item.checkState() == Qt.CheckState.Checked]

    def shift(self, step: int) -> None:
        row = self.answers.currentRow()
        if 0 <= row + step < self.answers.count():
            self.answers.insertItem(row + step, self.answers.takeItem(row))
            self.answers.setCurrentRow(row + step)
        self.answers.setFocus()

    def reverse(self) -> None:
        for row in range(1, self.answers.count()):
            if self.answers.item(row).checkState() == Qt.CheckState.Checked:
                self.answers.insertItem(0, self.answers.takeItem(row))
        self.answers.setCurrentRow(0)

    def accept(self) -> None:
        self._take(self._sharing if self.also.isChecked() else self._names, self.levels())
        super().accept()

    def _check(self) -> None:
        self._buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(len(self.levels()) > 1)
