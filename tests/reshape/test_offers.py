"""Each offer is made where it should be, and one click takes it up."""

from datetime import date, timedelta

import numpy as np
import pytest

from autok_gui.analysis.describing.remedies import REMEDIES
from autok_gui.analysis.describing.summary import all_notices
from autok_gui.analysis.pipeline import analyse
from autok_gui.analysis.settings import Settings
from autok_gui.progress import Progress
from autok_gui.reshape.first_rules import with_first_rules
from autok_gui.reshape.options import Keep, UnitOptions

NAMES = [f"{first}{second}ton" for first in "ABCD" for second in "aeiou"]
MONTHS = [f"2025-{month:02}" for month in range(1, 13)]


@pytest.fixture
def taken_up(read):
    def run(cells, code):
        table, settings = read(cells), Settings().with_fit(method="kmeans", k_max=3)
        (offer,) = (n for n in all_notices(analyse(table, settings, Progress())) if n.code == code)
        after = analyse(table, REMEDIES[code].settings(settings, offer), Progress())
        assert code not in [notice.code for notice in all_notices(after)]
        return after

    return run


def amounts(*shape):
    return np.random.default_rng(0).lognormal(5, 0.5, shape).round(2)


def test_the_last_order_date_is_offered(taken_up):
    days = [date(2025, 1, 1) + timedelta(n * 17 % 300) for n in range(20)]
    cells = {"Name": NAMES, "Spent": amounts(20), "Last order date": days}
    assert "Last order date" in taken_up(cells, "recency_offered").features.recipe.columns


def test_samples_or_shops_along_the_top_are_offered(taken_up):
    samples = {f"Sample {n + 1}": values for n, values in enumerate(amounts(9, 20))}
    assert taken_up({"Compound": NAMES} | samples, "swap_offered").table.row_count == 9
    shops = dict(zip(NAMES, amounts(20, 12), strict=True))
    assert taken_up({"Month": MONTHS} | shops, "swap_offered").table.row_count == 20


def test_measures_beside_the_series_are_offered(taken_up):
    cells = {"Store": np.repeat(NAMES, 12), "Month": MONTHS * 20}
    cells |= dict(zip(["Sales", "Visitors"], amounts(2, 240), strict=True))
    after = taken_up(cells, "measures_left_out")
    assert after.table.row_count == 20 and "Mean Visitors" in after.table.default_columns()


def test_previews_of_a_survey_are_no_responses(read):
    cells = {
        "Status": ["Survey Preview"] * 3 + ["IP Address"] * 17,
        "Progress": [100] * 20,
        "ResponseId": [f"R_{name}" for name in NAMES],
        "Score": amounts(20),
    }
    rules = with_first_rules(read(cells), UnitOptions()).keep
    assert rules == (Keep("Status", ("Survey Preview",), without=True),)
