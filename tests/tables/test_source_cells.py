"""An export is the user's table: every cell comes back as it was, whatever AutoK made of it."""

import csv
import datetime
import io
import os
import random
import subprocess
import sys
from dataclasses import replace
from typing import NamedTuple

import polars as pl
import pyreadstat
import pytest
from python_calamine import CalamineWorkbook

from autok_gui.atomic import clear_drafts
from autok_gui.cli.main import main
from autok_gui.progress import Progress
from autok_gui.project.archive import open_project
from autok_gui.tables.kind import Kind
from autok_gui.tables.write.writer import write_table

SUFFIXES = (".csv", ".tsv", ".xlsx", ".parquet", ".sav")
ROWS = 36


class Cell(NamedTuple):
    text: str
    value: object = None  # what a typed format may hold in its place


def number(form, low, high, digits=0, scale=1):
    def make(draw, _):
        value = round(draw.uniform(low, high), digits)
        return Cell(form.format(value), value * scale)

    return make


def day(form, first=1, last=360):
    def make(draw, _):
        date = datetime.date(2025, 1, 1) + datetime.timedelta(draw.randint(first, last))
        return Cell(date.strftime(form), date)

    return make


def one_of(*texts):
    return lambda draw, _: Cell(draw.choice(texts))


def mostly(usual, other):
    return lambda draw, row: (other if row % 7 == 3 else usual)(draw, row)


def each_row(form):
    return lambda draw, row: Cell(form.format(row, draw.randrange(10**19)))


MEASURE = number("{:.2f}", -50, 900, 2)
COLUMNS = (
    number("${:,.2f}", 5, 9000, 2),
    number("{:.1f}%", 0, 99, 1, 0.01),
    mostly(number("{:.0f} kg", 40, 120), one_of("")),
    mostly(number("${:.2f}", 5, 90, 2), one_of("€7.50")),
    mostly(number("{:.0f}%", 5, 90, 0, 0.01), one_of("30", "45")),
    mostly(MEASURE, one_of("", "n/a", "unknown", "-")),
    mostly(MEASURE, one_of("<0.01", "54.1*", "8.2K", "=1+1")),
    mostly(number("{:.0f}", 1, 5), lambda *_: Cell("-99", -99)),
    day("%d/%m/%Y", 59, 89),  # all in March
    day("%d.%m.%Y", 59, 89),
    day("%m/%d/%Y", 1, 10),  # could be either way round
    day("%d %b %Y"),
    day("%d %b", 59, 89),
    mostly(day("%Y-%m-%d"), day("%d/%m/%Y")),
    mostly(day("%Y-%m-%d"), one_of("pending", "")),
    each_row("{:05}"),
    each_row("{1:019}"),
    each_row("+8210555{:05}"),
    each_row("{}/20"),
    each_row("1:{:02}:07"),
    each_row("{}A"),
    one_of("120/80", "135/90", "118/76", "142/95", "127/82"),
    one_of("Agree", "Disagree", "Strongly agree", "Don't know", ""),
    one_of("NA", "None", "a, b", 'say "no"', "two\nlines", "@home", "서울", "_x0041_", "\x1b[2J"),
)


def random_table(seed):
    draw = random.Random(seed)
    makers = [
        lambda _, row: Cell("" if row % 6 else f"Firm {row // 6}"),  # names that are carried down
        each_row("Person {}"),
        MEASURE,
        MEASURE,
        *draw.sample(COLUMNS, 12),
    ]
    return {f"v{at}": [make(draw, row) for row in range(ROWS)] for at, make in enumerate(makers)}


def as_csv(columns):
    text = io.StringIO()
    rows = zip(*([cell.text for cell in cells] for cells in columns.values()), strict=True)
    csv.writer(text).writerows([columns, *rows])
    return text.getvalue()


def cells_in(path):
    """By column, as another program reads them."""
    if path.suffix == ".parquet":
        return pl.read_parquet(path).to_dict(as_series=False)
    if path.suffix == ".sav":
        values, about = pyreadstat.read_sav(path, user_missing=True, output_format="dict")
        labels = about.variable_value_labels
        return {name: [labels.get(name, {}).get(v, v) for v in values[name]] for name in values}
    if path.suffix == ".xlsx":
        sheet = CalamineWorkbook.from_path(path).get_sheet_by_index(0, load_merged_cells=False)
        rows = sheet.to_python()
    else:
        with path.open(encoding="utf-8-sig", newline="") as file:
            written = csv.reader(file, delimiter="," if path.suffix == ".csv" else "\t")
            rows = [[cell.removeprefix("'") for cell in row] for row in written]
    return {name: cells for name, *cells in zip(*rows, strict=True)}


