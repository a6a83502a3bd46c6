"""The lines of the column list: the columns, under headings for their role and their block."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, Qt

from autok_gui.analysis.describing.terms import KIND_NAMES, ROLE_NAMES
from autok_gui.i18n import number, tr
from autok_gui.notices import Message
from autok_gui.plain_text import one_line
from autok_gui.tables.kind import ColumnRole, Kind
from autok_gui.tables.table import Column, Table
from autok_gui.ui.models import Index
from autok_gui.ui.text import rich

Data = Qt.ItemDataRole
_ROOT = QModelIndex()


@dataclass(frozen=True)
class ListLine:
    text: str
    columns: tuple[Column, ...] = ()  # none for a role's heading, several for a block's
    role: ColumnRole | None = None  # set on a role's heading
    indented: bool = False
    reason: str = ""

    @property
    def key(self) -> tuple[str, ...]:
        return (self.role or "", *(column.name for column in self.columns))

    @property
    def kind(self) -> Kind | None:
        kinds = {column.kind for column in self.columns}
        return kinds.pop() if len(kinds) == 1 else None


class ColumnModel(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[ListLine] = []
        self.folded: set[ColumnRole] = set()
        self._roles: Mapping[str, ColumnRole] = {}
        self._counts: Counter[ColumnRole] = Counter()

    def show_roles(self, roles: Mapping[str, ColumnRole]) -> None:
        """New ticks and counts, with every line staying where it is."""
        self._roles, self._counts = roles, Counter(roles.values())

    def arranged(self, table: Table, reasons: Mapping[str, Message], wanted: str) -> list[ListLine]:
        """The lines for the columns whose name or question holds every word of `wanted`."""
        words = wanted.casefold().split()
        found = [column for column in table.columns if not words or _holds(column, words)]
        worded: dict[int, str] = {}  # thousands of columns share a few reasons
        said = {
            name: worded.get(id(why)) or worded.setdefault(id(why), str(why))
            for name, why in reasons.items()
        }
        lines = []
        for role in ColumnRole:
            columns = [column for column in found if self._roles[column.name] == role]
            if columns or (role == ColumnRole.USED and not words):
                lines.append(ListLine(tr(ROLE_NAMES[role]), role=role))
            if words or role not in self.folded:
                lines.extend(_lines_of(columns, said))
        return lines

    def show_lines(self, lines: list[ListLine]) -> None:
        self.beginResetModel()
        self.lines = lines
        self.endResetModel()

    def tick_of(self, line: ListLine) -> Qt.CheckState:
        ticks = {self._roles.get(column.name) == ColumnRole.USED for column in line.columns}
        if len(ticks) > 1:
            return Qt.CheckState.PartiallyChecked
        return Qt.CheckState.Checked if True in ticks else Qt.CheckState.Unchecked

    def text_of(self, line: ListLine) -> str:
        if line.role:
            return f"{line.text} ({number(self._counts[line.role])})"
        return one_line(line.text)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def data(self, index: Index, role: int = Data.DisplayRole) -> Any:
        if not 0 <= index.row() < len(self.lines):
            return None
        line = self.lines[index.row()]
        if role == Data.DisplayRole:
            return self.text_of(line)
        if role == Data.CheckStateRole and line.columns:
            return self.tick_of(line)
        if role == Data.AccessibleDescriptionRole and line.kind:
            return f"{tr(KIND_NAMES[line.kind])}. {line.reason}"
        return rich(_tip(line)) if role == Data.ToolTipRole and line.columns else None


def _holds(column: Column, words: Sequence[str]) -> bool:
    text = f"{column.title} {column.full_title} {column.name}".casefold()
    return all(word in text for word in words)


def _lines_of(columns: Sequence[Column], reasons: Mapping[str, str]) -> Iterator[ListLine]:
    for question, run in groupby(columns, lambda column: column.question):
        block = tuple(run)
        headed = bool(question) and len(block) > 1
        if headed:
            yield ListLine(question, block)
        for column in block:
            text = column.subject if headed else column.title
            yield ListLine(text, (column,), None, headed, reasons.get(column.name, ""))


def _tip(line: ListLine) -> str:
    if len(line.columns) > 1:
        return line.text
    (column,) = line.columns
    levels = (" < " if column.kind == Kind.ORDERED else ", ").join(column.levels)
    parts = dict.fromkeys((column.title, column.full_title, column.name, levels, line.reason))
    return "\n".join(part for part in parts if part)
