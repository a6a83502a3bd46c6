import numpy as np
import openpyxl
import polars as pl
import pytest
from sklearn.metrics import adjusted_rand_score

from autok_gui.analysis.assigning.assign import assign
from autok_gui.analysis.assigning.matching import match_columns
from autok_gui.analysis.describing.column_roles import column_reasons
from autok_gui.analysis.exporting.export import export
from autok_gui.analysis.pipeline import analyse
from autok_gui.analysis.settings import Choice, Settings
from autok_gui.insight.heat import cell_text
from autok_gui.methods.options import FitOptions
from autok_gui.progress import Progress
from autok_gui.project.archive import open_project, save_project
from autok_gui.tables.columns.edits import with_kind
from autok_gui.tables.kind import Kind
from autok_gui.tables.options import ReadOptions
from autok_gui.tables.read.reader import read_pasted

SCALE = np.array(["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"])
ROWS, GATE = 300, "Do you own a car?"
PERSONAS = np.arange(ROWS) % 3
DRIVES = np.random.default_rng(1).random(ROWS) < 0.6
OPTIONS = ("Seats", "Price", "Size", "Colour")
SEATS = "What matters? [Seats]"


def survey(asked=DRIVES, marks=None, stems=("What matters?", "Why not?", "How come?")):
    rng = np.random.default_rng(0)
    leanings = np.array([[1, 1, -1], [-1, 1, 1], [-1, -1, -1]]).repeat(3, axis=1)
    codes = (2 + 1.4 * leanings[PERSONAS] + rng.normal(0, 0.6, (ROWS, 9))).round().clip(0, 4)
    cells = {f"Statement {at}": SCALE[each.astype(int)] for at, each in enumerate(codes.T)}
    cells[GATE] = np.where(asked, "Yes", "No")
    for stem in stems:
        for option in OPTIONS:
            ticked = asked & (rng.random(ROWS) < 0.5)
            cells[f"{stem} [{option}]"] = np.where(ticked, *(marks or (option, "")))
    return pl.DataFrame(cells)


def read(frame):
    return read_pasted(frame.write_csv(), ReadOptions(), Progress())


def grouped(table, columns=None):
    settings = Settings(fit=FitOptions.of("kmeans", k_max=3), choice=Choice(k=3))
    return analyse(table, settings.with_prepare(columns=columns), Progress())


@pytest.mark.parametrize("marks", [None, ("1", "0")])
def test_not_asked_is_told_from_not_ticked(marks):
    table = read(survey(marks=marks))
    assert (np.isnan(table.numbers(SEATS)) == ~DRIVES).all()
    assert table.default_columns() == tuple(f"Statement {at}" for at in range(9))
    reason = str(column_reasons(table, Settings(), None)[SEATS])
    assert f"{DRIVES.sum()} of 300" in reason and GATE in reason
    assert not np.isnan(with_kind(table, [SEATS], Kind.OPTION).numbers(SEATS)).any()


def test_a_skip_is_found_without_the_question_that_caused_it():
    assert read(survey().drop(GATE)).base(SEATS) == pytest.approx(DRIVES.sum(), abs=3)


def test_ticking_nothing_by_chance_is_no_skip():
    table = read(survey(np.ones(ROWS, bool)))
    assert not any(column.routing for column in table.columns)


def test_those_who_skipped_a_block_in_use_get_a_group_from_the_rest_and_keep_it(tmp_path):
    rng = np.random.default_rng(2)
    lists = [", ".join(np.array(OPTIONS)[rng.random(4) < 0.6]) * int(asked) for asked in DRIVES]
    frame = survey().with_columns(pl.Series("What broke?", lists))
    analysis = grouped(read(frame), tuple(frame.drop(GATE).columns))
    labels = analysis.clustering.labels
    assert labels.min() == 0 and adjusted_rand_score(PERSONAS, labels) > 0.9
    save_project(analysis, tmp_path / "p.autok", Progress())
    reopened, few = open_project(tmp_path / "p.autok", Progress()), read(frame.head(12))
    assert reopened.table.base("What broke?") == analysis.table.base("What broke?") < 0.7 * ROWS
    again = assign(reopened, few, match_columns(reopened, few), Progress())
    assert (again.labels == labels[:12]).all()


def test_shares_are_of_those_asked_and_a_group_with_none_has_no_figure(tmp_path):
    asked = (PERSONAS > 0) & DRIVES
    analysis = grouped(read(survey(asked)))
    column = next(c for c in analysis.profile(Progress()).columns if c.name == SEATS)
    assert column.overall[0] == pytest.approx(np.nanmean(analysis.table.numbers(SEATS)))
    assert cell_text(column, analysis.clustering.labels[0]) == "–"
    export(analysis, tmp_path / "out.xlsx", Progress())
    lines = openpyxl.load_workbook(tmp_path / "out.xlsx")["Profiles"].values
    assert {line[2] for line in lines if line[1] == "Asked"} == {asked.sum()}
