"""Reading and exporting 1,000,000 × 10 cells, against polars alone, and how they share the window.

python -m benchmarks.read
"""

import contextlib
import tempfile
import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import polars as pl
import xlsxwriter

from autok_gui.progress import Cancelled, Progress
from autok_gui.tables.options import ReadOptions
from autok_gui.tables.read.reader import read_table
from autok_gui.tables.write.writer import write_table
from benchmarks.common import eight_blobs, print_table, timed, write_csv

ROWS, WORKBOOK_ROWS = 1_000_000, 100_000
MOST_TIMES_POLARS = 8  # a third of it goes on showing chardet the whole file
Job = Callable[[Progress], object]


def beside_a_window(job: Job) -> tuple[float, float]:
    """The job's seconds on a worker, and the longest that the main thread had to wait."""
    worker = threading.Thread(target=job, args=[Progress()])
    start = last = time.perf_counter()
    longest = 0.0
    worker.start()
    while worker.is_alive():
        time.sleep(0.001)
        now = time.perf_counter()
        longest, last = max(longest, now - last), now
    return last - start, longest


def seconds_to_stop(job: Job, after: float) -> float:
    progress = Progress()
    threading.Timer(after, progress.cancel).start()
    asked = time.perf_counter() + after
    with contextlib.suppress(Cancelled):
        job(progress)
    return time.perf_counter() - asked


def measure(name: str, job: Job) -> list[str]:
    seconds, wait = beside_a_window(job)
    stop = max(seconds_to_stop(job, seconds * share) for share in (0.1, 0.5, 0.8))
    return [name, f"{seconds:.1f} s", f"{wait * 1000:.0f} ms", f"{stop:.2f} s"]


def jobs(folder: Path, source: Path) -> list[tuple[str, Job]]:
    """Each export makes the file that the next job reads."""
    large = read_table(source, ReadOptions(), Progress())
    small_source = write_csv(eight_blobs(WORKBOOK_ROWS), folder / "small.csv")
    small = read_table(small_source, ReadOptions(), Progress())
    found: list[tuple[str, Job]] = []
    for kind, table in (("CSV", large), ("Parquet", large), ("XLSX", small)):
        path, size = folder / f"out.{kind.lower()}", f"{kind}, {table.row_count:,} rows"
        added = pl.select(Cluster=pl.repeat("1", table.row_count))
        found.append((f"Export {size}", partial(write_table, table, added, path)))
        found.append((f"Read {size}", partial(read_table, path, ReadOptions())))
    return found


def times_bare_xlsxwriter(folder: Path) -> float:
    """The workbook export's CPU time, against the least that xlsxwriter needs for those cells."""
    table = read_table(folder / "small.csv", ReadOptions(), Progress())
    rows = pl.read_csv(folder / "small.csv").with_columns(Cluster=1)
    start = time.process_time()
    write_table(table, rows.select("Cluster"), folder / "ours.xlsx", Progress())
    middle = time.process_time()
    with xlsxwriter.Workbook(folder / "bare.xlsx", {"constant_memory": True}) as book:
        sheet = book.add_worksheet()
        for row, values in enumerate(rows.iter_rows()):
            for column, value in enumerate(values):
                sheet.write_number(row, column, value)
    return (middle - start) / (time.process_time() - middle)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        source = write_csv(eight_blobs(ROWS), Path(name) / "large.csv")
        bare, _ = timed(lambda: pl.read_csv(source).height, 5)
        ours, _ = timed(lambda: read_table(source, ReadOptions(), Progress()).row_count, 5)
        print_table(
            ["Job", "Time", "Longest wait of the window", "Slowest cancel"],
            (measure(*each) for each in jobs(Path(name), source)),
        )
        print(
            f"\nXLSX export: {times_bare_xlsxwriter(Path(name)):.2f} times a bare xlsxwriter loop"
        )
    print(f"\nRead and typed in {ours:.2f} s: {ours / bare:.1f} times polars.read_csv")
    raise SystemExit(ours / bare > MOST_TIMES_POLARS)


if __name__ == "__main__":
    main()
