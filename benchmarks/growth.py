"""How the sweep's time and memory grow from 500,000 to 5,000,000 rows, and how soon it stops.

python -m benchmarks.growth
"""

import contextlib
import multiprocessing
import threading
import time

from autok_gui.arrays import Floats
from autok_gui.methods.kmeans.parameters import Start
from autok_gui.methods.kmeans.sweep import fit_kmeans
from autok_gui.methods.options import FitOptions
from autok_gui.progress import Cancelled, Progress
from benchmarks.common import eight_blobs, peak_memory, print_table, timed

SIZES = (500_000, 1_000_000, 5_000_000)


def seconds_to_stop(points: Floats, start: Start, after: float) -> float:
    progress = Progress()
    threading.Timer(after, progress.cancel).start()
    asked = time.perf_counter() + after
    with contextlib.suppress(Cancelled):
        fit_kmeans(points, FitOptions.of("kmeans", start=start), progress)
    return time.perf_counter() - asked


def measure(rows: int) -> tuple[float, float, float]:
    """Seconds, peak megabytes with the table included, and the slowest stop."""
    points = eight_blobs(rows)
    with peak_memory() as peak:
        seconds, _ = timed(lambda: len(fit_kmeans(points, FitOptions(), Progress()).partitions), 3)
    moments = [seconds * share for share in (0.05, 0.2, 0.4, 0.7)]
    stop = max(seconds_to_stop(points, start, after) for start in Start for after in moments)
    return seconds, peak(), stop


def main() -> None:
    # A fresh process for each size, so that one's memory is not counted in the next.
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        results = pool.map(measure, SIZES, chunksize=1)
    first_seconds, first_peak, _ = results[0]
    print_table(
        ["Rows × 10", "Sweep", "Growth", "Peak memory", "Growth", "Slowest cancel"],
        (
            [
                f"{rows:,}",
                f"{seconds:.2f} s",
                f"{seconds / first_seconds:.1f}×",
                f"{peak:.0f} MB",
                f"{peak / first_peak:.1f}×",
                f"{stop * 1000:.0f} ms",
            ]
            for rows, (seconds, peak, stop) in zip(SIZES, results, strict=True)
        ),
    )


if __name__ == "__main__":
    main()
