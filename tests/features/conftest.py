import numpy as np
import polars as pl
import pytest

from autok_gui.features.options import PrepareOptions
from autok_gui.features.prepare import prepare
from autok_gui.progress import Progress
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Column, Table


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def table_of():
    """Arrays become number columns, with NaN for a blank, and lists become categories."""

    def build(**columns):
        kinds = [
            Column(name, Kind.CATEGORY if isinstance(values, list) else Kind.NUMBER)
            for name, values in columns.items()
        ]
        return Table("test", pl.DataFrame(columns, nan_to_null=True), tuple(kinds))

    return build


@pytest.fixture
def prepared(table_of):
    """prepared({"age": ages}, scale=...) gives the Features of all those columns."""

    def run(columns, **options):
        return prepare(table_of(**columns), PrepareOptions(tuple(columns), **options), Progress())

    return run
