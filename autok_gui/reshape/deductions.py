"""Find the discounts and refunds that are still to be taken off a line's amount."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from autok_gui.arrays import Floats
from autok_gui.reshape import vocabulary as words
from autok_gui.reshape.glance import Glance
from autok_gui.reshape.line_amounts import is_price, unevenness
from autok_gui.reshape.plan import Deduction, DeductionForm, LineRoles
from autok_gui.reshape.vocabulary import is_named
from autok_gui.tables.columns.numbers import currency_signs
from autok_gui.tables.kind import Kind

_USUAL_RATES = 21  # 0 to 100 in steps of 5
_MOSTLY = 0.8


def find_deductions(glance: Glance, roles: LineRoles) -> tuple[Deduction, ...]:
    assert roles.amount
    count = glance.numbers(roles.quantity) if roles.quantity else np.ones(len(glance.rows))
    amounts = np.abs(glance.numbers(roles.amount) * (count if roles.priced else 1))
    found = [*_candidates(glance, roles, amounts)]
    due = [each for each in found if not _is_off(glance, roles, each, amounts, np.abs(count))]
    # One discount or refund is often written twice: as a rate, or in parts and in total.
    chosen: list[Deduction] = []
    for is_refund in (False, True):
        own = [each for each in due if each.is_refund == is_refund]
        sums = [each for each in own if each.form == "amount"]
        chosen += [e for e in sums if is_named(e.column, words.TOTAL)][:1] or sums or own[:1]
    return tuple(replace(e, of_whole_order=_is_repeated(glance, roles, e)) for e in chosen)


def _candidates(glance: Glance, roles: LineRoles, amounts: Floats) -> Iterator[Deduction]:
    for column in glance.of_kind(Kind.NUMBER):
        name, is_refund = column.name, is_named(column.name, words.REFUND)
        if name in roles.columns or not (is_refund or is_named(name, words.DISCOUNT)):
            continue
        values = np.abs(np.nan_to_num(glance.numbers(name)))
        is_flag = np.isin(values, (0, 1)).all() and not is_named(name, words.QUANTITY)
        if is_flag or is_price(name) or is_named(name, words.NO_SUM):
            continue
        if form := _form(glance, roles, name, values, amounts):
            yield Deduction(name, form, is_refund)


def _form(
    glance: Glance, roles: LineRoles, name: str, values: Floats, amounts: Floats
) -> DeductionForm | None:
    column, given = glance.table.column(name), values > 0
    if is_named(name, words.QUANTITY):
        return "quantity" if roles.quantity else None
    if column.percent or values.max() <= 1:
        return "rate"
    is_money = is_named(name, f"{words.AMOUNT}|{words.MONEY}|{words.REFUND}")
    is_money |= bool(currency_signs(glance.table.cells[name].gather(glance.rows[given][:200])))
    if values.max() <= 100 and ("%" in name or is_named(name, words.RATE)):
        return "percent"
    if is_money or values.max() > 100:
        return "amount"
    is_stepped = len(np.unique(values)) <= _USUAL_RATES and not (values * 2 % 1).any()
    return "percent" if is_stepped or (values > amounts).mean() > 0.02 else "amount"


def _is_off(
    glance: Glance, roles: LineRoles, taken: Deduction, amounts: Floats, count: Floats
) -> bool:
    """Whether the amount is what was left after it. Other columns tell, or else the name."""
    assert roles.amount
    values = np.abs(np.nan_to_num(glance.numbers(taken.column)))
    given = (values > 0) & (amounts > 0)
    if not given.any():
        return True
    for name in (c.name for c in glance.measurements if c.name not in roles.columns):
        is_sum = is_named(name, words.AMOUNT) and not is_named(name, words.NOT_PAID)
        if is_price(name) or is_sum:
            full = np.abs(glance.numbers(name)) * (count if is_price(name) else 1)
            left = full - taken.of(full, values, count)
            before, after = unevenness(amounts, full), unevenness(amounts, left)
            if min(before, after) < max(before, after) / 2 - 1e-3:
                return after < before
            for is_off, expected in ((True, left), (False, full)):
                if np.isclose(amounts, expected, rtol=1e-3)[given].mean() > _MOSTLY:
                    return is_off
    if roles.priced or is_named(roles.amount, words.GROSS):
        return False
    if taken.is_refund:
        return is_named(roles.amount, words.NET)
    # A list price recurs on lines without a discount, and a rate is a round share of it.
    prices = (amounts / count).round(2)
    if taken.form == "amount":
        shares = 100 * values[given] / amounts[given]
        if np.isclose(shares, shares.round(), atol=0.05).mean() > _MOSTLY:
            return False
    is_listed = np.isin(prices[given], prices[~given]).mean() > _MOSTLY
    return not is_listed or is_named(roles.amount, words.NET)


def _is_repeated(glance: Glance, roles: LineRoles, taken: Deduction) -> bool:
    """Whether an order's one discount or refund is written on each of its lines."""
    if not roles.order or taken.form != "amount":
        return False
    values = np.nan_to_num(glance.numbers(taken.column))
    orders = glance.codes(roles.order) + 1
    lines, sums = np.bincount(orders)[orders], np.bincount(orders, values)[orders]
    telling = (lines > 1) & (values != 0) & (orders > 0)
    return bool(telling.any() and np.isclose(sums, lines * values)[telling].mean() > 0.95)
