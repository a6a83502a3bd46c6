import json
from datetime import date, timedelta

import numpy as np
import openpyxl
import polars as pl
import pptx
import pytest

from autok_gui.cli.main import main

START, QUICK = date(2025, 1, 1), ["--method", "kmeans", "--k", 2, "--k-max", 3]


def shop(path, days):
    """After 30 June, 0 to 9 become big spenders, 30 to 39 leave and 80 to 85 arrive."""
    rng, rows = np.random.default_rng(0), []
    for who in range(86):
        for day in range(who % 4, days, 4 if who < 40 else 12):
            is_later = day > 180
            if not (30 <= who < 40 if is_later else who >= 80):
                price = 300 if who >= 40 or (who < 10 and is_later) else 5
                line = START + timedelta(day), f"C{who:03}", f"c{who}@example.org"
                rows.append((*line, round(price * rng.uniform(0.8, 1.2), 2)))
    lines = pl.DataFrame(rows, ["Order date", "Customer ID", "Email", "Amount"], orient="row")
    lines.sort("Order date").write_csv(path)
    return lines


@pytest.fixture
def run(capsys):
    def run(*arguments):
        assert main([*map(str, arguments), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def split(run, path, *options):
    used = ["--columns", "Total amount"]
    return run("cluster", path, "--split-at", "2025-06-30", *used, *QUICK, *options)


def tally(facts):
    moves = [(each["from"], each["to"], each["count"]) for each in facts["moves"]]
    return (
        sum(n for before, now, n in moves if before and now and before != now),
        sum(n for before, _, n in moves if before is None),
        sum(n for _, now, n in moves if now is None),
    )


@pytest.mark.parametrize(("days", "said"), [(362, "“Now”"), (250, "shorter"), (700, "longer")])
def test_the_same_people_move_come_and_leave_however_long_the_later_period(
    run, tmp_path, days, said
):
    lines = shop(tmp_path / "t.csv", days)
    facts = split(run, tmp_path / "t.csv")
    assert tally(facts) == (10, 6, 10) and said in facts["periods"][1]
    lost = lines.filter(pl.col("Customer ID").is_between(pl.lit("C030"), pl.lit("C039")))
    assert facts["stakes"]["left"] == pytest.approx(lost["Amount"].sum())


def test_exports_and_slides_show_those_who_left(run, tmp_path):
    lines = shop(tmp_path / "t.csv", 362)
    split(run, tmp_path / "t.csv", "--out", tmp_path / "o.xlsx", "--report", tmp_path / "r.pptx")
    book = openpyxl.load_workbook(tmp_path / "o.xlsx")
    head, *gone = book["No longer there"].values
    assert {row[head.index("Email")] for row in gone} == {
        f"c{n}@example.org" for n in range(30, 40)
    }
    head, *rows = book.worksheets[0].values
    now, before = head.index("Cluster"), head.index("Previous cluster")
    assert len(rows) == len(lines) and all(row[now] or row[before] for row in rows)
    slides = {s.shapes.title.text: s for s in pptx.Presentation(tmp_path / "r.pptx").slides}
    flow = slides["10 customers changed group, 6 came and 10 left"]
    assert any("Those who left had brought" in s.text for s in flow.shapes if s.has_text_frame)


def test_a_saved_split_is_replayed_on_a_file_that_has_grown(run, tmp_path):
    shop(tmp_path / "t.csv", 250), shop(tmp_path / "grown.csv", 500)
    split(run, tmp_path / "t.csv", "--save", tmp_path / "p.autok")
    out = ["--units-only", "--out", tmp_path / "o.csv"]
    assert tally(run("assign", tmp_path / "p.autok", tmp_path / "grown.csv", *out)) == (10, 6, 10)
    gone = pl.read_csv(tmp_path / "o.csv").filter(pl.col("Cluster").is_null())
    assert sorted(gone["Customer ID"]) == [f"C0{n}" for n in range(30, 40)]
    assert gone["Total amount"].is_null().all() and (gone["Previous amount"] > 0).all()


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["2031-01-01"], "no rows on one side"), (["2025-06-30", "--per", "row"], "dated rows")],
)
def test_a_split_that_cannot_be_made_says_why(tmp_path, capsys, options, cause):
    shop(tmp_path / "t.csv", 200)
    assert main(["cluster", str(tmp_path / "t.csv"), "--split-at", *options])
    assert cause in capsys.readouterr().err
