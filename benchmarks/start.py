"""Time from starting Python to the first paint, beside a bare PySide6 and pyqtgraph window.

python -m benchmarks.start

Needs a screen, or `xvfb-run`.
"""

import subprocess
import sys

from benchmarks.common import print_table, timed

QUIT_ON_PAINT = """
import os
from PySide6.QtCore import QEvent, QObject, QTimer
class Watcher(QObject):
    def eventFilter(self, target, event):
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, lambda: os._exit(0))
        return False
watcher = Watcher()
{start}
app.installEventFilter(watcher)
app.exec()
"""
BARE = """
from PySide6.QtWidgets import QApplication
import pyqtgraph
app = QApplication([])
window = pyqtgraph.PlotWidget()
window.show()
"""
AUTOK = """
from autok_gui.ui.app import create
from PySide6.QtCore import QStandardPaths
QStandardPaths.setTestModeEnabled(True)
app, window = create()
"""


def seconds_to_paint(start: str) -> float:
    command = [sys.executable, "-c", QUIT_ON_PAINT.format(start=start)]
    return timed(lambda: subprocess.run(command, check=True), repeats=7)[0]


def main() -> None:
    bare, ours = seconds_to_paint(BARE), seconds_to_paint(AUTOK)
    row = [f"{ours:.2f} s", f"{bare:.2f} s", f"{ours / bare:.2f}×"]
    print_table(["AutoK", "Bare window", "Ratio"], [row])


if __name__ == "__main__":
    main()
