"""Input fields that report only what the user does, so that showing a value never changes it."""

import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLineEdit,
    QMenu,
    QPushButton,
    QSpinBox,
    QToolTip,
    QWidget,
)

from autok_gui.i18n import tr
from autok_gui.ui.text import rich


class ChoiceField(QComboBox):
    def __init__(self, names: Mapping[Any, str], chosen: Callable[[Any], None]) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.values = list(names)
        self.addItems([tr(name) for name in names.values()])
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.currentIndexChanged.connect(lambda position: chosen(self.values[position]))

    def explain(self, hints: Iterable[str]) -> None:
        """A tooltip for each entry of the open list."""
        for position, hint in enumerate(hints):
            self.setItemData(position, rich(tr(hint)), Qt.ItemDataRole.ToolTipRole)
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 16)

    def show_value(self, value: object) -> None:
        with QSignalBlocker(self):
            self.setCurrentIndex(self.values.index(value))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling past a field must not change it


class WholeField(QSpinBox):
    def __init__(self, least: int, most: int, chosen: Callable[[int], None]) -> None:
        super().__init__(minimum=least, maximum=most)
        self.setKeyboardTracking(False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCorrectionMode(self.CorrectionMode.CorrectToNearestValue)
        self.valueChanged.connect(chosen)

    def show_value(self, value: int) -> None:
        if value != self.value():  # setting it anyway would wipe out what is being typed
            with QSignalBlocker(self):
                self.setValue(value)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class SwitchField(QCheckBox):
    def __init__(self, text: str, chosen: Callable[[bool], None]) -> None:
        super().__init__(text)
        self.clicked.connect(lambda: chosen(self.isChecked()))

    def show_value(self, value: bool) -> None:
        self.setChecked(value)


class NumberField(QLineEdit):
    """A number of any size, with either decimal mark. Left empty, it gives None: AutoK decides."""

    def __init__(
        self, fits: Callable[[float], bool], rule: str, chosen: Callable[[float | None], None]
    ) -> None:
        super().__init__()
        self._fits, self._rule, self._chosen = fits, rule, chosen
        self._shown = ""
        self.editingFinished.connect(self._take)

    def show_value(self, value: float | None, digits: int = 6) -> None:
        self._shown = "" if value is None else f"{value:.{digits}g}"
        if not self.isModified():
            self.setText(self._shown)
            self.setCursorPosition(0)

    def _take(self) -> None:
        if not self.isModified():
            return
        self.setModified(False)
        typed = self.text().strip().replace(",", ".").replace("−", "-")
        try:
            value = float(typed) if typed else None
        except ValueError:
            value = math.nan
        if value is None or (math.isfinite(value) and self._fits(value)):
            self._chosen(value)
        else:
            self.setText(self._shown)
            QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), rich(self._rule), self)


class Fold(QPushButton):
    """A link that shows and hides `content`, which starts hidden."""

    def __init__(self, text: str, content: QWidget) -> None:
        super().__init__()
        self.setCheckable(True)
        self._text, self._content = text, content
        self.setProperty("role", "link")
        self.setAccessibleName(text)
        self.toggled.connect(self._show)
        self._show(False)

    def _show(self, shown: bool) -> None:
        self.setText(("▾ " if shown else "▸ ") + self._text)
        self._content.setVisible(shown)


class MenuLink(QPushButton):
    def __init__(self, text: str, entries: QMenu) -> None:
        super().__init__(f"{text} ▾")
        self.entries = entries
        self.setProperty("role", "link")
        self.setAccessibleName(text)
        self.clicked.connect(self._open)

    def _open(self) -> None:
        self.entries.popup(self.mapToGlobal(self.rect().bottomLeft()))
