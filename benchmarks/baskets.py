"""Products that are bought together, against the memory of a dense table of orders by products.

python -m benchmarks.baskets [LINES]
"""

import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

import numpy as np
import polars as pl
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

from autok_gui.analysis.pipeline import listed_units
from autok_gui.progress import Progress
from autok_gui.reshape.options import UnitOptions
from autok_gui.tables.options import ReadOptions
from autok_gui.tables.read.reader import read_table
from benchmarks.common import print_table

FAMILIES, LINES_A_PRODUCT, LINES_AN_ORDER = 10, 100, 5


def order_lines(count: int) -> pl.DataFrame:
    """Four lines in five are of the order's own family, which is a product's last digit."""
    rng = np.random.default_rng(0)
    order = np.sort(rng.integers(count // LINES_AN_ORDER, size=count))
    family = np.where(rng.random(count) < 0.8, order, rng.integers(FAMILIES, size=count)) % FAMILIES
    member = (rng.random(count) ** 2 * count / LINES_A_PRODUCT / FAMILIES).astype(int)
    product = pl.Series(member * FAMILIES + family).cast(pl.String)
    return pl.DataFrame({"Order": "A" + pl.Series(order).cast(pl.String), "Product": "P" + product})


def main(count: int) -> int:
    lines = order_lines(count)
    with tempfile.TemporaryDirectory() as folder:
        lines.write_csv(path := Path(folder) / "lines.csv")
        table = read_table(path, ReadOptions(), Progress())
    tracemalloc.start()  # sees NumPy and SciPy, where such a table would be
    started = time.process_time()
    units = listed_units(table, UnitOptions(reading="together"), Progress())
    seconds, peak = time.process_time() - started, tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    points = np.nan_to_num(np.column_stack([units.table.numbers(name) for name in units.alike]))
    found = KMeans(FAMILIES, n_init=3, random_state=0).fit_predict(points)
    score = adjusted_rand_score(units.table.cells["Product"].str.tail(1).to_list(), found)
    dense = lines["Order"].n_unique() * len(points)  # at a byte for each cell
    figures = f"{count:,}", f"{len(points):,}", f"{seconds:.1f}", f"{peak >> 20}", f"{dense >> 20}"
    heads = ["Lines", "Products", "CPU (s)", "Peak (MiB)", "Dense table (MiB)", "ARI"]
    print_table(heads, [(*figures, f"{score:.2f}")])
    return int(peak > dense)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 1_000_000))
