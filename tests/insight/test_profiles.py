import numpy as np
import pytest

from autok_gui.insight.heat import cell_colour, cell_text, heading
from autok_gui.insight.order_statistics import QUANTILES
from autok_gui.insight.profiling import table as profiling
from autok_gui.insight.wording import amount
from autok_gui.tables.kind import Kind
from tests.insight.made_up import HALVES, around, describe, names_of, profile_of


def test_sentence_gives_the_value_and_its_ratio_in_the_tables_units():
    labels = np.repeat([0, 1], [50, 200])
    found = profile_of(labels, {"spend": around([5000, 312.5], labels, 40)})
    assert describe(found, 0) == "High spend: about 5,000 (4 times the average)."
    assert describe(found, 1).startswith("Low spend: about 31")
    assert names_of(found) == ("High spend", "Low spend")


def test_averages_skip_blanks_and_unplaced_rows_but_count_outliers_overall():
    values = np.array([1, 3, np.nan, 10, 14, 900, 22])
    (column,) = profile_of(np.array([0, 0, 0, 1, 1, -2, -1]), {"x": values}).columns
    assert column.values.tolist() == [2, 12]
    assert column.counts.tolist() == [2, 2]
    assert column.overall == 10


def test_columns_are_ranked_by_separation_and_ids_are_never_described():
    cells = {
        "idle": around([0, 0]),
        "id": np.arange(200),
        "some": around([0, 1.5], seed=1),
        "much": around([0, 9], seed=2),
        "same": np.ones(200),
        "Typicality": around([0, 9]),
    }
    found = profile_of(HALVES, cells, used=("much",), id={"kind": Kind.IDENTIFIER})
    assert [column.name for column in found.columns] == ["much", "some", "idle"]
    assert found.columns[-1].separation < 0.02


def test_lean_is_cliffs_delta_and_quantiles_are_numpys():
    values = around([0, 1]).round()
    (column,) = profile_of(HALVES, {"x": values}).columns
    assert column.lean[1] == pytest.approx(np.sign(values[100:, None] - values[:100]).mean())
    assert column.quantiles[0] == pytest.approx(np.quantile(values[:100], QUANTILES))


def test_unused_category_describes_and_its_blanks_count_against_it():
    plan = ["gold"] * 80 + [None] * 20 + ["basic"] * 100
    found = profile_of(HALVES, {"plan": plan}, used=())
    assert describe(found, 0) == "Plan: 80% are “gold” (40% overall)."
    assert names_of(found) == ("Gold plan", "Basic plan")
    (column,) = found.columns
    assert heading(column).startswith("Plan: basic")
    assert [cell_text(column, label) for label in (0, 1)] == ["0%", "100%"]


def test_a_typo_makes_no_claim_and_turns_the_column_to_medians():
    age = around([40, 40], spread=8)
    age[3] = 40_000
    found = profile_of(HALVES, {"x": around([0, 9], seed=1), "age": age}, used=("x",))
    assert " age:" not in describe(found, 0) + describe(found, 1)
    assert heading(found.columns[1]) == "Age (median)"
    assert found.columns[1].values[0] == pytest.approx(np.median(age[:100]))


def test_a_typo_in_a_telling_column_does_not_reach_the_sentence():
    spend = around([900, 100], spread=5)
    spend[0] = 9e7
    assert describe(profile_of(HALVES, {"spend": spend}), 0).startswith("High spend: median 900 (")


def test_no_ratio_for_a_column_with_negatives():
    sentence = describe(profile_of(HALVES, {"profit": around([50, -40])}), 0)
    assert sentence == "High profit: about 50 (5 overall)."


def test_percentages_units_years_and_dates_are_written_as_such():
    def first(values, **column):
        found = profile_of(HALVES, {"x": values}, x=column)
        return cell_text(found.columns[0], 0)

    assert first(around([0.125, 0.6], spread=0.01), percent=True) == "12.5%"
    assert first(around([70, 90]), unit="kg") == "70 kg"
    assert first(around([1987, 2011]), kind=Kind.DATE) == "1987"
    assert first(np.datetime64("2020-01-01") + 70 * HALVES, kind=Kind.DATE) == "2020-01-01"
    assert first(np.datetime64("2020-01-01") + 700 * HALVES, kind=Kind.DATE) == "2020-01"


