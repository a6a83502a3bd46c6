from decimal import Decimal

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autok_gui.tables.columns.cells import FEW_CELLS
from autok_gui.tables.columns.edits import with_kind
from autok_gui.tables.columns.numbers import parse_numbers
from autok_gui.tables.kind import Kind
from autok_gui.tables.options import AmbiguousFile

PIECES = [*"1205.,-−+()%$€ 'e²①５\u00a0", "000", "10", "×10^", "kg", "Rs.", "/-"]


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("1.234,56", 1234.56), ("1 234,567", 1234.567), ("1\u202f234,5", 1234.5),
        ("1'234.5", 1234.5),
        ("$1,234.50 ", 1234.5), ("(1,771)", -1771), ("($5.50)", -5.5), ("$(5.50)", -5.5),
        ("-$4", -4), ("$-4", -4), ("12.5%", 0.125), ("-3 %", -0.03), ("−3", -3), ("3.5-", -3.5),
        ("12,34,567", 1234567), ("1.5E-3", 0.0015), ("1,5e-3", 0.0015), ("₩1,000", 1000),
        ("1,000원", 1000), ("12,5 €", 12.5), ("USD 7", 7), ("１２．５", 12.5), (" $-   ", 0),
        ("+4", 4), (".5", 0.5), ("'12", 12), ("△5", None), ("0,435", 0.435),
        ("inf", None), ("NaN", None), ("1e999", None), ("1-2", None), ("1,2,3", None),
        ("1.2.3", None), ("12 34", None), ("<5", None), ("5²", None), ("(3", None), ("3)", None),
        ("A1", None), ("", None), ("$", None), ("2024-01-02", None), ("①", None),
    ],
)  # fmt: skip
def test_cell(cell, value):
    assert parse_numbers(pl.Series([cell]))[0] == (value and pytest.approx(value))
    long = pl.Series([cell] * (FEW_CELLS + 1))
    assert parse_numbers(long)[0] == parse_numbers(long[:1])[0]


@settings(max_examples=30, deadline=None, derandomize=True)
@given(
    st.lists(st.lists(st.sampled_from(PIECES), max_size=6).map("".join), min_size=60, max_size=60),
    st.sampled_from(".,"),
)
def test_a_long_column_is_read_as_a_short_one_is(cells, decimal):
    short = parse_numbers(pl.Series(cells), decimal, "kg")
    long = parse_numbers(pl.Series(cells + ["x"] * FEW_CELLS), decimal, "kg")
    assert long[: len(cells)].to_list() == short.to_list()


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    values=st.lists(st.decimals(-(10**10), 10**10, places=3), min_size=1, max_size=20),
    places=st.integers(0, 4),
    marks=st.sampled_from([".", ".,", ". ", ".'", ",", ",.", ", ", ",\u00a0"]),
    dress=st.sampled_from(["{}", "${}", "{} €", " {} ", "{}%", "₩{}"]),
    negative=st.sampled_from(["-{}", "−{}", "({})"]),
)
def test_any_style_gives_the_number_back(values, places, marks, dress, negative):
    swap = str.maketrans({".": marks[0], ",": marks[1:]})
    values = [round(value, places) for value in values]
    sizes = [dress.format(f"{abs(value):,f}".translate(swap)).strip() for value in values]
    cells = [negative.format(s) if v < 0 else s for v, s in zip(values, sizes, strict=True)]
    scale = Decimal(100 if "%" in dress else 1)
    wanted = [float(value / scale) for value in values]
    assert parse_numbers(pl.Series(cells), marks[0]).to_list() == pytest.approx(wanted, rel=1e-12)


def column_file(separator, *columns):
    rows = zip(*columns, strict=True)
    lines = [separator.join(f'"{cell}"' for cell in (f"r{n}", *row)) for n, row in enumerate(rows)]
    return "\n".join([separator.join(["name", *"ab"[: len(columns)]]), *lines])


@pytest.mark.parametrize(
    ("separator", "columns", "first"),
    [
        (";", [["1,286", "2,286", "0,435"]], 1.286),
        (";", [["1,286"] * 3000 + ["1,5"]], 1.286),
        (";", [["1.286"] * 3000 + ["1.234.567"]], 1286),
        (";", [["1.286", "2.500", "3.100"], ["1,5", "2,25", "3"]], 1286),
        ("\t", [["1,286", "2,500", "3,100"], ["1.5", "2.25", "3"]], 1286),
        ("\t", [["1,286", "2,500", "3,100"], ["1,5", "2,25", "3"]], 1.286),
        ("\t", [["1,286", "12,500", "3,100", "375", "82", "940"] * 15], 1286),
        (";", [["1.286", "12.500", "3.100", "375", "82", "940"] * 15], 1286),
        ("\t", [["$1,286", "$2,500", "$3,100"]], 1286),
        ("\t", [["1.286", "2.500", "3.100"]], 1.286),
        (",", [["1,286", "2,500", "3,100"]], 1286),
        (",", [["1,286", "2,5", "3,1"]], 1.286),
        (",", [["1.286", "2.500", "3.100"]], 1.286),
        (";", [["1,5", "2.5", "3,5", "4.5"]], 1.5),
        (",", [["70 kg", "81.5 kg", "64kg", "90"]], 70),
    ],
)
def test_style_is_settled_by_the_whole_file(read, separator, columns, first):
    table = read(column_file(separator, *columns))
    assert (table.column("a").kind, table.column("a").missing) == (Kind.NUMBER, 0)
    assert table.numbers("a")[0] == first


@pytest.mark.parametrize(
    ("separator", "cells"),
    [
        (";", ["1,286", "2,500", "3,100"]),
        (";", ["1.286", "2.500", "3.100"]),
        ("\t", ["1.286", "250", "3.100"]),
        (";", ["1,5", "2.5", "3,100"]),
        ("\t", ["1.286", "12.500", "3.100", "-99"] * 15),
    ],
)
def test_what_nothing_settles_is_asked(read, separator, cells):
    with pytest.raises(AmbiguousFile):
        read(column_file(separator, cells))


def test_odd_cells_count_as_missing_and_are_reported(read):
    table = read(
        column_file(",", ["1.5", "2.5", "4.5", "low", "n/a", "", "7.5", "#DIV/0!", "3", "2"])
    )
    assert (table.column("a").missing, table.column("a").mean) == (4, 3.5)
    assert "3 cells are not numbers" in str(table.notices[0])


def test_a_different_unit_is_not_taken_for_the_same(read):
    table = read(column_file(",", ["7 kg", "8 kg", "6.5 kg", "9 kg", "7 kg", "300 ml"]))
    assert table.column("a").missing == 1


def test_numbers_among_many_words_are_set_aside_with_a_reason(read):
    cells = [f"{n}.5" for n in range(30)] + ["too low"] * 15
    table = read(column_file(",", cells))
    assert "too low" in str(table.column("a").set_aside)
    assert with_kind(table, ["a"], Kind.NUMBER).column("a").missing == 15
