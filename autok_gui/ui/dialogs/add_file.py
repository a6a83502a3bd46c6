"""Adding files to the table on screen. Before a join, the user sees the key and may change it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QDialog, QWidget

from autok_gui.i18n import tr
from autok_gui.notices import Message, UserError
from autok_gui.progress import Progress
from autok_gui.reshape.combining.files import read_added, with_tables
from autok_gui.reshape.combining.joining import has_other_rows
from autok_gui.tables.options import AddedFile
from autok_gui.tables.table import Table
from autok_gui.ui import layouts
from autok_gui.ui.jobs import Jobs
from autok_gui.ui.pickers import Picker
from autok_gui.ui.text import label

_WORTH_SAYING = (
    *("stacked", "shared_rows", "columns_lacking"),
    *("joined", "unmatched_rows", "unused_rows", "listed_twice"),
)


class AddFileDialog(QDialog):
    """Once it is accepted, `table` has all the files, and `added` says how to add them again."""

    def __init__(self, parent: QWidget, jobs: Jobs, table: Table, paths: Sequence[Path]) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Add a file"))
        self.setMinimumWidth(560)
        self.table, self.added = table, list[AddedFile]()
        self._waiting = [AddedFile(path, may_stack=True) for path in sorted(paths)]
        self._others: list[Table] = []
        self._tried: tuple[Table, AddedFile] | None = None
        self.lane = jobs.lane(self)
        self.finished.connect(self.lane.cancel)

        self._heading = label(role="heading", wrap=True)
        self.key = Picker(tr("Match rows by"), self._choose_key)
        self.own_key = Picker(tr("In the new table"), self._choose_key)
        self._keys = layouts.holding(layouts.form(self.key, self.own_key))
        self.summary, self.problem = label(wrap=True), label(role="problem", wrap=True)
        self.buttons = layouts.dialog_buttons(self, ok=tr("Add"))
        parts = self._heading, self._keys, self.summary, self.problem, None, self.buttons
        layouts.column(*parts, on=self, gap=10)
        self._read_next()

    def accept(self) -> None:
        if self._tried is None:
            return
        self.table, how = self._tried
        self.added.append(how)
        del self._waiting[0]
        if self._waiting:
            self._read_next()
        else:
            super().accept()

    def _read_next(self) -> None:
        path = self._waiting[0].path
        self._heading.setText(path.name)
        self._keys.hide()
        self._say(tr("Reading the table"))
        self.lane.run(lambda job: read_added(path, job), self._offer_columns, self._complain)

    def _offer_columns(self, others: list[Table]) -> None:
        self._others = others
        self._show_key((), ())
        self._try(self._waiting[0])

    def _show_key(self, key: Sequence[str], own_key: Sequence[str]) -> None:
        for picker, tables, names in (
            (self.key, [self.table], key),
            (self.own_key, self._others, own_key),
        ):
            titles = {c.name: c.title for table in tables for c in table.columns}
            picker.offer(titles, names[0] if len(names) == 1 else None)

    def _choose_key(self, _: str) -> None:
        if self.key.value and self.own_key.value:
            self._try(
                replace(self._waiting[0], key=(self.key.value,), own_key=(self.own_key.value,))
            )

    def _try(self, how: AddedFile) -> None:
        table, others = self.table, self._others

        def work(progress: Progress) -> tuple[Table, AddedFile]:
            return with_tables(table, others, progress, how), how

        self._say(tr("Reading the table"))
        self.lane.run(work, self._show, self._ask_for_key)

    def _show(self, tried: tuple[Table, AddedFile]) -> None:
        table, before = tried[0], self.table
        said: list[Message] = [
            each
            for each in table.notices
            if each.code in _WORTH_SAYING and each not in before.notices
        ]
        self._say("\n".join(map(str, said)), tried=tried)
        if not (self.key.hasFocus() or self.own_key.hasFocus()):
            self.buttons.button(layouts.Button.Ok).setFocus()
        is_joined = len(table.joins) > len(before.joins)
        self._keys.setVisible(is_joined or any(each.code == "columns_lacking" for each in said))
        if is_joined and not has_other_rows(table, before):
            join = table.joins[len(before.joins)]
            self._show_key(join.key, join.own_key)
        elif is_joined:  # the new table's rows look up the old one's
            self._show_key(table.joins[0].own_key, table.joins[0].key)
        elif len(self._waiting) > 1 and all(each.code == "stacked" for each in said):
            self.accept()

    def _ask_for_key(self, error: UserError) -> None:
        self._keys.show()
        self._complain(error)

    def _complain(self, error: UserError) -> None:
        self._say(problem=str(error))

    def _say(
        self, summary: str = "", problem: str = "", tried: tuple[Table, AddedFile] | None = None
    ) -> None:
        self._tried = tried
        for line, text in ((self.summary, summary), (self.problem, problem)):
            line.setText(text)
            line.setVisible(bool(text))
        self.buttons.button(layouts.Button.Ok).setEnabled(tried is not None)
