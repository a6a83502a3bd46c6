"""Real differences, rules and worth."""

import numpy as np
import pytest
from scipy.stats import binom, fisher_exact, mannwhitneyu

from autok_gui.insight.amounts import likely_amount, share_out
from autok_gui.insight.differences import FALSE_ALARMS, find_differences
from autok_gui.insight.profiling.table import profile
from autok_gui.insight.rule_wording import rule_text
from autok_gui.insight.rules import find_rules
from autok_gui.progress import Progress
from autok_gui.tables.kind import Kind
from autok_gui.tables.options import ReadOptions
from autok_gui.tables.read.reader import read_table
from tests.insight.made_up import HALVES, around, table_of


def described(labels, cells, used, **columns):
    table = table_of(cells, **columns)
    return table, labels, profile(table, labels, int(labels.max()) + 1, used, Progress())


def differences_of(labels, cells, used=()):
    return find_differences(*described(labels, cells, used), used, Progress())


def rules_of(labels, cells, **columns):
    return find_rules(*described(labels, cells, tuple(cells), **columns), Progress())


def test_columns_that_made_the_groups_get_an_effect_and_no_p_value():
    cells = {"x": around([0, 9]), "age": around([40, 45], spread=8, seed=1)}
    found = differences_of(HALVES, cells, used=("x",))
    assert found["x"].p_values is None and found["x"].effects == pytest.approx([-1, 1])
    assert [found[name].sign(label) for name in cells for label in (0, 1)] == ["", "", "▼", "▲"]
    alone = mannwhitneyu(cells["age"][:100], cells["age"][100:]).pvalue
    assert found["age"].p_values == pytest.approx([alone, alone])


def test_a_category_that_differs_is_marked_without_a_direction():
    found = differences_of(HALVES, {"plan": ["a"] * 70 + ["b"] * 100 + ["a"] * 30})["plan"]
    assert found.sign(0) == "●" and found.effects[0] == pytest.approx(0.4)


def test_unrelated_columns_are_marked_no_more_often_than_stated():
    rng, tables, alarms = np.random.default_rng(0), 200, 0
    labels = np.repeat([0, 1, 2], [100, 40, 8])
    for _ in range(tables):
        cells = {
            "bell": rng.normal(size=148),
            "sparse": rng.lognormal(size=148) * (rng.random(148) < 0.3),
            "gappy": np.where(rng.random(148) < 0.3, np.nan, rng.integers(5, size=148)),
            "kind": rng.choice(list("abcd"), 148, p=[0.7, 0.2, 0.07, 0.03]).tolist(),
        }
        alarms += any(each.marked.any() for each in differences_of(labels, cells).values())
    assert alarms <= binom.ppf(0.95, tables, FALSE_ALARMS)


def weighted_differences(labels, cells, weights):
    table = table_of(cells | {"w": weights})
    found = profile(table, labels, int(labels.max()) + 1, (), Progress(), weight="w")
    return find_differences(table, labels, found, (), Progress())


def test_a_difference_that_the_survey_weight_undoes_is_not_marked():
    """The first group was sampled with too many of the old, and the second with too few."""
    old = np.repeat([1, 0, 1, 0], [80, 20, 20, 80])
    cells = {"age": around([30, 60], old), "pension": np.where(old, "yes", "no").tolist()}
    weights = np.repeat([1.0, 4, 4, 1], [80, 20, 20, 80])
    for found in (differences_of(HALVES, cells), weighted_differences(HALVES, cells, np.ones(200))):
        assert found["age"].sign(0) == "▲" and found["pension"].sign(0) == "●"
    found = weighted_differences(HALVES, cells, weights)
    assert not found["age"].marked.any() and not found["pension"].marked.any()


def test_uneven_weights_raise_no_more_false_alarms():
    rng, tables, alarms = np.random.default_rng(0), 150, 0
    labels = np.repeat([0, 1, 2], [100, 40, 8])
    for _ in range(tables):
        cells = {
            "gappy": np.where(rng.random(148) < 0.3, np.nan, rng.integers(5, size=148)),
            "kind": rng.choice(list("abc"), 148).tolist(),
        }
        weights = rng.lognormal(size=148) * (rng.random(148) > 0.1)
        alarms += any(d.marked.any() for d in weighted_differences(labels, cells, weights).values())
    assert alarms <= binom.ppf(0.95, tables, FALSE_ALARMS)


