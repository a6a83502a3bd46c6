"""Seconds from a drop, or a change, to the final answer on screen, for everyday tables.

The peer is an analyst's script on the same rows: scikit-learn's k-means and silhouette for each k.
"""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEventLoop, QTimer

from autok_gui.analysis.pipeline import analyse
from autok_gui.analysis.readings import readings
from autok_gui.assets import RESOURCES
from autok_gui.progress import Progress
from autok_gui.selection.goal import Goal
from autok_gui.ui.waiting import settle
from autok_gui.ui.window import MainWindow
from benchmarks.common import timed

HEADER = ["Everyday tables", "Window", "Its analysis alone", "Script", "Speed against the script"]
CUSTOMERS, ORDERS = (RESOURCES / "samples" / f"{each}.csv" for each in ("customers", "order_lines"))
REPEATS = 3
# In a process of its own, since nothing may have been imported yet.
FIRST_DROP = """
import sys, time
from pathlib import Path
from autok_gui.ui.app import create
from autok_gui.ui.self_test import keep_apart
from autok_gui.ui.waiting import settle
table, folder, waits = Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3] == "True"
keep_apart(folder)
app, window = create()
window.resize(1366, 740)
settle(window) if waits else app.processEvents()
dropped = time.perf_counter()
window.opener.open(table)
settle(window)
print(time.perf_counter() - dropped)
window.close()
"""


def first_drop(folder: Path, waits: bool) -> float:
    command = [sys.executable, "-c", FIRST_DROP, CUSTOMERS, folder, str(waits)]
    return float(np.median([float(subprocess.check_output(command)) for _ in range(REPEATS)]))


def until_answered(window: MainWindow, act: Callable[[], object]) -> float:
    started = time.perf_counter()
    act()
    loop, timer = QEventLoop(), QTimer(interval=10)
    timer.timeout.connect(lambda: window.store.jobs.idle and loop.quit())
    timer.start()
    loop.exec()
    window.repaint()
    return time.perf_counter() - started


def script(points: np.ndarray) -> None:
    from sklearn.cluster import KMeans
    from sklearn.metrics import silhouette_score

    for k in range(2, 21):
        silhouette_score(points, KMeans(k, n_init=10).fit_predict(points), sample_size=2000)


def measure_answers(window: MainWindow, folder: Path) -> Iterator[list[str]]:
    store = window.store

    def line(title: str, seconds: float, alone: float | None, peer: float | None) -> list[str]:
        times = [f"{each:.2f} s" if each else "" for each in (seconds, alone, peer)]
        return [title, *times, f"{peer / seconds:.1f}×" if peer else ""]

    def peer() -> float:
        return timed(lambda: script(store.analysis.features.points))[0]

    def change(title: str, act: Callable[[], object], has_peer: bool = True) -> list[str]:
        before, taken = store.analysis, []
        for _ in range(REPEATS):
            store.show(before)
            settle(window)
            taken.append(until_answered(window, act))

        def analyse_alone() -> None:
            found = analyse(store.analysis.source, store.settings, Progress(), before)
            found.clustering.describe(Progress())
            found.names(Progress())

        alone = timed(analyse_alone, REPEATS)[0]
        return line(title, np.median(taken), alone, peer() if has_peer else None)

    drops = [first_drop(folder, waits) for waits in (False, True)]
    until_answered(window, lambda: window.opener.open(CUSTOMERS))
    script(store.analysis.features.points[:100])  # its imports are not counted
    usual = peer()
    yield line("Drop 2,000 customers, as the window first appears", drops[0], None, usual)
    yield line("The same, a few seconds after start-up", drops[1], None, usual)

    fewer = store.settings.with_prepare(columns=store.analysis.features.recipe.columns[1:])
    yield change("Untick a column", lambda: store.change(fewer))
    goal = Goal.NATURAL if store.analysis.goal is Goal.SEGMENTS else Goal.SEGMENTS
    yield change("Another goal", lambda: store.change(fewer.with_goal(goal)), has_peer=False)

    until_answered(window, lambda: window.opener.open(ORDERS))
    offer = readings(store.analysis.units, store.settings)[0]
    yield change(f"Another reading: {offer.label}", lambda: window.opener.take(offer))
