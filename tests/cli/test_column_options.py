import json

import numpy as np
import polars as pl
import pytest

from autok_gui.cli.main import main


@pytest.fixture
def cluster(tmp_path, capsys):
    """cluster(*options) gives the JSON's columns by name, or the text of a refusal."""
    rng, rows = np.random.default_rng(0), 60
    medals = {name: rng.choice(["Gold", "Bronze", "Silver"], rows) for name in ("Air", "Rail")}
    ages = [-99] * 6 + [*rng.integers(18, 70, rows - 6)]
    pl.DataFrame({"age": ages, "spend": rng.normal(50, 9, rows), **medals}).write_csv(
        tmp_path / "people.csv"
    )

    def run(*options):
        quick = ["--method", "kmeans", "--k-max", "3", "--json"]
        failed = main(["cluster", str(tmp_path / "people.csv"), *quick, *map(str, options)])
        printed = capsys.readouterr()
        return printed.err if failed else {c["name"]: c for c in json.loads(printed.out)["columns"]}

    return run


def test_a_code_is_missing_and_exported_unchanged(cluster, tmp_path):
    assert cluster("--out", tmp_path / "out.csv")["age"]["missing"] == 6
    assert pl.read_csv(tmp_path / "out.csv")["age"][0] == -99
    assert cluster("--keep-codes")["age"]["missing"] == 0
    assert cluster("--missing", "age", "-99")["age"]["missing"] == 6
    assert cluster("--missing", "age", "-99 -98")["age"]["missing"] == 6
    assert "is not a number" in cluster("--missing", "age", "none")


def test_an_order_is_given_once_for_all_that_share_the_answers(cluster):
    columns = cluster("--order", "Air", "bronze, silver, gold")
    assert [(columns[name]["kind"], columns[name]["used"]) for name in ("Air", "Rail")] == [
        ("ordered", True)
    ] * 2
    assert "Nobody answered “Tin”" in cluster("--order", "Air", "Tin,Gold")


def test_every_unused_column_says_why(cluster):
    columns = cluster("--set-aside", "age", "--kind", "Air", "text")
    assert {name for name, column in columns.items() if column["set_aside"]} == {
        "age",
        "Air",
        "Rail",
    }
    assert cluster("--columns", "spend")["age"]["set_aside"] == "It was not chosen."
    assert "no kind of column" in cluster("--kind", "Air", "colour")


def test_new_rows_match_a_renamed_column(cluster, tmp_path):
    assert (
        cluster("--rename", "spend", "Outlay", "--save", tmp_path / "p.autok")["spend"]["title"]
        == "Outlay"
    )
    files = (tmp_path / name for name in ("p.autok", "people.csv"))
    assert not main(["assign", *map(str, files), "--out", str(tmp_path / "new.csv")])
