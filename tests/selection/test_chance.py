"""Gaps that the columns' own values make are no groups, whatever the method."""

import numpy as np
import polars as pl
import pytest

from autok_gui.analysis.settings import Settings
from autok_gui.features.options import PrepareOptions
from autok_gui.methods.dataset import Dataset
from autok_gui.methods.options import FitOptions
from autok_gui.methods.results import Verdict
from autok_gui.progress import Progress
from autok_gui.selection.repeats import uncopied_rows

ANSWERS = np.array(["red", "green", "blue"])


def related(rng, rows, width, loading):
    own = np.sqrt(1 - loading**2) * rng.normal(size=(rows, width))
    return loading * rng.normal(size=(rows, 1)) + own


CROWDS = {
    "many zeros": lambda rng: rng.lognormal(4, 1, (300, 3)) * (rng.random((300, 3)) < 0.5),
    "one attitude": lambda rng: np.digitize(related(rng, 300, 12, 0.8), [-1.8, -1, -0.1, 0.7]),
    "a ceiling": lambda rng: (88 + 15 * related(rng, 300, 4, 0.6)).clip(0, 100).round(),
    "few rows of many columns": lambda rng: related(rng, 30, 80, 0.5),
    "copied rows": lambda rng: np.tile(rng.normal(size=(40, 3)), (15, 1)),
    "a number beside categories": lambda rng: {
        "score": rng.normal(50, 9, 300),
        "hat": rng.choice(ANSWERS, 300),
        "coat": rng.choice(ANSWERS, 300),
    },
}


@pytest.fixture
def verdict_on(analysed, tmp_path):
    def run(cells, method="auto"):
        table = pl.DataFrame(cells)
        table.write_csv(tmp_path / "table.csv")
        settings = Settings(PrepareOptions(tuple(table.columns)), FitOptions(method, k_max=10))
        return analysed(tmp_path / "table.csv", settings).verdict

    return run


@pytest.mark.parametrize("name", CROWDS)
def test_an_awkward_crowd_has_no_groups(verdict_on, name):
    assert verdict_on(CROWDS[name](np.random.default_rng(0))) is Verdict.NONE


@pytest.mark.parametrize("method", ["kmeans", "mixture", "hdbscan", "dbscan"])
def test_no_method_takes_zeros_for_groups(verdict_on, method):
    assert verdict_on(CROWDS["many zeros"](np.random.default_rng(1)), method) is Verdict.NONE


@pytest.mark.parametrize(("faithful", "grouped"), [(0, False), (0.9, True)])
def test_categories_make_groups_only_if_they_go_together(verdict_on, faithful, grouped):
    rng = np.random.default_rng(0)
    habits, whims = rng.integers(3, size=(300, 1)), rng.integers(3, size=(300, 3))
    answers = ANSWERS[np.where(rng.random(whims.shape) < faithful, habits, whims)]
    assert (verdict_on(answers) is not Verdict.NONE) == grouped


def test_copies_count_once_but_equal_answers_all_count():
    rng = np.random.default_rng(0)
    copied = np.tile(rng.integers(5, size=(40, 8)), (15, 1)) * 1.0
    assert list(uncopied_rows(Dataset.of(copied), Progress())) == list(range(40))
    for width in (2, 4):
        answers = rng.integers(5, size=(600, width)) * 1.0
        assert uncopied_rows(Dataset.of(answers), Progress()) is None
