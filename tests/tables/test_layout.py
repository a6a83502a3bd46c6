"""Whatever surrounds the table, the same rows come out."""

import polars as pl
import pytest

from autok_gui.notices import UserError
from autok_gui.tables.options import Role
from autok_gui.tables.read.grid import is_blank

HEADER = "store,visits,spend\n"
# {rows} is {top} followed by {bottom}.
SURROUNDINGS = {
    "title": "Report\n{header}{rows}",
    "padded title": "Report,,\n,,\n,,(unit: kg)\n{header}{rows}",
    "title with a comma": "Stores, first quarter\n{header}{rows}",
    "title with many commas": "Stores: north, south, east, west, 2024\n\n{header}{rows}",
    "year as title": "2024\n{header}{rows}",
    "key and value lines": "Author,Kim\nRows,40\nVersion,2\nPrinted,2024-04-02\n\n{header}{rows}",
    "key and value, no gap": "Report:,Stores\nYear:,2024\n{header}{rows}",
    "comments": "# made by a logger\n# rate: 5, gain: 2\n{header}{top}# paused\n{bottom}",
    "long preamble": "a line of explanation\n" * 70 + "{header}{rows}",
    "sep line": "sep=,\n{header}{rows}",
    "blank lines": "\n\n{header}\n{top}\n,,\n , ,\n{bottom}\n\n",
    "rule under header": "{header}-----,------,-----\n{rows}",
    "rule of three dashes": "{header}---,---,---\n{rows}",
    "repeated header": "{header}{top}{header}{bottom}",
    "joined files": "\ufeff{header}{top}\ufeff{header}{bottom}",
    "pages": "Report\n{header}{top}\nPage 1 of 2\nReport\n{header}{bottom}Page 2 of 2\n",
    "section headings": "{header}North,,\n{top}South,,\n{bottom}",
    "total last": "{header}{rows}Total,{sums}\n",
    "total first": "{header}All stores,{sums}\n{rows}",
    "total after a gap": "{header}{rows}\nTOTAL:,{sums}\n",
    "total with no label": "{header}{rows},{sums}\n",
    "total under another name": "{header}World,{sums}\n{rows}",
    "total of a larger list": "{header}{rows}Total,99999,88888\n",
    "total of one column": "{header}{rows}Total,,{spend}\n",
    "Korean total": "{header}합 계,{sums}\n{rows}",
    "German total": "{header}{rows}Summe,{sums}\n",
    "total and average": "{header}{rows}Total,{sums}\nAverage,{means}\n",
    "average and maximum": "{header}{rows}\n평균,{means}\nMax,{largest}\n",
    "subtotals": "{header}{top}North total,{top_sums}\n{bottom}South total,{bottom_sums}\n"
    "Grand total,{sums}\n",
    "source": "{header}{rows}Source: head office\n",
    "source with a year": "{header}{rows}Source: head office, 2024\n",
    "source with many commas": "{header}{rows}\nFigures for north, south, east, and west\n",
    "footnotes": "{header}{rows},,\n* provisional,,\n1) without tax,,\nConfidential,,\n",
    "row count": "{header}{rows}\n(40 rows affected)\n",
    "count line": "{header}{rows}Rows:,40\n",
    "total, then notes": "{header}{rows}Total,{sums}\n\nNote: rounded\nPrepared by Kim\n",
    "second table": "{header}{rows}\nBy region\nregion,stores,staff\nNorth,20,100\nSouth,20,90\n",
    "end-of-file mark": "{header}{rows}\x1a",
}


