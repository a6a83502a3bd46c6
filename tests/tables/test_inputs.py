"""Files saved the way people save them; expected.json says what each must give."""

import csv
import json
from pathlib import Path

import numpy as np
import openpyxl
import polars as pl
import pytest

from autok_gui.notices import UserError
from autok_gui.progress import Progress
from autok_gui.tables.options import AmbiguousFile
from autok_gui.tables.write.writer import write_table

INPUTS = Path(__file__).parent / "inputs"
EXPECTED = json.loads((INPUTS / "expected.json").read_text("utf-8"))
OPENING = [name for name, case in EXPECTED.items() if case["outcome"] == "opens"]


def opened(read, name):
    return read(INPUTS / name, encoding=EXPECTED[name].get("encoding"))


@pytest.mark.parametrize("name", OPENING)
def test_file_gives_its_rows_and_measurements(read, name):
    table, case = opened(read, name), EXPECTED[name]
    measured = {key: total for key, total in case["column_sums"].items() if key != "floors"}
    assert table.row_count == case["rows"]
    assert list(table.default_columns()) == case.get("used", list(measured))
    for column, total in measured.items():
        assert np.nansum(table.numbers(column)) == pytest.approx(total, rel=1e-5)


@pytest.mark.parametrize("name", OPENING)
def test_exports_keep_the_cells(read, tmp_path, name):
    table, case = opened(read, name), EXPECTED[name]
    added = pl.DataFrame({"Cluster": ["1"] * table.row_count})
    for suffix in (".csv", ".xlsx"):
        write_table(table, added, tmp_path / f"out{suffix}", Progress())
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file, delimiter=table.options.separator or ","))
    for column, cells in case.get("verbatim", {}).items():
        wanted = ["'" + cell if cell[0] in "=+-@" else cell for cell in cells]
        assert [row[column] for row in rows[:3]] == wanted
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert not any(cell.data_type == "f" for row in sheet for cell in row)
    columns = {cells[0]: cells[1:] for cells in sheet.iter_cols(values_only=True)}
    if case.get("may_export_as_typed"):  # such as <0.01, which must read the same again
        again = read(tmp_path / "out.xlsx")
        for column in case["column_sums"]:
            np.testing.assert_allclose(again.numbers(column), table.numbers(column))
        return
    for column, total in case["column_sums"].items():
        numbers = [cell for cell in columns[column] if isinstance(cell, int | float)]
        assert sum(numbers) == pytest.approx(total, rel=1e-5)


def test_ambiguous_file_offers_both_readings(read):
    with pytest.raises(AmbiguousFile, match="2,145") as raised:
        read(INPUTS / "ambiguous_comma.txt")
    thousands, decimals = raised.value.readings
    assert (thousands.examples[0], decimals.examples[0]) == (("2,145", 2145), ("2,145", 2.145))
    table = read(INPUTS / "ambiguous_comma.txt", decimal=decimals.options.decimal)
    assert table.numbers("visits").sum() == pytest.approx(298.176)


def test_header_alone_is_refused(read):
    with pytest.raises(UserError, match="no rows"):
        read(INPUTS / "header_only.csv")


def test_another_encoding_can_be_chosen(read):
    assert read(INPUTS / "cp1250_semicolon.csv", encoding="cp1250").columns[0].name == "Pobočka"
