"""Splitting and merging the groups that were found."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from autok_gui.cli.options.values import within
from autok_gui.methods.options import MOST_GROUPS
from autok_gui.methods.parameters import Whole
from autok_gui.notices import UserError, message
from autok_gui.progress import Progress

if TYPE_CHECKING:
    from autok_gui.analysis.result import Analysis


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("by hand (by group number, in the order given)").add_argument
    number = within(Whole(1, MOST_GROUPS))
    for flag, names, about in (
        ("--split", ("GROUP",), "split this group in two"),
        ("--merge", ("GROUP", "OTHER"), "merge these two groups"),
    ):
        add(
            flag,
            dest="edits",
            action="append",
            nargs=len(names),
            type=number,
            metavar=names,
            help=about,
        )


def apply(options: argparse.Namespace, analysis: Analysis, progress: Progress) -> Analysis:
    from autok_gui.analysis.revising import merge_groups, split_group

    for numbers in options.edits or ():
        label, *others = (_label(analysis, number) for number in numbers)
        if others:
            analysis = merge_groups(analysis, label, others[0], progress)
        else:
            analysis = split_group(analysis, label, progress)
    return analysis


def _label(analysis: Analysis, number: int) -> int:
    if number not in analysis.numbers:
        raise UserError(
            message(
                "unknown_group",
                "There is no group {number}. The groups are {numbers}.",
                number=number,
                numbers=sorted(analysis.numbers),
            )
        )
    return analysis.numbers.index(number)
