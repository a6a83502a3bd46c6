"""Order lines whose amounts are in several currencies, which a column names."""

from dataclasses import dataclass

import numpy as np

from autok_gui.reshape import vocabulary as words
from autok_gui.reshape.glance import Glance
from autok_gui.reshape.options import Keep
from autok_gui.reshape.vocabulary import is_named
from autok_gui.tables.kind import Kind

_FAR_APART = 3  # dollars, euros and pounds are within this of each other; yen and won are not


@dataclass(frozen=True)
class Currencies:
    column: str
    commonest: str
    others: tuple[str, ...]
    far_apart: bool  # so that their sum would mean nothing

    @property
    def rule(self) -> Keep:
        """Blanks stay, since some exports name the currency only on an order's first line."""
        return Keep(self.column, self.others, without=True)


def currency_column(glance: Glance) -> str | None:
    named = (c.name for c in glance.of_kind(Kind.CATEGORY) if is_named(c.name, words.CURRENCY))
    return next((name for name in named if len(glance.table.categories(name)[1]) > 1), None)


def mixed_currencies(glance: Glance, amount: str | None) -> Currencies | None:
    column = currency_column(glance)
    if column is None or amount is None or is_named(amount, words.CONVERTED):
        return None
    codes, labels = glance.table.categories(column)
    codes, sizes = codes[glance.rows], np.abs(glance.numbers(amount))
    counts = np.bincount(codes[(codes >= 0) & (sizes > 0)], minlength=len(labels))
    if np.count_nonzero(counts) < 2:
        return None
    usual = [np.median(sizes[(codes == code) & (sizes > 0)]) for code in np.flatnonzero(counts)]
    commonest = labels[counts.argmax()]
    others = tuple(label for label in labels if label != commonest)
    return Currencies(column, commonest, others, bool(max(usual) > _FAR_APART * min(usual)))
