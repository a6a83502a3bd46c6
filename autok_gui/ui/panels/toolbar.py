"""The main commands, and what is being worked on."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QToolBar, QToolButton

from autok_gui.i18n import tr
from autok_gui.notices import Message
from autok_gui.ui import theme
from autok_gui.ui.actions import Actions
from autok_gui.ui.opening import Opener
from autok_gui.ui.saving import Saver
from autok_gui.ui.store import Store
from autok_gui.ui.text import ElidedLabel

_STEPS = 1000


class Toolbar(QToolBar):
    def __init__(self, commands: Actions, store: Store, opener: Opener, saver: Saver) -> None:
        super().__init__(tr("Commands"), movable=False)
        self._add(commands.open, "open", tr("Open"), tr("Open a table or a saved project"))
        tip = tr("Add more rows, or the columns of a related table")
        self._add(commands.add_file, "add", tr("Add a file"), tip)
        self.addSeparator()
        self._add(
            commands.export, "export", tr("Export"), tr("Save your table with each row’s group")
        )
        self._add(
            commands.report, "report", tr("Report"), tr("Save slides or pages to show to others")
        )
        self._add(
            commands.save, "save", tr("Save"), tr("Save the data, settings and names in one file")
        )
        self._add(
            commands.assign,
            "assign",
            tr("Assign new rows"),
            tr("Sort another table into these groups"),
        )
        gallery = self._add(
            commands.gallery, "gallery", tr("Gallery"), tr("See each group’s rows as pictures")
        )
        gallery.setVisible(commands.gallery.isEnabled())
        commands.gallery.enabledChanged.connect(gallery.setVisible)
        self.addSeparator()
        self._add(commands.undo, "undo", tr("Undo"), tr("Take back the last choice"))
        self._add(commands.redo, "redo", tr("Redo"), tr("Make that choice again"))

        self.status = ElidedLabel(role="muted")
        self.status.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.status.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.status.setContentsMargins(0, 0, 8, 0)
        self.addWidget(self.status)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName(tr("Progress"))
        self._bar.setFixedSize(140, 10)
        self._while_busy = [
            self.addWidget(self._bar),
            self._add(commands.cancel, "cancel", tr("Cancel"), tr("Stop this work")),
        ]
        self._forget_status = QTimer(self, singleShot=True, interval=8000)
        self._forget_status.timeout.connect(self.status.clear)

        self._lanes = (opener.lane, store.lane, saver.lane)
        for lane in self._lanes:
            lane.progressed.connect(self._show_progress)
            lane.busy_changed.connect(self._show_busy)
        saver.wrote.connect(self._show_saved)
        self._show_busy()

    def _add(self, command: QAction, icon: str, text: str, tip: str) -> QAction:
        """A button for a command, under a shorter name than its menu entry has."""
        keys = command.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        made = QToolButton(autoRaise=True)
        made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        made.setIconSize(QSize(20, 20))
        command.setIconText(text)
        command.setIcon(theme.icon(icon))
        command.setToolTip(f"{tip} ({keys})" if keys else tip)
        made.setDefaultAction(command)
        return self.addWidget(made)

    def _show_busy(self) -> None:
        busy = any(lane.busy for lane in self._lanes)
        if busy and not self._while_busy[0].isVisible():
            self._bar.setRange(0, 0)
            self._forget_status.stop()
            self.status.clear()
        for part in self._while_busy:
            part.setVisible(busy)
        if not busy and not self._forget_status.isActive():
            self.status.clear()

    def _show_progress(self, fraction: float, activity: Message) -> None:
        self._bar.setUpdatesEnabled(False)  # or Qt repaints the whole window on the spot
        self._bar.setRange(0, _STEPS)
        self._bar.setValue(round(fraction * _STEPS))
        self._bar.setUpdatesEnabled(True)
        self.status.setText(str(activity))

    def _show_saved(self, path: Path) -> None:
        self.status.setText("✓ " + tr("Saved “{name}”", name=path.name))
        self._forget_status.start()
