"""Handing over groups of customers, of shapes, and of a later table."""

import numpy as np
import openpyxl
import polars as pl
import pptx
import pytest

from autok_gui.cli.main import main

MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]


def run(*arguments):
    assert main([str(each) for each in arguments]) == 0


def orders(path, customers, big):
    rng = np.random.default_rng(0)
    lines = [
        (f"C{who:04}", f"c{who}@example.org", f"2025-{rng.integers(1, 13):02}-15", round(amount, 2))
        for who in customers
        for amount in (rng.normal(900, 30, 12) if who in big else rng.normal(20, 2, 3))
    ]
    names = ["Customer ID", "Email", "Order date", "Sales"]
    pl.DataFrame([*lines, (None, None, "2025-05-15", 9.0)], names, orient="row").write_csv(path)
    return path


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    made = tmp_path_factory.mktemp("orders")
    orders(made / "before.csv", range(90), big=range(30))
    orders(made / "after.csv", range(5, 97), big=range(20))
    outputs = ["--out", made / "out.xlsx", "--sheet-per-group", "--save", made / "p.autok"]
    run("cluster", made / "before.csv", "--method", "mixture", "--k", 2, *outputs)
    return made


def test_a_workbook_has_every_line_and_then_every_customer(folder):
    book = openpyxl.load_workbook(folder / "out.xlsx")
    head, *lines = book.worksheets[0].values
    assert len(lines) == 30 * 12 + 60 * 3 + 1
    assert (lines[-1][head.index("Cluster")], lines[-1][-1]) == (
        None,
        "Left out: it has no Customer ID",
    )
    head, *customers = book["Customers"].values
    group_of = {row[0]: row[head.index("Cluster")] for row in customers}
    assert len(group_of) == 90 and "Email" in head
    assert all(line[4] == group_of[line[0]] for line in lines[:-1])
    assert [sheet.max_row - 1 for sheet in book.worksheets[-2:]] == [60, 30]


def test_new_customers_alone_with_their_previous_group_and_probability(folder, tmp_path):
    run(
        "assign",
        folder / "p.autok",
        folder / "after.csv",
        "--units-only",
        "--out",
        tmp_path / "o.csv",
    )
    listed = pl.read_csv(tmp_path / "o.csv")
    assert listed["Previous cluster"].to_list() == [2] * 25 + [1] * 60 + [None] * 7 + [2] * 5
    assert listed["Cluster"].to_list() == [2] * 15 + [1] * 77 + [None] * 5
    assert listed["Probability"].min() > 0.5


def test_who_moved_is_in_the_workbook_and_on_slides_that_name_nobody(folder, tmp_path):
    outputs = ["--out", tmp_path / "o.xlsx", "--report", tmp_path / "r.pptx"]
    run("assign", folder / "p.autok", folder / "after.csv", *outputs)
    expected = [[60, 0, 0], [10, 15, 5], [7, 0, 0]]
    sheet = openpyxl.load_workbook(tmp_path / "o.xlsx")["Who moved"]
    assert [list(row[1:]) for row in sheet.values][1:] == expected
    slides = {s.shapes.title.text: s for s in pptx.Presentation(tmp_path / "r.pptx").slides}
    table = next(shape.table for shape in slides["Who moved"].shapes if shape.has_table)
    counts = [[cell.text for cell in row.cells][1:] for row in table.rows][1:]
    assert counts == [[str(count or "–") for count in row] for row in expected]
    text = " ".join(s.text for slide in slides.values() for s in slide.shapes if s.has_text_frame)
    assert "Customer ID" in slides["Appendix: How the groups were found"].placeholders[1].text
    assert not any(part in text for part in ("C00", "example.org", "[not shown]"))


def test_typical_lines_are_a_native_chart_in_time_order(tmp_path):
    rng = np.random.default_rng(0)
    peaks = np.where(np.arange(60) % 2, 1, 7)[:, None]
    sales = rng.lognormal(5, 1, (60, 1)) * (
        1 + 2 * (np.arange(12) == peaks) + rng.random((60, 12)) / 9
    )
    pl.DataFrame(sales.round(1), MONTHS, orient="row").write_csv(tmp_path / "t.csv")
    run(
        "cluster",
        tmp_path / "t.csv",
        "--method",
        "kmeans",
        "--k",
        2,
        "--report",
        tmp_path / "r.pptx",
    )
    slides = {s.shapes.title.text: s for s in pptx.Presentation(tmp_path / "r.pptx").slides}
    plot = next(
        s.chart for s in slides["Each group has its own pattern over time"].shapes if s.has_chart
    ).plots[0]
    assert list(plot.categories) == MONTHS
    assert sorted(np.argmax(series.values) for series in plot.series) == [1, 7]


def test_a_shorter_span_is_pointed_out_on_each_slide_that_compares(folder, tmp_path):
    lines = pl.read_csv(folder / "after.csv").filter(pl.col("Order date") > "2025-09")
    lines.write_csv(tmp_path / "autumn.csv")
    outputs = ["--out", tmp_path / "out.csv", "--report", tmp_path / "moved.pptx"]
    run("assign", folder / "p.autok", tmp_path / "autumn.csv", *outputs)
    warned = [
        slide.shapes.title.text
        for slide in pptx.Presentation(tmp_path / "moved.pptx").slides
        if any("The new lines cover" in s.text for s in slide.shapes if s.has_text_frame)
    ]
    assert warned[::2] == ["The new table", "Who moved"] and "changed group" in warned[1]