def is_same(found, cell):
    if found is None or isinstance(found, str):
        return (found or "") == cell.text
    if isinstance(found, datetime.date):
        return found == cell.value
    if cell.value is None:
        return f"{found:g}" == cell.text
    return not isinstance(cell.value, datetime.date) and found == pytest.approx(cell.value)


def check(table, columns, folder):
    for suffix in SUFFIXES:
        path = folder / f"out{suffix}"
        write_table(table, pl.DataFrame({"Cluster": ["1"] * ROWS}), path, Progress())
        found = cells_in(path)
        assert list(found) == [*columns, "Cluster"]
        for name, cells in columns.items():
            pairs = zip(found[name], cells, strict=True)
            assert [pair for pair in pairs if not is_same(*pair)] == [], suffix


@pytest.mark.parametrize("seed", range(6))
def test_every_cell_comes_back(read, tmp_path, seed):
    columns = random_table(seed)
    table = read(as_csv(columns))
    assert table.text(1, "v0") == "Firm 0"
    check(table, columns, tmp_path)


@pytest.mark.parametrize("kind", [Kind.NUMBER, Kind.DATE, Kind.CATEGORY])
def test_every_cell_comes_back_after_a_wrong_guess(read, tmp_path, kind):
    draw = random.Random(0)
    columns = {f"v{at}": [make(draw, n) for n in range(ROWS)] for at, make in enumerate(COLUMNS)}
    table = read(as_csv(columns))
    # What follows a cell's first digits passes for its unit.
    units = {name: table.text(0, name).lstrip("0123456789 ") for name in table.cells.columns}
    guessed = (replace(column, kind=kind, unit=units[column.name]) for column in table.columns)
    check(replace(table, columns=tuple(guessed), parsed={}), columns, tmp_path)


def test_every_cell_comes_back_from_a_project(tmp_path):
    columns, source, project = random_table(9), tmp_path / "in.csv", tmp_path / "saved.autok"
    source.write_text(as_csv(columns), "utf-8", newline="")
    fit = ["--per", "row", "--method", "kmeans", "--k", "2"]
    assert main(["cluster", str(source), *fit, "--save", str(project)]) == 0
    check(open_project(project, Progress()).units.records, columns, tmp_path)


def test_dates_of_one_month_are_exported_as_dates(read, tmp_path):
    table = read("day,x\n" + "".join(f"{n + 1:02}/03/2025,{n * 7 % 11}.5\n" for n in range(20)))
    table = replace(table, columns=(replace(table.columns[0], kind=Kind.DATE), table.columns[1]))
    for path in (tmp_path / "out.xlsx", tmp_path / "out.parquet"):
        write_table(table, pl.DataFrame({"Cluster": ["1"] * 20}), path, Progress())
        assert cells_in(path)["day"][0] == datetime.date(2025, 3, 1)


KILLED = """
import os, pathlib, sys, polars, pyreadstat, xlsxwriter
from autok_gui.progress import Progress
from autok_gui.tables.options import ReadOptions
from autok_gui.tables.read.reader import read_pasted
from autok_gui.tables.write.writer import write_table
write_sav = pyreadstat.write_sav
pyreadstat.write_sav = lambda *given, **more: (write_sav(*given, **more), os._exit(9))
xlsxwriter.Workbook.close = lambda book: os._exit(9)
table = read_pasted("who,x\\n" + "Ann,1\\nBo,2\\n" * 9, ReadOptions(), Progress())
write_table(table, polars.DataFrame({"Cluster": ["1"] * 18}), pathlib.Path(sys.argv[1]), Progress())
"""


@pytest.mark.parametrize("suffix", [".xlsx", ".sav"])
def test_a_killed_export_leaves_nothing_in_the_temporary_folder(tmp_path, suffix):
    temporary, chosen = tmp_path / "temporary", tmp_path / "chosen"
    temporary.mkdir()
    chosen.mkdir()
    environment = os.environ | dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(temporary))
    done = subprocess.run([sys.executable, "-c", KILLED, chosen / f"out{suffix}"], env=environment)
    assert done.returncode == 9
    assert not list(temporary.iterdir())
    clear_drafts(chosen)
    assert not list(chosen.iterdir())
