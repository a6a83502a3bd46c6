"""The command line's options, and the settings that they stand for."""

import argparse
import math
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import NoReturn

from autok_gui import __version__
from autok_gui.analysis.settings import Choice, Settings
from autok_gui.features.options import PrepareOptions, Scale
from autok_gui.i18n import LANGUAGES
from autok_gui.methods.options import MOST_GROUPS, FitOptions, Linkage, Method, Start
from autok_gui.tables.options import ReadOptions

_SWEEPING = (Method.KMEANS, Method.HIERARCHICAL)
_ONLY_FOR = {
    **dict.fromkeys(("k", "k_min", "k_max", "alpha"), _SWEEPING),
    **dict.fromkeys(("start", "restarts", "max_iterations"), (Method.KMEANS,)),
    **dict.fromkeys(("eps", "min_points"), (Method.DBSCAN,)),
    **dict.fromkeys(("preference", "damping"), (Method.AFFINITY,)),
    "linkage": (Method.HIERARCHICAL,),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See “{self.prog} --help”.\n")


def parse(arguments: list[str] | None) -> argparse.Namespace:
    parser = _Parser(prog="autok-cli", description="Find the groups in a table.")
    parser.add_argument("--version", action="version", version=f"AutoK {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)

    cluster = commands.add_parser("cluster", help="find the groups in a table")
    _add_reading(cluster)
    cluster.add_argument("--out", type=Path, help="write the labelled table: .csv, .xlsx, .parquet")
    cluster.add_argument("--save", type=Path, help="write an .autok project")
    cluster.add_argument("--report", type=Path, help="write an .html report")
    _add_preparing(cluster)
    _add_fitting(cluster)

    assign = commands.add_parser("assign", help="sort new rows into a project's groups")
    assign.add_argument("project", type=Path, help="an .autok project")
    _add_reading(assign)
    assign.add_argument("--out", type=Path, required=True, help="write the labelled table")
    assign.add_argument(
        "--map",
        nargs=2,
        action="append",
        default=[],
        metavar=("OLD", "NEW"),
        help="the file's column NEW stands for the project's column OLD",
    )

    options = parser.parse_args(arguments)
    if options.command == "cluster":
        _refuse_clashes(cluster, options)
    return options


def read_options(options: argparse.Namespace) -> ReadOptions:
    return ReadOptions(
        sheet=options.sheet,
        encoding=options.encoding,
        separator="\t" if options.separator == "tab" else options.separator,
        decimal=options.decimal,
        first_row=options.first_row and options.first_row - 1,
        header_rows=options.header_rows,
    )


def settings(options: argparse.Namespace, columns: tuple[str, ...] | None) -> Settings:
    given = {
        field.name: value
        for field in fields(FitOptions)
        if (value := getattr(options, field.name)) is not None
    }
    # An end of the range that was not given makes way for the values that were.
    wanted = [k for k in (options.k, options.k_min, options.k_max) if k is not None]
    given.setdefault("k_max", max([FitOptions.k_max, *wanted]))
    prepare = PrepareOptions(
        columns,
        options.scale,
        fill_blanks=not options.drop_blanks,
        tame_skew=not options.keep_skew,
        set_aside_extremes=not options.keep_extremes,
    )
    choice = Choice(options.alpha, options.k)
    return Settings(prepare, FitOptions(**given), choice, options.compare_with)


def _add_reading(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a CSV, TSV, TXT, XLSX, XLS, ODS or Parquet table")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--language", choices=LANGUAGES, default="en", help="for all wording")
    add = parser.add_argument_group("reading (found out unless given)").add_argument
    add("--sheet", help="the workbook's sheet")
    add("--encoding", help="such as utf-8, cp949 or cp1250")
    add("--separator", choices=(",", ";", "|", "tab"), metavar=",|;|||tab")
    add("--decimal", choices=(".", ","), metavar=".|,", help="the decimal mark")
    add("--first-row", type=_whole(1), help="the row where the table starts, from 1")
    add("--header-rows", type=_whole(0), help="how many rows hold the column names")


def _add_preparing(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("preparing").add_argument
    add("--columns", metavar="A,B", help="cluster on exactly these; quote a name with a comma")
    add("--compare-with", metavar="COLUMN", help="known groups; never clustered on")
    add("--scale", type=Scale, choices=list(Scale), default=Scale.AUTO)
    add("--drop-blanks", action="store_true", help="leave rows with blanks out, not filled")
    add("--keep-skew", action="store_true", help="do not transform skewed columns")
    add("--keep-extremes", action="store_true", help="fit extreme rows like any other")


def _add_fitting(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("fitting").add_argument
    group_count = _whole(2, MOST_GROUPS)
    add("--method", type=Method, choices=list(Method), default=Method.KMEANS)
    add("--seed", type=_whole(0, 2**31 - 1), help="default 0")
    add("--k-min", type=group_count, help="fewest groups to try; default 2")
    add("--k-max", type=group_count, help="most groups to try; default 20")
    add("--alpha", type=_alpha, metavar="auto|NUMBER", help="0 to 1; higher gives more groups")
    add("--k", type=group_count, help="exactly this many groups")
    add("--start", type=Start, choices=list(Start), help="how k-means starts; default grow")
    add("--restarts", type=_whole(1, 1000), help="for k-means++ and random starts; default 10")
    add("--max-iterations", type=_whole(1, 10_000), help="default 300")
    add("--linkage", type=Linkage, choices=list(Linkage), help="hierarchical; default ward")
    add("--eps", type=_real("a number above 0", lambda x: x > 0), help="DBSCAN's reach")
    add("--min-points", type=_whole(1), help="DBSCAN's rows within reach of a core row")
    add("--preference", type=_real("a number", math.isfinite), help="higher gives more groups")
    add("--damping", type=_real("from 0.5 to below 1", lambda x: 0.5 <= x < 1), help="affinity")


def _refuse_clashes(parser: argparse.ArgumentParser, options: argparse.Namespace) -> None:
    for name, methods in _ONLY_FOR.items():
        if getattr(options, name) is not None and options.method not in methods:
            parser.error(f"--{name.replace('_', '-')} needs --method {' or '.join(methods)}")
    if options.restarts and options.start in (None, Start.GROW):
        parser.error("--restarts needs --start random or k-means++")
    if options.k and not (options.k_min or 2) <= options.k <= (options.k_max or MOST_GROUPS):
        parser.error(f"--k {options.k} lies outside --k-min to --k-max")


def _whole(least: int, most: float = math.inf) -> Callable[[str], int]:
    span = f"of {least} or more" if math.isinf(most) else f"from {least} to {most}"
    real = _real(f"a whole number {span}", lambda x: x.is_integer() and least <= x <= most)
    return lambda text: int(real(text))


def _real(wanted: str, fits: Callable[[float], bool]) -> Callable[[str], float]:
    def convert(text: str) -> float:
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        if not (math.isfinite(value) and fits(value)):
            raise argparse.ArgumentTypeError(f"“{text}” is not {wanted}")
        return value

    return convert


def _alpha(text: str) -> float | None:
    return None if text == "auto" else _real("“auto” or from 0 to 1", lambda x: 0 <= x <= 1)(text)
