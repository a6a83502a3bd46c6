import numpy as np
import polars as pl
import pytest

from autok_gui.analysis.assign import assign, match_columns
from autok_gui.analysis.settings import Settings
from autok_gui.methods.options import FitOptions, Method
from autok_gui.notices import UserError
from autok_gui.progress import Progress
from autok_gui.tables.options import ReadOptions
from autok_gui.tables.read import read_table


def assigned(analysis, cells, tmp_path, **mapped):
    cells.write_csv(tmp_path / "new.csv")
    table = read_table(tmp_path / "new.csv", ReadOptions(), Progress())
    return assign(analysis, table, match_columns(analysis, table) | mapped, Progress())


@pytest.mark.parametrize("method", Method)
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
