"""Use the frozen app as a user would, to find what freezing left out."""

import random
import shutil
from pathlib import Path

from builder.app import App, expect
from builder.smoke_jobs import JOBS
from builder.tools import ROOT, BuildError, Toolchain, step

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
EXPORTS = (".csv", ".txt", ".tsv", ".xlsx", ".parquet", ".sav")
METHODS = (
    *("auto", "kmeans", "mixture", "latent-class", "spectral", "hdbscan"),
    *("dbscan", "hierarchical", "affinity", "even"),
)
# Enough that the last three methods run in a child process.
ROWS = 12_000
_CENTRES = ((3, 0), (0, 3), (6, 3), (3, 6))


def try_everything(toolchain: Toolchain, programs: Path, folder: Path) -> None:
    app = App(toolchain, programs, folder)
    _write_blobs(folder / "blobs.csv")
    for trial in (_formats, _exports, _methods, _report_and_project, *JOBS, _window):
        trial(app)
        step(f"  {trial.__name__.replace('_', ' ').strip()}: passed")


def _formats(app: App) -> None:
    for name, source in TABLES.items():
        shutil.copy(INPUTS / source, app.folder / name)
        found = app.cluster(name)
        expect(f"rows and groups in {name}", (found["rows"], found["k"]), (60, 3))


def _exports(app: App) -> None:
    for name in (f"결과{suffix}" for suffix in EXPORTS):
        app.cluster("한글 자료.csv", "--out", name)
        columns = {column["name"] for column in app.cluster(name)["columns"]}
        expect(f"columns missing from {name}", {"매출", "Cluster"} - columns, set())


def _methods(app: App) -> None:
    for method in METHODS:
        found = app.cluster("blobs.csv", "--method", method, "--compare-with", "blob")
        expect(f"groups found by {method}", found["k"], len(_CENTRES))
        expect(f"that {method} agrees with the truth", found["scores"]["ari"] > 0.9, True)


def _report_and_project(app: App) -> None:
    app.cluster(
        "blobs.csv", "--out", "first.csv", "--save", "저장.autok", "--report", "보고서.html"
    )
    report = (app.folder / "보고서.html").read_text(encoding="utf-8")
    expect("that the report has its charts", "<svg" in report, True)
    app.start("autok-cli", "assign", "저장.autok", "blobs.csv", "--out", "again.csv")
    first, again = (app.labels(name) for name in ("first.csv", "again.csv"))
    expect("rows assigned as before", sum(map(str.__eq__, first, again)), ROWS)


def _window(app: App) -> None:
    try:
        app.start("autok", "--self-test", "창")
    except BuildError as error:
        # A windowed program has nowhere to print, so the reason is in its log.
        logs = (log.read_text(encoding="utf-8") for log in app.folder.glob("창/*.log"))
        raise BuildError("".join([str(error), *logs])) from None
    written = {path.suffix for path in (app.folder / "창").iterdir() if path.stat().st_size}
    expect(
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
