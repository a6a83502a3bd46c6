"""Time, memory and the wait after Cancel, for each method at 100,000 rows under a 4 GB cap.

python -m benchmarks.methods [ROWS]     (Linux, for the cap)
"""

import contextlib
import multiprocessing
import resource
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import psutil
from sklearn.cluster import KMeans
from sklearn.datasets import make_moons

from autok_gui.arrays import Floats
from autok_gui.methods.dataset import Dataset
from autok_gui.methods.options import FitOptions
from autok_gui.notices import UserError
from autok_gui.progress import Cancelled, Progress
from autok_gui.selection.fitting import fit
from benchmarks.common import eight_blobs, print_table, timed

CAP_BYTES = 4_000_000_000
TABLES: dict[str, Callable[[int], Floats]] = {
    "8 blobs × 10": eight_blobs,
    "8 blobs × 100": lambda rows: eight_blobs(rows, 100),
    "2 moons × 2": lambda rows: make_moons(rows, noise=0.06, random_state=0)[0],
}
BLOBS, WIDE, MOONS = TABLES
RUNS = (
    ("Gaussian mixture", BLOBS, FitOptions("mixture")),
    ("Latent classes", BLOBS, FitOptions("latent-class")),
    ("Spectral", BLOBS, FitOptions("spectral")),
    ("HDBSCAN", MOONS, FitOptions("hdbscan")),
    ("DBSCAN", BLOBS, FitOptions("dbscan")),
    ("DBSCAN", WIDE, FitOptions("dbscan")),
    ("DBSCAN", MOONS, FitOptions("dbscan")),
    ("DBSCAN, eps 1,000", BLOBS, FitOptions.of("dbscan", eps=1000)),
    ("DBSCAN, eps 1,000, 5 points", BLOBS, FitOptions.of("dbscan", eps=1000, min_points=5)),
    ("DBSCAN, eps 0.03, 20 points", MOONS, FitOptions.of("dbscan", eps=0.03, min_points=20)),
    ("Hierarchical, ward", BLOBS, FitOptions("hierarchical")),
    ("Hierarchical, ward", WIDE, FitOptions("hierarchical")),
    ("Affinity", BLOBS, FitOptions("affinity")),
    ("Affinity", WIDE, FitOptions("affinity")),
)


class Stopwatch(Progress):
    """Finds the longest that a Cancel would go unnoticed, and the peak memory with any child's."""

    def __init__(self) -> None:
        super().__init__()
        self.longest_gap = self.peak_bytes = 0.0
        self._last = time.perf_counter()

    def check(self) -> None:
        now = time.perf_counter()
        self.longest_gap, self._last = max(self.longest_gap, now - self._last), now

    @contextlib.contextmanager
    def watching_memory(self) -> Iterator[None]:
        process, done = psutil.Process(), threading.Event()

        def watch() -> None:
            while not done.wait(0.02):
                with contextlib.suppress(psutil.NoSuchProcess):
                    used = sum(p.memory_info().rss for p in (process, *process.children()))
                    self.peak_bytes = max(self.peak_bytes, used)

        watcher = threading.Thread(target=watch)
        watcher.start()
        try:
            yield
        finally:
            done.set()
            watcher.join()


def outcome(points: Floats, options: FitOptions, progress: Progress) -> str:
    try:
        fitted = fit(Dataset.of(points), options, progress)
    except UserError as error:
        return f"refused ({error.message.code})"
    finally:
        progress.check()
    sample = next((n.values["sample"] for n in fitted.notices if "sample" in n.values), len(points))
    found = "every k" if len(fitted.partitions) > 1 else f"k = {fitted.partitions[0].k}"
    return f"{found}, from {sample:,} rows"


def seconds_to_stop(points: Floats, options: FitOptions, after: float) -> float:
    progress = Progress()
    threading.Timer(after, progress.cancel).start()
    asked = time.perf_counter() + after
    with contextlib.suppress(Cancelled):
        outcome(points, options, progress)
    return max(0.0, time.perf_counter() - asked)


def measure(name: str, table: str, options: FitOptions, rows: int) -> list[str]:
    resource.setrlimit(resource.RLIMIT_AS, (CAP_BYTES, CAP_BYTES))
    points = TABLES[table](rows)
    points = (points - points.mean(axis=0)) / np.std(points, axis=0)
    peer, _ = timed(lambda: KMeans(8, n_init=10, random_state=0).fit(points))
    watch = Stopwatch()
    with watch.watching_memory():
        seconds, result = timed(lambda: outcome(points, options, watch))
    stop = max(watch.longest_gap, seconds_to_stop(points, options, seconds / 2))
    memory = f"{watch.peak_bytes / 1e6:,.0f} MB"
    return [
        name,
        table,
        result,
        f"{seconds:.1f} s",
        f"{seconds / peer:.1f}×",
        memory,
        f"{stop:.2f} s",
    ]


def measure_apart(*run: object) -> list[str]:
    """In a fresh process, so that one run's memory is not counted in the next."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(measure, *run).result()


def main() -> None:
    rows = int(sys.argv[1]) if len(sys.argv) > 1 else 100_000
    header = ["Method", "Table", "Result", "Time", "Against KMeans", "Memory", "Slowest cancel"]
    print_table(header, (measure_apart(*run, rows) for run in RUNS))


if __name__ == "__main__":
    main()
