"""What the groups are measured by."""

from __future__ import annotations

import argparse
from dataclasses import replace
from typing import TYPE_CHECKING

from autok_gui.analysis.settings import Settings
from autok_gui.cli.options.values import column_named
from autok_gui.notices import UserError, message

if TYPE_CHECKING:
    from autok_gui.reshape.units import Units
    from autok_gui.tables.table import Table


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("measuring the groups").add_argument
    add(
        "--outcome",
        metavar="COLUMN",
        help="give its rate or mean, and never group on it; or `none`",
    )
    add("--worth", metavar="COLUMN", help="give each group's share of this amount, or of `none`")


def apply(options: argparse.Namespace, units: Units, settings: Settings) -> Settings:
    if options.outcome is not None:
        settings = settings.with_outcome(_outcome(units, options.outcome))
    if options.worth is not None:
        settings = replace(settings, amount=_amount(units.table, options.worth))
    return settings


def _amount(table: Table, asked: str) -> str:
    from autok_gui.insight.amounts import check_amount

    if asked == "none" and asked not in table.cells.columns:
        return ""
    name = column_named(table, asked)
    check_amount(table, name)
    return name


def _outcome(units: Units, asked: str) -> str:
    from autok_gui.analysis.describing.findings import outcome_columns, unit_column_for

    in_lines = asked in units.records.cells.columns
    if asked == "none" and not in_lines:
        return ""
    name = unit_column_for(units, asked) if in_lines else column_named(units.listed, asked)
    if name not in outcome_columns(units):
        raise UserError(
            message(
                "bad_outcome",
                "“{column}” cannot be the outcome. Choose a column of numbers, of yes and no, or "
                "of a few answers.",
                column=asked,
            )
        )
    return name
