import json
import shutil
import subprocess

import numpy as np
import openpyxl
import polars as pl
import pytest

from autok_gui import i18n
from autok_gui.analysis.assigning.assign import assign
from autok_gui.analysis.assigning.matching import match_columns
from autok_gui.analysis.pipeline import analyse
from autok_gui.analysis.settings import Choice, Settings
from autok_gui.analysis.typing_tool.tool import typing_tool
from autok_gui.analysis.typing_tool.workbook import write_typing_tool
from autok_gui.cli.arguments import parse
from autok_gui.cli.cluster import cluster
from autok_gui.methods.options import FitOptions
from autok_gui.notices import UserError
from autok_gui.progress import Progress
from autok_gui.project.archive import open_project, save_project
from autok_gui.tables.options import ReadOptions
from autok_gui.tables.read.reader import read_pasted

SCALE = np.array(["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"])
LEANINGS = np.array([[1, 1, -1, -1], [-1, 1, 1, -1], [-1, -1, 0, 1]]).repeat(3, axis=1)


def respondents(count, seed):
    rng = np.random.default_rng(seed)
    codes = 2 + 1.1 * LEANINGS[rng.integers(3, size=count)] + rng.normal(0, 0.8, (count, 12))
    answers = SCALE[codes.round().clip(0, 4).astype(int)]
    return pl.DataFrame(answers, [f"Statement {at}" for at in range(12)])


def mixed(count, seed):
    """Each kind of question tells one group from the others."""
    rng = np.random.default_rng(seed)
    group = rng.integers(5, size=count)
    return pl.DataFrame(
        {
            "I cook": SCALE[np.where(group == 0, 4, rng.integers(2, size=count))],
            "Spend": np.where(group == 1, 3000, 20) * rng.lognormal(0, 0.3, count),
            "Shop?": np.where(group == 2, "=Why not?", rng.choice(["<5 min", "Any*"], count)),
            "Owns: Car": np.where(group == 3, "Car", None).tolist(),
            "Owns: Bike": np.where(rng.random(count) < 0.03, "Bike", None).tolist(),
        }
    )


def read(frame):
    return read_pasted(frame.write_csv(), ReadOptions(), Progress())


def grouped(frame, k):
    settings = Settings(fit=FitOptions.of("kmeans", k_max=k), choice=Choice(k=k))
    settings = settings.with_prepare(columns=tuple(frame.columns), weigh_columns=False)
    return analyse(read(frame), settings, Progress())


def placed(analysis, frame):
    table = read(frame)
    return assign(analysis, table, match_columns(analysis, table), Progress())


@pytest.fixture(scope="module")
def survey():
    return grouped(respondents(400, 0), 3)


def test_a_few_answers_place_new_people_as_often_as_promised_also_from_a_project(survey, tmp_path):
    tool, new = typing_tool(survey, Progress()), respondents(600, 1)
    assert len(tool.columns) <= 8
    short = placed(survey, new.select(tool.columns))
    right = (short.labels == placed(survey, new).labels).mean()
    assert right > 0.9 and abs(right - tool.accuracy) < 0.05
    assert short.notices[0].code == "placed_by_typing_tool"
    save_project(survey, tmp_path / "p.autok", Progress())
    reopened = open_project(tmp_path / "p.autok", Progress())
    assert (placed(reopened, new.select(tool.columns)).labels == short.labels).all()
    assert placed(survey, new.select(tool.columns).head(1)).labels[0] == short.labels[0]


def test_a_table_that_merely_lacks_a_column_is_still_refused(survey):
    asked = typing_tool(survey, Progress()).columns
    new = respondents(20, 1)
    for lacking in (new.drop(new.drop(asked).columns[0]), new.select(asked[1:])):
        with pytest.raises(UserError, match="lacks"):
            placed(survey, lacking)


def test_the_command_line_writes_the_tool_and_reports_it(tmp_path):
    respondents(150, 0).write_csv(tmp_path / "a.csv")
    target = tmp_path / "tool.xlsx"
    fit = ["--method", "kmeans", "--k", "3", "--json", "--typing-tool", str(target)]
    facts = json.loads(cluster(parse(["cluster", str(tmp_path / "a.csv"), *fit])))["typing"]
    headings = next(openpyxl.load_workbook(target, read_only=True).worksheets[0].values)
    assert list(headings[1 : headings.index("Cluster")]) == facts["columns"]
    assert facts["accuracy"] > 0.8


def test_too_few_people_get_a_reason():
    with pytest.raises(UserError, match="at least 30 rows"):
        typing_tool(grouped(respondents(20, 0), 2), Progress())


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_the_workbook_s_formulas_agree_with_assign(tmp_path):
    i18n.set_language("ko")  # whose sheets' names are in the formulas
    analysis = grouped(mixed(400, 0), 5).renamed(0, "=1+1")
    tool = write_typing_tool(analysis, tmp_path / "tool.xlsx", Progress())
    assert len(tool.columns) == 4
    rng, new = np.random.default_rng(1), mixed(120, 1).select(tool.columns)
    # Shuffled and with gaps, so that many people lie between the groups.
    new = pl.DataFrame(
        c.shuffle(at).set(pl.Series(rng.random(120) < 0.3), None) for at, c in enumerate(new)
    ).insert_column(0, pl.Series("Respondent", [f"R{row}" for row in range(120)]))
    book = openpyxl.load_workbook(tmp_path / "tool.xlsx")
    for row, answers in enumerate(new.rows(), 2):
        for column, answer in enumerate(answers, 1):
            cell = book.worksheets[0].cell(row, column, answer)
            cell.data_type = "s" if isinstance(answer, str) else "n"
    book.save(tmp_path / "filled.xlsx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    convert = ["--headless", "--convert-to", "xlsx", "--outdir", "out", "filled.xlsx"]
    subprocess.run(["soffice", profile, *convert], cwd=tmp_path, check=True, capture_output=True)

    sheet = openpyxl.load_workbook(tmp_path / "out" / "filled.xlsx", data_only=True).worksheets[0]
    found = [(n or None, name or None) for n, name in sheet.iter_rows(2, 122, 6, 7, True)]
    labels, names = placed(analysis, new).labels, analysis.names(Progress())
    expected = [(analysis.groups[g].number, names[g]) if g >= 0 else (None, None) for g in labels]
    assert found == [*expected, (None, None)]
    assert len(set(labels)) == 6  # every group, and some with too few answers
