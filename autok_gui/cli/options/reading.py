"""How the file is read."""

from __future__ import annotations

import argparse
import re
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from autok_gui.cli.options.values import with_hint, within
from autok_gui.methods.parameters import Whole
from autok_gui.notices import UserError, message
from autok_gui.progress import Progress
from autok_gui.tables.formats import READ_SUFFIXES
from autok_gui.tables.options import AddedFile, AmbiguousFile, ReadOptions

if TYPE_CHECKING:
    from autok_gui.tables.table import Table

_LAST_ROW = 100_000_000


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help=f"a table: {' '.join(READ_SUFFIXES)}")
    parser.add_argument("more", type=Path, nargs="*", metavar="file", help="more rows, to stack")
    add = parser.add_argument_group("reading (found out unless given)").add_argument
    add("--sheet", help="read only this sheet of a workbook")
    add(
        "--join",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="add the columns of another table",
    )
    add(
        "--join-on",
        nargs=2,
        action="append",
        dest="join",
        metavar=("COLUMN", "ITS_COLUMN"),
        help="the key of the --join before it; repeat it for a key of several columns",
    )
    add("--encoding", help="such as utf-8, cp949 or cp1250")
    add("--separator", choices=(",", ";", "|", "tab"), metavar=",|;|||tab")
    add("--decimal", choices=(".", ","), metavar=".|,", help="the decimal mark")
    add(
        "--first-row",
        type=within(Whole(1, _LAST_ROW)),
        help="the row where the table starts, from 1",
    )
    add(
        "--header-rows",
        type=within(Whole(0, _LAST_ROW)),
        help="how many rows hold the column names",
    )
    add("--leave-out", type=_rows, default=(), metavar="ROWS", help="rows of the file: 2,50-54")
    add("--put-back", type=_rows, default=(), metavar="ROWS", help="rows that are data after all")
    add("--skip-hidden-rows", action="store_true", help="leave out a workbook's hidden rows")
    add(
        "--no-fill-down",
        action="store_true",
        help="do not carry a name that is written once to the rows under it",
    )


def read_options(options: argparse.Namespace) -> ReadOptions:
    return ReadOptions(
        sheet=options.sheet,
        encoding=options.encoding,
        separator="\t" if options.separator == "tab" else options.separator,
        decimal=options.decimal,
        first_row=options.first_row and options.first_row - 1,
        header_rows=options.header_rows,
        leave_out=options.leave_out,
        put_back=options.put_back,
        skip_hidden_rows=options.skip_hidden_rows,
        fill_down=not options.no_fill_down,
    )


def arguments_for(options: ReadOptions) -> list[str]:
    """Those that leave out the same rows."""
    runs = (list(run) for _, run in groupby(enumerate(options.leave_out), lambda p: p[1] - p[0]))
    spans = (dict.fromkeys((str(run[0][1] + 1), str(run[-1][1] + 1))) for run in runs)
    return ["--leave-out", ",".join(map("-".join, spans))]


def _rows(text: str) -> tuple[int, ...]:
    rows: set[int] = set()
    for span in text.split(","):
        found = re.fullmatch(r"([0-9]{1,7})(?:-([0-9]{1,7}))?", span.strip())
        if not found or not 0 < int(found[1]) <= int(found[2] or found[1]):
            raise argparse.ArgumentTypeError(
                f"“{span}” is not a row such as 2, or rows such as 50-54"
            )
        rows.update(range(int(found[1]) - 1, int(found[2] or found[1])))
    return tuple(sorted(rows))


def sources(options: argparse.Namespace) -> list[Path]:
    return [options.file, *options.more, *(each.path for each in _added(options))]


def _added(options: argparse.Namespace) -> list[AddedFile]:
    added: list[AddedFile] = []
    for each in options.join:
        if isinstance(each, Path):
            added.append(AddedFile(each))
        elif added:
            last = added.pop()
            added.append(AddedFile(last.path, (*last.key, each[0]), (*last.own_key, each[1])))
        else:
            raise UserError(message("key_without_join", "Put --join FILE before --join-on."))
    return added


def read(options: argparse.Namespace, like: Table | None = None) -> Table:
    """`like` is the table of the project that these are new rows for."""
    from autok_gui.reshape.combining.files import read_files

    paths = [options.file, *options.more]
    try:
        return read_files(paths, read_options(options), Progress(), _added(options), like)
    except AmbiguousFile as error:
        raise with_hint(error, "--decimal . | --decimal ,") from None
    except UserError as error:
        is_about_key = error.message.code == "no_key"
        raise (with_hint(error, "--join-on COLUMN ITS_COLUMN") if is_about_key else error) from None
