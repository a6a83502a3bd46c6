"""A report says nothing of any single row, unless the user asks it to."""

from dataclasses import replace

import numpy as np
import openpyxl
import polars as pl
import pytest

from autok_gui.analysis.redaction import Redactor
from autok_gui.charts.heat_map import heat_chart
from autok_gui.notices import message
from autok_gui.progress import Progress
from autok_gui.report.drawing.output import as_picture

ROWS = 120
DOCTORS = ["Dr Amara Okoye", "Dr Ben Lindqvist"]
SECRETS = [
    "900-",
    "Patient",
    "Okoye",
    "Lindqvist",
    "remark",
    "ask Rosa",
    "Hartley",
    "bonus",
    "Gold",
]


@pytest.fixture(scope="module")
def clinic(analysed, kmeans, tmp_path_factory):
    rng, book = np.random.default_rng(0), openpyxl.Workbook()
    sheet = book.active
    sheet.append(["Prepared for Mr Hartley"])
    sheet.append([])
    sheet.append(["SSN", "Name", "Doctor", "Comment", "age", "pulse", "ward", "bonus"])
    for row in range(ROWS):
        kind = row % 2
        sheet.append(
            [
                f"900-{10 + row % 80}-{1000 + row}",
                f"Patient Number{row}",
                DOCTORS[kind],
                f"A remark on visit {row}, which is long enough to be a sentence",
                "ask Rosa" if row == 7 else round(rng.normal(30 + 40 * kind, 3)),
                70_000 if row == 9 else round(rng.normal(60 + 30 * kind, 3)),
                ["East", "West"][kind],
                ["Gold", "Tin"][kind],
            ]
        )
    sheet.column_dimensions["H"].hidden = True
    path = tmp_path_factory.mktemp("clinic") / "clinic.xlsx"
    book.save(path)
    return analysed(path, replace(kmeans(k_max=4), compare_with="Doctor"))


@pytest.mark.parametrize("suffix", [".html", ".pptx"])
@pytest.mark.parametrize("coloured_by", [None, "Doctor", "bonus"])
def test_no_identifier_name_free_text_or_hidden_cell(clinic, words, suffix, coloured_by):
    charts = replace(clinic.settings.charts, colour_by=coloured_by)
    text = words(replace(clinic, settings=replace(clinic.settings, charts=charts)), suffix)
    assert "East" in text and "adjusted Rand index" in text
    assert [secret for secret in [*SECRETS, "70,000", "70000"] if secret in text] == []


def test_asking_names_every_member_but_still_shows_no_hidden_column(clinic, words):
    text = words(clinic, name_rows=True)
    assert all(clinic.table.row_name(row) in text for row in range(ROWS))
    assert "ask Rosa" in text and "Okoye" in text and "Most typical" in text
    assert "Gold" not in text


def test_a_notice_that_nobody_thought_of_is_safe(clinic):
    inner = message("inner", "{who}", who="Patient Number3")
    notice = message("new", "{a} {b} {c} {d}", a=("age", "x", "y"), b="East", c=inner, d=12)
    assert str(Redactor([clinic.table])(notice)) == "age and [not shown] East [not shown] 12"


def test_a_notation_is_shown_unless_its_column_is_hidden(clinic):
    shown, hidden = (
        str(
            Redactor([clinic.table])(
                message("limits_used", "{columns} {cell}", columns=(name,), cell="<5")
            )
        )
        for name in ("“age”", "“bonus”")
    )
    assert (shown, hidden) == ("“age” <5", "[not shown] [not shown]")


NAMES = [
    f"{given} {family}" for given in ("Ngozi", "Tuan", "Ebba") for family in ("Ruane", "Hruby")
]


def everything_printed(analysis, words):
    heat_map = as_picture(heat_chart(analysis, Progress()), ".svg").decode()
    return " ".join([words(analysis), words(analysis, ".pptx"), heat_map])


