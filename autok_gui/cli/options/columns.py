"""Which columns the groups are found on."""

from __future__ import annotations

import argparse
import csv
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from autok_gui.analysis.settings import Settings
from autok_gui.cli.options.values import column_named, columns_named
from autok_gui.notices import UserError, message
from autok_gui.tables.kind import Kind

if TYPE_CHECKING:
    from autok_gui.tables.table import Table


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("columns").add_argument
    add("--columns", metavar="A,B", help="cluster on exactly these; quote a name with a comma")
    add("--compare-with", metavar="COLUMN", help="known groups; never clustered on")
    kinds = "|".join(Kind)
    pairs: dict[str, Any] = {"nargs": 2, "action": "append", "default": []}
    add("--kind", **pairs, metavar=("A,B", "KIND"), help=f"read these columns as {kinds}")
    add(
        "--order",
        **pairs,
        metavar=("COLUMN", "LOW,...,HIGH"),
        help="order its answers, and those of the questions that share them",
    )
    add("--rename", **pairs, metavar=("COLUMN", "TITLE"), help="what to call it in the results")
    add("--set-aside", metavar="A,B", help="let these neither find nor describe the groups")
    add("--day-first", choices=("yes", "no"), help="whether 01/03/2025 is 1 March, where open")
    add("--keep-codes", action="store_true", help="read -99, 999 and the like as real values")
    add(
        "--missing",
        **pairs,
        metavar=("A,B", "CODES"),
        help='in these columns these mean "no value": numbers as in "98 99", or answers as in '
        '"Refused,Not sure"',
    )


def edited(options: argparse.Namespace, table: Table) -> Table:
    """The table with its columns read as the options say."""
    from autok_gui.tables.columns import edits

    if options.day_first:
        table = edits.with_day_first(table, options.day_first == "yes")
    if options.keep_codes:
        table = edits.without_missing_codes(table)
    for listed, codes in options.missing:
        coded = columns_named(table, listed) or ()
        table = _with_missing(table, coded, codes)
    for listed, kind in options.kind:
        table = edits.with_kind(table, columns_named(table, listed) or (), _kind_named(kind))
    for name, listed in options.order:
        names = edits.sharing_a_scale(table, column_named(table, name))
        table = edits.with_order(
            table, names, _answers_named(listed, edits.answers_in(table, names))
        )
    for name, title in options.rename:
        table = edits.with_title(table, column_named(table, name), title)
    return edits.with_describing(table, columns_named(table, options.set_aside) or (), False)


def _with_missing(table: Table, names: Sequence[str], listed: str) -> Table:
    from autok_gui.tables.columns import edits

    try:
        return edits.with_missing_codes(table, dict.fromkeys(names, edits.typed_codes(listed)))
    except UserError:
        if any(table.column(name).kind not in (Kind.CATEGORY, Kind.ORDERED) for name in names):
            raise
    answers = _answers_named(listed, edits.answers_in(table, names))
    return edits.with_missing_answers(table, names, answers)


def _kind_named(text: str) -> Kind:
    if text not in list(Kind):
        raise UserError(
            message(
                "unknown_kind",
                "“{kind}” is no kind of column. Choose from: {kinds}.",
                kind=text,
                kinds=", ".join(Kind),
            )
        )
    return Kind(text)


def _answers_named(listed: str, answers: list[str]) -> list[str]:
    from autok_gui.tables.columns.vocabulary import answer_key

    spelt = {answer_key(answer): answer for answer in answers}
    typed = next(csv.reader([listed], skipinitialspace=True), [])
    if unknown := [answer for answer in typed if answer_key(answer) not in spelt]:
        raise UserError(
            message(
                "unknown_answer",
                "Nobody answered “{answer}”. Choose from: {answers}.",
                answer=unknown[0],
                answers=", ".join(f'"{answer}"' for answer in answers),
            )
        )
    return list(dict.fromkeys(spelt[answer_key(answer)] for answer in typed))


def apply(options: argparse.Namespace, table: Table, settings: Settings) -> Settings:
    known = None if options.compare_with is None else column_named(table, options.compare_with)
    prepare = replace(settings.prepare, columns=columns_named(table, options.columns))
    return replace(settings, prepare=prepare, compare_with=known)
