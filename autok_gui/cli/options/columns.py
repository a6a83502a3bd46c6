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


def apply(options: argparse.Namespace, table: Table, settings: Settings) -> Settings:
    known = None if options.compare_with is None else column_named(table, options.compare_with)
    prepare = replace(settings.prepare, columns=columns_named(table, options.columns))
    return replace(settings, prepare=prepare, compare_with=known)
