"""The choice among file formats, which exporting and reporting share."""

from collections.abc import Sequence
from typing import Protocol

from PySide6.QtWidgets import QButtonGroup, QGroupBox, QRadioButton, QVBoxLayout

from autok_gui.i18n import tr
from autok_gui.ui.text import menu_text


class Described(Protocol):
    @property
    def description(self) -> str: ...
    @property
    def suffixes(self) -> tuple[str, ...]: ...


class FormatChoice(QGroupBox):
    def __init__(self, formats: Sequence[Described], preferred: str) -> None:
        super().__init__(tr("Format"))
        self._formats = formats
        self.buttons = QButtonGroup(self)
        column = QVBoxLayout(self)
        for place, kind in enumerate(formats):
            choice = QRadioButton(menu_text(f"{tr(kind.description)} ({kind.suffixes[0]})"))
            self.buttons.addButton(choice, place)
            column.addWidget(choice)
        self.choose(preferred)

    def choose(self, suffix: str) -> None:
        """The format that has the suffix, or else the first."""
        places = (place for place, kind in enumerate(self._formats) if suffix in kind.suffixes)
        self.buttons.button(next(places, 0)).setChecked(True)

    @property
    def suffix(self) -> str:
        return self._formats[self.buttons.checkedId()].suffixes[0]

    @property
    def kinds(self) -> dict[str, str]:
        """For `choose_target`: the chosen one first. Typing another's suffix still works."""
        kinds = {kind.suffixes[0]: tr(kind.description) for kind in self._formats}
        return {self.suffix: kinds[self.suffix], **kinds}
