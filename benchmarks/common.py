"""What the benchmarks share: data, timing, memory and the table they print."""

import os
import platform
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import numpy as np
import psutil

from autok_gui.arrays import Floats

Result = TypeVar("Result")


def eight_blobs(rows: int, columns: int = 10, seed: int = 0) -> Floats:
    rng = np.random.default_rng(seed)
    centres = rng.normal(0, 3, (8, columns))
    points = rng.normal(size=(rows, columns))
    for start in range(0, rows, 100_000):
        block = points[start : start + 100_000]
        block += centres[rng.integers(8, size=len(block))]
    return points.round(4, out=points)


def write_csv(points: Floats, target: Path) -> Path:
    import polars as pl

    pl.DataFrame(points, schema=[f"x{i + 1}" for i in range(points.shape[1])]).write_csv(target)
    return target


def timed(work: Callable[[], Result], repeats: int = 1) -> tuple[float, Result]:
    """The median seconds of `repeats` runs, and the last result."""
    seconds = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - start)
    return float(np.median(seconds)), result


@contextmanager
def peak_memory() -> Iterator[Callable[[], float]]:
    """Gives a function that returns this process's highest resident memory so far, in MB."""
    process, done = psutil.Process(), threading.Event()
    peak = process.memory_info().rss

    def watch() -> None:
        nonlocal peak
        while not done.wait(0.005):
            peak = max(peak, process.memory_info().rss)

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield lambda: peak / 1e6
    finally:
        done.set()
        watcher.join()


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Markdown, a row at a time as each is measured."""
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores\n")
    print("| " + " | ".join(header) + " |\n" + "|---" * len(header) + "|")
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
