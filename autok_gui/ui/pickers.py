"""Lists whose entries are the user's own columns and values, and change with the table."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from itertools import islice
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

from autok_gui.charts.wrapping import abridged
from autok_gui.i18n import tr
from autok_gui.plain_text import one_line
from autok_gui.tables.table import Table
from autok_gui.ui.fields import ChoiceField
from autok_gui.ui.layouts import FLUSH, column, row
from autok_gui.ui.text import button, label, rich, shortened

_MOST_SHOWN = 500
_LONGEST = 80


class Picker(ChoiceField):
    def __init__(
        self, name: str, chosen: Callable[[Any], None] = lambda _: None, tip: str = ""
    ) -> None:
        super().__init__({}, chosen)
        self.setAccessibleName(name)
        self.setAccessibleDescription(tip)
        self.setToolTip(tip and rich(tip))
        self.setMinimumContentsLength(7)
        self.setPlaceholderText(tr("Choose…"))
        self._texts: Mapping[Any, str] = {}

    @property
    def value(self) -> Any:
        return self.values[self.currentIndex()] if self.currentIndex() >= 0 else None

    def offer(self, texts: Mapping[Any, str], value: object) -> None:
        """Nothing is shown as chosen if `value` is not among them."""
        with QSignalBlocker(self):
            if list(texts.items()) != list(self._texts.items()):
                self._texts, self.values = texts, list(texts)
                self.clear()
                self.addItems([abridged(one_line(text), _LONGEST) for text in texts.values()])
                self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 24)
            self.setCurrentIndex(self.values.index(value) if value in texts else -1)


def column_titles(table: Table, names: Iterable[str]) -> dict[Any, str]:
    return {name: table.title(name) for name in names}


class Checklist(QWidget):
    """With a search box, which also reaches the entries of a list too long to show."""

    changed = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.ticked: set[Any] = set()
        self._texts: Mapping[Any, str] = {}
        self._shown: list[Any] = []
        self.search = QLineEdit(placeholderText=tr("Find…"), clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Find…"))
        self.search.textChanged.connect(self._fill)
        self.all = button(tr("All"), lambda: self._tick(self._found(), True), "link")
        self.none = button(tr("None"), lambda: self._tick(self._found(), False), "link")
        self.list = QListWidget()
        self.list.setAccessibleName(name)
        self.list.itemChanged.connect(self._toggled)
        self._more = label(
            tr("Only the first {n} are shown. Type to find others.", n=_MOST_SHOWN), "muted"
        )
        top = row(self.search, self.all, self.none)
        column(top, (self.list, 1), self._more, on=self, margins=FLUSH)

    def offer(self, texts: Mapping[Any, str], ticked: Iterable[Hashable]) -> None:
        self._texts, self.ticked = texts, set(ticked)
        with QSignalBlocker(self.search):
            self.search.clear()
        self._fill()

    def _found(self) -> Iterable[Hashable]:
        wanted = self.search.text().strip().casefold()
        return (key for key, text in self._texts.items() if wanted in text.casefold())

    def _fill(self) -> None:
        found = list(islice(self._found(), _MOST_SHOWN + 1))
        self._shown = found[:_MOST_SHOWN]
        self._more.setVisible(len(found) > _MOST_SHOWN)
        with QSignalBlocker(self.list):
            self.list.clear()
            for key in self._shown:
                item = QListWidgetItem(shortened(one_line(self._texts[key]), _LONGEST), self.list)
                is_ticked = key in self.ticked
                item.setCheckState(Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked)

    def _toggled(self, item: QListWidgetItem) -> None:
        self.ticked ^= {self._shown[self.list.row(item)]}
        self.changed.emit()

    def _tick(self, keys: Iterable[Hashable], ticked: bool) -> None:
        self.ticked = self.ticked | {*keys} if ticked else self.ticked - {*keys}
        self._fill()
        self.changed.emit()
