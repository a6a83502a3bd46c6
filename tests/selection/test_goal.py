import json

import numpy as np
import polars as pl
import pytest
from sklearn import datasets
from sklearn.metrics import adjusted_rand_score as ari

from autok_gui.analysis.describing.offers import choice_of, other_goal
from autok_gui.analysis.describing.verdict import (
    Structure,
    group_steadiness,
    headline,
    structure,
    verdict_in_words,
)
from autok_gui.analysis.pipeline import Watchers, analyse
from autok_gui.analysis.settings import Settings
from autok_gui.cli.main import main
from autok_gui.features.prepare import apply_recipe
from autok_gui.methods.options import FitOptions
from autok_gui.methods.results import Verdict
from autok_gui.progress import Progress
from autok_gui.project.archive import open_project, save_project
from autok_gui.selection.goal import Goal
from autok_gui.selection.model_search import ModelSearch

SEGMENTS, NATURAL = Settings(goal=Goal.SEGMENTS), Settings(goal=Goal.NATURAL)


@pytest.fixture
def grouped(analysed, tmp_path):
    def run(columns, settings=None):
        pl.DataFrame(columns, nan_to_null=True).write_csv(tmp_path / "table.csv")
        analysis = analysed(tmp_path / "table.csv", settings)
        analysis.clustering.describe(Progress())
        return analysis

    return run


def subscribers(rows=500):
    """A quarter have no internet, which five columns repeat."""
    rng = np.random.default_rng(0)
    offline = rng.random(rows) < 0.25
    extras = {
        name: np.where(offline, "No internet", np.where(rng.random(rows) < 0.4, "Yes", "No"))
        for name in ("Backup", "Security", "Support", "Films", "Music")
    }
    bill = np.where(offline, 20, 80) * rng.normal(1, 0.15, rows)
    return {**extras, "Bill": bill.round(2), "Months": rng.uniform(1, 72, rows).round(1)}


def shoppers(rows=600):
    """One crowd, in which every kind of spending follows wealth, and tastes differ too."""
    rng = np.random.default_rng(1)
    wealth, tastes = rng.normal(size=(rows, 1)), rng.uniform(-1, 1, (rows, 2))
    leanings = np.array([[1, 1, -1, -1, 0, 0, 0, 0], [0, 0, 0, 0, 1, 1, -1, -1]])
    spend = 100 + 9 * wealth + 7 * tastes @ leanings + rng.normal(0, 2.5, (rows, 8))
    names = ["Wine", "Cheese", "Crisps", "Cola", "Fish", "Fruit", "Meat", "Sweets"]
    return dict(zip(names, spend.round(2).T, strict=True))


def test_a_flag_that_columns_repeat_is_a_line_beside_the_segments(grouped):
    table = subscribers()
    found = grouped(table)
    assert found.goal is Goal.SEGMENTS and 3 <= found.k <= 8 and not found.pinned
    assert headline(found).startswith(f"{found.k} segments")
    assert found.verdict is Verdict.NONE and "natural" not in verdict_in_words(found)
    offer, offline = other_goal(found), table["Backup"] == "No internet"
    assert "No internet" in offer.text and f"{offline.mean():.0%}" in offer.text
    natural = analyse(found.source, found.settings.with_goal(offer.goal), Progress(), found)
    assert natural.goal is Goal.NATURAL and ari(offline, natural.clustering.labels) == 1


@pytest.mark.parametrize(("k", "width"), [(2, 2), (2, 6), (4, 5), (15, 4)])
def test_planted_groups_are_the_default_answer_however_many(grouped, k, width):
    points, truth = datasets.make_blobs(40 * k + 200, width, centers=k, random_state=3)
    points += 2 * np.array([points[truth == each].mean(axis=0) for each in range(k)])[truth]
    found = grouped({f"x{at}": each for at, each in enumerate(points.T)})
    assert (found.goal, found.k, structure(found)) == (Goal.NATURAL, k, Structure.NATURAL)
    assert ari(truth, found.clustering.labels) > 0.98


@pytest.mark.parametrize(("signs", "goal"), [(1, Goal.SEGMENTS), ([1, -1] * 3, Goal.NATURAL)])
def test_low_against_high_on_everything_is_only_a_line(grouped, signs, goal):
    rng = np.random.default_rng(0)
    rich = rng.integers(2, size=(500, 1))
    values = 50 + (7 * rich + rng.normal(size=(500, 1))) * signs + rng.normal(0, 0.5, (500, 6))
    found = grouped({f"x{at}": each for at, each in enumerate(values.T)})
    assert found.goal is goal
    assert found.k == 2 if goal is Goal.NATURAL else "2 groups" in other_goal(found).text


def test_rings_are_natural_unless_segments_are_asked_for(analysed):
    assert analysed("circles").k == 2
    asked = analysed("circles", SEGMENTS)
    assert (asked.goal, asked.method.key, asked.verdict) == (Goal.SEGMENTS, "kmeans", Verdict.NONE)
    assert asked.k >= 3 and "2 groups" in other_goal(asked).text


def test_a_method_by_hand_wins_over_the_goal(analysed):
    found = analysed("circles", SEGMENTS.with_fit(method="spectral"))
    assert (found.goal, found.k) == (Goal.NATURAL, 2)


