"""Which columns the groups are found on."""

from __future__ import annotations

import argparse
from dataclasses import replace
from typing import TYPE_CHECKING

from autok_gui.analysis.settings import Settings
from autok_gui.cli.options.values import column_named, columns_named

if TYPE_CHECKING:
    from autok_gui.tables.table import Table


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("columns").add_argument
    add("--columns", metavar="A,B", help="cluster on exactly these; quote a name with a comma")
    add("--compare-with", metavar="COLUMN", help="known groups; never clustered on")
    add("--keep-codes", action="store_true", help="read -99, 999 and the like as real values")
    add(
        "--missing",
        nargs=2,
        action="append",
        default=[],
        metavar=("A,B", "CODES"),
        help='in these columns exactly these numbers mean "no value", as in "98 99"',
    )


def edited(options: argparse.Namespace, table: Table) -> Table:
    """The table with its columns read as the options say."""
    from autok_gui.tables.columns import edits

    if options.keep_codes:
        table = edits.without_missing_codes(table)
    for listed, codes in options.missing:
        names = columns_named(table, listed) or ()
        table = edits.with_missing_codes(table, dict.fromkeys(names, edits.typed_codes(codes)))
    return table


def apply(options: argparse.Namespace, table: Table, settings: Settings) -> Settings:
    known = None if options.compare_with is None else column_named(table, options.compare_with)
    prepare = replace(settings.prepare, columns=columns_named(table, options.columns))
    return replace(settings, prepare=prepare, compare_with=known)
