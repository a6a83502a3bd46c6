import json
import subprocess
import sys

import openpyxl
import polars as pl
import pytest

from autok_gui.assets import RESOURCES
from autok_gui.cli.main import main

SAMPLES = RESOURCES / "samples"
BLOBS = SAMPLES / "four_blobs.csv"


@pytest.fixture
def run(capsys):
    def call(*arguments):
        try:
            code = main(list(map(str, arguments)))
        except SystemExit as stop:
            code = stop.code
        return code, *capsys.readouterr()

    return call


def test_the_answer_in_words(run):
    code, out, _ = run("cluster", BLOBS)
    assert code == 0 and out.startswith("4 clear groups in 400 rows\n")


def test_json_agrees_with_the_export(run, tmp_path):
    _, out, _ = run("cluster", BLOBS, "--json", "--scale", "none", "--out", tmp_path / "o.csv")
    facts, table = json.loads(out), pl.read_csv(tmp_path / "o.csv")
    assert table.columns == ["x", "y", "Cluster", "Group name", "Typicality"]
    errors = table.select(((pl.col("x", "y") - pl.col("x", "y").mean().over("Cluster")) ** 2).sum())
    lowest = min(facts["curve"], key=lambda point: point["l_total"])
    assert lowest["k"] == facts["k"] == table["Cluster"].n_unique() == 4
    assert lowest["l1"] == pytest.approx(sum(errors.row(0)))


def test_a_workbook_has_the_summary_and_the_settings(run, tmp_path):
    run("cluster", SAMPLES / "penguins.csv", "--k", 3, "--out", tmp_path / "o.xlsx")
    book = openpyxl.load_workbook(tmp_path / "o.xlsx")
    assert book.sheetnames[1:] == ["Groups", "Profiles", "Differences", "Settings"]
    assert sum(row[2] for row in list(book["Groups"].values)[1:]) == 342
    assert dict(book["Settings"].values)["Number of groups"] == "3, picked by hand"


def test_dbscan_says_which_rows_are_core(run, tmp_path):
    options = "--method", "dbscan", "--eps", 0.1, "--min-points", 8
    run("cluster", SAMPLES / "moons.csv", *options, "--out", tmp_path / "o.csv")
    table = pl.read_csv(tmp_path / "o.csv", infer_schema=False)
    assert set(table["Point type"]) == {"Core", "Border", "Outlier"}
    assert ((table["Cluster"] == "Outlier") == (table["Point type"] == "Outlier")).all()


def test_a_k_above_the_default_range_widens_it(run):
    assert json.loads(run("cluster", BLOBS, "--json", "--k", 23)[1])["k"] == 23


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--columns", "x,z"], "no column “z”"),
        (["--alpha", "2"], "from 0 to 1"),
        (["--k-min", 9, "--k-max", 3], "9 to 3"),
        (["--eps", 1], "--method dbscan"),
        (["--out", "result.docx"], ".csv"),
        (["--out", BLOBS], "the table being read"),
        (["--out", "no/such/folder/o.csv"], "does not exist"),
    ],
)
def test_bad_input_gives_one_line_and_exit_2(run, options, cause):
    code, out, error = run("cluster", BLOBS, *options)
    assert (code, out) == (2, "")
    assert cause in error and error.count("\n") == 1


def test_more_groups_than_rows_is_refused(run):
    code, _, error = run("cluster", SAMPLES / "twenty_points.csv", "--k", 30)
    assert code == 2 and "too few" in error


def test_assign_with_a_mapped_column(run, tmp_path):
    run("cluster", BLOBS, "--save", tmp_path / "p.autok", "--out", tmp_path / "first.csv")
    pl.read_csv(BLOBS).rename({"y": "up"}).write_csv(tmp_path / "new.csv")
    command = "assign", tmp_path / "p.autok", tmp_path / "new.csv", "--out", tmp_path / "next.csv"
    code, _, error = run(*command)
    assert code == 2 and "--map" in error
    assert run(*command, "--map", "y", "up")[0] == 0
    first, second = (pl.read_csv(tmp_path / name)["Cluster"] for name in ("first.csv", "next.csv"))
    assert first.equals(second)


def test_qt_is_never_imported(tmp_path):
    script = """
import sys
from autok_gui.cli.main import main
assert main(["cluster", sys.argv[1], "--report", sys.argv[2]]) == 0
sys.exit("PySide6" in sys.modules)
"""
    assert (
        subprocess.run([sys.executable, "-c", script, BLOBS, tmp_path / "r.html"]).returncode == 0
    )


def test_a_table_with_nothing_to_group_by_says_why(tmp_path, capsys):
    source = tmp_path / "ids.csv"
    source.write_text("id,year\n" + "".join(f"{row},{2000 + row % 9}\n" for row in range(50)))
    assert main(["cluster", str(source)]) == 2
    assert "“year”: It holds calendar years" in capsys.readouterr().err
