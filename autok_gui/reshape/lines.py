"""Find the date, the order and the amount in a table of order lines."""

from itertools import permutations

import numpy as np

from autok_gui.arrays import Floats
from autok_gui.notices import UserError
from autok_gui.reshape import vocabulary as words
from autok_gui.reshape.currencies import currency_column
from autok_gui.reshape.days import day_format, not_dates
from autok_gui.reshape.glance import Glance
from autok_gui.reshape.keys import distinct_values
from autok_gui.reshape.line_marks import find_marks
from autok_gui.reshape.nouns import named_noun, names_buyer
from autok_gui.reshape.options import UnitOptions
from autok_gui.reshape.plan import LineRoles
from autok_gui.reshape.readings import are_readings
from autok_gui.reshape.vocabulary import is_named
from autok_gui.tables.columns.numbers import currency_signs
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Column

_LINES_COMPARED = 5_000
_FEW_GAPS = 0.01  # of the lines
_RECURRING = 3  # lines for each
_FULL_PANEL = 0.9
_MOST_RETURNS = 0.6  # of the lines
_BEFORE_TAX = 0.75  # of what is paid, at the least
_MOST_OF_A_LINE = 8  # measurements; a table with more describes things, not purchases
_MOST_OF_A_SALE = 3  # measurements: a quantity, a price and a total
_MOST_UNNAMED = 6  # measurements; a wider table is of readings, and a long tail there is no price
_LONG_TAIL = 1.08  # mean over median; a log-normal with σ = 0.4 has this, and a normal has 1


def line_roles(glance: Glance, per: str, asked: UnitOptions) -> LineRoles:
    date, form = _date(glance, per, asked.date)
    amount, quantity, priced = amount_columns(glance, per)
    if not (names_buyer(per) or asked.amount or are_purchases(glance, per)):
        amount = quantity = None
    if asked.amount:
        amount, priced = asked.amount, bool(quantity) and _is_price(asked.amount)
        quantity = None if quantity == amount else quantity
    payment = _payment_column(glance) if amount else None
    order = order_column(glance, per, date)
    priced = priced and bool(quantity)
    marks = tuple(find_marks(glance, per)) if amount else ()
    has_invoices = any(each.unsold for each in marks)  # then the lines with a minus pay them off
    return LineRoles(
        date,
        form,
        order,
        amount,
        quantity,
        priced,
        marks=marks,
        of_whole_order=bool(
            order and amount and not priced and _is_order_total(glance, order, amount, quantity)
        ),
        date_parts=_month_and_day(glance) if form == "%Y" else (),
        outgoing=bool(amount and not has_invoices and _are_outgoing(glance, amount, quantity)),
        payment=payment if payment != amount else None,
    )


def are_purchases(glance: Glance, per: str) -> bool:
    """A list of people or a table of countries by year also has dates and amounts."""
    own = [c.name for c in glance.measurements if not glance.determines(per, c.name)]
    if len(own) > _MOST_OF_A_LINE or any(is_named(name, words.PERSONAL) for name in own):
        return False
    dates = [name for name, form in date_columns(glance).items() if form != "%Y"]
    if len(own) > _MOST_OF_A_SALE and any(_is_panel(glance, per, name) for name in dates):
        return False
    has_orders = any(
        is_named(column.name, words.ORDER) for column in glance.of_kind(Kind.IDENTIFIER)
    )
    return has_orders or any(not is_named(name, words.SIDE_DATE) for name in dates)


def _is_panel(glance: Glance, per: str, date: str) -> bool:
    """One row for each campaign in each week is a report, not a list of purchases."""
    cells = glance.distinct_in_all(per) * glance.distinct_in_all(date)
    return glance.table.row_count >= _FULL_PANEL * cells and glance.identify_rows(per, date)


def date_columns(glance: Glance) -> dict[str, str]:
    """With their formats, the likeliest date of a purchase first."""

    def doubt(column: Column) -> tuple[bool, bool, bool]:
        # Every order has the day that it was placed, but not yet one when it was paid.
        name, has_gaps = column.name, column.missing > _FEW_GAPS * glance.table.row_count
        is_pending = has_gaps and is_named(name, words.SETTLED)
        return is_named(name, words.SIDE_DATE), is_named(name, words.CLOCK), is_pending

    dated = (column.name for column in sorted(glance.of_kind(Kind.DATE), key=doubt))
    return {name: form for name in dated if (form := day_format(glance.table, name))}


def _date(glance: Glance, per: str, asked: str | None) -> tuple[str | None, str]:
    if asked:
        if not (form := day_format(glance.table, asked)):
            raise UserError(not_dates(glance.table.title(asked)))
        return asked, form
    dates = date_columns(glance)
    # A date that never changes for a customer is a birthday or the day that they joined.
    ranked = sorted(
        dates, key=lambda name: (is_named(name, words.SIDE_DATE), glance.determines(per, name))
    )
    return (ranked[0], dates[ranked[0]]) if ranked else (None, "")


