import json

import numpy as np
import polars as pl
import pytest

from autok_gui.analysis.chart_options import ChartOptions, MapView
from autok_gui.cli.main import main
from autok_gui.progress import Progress
from autok_gui.project.archive import open_project


@pytest.fixture
def run(tmp_path, capsys):
    a, b, c = np.random.default_rng(0).normal(size=(3, 52)) + np.repeat([0, 9], 26)
    a[1], b[1], c[1] = a[0] + 0.01, b[0], c[0]
    towns = [f"{side} {chr(65 + at)}ton" for side in ("North", "South") for at in range(26)]
    frame = pl.DataFrame({"town": towns, "a": a, "b": b, "c": c, "coast": ["yes", "no"] * 26})
    frame.write_csv(tmp_path / "towns.csv")

    def cluster(*options):
        fit = ["--columns", "a,b,c", "--method", "kmeans", "--k", "2"]
        code = main(["cluster", str(tmp_path / "towns.csv"), *fit, *map(str, options)])
        return code, *capsys.readouterr()

    return cluster


def test_the_rows_most_like_a_named_one(run):
    like = json.loads(run("--like", "north aton", "--json")[1])["like"]
    assert like["most_alike"][0] == {"row": 2, "name": "North Bton", "cluster": like["cluster"]}
    assert "10 of the 10 most like it" in run("--like", "North Aton")[1]


def test_a_name_that_fits_several_rows_lists_them(run):
    code, _, error = run("--like", "Aton")
    assert code and "North Aton, South Aton" in error


def test_the_heat_map_names_places_and_the_map_only_when_asked(run, tmp_path):
    pictures = tmp_path / "map.svg", tmp_path / "heat.svg"
    for asked in ([], ["--name-rows"]):
        run("--map", pictures[0], "--heat-map", pictures[1], *asked)
        assert ["North " in each.read_text("utf-8") for each in pictures] == [bool(asked), True]


def test_the_view_and_colouring_reach_the_report_and_the_project(run, tmp_path):
    report, project = tmp_path / "report.html", tmp_path / "towns.autok"
    run("--view", "separating", "--colour-by", "coast", "--report", report, "--save", project)
    assert "flatters the gaps" in report.read_text("utf-8")
    kept = open_project(project, Progress()).settings.charts
    assert kept == ChartOptions(MapView.SEPARATING, colour_by="coast")


def test_an_axis_that_cannot_be_drawn_is_refused(run, tmp_path):
    code, _, error = run("--axes", "town,a", "--map", tmp_path / "map.png")
    assert code and "“town” cannot be drawn" in error and not (tmp_path / "map.png").exists()
