"""Each offer is made where it should be, and one click takes it up."""

from datetime import date, timedelta

import numpy as np
import polars as pl
import pytest

from autok_gui.analysis.describing.remedies import REMEDIES
from autok_gui.analysis.describing.summary import all_notices
from autok_gui.analysis.pipeline import analyse, units_of
from autok_gui.analysis.readings import questions, readings, unit_choices
from autok_gui.analysis.settings import Settings
from autok_gui.meaning.readings import ranking
from autok_gui.progress import Progress
from autok_gui.project.archive import open_project, save_project
from autok_gui.reshape.options import Keep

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


def take(table, title):
    """The units after one click."""
    units = units_of(table, Settings(), Progress())
    (offer,) = (each for each in readings(units, Settings()) if str(each.title) == title)
    after = units_of(table, offer.settings, Progress(), units)
    assert title not in [str(each.title) for each in readings(after, offer.settings)]
    return after


def test_samples_or_shops_along_the_top_are_offered(read):
    samples = {f"Sample {n + 1}": values for n, values in enumerate(amounts(9, 20))}
    assert take(read({"Compound": NAMES} | samples), "Each dot is a column").table.row_count == 9
    shops = dict(zip(NAMES, amounts(20, 12), strict=True))
    assert take(read({"Month": MONTHS} | shops), "Each dot is a column").table.row_count == 20


def test_measures_beside_the_series_are_offered(read):
    cells = {"Store": np.repeat(NAMES, 12), "Month": MONTHS * 20}
    cells |= dict(zip(["Sales", "Visitors"], amounts(2, 240), strict=True))
    after = take(read(cells), "Compare the average of each measurement")
    assert after.table.row_count == 20 and "Mean Visitors" in after.table.default_columns()


@pytest.mark.parametrize(("test", "real"), [("Survey Preview", "IP Address"), ("1", "0")])
def test_previews_of_a_survey_are_no_responses(read, reshaped, test, real):
    cells = {
        "Status": [test] * 3 + [real] * 17,
        "Progress": [100] * 20,
        "ResponseId": [f"R_{name}" for name in NAMES],
        "Score": amounts(20),
    }
    assert reshaped(cells).plan.found == (Keep("Status", (test,), without=True),)
    assert take(read(cells), "Keep every row").table.row_count == 20


def test_the_choices_of_unit_keep_their_order_whichever_is_taken(read, lines):
    table, settings = read(lines), Settings()
    order = ["customers", "order lines", "products bought together", "products"]
    for label in reversed(order):
        choices = unit_choices(units_of(table, settings, Progress()), settings)
        assert [str(each.label) for each in choices[:4]] == order
        (settings,) = (each.settings for each in choices if str(each.label) == label)
        after = unit_choices(units_of(table, settings, Progress()), settings)
        assert [str(each.label) for each in after if each.is_current] == [label]


def test_each_answer_settles_its_question(read, lines):
    table = read(
        lines.with_columns(Discount=pl.int_range(pl.len()) % 3 * 5, Price=pl.col("Price") + 20)
    )
    (question,) = questions(units_of(table, Settings(), Progress()), Settings())
    totals = []
    for answer in question.answers:
        units = units_of(table, answer.settings, Progress())
        assert not questions(units, answer.settings)
        totals.append(units.table.numbers("Total amount").sum())
    full, off = table.numbers("Quantity") * table.numbers("Price"), table.numbers("Discount")
    assert totals == pytest.approx([full @ (1 - off / 100), (full - off).sum(), full.sum()])


def test_a_saved_project_is_not_read_anew(read, tmp_path, monkeypatch):
    cells = {"Store": NAMES} | dict(zip(MONTHS, amounts(12, 20), strict=True))
    saved = analyse(read(cells), Settings().with_fit(method="kmeans", k_max=3), Progress())
    save_project(saved, tmp_path / "p.autok", Progress())
    opened = open_project(tmp_path / "p.autok", Progress())
    assert readings(opened.units, opened.settings) == readings(saved.units, saved.settings) != []
    monkeypatch.setattr(ranking, "_proposers", None)
    assert units_of(opened.source, opened.settings, Progress(), opened.units) is opened.units


@pytest.mark.parametrize(
    ("naming", "called", "may_be_people"),
    [
        ("Customer ID", "20 customers", True),
        ("Product name", "20 products", False),
        ("County", "20 counties", False),
        ("지하철역", "20 stations", False),
        ("Pokemon", "20 pokemons", True),
        ("Name", "20 rows", True),
    ],
)
def test_rows_are_called_what_they_are(reshaped, naming, called, may_be_people):
    units = reshaped({naming: NAMES, "x": amounts(20)})
    assert (str(units.noun.count(20)), units.may_be_people) == (called, may_be_people)


def test_a_code_that_starts_again_in_each_region_is_not_offered_as_the_dots(reshaped):
    cells = {"Area code": np.repeat(range(11, 21), 40), "Survey code": [*range(101, 141)] * 10}
    units = reshaped(cells | dict(zip(["Workers", "Jobless"], amounts(2, 400), strict=True)))
    assert units.table.row_count == 400
    assert not [each for each in readings(units, Settings()) if each.settings.reshape.units.per]