def lines(rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def summary(rows, statistic):
    return ",".join(f"{statistic([row[at] for row in rows]):.1f}" for at in (1, 2))


def fill(template, stores):
    top, bottom = stores[:20], stores[20:]
    return template.format(
        header=HEADER,
        rows=lines(stores),
        top=lines(top),
        bottom=lines(bottom),
        sums=summary(stores, sum),
        spend=summary(stores, sum).split(",")[1],
        top_sums=summary(top, sum),
        bottom_sums=summary(bottom, sum),
        means=summary(stores, lambda values: sum(values) / len(values)),
        largest=summary(stores, max),
    )


def rows_of(table):
    names, *measured = table.cells.columns[:3]
    return list(zip(table.cells[names], *map(table.numbers, measured), strict=True))


@pytest.mark.parametrize("case", SURROUNDINGS)
def test_table_is_found(read, stores, case):
    table = read(fill(SURROUNDINGS[case], stores))
    added = ["Section"] if case in ("section headings", "subtotals") else []
    assert table.cells.columns == ["store", "visits", "spend", *added]
    assert rows_of(table) == stores
    assert not added or table.cells["Section"].to_list() == ["North"] * 20 + ["South"] * 20


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("", ["Column 1", "Column 2", "Column 3"]),
        ("Report\n\n", ["Column 1", "Column 2", "Column 3"]),
        ("store,2023,2024\n", ["store", "2023", "2024"]),
        ("Report\n,2023,2024\n", ["Column 1", "2023", "2024"]),
        ("store,2024-01,2024-02\n", ["store", "2024-01", "2024-02"]),
        (",0,1\n", ["Column 1", "0", "1"]),
        ("id,x,Na\n", ["id", "x", "Na"]),
        (' store , visits ,"net\nspend"\n', ["store", "visits", "net spend"]),
        ("store,weight,height\n,kg,cm\n", ["store", "weight kg", "height cm"]),
        ("store,weight,height\n,(kg),\n", ["store", "weight (kg)", "height"]),
        ("store,weight,height\n-,[g],-\n", ["store", "weight [g]", "height"]),
        ("store,weight,height\n,-,-\n", ["store", "weight", "height"]),
        ("store,Sales,\n,online,shop\n", ["store", "Sales online", "Sales shop"]),
        ("store,Sales,\n,2023,2024\n", ["store", "Sales 2023", "Sales 2024"]),
        (",2023,2024\nstore,sales,sales\n", ["store", "2023 sales", "2024 sales"]),
        ("지점,2023,2023\n지점,방문,매출\n", ["지점", "2023 방문", "2023 매출"]),
        ("Data,Bank,\n\nUpdated,2024-01-01,\n\nstore,1960,1961\n", ["store", "1960", "1961"]),
        ("store,Sales,\n\n,,shop\n", ["store", "Sales", "shop"]),
        ("a,a,a (2)\n", ["a", "a (3)", "a (2)"]),
        ("*,^a$,^.*$\n", ["* (2)", "^a$ (2)", "^.*$ (2)"]),
    ],
)
def test_names(read, stores, header, names):
    table = read(header + lines(stores))
    assert table.cells.columns == names
    assert rows_of(table) == stores


@pytest.mark.parametrize(
    "row",
    ["Total,50.5,60.5", "Max,20.5,30.5", "Average,11,98", "S-041,,", "S-041,n/a,n/a", "#1,5,6",
     "S-041,unknown,error", "S-041,pending,pending",
     "Source Ltd,40,50", "S-041,5000,7000", "S-041,broken,12.5", ",15,"],
)  # fmt: skip
@pytest.mark.parametrize("place", [0, 20, 40])
def test_rows_that_only_look_special_are_kept(read, stores, row, place):
    table = read(HEADER + lines(stores[:place]) + row + "\n" + lines(stores[place:]))
    assert table.cells.columns == ["store", "visits", "spend"]
    assert table.row_count == 41


def test_first_row_of_small_whole_numbers_is_data(read):
    assert read("1,2,3\n3,1,2\n2,2,5\n1,4,1\n5,3,3\n").row_count == 5


def test_table_that_starts_in_a_later_column(read, stores):
    text = fill("Report\n{header}{rows}Total,{sums}\n", stores)
    assert rows_of(read("".join(f",,{line},\n" for line in text.splitlines()))) == stores


def test_table_of_words_with_and_without_a_header(read):
    rows = "red,small\nblue,large\nred,large\nblue,small\n" * 5
    assert read("Survey\ncolour,size\n" + rows).default_columns() == ("colour", "size")
    assert read(rows).row_count == 20


@pytest.mark.parametrize("header", [",colour,size", ",colour"])
def test_saved_index_over_words_keeps_its_header(read, header):
    words = [("red", "small"), ("blue", "large")] * 10
    rows = [(at, *row[: header.count(",")]) for at, row in enumerate(words)]
    assert read(header + "\n" + lines(rows)).cells.columns == f"Column 1{header}".split(",")


