import csv
import datetime
import errno
import io
from dataclasses import replace
from pathlib import Path

import numpy as np
import openpyxl
import polars as pl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from autok_gui.notices import UserError
from autok_gui.progress import Cancelled, Progress
from autok_gui.tables.read.reader import read_pasted
from autok_gui.tables.write import xlsx as write_xlsx
from autok_gui.tables.write import xlsx_rows
from autok_gui.tables.write.sheet import Formatted, Sheet, TableSheet
from autok_gui.tables.write.writer import write_table

SUFFIXES = [".csv", ".xlsx", ".parquet", ".sav"]
SOURCE = (
    "id;zip;day;=note;pay;share;long\n"
    "1;07815;27.07.2024;=1+1;-1.234,50 €;12,5%;3887289364221287944\n"
    "2;10115;01.02.2024;<r>x</r>;n/a;7%;3887289364221287945\n"
    "3;;;@home;3 €;;\n"
)
ADDED = pl.DataFrame(
    {
        "Cluster": pl.Series(["1", "Outlier", None], dtype=pl.Enum(["1", "Outlier"])),
        "Group name": pl.Series(["+big", None, None], dtype=pl.Categorical),
        "Typicality": [0.5, float("nan"), None],
    }
)


@pytest.fixture
def export(tmp_path):
    def run(table, suffix, added=ADDED, progress=None, **more):
        write_table(table, added, tmp_path / f"out{suffix}", progress or Progress(), **more)
        return tmp_path / f"out{suffix}"

    return run


def test_csv_keeps_separator_style_and_cells(read, export):
    assert export(read(SOURCE), ".csv").read_bytes().decode().split("\r\n") == [
        "\ufeffid;zip;day;'=note;pay;share;long;Cluster;Group name;Typicality",
        "1;07815;27.07.2024;'=1+1;-1.234,50 €;12,5%;3887289364221287944;1;'+big;0,5",
        "2;10115;01.02.2024;<r>x</r>;n/a;7%;3887289364221287945;Outlier;;",
        "3;;;'@home;3 €;;;;;",
        "",
    ]


def test_formula_in_a_number_column_is_guarded(read, export):
    table = read("a,b\n" + "-3,1\n4.5,2\n" * 5 + "=A1,3\n-,4\n")
    text = export(table, ".csv", pl.DataFrame({"Cluster": ["1"] * 12})).read_text("utf-8-sig")
    assert [line.split(",")[0] for line in text.split()[-4:]] == ["-3", "4.5", "'=A1", "-"]


def test_pasted_cells_become_a_csv_that_excel_opens(read, export):
    table = read_pasted(
        "a\tb\n1,5\tx\n2\ty\n3\tz\n", replace(read(SOURCE).options, separator=None), Progress()
    )
    assert export(table, ".csv").read_text("utf-8-sig").splitlines()[1] == "1,5;x;1;'+big;0,5"


def test_workbook_has_real_numbers_dates_and_text(read, export):
    sheets = [
        Sheet("Groups", [["=name", "size"], ["=x", np.int64(2)], [None, float("nan")]]),
        Sheet("rows", [["a"]]),
    ]
    book = openpyxl.load_workbook(export(read(SOURCE), ".xlsx", sheets=sheets))
    sheet, day = book.worksheets[0], datetime.datetime(2024, 7, 27)
    first, second, third = list(sheet.values)[1:]
    assert first == (1, "07815", day, "=1+1", -1234.5, 0.125, "3887289364221287944", 1, "+big", 0.5)
    assert (second[3:5], second[7:], third[1:3]) == (
        ("<r>x</r>", "n/a"),
        ("Outlier", None, None),
        (None, None),
    )
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A2", "A1:J4")
    assert "%" in sheet["F2"].number_format
    assert sheet.column_dimensions["G"].width > 19
    assert list(book["Groups"].values)[1] == ("=x", 2)
    assert not any(cell.data_type == "f" for page in book for row in page for cell in row)