def order_column(glance: Glance, per: str, date: str | None) -> str | None:
    """The lines of one order share a date and a customer."""
    labels = [c.name for c in glance.of_kind(Kind.IDENTIFIER, Kind.TEXT, Kind.CATEGORY)]
    nested = [
        name
        for name in labels
        if name != per and (date is None or glance.determines(name, date))
        if glance.distinct(name) >= glance.distinct(per) or glance.determines(name, per)
        if not is_named(name, words.LINE)
    ]
    named = [name for name in nested if is_named(name, words.ORDER)]
    numbers = [each.name for each in glance.measurements if each.name != per]
    numbered = [name for name in numbers if date and glance.determines(name, date)]
    unnamed = [
        name
        for name in nested + numbered
        if date and named_noun(name) is None and glance.repeats(name, 1.2)
        if glance.determines(name, per) and not glance.determines(per, name)
    ]
    return next(iter(named + unnamed), None)


def amount_columns(glance: Glance, per: str) -> tuple[str | None, str | None, bool]:
    """The amount, the quantity, and whether the amount is the price of one."""
    table, payment = glance.table, _payment_column(glance)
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
    price = next((name for name in numbers if _is_price(name) and name != quantity), None)
    if totals := [n for n in others if is_named(n, words.AMOUNT) and not _is_price(n)]:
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
    if not (names_buyer(per) and date_columns(glance) and glance.repeats(per, _RECURRING)):
        return []
    not_paid = f"{words.PERSONAL}|{words.SO_FAR}|{words.OWED}"
    named = (n for n in names if is_named(n, words.AMOUNT) and not is_named(n, not_paid))
    return list(named)


def _payment_column(glance: Glance) -> str | None:
    """What has been paid so far: often nothing, and in all no more than another column sold."""

    def amounts(name: str) -> Floats:
        return np.nan_to_num(glance.numbers(name))

    numbers = (column.name for column in glance.of_kind(Kind.NUMBER))
    received = [name for name in numbers if is_named(name, words.RECEIVED)]
    paid = next((name for name in received if (amounts(name) == 0).mean() > _FEW_GAPS), None)
    if paid is None:
        return None
    names = [column.name for column in glance.measurements if column.name not in received]
    count = next((amounts(name) for name in names if is_named(name, words.QUANTITY)), 1)
    sold = (
        (amounts(name) * (count if _is_price(name) else 1)).sum()
        for name in names
        if is_named(name, f"{words.AMOUNT}|{words.MONEY}|{words.PRICE}")
        if not is_named(name, f"{words.NOT_PAID}|{words.OWED}")
    )
    return paid if max(sold, default=0) > _BEFORE_TAX * amounts(paid).sum() else None


def _are_outgoing(glance: Glance, amount: str, quantity: str | None) -> bool:
    """A bank or a warehouse writes what goes out with a minus. Returns are never so many."""
    signs = np.nan_to_num([glance.numbers(name) for name in (amount, quantity) if name])
    return bool((signs < 0).any(axis=0).mean() > _MOST_RETURNS)


def _is_price(name: str) -> bool:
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


def _is_order_total(glance: Glance, order: str, amount: str, quantity: str | None) -> bool:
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
        if _is_price(name) or is_named(name, words.ITEM_COST):
            own = np.nan_to_num(counts * table.numbers(name)[head][filled])
            summed = np.bincount(orders, own)[orders].astype(float)
            return _unevenness(amounts, summed) < _unevenness(amounts, own)
    grows = np.ptp(lines) and np.ptp(amounts) and np.corrcoef(np.log([lines, amounts]))[0, 1] > 0.2
    counts_differ = quantity is not None and not glance.determines(order, quantity)
    return bool(grows or counts_differ or is_named(amount, words.OF_WHOLE_ORDER))


def _unevenness(amounts: Floats, prices: Floats) -> float:
    """0 where the two differ by one factor, as with a discount or a tax."""
    ratios = np.log(amounts[prices > 0] / prices[prices > 0])
    return float(np.abs(ratios - np.median(ratios)).mean()) if len(ratios) else np.inf


def _month_and_day(glance: Glance) -> tuple[str, ...]:
    def part(pattern: str, most: int) -> list[str]:
        named = (c.name for c in glance.columns if is_named(c.name, pattern))
        return [n for n in named if np.isin(glance.numbers(n), range(1, most + 1)).mean() > 0.9][:1]

    month = part(words.MONTH, 12)
    return (*month, *part(words.DAY, 31)) if month else ()
