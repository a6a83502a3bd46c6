"""SPSS, Stata and SAS files, in and out."""

import datetime
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl
import pyreadstat
import pytest

from autok_gui.notices import UserError
from autok_gui.progress import Cancelled, Progress
from autok_gui.tables.kind import Kind
from autok_gui.tables.options import ReadOptions
from autok_gui.tables.read import limits
from autok_gui.tables.read.reader import read_table
from autok_gui.tables.read.statistical_dates import from_sas, from_spss, from_stata
from autok_gui.tables.write.spss import variable_names
from autok_gui.tables.write.writer import write_table

INPUTS = Path(__file__).parent / "inputs"
AGREEMENT = {1: "Disagree", 2: "Neither agree nor disagree", 3: "Agree", 9: "Refused"}
DAY = datetime.date(2024, 7, 27)
ANSWERS = pl.DataFrame(
    {
        "q1": [1, 2, 3, 9] * 3,
        "age": [31.5, -8.0, 44.0, None] * 3,
        "city": ["서울", "", "Oslo", "NA"] * 3,
        "day": [DAY, None, DAY, DAY] * 3,
    }
)
LABELS = {"column_labels": {"q1": "Prices are fair"}, "variable_value_labels": {"q1": AGREEMENT}}
MISSING = {"q1": [9], "age": [{"lo": -np.inf, "hi": -1}], "city": ["NA"]}
ADDED = pl.DataFrame(
    {
        "Cluster": ["1", "2", "Outlier", None] * 3,
        "Group name": ["Thrifty", "가" * 50, None, None] * 3,
        "Typicality": [0.5, np.nan, 0.25, None] * 3,
    }
)


@pytest.fixture
def sav(tmp_path):
    pyreadstat.write_sav(ANSWERS, tmp_path / "in.sav", missing_ranges=MISSING, **LABELS)
    return tmp_path / "in.sav"


@pytest.fixture
def exported(tmp_path):
    def write_and_read(table, added=ADDED):
        write_table(table, added, tmp_path / "out.sav", Progress())
        return pyreadstat.read_sav(tmp_path / "out.sav", user_missing=True, output_format="polars")

    return write_and_read


@pytest.mark.parametrize("compress", [False, True])
def test_spss_gives_labels_dates_and_missing_values(read, tmp_path, compress):
    path = tmp_path / "named wrongly.csv"
    pyreadstat.write_sav(ANSWERS, path, missing_ranges=MISSING, compress=compress, **LABELS)
    table = read(path)
    assert table.cells.row(0) == (1, 31.5, "서울", DAY)
    assert (table.title("q1"), table.text(2, "q1")) == ("Prices are fair", "Agree")
    assert table.categories("q1")[0][3] == table.categories("city")[0][3] == -1
    assert (table.column("age").missing, table.column("age").mean) == (6, 37.75)
    assert table.column("day").kind == Kind.DATE


@pytest.mark.parametrize("version", [8, 13, 15])
def test_stata(read, tmp_path, version):
    answers = ANSWERS.drop("city").cast({"q1": pl.Int32})
    pyreadstat.write_dta(answers, tmp_path / "in.dta", version=version, **LABELS)
    table = read(tmp_path / "in.dta")
    assert table.cells.rows() == answers.rows()
    assert (table.title("q1"), table.text(0, "q1")) == ("Prices are fair", "Disagree")


def test_sas_with_the_labels_beside_it(read, tmp_path):
    pyreadstat.write_sas7bdat(
        ANSWERS,
        tmp_path / "in.sas7bdat",
        column_labels=LABELS["column_labels"],
        variable_format={"q1": "AGREE."},
    )
    shutil.copy(INPUTS / "formats.sas7bcat", tmp_path)
    table = read(tmp_path / "in.sas7bdat")
    assert table.cells.row(0) == (1, 31.5, "서울", DAY)
    assert (table.title("q1"), table.text(0, "q1")) == ("Prices are fair", "Disagree")


def test_portable_and_transport_files(read, tmp_path):
    answers = ANSWERS.drop("city")
    pyreadstat.write_por(
        answers.rename(str.upper), tmp_path / "in.por", column_labels={"Q1": "Prices are fair"}
    )
    table = read(tmp_path / "in.por")
    assert (table.cells.rows(), table.column("Q1").label) == (answers.rows(), "Prices are fair")
    for version in (5, 8):
        pyreadstat.write_xport(ANSWERS, tmp_path / "in.xpt", file_format_version=version)
        assert read(tmp_path / "in.xpt").cells.row(0) == (1, 31.5, "서울", DAY)


def recoded(path, texts, encoding):
    """pyreadstat writes only UTF-8, so ASCII stand-ins of the same length are swapped."""
    content = path.read_bytes()
    for text in texts:
        content = content.replace(stand_in(text, encoding).encode(), text.encode(encoding))
    return content


