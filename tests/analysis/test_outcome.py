"""An outcome is reported for each group, and never grouped on."""

from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from scipy import stats

from autok_gui.analysis.describing.cards import full_cards
from autok_gui.analysis.describing.column_roles import with_role
from autok_gui.analysis.describing.findings import differences, outcome, outcome_columns
from autok_gui.analysis.describing.key_finding import key_finding
from autok_gui.analysis.settings import Choice, Settings
from autok_gui.insight.outcome import estimate
from autok_gui.insight.outcome_columns import possible_outcome
from autok_gui.progress import Progress
from autok_gui.project.archive import open_project, save_project
from autok_gui.project.parts.presentation import StoredPresentation
from autok_gui.tables.kind import ColumnRole

TWO = Settings(choice=Choice(k=2)).with_fit(method="kmeans", k_max=3)
EARLY = np.arange(400) < 200
LEFT = np.where(EARLY, np.arange(400) < 64, np.arange(400) < 214)  # 32% and 7%


def subscribers(tmp_path, **more):
    rng = np.random.default_rng(0)
    cells = {
        "Months": rng.normal(np.where(EARLY, 8, 50), 2).round(1),
        "Bill": rng.normal(np.where(EARLY, 80, 30), 4).round(1),
        "Calls": rng.normal(np.where(EARLY, 9, 3), 1).round(1),
    }
    pl.DataFrame(cells | more).write_csv(tmp_path / "t.csv")
    return tmp_path / "t.csv"


def test_the_rate_leads_the_card_and_is_not_put_down_to_chance(analysed, tmp_path):
    analysis = analysed(subscribers(tmp_path, Lost=LEFT * 1), TWO.with_outcome("Lost"))
    assert "Lost" not in analysis.features.recipe.columns
    worst = max(full_cards(analysis, Progress()), key=lambda card: card.outcome.value)
    assert (worst.summary, worst.outcome.interval) == ("50% · 32% lost", "26% to 39%")
    assert (worst.bars[0].value, worst.bars[0].overall) == ("32%", "20%")
    assert outcome(analysis).differs.all()
    assert differences(analysis, Progress())["Lost"].marked.all()
    assert key_finding(analysis).startswith("32% lost in “")


def test_a_copy_of_the_outcome_is_not_grouped_on_and_names_no_group(analysed, tmp_path):
    noise = np.random.default_rng(1).random(400)
    more = {
        "Zq": np.where(LEFT, "Yes", "No"),
        "Code": LEFT * 1,
        "Risk": (LEFT + noise / 9).round(3),
    }
    analysis = analysed(subscribers(tmp_path, **more), TWO.with_outcome("Zq"))
    assert analysis.features.recipe.columns == ("Months", "Bill", "Calls")
    assert analysis.profile(Progress()).outcomes == {"Zq", "Code", "Risk"}
    _, ticked = with_role(analysis.table, analysis.settings, {"Code"}, ColumnRole.USED)
    assert ticked.outcome == "" and "Code" in ticked.columns(analysis.table)


def test_a_rating_is_the_outcome_of_attributes(analysed, tmp_path):
    rng = np.random.default_rng(0)
    flags = ("Pool", "Garden", "Parking", "Breakfast", "Sauna", "Balcony")
    cells = {name: (rng.random(400) < np.where(EARLY, 0.97, 0.03)) * 1 for name in flags}
    rating = rng.normal(np.where(EARLY, 8.6, 6.2), 0.7).round(1)
    pl.DataFrame(cells | {"Rating": rating}).write_csv(tmp_path / "t.csv")
    analysis = analysed(tmp_path / "t.csv", TWO)
    assert "Rating" not in analysis.features.recipe.columns
    assert sorted(outcome(analysis).values) == pytest.approx([6.2, 8.6], abs=0.15)
    assert " rating in “" in key_finding(analysis)


def test_among_measurements_a_rating_is_grouped_on_and_only_leads(analysed, tmp_path):
    rating = np.random.default_rng(1).normal(np.where(EARLY, 8.5, 6), 1).round(1)
    analysis = analysed(subscribers(tmp_path, Rating=rating), replace(TWO, amount=""))
    analysis.clustering.describe(Progress())
    assert "Rating" in analysis.features.recipe.columns and outcome(analysis) is None
    assert possible_outcome(analysis.table) == "Rating" and "rating" in key_finding(analysis)


