"""Use the frozen app as a user would, to find what freezing left out."""

import csv
import json
import random
import shutil
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from builder.tools import ROOT, BuildError, Toolchain, run, step

# The file to open, and the test input that it is a copy of. Each has 60 rows in 3 groups.
TABLES = {
    "한글 자료.csv": "tables/inputs/cp949_korean.csv",
    "western.csv": "tables/inputs/cp1252_semicolon.csv",
    "table.tsv": "tables/inputs/inch_marks.tsv",
    "table.txt": "tables/inputs/dates.csv",
    "table.xlsx": "tables/inputs/cell_formats.xlsx",
    "table.xlsm": "tables/inputs/formulas_cached.xlsx",
    "table.xls": "tables/inputs/old_excel.xls",
    "table.ods": "tables/inputs/decimal_comma.ods",
    "table.parquet": "tables/inputs/typed.parquet",
    "table.sav": "installers/inputs/shops.sav",
    "table.zsav": "installers/inputs/shops.zsav",
    "table.dta": "installers/inputs/shops.dta",
    "table.sas7bdat": "installers/inputs/shops.sas7bdat",
    "table.por": "installers/inputs/shops.por",
    "table.xpt": "installers/inputs/shops.xpt",
}
INPUTS = ROOT / "tests"
SAMPLES = ROOT / "resources" / "samples"
EXPORTS = (".csv", ".txt", ".tsv", ".xlsx", ".parquet", ".sav")
METHODS = (
    *("auto", "kmeans", "mixture", "latent-class", "spectral", "hdbscan"),
    *("dbscan", "hierarchical", "affinity", "even"),
)
# Enough that the last three methods run in a child process.
ROWS = 12_000
_CENTRES = ((3, 0), (0, 3), (6, 3), (3, 6))
_TIMEOUT_SECONDS = 900


@dataclass(frozen=True)
class _App:
    toolchain: Toolchain
    programs: Path
    folder: Path

    def start(self, name: str, *arguments: str) -> str:
        program = self.programs / f"{name}{self.toolchain.python.suffix}"
        command = [*self.toolchain.launcher, program, *arguments]
        return run(command, self.toolchain.environment, self.folder, _TIMEOUT_SECONDS)

    def cluster(self, *arguments: str) -> Any:
        return json.loads(self.start("autok-cli", "cluster", *arguments, "--json"))


def try_everything(toolchain: Toolchain, programs: Path, folder: Path) -> None:
    app = _App(toolchain, programs, folder)
    _write_blobs(folder / "blobs.csv")
    for trial in (_formats, _exports, _methods, _report_and_project, _jobs, _window):
        trial(app)
        step(f"  {trial.__name__.replace('_', ' ').strip()}: passed")


def _formats(app: _App) -> None:
    for name, source in TABLES.items():
        shutil.copy(INPUTS / source, app.folder / name)
        found = app.cluster(name)
        _expect(f"rows and groups in {name}", (found["rows"], found["k"]), (60, 3))


def _exports(app: _App) -> None:
    for name in (f"결과{suffix}" for suffix in EXPORTS):
        app.cluster("한글 자료.csv", "--out", name)
        columns = {column["name"] for column in app.cluster(name)["columns"]}
        _expect(f"columns missing from {name}", {"매출", "Cluster"} - columns, set())


def _methods(app: _App) -> None:
    for method in METHODS:
        found = app.cluster("blobs.csv", "--method", method, "--compare-with", "blob")
        _expect(f"groups found by {method}", found["k"], len(_CENTRES))
        _expect(f"that {method} agrees with the truth", found["scores"]["ari"] > 0.9, True)


def _report_and_project(app: _App) -> None:
    app.cluster(
        "blobs.csv", "--out", "first.csv", "--save", "저장.autok", "--report", "보고서.html"
    )
    report = (app.folder / "보고서.html").read_text(encoding="utf-8")
    _expect("that the report has its charts", "<svg" in report, True)
    app.start("autok-cli", "assign", "저장.autok", "blobs.csv", "--out", "again.csv")
    first, again = (_labels(app.folder / name) for name in ("first.csv", "again.csv"))
    _expect("rows assigned as before", sum(map(str.__eq__, first, again)), ROWS)


def _jobs(app: _App) -> None:
    """The word lists, the slides' template, and the libraries that only pictures load."""
    for name in ("order_lines.csv", "survey.csv"):
        shutil.copy(SAMPLES / name, app.folder)
    outputs = (
        "--report",
        "발표.pptx",
        "--out",
        "고객.xlsx",
        "--sheet-per-group",
        "--note",
        "1",
        "메모",
    )
    pictures = ("--map", "지도.png", "--view", "neighbours", "--heat-map", "열.pdf")
    found = app.cluster("order_lines.csv", "--language", "ko", *outputs, *pictures)
    _expect("that order lines are rolled up", found["unit"]["count"] < found["rows"], True)
    with zipfile.ZipFile(app.folder / "발표.pptx") as slides:
        _expect("that the slides have charts", "ppt/charts/" in "".join(slides.namelist()), True)
    for name, start in (("지도.png", b"\x89PNG"), ("열.pdf", b"%PDF")):
        _expect(f"the start of {name}", (app.folder / name).read_bytes()[:4], start)
    kinds = {column["kind"] for column in app.cluster("survey.csv")["columns"]}
    _expect("that worded answers are ordered", "ordered" in kinds, True)


def _window(app: _App) -> None:
    try:
        app.start("autok", "--self-test", "창")
    except BuildError as error:
        # A windowed program has nowhere to print, so the reason is in its log.
        logs = (log.read_text(encoding="utf-8") for log in app.folder.glob("창/*.log"))
        raise BuildError("".join([str(error), *logs])) from None
    written = {path.suffix for path in (app.folder / "창").iterdir() if path.stat().st_size}
    _expect(
        "files missing after the window's self-test",
        {".pdf", ".png", ".pptx", ".svg"} - written,
        set(),
    )


def _write_blobs(target: Path) -> None:
    spread = random.Random(0)
    with target.open("w", encoding="utf-8") as file:
        print("x,y,blob", file=file)
        for row in range(ROWS):
            blob = row % len(_CENTRES)
            x, y = (spread.gauss(middle, 0.35) for middle in _CENTRES[blob])
            print(f"{x:.4f},{y:.4f},{'ABCD'[blob]}", file=file)


def _labels(export: Path) -> list[str]:
    with export.open(encoding="utf-8-sig", newline="") as file:
        return [row["Cluster"] for row in csv.DictReader(file)]


def _expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        raise BuildError(f"The frozen app is wrong about {what}: {found!r}, not {wanted!r}.")