def stand_in(text, encoding):
    return f"<{ord(text[0]) % 97}".ljust(len(text.encode(encoding)), "~")


@pytest.mark.parametrize(
    ("encoding", "texts"),
    [
        ("cp949", ("가격 만족도", "그렇다", "서울")),
        ("utf-8", ("가격 만족도", "그렇다", "서울")),
        ("cp1252", ("Größe in Metern", "très bien", "Zürich")),
    ],
)
def test_stata_13_declares_no_encoding(read, tmp_path, encoding, texts):
    label, answer, city = (stand_in(text, encoding) for text in texts)
    pyreadstat.write_dta(
        pl.DataFrame({"q1": pl.Series([1, 2, 1], dtype=pl.Int32), "city": [city] * 3}),
        tmp_path / "in.dta",
        version=13,
        column_labels={"q1": label},
        variable_value_labels={"q1": {1: answer}},
    )
    table = read(recoded(tmp_path / "in.dta", texts, encoding))
    assert (table.column("q1").label, table.text(0, "q1"), table.text(0, "city")) == texts
    assert table.options.encoding == encoding
    with pytest.raises(UserError, match="another encoding"):
        read(tmp_path / "table.csv", encoding="ascii")


@pytest.mark.parametrize("damaged", [b"Prices", b"Refused", b"Oslo"])
def test_one_bad_byte_costs_one_letter(read, sav, damaged):
    table = read(sav.read_bytes().replace(damaged, b"\xff" + damaged[1:]))
    assert table.cells.row(0) == (1, 31.5, "서울", DAY)
    texts = table.column("q1").label, table.text(3, "q1"), table.text(2, "city")
    assert [text[1:] for text in texts] == ["rices are fair", "efused", "slo"]
    assert [notice.code for notice in table.notices if "�" in str(notice)] == ["damaged_text"]


def test_export_keeps_the_formats_and_the_declared_weight(read, exported, tmp_path):
    source = INPUTS / "declared_weight.sav"
    table = read(source)
    cells, about = exported(table, pl.concat([ADDED] * 10))
    before, declared = pyreadstat.read_sav(source, user_missing=True, output_format="polars")
    assert cells.select(before.columns).equals(before)
    for name, form in declared.original_variable_types.items():
        assert about.original_variable_types[name] == form or before[name].dtype == pl.String
    # Long text takes many of the records that the header counts.
    backwards = replace(table, cells=table.cells[:, ::-1], columns=table.columns[::-1])
    exported(backwards, pl.concat([ADDED] * 10))
    for each in (table, read(tmp_path / "out.sav")):
        assert [column.name for column in each.columns if column.declared_weight] == ["n_people"]


@pytest.mark.parametrize(
    ("convert", "form", "number", "wanted"),
    [
        (from_spss, "MOYR8", 13_941_417_600, DAY),
        (from_spss, "DATETIME20", 13_941_417_661, datetime.datetime(2024, 7, 27, 0, 1, 1)),
        (from_spss, "TIME8", 3_600, datetime.time(1)),
        (from_spss, "TIME8", 90_000, datetime.timedelta(hours=25)),
        (from_spss, "DATE11", 1e300, None),
        (from_spss, "DOLLAR8", 7, 7),
        (from_stata, "%tdNN/DD/CCYY", 23_584, DAY),
        (from_stata, "%tm", -1, datetime.date(1959, 12, 1)),
        (from_stata, "%tq", 258, datetime.date(2024, 7, 1)),
        (from_stata, "%tw", 53, datetime.date(1961, 1, 8)),
        (from_stata, "%tc", 1_500, datetime.datetime(1960, 1, 1, 0, 0, 1, 500_000)),
        (from_stata, "%9.0g", 7, 7),
        (from_sas, "YYMMDD10", 23_584, DAY),
        (from_sas, "DATETIME19", 86_400, datetime.datetime(1960, 1, 2)),
    ],
)
def test_dates(convert, form, number, wanted):
    assert convert(pl.Series("x", [number, None]), form).to_list() == [wanted, None]


def test_clear_refusals(read, sav, monkeypatch):
    whole = sav.read_bytes()
    for content, code in (
        (whole[:300], "damaged_statistical"),
        (whole[:-30], "damaged_statistical"),
        (b"<stata_dta>" + bytes(50), "damaged_statistical"),
        (bytes(12) + b"\xc2\xea\x81\x60" + bytes(90), "damaged_statistical"),
        (b"\x1c" + bytes(7) + b"ENCRYPTEDSAV" + bytes(50), "spss_password"),
    ):
        with pytest.raises(UserError) as raised:
            read(content)
        assert raised.value.message.code == code
    monkeypatch.setattr(limits, "MAX_ROWS", 5)
    undeclared = whole[:80] + b"\xff" * 4 + whole[84:]
    for content in (whole, undeclared):
        with pytest.raises(UserError, match="more than 5 rows"):
            read(content)


