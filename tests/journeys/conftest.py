import threading

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QMessageBox

from autok_gui.analysis.samples import SAMPLES
from autok_gui.i18n import language
from autok_gui.ui import preferences
from autok_gui.ui.dialogs.export import ExportDialog
from autok_gui.ui.dialogs.report import ReportDialog
from autok_gui.ui.document import Origin, Source
from autok_gui.ui.window import MainWindow

_ANALYSED = {}


class User:
    """Drives the real window. File dialogs and questions take their answers from two queues."""

    def __init__(self, qtbot, monkeypatch):
        self.qtbot = qtbot
        self.files, self.answers, self.questions, self.crashes, self.windows = [], [], [], [], []
        for name in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, name, lambda *_: (str(self.files.pop(0)), ""))
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: (self._picked(), ""))
        monkeypatch.setattr(QMessageBox, "exec", lambda box: self._answer(box))
        # What to do in the dialogs that come before a file is saved, besides accepting them.
        self.before_saving = lambda dialog: None
        for kind in (ExportDialog, ReportDialog):
            monkeypatch.setattr(kind, "exec", lambda dialog: self._fill_in(dialog))
        self.start()

    def _picked(self):
        picked = self.files.pop(0)
        return [str(each) for each in (picked if isinstance(picked, list) else [picked])]

    def start(self):
        self.window = MainWindow()
        self.windows.append(self.window)
        self.store = self.window.store
        self.store.jobs.crashed.connect(self.crashes.append)
        self.window.resize(1366, 740)
        self.window.show()

    @property
    def workspace(self):
        return self.window.workspace

    @property
    def commands(self):
        return self.window.commands

    @property
    def analysis(self):
        return self.store.analysis

    def settle(self):
        for _ in range(2):  # showing and laying out wait for the event loop, and may start work
            self.qtbot.waitUntil(lambda: self.store.jobs.idle, timeout=120_000)
            self.qtbot.wait(1)

    def open(self, path, wait=True):
        self.do(self.commands.open, path, wait=wait)

    def open_sample(self, key):
        """As a window's first table, a sample is analysed once for all the tests."""
        sample = next(each for each in SAMPLES if each.key == key)
        is_first, known = self.store.request is None, _ANALYSED.get((key, language()))
        if is_first and known:
            self.window.document.set_origin(known.source, Origin(Source(sample.path)))
            self.store.show(known)
        else:
            self.window.opener.open_sample(sample)
        self.settle()
        if is_first:
            _ANALYSED[key, language()] = self.analysis

    def do(self, command, *files, wait=True):
        assert command.isEnabled(), command.text()
        self.files.extend(files)
        command.trigger()
        if wait:
            self.settle()

    def click(self, widget, at=None):
        assert widget.isVisible() and widget.isEnabled()
        self.qtbot.mouseClick(widget, Qt.MouseButton.LeftButton, pos=at or widget.rect().center())
        self.settle()

    def follow(self, text):
        """Click the link or button in view that has this text."""
        buttons = self.window.findChildren(QAbstractButton)
        self.click(next(each for each in buttons if each.isVisible() and each.text() == text))

    def type(self, field, text):
        field.selectAll()
        self.qtbot.keyClick(field, Qt.Key.Key_Delete)
        self.qtbot.keyClicks(field, text)
        self.qtbot.keyClick(field, Qt.Key.Key_Return)
        self.settle()

    def pick(self, setting, value, wait=True):
        """Choose from one of the sidebar's lists, as in pick("method", "dbscan")."""
        field = self.workspace.sidebar.settings.fields[setting]
        field.setCurrentIndex(field.values.index(value))
        if wait:
            self.settle()

    def _fill_in(self, dialog):
        dialog.show()
        self.before_saving(dialog)
        if dialog.isVisible():
            dialog.save.click()
        return dialog.result()

    def _answer(self, box):
        self.questions.append(box.text())
        wanted = self.answers.pop(0) if self.answers else "Don’t save"
        next(each for each in box.buttons() if each.text().replace("&", "") == wanted).click()


@pytest.fixture
def user(qtbot, home, monkeypatch):
    threads = {thread for thread in threading.enumerate() if not thread.daemon}
    preferences.set_text("language", "en")
    made = User(qtbot, monkeypatch)
    yield made
    made.answers.clear()
    for window in made.windows:
        window.saver.lane.cancel()
        assert window.close()
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    # Restyling is slow, and the next test may not want it.
    QApplication.instance().setStyleSheet("")
    assert not made.crashes
    assert {thread for thread in threading.enumerate() if not thread.daemon} <= threads
