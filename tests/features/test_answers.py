"""Ordered answers, multiple choice, relative answers and the survey weight."""

import numpy as np
import polars as pl
import pytest

from autok_gui.features.options import PrepareOptions
from autok_gui.features.prepare import apply_recipe, prepare
from autok_gui.notices import UserError
from autok_gui.progress import Progress
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Column, Table
from tests.features.table_order import points_of

AGREEMENT = ("Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree")
SHOPS = ("Market", "Online", "Mall")
ROWS = 300


@pytest.fixture
def survey(rng):
    positions = rng.normal(rng.normal(2, 1, (ROWS, 1)), 0.7, (ROWS, 6)).round().clip(0, 4)
    cells = {f"q{i}": [AGREEMENT[int(at)] for at in each] for i, each in enumerate(positions.T)}
    cells["q0"][5] = "Don't know"
    columns = [
        Column(q, Kind.ORDERED, levels=AGREEMENT, scale="agreement", middle=3) for q in cells
    ]
    cells["shops"] = [", ".join(s for s in SHOPS if rng.random() < 0.5) for _ in range(ROWS)]
    columns.append(Column("shops", Kind.CHOICES, levels=SHOPS, separator=","))
    for brand in "abcd":
        cells[brand] = [brand if rng.random() < 0.4 else None for _ in range(ROWS)]
        columns.append(Column(brand, Kind.OPTION, question="Bought"))
    cells["wt"] = rng.uniform(0.5, 2, ROWS)
    return Table("survey", pl.DataFrame(cells), (*columns, Column("wt", Kind.NUMBER)))


def features_of(table, **options):
    columns = tuple(column.name for column in table.columns)
    options = {"weight": "wt", "weigh_columns": False, **options}
    return prepare(table, PrepareOptions(columns, **options), Progress())


def test_one_question_weighs_as_one_question(survey):
    variances = points_of(features_of(survey)).var(axis=0)
    assert len(variances) == 13
    assert [variances[:6].mean(), variances[6:9].sum(), variances[9:].sum()] == pytest.approx(
        [1, 1, 1], abs=0.01
    )


def test_a_step_on_one_scale_is_the_same_in_every_question(survey):
    assert len({features_of(survey).recipe.numbers[f"q{i}"].factor for i in range(6)}) == 1


def test_methods_learn_which_cells_were_blank_and_see_each_option_as_a_column(survey):
    features = features_of(survey)
    dataset = features.dataset
    assert dataset.widths == (1,) * 13 and not any(dataset.categorical)
    [[row, column]] = np.argwhere(dataset.blanks)
    assert (features.rows[row], features.sources[column]) == (5, features.recipe.columns[0])


def test_relative_answers_take_out_each_person_s_level(survey):
    levels = points_of(features_of(survey, relative_answers=True))[:, :6].mean(axis=1)
    assert np.delete(levels, 5).std() == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("relative", [False, True])
def test_new_answers_are_prepared_as_the_old_ones_were(survey, relative):
    first = features_of(survey, relative_answers=relative)
    again = apply_recipe(first.recipe, survey, {n: n for n in first.recipe.columns}, Progress())
    assert np.array_equal(points_of(again), points_of(first))
    assert np.array_equal(again.blanks[first.rows], first.blanks)


def test_relative_answers_without_ratings_say_that_they_did_nothing(prepared, rng):
    features = prepared({"x": rng.normal(size=50)}, relative_answers=True)
    assert [notice.code for notice in features.notices] == ["no_ratings"]


def test_people_who_gave_one_answer_throughout_are_counted(survey):
    rows = survey.cells.select("^q.$").rows()
    alike = sum(len(set(row)) == 1 for row in rows)
    notices = {notice.code: notice for notice in features_of(survey).notices}
    assert notices["one_answer_throughout"].values["n"] == alike > 0


@pytest.mark.parametrize("weights", [[-1.0, 2, 3], [0.0, 0, np.nan]])
def test_a_weight_that_cannot_be_one_is_refused(prepared, weights):
    with pytest.raises(UserError, match="“wt” cannot be the survey weight"):
        prepared({"x": np.arange(3.0), "wt": np.array(weights)}, weight="wt")
