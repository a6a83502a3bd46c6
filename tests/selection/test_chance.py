import numpy as np
import polars as pl
import pytest

from autok_gui.methods.results import Verdict

ANSWERS = np.array(["red", "green", "blue"])


@pytest.mark.parametrize(("faithful", "verdict"), [(0, Verdict.NONE), (0.9, Verdict.CLEAR)])
def test_categories_make_groups_only_if_they_go_together(analysed, tmp_path, faithful, verdict):
    rng = np.random.default_rng(0)
    habits, whims = rng.integers(3, size=(300, 1)), rng.integers(3, size=(300, 3))
    answers = ANSWERS[np.where(rng.random(whims.shape) < faithful, habits, whims)]
    pl.DataFrame(answers, ["hat", "coat", "car"]).write_csv(tmp_path / "table.csv")
    assert analysed(tmp_path / "table.csv").verdict is verdict
