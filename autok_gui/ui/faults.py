"""Errors that nobody expected: log them, and show details that can be copied."""

import logging
import platform
import sys
import traceback
from collections.abc import Callable
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from PySide6.QtWidgets import QApplication, QDialog, QPlainTextEdit, QWidget

from autok_gui import __version__
from autok_gui.i18n import tr
from autok_gui.ui import preferences
from autok_gui.ui.layouts import Button, column, dialog_buttons
from autok_gui.ui.text import button, label

log = logging.getLogger(__name__)


def log_file() -> Path:
    return preferences.data_folder() / "autok.log"


def start_log() -> None:
    try:
        log_file().parent.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(log_file(), "a", 1_000_000, 1, "utf-8")
    except OSError:
        return  # a read-only home folder must not keep the window from opening
    logging.basicConfig(handlers=[handler], format="%(asctime)s %(name)s: %(message)s")
    logging.captureWarnings(True)


def catch_all(report: Callable[[BaseException], None]) -> None:
    """`report` may be called on any thread."""

    def hook(_: type[BaseException], error: BaseException, __: TracebackType | None) -> None:
        if isinstance(error, KeyboardInterrupt):
            QApplication.quit()
            return
        log.error("Unexpected error", exc_info=error)
        report(error)

    sys.excepthook = hook


class FaultDialog(QDialog):
    def __init__(self, parent: QWidget, error: BaseException) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Something went wrong"))
        self.resize(640, 380)
        system = f"AutoK {__version__}, Python {platform.python_version()}, {platform.platform()}"
        self.details = "\n".join([system, "", "".join(traceback.format_exception(error))])
        details = QPlainTextEdit(readOnly=True)
        details.setAccessibleName(tr("Details"))
        details.setPlainText(self.details)
        explanation = tr(
            "AutoK ran into a fault of its own. Your files have not been changed, and you can "
            "carry on. To report it, copy the details below. They are also kept in {log}.",
            log=str(log_file()),
        )
        buttons = dialog_buttons(self, button(tr("Copy details"), self.copy), way_out=Button.Close)
        column(label(explanation, wrap=True), details, buttons, on=self)

    def copy(self) -> None:
        QApplication.clipboard().setText(self.details)
