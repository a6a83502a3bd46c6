"""Order lines whose amounts are in several currencies, which a column names."""

import re
from dataclasses import dataclass

import numpy as np

from autok_gui.reshape import vocabulary as words
from autok_gui.reshape.glance import Glance
from autok_gui.reshape.options import Keep
from autok_gui.reshape.vocabulary import is_named
from autok_gui.tables.kind import Kind

_FAR_APART = 3  # dollars, euros and pounds are within this of each other; yen and won are not
_ENOUGH_LINES, _FAR_APART_FOR_FEW = 20, 50


@dataclass(frozen=True)
class Currencies:
    column: str
    commonest: str
    far_off: tuple[str, ...]  # so unlike it in size that their sum would mean nothing

    @property
    def rule(self) -> Keep:
        """Blanks stay, since some exports name the currency only on an order's first line."""
        return Keep(self.column, self.far_off, without=True)


def currency_column(glance: Glance) -> str | None:
    for column in glance.of_kind(Kind.CATEGORY):
        if is_named(column.name, words.CURRENCY):
            _, labels = glance.table.categories(column.name)
            if sum(bool(re.search(words.A_CURRENCY, each.lower())) for each in labels) > 1:
                return column.name
    return None


def mixed_currencies(glance: Glance, amount: str | None) -> Currencies | None:
    column = currency_column(glance)
    if column is None or amount is None or is_named(amount, words.CONVERTED):
        return None
    codes, labels = glance.table.categories(column)
    codes, sizes = codes[glance.rows], np.abs(glance.numbers(amount))
    counts = np.bincount(codes[(codes >= 0) & (sizes > 0)], minlength=len(labels))
    if np.count_nonzero(counts) < 2:
        return None
    usual = {c: np.median(sizes[(codes == c) & (sizes > 0)]) for c in np.flatnonzero(counts)}
    commonest = counts.argmax()
    far_off = (
        labels[code]
        for code, size in usual.items()
        if abs(np.log(size / usual[commonest]))
        > np.log(_FAR_APART if counts[code] >= _ENOUGH_LINES else _FAR_APART_FOR_FEW)
    )
    return Currencies(column, labels[commonest], tuple(far_off))
