import datetime
import zipfile
from decimal import Decimal
from pathlib import Path

import numpy as np
import polars as pl
import pytest

from autok_gui.notices import UserError
from autok_gui.tables.kind import Kind
from autok_gui.tables.options import UnreadableTable
from autok_gui.tables.read import limits

INPUTS = Path(__file__).parent / "inputs"
HEADER = ("store", "visits", "spend")


def test_the_sheet_with_the_table_is_chosen(read, workbook, stores):
    path = workbook(
        lambda book: setattr(book["Hidden"], "sheet_state", "hidden"),
        Empty=[],
        Notes=[("term", "a long explanation")] * 200,
        Summary=[HEADER, *stores[:4]],
        Hidden=[HEADER, *stores * 3],
        January=[HEADER, *stores[:38]],
        February=[HEADER, *stores],
    )
    table = read(path)
    assert (table.options.sheet, table.notices[0].code) == ("January", "sheet_chosen")
    assert read(path, sheet="february").row_count == 40
    with pytest.raises(UnreadableTable, match="January") as raised:
        read(path, sheet="March")
    assert len(raised.value.outline.sheets) == 6


def test_name_that_lies(read, workbook, stores):
    assert read(workbook(name="book.csv", Data=[HEADER, *stores])).row_count == 40


def test_table_away_from_the_corner(read, workbook, stores):
    rows = [(), (None, "Report"), (), *[(None, *row) for row in (HEADER, *stores)]]
    table = read(workbook(Data=rows))
    assert table.cells.rows() == stores
    assert table.options.first_row == 3


def test_stored_numbers_are_never_reinterpreted(read, workbook):
    rows = [("a", "b", "c"), (1.234, 1.234, "1.500"), (2.345, "2,5", "2.500"), (3.456, 3.456, "7")]
    table = read(workbook(Data=rows), decimal=",")
    assert table.numbers("a").tolist() == [1.234, 2.345, 3.456]
    assert table.numbers("b").tolist() == [1.234, 2.5, 3.456]
    assert table.numbers("c").tolist() == [1500, 2500, 7]


def test_text_late_in_a_column_is_not_lost(read, workbook, stores):
    table = read(workbook(Data=[HEADER, *stores * 30, ("S-999", "see note", 3)]))
    assert (table.text(1200, "visits"), table.column("visits").missing) == ("see note", 1)


def test_formats_and_types(read, workbook):
    def dress(book):
        for row in book["Data"].iter_rows(min_row=2):
            row[0].number_format, row[1].number_format = r"000\-000", "0.0%"

    noon, midnight = datetime.datetime(2024, 1, 2, 12), datetime.datetime(2024, 1, 3)
    rows = [
        ("code", "share", "when", "ok"),
        (1234, 0.5, noon, True),
        (56789, 0.25, midnight, False),
    ]
    table = read(workbook(dress, Data=rows))
    assert table.cells.row(0) == ("001-234", 0.5, "2024-01-02 12:00:00", "TRUE")
    assert table.column("share").percent
    assert np.diff(table.numbers("when")) == 0.5


def test_padding_format_does_not_hide_a_measurement(read, workbook):
    def dress(book):
        for (cell,) in book["Data"].iter_rows(min_row=2, max_col=1):
            cell.number_format = "00"

    rows = [("v", "w"), *[(n % 7 + 0.5 * (n % 2), n % 5) for n in range(20)]]
    assert read(workbook(dress, Data=rows)).default_columns() == ("v", "w")


def test_formulas_without_saved_results_are_explained(read, workbook, stores):
    rows = [(*HEADER, "ratio"), *[(*row, f"=B{n}/C{n}") for n, row in enumerate(stores, 2)]]
    assert read(workbook(Data=rows)).column("ratio").set_aside.code == "empty"


def test_damaged_files(read, workbook, stores):
    whole = workbook(Data=[HEADER, *stores]).read_bytes()
    for content in (whole[:900], b"\xd0\xcf\x11\xe0" + bytes(900), b"PAR1" + bytes(90)):
        with pytest.raises(UserError, match="damaged"):
            read(content)


