"""Give each column of a table of dated lines its part."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import polars as pl

from autok_gui.meaning.readings.evidence import amounts
from autok_gui.meaning.readings.evidence.deductions import with_deductions
from autok_gui.meaning.readings.evidence.glance import Glance, remembered
from autok_gui.notices import UserError
from autok_gui.reshape.days import YEAR, day_format, not_dates
from autok_gui.reshape.marks import marks_in
from autok_gui.reshape.options import UnitOptions
from autok_gui.reshape.plan import LineMarks, LineRoles
from autok_gui.tables.kind import Kind
from autok_gui.tables.meaning import Role

_FEW_GAPS = 0.01  # of the lines
_FULL_PANEL = 0.9
# With fewer customers, a status that belongs to the customer cannot be told from an order's.
_FEWEST_FOR_A_TRAIT = 5


def line_roles(glance: Glance, per: str, asked: UnitOptions, is_sale: bool) -> LineRoles:
    date = asked.date or date_of(glance, per)
    form = date and day_format(glance.table, date)
    if date and not form:
        raise UserError(not_dates(glance.table.title(date)))
    if not asked.date and is_one_occasion(glance, per, date):
        roles = LineRoles()  # each unit is one order
    else:
        parts = glance.month_and_day if form == YEAR else ()
        roles = LineRoles(date, form or "", order_column(glance, per, date), date_parts=parts)
    if not is_sale:
        return roles
    amount, quantity, priced = amounts.amount_columns(glance, per)
    if asked.amount:
        amount, meaning = asked.amount, glance.meaning(asked.amount)
        is_price = meaning.role is Role.PRICE or meaning.names("unit_rate")
        priced = is_price and amounts.is_price_of_one(glance, amount, quantity)
    assert amount
    quantity = None if quantity == amount else quantity
    priced, order, payment = priced and bool(quantity), roles.order, amounts.payment_column(glance)
    marks = tuple(_find_marks(glance, per))
    has_invoices = any(each.unsold for each in marks)  # then the lines with a minus pay them off
    roles = replace(
        roles,
        amount=amount,
        quantity=quantity,
        priced=priced,
        marks=marks,
        of_whole_order=bool(
            order and not priced and amounts.is_order_total(glance, order, amount, quantity)
        ),
        outgoing=not has_invoices and amounts.are_outgoing(glance, amount, quantity),
        payment=payment if payment != amount else None,
    )
    return with_deductions(glance, roles, asked.discount)


@remembered
def date_of(glance: Glance, per: str) -> str | None:
    """An order is placed before it is paid or shipped, and every line has that day."""

    def doubt(name: str) -> tuple[object, ...]:
        column = glance.table.column(name)
        has_gaps = column.missing > _FEW_GAPS * glance.table.row_count
        is_lifelong = glance.determines(per, name)  # a birthday, or the day that they joined
        is_side = column.meaning.role in (Role.SIDE_DATE, Role.LIFE_DATE)
        return is_side, is_lifelong, glance.is_coarse(name), has_gaps, glance.lateness(name)

    dates = (
        name
        for name in glance.dates
        if glance.meaning(name).role is not Role.LIFE_DATE or not glance.determines(per, name)
    )
    return min(dates, key=doubt, default=None)


def is_one_occasion(glance: Glance, per: str, date: str | None) -> bool:
    """Strict, since in a shop where most customers came only once, a few still came again."""
    return bool(date and glance.distinct(date) > 1 and glance.agreement(per, date) > 0.99)


def is_panel(glance: Glance, per: str, date: str | None) -> bool:
    """One row for each campaign in each week is a report, not a list of purchases."""
    if date is None:
        return False
    cells = glance.distinct_in_all(per) * glance.distinct_in_all(date)
    return glance.table.row_count >= _FULL_PANEL * cells and glance.identify_rows(per, date)


@remembered
def order_column(glance: Glance, per: str, date: str | None) -> str | None:
    """The lines of one order share a date and a customer."""

    def is_order(name: str) -> bool:
        meaning = glance.meaning(name)
        if meaning.of == "order":
            return glance.distinct(name) >= glance.distinct(per) or glance.determines(name, per)
        is_nested = bool(date and not meaning.of and glance.repeats(name, 1.2))
        return is_nested and glance.determines(name, per) and not glance.determines(per, name)

    def doubt(name: str) -> tuple[bool, bool]:
        has_gaps = glance.table.column(name).missing > _FEW_GAPS * glance.table.row_count
        return has_gaps and glance.meaning(name).names("settled"), glance.meaning(
            name
        ).of != "order"

    numbers = (each for each in glance.measurements if not each.meaning.is_money)
    names = (c.name for c in (*glance.labels, *numbers) if not c.meaning.names("line_number"))
    dated = (name for name in names if name != per and (not date or glance.determines(name, date)))
    return min(filter(is_order, dated), key=doubt, default=None)


def _find_marks(glance: Glance, per: str) -> Iterator[LineMarks]:
    """The columns that mark lines as returned, cancelled, failed or no sale at all."""
    for column in glance.columns:
        name, is_flag = column.name, column.meaning.names("undone_flag")
        if not (glance.distinct(name) <= 2 if is_flag else column.kind is Kind.CATEGORY):
            continue
        marks = marks_in(glance.table, name, name)
        codes, labels = glance.table.categories(name)
        lost = [label in (*marks.reversals, *marks.undone) for label in labels]
        if not (any(lost) or marks.unsold):
            continue
        is_lost = np.array([*lost, False])[codes[glance.rows]]
        lines = pl.DataFrame({"unit": glance.codes(per), "lost": is_lost})
        by_unit = lines.group_by("unit").agg(pl.len(), share=pl.mean("lost"))
        shares = by_unit.filter(pl.col("len") > 2, pl.col("share") > 0)["share"]
        # Those who cancelled a subscription did still buy, and what nearly all return was lent.
        is_trait = len(shares) >= _FEWEST_FOR_A_TRAIT and (shares == 1).sum() > 0.9 * len(shares)
        if not is_trait and is_lost.mean() <= 0.5:
            yield marks
