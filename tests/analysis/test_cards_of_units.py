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


def test_a_header_that_ends_in_a_number_stands_apart_from_its_figure(analysed, tmp_path):
    sizes = np.repeat([10.0, 30.0], 30) + np.random.default_rng(0).random((2, 60))
    pl.DataFrame({"Gate 1": sizes[0], "Width": sizes[1]}).write_csv(tmp_path / "gates.csv")
    card = full_cards(analysed(tmp_path / "gates.csv", TWO), Progress())[0]
    assert sorted(each.phrase.rpartition(" ")[0] for each in card.bars) == ["width", "“gate 1”"]


def test_the_headline_quotes_the_group_that_goes_furthest(analysed, tmp_path):
    rng, groups = np.random.default_rng(0), np.arange(4).repeat([200, 40, 80, 80])
    places = 9 * np.array([[0, 0], [0, 1], [1, 0], [1, 1]])[groups] + rng.normal(size=(400, 2))
    fans = np.arange(400) % 10 < np.array([8, 10, 1, 1])[groups]
    cells = {"Width": places[:, 0], "Height": places[:, 1], "Fan": np.where(fans, "Yes", "No")}
    pl.DataFrame(cells).write_csv(tmp_path / "fans.csv")
    analysis = analysed(tmp_path / "fans.csv", Settings().with_prepare(columns=("Width", "Height")))
    full_cards(analysis, Progress())
    assert "100% fans" in key_finding(analysis)
