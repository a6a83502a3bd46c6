"""The files to write."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from autok_gui import project
from autok_gui.atomic import same_file
from autok_gui.notices import UserError, message

TABLE_SUFFIXES = (".csv", ".xlsx", ".parquet")


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("writing").add_argument
    add("--out", type=Path, help="write the labelled table: .csv, .xlsx, .parquet")
    add("--save", type=Path, help="write an .autok project")
    add("--report", type=Path, help="write an .html report")
    add("--name-rows", action="store_true", help="let the report name rows and quote cells")


def check_targets(options: argparse.Namespace) -> None:
    check_target(options.out, TABLE_SUFFIXES, options.file)
    check_target(options.save, (project.SUFFIX,), options.file)
    check_target(options.report, (".html", ".htm"), options.file)


def check_target(target: Path | None, suffixes: Sequence[str], source: Path) -> None:
    if target is None:
        return
    if target.suffix.lower() not in suffixes:
        raise UserError(
            message(
                "wrong_suffix",
                "Cannot write “{name}”. End its name in one of: {suffixes}.",
                name=target.name,
                suffixes=", ".join(suffixes),
            )
        )
    if same_file(target, source):
        raise UserError(
            message(
                "would_replace_source",
                "“{name}” is the table being read. Write the result under another name.",
                name=target.name,
            )
        )
