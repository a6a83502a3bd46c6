"""Find what each order line is worth."""

from dataclasses import replace
from itertools import permutations

import numpy as np

from autok_gui import lexicon
from autok_gui.arrays import Floats
from autok_gui.meaning.readings.evidence.glance import Glance, remembered
from autok_gui.reshape.keys import distinct_values
from autok_gui.tables.kind import Kind
from autok_gui.tables.meaning import BUYERS, Role
from autok_gui.tables.table import Column

_LINES_COMPARED = 5_000
_FEW_UNPAID = 0.01  # of the lines
_RECURRING = 3  # lines for each
_MOST_RETURNS = 0.6  # of the lines
_BEFORE_TAX = 0.75  # of what is paid, at the least
_MOST_UNNAMED = 6  # measurements; a wider table is of readings, and a long tail there is no price
_LONG_TAIL = 1.08  # mean over median; a log-normal with σ = 0.4 has this, and a normal has 1
_SHORTER_LIST = 0.6
_MOST_STEPS = 12  # values of a counter or a rating
_OF_A_SALE = (Role.AMOUNT, Role.PRICE, Role.MONEY, Role.QUANTITY, Role.MEASUREMENT)


@remembered
def amount_columns(glance: Glance, per: str) -> tuple[str | None, str | None, bool]:
    """The amount, the quantity, and whether the amount is the price of one."""
    numbers = [c for c in _of_sales(glance) if c.name not in (per, payment_column(glance))]
    varying = [c for c in numbers if not glance.determines(per, c.name)]

    def having(role: Role, among: list[Column]) -> list[str]:
        return [each.name for each in among if each.meaning.role is role]

    def merit(name: str) -> tuple[bool, ...]:
        is_converted = glance.meaning(name).names("converted") and bool(currency_column(glance))
        return is_converted, glance.meaning(name).names("final"), glance.meaning(name).names("net")

    quantity = next(iter(having(Role.QUANTITY, numbers)), None)
    if totals := having(Role.AMOUNT, varying):
        return max(totals, key=merit), quantity, False
    if product := len(numbers) <= _MOST_UNNAMED and _product_among(glance, numbers):
        return *product, False
    money = having(Role.MONEY, varying)
    rates = [c.name for c in numbers if quantity and not money and c.meaning.names("unit_rate")]
    if prices := having(Role.PRICE, numbers) or rates:
        price = min(prices, key=lambda n: glance.meaning(n).names("list_price"))
        return price, quantity, is_price_of_one(glance, price, quantity)
    if not varying and glance.meaning(per).of in BUYERS and glance.repeats(per, _RECURRING):
        # A monthly gift or subscription is the same on all of a person's lines, but some stop.
        fixed = [
            n
            for n in having(Role.AMOUNT, numbers)
            if not glance.meaning(n).names("so_far", "total")
        ]
        return max(fixed, key=merit, default=None) if glance.dates else None, None, False
    if not money and len(glance.measurements) <= _MOST_UNNAMED and not are_readings(glance, per):
        unnamed = (
            c for c in varying if not c.meaning.names("measure", "duration", "grade", "quantity")
        )
        money = [each.name for each in unnamed if _has_long_tail(glance.numbers(each.name))]
    amount = max(money, key=glance.distinct, default=None)
    if amount and not glance.meaning(amount).is_money and is_catalogued(glance, per, amount):
        counts = (c.name for c in varying if not c.meaning.concepts and _is_count(glance, c.name))
        return amount, quantity or next(counts, None), True
    return (amount, quantity, False) if amount else (quantity, None, False)


def is_price_of_one(glance: Glance, price: str, quantity: str | None) -> bool:
    """Some exports call a line's total its price. Dividing it then leaves a short price list."""
    prices, counts = (np.abs(glance.numbers(name)) for name in (price, quantity or price))
    known = (prices > 0) & (counts > 0)
    each = np.unique((prices[known] / counts[known]).round(4))
    return not quantity or len(each) >= _SHORTER_LIST * len(np.unique(prices[known]))


def is_catalogued(glance: Glance, per: str, amount: str) -> bool:
    """Whether another column lists what was bought, which keeps its price."""
    labels = (c.name for c in glance.labels if c.name != per and glance.repeats(c.name, 5))
    return not glance.determines(per, amount) and any(glance.determines(n, amount) for n in labels)


