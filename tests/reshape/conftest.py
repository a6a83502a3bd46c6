from datetime import date, timedelta

import numpy as np
import polars as pl
import pytest

from autok_gui.analysis.pipeline import units_of
from autok_gui.analysis.settings import Settings
from autok_gui.progress import Progress
from autok_gui.reshape.options import ReshapeOptions, RowsAs, UnitOptions
from autok_gui.tables.options import ReadOptions
from autok_gui.tables.read.reader import read_table


@pytest.fixture
def read(tmp_path):
    """read(cells) gives the table as a CSV file of them would be read."""

    def run(cells):
        pl.DataFrame(cells, strict=False).write_csv(tmp_path / "table.csv")
        return read_table(tmp_path / "table.csv", ReadOptions(), Progress())

    return run


@pytest.fixture
def reshaped(read):
    """reshaped(cells, per=...) gives the Units."""

    def run(cells, rows_as=RowsAs.AUTO, divisor=None, **asked):
        settings = Settings(reshape=ReshapeOptions(UnitOptions(**asked), rows_as, divisor))
        return units_of(read(cells), settings, Progress())

    return run


@pytest.fixture(scope="session")
def lines():
    """Order lines of 80 customers, for 120 products."""
    rng = np.random.default_rng(0)
    prices, rows = rng.lognormal(3, 1, 120).round(2), []
    for order in range(500):
        customer, day = int(rng.integers(80)), date(2025, 1, 1) + timedelta(order * 7 // 10)
        for product in rng.choice(120, rng.integers(1, 4)).tolist():
            who = f"C{customer:03}", f"{'ABCDEFGHI'[customer % 9]}. {'JKLMNOPQR'[customer // 9]}ee"
            what = f"P{product:03}", "xyz"[product % 3], int(rng.integers(1, 5)), prices[product]
            rows.append((f"A{order:04}", day, *who, *what))
    names = ["Order", "Date", "Customer", "Name", "Product", "Category", "Quantity", "Price"]
    return pl.DataFrame(rows, names, orient="row")
