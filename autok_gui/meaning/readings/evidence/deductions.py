"""Find the discounts and refunds that are still to be taken off a line's amount."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from autok_gui.arrays import Floats
from autok_gui.meaning.readings.evidence.amounts import unevenness
from autok_gui.meaning.readings.evidence.glance import Glance
from autok_gui.reshape.discounts import deducted, names_money
from autok_gui.reshape.options import Discount
from autok_gui.reshape.plan import Deduction, DeductionForm, LineRoles
from autok_gui.tables.kind import Kind
from autok_gui.tables.meaning import Role
from autok_gui.tables.table import Column

_USUAL_RATES = 21  # 0 to 100 in steps of 5
_MOSTLY = 0.8
_FEW_RETURNS = range(10)
_IN_MONEY = ("amount", "per_item")


def with_deductions(glance: Glance, roles: LineRoles, asked: Discount | None) -> LineRoles:
    due: dict[bool, list[Deduction]] = {False: [], True: []}
    for each, is_off, _ in _weighed(glance, roles):
        if asked and not each.is_refund:
            fits = (asked, each.form) in (("percent", "rate"), ("amount", "per_item"))
            due[False] += [] if asked == "none" else [each if fits else replace(each, form=asked)]
        elif not is_off:
            due[each.is_refund].append(each)
    # One discount or refund is often written twice: as a rate, or in parts and in total.
    chosen: list[Deduction] = []
    for own in due.values():
        sums = [each for each in own if each.form == "amount"]
        chosen += (
            [e for e in sums if glance.meaning(e.column).names("total")][:1] or sums or own[:1]
        )
    found = (replace(each, of_whole_order=_is_repeated(glance, roles, each)) for each in chosen)
    return replace(roles, deductions=tuple(found))


def doubtful_discount(glance: Glance, roles: LineRoles) -> str | None:
    found = _weighed(glance, roles) if roles.amount else ()
    return next(
        (each.column for each, _, is_sure in found if not (is_sure or each.is_refund)), None
    )


def _weighed(glance: Glance, roles: LineRoles) -> Iterator[tuple[Deduction, bool, bool]]:
    """Each with whether the amount already allows for it, and whether the table shows all that."""
    assert roles.amount
    count = np.abs(glance.numbers(roles.quantity)) if roles.quantity else np.ones(len(glance.rows))
    amounts = np.abs(glance.numbers(roles.amount)) * (count if roles.priced else 1)
    for column in glance.of_kind(Kind.NUMBER, Kind.CATEGORY):
        meaning, is_count = column.meaning, column.meaning.names("quantity")
        is_refund = column.kind is Kind.NUMBER and (
            meaning.role is Role.REFUND
            or meaning.names("returned")
            or (is_count and meaning.names("refund"))
        )
        if column.name in (roles.amount, roles.quantity) or (is_count and not roles.quantity):
            continue
        if not (is_refund or _is_discount(column)) or meaning.names("no_deduction", "surcharge"):
            continue
        if meaning.names("price") and not meaning.names("per_item"):
            continue
        values = deducted(glance.table, column.name)[glance.rows]
        if not (values * amounts > 0).any() or (np.isin(values, (0, 1)).all() and not is_count):
            continue
        is_tally = meaning.names("count") or np.isin(values, _FEW_RETURNS).all()
        if is_refund and is_tally and not (is_count or meaning.is_money):
            continue  # how often something came back, and not for how much
        form, is_sure = _form(glance, column, values, amounts, is_refund)
        if form == "amount" and roles.quantity and meaning.names("per_item") and not is_refund:
            form = "per_item"
        each = Deduction(column.name, form, is_refund)
        is_off = _is_off(glance, roles, each, amounts, values, count)
        yield each, is_off is not False, is_off or (is_sure and is_off is not None)


def _is_discount(column: Column) -> bool:
    """“Discount per unit” passes for a price, and “10% off” for a category."""
    meaning = column.meaning
    is_mistaken = column.kind is Kind.CATEGORY or meaning.names("per_item")
    return meaning.role is Role.DISCOUNT or (is_mistaken and meaning.names("discount"))


def _form(
    glance: Glance, column: Column, values: Floats, amounts: Floats, is_refund: bool
) -> tuple[DeductionForm, bool]:
    """With whether the table shows it. Among amounts, a cell with a per cent sign is a rate."""
    meaning = column.meaning
    if column.kind is Kind.CATEGORY:
        return "amount" if names_money(glance.table, column.name) else "rate", True
    if meaning.names("quantity"):
        return "quantity", True
    if column.set_aside and column.set_aside.code == "mixed_percent":
        return "amount", True
    if column.percent or values.max() <= 1:
        return "rate", True
    if values.max() > 100 or is_refund or meaning.names("amount", "money"):
        return "amount", True
    if (meaning.names("rate") and not meaning.names("price")) or (values > amounts).mean() > 0.02:
        return "percent", True
    is_stepped = len(np.unique(values)) <= _USUAL_RATES and not (values * 2 % 1).any()
    is_bare = is_stepped and "currency" not in meaning.evidence and not meaning.names("price")
    return "percent" if is_bare else "amount", not is_bare


def _is_off(
    glance: Glance,
    roles: LineRoles,
    taken: Deduction,
    amounts: Floats,
    values: Floats,
    count: Floats,
) -> bool | None:
    """Whether the amount is what was left after it. Other columns tell, or else the name."""
    assert roles.amount
    given, meaning = values * amounts > 0, glance.meaning(roles.amount)
    for other in (c for c in glance.measurements if c.name != roles.amount):
        if other.meaning.role in (Role.PRICE, Role.AMOUNT):
            full = np.abs(glance.numbers(other.name)) * (
                count if other.meaning.role is Role.PRICE else 1
            )
            left = full - taken.of(full, values, count)
            before, after = unevenness(amounts, full), unevenness(amounts, left)
            if min(before, after) < max(before, after) / 2 - 1e-3:
                return after < before
            for is_off, expected in ((True, left), (False, full)):
                if np.isclose(amounts, expected, rtol=1e-3)[given].mean() > _MOSTLY:
                    return is_off
    if roles.priced or taken.is_refund or meaning.names("gross", "net"):
        return meaning.names("net")
    # A list price recurs on lines without a discount, and a rate is a round share of it.
    listed, off = (amounts / count)[~given], taken.of(amounts, values, count)
    with np.errstate(divide="ignore", invalid="ignore"):
        restored = amounts + off if taken.form in _IN_MONEY else amounts**2 / (amounts - off)
        for is_off, asked in ((False, amounts), (True, restored)):
            shares = (100 * values / asked)[given]
            is_round = (np.abs(shares - shares.round()) < 0.05) & (taken.form == "amount")
            is_listed = np.isin((asked / count)[given].round(2), listed.round(2))
            if max(is_round.mean(), is_listed.mean()) > _MOSTLY:
                return is_off
    return meaning.names("received", "settled", "sales") or None


def _is_repeated(glance: Glance, roles: LineRoles, taken: Deduction) -> bool:
    """Whether an order's one discount or refund is written on each of its lines."""
    if not roles.order or taken.form != "amount":
        return False
    values = deducted(glance.table, taken.column)[glance.rows]
    orders = glance.codes(roles.order) + 1
    lines, sums = np.bincount(orders)[orders], np.bincount(orders, values)[orders]
    telling = (lines > 1) & (values != 0) & (orders > 0)
    return bool(telling.any() and np.isclose(sums, lines * values)[telling].mean() > 0.95)
