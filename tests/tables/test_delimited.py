import csv
import errno
import io
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autok_gui.notices import UserError
from autok_gui.progress import Cancelled, Progress
from autok_gui.tables.options import ReadOptions, UnreadableTable
from autok_gui.tables.read.reader import read_pasted, read_table
from autok_gui.tables.read.text import delimited


def text_of(rows, separator=",", end="\n"):
    rows = [("store", "visits", "spend"), *rows]
    return "".join(separator.join(map(str, row)) + end for row in rows)


def renamed(stores, names):
    return [(names.get(at, name), *values) for at, (name, *values) in enumerate(stores)]


def rows_of(table):
    return list(
        zip(table.cells["store"], table.numbers("visits"), table.numbers("spend"), strict=True)
    )


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", " ", "    "])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_separators_and_line_ends(read, stores, separator, end):
    assert rows_of(read(text_of(stores, separator, end))) == stores


@pytest.mark.parametrize("separator", [", ", " ; ", " | "])
def test_spaces_around_separators(read, stores, separator):
    table = read(text_of(stores, separator))
    assert [row[1:] for row in rows_of(table)] == [row[1:] for row in stores]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp949"])
def test_encodings(read, stores, encoding):
    rows = renamed(stores, {3: "강남점", 30: "부산점"})
    assert rows_of(read(text_of(rows, "\t", "\r\n").encode(encoding))) == rows


@pytest.mark.parametrize(
    "names",
    [
        {3: '"Big store'},
        {3: 'screen 24"', 9: 'screen 27"'},
        {3: '"Big', 9: 'screen 27"'},
        {3: '"', 4: '"', 20: '"'},
        {3: 'the "best" shop'},
        {3: '"Best" shop', 39: '"last'},
    ],
)
def test_stray_quotes_lose_no_row(read, stores, names):
    rows = renamed(stores, names)
    assert rows_of(read(text_of(rows))) == rows


@pytest.mark.parametrize("name", ["Smith, John", "Smith, John, Jr"])
def test_unquoted_comma_is_mended(read, stores, name):
    rows = renamed(stores, {5: name})
    table = read(text_of(rows))
    assert rows_of(table) == rows
    assert table.cells.width == 3
    assert [notice.code for notice in table.notices] == ["rows_mended"]


def test_unquoted_comma_in_most_rows_is_mended(read, stores):
    rows = renamed(stores, {n: f"Smith, J{n}" for n in range(30)})
    assert rows_of(read(text_of(rows))) == rows


def test_extra_number_is_refused_until_its_row_is_left_out(read, stores):
    text = text_of([*stores[:5], ("S-X", "1,234", 5), *stores[5:]])
    with pytest.raises(UnreadableTable, match="Row 7 has 4 cells") as raised:
        read(text)
    assert raised.value.outline.rows[6].cells == ("S-X", "1", "234", "5")
    assert rows_of(read(text, leave_out=(6,))) == stores


def test_unquoted_thousands_in_every_row_are_refused(read, stores):
    rows = [(name, visits, f"{round(spend * 1013):,}") for name, visits, spend in stores]
    with pytest.raises(UnreadableTable, match="Row 2 has 4 cells"):
        read(text_of(rows))


@pytest.mark.parametrize(
    ("encoding", "dress"),
    [("utf-8", dress) for dress in ("€{}", "{} €", "£{}", "₩{}", "R$ {}")]
    + [("cp1252", dress) for dress in ("{} €", "£{}")],
)
def test_currency_signs_leave_the_numbers_right(read, stores, encoding, dress):
    rows = [(name, dress.format(visits), dress.format(spend)) for name, visits, spend in stores]
    assert rows_of(read(text_of(rows, ";").encode(encoding))) == stores


def test_remark_past_the_last_column_is_kept(read, stores):
    table = read(text_of([(*stores[0], "check this"), *stores[1:]]))
    assert rows_of(table) == stores
    assert table.text(0, "Column 4") == "check this"


def test_trailing_separators(read, stores):
    table = read(text_of([(*row, "") for row in stores]))
    assert table.cells.width == 3
    assert rows_of(table) == stores


def test_row_names_as_r_writes_them(read, stores):
    table = read(text_of([(n, *row) for n, row in enumerate(stores, 1)], " "))
    assert rows_of(table) == stores


def test_lists_inside_cells_do_not_decide_the_separator(read, stores):
    rows = renamed(stores, {n: f"a;b;c{n}" for n in range(40)})
    assert rows_of(read(text_of(rows))) == rows


@pytest.mark.parametrize(("separator", "inner"), [(",", "|"), (",", ";"), (";", ","), ("\t", ",")])
@pytest.mark.parametrize("quote", ["", '"'])
def test_the_separator_that_the_header_shares_wins(read, stores, separator, inner, quote):
    listed = quote + inner.join(map(str, range(12))) + quote
    table = read(text_of(renamed(stores, dict.fromkeys(range(40), listed)), separator))
    assert rows_of(table) == renamed(stores, dict.fromkeys(range(40), listed.strip('"')))


def test_a_title_with_a_comma_does_not_decide_the_separator(read, stores):
    rows = [(name, round(visits), str(spend).replace(".", ",")) for name, visits, spend in stores]
    table = read("Stores, first quarter\n" + text_of(rows, ";"))
    assert table.numbers("spend").tolist() == [row[2] for row in stores]