def test_rounding_keeps_groups_apart_when_they_differ_only_in_late_digits():
    (column,) = profile_of(HALVES, {"latitude": around([37.512, 37.568], spread=0.002)}).columns
    assert [amount(column, value) for value in column.values] == ["37.512", "37.568"]


def test_a_ring_is_not_described_by_its_mean():
    angles = np.linspace(0, 4 * np.pi, 200, endpoint=False)
    found = profile_of(HALVES, {"x": np.cos(angles) * np.where(HALVES, 10, 2)})
    assert describe(found, 0).startswith("Mid-range x: mostly")
    assert describe(found, 1).startswith("Wide-ranging x: mostly")


def test_nothing_is_claimed_of_a_handful_of_rows_or_a_mostly_blank_column():
    labels = np.repeat([0, 1, 2], [3, 100, 100])
    bonus = around([0, 9, 0], labels)
    bonus[3:95] = np.nan
    found = profile_of(labels, {"x": around([90, 0, 9], labels), "bonus": bonus})
    assert describe(found, 0) == "Too few rows to say what sets this group apart."
    assert "bonus" not in describe(found, 1)


def test_luck_in_many_idle_columns_is_not_news():
    rng, labels = np.random.default_rng(1), np.repeat(np.arange(10), 12)
    found = profile_of(labels, {f"c{i}": rng.normal(size=120) for i in range(200)}, used=())
    assert {describe(found, label) for label in range(10)} == {
        "No single column sets this group apart."
    }


def test_names_differ_even_for_a_hundred_groups_on_two_columns():
    labels = np.repeat(np.arange(100), 8)
    cells = {"x": around(np.arange(100) // 10, labels, 0.1), "y": labels % 10}
    assert len(set(names_of(profile_of(labels, cells)))) == 100


def test_no_groups_and_one_group():
    assert names_of(profile_of(np.full(20, -1), {"x": np.arange(20)})) == ()
    one = profile_of(np.zeros(20, int), {"x": np.arange(20)})
    assert names_of(one) == ("Main group",)
    assert describe(one, 0) == "There are too few other rows to compare this group with."


def test_a_sample_keeps_a_rare_group_and_leaves_the_means_exact(monkeypatch):
    monkeypatch.setattr(profiling, "SAMPLE_CELLS", 0)
    labels = np.repeat([0, 1], [30_000, 12])
    found = profile_of(labels, {"x": around([10, 20], labels)})
    assert found.sampled == 5012
    assert found.columns[0].values == pytest.approx([10, 20])
    assert found.columns[0].overall_quantiles[2] == pytest.approx(10, abs=0.1)
    assert describe(found, 1).startswith("High x")


def test_heat_is_warm_above_the_average_and_cool_below():
    (column,) = profile_of(HALVES, {"x": around([9, 0])}).columns
    above, below = (bytes.fromhex(cell_colour(column, label, "#ffffff")[1:]) for label in (0, 1))
    assert above[0] > above[2]
    assert below[0] < below[2]


def test_a_question_that_few_answered_says_so_above_its_shares():
    cells = {"fan": ["Yes", "No", None, None] * 25 + ["No", None, None, None] * 25}
    (column,) = profile_of(HALVES, cells).columns
    assert (heading(column), cell_text(column, 1)) == ("Fans (62% blank)", "0%")


def test_a_mean_of_zero_is_zero():
    change = np.r_[np.tile([100.1, 200.2, -300.3, 0], 25), np.full(100, 5000)]
    (column,) = profile_of(HALVES, {"change": change}).columns
    assert change[:100].cumsum()[-1] != 0
    assert (column.values[0], cell_text(column, 0)) == (0, "0")


def test_one_answer_stands_for_a_column_in_every_group():
    (column,) = profile_of(HALVES, {"fan": ["Yes"] * 90 + ["No"] * 110}).columns
    assert [column.levels[at] for at in column.shown] == ["Yes"]
