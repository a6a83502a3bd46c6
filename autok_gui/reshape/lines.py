"""Give each column of a table of order lines its part."""

from dataclasses import replace

import numpy as np

from autok_gui.notices import UserError
from autok_gui.reshape import vocabulary as words
from autok_gui.reshape.days import day_format, not_dates
from autok_gui.reshape.deductions import find_deductions
from autok_gui.reshape.glance import Glance
from autok_gui.reshape.line_amounts import (
    amount_columns,
    are_outgoing,
    is_order_total,
    is_price,
    payment_column,
)
from autok_gui.reshape.line_marks import find_marks
from autok_gui.reshape.nouns import named_noun, names_buyer
from autok_gui.reshape.options import UnitOptions
from autok_gui.reshape.plan import LineRoles
from autok_gui.reshape.vocabulary import is_named
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Column

_FEW_GAPS = 0.01  # of the lines
_FULL_PANEL = 0.9
_MOST_OF_A_LINE = 8  # measurements; a table with more describes things, not purchases
_MOST_OF_A_SALE = 3  # measurements: a quantity, a price and a total


def line_roles(glance: Glance, per: str, asked: UnitOptions) -> LineRoles:
    date, form = _date(glance, per, asked.date)
    amount, quantity, priced = amount_columns(glance, per)
    if not (names_buyer(per) or asked.amount or are_purchases(glance, per)):
        amount = quantity = None
    if asked.amount:
        amount, priced = asked.amount, bool(quantity) and is_price(asked.amount)
        quantity = None if quantity == amount else quantity
    payment = payment_column(glance) if amount else None
    order = order_column(glance, per, date)
    priced = priced and bool(quantity)
    marks = tuple(find_marks(glance, per)) if amount else ()
    has_invoices = any(each.unsold for each in marks)  # then the lines with a minus pay them off
    roles = LineRoles(
        date,
        form,
        order,
        amount,
        quantity,
        priced,
        marks=marks,
        of_whole_order=bool(
            order and amount and not priced and is_order_total(glance, order, amount, quantity)
        ),
        date_parts=_month_and_day(glance) if form == "%Y" else (),
        outgoing=bool(amount and not has_invoices and are_outgoing(glance, amount, quantity)),
        payment=payment if payment != amount else None,
    )
    return replace(roles, deductions=find_deductions(glance, roles)) if amount else roles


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


def _month_and_day(glance: Glance) -> tuple[str, ...]:
    def part(pattern: str, most: int) -> list[str]:
        named = (c.name for c in glance.columns if is_named(c.name, pattern))
        return [n for n in named if np.isin(glance.numbers(n), range(1, most + 1)).mean() > 0.9][:1]

    month = part(words.MONTH, 12)
    return (*month, *part(words.DAY, 31)) if month else ()