def test_whole_lines_in_quotes(read, stores):
    """Excel saves this when a file was opened with the wrong separator."""
    assert rows_of(read("".join(f'"{line}"\n' for line in text_of(stores).splitlines()))) == stores


@pytest.mark.parametrize(
    ("text", "values"),
    [("weight\n17,6\n18\n2,25\n", [17.6, 18, 2.25]), ("net weight\n1.5\n2.5\n4\n", [1.5, 2.5, 4])],
)
def test_one_column(read, text, values):
    table = read(text)
    assert [table.numbers(name).tolist() for name in table.cells.columns] == [values]


def test_excel_text_formulas_give_their_text(read, stores):
    table = read(text_of(renamed(stores, {n: f'="0{n}"' for n in range(40)})))
    assert table.cells["store"].to_list() == [f"0{n}" for n in range(40)]


def test_html_named_xls(read, stores):
    body = "".join(f"<tr><td>{a}<td>{b}</td><td><b>{c}</b></td></tr>" for a, b, c in stores)
    head = "<tr><td colspan=3>R&amp;D</td></tr><tr><th>store<th>visits<th>spend</tr>"
    assert rows_of(read(f"<html><table>{head}{body}</table></html>", "a.xls")) == stores


def test_cells_that_span_blocks(read, stores, monkeypatch):
    monkeypatch.setattr(delimited, "_BLOCK", 300)
    rows = renamed(stores, {n: f'two\r\n"lines", {n}\n\nend' for n in range(10, 40)})
    text = io.StringIO()
    csv.writer(text).writerows([("store", "visits", "spend"), *rows])
    assert rows_of(read(text.getvalue())) == rows


def test_a_little_korean_among_many_numbers(read, stores):
    rows = renamed(stores * 75, {0: "매출(원)"})
    assert rows_of(read(text_of(rows).encode("cp949"))) == rows


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_currency_sign_alone_tells_the_encoding(read, stores, encoding):
    rows = [(name, f"€{visits}", f"€{spend}") for name, visits, spend in stores]
    table = read(text_of(rows, ";").encode(encoding))
    assert table.cells.rows() == rows
    assert rows_of(table) == stores


def test_the_whole_file_decides_the_encoding(read, stores):
    rows = renamed(stores * 400, {15_990: "Café Süd"})
    for encoding in ("utf-8", "cp1252"):
        assert read(text_of(rows).encode(encoding)).text(15_990, "store") == "Café Süd"


def test_the_system_code_page_is_tried_and_any_other_can_be_chosen(read, stores, monkeypatch):
    rows = renamed(stores, dict.fromkeys(range(40), "Северный склад"))
    content = text_of(rows).encode("cp1251")
    assert rows_of(read(content, encoding="cp1251")) == rows
    monkeypatch.setattr("locale.getencoding", lambda: "cp1251")
    assert rows_of(read(content)) == rows


def test_a_cell_whose_lines_look_like_rows(read):
    text = "weight,address,height\n" + '1.5,"12 High St, Leeds\nYorkshire, UK",7\n' * 9
    assert read(text).row_count == 9


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.lists(st.text('ab ,;"\n\r\t', min_size=1, max_size=8), min_size=4, max_size=4))
def test_strict_csv_is_read_exactly(cells):
    rows = [(1.5 + at, cells[at % 4], 7.25) for at in range(12)]
    text = io.StringIO()
    csv.writer(text).writerows([("a", "note", "b"), *rows])
    table = read_pasted(text.getvalue(), ReadOptions(), Progress())
    assert table.cells["note"].to_list() == [row[1] for row in rows]


@pytest.mark.parametrize(
    "content",
    [b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9, b"%PDF-1.7\n1 0 obj\n", b'[{"a": 1, "b": 2}]'],
)
def test_other_files_are_refused(read, content):
    with pytest.raises(UserError, match="not a table"):
        read(content)


def test_wrong_choices_are_explained(read, tmp_path):
    with pytest.raises(UserError, match="no encoding called"):
        read("a\n1\n", encoding="klingon")
    with pytest.raises(UserError, match="cannot be read as utf-8"):
        read("매출\n1\n".encode("cp949"), encoding="utf-8")
    with pytest.raises(UserError, match="not found"):
        read(tmp_path / "gone.csv")
    with pytest.raises(UserError, match="folder"):
        read(tmp_path)


def test_a_blocked_folder_is_not_called_missing(read, tmp_path, monkeypatch):
    def blocked(path, **_):
        raise PermissionError(errno.EACCES, "Permission denied")

    with monkeypatch.context() as patch, pytest.raises(UserError, match="not allowed"):
        patch.setattr(Path, "stat", blocked)
        read(tmp_path / "table.csv")


def test_preview_stops_early_and_reading_can_be_cancelled(read, stores, tmp_path, monkeypatch):
    monkeypatch.setattr(delimited, "_BLOCK", 300)
    table = read(text_of(stores * 5), most_rows=20)
    assert 20 <= table.row_count < 60
    assert not table.outline.complete
    progress = Progress(lambda *_: progress.cancel())
    with pytest.raises(Cancelled):
        read_table(tmp_path / "table.csv", ReadOptions(), progress)


def test_only_an_older_encoding_is_called_a_guess(read):
    text = "가게,매출\n강남 지점,1.5\n서초 지점,2.5\n"
    assert not read(text.encode()).notices
    assert not read(b"a,b\n1,2\n3,5\n").notices
    assert [notice.code for notice in read(text.encode("cp949")).notices] == ["encoding_guessed"]
