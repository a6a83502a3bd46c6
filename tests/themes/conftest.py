import polars as pl
import pytest

from autok_gui.progress import Progress


@pytest.fixture
def themed(analysed, tmp_path):
    """themed({"Comment": [...]}) gives the described Analysis of that table."""

    def run(columns, settings=None):
        pl.DataFrame(columns).write_csv(tmp_path / "comments.csv")
        analysis = analysed(tmp_path / "comments.csv", settings)
        analysis.clustering.describe(Progress())
        return analysis

    return run
