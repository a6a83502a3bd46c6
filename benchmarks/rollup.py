"""Rolling order lines up, against a bare polars group_by of the same sums.

python -m benchmarks.rollup [LINES]
"""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl

from autok_gui.analysis.pipeline import listed_units
from autok_gui.progress import Progress
from autok_gui.reshape.options import UnitOptions
from autok_gui.tables.options import ReadOptions
from autok_gui.tables.read.reader import read_table
from autok_gui.tables.table import Table
from benchmarks.common import print_table, timed

MOST_TIMES = 3


def order_lines(count: int, each: int = 25) -> pl.DataFrame:
    """Two lines to an order and `each` to a customer, in the order of their dates."""
    rng = np.random.default_rng(0)
    order = np.sort(rng.integers(count // 2, size=count))
    return pl.DataFrame(
        {
            "Order ID": "A" + pl.Series(order).cast(pl.String),
            "Order Date": pl.Series(19_000 + order * 1_460 // count).cast(pl.Date),
            "Customer ID": "C"
            + pl.Series(rng.integers(count // each, size=count)[order]).cast(pl.String),
            "Quantity": rng.integers(1, 5, count),
            "Unit Price": rng.lognormal(3, 1, count).round(2),
        }
    )


def bare(lines: pl.DataFrame) -> pl.DataFrame:
    amount = pl.col("Quantity") * pl.col("Unit Price")
    return lines.group_by("Customer ID").agg(
        pl.col("Order Date").max(), pl.col("Order ID").n_unique(), amount.sum()
    )


def roll_up(table: Table) -> int:
    """With the detection, and with the dates still to be parsed, as after reading a file."""
    unparsed = replace(table, parsed=dict(table.parsed))
    return listed_units(unparsed, UnitOptions(), Progress()).table.row_count


def main(count: int) -> int:
    lines = order_lines(count)
    with tempfile.TemporaryDirectory() as folder:
        lines.write_csv(path := Path(folder) / "lines.csv")
        table = read_table(path, ReadOptions(), Progress())
    peer, grouped = timed(lambda: bare(lines), repeats=5)
    ours, customers = timed(lambda: roll_up(table), repeats=5)
    assert customers == len(grouped)
    figures = f"{count:,}", f"{customers:,}", f"{peer:.2f}", f"{ours:.2f}", f"{ours / peer:.1f}"
    print_table(["Lines", "Customers", "group_by (s)", "AutoK (s)", "Ratio"], [figures])
    return int(ours > MOST_TIMES * peer)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 5_000_000))