def test_money_keeps_its_sign(analysed, tmp_path):
    fees = [f"€{fee}.50" for fee in np.random.default_rng(1).poisson(np.where(EARLY, 90, 20))]
    analysis = analysed(subscribers(tmp_path, Fee=fees), TWO.with_outcome("Fee"))
    assert all(card.outcome.text[0] == "€" for card in full_cards(analysis, Progress()))


def test_a_project_keeps_its_outcome(analysed, tmp_path):
    analysis = analysed(subscribers(tmp_path, Lost=LEFT * 1), TWO.with_outcome("Lost"))
    save_project(analysis, tmp_path / "p.autok", Progress())
    again = open_project(tmp_path / "p.autok", Progress())
    assert outcome(again).values.tolist() == outcome(analysis).values.tolist()


def test_customers_take_their_outcome_from_their_lines(analysed, tmp_path):
    rng, who = np.random.default_rng(0), np.arange(100).repeat(5)
    lines = {
        "Customer ID": [f"C{n}" for n in who],
        "Order Date": np.datetime64("2026-01-01") + rng.integers(300, size=500),
        "Sales": np.where(who < 20, 100.0, 10.0) + rng.random(500).round(2),
        "Profit": np.tile([1.5, 2.5, -1.25, 3.25, 4], 100),
        "Gone": np.where(who < 10, "Yes", "No"),
        "Complained": np.where((who < 15) & (np.arange(500) % 5 == 0), "Yes", "No"),
    }
    paid = pl.DataFrame(lines).with_columns(Status=pl.lit("Paid"))
    cancelled = paid.gather_every(7).with_columns(
        Status=pl.lit("Cancelled"), Complained=pl.lit("No")
    )
    pl.concat([paid, cancelled]).write_csv(tmp_path / "orders.csv")
    analysis = analysed(tmp_path / "orders.csv", TWO.with_prepare(columns=("Total amount",)))
    assert {"Gone", "Complained"} <= set(outcome_columns(analysis.units))
    for name, rate in (("Gone", 0.5), ("Complained", 0.75)):
        found = outcome(replace(analysis, settings=analysis.settings.with_outcome(name)))
        assert sorted(found.values) == [0, rate]
    profit = outcome(replace(analysis, settings=analysis.settings.with_outcome("Profit")))
    assert (profit.title, profit.values.tolist()) == ("total profit", [10, 10])


def test_intervals_are_wilsons_and_students():
    labels, values = np.repeat([0, 1, -1], [30, 20, 5]), np.random.default_rng(0).normal(9, 2, 55)
    found = estimate(values, labels, 2, None)
    assert (found.lows[0], found.highs[0]) == pytest.approx(
        stats.ttest_1samp(values[:30], 0).confidence_interval()
    )
    found = estimate((values > 9) * 1.0, labels, 2, None)
    wilson = stats.binomtest(int((values[:30] > 9).sum()), 30).proportion_ci(method="wilson")
    assert (found.lows[0], found.highs[0]) == pytest.approx(wilson)


def test_a_survey_weight_moves_the_rate_and_widens_its_interval():
    values, labels = np.tile([1.0, 0], 50), np.zeros(100, int)
    found = estimate(values, labels, 1, np.tile([3.0, 1], 50))
    wilson = stats.binomtest(60, 80).proportion_ci(method="wilson")  # 200² ÷ 500 rows
    assert (found.values[0], found.lows[0], found.highs[0]) == pytest.approx((0.75, *wilson))


def test_the_few_who_have_a_value_in_a_large_group_give_it_no_mean():
    salaries = np.r_[np.arange(20.0), 90_000, np.full(19, np.nan)]
    found = estimate(salaries, np.repeat([0, 1], 20), 2, None)
    assert found.values[0] == 9.5 and np.isnan([found.values[1], found.lows[1]]).all()


def test_churn_is_found_unless_it_is_asked_for_or_the_project_is_older(analysed, tmp_path):
    path = subscribers(tmp_path, Churn=LEFT * 1)
    found = analysed(path, TWO)
    assert outcome(found).column == "Churn" and "Churn" not in found.features.recipe.columns
    assert TWO.with_outcome(StoredPresentation((), None).outcome).outcome_in(found.table) is None
    asked = TWO.with_prepare(columns=("Months", "Churn"))
    assert asked.outcome_in(found.table) is None and "Churn" in asked.columns(found.table)