@pytest.mark.parametrize("header", ["", "a,b,x\n", "country,language,score\n"])
def test_unfinished_first_rows_are_data(read, header):
    rows = [(*(("US", "EN") if at > 20 else ("", "")), at * 7 % 30 + 0.5) for at in range(100)]
    assert read(header + lines(rows)).row_count == 100


def test_every_row_left_out_is_reported(read, stores):
    table = read(fill("Report\n{header}{top}\n{header}{bottom}Total,{sums}\nSource: us\n", stores))
    told = {notice.code: notice.values["rows"] for notice in table.notices}
    assert told == {
        "title_rows": "1",
        "blank_rows": "23",
        "repeated_headers": "24",
        "total_rows": "45",
        "note_rows": "46",
    }


def test_user_can_overrule_the_layout(read, stores):
    text = fill("Report\n{header}{rows}Total,{sums}\n", stores)
    table = read(text, put_back=(42,), leave_out=(2, 3))
    assert table.cells["store"].to_list() == [row[0] for row in stores[2:]] + ["Total"]
    assert [row.role for row in table.outline.rows[:3]] == [Role.TITLE, Role.HEADER, Role.CHOSEN]
    assert read(text, first_row=2, header_rows=0).cells.columns[0] == "Column 1"
    assert read(text, first_row=0, header_rows=2).cells.columns[0] == "Report store"


def test_resolved_options_give_the_same_table(read, stores):
    text = fill(SURROUNDINGS["pages"], stores)
    table = read(text)
    assert read(text, **vars(table.options)).cells.equals(table.cells)


@pytest.mark.parametrize("text", ["", "\n\n", ",,\n,,\n", "a,b\n\n\n", "Title\n\na,b\n"])
def test_nothing_to_read(read, text):
    with pytest.raises(UserError, match=r"nothing|no rows"):
        read(text)


@pytest.mark.parametrize("odd", [None, "", " ", "\u3000", "\xa0", " 1", "가"])
def test_a_long_column_has_the_same_blanks_as_a_short_one(odd):
    cells = pl.Series(["1.5"] * 60_000 + [odd])
    assert is_blank(cells).tail(2).equals(is_blank(cells.tail(2)))


def test_baskets_of_any_length_are_all_rows(read):
    goods = ["milk", "bread", "tea", "eggs", "jam", "rice", "soap"] * 2
    baskets = [goods[at % 7 :][: 1 + at % 5] for at in range(40)]
    assert read(lines(baskets)).row_count == 40


def test_ticked_options_repeat_their_header(read):
    table = read("Red,Green,Blue\n" + "Red,,Blue\nRed,Green,\n,Green,Blue\nRed,Green,Blue\n" * 5)
    assert table.cells.columns == ["Red", "Green", "Blue"]
    assert table.row_count == 20


def test_wavelengths_are_names(read):
    names = [f"{400 + 2.5 * at}" for at in range(9)]
    rows = [[(row * 7 + at * at) % 11 / 10 for at in range(9)] for row in range(12)]
    assert read(lines([names, *rows])).cells.columns == names


def test_commas_part_dates_that_hold_spaces(read):
    rows = [(f"C{at:03}", f"{at + 1:02} Nov 2024", at * 7 % 30 + 0.5) for at in range(28)]
    for header in ("Customer ID,Order date,Amount\n", ""):
        assert read(header + lines(rows)).cells.row(0) == ("C000", "01 Nov 2024", "0.5")


def test_a_last_row_with_a_word_for_each_column_is_data(read, stores):
    assert read(HEADER + lines(stores) + "Tissue,lung,liver\n").row_count == 41


@pytest.mark.parametrize("first", [0, 2])
def test_an_address_list_with_mixed_postcodes_keeps_its_header(read, first):
    codes = ["12209", "05021", "WA1 1DP", "68306", "67000", "T2F 8M4", "28023"] * 6
    rows = (
        f"Firm {'abcdefg'[n % 7]}{'xyz'[n % 3]},Road,Town,{'BC' * (n % 7 == 5)},{code},Land"
        for n, code in enumerate(codes[first:])
    )
    table = read("\n".join(["Company,Street,City,Region,Postcode,Country", *rows]))
    assert (table.cells.columns[0], table.row_count) == ("Company", 42 - first)
