"""Products are alike when they are in the same baskets."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from autok_gui.meaning.readings.evidence.amounts import amount_columns
from autok_gui.meaning.readings.evidence.glance import Glance, remembered
from autok_gui.meaning.readings.evidence.lines import line_roles
from autok_gui.meaning.readings.evidence.owners import Owner, owners
from autok_gui.meaning.readings.proposal import Unit
from autok_gui.notices import UserError, message
from autok_gui.reshape.keys import keys_of
from autok_gui.reshape.ledger import Ledger
from autok_gui.reshape.measures import named_measures
from autok_gui.reshape.options import Measure, RowsAs, Summary, UnitOptions
from autok_gui.reshape.plan import RollUp

_OFFERED, _ALL_THERE_IS = 0.48, 0.9
_FEWEST_UNASKED = 8  # products


def units(glance: Glance, asked: UnitOptions) -> Iterator[Unit]:
    is_asked = asked.reading == RowsAs.TOGETHER
    per = (asked.per if is_asked else None) or _product(glance, is_asked)
    basket = per and _basket(glance, per, is_asked)
    if per and basket:
        has_buyers = any(each.is_buyer for each in owners(glance))
        is_bare = not (has_buyers or glance.measurements) and all(
            glance.determines(basket, each.name) or glance.determines(per, each.name)
            for each in glance.labels
        )
        score = _ALL_THERE_IS if is_bare else _OFFERED
        yield Unit(score, per, partial(_plan, glance, per, basket, asked), RowsAs.TOGETHER.value)
    elif is_asked:
        raise _no_baskets()


def _product(glance: Glance, is_asked: bool) -> str | None:
    """The finest column of products, by its names and not its codes."""
    things = [e for e in owners(glance) if not e.is_buyer and glance.meaning(e.name).of != "order"]
    named = [
        each.name
        for each in things
        if glance.meaning(each.name).of == "product"
        and glance.distinct(each.name) >= _FEWEST_UNASKED
    ]
    if not named and is_asked:
        named = [each.name for each in things if _basket(glance, each.name, True)]
        if len(named) == 2:  # baskets outnumber products
            return min(named, key=glance.distinct)
    finest = max(named, key=glance.distinct, default=None)
    worded = (
        e.name for e in things if finest and not e.is_coded and glance.are_twins(finest, e.name)
    )
    return next(worded, finest)


def _basket(glance: Glance, per: str, is_asked: bool) -> str | None:
    """An order, or else a customer's day, or on request whatever else holds several products."""

    def doubt(owner: Owner) -> tuple[bool, bool, int]:
        is_order = glance.meaning(owner.name).of == "order"
        return not is_order, not owner.is_buyer, -glance.distinct(owner.name)

    holders = (
        each
        for each in owners(glance)
        if is_asked or not all(doubt(each)[:2])
        if each.name != per and glance.agreement(each.name, per) < 0.8
        if glance.distinct(each.name) >= _FEWEST_UNASKED and not glance.determines(per, each.name)
    )
    found = min(holders, key=doubt, default=None)
    return found.name if found else None


@remembered
def _plan(glance: Glance, per: str, basket: str, asked: UnitOptions) -> RollUp:
    table, is_sale = glance.table, bool(asked.amount or amount_columns(glance, per)[0])
    roles = line_roles(glance, per, asked, is_sale)
    if glance.meaning(basket).of == "order":
        roles = replace(roles, order=basket)
    keys = keys_of(table.cells[per])
    landmarks = Ledger(table, roles, keys).baskets(basket).landmarks()
    if len(landmarks) < 2:
        raise _no_baskets()
    names = (table.text(row, per).strip() for row in np.take(keys.first_rows, landmarks))
    describing = [Measure(Summary.LINES), *[Measure(Summary.TOTAL)] * is_sale]
    wanted = [*describing, *asked.extras, *(Measure(Summary.TOGETHER, basket, n) for n in names)]
    measures = named_measures(table, wanted, roles)
    aside = tuple(name for name, each in measures.items() if each in describing)
    carried = glance.constant_columns(per, (*roles.columns, basket))
    return RollUp(per, roles, measures, carried, describing=aside)


def _no_baskets() -> UserError:
    return UserError(
        message(
            "no_baskets",
            "AutoK found no baskets with several products. It needs a column of products beside "
            "one of orders or customers, or a basket on each line.",
        )
    )
