"""Order lines joined to their customers, against the same table already joined.

python -m benchmarks.join [LINES]
"""

import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import polars as pl

from autok_gui.analysis.pipeline import analyse
from autok_gui.analysis.settings import Settings
from autok_gui.progress import Progress
from autok_gui.reshape.combining.files import read_files
from autok_gui.tables.options import AddedFile, ReadOptions
from benchmarks.common import print_table, timed
from benchmarks.rollup import order_lines

MOST_TIMES = 1.5
LINES_EACH = 10


def customer_list(count: int) -> pl.DataFrame:
    rng = np.random.default_rng(1)
    number = pl.Series(rng.permutation(count)).cast(pl.String)
    return pl.DataFrame(
        {
            "Ref": "C" + number,
            "Company name": "Firm " + number + " Ltd",
            "Email": "orders@firm" + number + ".example",
            "Town": rng.choice(["Ely", "Rye", "Hay", "Wells"], count),
            "Employees": rng.integers(1, 500, count),
        }
    )


def segments(path: Path, added: Sequence[AddedFile] = ()) -> list[int]:
    """From the files to each customer's group."""
    table = read_files([path], ReadOptions(), Progress(), added)
    return list(analyse(table, Settings(), Progress()).clustering.labels)


def main(count: int) -> int:
    customers = customer_list(count // LINES_EACH)
    lines = order_lines(count, LINES_EACH)
    whole = lines.join(customers, left_on="Customer ID", right_on="Ref", maintain_order="left")
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder) / f"{name}.csv" for name in ("lines", "customers", "whole")]
        for table, path in zip((lines, customers, whole), paths, strict=True):
            table.write_csv(path)
        ready, expected = timed(lambda: segments(paths[2]), repeats=3)
        ours, labels = timed(lambda: segments(paths[0], [AddedFile(paths[1])]), repeats=3)
    assert labels == expected
    figures = f"{count:,}", f"{len(customers):,}", f"{ready:.2f}", f"{ours:.2f}"
    header = ["Lines", "Customers", "Already joined (s)", "With --join (s)", "Ratio"]
    print_table(header, [(*figures, f"{ours / ready:.2f}")])
    return int(ours > MOST_TIMES * ready)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 1_000_000))
