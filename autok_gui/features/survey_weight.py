"""The column that says how many people each row stands for. It sizes and describes the groups."""

from collections.abc import Iterator

import numpy as np

from autok_gui.arrays import Floats
from autok_gui.notices import Message, UserError, counted, message
from autok_gui.tables.kind import ANSWERS, Kind
from autok_gui.tables.meaning import Role
from autok_gui.tables.table import Column, Table


def row_weights(table: Table, name: str | None) -> Floats | None:
    """Each row's weight, with 0 for a blank; None when rows count alike."""
    return None if name is None else np.nan_to_num(table.numbers(name))


def may_be_weighted(table: Table) -> bool:
    """Whether the table looks like a survey, or has a column that looks like a weight."""
    return any(column.kind in ANSWERS or _looks_like_weight(column) for column in table.columns)


def check_weight(table: Table, name: str) -> None:
    column = next((column for column in table.columns if column.name == name), None)
    weights = table.numbers(name) if column and column.kind is Kind.NUMBER else np.zeros(1)
    if (weights < 0).any() or not (weights > 0).any():
        raise UserError(
            message(
                "bad_weight",
                "“{column}” cannot be the survey weight. Choose a column of this table that holds "
                "numbers, none of them negative and some above 0.",
                column=name,
            )
        )


def about_weight(table: Table, name: str | None) -> Iterator[Message]:
    if name is None:
        if offered := next(filter(_looks_like_weight, table.columns), None):
            yield message(
                "weight_offered",
                "“{column}” looks like a survey weight. Shares and profiles do not use it yet.",
                column=offered.name,
            )
        return
    yield message(
        "survey_weighted",
        "Shares, profiles and tests are weighted by “{column}”. Counts of rows and the search for "
        "the groups are not.",
        column=table.title(name),
    )
    if blanks := int(np.isnan(table.numbers(name)).sum()):
        yield counted(
            "weight_missing",
            "{n} row has no weight, so it counts in no share or profile.",
            "{n} rows have no weight, so they count in no share or profile.",
            blanks,
        )


def _looks_like_weight(column: Column) -> bool:
    return column.meaning.role is Role.SURVEY_WEIGHT
