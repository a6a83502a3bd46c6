"""Files dropped on AutoK are only ever copied: after a move, the file manager deletes them."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QDropEvent, QWindow
from PySide6.QtWidgets import QWidget

_DRAG_EVENTS = (QEvent.Type.DragEnter, QEvent.Type.DragMove, QEvent.Type.Drop)


class FileDrops(QObject):
    """Watches whole windows, since a text field would otherwise accept a file as a move."""

    def __init__(self, main: QWidget, opened: Callable[[list[Path]], None]) -> None:
        super().__init__(main)
        self._main, self._opened = main, opened

    def watch(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in _DRAG_EVENTS or not isinstance(event, QDropEvent):
            return False
        if not _files(event):
            return False
        if watched is self._main.windowHandle():
            self.receive(event)
        else:
            event.ignore()
        return True

    def receive(self, event: QDropEvent) -> None:
        files = _files(event)
        if not (files and event.possibleActions() & Qt.DropAction.CopyAction):
            event.ignore()
            return
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if event.type() == QEvent.Type.Drop:
            self._opened(files)


def _files(event: QDropEvent) -> list[Path]:
    return [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
