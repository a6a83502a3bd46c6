"""For scripts that drive the window."""

from PySide6.QtCore import QEventLoop, QTimer

from autok_gui.ui.window import MainWindow


def settle(window: MainWindow) -> None:
    """Let the window work until it has nothing left to do."""
    while True:
        loop = QEventLoop()
        QTimer.singleShot(30, loop.quit)
        loop.exec()
        if window.store.jobs.idle:
            break
    if window.store.problem:
        raise window.store.problem
