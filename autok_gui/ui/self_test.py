"""`autok --self-test FOLDER`: proof that an installed copy has all its parts."""

import faulthandler
import traceback
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths
from PySide6.QtWidgets import QApplication

from autok_gui.ui.waiting import settle
from autok_gui.ui.window import MainWindow

_MOST_SECONDS = 900


def self_test(create: Callable[[], tuple[QApplication, MainWindow]], folder: Path) -> int:
    """Returns the exit code, and leaves the reason for a failure in self-test.log."""
    folder.mkdir(parents=True, exist_ok=True)
    keep_apart(folder)
    _, window = create()
    faults: list[BaseException] = []
    window.store.jobs.crashed.connect(faults.append)
    with (folder / "self-test.log").open("w", encoding="utf-8") as log:
        faulthandler.dump_traceback_later(_MOST_SECONDS, exit=True, file=log)
        try:
            _exercise(window, folder)
        except Exception as error:
            faults.append(error)
        faulthandler.cancel_dump_traceback_later()
        for fault in faults:
            traceback.print_exception(fault, file=log)
    window.recovery.give_up()  # or its choices would be kept for the next start
    window.close()
    return 1 if faults else 0


def keep_apart(folder: Path) -> None:
    """Leave the user's own preferences, log and recovery files alone."""
    QStandardPaths.setTestModeEnabled(True)
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder))


def _exercise(window: MainWindow, folder: Path) -> None:
    # The steps import polars. As in a real start, a worker must be the first to need it, and must
    # have ended: only then does the crash show that jobs.py guards against.
    settle(window)
    from autok_gui.ui.self_test_steps import exercise

    exercise(window, folder)
