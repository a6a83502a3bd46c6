"""A seeded user who does anything at any moment. AUTOK_WALK=seed:steps makes a longer walk."""

import os
import random

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QAction, QColor
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QColorDialog,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QLineEdit,
    QMenu,
    QMessageBox,
    QSlider,
    QSpinBox,
    QTabBar,
    QWidget,
)

from autok_gui.analysis.describing.verdict import headline
from autok_gui.analysis.settings import Settings
from autok_gui.ui import opening
from autok_gui.ui.dialogs.export import ExportDialog
from autok_gui.ui.dialogs.report import ReportDialog
from tests.journeys.clipping import clipped
from tests.journeys.errands import ERRANDS, Errands
from tests.journeys.walk_files import TABLES, write_files

SEED, STEPS = map(int, os.environ.get("AUTOK_WALK", "0:60").split(":"))
KEYS = [Qt.Key[f"Key_{name}"] for name in ("Left", "Right", "Up", "Down", "Space", "F2", "Home")]
TYPED = ["", "0", "0.3", "1", "7", "-50", "1e9", "<b>&{n}", "=1+1"]


class Walker:
    def __init__(self, user, folder, seed):
        self.user, self.qtbot, self.folder = user, user.qtbot, folder
        self.random = random.Random(seed)
        self.errands, self.to_run, self.wanted_file = Errands(self), [], None
        write_files(folder)

    def file_to_open(self, *_):
        wanted, self.wanted_file = self.wanted_file, None
        any_file = self.random.choice(sorted(self.folder.glob("[!.]*.*")))
        return str(self.folder / wanted if wanted else any_file), ""

    def file_to_save(self, parent, title, suggested, kinds, *_):
        suffix = self.random.choice(kinds.split(";;")).partition("*")[2].rstrip(")")
        return str(self.folder / self.random.choice(["out", "out", "gone/out"])) + suffix, ""

    def step(self):
        moves = [self.command] * 3 + [self.operate] * 10 + [self.rename, self.pause, self.tidy]
        self.random.choice([*moves, *[self.errand] * 5])()
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if popup := QApplication.activePopupWidget():
            if isinstance(popup, QMenu) and popup.actions():
                self.random.choice(popup.actions()).trigger()
            popup.close()

    def errand(self):
        """Each in turn, since chance alone seldom takes all the steps of one."""
        self.to_run = self.to_run or self.random.sample(ERRANDS, len(ERRANDS))
        if self.user.analysis:
            self.to_run.pop()(self.errands)

    def command(self):
        menus = self.user.window.menuBar().findChildren(QMenu)
        for menu in menus:
            menu.aboutToShow.emit()  # some are filled only then
        actions = [a for menu in menus for a in menu.actions() if a.isEnabled() and a.text()]
        action = self.random.choice(actions)
        rebuilds_everything = action.isCheckable() and self.random.random() < 0.8
        if action.menuRole() != QAction.MenuRole.QuitRole and not rebuilds_everything:
            action.trigger()

    def answer(self, dialog):
        """Stands in for a modal dialog's event loop."""
        dialog.show()
        if self.errands.fill_in(dialog):
            return dialog.result()
        for _ in range(3):
            self.operate(dialog)
        if dialog.isVisible():
            boxes = dialog.findChildren(QDialogButtonBox)
            buttons = [each for box in boxes for each in box.buttons() if each.isEnabled()]
            self.random.choice(buttons).click() if buttons else dialog.reject()
        dialog.hide()
        return dialog.result()

    def operate(self, inside=None):
        kinds = (
            QAbstractButton,
            QAbstractScrollArea,
            QComboBox,
            QLineEdit,
            QSlider,
            QSpinBox,
            QTabBar,
        )
        usable = [
            widget
            for widget in (inside or self.user.window).findChildren(QWidget)
            if isinstance(widget, kinds) and widget.isVisible() and widget.isEnabled()
        ]
        if not usable:
            return
        widget = self.random.choice(usable)
        if isinstance(widget, QComboBox):
            widget.setCurrentIndex(self.random.randrange(max(1, widget.count())))
        elif isinstance(widget, QSpinBox):
            widget.setValue(self.random.randint(0, 25))
        elif isinstance(widget, QLineEdit):
            widget.selectAll()
            self.qtbot.keyClicks(widget, self.random.choice(TYPED))
            self.qtbot.keyClick(widget, Qt.Key.Key_Return)
        elif isinstance(widget, QAbstractButton):
            widget.click()
        elif self.random.random() < 0.3:
            self.qtbot.keyClick(widget, self.random.choice(KEYS))
        else:
            self.drag(widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget)

    def drag(self, widget):
        start, end = (
            QPoint(
                self.random.randint(1, widget.width() + 1),
                self.random.randint(1, widget.height() + 1),
            )
            for _ in range(2)
        )
        end = self.random.choice([start, end])
        self.qtbot.mousePress(widget, Qt.MouseButton.LeftButton, pos=start)
        self.qtbot.mouseMove(widget, end)
        self.qtbot.mouseRelease(widget, Qt.MouseButton.LeftButton, pos=end)

    def rename(self):
        if self.user.analysis and self.user.analysis.k:
            label = self.random.randrange(self.user.analysis.k)
            self.user.store.rename(label, self.random.choice(TYPED))

    def pause(self):
        self.qtbot.wait(self.random.choice([5, 30, 150]))

    def tidy(self):
        for dialog in self.user.window.findChildren(QDialog):
            if self.random.random() < 0.5:
                dialog.close()


