"""Comments are private: only picked ones are quoted, and nobody's name becomes a theme."""

import json
from dataclasses import replace

import openpyxl
import polars as pl
import pytest

from autok_gui.analysis.chart_options import ChartOptions, MapView
from autok_gui.analysis.quotes import with_quote
from autok_gui.cli.main import main
from autok_gui.progress import Progress
from autok_gui.project.archive import open_project
from tests.themes.comments import comments

RUDE = [
    f"{opening} {who} was rude {where}, call me on 07700 900123 or jo@example.org"
    for opening in ("Sadly", "Today", "Again")
    for who in ("Priscilla", "manager Okonkwo")
    for where in ("at the till", "on the phone", "to my mother", "about the queue", "as usual")
]
TEXTS = [f"{text} Ref w{at}x." for at, text in enumerate(comments(240)[0] + RUDE)]


@pytest.fixture
def table(tmp_path):
    pl.DataFrame({"Comment": TEXTS}).write_csv(tmp_path / "comments.csv")
    return tmp_path / "comments.csv"


@pytest.mark.parametrize("suffix", [".html", ".pptx"])
@pytest.mark.parametrize("view", [None, MapView.OVERVIEW, MapView.COLUMNS])
def test_only_a_picked_comment_is_printed(analysed, table, words, suffix, view):
    analysis = analysed(table)
    charts = ChartOptions(view, "Comment")
    settings = with_quote(replace(analysis.settings, charts=charts), TEXTS[7])
    text = words(replace(analysis, settings=settings), suffix)
    assert [at for at in range(len(TEXTS)) if f"w{at}x" in text] == [7]
    assert "rude" in text.lower()
    assert [s for s in ("priscilla", "okonkwo", "900123", "example") if s in text.lower()] == []


def test_the_command_line_quotes_a_row_and_the_project_keeps_it(table, tmp_path, capsys):
    project, book = tmp_path / "p.autok", tmp_path / "out.xlsx"
    options = ["--json", "--quote", "8", "--save", str(project), "--out", str(book)]
    assert main(["cluster", str(table), *options]) == 0
    printed = capsys.readouterr().out
    assert [q for g in json.loads(printed)["themes"]["groups"] for q in g["quotes"]] == [TEXTS[7]]
    assert [at for at in range(len(TEXTS)) if f"w{at}x" in printed] == [7]
    assert open_project(project, Progress()).settings.quotes == (TEXTS[7],)
    summaries = str([[*each.values] for each in openpyxl.load_workbook(book).worksheets[1:]])
    assert {at for at in range(len(TEXTS)) if f"w{at}x" in summaries} <= {7}


def test_a_row_without_a_comment_cannot_be_quoted(table, capsys):
    assert main(["cluster", str(table), "--quote", "9999"]) != 0
    assert "Row 9,999 has no comment" in capsys.readouterr().err