def written_table(tmp_path, columns):
    pl.DataFrame(columns).write_csv(tmp_path / "table.csv")
    return tmp_path / "table.csv"


def test_names_that_became_columns_are_numbered(analysed, kmeans, words, tmp_path):
    rng = np.random.default_rng(0)
    rows = [
        (f"Item {item}", name, round(rng.normal(20 + 60 * ((item + at) % 2), 2)))
        for item in range(30)
        for at, name in enumerate(NAMES)
    ]
    columns = dict(zip(["Product", "Taken", "Sales"], zip(*rows, strict=True), strict=True))
    analysis = analysed(written_table(tmp_path, columns), kmeans(k_max=3))
    assert set(NAMES) <= {column.name for column in analysis.table.columns}
    text = everything_printed(analysis, words)
    assert "Taken 1" in text and not [name for name in NAMES if name in text]
    assert NAMES[0] in words(analysis, name_rows=True)


def test_a_write_in_is_not_quoted(analysed, kmeans, words, tmp_path):
    kinds = np.arange(80) % 2
    reasons = ["my aunt made me", *np.array(["Price", "Habit"])[kinds[1:]]]
    x, y = np.random.default_rng(0).normal(10 * kinds, 1, (2, 80)).round(1)
    path = written_table(tmp_path, {"x": x, "y": y, "Why?": reasons})
    text = everything_printed(analysed(path, replace(kmeans(k_max=3), compare_with="Why?")), words)
    assert "Habit" in text and "aunt" not in text


@pytest.mark.parametrize(("header", "is_printed"), [("Name", False), ("Product", True)])
def test_a_few_people_get_no_figures(analysed, kmeans, words, tmp_path, header, is_printed):
    rng, sizes = np.random.default_rng(0), [12, 12, 2]
    pay = [*rng.normal(np.repeat([400, 700], 12), 9).round(), 887, 887]
    days = rng.normal(np.repeat([4, 14, 2], sizes), 0.5).round(1)
    columns = {header: [f"Qp{n}" for n in range(26)], "Pay": pay, "Days": days}
    analysis = analysed(written_table(tmp_path, columns), kmeans(k_min=3, k_max=3))
    assert sorted(analysis.clustering.sizes) == [2, 12, 12]
    assert ("887" in words(analysis) + words(analysis, ".pptx")) == is_printed
    assert "887" in words(analysis, name_rows=True)


def test_one_known_value_among_blanks_is_not_printed_as_an_average(
    analysed, kmeans, words, tmp_path
):
    kinds = np.arange(60) % 2
    x, y = np.random.default_rng(0).normal(10 * kinds, 1, (2, 60)).round(1)
    bonus = [7771, *(100 + row if kind else None for row, kind in enumerate(kinds) if row)]
    path = written_table(tmp_path, {"x": x, "y": y, "Bonus": bonus})
    analysis = analysed(path, kmeans(k_min=2, k_max=2).with_prepare(columns=("x", "y")))
    assert "7,77" in words(analysis, name_rows=True) and "7,77" not in words(analysis)


def test_typical_places_are_named_and_people_are_not(analysed, kmeans, words, tmp_path):
    places = [
        "Norway",
        "Chile",
        "Kenya",
        "Japan",
        "Peru",
        "Ghana",
        "Italy",
        "Nepal",
        "Fiji",
        "Cuba",
    ]
    people = [
        f"{given} {family}"
        for given in ("Ngozi", "Tuan")
        for family in ["Ruane", "Hruby", "Okoro", "Lindt", "Raman"]
    ]
    x, y = np.random.default_rng(0).normal(10 * (np.arange(10) % 2), 1, (2, 10)).round(2)
    for names, count in ((places, 6), (people, 0)):
        analysis = analysed(written_table(tmp_path, {"Zq": names, "x": x, "y": y}), kmeans(k_max=2))
        text = words(analysis, ".pptx")
        assert sum(name in text for name in names) == count
