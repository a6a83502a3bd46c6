"""How the window feels: how soon it answers, and with many rows its frames, freezes and memory.

python -m benchmarks.window          everyday tables
python -m benchmarks.window 1000000  a table of that many rows

Needs a screen, or `xvfb-run`. The peer for frames is pyqtgraph's own scatter of the same rows.
"""

import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEventLoop, QPointF, Qt, QTimer
from PySide6.QtWidgets import QApplication, QLineEdit

from autok_gui.analysis.exporting.export import export
from autok_gui.analysis.revising import split_group
from autok_gui.project.archive import save_project
from autok_gui.ui import app
from autok_gui.ui.handing_over import write_report
from autok_gui.ui.self_test import keep_apart
from autok_gui.ui.waiting import settle
from autok_gui.ui.window import MainWindow
from benchmarks.common import eight_blobs, peak_memory, print_table, timed, write_csv
from benchmarks.window_answers import HEADER, measure_answers

FRAMES = 40
Row = tuple[str, str]


def longest_freeze(window: MainWindow, title: str, start: Callable[[], object]) -> Row:
    beats = [time.perf_counter()]
    timer = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: beats.append(time.perf_counter()))
    timer.start()
    start()
    settle(window)
    timer.stop()
    freeze, seconds = 1000 * np.diff(beats).max(), beats[-1] - beats[0]
    return f"Longest freeze: {title}", f"{freeze:.0f} ms, in {seconds:.1f} s"


def frames(window: MainWindow, title: str, step: Callable[[int], object]) -> Row:
    def frame(number: int) -> None:
        step(number)
        QApplication.processEvents()
        QApplication.processEvents()

    taken = [1000 * timed(lambda number=number: frame(number))[0] for number in range(FRAMES)]
    settle(window)
    return f"Frame: {title}", f"{np.median(taken):.0f} ms, at worst {max(taken):.0f} ms"


def pause(seconds: float) -> None:
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


def slowest_cancel(window: MainWindow, title: str, start: Callable[[], object]) -> Row:
    """Until the worker has really stopped; the window itself answers at once."""
    taken = []
    for after in (0.05, 0.15, 0.3, 0.5):
        start()
        pause(after)
        window.commands.cancel.trigger()
        asked = time.perf_counter()
        while any(
            each.running for each in (window.opener.lane, window.store.lane, window.saver.lane)
        ):
            pause(0.002)
        taken.append(time.perf_counter() - asked)
        settle(window)
    return f"Slowest cancel: {title}", f"{1000 * max(taken):.0f} ms"


def write_to(window: MainWindow, target: Path) -> None:
    """As the File menu does once its dialogs are answered."""
    writers = {".autok": save_project, ".html": write_report, ".pptx": write_report}
    window.saver.write(writers.get(target.suffix, export), window.store.analysis, target)


def search_for(finder: QLineEdit, text: str) -> None:
    finder.setText(text)
    finder.textEdited.emit(text)


def measure(window: MainWindow, source: Path) -> Iterator[Row]:
    store, workspace = window.store, window.build_workspace()
    plot, folder = workspace.map.plot, source.parent
    with peak_memory() as peak:
        answers, started = [], time.perf_counter()
        store.changed.connect(lambda: answers.append(time.perf_counter() - started))
        yield longest_freeze(window, "open, sweep, verdict", lambda: window.opener.open(source))
        yield "First answer", f"{answers[0]:.1f} s"
        ks = [band.k for band in store.analysis.bands]
        yield frames(window, "slider, to another k", lambda n: store.choose_k(ks[n % len(ks)]))
        store.choose_alpha(None)
        settle(window)
        yield frames(window, "pan", lambda n: plot.view.translateBy(x=0.02))
        yield frames(window, "zoom", lambda n: plot.view.scaleBy([(0.9, 1.1)[n >= 20]] * 2))
        yield frames(window, "hover", lambda n: workspace.map.dots.position_at(QPointF(n / 20, 0)))
        members = store.analysis.clustering.rows_of
        yield frames(window, "select a group", lambda n: store.select(members(n % 2)))
        yield longest_freeze(window, "explain a row", lambda: store.select(np.array([7])))
        store.select(None)
        yield longest_freeze(
            window, "find a row", lambda: search_for(workspace.finder, "none such")
        )
        tabs = workspace.tabs
        for position in filter(tabs.isTabVisible, [*range(1, tabs.count()), 0]):
            title = f"{tabs.tabText(position)} tab"
            yield longest_freeze(window, title, lambda at=position: tabs.setCurrentIndex(at))
        yield longest_freeze(
            window, "split a group", lambda: store.revise(lambda one, job: split_group(one, 0, job))
        )
        store.undo()
        for name in ("out.csv", "out.parquet", "out.autok", "out.html", "out.pptx"):
            title = f"write {Path(name).suffix}"
            yield longest_freeze(window, title, lambda name=name: write_to(window, folder / name))
        yield "Peak memory of all that", f"{peak():.0f} MB"
    yield longest_freeze(window, "write .xlsx", lambda: write_to(window, folder / "out.xlsx"))
    seeds = iter(range(1, 100))
    yield slowest_cancel(
        window, "sweep", lambda: store.change(store.settings.with_fit(seed=next(seeds)))
    )
    yield slowest_cancel(window, "export", lambda: write_to(window, folder / "out.xlsx"))
    yield slowest_cancel(window, "read", lambda: window.opener.open(source))
    yield peer_frame(workspace.map.layout_shown.cloud.places(slice(None)))


def peer_frame(places: np.ndarray) -> Row:
    import pyqtgraph as pg

    plot = pg.PlotWidget()
    plot.addItem(pg.ScatterPlotItem(pos=places, pen=None, size=3))
    plot.grab()
    seconds, _ = timed(lambda: (plot.getViewBox().translateBy(x=0.02), plot.grab()), 3)
    return "Frame: pan in pyqtgraph's own scatter", f"{1000 * seconds:.0f} ms"


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        keep_apart(folder)
        _, window = app.create()
        window.resize(1366, 740)
        settle(window)
        if sys.argv[1:]:
            rows = int(sys.argv[1])
            source = write_csv(eight_blobs(rows), folder / "table.csv")
            print_table([f"{rows:,} rows × 10", "Measured"], measure(window, source))
        else:
            print_table(HEADER, measure_answers(window, folder))
        window.recovery.give_up()
        window.close()


if __name__ == "__main__":
    main()