def test_segments_differ_in_more_than_overall_size(grouped):
    table = shoppers()
    values = np.column_stack(list(table.values()))

    def share_along_one_axis(analysis):
        labels = analysis.clustering.labels
        means = np.array([values[labels == each].mean(axis=0) for each in range(analysis.k)])
        spread = np.linalg.svd(means[labels] - values.mean(axis=0), compute_uv=False) ** 2
        return spread[0] / spread.sum()

    found = grouped(table)
    plain = grouped(table, Settings(fit=FitOptions("kmeans", k_min=found.k, k_max=found.k)))
    assert found.goal is Goal.SEGMENTS
    assert share_along_one_axis(found) < share_along_one_axis(plain) - 0.04


def test_a_column_with_no_gap_still_marks_segments(grouped):
    rng = np.random.default_rng(0)
    humps = rng.choice([20, 60], 400)
    table = {"a": rng.normal(humps, 4), "b": rng.normal(humps, 9), "Tenure": rng.random(400) * 9}
    assert "Tenure" not in grouped(table, NATURAL).features.recipe.columns
    assert "Tenure" in grouped(table, SEGMENTS).features.recipe.columns


def test_reproducible_and_constructed_segments_are_told_apart(grouped):
    rng = np.random.default_rng(0)
    square = grouped({"a": rng.random(300), "b": rng.random(300)})
    ball = grouped({f"x{at}": rng.normal(size=300) for at in range(12)})
    assert (structure(square), structure(ball)) == (Structure.REPRODUCIBLE, Structure.CONSTRUCTED)
    assert verdict_in_words(square).startswith("Steady")
    assert verdict_in_words(ball).startswith("One handy split")
    assert group_steadiness(ball, 0).startswith("Not steady")


@pytest.mark.parametrize("settings", [SEGMENTS, NATURAL, NATURAL.with_fit(method="mixture")])
def test_the_order_of_rows_and_columns_does_not_matter(grouped, settings):
    rng = np.random.default_rng(2)
    table = subscribers(200) | {"Rating": rng.integers(1, 6, 200) * 1.0}
    table["Bill"][rng.random(200) < 0.1] = np.nan
    order = rng.permutation(200)
    turned = {name: table[name][order] for name in reversed(table)}
    first, second = (grouped(each, settings) for each in (table, turned))
    assert np.array_equal(first.clustering.labels[order], second.clustering.labels)
    assert first.partition.l1 == second.partition.l1
    assert second.features.recipe.columns == first.features.recipe.columns[::-1]


def test_other_seeds_and_fewer_rows_give_the_same_segments(grouped):
    rng = np.random.default_rng(0)
    visits, basket = rng.random((2, 500))
    table = {"Visits": visits, "Basket": basket, "Spend": visits * basket + rng.normal(0, 0.1, 500)}
    found = grouped(table)
    labels = found.clustering.labels
    assert found.goal is Goal.SEGMENTS
    assert ari(labels, grouped(table, Settings().with_fit(seed=7)).clustering.labels) > 0.9
    fewer = grouped({name: each[25:] for name, each in table.items()})
    assert ari(labels[25:], fewer.clustering.labels) > 0.8


def test_saved_segments_place_their_rows_as_before(grouped, tmp_path):
    found = grouped(subscribers())
    save_project(found, tmp_path / "p.autok", Progress())
    opened = open_project(tmp_path / "p.autok", Progress())
    assert (opened.settings.goal, opened.decision) == (Goal.AUTO, found.decision)
    recipe = opened.features.recipe
    again = apply_recipe(recipe, opened.table, {name: name for name in recipe.columns}, Progress())
    placed = opened.partition.model.predict(again.dataset, Progress())
    assert np.array_equal(placed, found.clustering.labels[again.rows])


def test_a_first_guess_that_was_worked_on_is_kept(grouped):
    guesses, source = [], grouped(subscribers()).source
    final = analyse(source, Settings(), Progress(), watchers=Watchers(provisional=guesses.append))
    [guess] = guesses
    assert final.goal is Goal.SEGMENTS and final.completes(guess)
    kept = final.keeping(guess)
    assert not kept.provisional and kept.settings.goal is Goal.NATURAL
    assert np.array_equal(kept.clustering.labels, guess.clustering.labels)


def test_each_alternatives_options_give_that_answer(tmp_path, capsys):
    pl.DataFrame(subscribers(200)).write_csv(tmp_path / "t.csv")

    def summary(*options):
        assert main(["cluster", str(tmp_path / "t.csv"), "--json", *options]) == 0
        return json.loads(capsys.readouterr().out)

    offered = summary()["alternatives"]
    assert {each["goal"] for each in offered} == {"segments", "natural"}
    for each in offered:
        found = summary(*each["options"])
        assert [found[key] for key in ("goal", "method", "k")] == [
            each[key] for key in ("goal", "method", "k")
        ]


def test_two_settings_of_one_method_can_both_be_on_offer_and_are_saved(
    analysed, tmp_path, monkeypatch
):
    def mixtures(search, *_):
        return [each for each in search._candidates if (each.method, each.k) == ("mixture", 4)]

    source = analysed("iris").source
    monkeypatch.setattr(ModelSearch, "alternatives", mixtures)
    found = analyse(source, NATURAL, Progress())
    answers = (found.answer, *found.decision.alternatives)
    assert len({each.method for each in answers}) > len({each.method_key for each in answers})
    save_project(found, tmp_path / "p.autok", Progress())
    opened = open_project(tmp_path / "p.autok", Progress())
    for answer in answers:
        before, after = (each.choosing(choice_of(answer)) for each in (found, opened))
        assert after.answer == answer and after.method.key == answer.method_key
        assert np.array_equal(before.clustering.labels, after.clustering.labels)
