"""A family of products that are bought together, in words."""

from collections.abc import Iterator

import numpy as np

from autok_gui.arrays import Ints
from autok_gui.notices import Message, counted, message
from autok_gui.reshape.ledger import Ledger
from autok_gui.reshape.nouns import noun_of_units
from autok_gui.reshape.options import Summary
from autok_gui.reshape.plan import RollUp
from autok_gui.tables.table import Table

_FEW_BASKETS = 10
_BEST_KNOWN = 6


def about_baskets(ledger: Ledger, step: RollUp) -> Iterator[Message]:
    column = step.measures[step.likenesses[0]].column
    baskets, noun = ledger.baskets(column), noun_of_units(ledger.records, step)
    named = (column, step.roles.date) if step.roles.date else (column,)
    yield message(
        "rolled_up.baskets",
        "{units} were compared by what they are bought with, in {baskets} baskets. Lines with the "
        "same {columns} are one basket.",
        units=noun.count(ledger.keys.count),
        baskets=baskets.count,
        columns=tuple(f"“{ledger.records.title(name)}”" for name in named),
    )
    if rare := int(np.count_nonzero(baskets.shared < _FEW_BASKETS)):
        yield counted(
            "few_baskets",
            "{units} shares fewer than {fewest} baskets with others, so its group is largely "
            "chance.",
            "{units} share fewer than {fewest} baskets with others, so their groups are largely "
            "chance.",
            rare,
            units=noun.count(rare),
            fewest=_FEW_BASKETS,
        )


def best_known(products: Table, step: RollUp, labels: Ints, k: int) -> list[list[str]]:
    """By label, the products that are bought most often."""
    lines = next(name for name, each in step.measures.items() if each.summary is Summary.LINES)
    ranked = np.argsort(-products.numbers(lines), kind="stable")
    members = (ranked[labels[ranked] == label][:_BEST_KNOWN] for label in range(k))
    return [[products.row_name(row) for row in rows] for rows in members]