@pytest.mark.parametrize("address", ["Z1048576", "XFD1", "XFD1048576", "A50000"])
def test_a_stray_cell_costs_no_memory_and_is_named(read, workbook, stores, monkeypatch, address):
    path = workbook(lambda book: book["Data"].__setitem__(address, 7), Data=[HEADER, *stores])
    monkeypatch.setattr(limits, "free_memory", lambda: 10**6)
    table = read(path)
    assert table.cells.rows() == stores
    assert [(n.code, n.values["cell"]) for n in table.notices] == [("stray_cells", address)]


def test_a_whole_row_far_below_is_data_unless_it_cannot_fit(read, workbook, stores, monkeypatch):
    def dress(book):
        book["Data"].cell(100_000, 30).number_format = "0.0"
        for column, value in enumerate(("S-041", 50.5, 60.5), 1):
            book["Data"].cell(20_000, column, value)

    path = workbook(dress, Data=[HEADER, *stores])
    monkeypatch.setattr(limits, "free_memory", lambda: 10**7)
    assert read(path).row_count == 41
    monkeypatch.setattr(limits, "free_memory", lambda: 10**6)
    with pytest.raises(UserError, match="stray cell"):
        read(path)


def test_a_password_is_named_as_the_cause(read):
    with pytest.raises(UserError) as raised:
        read(INPUTS / "password.xlsx")
    assert raised.value.message.code == "password"


def test_durations_keep_their_sign_and_fractions(read, workbook):
    times = [datetime.timedelta(seconds=n) for n in (-5400, 93_900, 83.25, -20)]
    table = read(workbook(Data=[("took", "n"), *zip(times, (4, 9, 2, 7), strict=True)]))
    assert table.cells["took"].to_list() == ["-1:30:00", "26:05:00", "0:01:23.250", "-0:00:20"]


def test_parquet_that_unpacks_past_the_memory(read, tmp_path, monkeypatch):
    pl.DataFrame({"note": ["x" * 3000] * 5000}).write_parquet(tmp_path / "a.parquet")
    monkeypatch.setattr(limits, "free_memory", lambda: 10**7)
    with pytest.raises(UserError, match="MB of memory"):
        read(tmp_path / "a.parquet")


def test_workbook_that_unpacks_past_the_limit(read, workbook, stores, monkeypatch):
    path = workbook(Data=[HEADER, *stores])
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings2.xml", b" " * 2_000_000)
    monkeypatch.setattr(limits, "MAX_BYTES", 1_000_000)
    with pytest.raises(UserError, match="reads at most"):
        read(path)


@pytest.mark.parametrize(
    ("limit", "value", "code"),
    [
        ("MAX_ROWS", 30, "too_many_rows"),
        ("MAX_COLUMNS", 2, "too_many_columns"),
        ("BYTES_A_CELL", 10**12, "not_enough_memory"),
    ],
)
def test_limits_hold_in_every_format(
    read, workbook, stores, tmp_path, monkeypatch, limit, value, code
):
    frame = pl.DataFrame(stores, schema=HEADER, orient="row")
    frame.write_parquet(tmp_path / "a.parquet")
    monkeypatch.setattr(limits, limit, value)
    for source in (frame.write_csv(), tmp_path / "a.parquet", workbook(Data=[HEADER, *stores])):
        with pytest.raises(UserError) as raised:
            read(source)
        assert raised.value.message.code == code


def test_parquet_types(read, tmp_path):
    pl.DataFrame(
        {
            "amount": [Decimal("1.50"), Decimal("2.25"), None, Decimal("9.00")],
            "small": pl.Series([0.1, float("nan"), float("inf"), 0.7], dtype=pl.Float32),
            "written": ["1,5", "2,5", "7", None],
            "yes": [True, False, True, True],
            "kind": pl.Series(["a", "b", "a", "a"], dtype=pl.Categorical),
            "list": [[1], [2], [], None],
            "bytes": [b"\xff", b"a", b"", None],
            "took": [datetime.timedelta(seconds=5)] * 4,
            "nothing": [None] * 4,
        }
    ).write_parquet(tmp_path / "a [1].parquet")
    table = read(tmp_path / "a [1].parquet")
    assert table.default_columns() == ("amount", "small", "written")
    assert table.column("yes").kind == table.column("kind").kind == Kind.CATEGORY
    assert [table.text(0, name) for name in ("amount", "small", "list")] == ["1.50", "0.1", "[1]"]
    assert all(len(table.sort_key(name).arg_sort()) == 4 for name in table.cells.columns)
