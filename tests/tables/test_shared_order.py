import numpy as np
import polars as pl
import pyreadstat
import pytest

from autok_gui.cli.arguments import parse
from autok_gui.cli.options.columns import edited
from autok_gui.progress import Progress
from autok_gui.tables.columns.edits import read_like, turned_round
from autok_gui.tables.kind import Kind
from autok_gui.tables.options import ReadOptions
from autok_gui.tables.read.reader import read_pasted, read_table

FINNISH = (
    "Täysin eri mieltä",
    "Eri mieltä",
    "Siltä väliltä",
    "Samaa mieltä",
    "Täysin samaa mieltä",
)
THAI = ("น้อยที่สุด", "น้อย", "มาก", "มากที่สุด")


def ratings(steps, rows=400):
    rng = np.random.default_rng(0)
    leanings = rng.normal(0.3, 1, (rows, 1)) * [1, 1, 1, 1, -1, 1] + rng.normal(0, 0.8, (rows, 6))
    return np.digitize(leanings, np.linspace(-1.3, 1.3, steps - 1))


def read(answers, codes):
    frame = pl.DataFrame(np.array(answers)[codes], [f"K{at}" for at in range(codes.shape[1])])
    return read_pasted(frame.write_csv(), ReadOptions(), Progress())


@pytest.mark.parametrize("answers", [FINNISH, THAI])
def test_the_order_follows_from_the_answers_and_can_be_turned_round(answers):
    table = read(answers, ratings(len(answers)))
    assert {column.levels for column in table.columns} == {answers}
    turned = turned_round(table, "K0")
    assert {column.levels for column in turned.columns} == {answers[::-1]}
    (notice,) = (each for each in turned.notices if each.code == "order_inferred")
    assert " < ".join(answers[::-1]) in str(notice)


@pytest.mark.parametrize("loyalty", [0, 0.5])
def test_brands_have_no_order(loyalty):
    rng = np.random.default_rng(0)
    is_loyal = rng.random((400, 6)) < loyalty
    codes = np.where(is_loyal, rng.integers(5, size=(400, 1)), rng.integers(5, size=(400, 6)))
    table = read(("Fazer", "Marabou", "Milka", "Lindt", "Panda"), codes)
    assert {column.kind for column in table.columns} == {Kind.CATEGORY}


def test_a_file_s_codes_say_which_end_is_high(tmp_path):
    frame = pl.DataFrame(5.0 - ratings(5), [f"K{at}" for at in range(6)])
    labels = {name: dict(enumerate(FINNISH[::-1], 1)) for name in frame.columns}
    pyreadstat.write_sav(frame, tmp_path / "a.sav", variable_value_labels=labels)
    table = read_table(tmp_path / "a.sav", ReadOptions(), Progress())
    assert {column.levels for column in table.columns} == {FINNISH[::-1]}


@pytest.mark.parametrize("questions", [6, 2], ids=["scale", "category"])
def test_a_worded_answer_can_be_missing_also_in_new_rows(questions):
    codes = ratings(5)[:, :questions]
    options = parse(["cluster", "a.csv", "--missing", "K0", "siltä väliltä"])
    table = edited(options, read(FINNISH, codes))
    assert table.column("K0").missing == (codes[:, 0] == 2).sum()
    new = read_like(read(FINNISH, codes[:20]), "K0", table, "K0")
    assert ((new.categories("K0")[0] < 0) == (codes[:20, 0] == 2)).all()


@pytest.mark.parametrize(
    "unsure", ["Weiß nicht", "Ne sait pas", "No sabe/No contesta", "わからない"]
)
def test_not_knowing_is_no_step_in_other_languages_either(unsure):
    codes = ratings(5)
    codes[np.random.default_rng(1).random(codes.shape) < 0.08] = 5
    assert {column.levels for column in read((*FINNISH, unsure), codes).columns} == {FINNISH}