def are_readings(glance: Glance, per: str) -> bool:
    """A patient's visits and a sample's replicates repeat an id by date, as order lines do."""
    own = [each.meaning for each in glance.varying(per)]
    if any(each.is_money or each.role is Role.QUANTITY for each in own):
        return False
    is_tested = glance.meaning(per).names("patient", "student", "sample", "monitored", "player")
    graded = sum(glance.distinct(each.name) > _MOST_STEPS for each in glance.varying(per))
    return any(each.names("reading") for each in own) or (is_tested and graded > 1)


@remembered
def payment_column(glance: Glance) -> str | None:
    """What has been paid so far: often nothing, and in all no more than another column sold."""

    def amounts(name: str) -> Floats:
        return np.nan_to_num(glance.numbers(name))

    received = [c.name for c in glance.of_kind(Kind.NUMBER) if c.meaning.names("received")]
    paid = next((name for name in received if (amounts(name) == 0).mean() > _FEW_UNPAID), None)
    if paid is None:
        return None
    others = [c for c in _of_sales(glance) if c.name not in received]
    count = next((amounts(c.name) for c in others if c.meaning.role is Role.QUANTITY), 1)
    sold = (
        (amounts(c.name) * (count if c.meaning.role is Role.PRICE else 1)).sum()
        for c in others
        if c.meaning.is_money and not c.meaning.names("owed")
    )
    return paid if max(sold, default=0) > _BEFORE_TAX * amounts(paid).sum() else None


@remembered
def currency_column(glance: Glance) -> str | None:
    """One that names more than one currency."""
    for column in glance.of_kind(Kind.CATEGORY):
        labels = glance.table.categories(column.name)[1] if column.meaning.names("currency") else ()
        if sum(len(each) <= 3 or lexicon.says(each, "currency_name") for each in labels) > 1:
            return column.name
    return None


def are_outgoing(glance: Glance, amount: str, quantity: str | None) -> bool:
    """A bank or a warehouse writes what goes out with a minus. Returns are never so many."""
    signs = np.nan_to_num([glance.numbers(name) for name in (amount, quantity) if name])
    return bool((signs < 0).any(axis=0).mean() > _MOST_RETURNS)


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
    for price in (c.name for c in glance.measurements if c.meaning.role is Role.PRICE):
        own = np.nan_to_num(counts * table.numbers(price)[head][filled])
        summed = np.bincount(orders, own)[orders].astype(float)
        return unevenness(amounts, summed) < unevenness(amounts, own)
    grows = np.ptp(lines) and np.ptp(amounts) and np.corrcoef(np.log([lines, amounts]))[0, 1] > 0.2
    counts_differ = quantity is not None and not glance.determines(order, quantity)
    return bool(grows or counts_differ or glance.meaning(amount).names("whole_order"))


def unevenness(amounts: Floats, prices: Floats) -> float:
    """0 where the two differ by one factor, as with a discount or a tax."""
    known = (amounts > 0) & (prices > 0)
    ratios = np.log(amounts[known] / prices[known])
    return float(np.abs(ratios - np.median(ratios)).mean()) if len(ratios) else np.inf


def _of_sales(glance: Glance) -> list[Column]:
    fitting = (c for c in glance.measurements if not (c.percent or c.meaning.names("not_paid")))
    # A target stands beside its figure. A subscription's “Plan amount” stands alone.
    is_alone = sum(each.meaning.is_money for each in glance.measurements) == 1
    return [
        replace(c, meaning=replace(c.meaning, role=Role.AMOUNT)) if is_plan else c
        for c in fitting
        if (
            is_plan := is_alone
            and c.meaning.role is Role.TARGET
            and c.meaning.names("amount", "price")
        )
        or c.meaning.role in _OF_A_SALE
    ]


def _product_among(glance: Glance, columns: list[Column]) -> tuple[str, str] | None:
    """A total and its quantity, known by total = quantity × price."""
    values = {each.name: glance.numbers(each.name)[:500] for each in columns}

    def agreement(names: tuple[str, ...]) -> float:
        total, quantity, price = (values[name] for name in names)
        return float((np.abs(total - quantity * price) <= 0.01 * np.abs(total)).mean())

    # Where nearly all buy one, the price too is nearly the quantity times the total.
    best = max(permutations(values, 3), key=agreement, default=None)
    return (best[0], min(best[1:], key=glance.distinct)) if best and agreement(best) > 0.9 else None


def _is_count(glance: Glance, name: str) -> bool:
    values = glance.numbers(name)
    return bool(np.isin(values, range(1, 101)).mean() > 0.95 and (values == 1).mean() > 0.15)


def _has_long_tail(values: Floats) -> bool:
    known = values[np.isfinite(values)]
    is_positive = len(known) > 0 and (known > 0).mean() > 0.8
    return bool(is_positive and known.mean() > _LONG_TAIL * np.median(known))
