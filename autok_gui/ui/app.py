"""Start-up: show the window first, and load the rest behind it."""

import gc
import importlib
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from autok_gui import __version__
from autok_gui.analysis.samples import SAMPLES
from autok_gui.assets import RESOURCES
from autok_gui.progress import Progress
from autok_gui.tables.options import ReadOptions
from autok_gui.ui import faults
from autok_gui.ui.document import Source
from autok_gui.ui.text_model import use_remembered_model
from autok_gui.ui.window import MainWindow

_REHEARSED = next(each for each in SAMPLES if each.key == "penguins")


class Application(QApplication):
    file_opened = Signal(object)

    def event(self, event: QEvent) -> bool:
        # macOS hands over a double-clicked file this way, not on the command line.
        if isinstance(event, QFileOpenEvent):
            self.file_opened.emit(Path(event.file()))
            return True
        return super().event(event)


def create() -> tuple[Application, MainWindow]:
    app = Application(sys.argv[:1])
    app.setOrganizationName("AutoK")
    app.setApplicationName("AutoK")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("autok")
    app.setWindowIcon(QIcon(str(RESOURCES / "icons" / "autok.png")))
    app.setStyle("Fusion")
    # Run on a worker, Python's collector could destroy a widget there, which crashes Qt.
    gc.disable()
    # The window waits this long for a busy worker after each call into Qt; the default is 5 ms.
    sys.setswitchinterval(0.0005)
    faults.start_log()
    use_remembered_model()
    window = MainWindow()
    faults.catch_all(window.store.jobs.crashed.emit)
    app.file_opened.connect(window.opener.open)
    window.show()
    QTimer.singleShot(0, window, lambda: _load_the_rest(window))
    return app, window


def run(file: Path | None, self_test_folder: Path | None) -> int:
    if self_test_folder:
        from autok_gui.ui.self_test import self_test

        return self_test(create, self_test_folder)
    app, window = create()
    if file:
        window.opener.open(file)
    try:
        return app.exec()
    finally:
        window.store.jobs.shut_down()


def _load_the_rest(window: MainWindow) -> None:
    def build(_: object) -> None:
        window.build_workspace().grab()  # the first paint is slow, so do it while nobody waits
        gc.freeze()  # modules are never garbage, and walking them would stall the window
        collector = QTimer(window, interval=1000)
        collector.timeout.connect(_collect_garbage)
        collector.start()
        if not (window.store.request or window.opener.lane.busy):
            lane.run(_rehearse, lambda _: gc.freeze())
            window.opener.lane.busy_changed.connect(lane.cancel)

    lane = window.store.jobs.lane(window)
    lane.run(lambda _: importlib.import_module("autok_gui.analysis.pipeline"), build)


def _rehearse(progress: Progress) -> None:
    """While the user looks for a file, a small sample loads all that a first answer needs."""
    from autok_gui.analysis.pipeline import analyse
    from autok_gui.charts.map_axes import chosen_plane
    from autok_gui.charts.map_layout import lay_out

    table = Source(_REHEARSED.path).read(ReadOptions(), progress)
    analysis = analyse(table, _REHEARSED.settings, progress)
    analysis.clustering.describe(progress)
    analysis.names(progress)
    importlib.import_module("scipy.special")  # for an outcome's interval
    lay_out(analysis, chosen_plane(analysis), progress)


def _collect_garbage() -> None:
    counts, thresholds = gc.get_count(), gc.get_threshold()
    due = [age for age in range(len(counts)) if counts[age] > thresholds[age]]
    if due:
        gc.collect(max(due))