def test_preview_and_cancel(read, sav):
    assert not read(sav, most_rows=4).outline.complete
    progress = Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        read_table(sav, ReadOptions(), progress)


def test_export_keeps_everything_and_labels_the_groups(read, sav, exported):
    cells, about = exported(read(sav))
    original, before = pyreadstat.read_sav(sav, user_missing=True, output_format="polars")
    assert cells.select(original.columns).equals(original)
    assert about.column_names_to_labels["q1"] == "Prices are fair"
    assert about.variable_value_labels["q1"] == AGREEMENT
    assert about.missing_ranges == before.missing_ranges
    assert cells["Cluster"][:4].to_list() == [1, 2, 0, None]
    assert about.variable_value_labels["Cluster"] == {0: "Outlier", 1: "Thrifty", 2: "가" * 40}


def test_other_formats_get_the_labels(read, sav, tmp_path):
    for suffix in (".csv", ".xlsx", ".parquet"):
        write_table(read(sav), ADDED, tmp_path / f"out{suffix}", Progress())
        assert read(tmp_path / f"out{suffix}").cells["q1"][:4].to_list() == [*AGREEMENT.values()]


def test_any_table_can_be_exported(read, exported):
    rows = "".join(
        f"0{n}12,388728936422128794{n % 10},{n * 7 % 11}.5%,2024-07-27,TRUE,\n" for n in range(12)
    )
    cells, about = exported(read("zip,order no,2024 share (%),by,ok,empty\n" + rows))
    assert cells.row(1)[:6] == ("0112", "3887289364221287941", 0.075, DAY, 1, "")
    assert about.column_names_to_labels["v_2024_share"] == "2024 share (%)"


def test_worded_answers_and_missing_codes_are_declared(read, exported):
    words = ("Agree", "Strongly disagree", "Don't know", "Disagree", "Strongly agree", "")
    rows = [f"{words[n % 6]},{-99 if n % 10 == 3 else 20 + n * 7 % 43}\n" for n in range(60)]
    cells, about = exported(read("fair,age\n" + "".join(rows)), pl.concat([ADDED] * 5))
    labels = about.variable_value_labels["fair"]
    assert [labels.get(code, "") for code in cells["fair"][:6]] == list(words)
    assert cells["fair"][1] < cells["fair"][3] < cells["fair"][0] < cells["fair"][4]
    assert about.missing_ranges["fair"] == [{"lo": cells["fair"][2], "hi": cells["fair"][2]}]
    assert (cells["age"][3], about.missing_ranges["age"]) == (-99, [{"lo": -99, "hi": -99}])


def test_more_missing_codes_than_spss_takes_become_a_range(read, exported):
    table = read("x\n" + "".join(f"{n}\n" for n in (1, 5, 2, 8, 3, -9, -8, -7, -1, 4, 99, 6)))
    column = replace(table.columns[0], missing_codes=(-9, -8, -7, -1, 99))
    _, about = exported(replace(table, columns=(column,)))
    assert about.missing_ranges["x"] == [{"lo": -9, "hi": -1}, {"lo": 99, "hi": 99}]


def test_times_come_back_the_same(read, tmp_path):
    frame = pl.DataFrame(
        {
            "at": [datetime.datetime(2024, 7, 27, 9, 30, 5), None] * 6,
            "clock": [datetime.time(9, 30), None] * 6,
            "took": [datetime.timedelta(hours=26), datetime.timedelta(seconds=-90)] * 6,
        }
    )
    frame.write_parquet(tmp_path / "in.parquet")
    write_table(read(tmp_path / "in.parquet"), ADDED, tmp_path / "out.sav", Progress())
    assert read(tmp_path / "out.sav").cells.select(frame.columns).rows() == frame.rows()


def test_variable_names():
    wanted = ["a b", "a_b", "A_B", "", "not", "매출(원)", "é" * 40, "é" * 41, "1st."]
    assert variable_names(wanted) == [
        *("a_b_3", "a_b", "A_B_2", "v", "v_not", "매출_원", "é" * 32, "é" * 31 + "_2", "v_1st")
    ]


def test_pandas_is_not_needed(sav, tmp_path):
    script = f"""
import sys
sys.modules["pandas"] = None
from dataclasses import replace
from pathlib import Path
from autok_gui.progress import Progress
from autok_gui.tables.options import ReadOptions
from autok_gui.tables.read.reader import read_table
from autok_gui.tables.write.writer import write_table
table = read_table(Path({str(sav)!r}), ReadOptions(), Progress())
write_table(table, table.cells[:, :1], Path({str(tmp_path)!r}, "out.sav"), Progress())
"""
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
    assert (tmp_path / "out.sav").exists()
