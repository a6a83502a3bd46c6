"""Each group's share of an amount, such as sales."""

import re
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.insight.grouped_rows import without_noise
from autok_gui.insight.privacy import is_private
from autok_gui.notices import UserError, message
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Table

_NEGLIGIBLE = 0.01
# Amounts that add up, from the most to the least likely to be what a business asks about.
_AMOUNTS = (
    re.compile(r"\b(?:sales|revenue|turnover)\b|매출|판매 ?(?:금?액)"),
    re.compile(r"\b(?:spend|spent|spending|monetary|purchases)\b|(?:구매|결제|주문) ?금?액|지출"),
    re.compile(r"\b(?:amount|donations?|profit)\b|금액|이익"),
)
_NOT_A_SUM = re.compile(
    r"\b(?:avg|average|mean|median|typical|per|rate|ratio|share|score|index|rank|frequency|growth"
    r"|change|days|hours|minutes|time|since|max|min|last|latest|margin)\b|평균|[율률]|비중|점수|순위"
)


@dataclass(frozen=True, eq=False)
class AmountShares:
    column: str
    totals: Floats  # by label
    shares: Floats  # of the groups' total
    partial: bool  # rows in no group hold enough of it to matter


def amount_columns(table: Table) -> list[str]:
    """The columns that groups can be worth a share of."""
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
    """The column that is named like money. `parts`, such as single months, are passed over."""
    words = {
        name: re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", table.title(name)).lower()
        for name in amount_columns(table)
        if table.column(name).describes and not table.column(name).percent and name not in parts
    }
    for pattern in _AMOUNTS:
        found = [n for n, text in words.items() if pattern.search(text)]
        found = [name for name in found if not _NOT_A_SUM.search(words[name])]
        if found:  # of "purchases" and "one-off purchases", the whole is the larger
            return max(found, key=lambda name: np.nansum(table.numbers(name)))
    return None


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