def test_a_rule_that_is_wrong_more_often_than_right_is_not_given():
    """The limit finds the whole group, but among more rows of another."""
    labels, low = np.repeat([0, 1, 1], [200, 280, 500]), np.repeat([0, 0, 1], [200, 280, 500])
    assert rules_of(labels, {"visits": low * 10.0})[0] is None


def test_a_rule_recovers_the_limits_that_made_the_group():
    rng = np.random.default_rng(0)
    orders, days = rng.integers(1, 15, 3000), rng.integers(1, 200, 3000)
    labels = np.where((orders > 6) & (days < 60), 0, 1)
    rule = rules_of(labels, {"orders": orders, "days": days, "idle": rng.normal(size=3000)})[0]
    assert rule_text(rule) == "days under 60 and orders over 6"
    assert (rule.precision, rule.recall) == (1, 1)


def test_a_rule_is_scored_on_rows_that_it_did_not_see():
    rng, labels = np.random.default_rng(0), np.repeat(np.arange(5), 30)
    assert rules_of(labels, {f"c{i}": rng.normal(size=150) for i in range(60)}) == (None,) * 5


def test_rules_speak_of_categories_and_answers_but_never_of_people():
    cells = {"plan": ["gold"] * 100 + ["basic", "free"] * 50}
    assert rule_text(rules_of(HALVES, cells)[1]) == "plan is not “gold”"
    column = {"kind": Kind.ORDERED, "levels": ("free", "basic", "gold")}
    assert rule_text(rules_of(HALVES, cells, plan=column)[1]) == "plan is “free” or “basic”"
    assert rules_of(HALVES, {"patient": ["Ann Lee"] * 100 + ["Bo Kim"] * 100}) == (None, None)


def test_an_amount_is_a_share_of_the_groups_total_with_refunds_against_it():
    table, labels = table_of({"sales": [60.0, -10, np.nan, 30, 20]}), np.array([0, 0, 1, 1, -2])
    assert share_out(table, "sales", labels, 2, None).shares.tolist() == [0.625, 0.375]
    assert share_out(table, "sales", labels, 2, np.array([0, 1.0, 1, 0, 0])) is None


@pytest.mark.parametrize(
    ("names", "chosen"),
    [
        (["age", "Profit", "avg_sales", "TotalSales"], "TotalSales"),
        (["Sales target", "Sales tax", "Discount amount", "Sales"], "Sales"),
        (["Sales target", "Sales tax", "Discount amount"], None),
        (["Sales last year", "Projected sales", "Spend"], "Spend"),
        (["Umsatzziel", "Steuerbetrag", "Rabattbetrag", "Bestellwert"], "Bestellwert"),
        (["나이", "구매금액"], "구매금액"),
        (["Spending Score", "income", "price"], None),
    ],
)
def test_the_default_amount_is_money_that_adds_up(names, chosen, tmp_path):
    values = np.random.default_rng(0).lognormal(3, 1, (len(names), 40)).round(2)
    table_of(dict(zip(names, values, strict=True))).cells.write_csv(tmp_path / "t.csv")
    assert likely_amount(read_table(tmp_path / "t.csv", ReadOptions(), Progress())) == chosen


@pytest.mark.parametrize("counts", [(1, 9, 11, 3), (3, 1, 20, 60), (30, 170, 9, 91)])
def test_fishers_p_is_scipys(counts):
    labels, answers = np.repeat([0, 0, 1, 1], counts), np.repeat(["a", "b", "a", "b"], counts)
    found = differences_of(labels, {"plan": answers.tolist()})["plan"]
    assert found.p_values == pytest.approx([fisher_exact(np.reshape(counts, (2, 2))).pvalue] * 2)


def test_a_rule_is_learnt_and_scored_by_the_survey_weight():
    """Most of the sample is told by age, and most of the people by income."""
    labels, rare = np.repeat([0, 0, 1], [240, 60, 300]), np.repeat([0, 1, 0], [240, 60, 300])
    age, income = np.where((labels == 0) & (rare == 0), 70, 30), np.where(rare, 900, 100)
    table = table_of({"age": age, "income": income, "w": np.where(rare, 36.0, 1)})
    found = profile(table, labels, 2, ("age", "income"), Progress(), weight="w")
    rule = find_rules(table, labels, found, Progress())[0]
    assert rule_text(rule) == "income over 500"
    assert (rule.precision, rule.recall) == pytest.approx((1, 0.9), abs=0.03)
