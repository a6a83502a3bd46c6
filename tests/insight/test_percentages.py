import numpy as np
import polars as pl
import pytest

from autok_gui.analysis.describing.cards import cards
from autok_gui.analysis.settings import Choice, Settings
from autok_gui.insight.percentages import percentages


def test_rounded_parts_add_up_to_the_whole():
    assert percentages([1 / 3] * 3) == ["34%", "33%", "33%"]
    assert percentages([0.9996, 0.0004]) == [">99.9%", "<0.1%"]
    for shares in np.random.default_rng(0).dirichlet(np.full(7, 3), 200):
        shown = [float(text.rstrip("%")) for text in percentages(shares)]
        assert sum(shown) == pytest.approx(100)
        assert shown == pytest.approx(100 * shares, abs=1)


def test_shares_are_of_the_rows_that_have_a_group(analysed, tmp_path):
    x, y = np.repeat([0, 9, np.nan], [60, 20, 20]) + np.random.default_rng(0).random((2, 100))
    pl.DataFrame({"a": x, "b": y, "c": x + y}, nan_to_null=True).with_columns(
        kind=pl.lit("any")
    ).write_csv(tmp_path / "t.csv")
    settings = Settings(choice=Choice(k=2)).with_fit(method="kmeans", k_max=3)
    analysis = analysed(tmp_path / "t.csv", settings)
    assert analysis.table.row_count == 100
    assert [(c.share, c.share_text) for c in cards(analysis)] == [(0.75, "75%"), (0.25, "25%")]