def test_workbook_keeps_any_text_across_blocks_of_rows(read, export, monkeypatch):
    monkeypatch.setattr(xlsx_rows, "_BLOCK_CELLS", 1)
    texts = ["a & <b>", " padded ", "bell\a", "two\r\nlines", "_x0041_x0042_", "=A1", "한글"] * 4
    table = read("n,note\n" + "".join(f"{n},x\n" for n in range(len(texts))))
    table = replace(table, cells=table.cells.with_columns(note=pl.Series(texts)))
    path = export(table, ".xlsx", pl.DataFrame({"Cluster": ["2"] * len(texts)}))
    rows = (
        CalamineWorkbook.from_path(path).get_sheet_by_index(0, load_merged_cells=False).to_python()
    )
    assert rows[1:] == [[n, text, 2] for n, text in enumerate(texts)]


def test_further_sheets_hold_whole_tables_and_formatted_figures(read, export):
    table = read(SOURCE)
    sheets = [
        TableSheet("Second and first", table, ADDED, np.array([1, 0])),
        Sheet("Profiles", [["column", "share"], ["pay", Formatted(0.25, "0.0%", bold=True)]]),
    ]
    whole, part, figures = openpyxl.load_workbook(export(table, ".xlsx", sheets=sheets))
    header, first, second, _ = whole.values
    assert list(part.values) == [header, second, first]
    assert part["F3"].number_format == whole["F2"].number_format
    cell = figures["B2"]
    assert (cell.value, cell.number_format, cell.font.bold) == (0.25, "0.0%", True)


def test_any_text_becomes_a_legal_and_unique_sheet_name(read, export):
    wanted = ["'a/b: [c]?'", "", "History", "x" * 40, "X" * 40, "🙂" * 20, "Kim's\n\x07", "rows"]
    book = openpyxl.load_workbook(
        export(read(SOURCE), ".xlsx", sheets=[Sheet(name, [["a"]]) for name in wanted])
    )
    assert book.sheetnames == [
        *("Rows (2)", "a b c", "Sheet", "History (2)"),
        *("x" * 31, "X" * 27 + " (2)", "🙂" * 15, "Kim's", "rows"),
    ]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_years_past_9999_are_exported(read, export, tmp_path, suffix):
    days = pl.Series("day", [19_000, 3_000_000, None]).cast(pl.Date)
    frame = pl.DataFrame([days, days.cast(pl.Datetime("ms")).alias("at"), ADDED["Typicality"]])
    frame.write_parquet(tmp_path / "in.parquet")
    again = read(export(read(tmp_path / "in.parquet"), suffix))
    assert all("10183-09-21" in again.text(1, name) for name in ("day", "at"))
    assert again.text(0, "day") == "2022-01-08"


@pytest.mark.parametrize(
    "cells",
    [pl.Series([list(range(9000))] * 3), pl.Series(["a" * 40_000] * 3, dtype=pl.Categorical)],
)
def test_over_long_cells_of_any_type_are_not_cut(read, export, tmp_path, cells):
    pl.DataFrame({"long": cells, "x": [1.5, 2, 4]}).write_parquet(tmp_path / "in.parquet")
    with pytest.raises(UserError, match="a cell in “long” has more"):
        export(read(tmp_path / "in.parquet"), ".xlsx")


def test_fractions_of_seconds_and_truth_values_keep_their_types(read, export):
    table = read("at,ok,x\n" + "2024-01-02 03:04:05.25,TRUE,1.5\n2024-01-03 00:00:00,FALSE,2\n" * 2)
    added = pl.DataFrame({"Cluster": ["1"] * 4})
    first = list(openpyxl.load_workbook(export(table, ".xlsx", added)).active.values)[1]
    assert first[0] == datetime.datetime(2024, 1, 2, 3, 4, 5, 250_000)
    assert first[1] is True


def test_dates_that_could_be_swapped_stay_text(read, export):
    table = read("day,x\n01/02/2024,1.5\n03/04/2024,2\n05/06/2024,7\n")
    assert openpyxl.load_workbook(export(table, ".xlsx")).active["A2"].value == "01/02/2024"


