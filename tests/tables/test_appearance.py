"""A workbook reads as a person sees it: formats, merged cells, hidden rows and columns."""

from pathlib import Path

import openpyxl
import polars as pl
import pytest

from autok_gui.progress import Progress
from autok_gui.tables.write.writer import write_table

# The table starts at C3. Column E and rows 5, 6 and 12 are hidden, and each plot is merged down.
DRESSED = Path(__file__).parent / "inputs" / "hidden_and_merged.xlsx"
HEADER = ("store", "visits", "spend")
ADDED = pl.DataFrame({"Cluster": ["1"] * 12})


def merging(*ranges):
    return lambda book: [book["Data"].merge_cells(cells) for cells in ranges]


@pytest.mark.parametrize("suffix", [".xlsx", ".xls", ".ods"])
def test_every_workbook_format_shows_the_same(read, suffix):
    table = read(DRESSED.with_suffix(suffix))
    assert table.cells.row(1) == ("P0", "04178", 1037, 0.5, 7.5)
    assert [column.name for column in table.columns if column.percent] == ["share"]
    assert [column.name for column in table.columns if column.hidden] == ["salary"]
    assert table.default_columns() == ("share", "height")
    assert not table.column("salary").describes
    assert table.hidden_rows == (1, 2, 8)
    assert (table.notices[0].code, table.notices[0].values["rows"]) == ("hidden_rows", "5, 6, 12")


def test_hidden_rows_can_be_left_out_and_one_put_back(read):
    assert read(DRESSED, skip_hidden_rows=True).row_count == 9
    table = read(DRESSED, skip_hidden_rows=True, put_back=(5,))
    assert (table.row_count, table.hidden_rows) == (10, (1,))


def test_a_total_of_hidden_rows_is_still_found_and_quotes_no_hidden_cell(read, workbook, stores):
    def dress(book):
        book["Data"].column_dimensions.group("C", "C", hidden=True)
        for row in range(2, 30):
            book["Data"].row_dimensions[row].hidden = True

    sums = [round(sum(row[at] for row in stores), 1) for at in (1, 2)]
    table = read(workbook(dress, Data=[HEADER, *stores, ("Shops", *sums)]), skip_hidden_rows=True)
    assert table.cells.rows() == stores[28:]
    assert table.notices[0].values["text"] == f"Shops {sums[0]}"


def test_an_exported_workbook_hides_the_same(read, tmp_path):
    assert not write_table(read(DRESSED), ADDED, tmp_path / "out.xlsx", Progress())
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert [key for key, each in sheet.column_dimensions.items() if each.hidden] == ["C"]
    assert [key for key, each in sheet.row_dimensions.items() if each.hidden] == [3, 4, 10]
    assert sheet["C3"].value == 1037


@pytest.mark.parametrize("suffix", [".csv", ".parquet"])
def test_other_formats_say_that_they_show_them(read, tmp_path, suffix):
    columns, rows = write_table(read(DRESSED), ADDED, tmp_path / f"out{suffix}", Progress())
    assert "“salary”" in str(columns)
    assert "3 rows" in str(rows)


def test_formats_are_found_far_down_and_to_the_right(read, workbook):
    def dress(book):
        for row in range(400, 420):
            book["Data"].cell(row + 1, 5, 7 * row**2 % 9000).number_format = "00000"
            book["Data"].cell(row + 1, 6, 159 + row % 7)
        book["Data"]["E400"], book["Data"]["F400"] = "zip", "spend"

    assert read(workbook(dress, Data=[])).cells.row(0) == ("04000", 160)


def test_records_two_rows_tall_are_not_doubled(read, workbook, stores):
    rows = [HEADER, *(line for row in stores for line in (row, ()))]
    merges = [f"{letter}{row}:{letter}{row + 1}" for letter in "ABC" for row in range(2, 82, 2)]
    assert read(workbook(merging(*merges), Data=rows)).cells.rows() == stores


@pytest.mark.parametrize(
    ("header", "merges", "names"),
    [
        ([("store", "Sales"), (None, 1, 2)], ["A1:A2", "B1:C1"], ["store", "Sales 1", "Sales 2"]),
        ([("store", "Sales"), (), (None, "a", "b")], ["B1:C2"], ["store", "Sales a", "Sales b"]),
        ([("Our", "Shop"), ("store", "a", "b")], ["B1:C1", "A1:A2"], ["Our", "Shop a", "Shop b"]),
        ([("Report",), (), HEADER], ["A1:C2"], list(HEADER)),
        ([HEADER, (), ()], ["A1:A3", "B1:B3", "C1:C3"], list(HEADER)),
    ],
)
def test_merged_headers(read, workbook, stores, header, merges, names):
    table = read(workbook(merging(*merges), Data=[*header, *stores]))
    assert table.cells.columns == names
    assert table.cells.rows() == stores


def test_cells_that_span_rows_of_a_web_page(read):
    rows = "".join(
        f"<tr><td>T{n}<td rowspan=2>{n * 7 % 11}.5<tr><td>U{n}</tr>" for n in range(1, 9)
    )
    table = read(f"<table><tr><th>tree<th>slope</tr>{rows}</table>")
    assert table.numbers("slope")[:4].tolist() == [7.5, 7.5, 3.5, 3.5]
