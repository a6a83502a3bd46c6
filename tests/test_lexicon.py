import re
import shutil

import polars as pl
import pytest

from autok_gui import lexicon


@pytest.fixture
def add_language(tmp_path, monkeypatch):
    def forget():
        for each in vars(lexicon).values():
            getattr(each, "cache_clear", lambda: None)()

    def add(code, content):
        folder = shutil.copytree(lexicon.FOLDER, tmp_path / "lexicon")
        (folder / f"{code}.toml").write_text(content, "utf-8")
        monkeypatch.setattr(lexicon, "FOLDER", folder)
        forget()

    yield add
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


def test_a_language_is_one_file(add_language):
    assert not lexicon.says("Asiakasnumero", "customer")
    add_language("fi", '[concepts]\ncustomer = "asiakas*"')
    assert lexicon.says("Asiakasnumero", "customer")
