"""What AutoK remembers between runs."""

import json
from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings, QStandardPaths

from autok_gui.atomic import real_path

_MOST_RECENT = 8


def text(key: str, default: str = "") -> str:
    return str(QSettings().value(key, default))


def set_text(key: str, value: str) -> None:
    QSettings().setValue(key, value)


def layout(key: str) -> QByteArray:
    stored = QSettings().value(f"layout/{key}")
    return stored if isinstance(stored, QByteArray) else QByteArray()


def set_layout(key: str, state: QByteArray) -> None:
    QSettings().setValue(f"layout/{key}", state)


def last_folder() -> Path:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folders = (Path(text("folder", documents)), Path(documents))
    return next((folder for folder in folders if folder.is_dir()), Path.home())


def set_last_folder(folder: Path) -> None:
    set_text("folder", str(folder))


def recent_files() -> list[Path]:
    return [Path(name) for name in json.loads(text("recent", "[]"))]


def add_recent_file(path: Path) -> None:
    paths = dict.fromkeys([real_path(path), *recent_files()])
    set_text("recent", json.dumps([str(each) for each in paths][:_MOST_RECENT]))


def data_folder() -> Path:
    """For the log, and for work to be recovered after a crash."""
    location = QStandardPaths.StandardLocation.AppLocalDataLocation
    return Path(QStandardPaths.writableLocation(location))
