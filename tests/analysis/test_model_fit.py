"""What is reported of latent classes."""

import numpy as np
import polars as pl
import pytest

from autok_gui.analysis.describing import quality
from autok_gui.analysis.model_fit import class_facts, fit_facts, model_tables
from autok_gui.analysis.revising import split_group
from autok_gui.analysis.settings import Choice, Settings
from autok_gui.features.options import PrepareOptions
from autok_gui.insight.scores import Score
from autok_gui.methods.options import FitOptions
from autok_gui.progress import Progress
from autok_gui.project.archive import open_project, save_project

ANSWERS = {
    "Travel": (["Bus", "Car", "Train"], [0.8, 0.1, 0.1], [0.1, 0.2, 0.7]),
    "Cooks": (["Never", "Sometimes", "Always"], [0.1, 0.1, 0.8], [0.7, 0.2, 0.1]),
    "Pets": ([0, 1, 2], [0.85, 0.1, 0.05], [0.1, 0.3, 0.6]),
}
DRINKS = {"Tea": (0.9, 0.2), "Milk": (0.6, 0.3), "Coffee": (0.1, 0.9)}


@pytest.fixture(scope="module")
def classes(analysed, tmp_path_factory):
    """900 people of one kind, and 600 of another."""
    rng, path = np.random.default_rng(0), tmp_path_factory.mktemp("classes") / "people.csv"
    cells = {
        name: np.r_[rng.choice(levels, 900, p=first), rng.choice(levels, 600, p=second)]
        for name, (levels, first, second) in ANSWERS.items()
    }
    ticks = rng.random((1500, 3)) < np.repeat(np.array([*DRINKS.values()]).T, [900, 600], axis=0)
    cells["Drinks"] = [";".join(np.compress(each, [*DRINKS])) for each in ticks]
    pl.DataFrame(cells).write_csv(path)
    fit = FitOptions.of("latent-class", k_max=3, random_starts=2)
    return analysed(path, Settings(PrepareOptions(tuple(cells)), fit, Choice(k=2)))


def test_each_answer_has_its_own_name_and_probability(classes):
    larger, smaller = sorted(class_facts(classes), key=lambda each: -each["share"])
    assert (larger["share"], smaller["share"]) == pytest.approx((0.6, 0.4), abs=0.04)
    for name in ("Travel", "Cooks", "Pets"):
        levels, *planted = ANSWERS[name]
        for found, chances in zip((larger, smaller), planted, strict=True):
            wanted = dict(zip(map(str, levels), chances, strict=True))
            assert found["probabilities"][name] == pytest.approx(wanted, abs=0.09)
    ticks = {name: chances[0] for name, chances in DRINKS.items()}
    assert larger["probabilities"]["Drinks"] == pytest.approx(ticks, abs=0.1)


def test_the_tables_are_kept_in_a_project(classes, tmp_path):
    save_project(classes, tmp_path / "p.autok", Progress())
    opened = open_project(tmp_path / "p.autok", Progress())
    assert [each["k"] for each in fit_facts(opened)] == [1, 2, 3]
    assert model_tables(opened) == model_tables(classes)


def test_a_withheld_group_has_no_column_and_a_wide_table_is_split(classes):
    kept = str(classes.groups[1].number)
    assert model_tables(classes, without={0})[1].head == ["Group", kept]
    assert len(model_tables(classes, groups_across=1)) == 3


def test_groups_changed_by_hand_are_no_longer_the_models(classes):
    assert model_tables(split_group(classes, 0, Progress())) == []


def test_k_and_the_bic_among_the_scores_are_the_fitted_models(classes):
    bics = [each["bic"] for each in fit_facts(classes)]
    assert classes.recommendation.k == 1 + np.argmin(bics) == 2
    assert "lowest BIC" in quality.why_this_k(classes)
    assert quality.scores(classes, Progress()).values[Score.BIC].tolist() == bics[1:]
