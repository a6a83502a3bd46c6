"""Order lines: each customer becomes one dot, with the measures of RFM analysis."""

from collections.abc import Iterator
from functools import partial

from autok_gui.meaning.readings.evidence.amounts import amount_columns, is_catalogued
from autok_gui.meaning.readings.evidence.glance import Glance
from autok_gui.meaning.readings.evidence.lines import is_panel, line_roles, order_column
from autok_gui.meaning.readings.evidence.owners import Owner, likely_owners, roll_up
from autok_gui.meaning.readings.proposal import Unit, weigh
from autok_gui.reshape.options import Measure, Summary, UnitOptions
from autok_gui.reshape.plan import RollUp
from autok_gui.tables.meaning import Role

_MOST_OF_A_LINE = 8  # measurements; a table with more describes things, not purchases
_MOST_OF_A_SALE = 3  # measurements: a quantity, a price and a total
_TRADED_WITH = ("", "product", "company", "person")


def units(glance: Glance, asked: UnitOptions) -> Iterator[Unit]:
    for owner in likely_owners(glance, asked.per):
        amount = asked.amount or amount_columns(glance, owner.name)[0]
        if amount and (asked.amount or owner.is_buyer or _are_purchases(glance, owner)):
            score = owner.scored(_score(glance, owner, amount))
            yield Unit(score, owner.name, partial(_plan, glance, owner, asked))


def _score(glance: Glance, owner: Owner, amount: str) -> float:
    may_trade = not owner.is_buyer and glance.meaning(owner.name).of in _TRADED_WITH
    order = order_column(glance, owner.name, owner.date) if may_trade else None
    return weigh(
        0.28,
        (0.2, owner.is_dated),
        (0.33, owner.is_buyer),
        (0.15, owner.is_buyer and not owner.is_dated and glance.repeats(owner.name, 3)),
        (0.16, may_trade and owner.is_identifier and glance.repeats(owner.name)),
        (0.1, may_trade and owner.is_coded),
        (0.1, order and (owner.holds_orders or owner.is_coded)),
        (0.2, may_trade and owner.is_dated and is_catalogued(glance, owner.name, amount)),
        (-0.1, not owner.is_buyer and not glance.meaning(amount).is_money),
    )


def _are_purchases(glance: Glance, owner: Owner) -> bool:
    """A list of people or a table of countries by year also has dates and amounts."""
    own = glance.varying(owner.name)
    if len(own) > _MOST_OF_A_LINE or any(each.meaning.role is Role.PAY for each in own):
        return False
    if len(own) > _MOST_OF_A_SALE and is_panel(glance, owner.name, owner.date):
        return False
    return owner.is_dated or any(each.meaning.of == "order" for each in glance.columns)


def _plan(glance: Glance, owner: Owner, asked: UnitOptions) -> RollUp:
    roles = line_roles(glance, owner.name, asked, is_sale=True)
    recency = [Summary.RECENCY] if roles.date else []
    count = Summary.ORDERS if roles.date or roles.order else Summary.LINES
    used = list(map(Measure, [*recency, count, Summary.TOTAL]))
    # The typical amount only restates the total and the count.
    return roll_up(glance, owner.name, roles, asked, used, [Measure(Summary.TYPICAL)])
