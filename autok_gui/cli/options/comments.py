"""The text model that comments are read with, and the comments that may be quoted."""

from __future__ import annotations

import argparse
import os
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from autok_gui.cli.options.values import within
from autok_gui.methods.parameters import Whole
from autok_gui.notices import UserError, message
from autok_gui.progress import Progress

if TYPE_CHECKING:
    from autok_gui.analysis.result import Analysis

_ROWS_LISTED = 5


def add_options(parser: argparse.ArgumentParser, with_quotes: bool = True) -> None:
    add = parser.add_argument_group("comments").add_argument
    add("--text-model", metavar="FOLDER|none", help="read comments with this model, or with none")
    if with_quotes:
        add(
            "--quote",
            type=within(Whole(1, 2**31 - 1)),
            nargs="+",
            action="extend",
            default=[],
            metavar="ROW",
            help="let the results quote the comments in these data rows",
        )


def choose_model(options: argparse.Namespace) -> None:
    if options.text_model is not None:
        from autok_gui.embedding.model import find_model

        os.environ["AUTOK_TEXT_MODEL"] = options.text_model
        find_model()  # a wrong folder is refused before the table is read


def apply(options: argparse.Namespace, analysis: Analysis) -> Analysis:
    from autok_gui.analysis.quotes import comment_of, with_quote

    settings = analysis.settings
    for number in options.quote:
        rows = analysis.units.unit_of_row
        is_row = number <= analysis.units.records.row_count
        row = (number - 1 if rows is None else int(rows[number - 1])) if is_row else -1
        if row < 0 or analysis.clustering.labels[row] < 0 or not comment_of(analysis, row):
            raise UserError(
                message(
                    "nothing_to_quote",
                    "Row {row} has no comment that belongs to a group. Choose another to quote.",
                    row=number,
                )
            )
        settings = with_quote(settings, comment_of(analysis, row))
    return replace(analysis, settings=settings) if options.quote else analysis


def facts(analysis: Analysis) -> dict[str, Any]:
    """Typical comments are given by their rows, since only picked ones may be printed."""
    import numpy as np

    from autok_gui.analysis.quotes import quotes, typical_comments
    from autok_gui.analysis.theme_names import mentions_in

    recipe = analysis.features.recipe
    if not recipe.is_text:
        return {"themes": None}
    found, picked = mentions_in(analysis.clustering, recipe.columns), quotes(analysis)
    units = analysis.units.spread_labels(np.arange(analysis.table.row_count), -1)

    def about(label: int) -> dict[str, Any]:
        typical = [*typical_comments(analysis, label, Progress()).values()][:_ROWS_LISTED]
        return {
            "number": analysis.numbers[label],
            "phrases": [{"text": each.phrase, "share": each.share} for each in found[label]],
            "typical_rows": [int((units == row).argmax()) + 1 for row in typical],
            "quotes": picked[label],
        }

    model = recipe.texts[recipe.columns[0]].model_name or None
    groups = [about(group.label) for group in analysis.groups_in_order]
    return {"themes": {"model": model, "groups": groups}}