def test_parquet_is_typed_without_loss(read, export):
    day = datetime.date(2024, 7, 27)
    first = pl.read_parquet(export(read(SOURCE), ".parquet")).row(0)
    assert first == (
        1,
        "07815",
        day,
        "=1+1",
        -1234.5,
        0.125,
        "3887289364221287944",
        "1",
        "+big",
        0.5,
    )


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_typed_source_survives(read, export, tmp_path, suffix):
    zoned = pl.Series([datetime.datetime(2024, 1, 2, 3)] * 3).dt.replace_time_zone("Asia/Seoul")
    frame = pl.DataFrame({"^id$": [2**62, 1, None], "*": [[1], [2], []], "when": zoned})
    frame = frame.hstack(
        [pl.Series("old", [datetime.date(1850, 1, 2)] * 3), pl.Series("x", [0.1, 2, 3])]
    )
    frame.write_parquet(tmp_path / "in.parquet")
    table = read(tmp_path / "in.parquet")
    again = read(export(table, suffix))
    names = zip(table.cells.columns, again.cells.columns, strict=False)
    assert all(again.text(0, new) == table.text(0, old) for old, new in names)


def test_nothing_is_overwritten(read, export):
    added = pl.DataFrame({"Cluster": ["1"] * 3, "Note": ["n"] * 3})
    once = read(export(read("cluster,NOTE,x\nA,a,1.5\nB,b,2\nA,c,4\n"), ".csv", added))
    twice = read(export(once, ".csv", added))
    assert twice.cells.columns[3:] == ["Cluster", "Note (2)", "Cluster (2)", "Note (3)"]
    assert twice.default_columns() == ("x",)


def test_too_large_for_a_workbook(read, export, tmp_path, monkeypatch):
    with pytest.raises(UserError, match=r"characters.*CSV"):
        export(read(SOURCE.replace("@home", "a" * 40_000)), ".xlsx")
    monkeypatch.setattr(write_xlsx, "MAX_ROWS", 2)
    with pytest.raises(UserError, match="CSV instead"):
        export(read(SOURCE), ".xlsx")
    assert [path.name for path in tmp_path.iterdir()] == ["table.csv"]


class FullDisk(io.BytesIO):
    def write(self, data):
        raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_full_disk_leaves_the_old_file(read, export, tmp_path, monkeypatch, suffix):
    table, old, real_open = read(SOURCE), tmp_path / f"out{suffix}", Path.open
    old.write_text("old")
    monkeypatch.setattr(
        Path,
        "open",
        lambda path, mode="r", **more: (
            FullDisk() if mode == "wb" else real_open(path, mode, **more)
        ),
    )
    with pytest.raises(UserError, match="disk is full"):
        export(table, suffix)
    assert (old.read_text(), len(list(tmp_path.iterdir()))) == ("old", 2)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_cancel_leaves_nothing(read, export, tmp_path, suffix):
    progress = Progress(lambda fraction, _: progress.cancel())
    with pytest.raises(Cancelled):
        export(read(SOURCE), suffix, progress=progress)
    assert len(list(tmp_path.iterdir())) == 1


ROW = st.tuples(
    st.text('ab가é <&;,"\n', max_size=6).map(lambda text: f"w{text}z"),
    st.integers(0, 99_999).map("{:06}".format),
    st.integers(10**18, 10**19).map(str),
    st.dates(datetime.date(1950, 1, 1), datetime.date(2050, 1, 1)).map(str),
    st.one_of(st.just(""), st.floats(-1e6, 1e6).map("{:.2f}".format)),
)


@pytest.mark.parametrize("suffix", SUFFIXES)
@settings(
    derandomize=True,
    max_examples=15,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(rows=st.lists(ROW, min_size=1, max_size=12), separator=st.sampled_from(",;\t"))
def test_read_export_read(read, export, suffix, rows, separator):
    rows = [("first", "000001", "1" * 19, "2020-01-02", "1.25"), *rows]
    if separator == ";":
        rows = [(*row[:4], row[4].replace(".", ",")) for row in rows]
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(
        [("name", "code", "id", "day", "amount"), *rows]
    )
    table = read(text.getvalue().encode("utf-8-sig"))
    again = read(export(table, suffix, pl.DataFrame({"Cluster": ["1"] * len(rows)})))
    for at, name in enumerate(("name", "code", "id", "day")):
        assert [again.text(n, name) for n in range(again.row_count)] == [row[at] for row in rows]
    np.testing.assert_array_equal(again.numbers("amount"), table.numbers("amount"))
