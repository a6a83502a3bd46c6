"""Find the discounts and refunds that are still to be taken off a line's amount."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from autok_gui.arrays import Floats
from autok_gui.meaning.readings.evidence.amounts import unevenness
from autok_gui.meaning.readings.evidence.glance import Glance
from autok_gui.reshape.options import Discount
from autok_gui.reshape.plan import Deduction, DeductionForm, LineRoles
from autok_gui.tables.kind import Kind
from autok_gui.tables.meaning import Role

_USUAL_RATES = 21  # 0 to 100 in steps of 5
_MOSTLY = 0.8
_FEW_RETURNS = range(10)


def with_deductions(glance: Glance, roles: LineRoles, asked: Discount | None) -> LineRoles:
    due: dict[bool, list[Deduction]] = {False: [], True: []}
    for each, is_off, _ in _weighed(glance, roles):
        if asked and not each.is_refund:
            is_rate = asked == "percent" and each.form == "rate"
            due[False] += (
                [] if asked == "none" else [each if is_rate else replace(each, form=asked)]
            )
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
    for column in glance.of_kind(Kind.NUMBER):
        meaning, is_count = column.meaning, column.meaning.names("quantity")
        is_refund = meaning.role is Role.REFUND or meaning.names("returned")
        is_refund |= is_count and meaning.names("refund")
        if column.name in (roles.amount, roles.quantity) or (is_count and not roles.quantity):
            continue
        if not (is_refund or meaning.role is Role.DISCOUNT) or meaning.names(
            "no_deduction", "price", "surcharge"
        ):
            continue
        values = np.abs(np.nan_to_num(glance.numbers(column.name)))
        if not (values * amounts > 0).any() or (np.isin(values, (0, 1)).all() and not is_count):
            continue
        is_tally = meaning.names("count") or np.isin(values, _FEW_RETURNS).all()
        if is_refund and is_tally and not (is_count or meaning.is_money):
            continue  # how often something came back, and not for how much
        form: DeductionForm = "amount"
        is_stepped = len(np.unique(values)) <= _USUAL_RATES and not (values * 2 % 1).any()
        is_sure = True
        if is_count:
            form = "quantity"
        elif column.set_aside and column.set_aside.code == "mixed_percent":
            form = "amount"  # but for the cells with a per cent sign
        elif column.percent or values.max() <= 1:
            form = "rate"
        elif values.max() <= 100 and not (is_refund or meaning.names("amount", "money")):
            is_rate = meaning.names("rate") or (values > amounts).mean() > 0.02
            is_bare = is_stepped and "currency" not in meaning.evidence
            form, is_sure = "percent" if is_rate or is_bare else "amount", is_rate or not is_bare
        each = Deduction(column.name, form, is_refund)
        is_off = _is_off(glance, roles, each, amounts, values, count)
        yield each, is_off is not False, is_off or (is_sure and is_off is not None)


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
        restored = amounts + off if taken.form == "amount" else amounts**2 / (amounts - off)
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
    values = np.nan_to_num(glance.numbers(taken.column))
    orders = glance.codes(roles.order) + 1
    lines, sums = np.bincount(orders)[orders], np.bincount(orders, values)[orders]
    telling = (lines > 1) & (values != 0) & (orders > 0)
    return bool(telling.any() and np.isclose(sums, lines * values)[telling].mean() > 0.95)
