"""A report says nothing of any single row, unless the user asks it to."""

from dataclasses import replace

import numpy as np
import openpyxl
import pytest

from autok_gui.notices import message
from autok_gui.report.redaction import Redactor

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
