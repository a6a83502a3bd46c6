"""How the columns are made ready."""

from __future__ import annotations

import argparse
from dataclasses import replace
from typing import TYPE_CHECKING

from autok_gui.analysis.settings import Settings
from autok_gui.cli.options.values import column_named
from autok_gui.features.options import Scale

if TYPE_CHECKING:
    from autok_gui.tables.table import Table


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("preparing").add_argument
    add("--scale", type=Scale, choices=list(Scale), default=Scale.AUTO)
    add("--drop-blanks", action="store_true", help="leave rows with blanks out, not filled")
    add("--keep-skew", action="store_true", help="do not transform skewed columns")
    add("--keep-extremes", action="store_true", help="fit extreme rows like any other")
    add("--equal-columns", action="store_true", help="count repeated and idle columns in full")
    add("--relative-answers", action="store_true", help="take ratings from each person's average")
    add("--weight", metavar="COLUMN", help="survey weight, for shares and profiles")


def apply(options: argparse.Namespace, table: Table, settings: Settings) -> Settings:
    prepare = replace(
        settings.prepare,
        scale=options.scale,
        fill_blanks=not options.drop_blanks,
        tame_skew=not options.keep_skew,
        set_aside_extremes=not options.keep_extremes,
        weigh_columns=not options.equal_columns,
        relative_answers=options.relative_answers,
        weight=None if options.weight is None else column_named(table, options.weight),
    )
    return replace(settings, prepare=prepare)
