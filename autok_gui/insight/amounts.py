"""Each group's share of an amount, such as sales."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.insight.grouped_rows import without_noise
from autok_gui.insight.privacy import is_private
from autok_gui.notices import UserError, message
from autok_gui.tables.kind import Kind
from autok_gui.tables.meaning import Role
from autok_gui.tables.table import Column, Table

_NEGLIGIBLE = 0.01


@dataclass(frozen=True, eq=False)
class AmountShares:
    column: str
    totals: Floats  # by label
    shares: Floats  # of the groups' total
    partial: bool  # rows in no group hold enough of it to matter


def amount_columns(table: Table) -> list[str]:
    """The columns that the groups can share out."""
    return [
        column.name
        for column in table.columns
        if column.kind is Kind.NUMBER and not is_private(table, column.name)
    ]


def check_amount(table: Table, name: str) -> None:
    if name not in amount_columns(table) or not np.nansum(table.numbers(name)) > 0:
        raise UserError(
            message(
                "bad_amount",
                "The groups cannot be worth a share of “{column}”. Choose a column of amounts "
                "that is not hidden and adds up to more than 0.",
                column=name,
            )
        )


def likely_amount(table: Table, parts: Collection[str] = ()) -> str | None:
    """Sales, or else spending, or else any sum. `parts`, such as months, are passed over."""
    columns = (table.column(name) for name in amount_columns(table) if name not in parts)
    found = [c for c in columns if c.meaning.role is Role.AMOUNT and c.describes and not c.percent]

    def rank(column: Column) -> tuple[bool, bool, bool, float]:
        # Of "purchases" and "one-off purchases", the whole is the larger.
        names, total = column.meaning.names, float(np.nansum(table.numbers(column.name)))
        return not names("not_actual"), names("sales"), names("spend"), total

    return max(found, key=rank).name if found else None


def share_out(
    table: Table, name: str, labels: Ints, k: int, weights: Floats | None
) -> AmountShares | None:
    """None if the amounts do not add up to more than 0. Refunds and losses count against them."""
    amounts = np.nan_to_num(table.numbers(name)) * (1 if weights is None else weights)
    sums = np.bincount(np.where(labels >= 0, labels, k), amounts, k + 1).astype(float)
    totals = without_noise(sums[:k], float(np.abs(amounts).mean()))
    if not (whole := without_noise(totals.sum(), float(np.abs(totals).sum()))) > 0:
        return None
    return AmountShares(name, totals, totals / whole, bool(abs(sums[k]) > _NEGLIGIBLE * whole))
