"""Find what each order line is worth."""

from itertools import permutations

import numpy as np

from autok_gui.arrays import Floats
from autok_gui.reshape import vocabulary as words
from autok_gui.reshape.currencies import currency_column
from autok_gui.reshape.glance import Glance
from autok_gui.reshape.keys import distinct_values
from autok_gui.reshape.nouns import names_buyer
from autok_gui.reshape.readings import are_readings
from autok_gui.reshape.vocabulary import is_named
from autok_gui.tables.columns.numbers import currency_signs
from autok_gui.tables.kind import Kind

_LINES_COMPARED = 5_000
_FEW_UNPAID = 0.01  # of the lines
_RECURRING = 3  # lines for each
_MOST_RETURNS = 0.6  # of the lines
_BEFORE_TAX = 0.75  # of what is paid, at the least
_MOST_UNNAMED = 6  # measurements; a wider table is of readings, and a long tail there is no price
_LONG_TAIL = 1.08  # mean over median; a log-normal with σ = 0.4 has this, and a normal has 1


def amount_columns(glance: Glance, per: str) -> tuple[str | None, str | None, bool]:
    """The amount, the quantity, and whether the amount is the price of one."""
    table, payment = glance.table, payment_column(glance)
    numbers = [
        column.name
        for column in glance.measurements
        if column.name != per and not column.percent and not is_named(column.name, words.NOT_PAID)
        if not is_named(column.name, words.CLOCK) and column.name != payment
    ]
    varying = [name for name in numbers if not glance.determines(per, name)]
    product = _product_among(glance, numbers) if len(numbers) <= _MOST_UNNAMED else None
    if not product and are_readings(glance, per, varying):
        return None, None, False
    quantity = next((name for name in numbers if is_named(name, words.QUANTITY)), None)
    others = [name for name in varying if name != quantity]
    price = next((name for name in numbers if is_price(name) and name != quantity), None)
    if totals := [n for n in others if is_named(n, words.AMOUNT) and not is_price(n)]:
        converted = currency_column(glance) is not None

        def merit(name: str) -> tuple[bool, bool]:
            return converted and is_named(name, words.CONVERTED), is_named(name, words.PAID)

        return max(totals, key=merit), quantity, False
    if product:
        return *product, False
    if price:
        return price, quantity, True
    money = [
        name
        for name in others
        if is_named(name, words.MONEY)
        or currency_signs(table.cells[name].gather(glance.rows[:200]))
    ]
    if not varying and (fixed := _fixed_amounts(glance, per, numbers)):
        return max(fixed, key=lambda name: is_named(name, words.PAID)), None, False
    if not money and len(glance.measurements) <= _MOST_UNNAMED:
        money = [name for name in others if _has_long_tail(glance.numbers(name))]
    amount = max(money, key=glance.distinct, default=None)
    return (amount, quantity, False) if amount else (quantity, None, False)


def _fixed_amounts(glance: Glance, per: str, names: list[str]) -> list[str]:
    """A monthly gift or subscription is the same on all of a person's lines, but some stop."""
    if not (names_buyer(per) and glance.of_kind(Kind.DATE) and glance.repeats(per, _RECURRING)):
        return []
    not_paid = f"{words.PERSONAL}|{words.SO_FAR}|{words.OWED}"
    named = (n for n in names if is_named(n, words.AMOUNT) and not is_named(n, not_paid))
    return list(named)


def payment_column(glance: Glance) -> str | None:
    """What has been paid so far: often nothing, and in all no more than another column sold."""

    def amounts(name: str) -> Floats:
        return np.nan_to_num(glance.numbers(name))

    numbers = (column.name for column in glance.of_kind(Kind.NUMBER))
    received = [name for name in numbers if is_named(name, words.RECEIVED)]
    paid = next((name for name in received if (amounts(name) == 0).mean() > _FEW_UNPAID), None)
    if paid is None:
        return None
    names = [column.name for column in glance.measurements if column.name not in received]
    count = next((amounts(name) for name in names if is_named(name, words.QUANTITY)), 1)
    sold = (
        (amounts(name) * (count if is_price(name) else 1)).sum()
        for name in names
        if is_named(name, f"{words.AMOUNT}|{words.MONEY}|{words.PRICE}")
        if not is_named(name, f"{words.NOT_PAID}|{words.OWED}")
    )
    return paid if max(sold, default=0) > _BEFORE_TAX * amounts(paid).sum() else None


def are_outgoing(glance: Glance, amount: str, quantity: str | None) -> bool:
    """A bank or a warehouse writes what goes out with a minus. Returns are never so many."""
    signs = np.nan_to_num([glance.numbers(name) for name in (amount, quantity) if name])
    return bool((signs < 0).any(axis=0).mean() > _MOST_RETURNS)


def is_price(name: str) -> bool:
    is_total = is_named(name, r"\btotal\b|총|합계")
    return is_named(name, words.PRICE) and not is_total


def _product_among(glance: Glance, names: list[str]) -> tuple[str, str] | None:
    """A total and its quantity, known by total = quantity × price."""
    values = {name: glance.numbers(name)[:500] for name in names}
    for total, quantity, price in permutations(names, 3):
        product = values[quantity] * values[price]
        is_count = glance.distinct(quantity) <= glance.distinct(price)
        if is_count and np.isclose(values[total], product, rtol=0.01).mean() > 0.9:
            return total, quantity
    return None


def _has_long_tail(values: Floats) -> bool:
    known = values[np.isfinite(values)]
    is_positive = len(known) > 0 and (known > 0).mean() > 0.8
    return bool(is_positive and known.mean() > _LONG_TAIL * np.median(known))


def is_order_total(glance: Glance, order: str, amount: str, quantity: str | None) -> bool:
    """The same on all of an order's lines, and not because its items cost the same."""
    if not glance.determines(order, amount):
        return False
    table, head = glance.table, slice(_LINES_COMPARED)
    amounts, orders = table.numbers(amount)[head], distinct_values(table.cells[order][head]).codes
    filled = (amounts > 0) & (orders >= 0)
    amounts, orders = amounts[filled], orders[filled]
    lines = np.bincount(orders)[orders]
    if not (lines > 1).any():
        return False
    counts = table.numbers(quantity)[head][filled] if quantity else 1
    for name in (each.name for each in glance.measurements if each.name != amount):
        if is_price(name) or is_named(name, words.ITEM_COST):
            own = np.nan_to_num(counts * table.numbers(name)[head][filled])
            summed = np.bincount(orders, own)[orders].astype(float)
            return unevenness(amounts, summed) < unevenness(amounts, own)
    grows = np.ptp(lines) and np.ptp(amounts) and np.corrcoef(np.log([lines, amounts]))[0, 1] > 0.2
    counts_differ = quantity is not None and not glance.determines(order, quantity)
    return bool(grows or counts_differ or is_named(amount, words.OF_WHOLE_ORDER))


def unevenness(amounts: Floats, prices: Floats) -> float:
    """0 where the two differ by one factor, as with a discount or a tax."""
    known = (amounts > 0) & (prices > 0)
    ratios = np.log(amounts[known] / prices[known])
    return float(np.abs(ratios - np.median(ratios)).mean()) if len(ratios) else np.inf
