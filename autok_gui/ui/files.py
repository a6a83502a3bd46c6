"""Asking for a file to open or to write, starting in the folder used last."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from autok_gui.i18n import tr
from autok_gui.ui import preferences
from autok_gui.ui.text import ask


def choose_source(parent: QWidget, title: str, kinds: str) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, title, *_start(kinds))
    return next(iter(_remembered([name])), None)


def choose_sources(parent: QWidget, title: str, kinds: str) -> list[Path]:
    names, _ = QFileDialog.getOpenFileNames(parent, title, *_start(kinds))
    return _remembered(names)


def _start(kinds: str) -> tuple[str, str]:
    return str(preferences.last_folder()), kinds + ";;" + tr("All files") + " (*)"


def _remembered(names: list[str]) -> list[Path]:
    paths = [Path(name) for name in names if name]
    if paths:
        preferences.set_last_folder(paths[0].parent)
    return paths


def choose_target(parent: QWidget, title: str, stem: str, kinds: Mapping[str, str]) -> Path | None:
    """`kinds` maps suffixes to their descriptions, the default first."""
    filters = {f"{about} (*{suffix})": suffix for suffix, about in kinds.items()}
    suggestion = preferences.last_folder() / (stem + next(iter(kinds)))
    name, chosen = QFileDialog.getSaveFileName(parent, title, str(suggestion), ";;".join(filters))
    if not name:
        return None
    typed = target = Path(name)
    suffix = filters.get(chosen, suggestion.suffix)
    if typed.name == suggestion.name:
        target = typed.with_suffix(suffix)  # only the file type was changed
    elif typed.suffix.lower() not in kinds:
        target = typed.with_name(typed.name + suffix)
    if target != typed and target.exists():
        question = tr("“{name}” already exists. Replace it?", name=target.name)
        if ask(parent, question, tr("Replace")) is None:
            return None
    preferences.set_last_folder(target.parent)
    return target
