import re
import shutil

import polars as pl
import pytest

from autok_gui import lexicon
from autok_gui.progress import Progress
from autok_gui.tables.columns import dates, scales, vocabulary
from autok_gui.tables.options import ReadOptions
from autok_gui.tables.read.reader import read_table


@pytest.fixture
def german(tmp_path, monkeypatch):
    """german(content) makes that the lexicon's German file."""

    def forget():
        for module in (lexicon, dates, scales, vocabulary):
            for each in vars(module).values():
                getattr(each, "cache_clear", lambda: None)()

    def write(content):
        (lexicon.FOLDER / "de.toml").write_text(content, "utf-8")
        forget()

    monkeypatch.setattr(lexicon, "FOLDER", shutil.copytree(lexicon.FOLDER, tmp_path / "lexicon"))
    yield write
    forget()


@pytest.mark.parametrize(
    ("header", "concept", "named"),
    [
        ("CustomerID", "customer", True),
        ("CUSTOMERNAME", "customer", True),
        ("QUANTITYORDERED", "quantity", True),
        ("Customers", "customer", True),
        ("총 결제금액(원)", "spend", True),
        ("Kundennummer", "identifier", True),
        ("Phone 2", "phone", True),
        ("Teachers (number)", "number", False),
        ("Total price", "price", False),
        ("valid", "identifier", False),
        ("Postage", "age", False),
    ],
)
def test_what_a_header_names(header, concept, named):
    assert lexicon.says(header, concept) is named


def test_a_misspelt_concept_is_a_fault():
    with pytest.raises(KeyError):
        lexicon.says("Sales", "sails")


def test_a_pattern_means_the_same_to_re_and_polars():
    cells, pattern = ["Sub-total", "합 계", "Totally", "계", "계란"], lexicon.pattern("total")
    found = [bool(re.search(pattern, cell)) for cell in cells]
    assert found == pl.Series(cells).str.contains(pattern).to_list()
    assert found == [True, True, False, True, False]


GERMAN = """
[concepts]
customer = "kunde*"
identifier = "*nummer$"
sales = "umsatz"
date = "*datum$"

[ordered]
months = ["", "", "märz", "", "mai"]

[[answers.ladders]]
scale = "frequency"
steps = ["nie", "selten", "oft", "immer"]
"""


def test_a_language_is_one_file(german, tmp_path):
    rows = [
        f"{n * 37 % 11 + 100},{n % 27 + 1}. {['März', 'Mai'][n % 2]} 2024,{n * 7 % 31}.5,"
        + ["oft", "nie", "immer", "selten"][n % 4]
        for n in range(40)
    ]
    path = tmp_path / "table.csv"
    path.write_text("\n".join(["Kundennummer,Kaufdatum,Umsatz,Sport", *rows]), "utf-8")

    def roles():
        table = read_table(path, ReadOptions(), Progress())
        return [(c.meaning.role, c.meaning.of, c.levels) for c in table.columns]

    meant = [
        ("identifier", "customer", ()),
        ("event_date", "day", ()),
        ("amount", "", ()),
        ("answer", "", ("nie", "selten", "oft", "immer")),
    ]
    german("")
    assert all(found != right for found, right in zip(roles(), meant, strict=True))
    german(GERMAN)
    assert roles() == meant


def test_a_header_is_about_its_last_thing():
    things = ("store", "employee", "customer")
    headers = ["Store manager ID", "Customer type", "Customers", "고객 번호"]
    found = [lexicon.head(header, things, "label_word") for header in headers]
    assert found == ["employee", "", "", "customer"]
