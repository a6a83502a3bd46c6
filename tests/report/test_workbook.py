from datetime import datetime

import numpy as np
import openpyxl
import polars as pl
import pytest

from autok_gui.analysis.exporting.export import ExportOptions, export
from autok_gui.analysis.settings import Settings
from autok_gui.cli.main import main
from autok_gui.progress import Progress
from autok_gui.project.archive import open_project


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    rng, kind = np.random.default_rng(0), np.arange(300) % 3
    path = tmp_path_factory.mktemp("workbook") / "shop.csv"
    pl.DataFrame(
        {
            "spend": rng.normal(1000 + 900 * kind, 60).round(2),
            "visits": rng.normal(5 + 8 * (kind == 1), 0.7).round(1),
            "region": np.where((kind == 2) | (rng.random(300) < 0.1), "=North", "South"),
            "joined": [f"{2019 + each}-03-{1 + row % 28:02}" for row, each in enumerate(kind)],
        }
    ).write_csv(path)
    return path


@pytest.fixture(scope="module")
def shop(analysed, source):
    return analysed(source, Settings().with_fit(method="kmeans", k_min=3, k_max=3))


def workbook(analysis, folder, **options):
    export(analysis, folder / "out.xlsx", Progress(), ExportOptions(**options))
    return openpyxl.load_workbook(folder / "out.xlsx")


def test_profiles_hold_each_groups_real_average_in_a_rounding_format(shop, tmp_path):
    lines = {(a.value, b.value): rest for a, b, *rest in workbook(shop, tmp_path)["Profiles"]}
    spend, labels = shop.table.numbers("spend"), shop.clustering.labels
    means = [spend.mean(), *(spend[labels == g.label].mean() for g in shop.groups_in_order)]
    assert [cell.value for cell in lines["spend", "Average"][:4]] == pytest.approx(means)
    assert lines["spend", "Average"][0].number_format == "#,##0"
    assert lines["visits", "Average"][0].number_format == "#,##0.00"
    assert isinstance(lines["joined", "Average"][0].value, datetime)
    assert max(cell.value for cell in lines["region", "=North"][1:4]) == 1
    assert lines["region", "=North"][0].number_format == "0.0%"


def test_only_columns_that_did_not_make_the_groups_are_tested_and_marked(shop, tmp_path):
    book = workbook(shop, tmp_path)
    lines = list(book["Differences"].values)[1:]
    assert {(line[0], line[4] is None) for line in lines} == {
        ("spend", True),
        ("visits", True),
        ("region", False),
        ("joined", False),
    }
    marked = {row[0].value for row in book["Profiles"] for c in row if '" ' in c.number_format}
    assert marked == {"region", "joined"}


def test_groups_sheet_has_worth_rule_and_note(shop, tmp_path):
    first = shop.groups_in_order[0]
    head, *lines = workbook(shop.annotated(first.label, "=Call them"), tmp_path)["Groups"].values
    found = dict(zip(head, lines[0], strict=True))
    spend = shop.table.numbers("spend")
    own = spend[shop.clustering.labels == first.label].sum()
    assert found["Share of spend"] == pytest.approx(own / spend.sum())
    assert found["Your note"] == "=Call them"
    assert found["Rule"]


def test_each_group_gets_a_sheet_of_its_rows_whatever_its_name(shop, tmp_path):
    named = shop
    for group in shop.groups:
        named = named.renamed(group.label, "=A/B <&> [x]\x01" + "long " * 10)
    book = workbook(named, tmp_path, sheet_per_group=True)
    assert book.worksheets[0].max_row == 301
    for group, sheet in zip(named.groups_in_order, book.worksheets[-3:], strict=True):
        assert sheet.title.startswith(f"{group.number} =A B <&>")
        assert [str(row[4]) for row in sheet.values][1:] == [str(group.number)] * group.size
    assert not any(cell.data_type == "f" for sheet in book for row in sheet for cell in row)


def test_probability_is_exported_only_where_the_model_has_one(analysed, shop, source, tmp_path):
    export(shop, tmp_path / "out.csv", Progress())
    assert "Probability" not in pl.read_csv(tmp_path / "out.csv")
    mixture = analysed(source, Settings().with_fit(method="mixture", k_min=6, k_max=6))
    export(mixture, tmp_path / "out.csv", Progress())
    sure = pl.read_csv(tmp_path / "out.csv")["Probability"]
    assert 1 / 6 <= sure.min() < 0.9 < sure.max() <= 1


def test_the_command_saves_title_and_notes(source, tmp_path):
    words = [
        "--title",
        "Our <3> kinds",
        "--note",
        "2",
        "Loyal",
        "--save",
        str(tmp_path / "a.autok"),
    ]
    assert main(["cluster", str(source), "--method", "kmeans", *words]) == 0
    opened = open_project(tmp_path / "a.autok", Progress())
    assert opened.settings.title == "Our <3> kinds"
    assert {g.number: g.note for g in opened.groups} == {1: "", 2: "Loyal", 3: ""}


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--note", "9", "x"], "no group “9”"), (["--sheet-per-group"], "Only a workbook")],
)
def test_the_command_refuses_what_it_cannot_do(source, tmp_path, capsys, options, cause):
    out = tmp_path / "out.csv"
    assert main(["cluster", str(source), "--method", "kmeans", "--out", str(out), *options]) == 2
    assert cause in capsys.readouterr().err
    assert not out.exists()
