import numpy as np
import polars as pl
import pytest

from autok_gui.analysis.assigning.assign import assign
from autok_gui.analysis.assigning.matching import match_columns
from autok_gui.analysis.settings import Choice, Settings
from autok_gui.methods.options import FitOptions
from autok_gui.methods.registry import METHODS
from autok_gui.notices import UserError
from autok_gui.progress import Progress
from autok_gui.tables.options import ReadOptions
from autok_gui.tables.read.reader import read_table


def assigned(analysis, cells, tmp_path, **mapped):
    cells.write_csv(tmp_path / "new.csv")
    table = read_table(tmp_path / "new.csv", ReadOptions(), Progress())
    return assign(analysis, table, match_columns(analysis, table) | mapped, Progress())


@pytest.mark.parametrize("method", METHODS)
def test_the_same_rows_get_the_same_groups(analysed, tmp_path, method):
    analysis = analysed("penguins", Settings(fit=FitOptions(method)))
    cells = analysis.table.cells.reverse().rename(lambda name: name.upper().replace("_", " "))
    again = assigned(analysis, cells.select(reversed(cells.columns)), tmp_path)
    assert np.array_equal(again.labels[::-1], analysis.clustering.labels)
    assert [shift.change for shift in again.shifts] == [0] * analysis.k


def test_a_single_new_row_is_placed(analysed, tmp_path):
    analysis = analysed("customers")
    again = assigned(analysis, analysis.table.cells[1500], tmp_path)
    assert again.labels.tolist() == [analysis.clustering.labels[1500]]


def test_a_missing_column_is_named_and_can_be_mapped(analysed, tmp_path):
    analysis = analysed("four_blobs")
    cells = analysis.table.cells.rename({"y": "height"})
    with pytest.raises(UserError, match=r"lacks a column.*: y\."):
        assigned(analysis, cells, tmp_path)
    again = assigned(analysis, cells, tmp_path, y="height")
    assert np.array_equal(again.labels, analysis.clustering.labels)


def test_rows_between_or_beyond_the_groups_are_flagged(analysed, tmp_path):
    cells = pl.DataFrame({"x": [3.1, 3.0, 60.0], "y": [0.1, 3.0, 3.0]})
    assert assigned(analysed("four_blobs"), cells, tmp_path).unlike.tolist() == [False, True, True]


@pytest.fixture
def sorted_again(analysed, tmp_path):
    """Fits three groups by one column, then assigns ten rows written another way."""

    def run(original, later):
        rng = np.random.default_rng(0)
        values = (np.repeat([2, 40, 85], 60) + rng.uniform(0, 8, 180)).round(1).tolist()
        for name, write, chosen in (("old", original, values), ("new", later, values[115:125])):
            lines = [f"{write(value)}\tshop {row}\n" for row, value in enumerate(chosen)]
            (tmp_path / name).write_text("x\tname\n" + "".join(lines), "utf-8")
        settings = Settings(choice=Choice(k=3)).with_prepare(columns=("x",))
        analysis = analysed(tmp_path / "old", settings)
        table = read_table(tmp_path / "new", ReadOptions(), Progress())
        again = assign(analysis, table, {"x": "x"}, Progress())
        return np.array_equal(again.labels, analysis.clustering.labels[115:125])

    return run


def dot_thousands(value):
    return f"{round(value * 101):,}".replace(",", ".")


def region(value):
    return "North" if value < 20 else "South" if value < 60 else "+East"


def day(value):
    return f"{28 if value < 20 else 5:02}/03/{1930 + int(value)}"


@pytest.mark.parametrize(
    ("original", "later"),
    [
        (dot_thousands, dot_thousands),
        (day, day),
        (region, lambda value: region(value).upper().replace("+", "'+")),
        ("{}%".format, lambda value: round(value / 100, 4)),
        ("{} kg".format, str),
    ],
)
def test_new_rows_are_read_as_the_original_was(sorted_again, original, later):
    assert sorted_again(original, later)


@pytest.mark.parametrize(
    "forms", [("{}", "{}%"), ("{}%", "{}"), ("{} kg", "{} lb"), ("${}", "¥{}")]
)
def test_other_units_are_refused(sorted_again, forms):
    with pytest.raises(UserError, match="other units"):
        sorted_again(*(form.format for form in forms))


def test_one_column_cannot_stand_for_two(analysed, tmp_path):
    analysis = analysed("four_blobs")
    with pytest.raises(UserError, match="cannot stand for two"):
        assigned(analysis, analysis.table.cells, tmp_path, y="x")