@pytest.mark.parametrize("sample", TABLES)
def test_nothing_crashes_hangs_or_goes_stale(user, tmp_path, monkeypatch, sample):
    walker = Walker(user, tmp_path, f"{SEED} {sample}")
    monkeypatch.setattr(opening, "Settings", lambda: Settings().with_fit(k_max=6))  # quicker
    monkeypatch.setattr(QFileDialog, "getOpenFileName", walker.file_to_open)
    monkeypatch.setattr(
        QFileDialog, "getOpenFileNames", lambda *_: ([walker.file_to_open()[0]], "")
    )
    monkeypatch.setattr(QFileDialog, "getSaveFileName", walker.file_to_save)
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    monkeypatch.setattr(QColorDialog, "getColor", lambda *_: QColor("#123456"))
    for kind in (QDialog, ExportDialog, ReportDialog):
        monkeypatch.setattr(kind, "exec", lambda dialog: walker.answer(dialog))
    monkeypatch.setattr(QMessageBox, "warning", lambda *_: None)
    with monkeypatch.context() as walking:
        walking.setattr(
            QMessageBox, "exec", lambda box: walker.random.choice(box.buttons()).click()
        )
        user.window.opener.open(tmp_path / f"{sample}.csv")
        user.settle()
        if walker.random.random() < 0.5:
            user.workspace.sidebar.more.click()
        for step in range(STEPS):
            walker.step()
            assert not user.crashes, f"step {step}"
            if step % 30 == 29:
                user.settle()
                check_the_screen(user)
        user.window.set_preference("language", "en")
        user.settle()


def check_the_screen(user):
    analysis, workspace = user.analysis, user.workspace
    assert user.store.problem or not user.store.outdated
    assert not clipped(user.window)
    if not analysis:
        return
    aim = workspace.sidebar.aim
    assert aim.goal.values[aim.goal.currentIndex()] is user.store.settings.goal
    if not user.store.outdated:
        assert workspace.headline.title.text() == headline(analysis)
    cards = [card for card in workspace.cards.list.cards if card.label >= 0]
    counts = np.bincount(analysis.clustering.labels + 2, minlength=2)[2:]
    assert {card.label: card.size for card in cards} == dict(enumerate(counts))
    if workspace.map.isVisible():
        assert len(workspace.map.centres.places) == analysis.k
