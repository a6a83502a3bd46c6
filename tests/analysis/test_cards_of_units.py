"""Cards for customers from order lines, and for shapes over time."""

import numpy as np
import polars as pl

from autok_gui import i18n
from autok_gui.analysis.describing.cards import full_cards
from autok_gui.analysis.describing.key_finding import key_finding
from autok_gui.analysis.settings import Choice, Settings
from autok_gui.progress import Progress

TWO = Settings(choice=Choice(k=2)).with_fit(method="kmeans", k_max=3)


def test_customers_are_counted_named_and_valued_as_customers(analysed, tmp_path):
    rng = np.random.default_rng(0)
    customers = np.arange(100).repeat(5)
    lines = {
        "Customer ID": [f"C{n}" for n in customers],
        "Order Date": np.datetime64("2026-01-01") + rng.integers(300, size=500),
        "Sales": np.where(customers < 20, 100.0, 10.0) + rng.random(500).round(2),
    }
    pl.DataFrame(lines).write_csv(tmp_path / "orders.csv")
    analysis = analysed(tmp_path / "orders.csv", TWO)
    big = full_cards(analysis, Progress())[1]
    assert (big.name, big.count) == ("Best customers", "20 customers")
    assert big.summary == "20% · 71% of sales"
    assert key_finding(analysis) == "“Best customers”: 20% of customers bring 71% of sales"
    assert big.sentences[0].startswith("High total amount: about 50")
    i18n.set_language("ko")
    assert "amount" not in full_cards(analysis, Progress())[1].sentences[0]


def test_groups_of_shapes_are_named_after_their_shape(analysed, tmp_path):
    rng, months = np.random.default_rng(0), np.arange(1, 13)
    lines = 1 + 2 * np.exp(-((months - np.repeat([7, 12], [40, 20])[:, None]) ** 2))
    lines *= rng.lognormal(5, 1, (60, 1)) * rng.normal(1, 0.03, lines.shape)
    pl.DataFrame(lines.round(), [f"2026-{m:02}" for m in months]).write_csv(tmp_path / "s.csv")
    cards = full_cards(analysed(tmp_path / "s.csv", TWO), Progress())
    assert [card.name for card in cards] == ["Peaks in July", "Peaks in December"]
    assert cards[0].sentences[0].startswith("Peaks in July")
