"""Decide what each dot is: a row, or a customer, a country or the like with several rows."""

import re

import numpy as np

from autok_gui.notices import Message
from autok_gui.reshape import statements
from autok_gui.reshape import vocabulary as words
from autok_gui.reshape.glance import Glance
from autok_gui.reshape.keys import NO_UNIT
from autok_gui.reshape.line_amounts import amount_columns
from autok_gui.reshape.lines import are_purchases, date_columns, order_column
from autok_gui.reshape.long_table import find_long_table
from autok_gui.reshape.measures import counts_differ, is_one_occasion, varying_categories
from autok_gui.reshape.namesakes import is_shared
from autok_gui.reshape.nouns import ORDERS, PRODUCTS, named_noun, names_buyer, names_place
from autok_gui.reshape.stacked import stacked_offer
from autok_gui.reshape.vocabulary import is_named
from autok_gui.tables.columns.names import Hint, hint
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Column

FEWEST_UNITS = 4
_FEWEST_BY_DEFAULT = 10
_BUYERS_REPEAT = 1.1  # lines for each; a customer list with a few duplicates stays below this
_VISITS = 4  # lines for each
_FEW_GUESTS = 0.05  # of the lines
_MANY_VALUES = 60  # more than a category has


def unit_columns(glance: Glance) -> list[str]:
    """Every column that the rows could be grouped by, the likeliest first."""
    found = [
        column.name
        for column in glance.columns
        if _is_label(glance, column) and glance.distinct(column.name) >= FEWEST_UNITS
        if glance.repeats(column.name, _BUYERS_REPEAT)
    ]
    return sorted(found, key=lambda name: (not names_buyer(name), not _is_identifier(glance, name)))


def default_unit(glance: Glance) -> tuple[str | None, tuple[Message, ...]]:
    """The column to group by, if the evidence is strong, and otherwise what to offer."""
    if long_table := find_long_table(glance):
        return long_table.per, ()
    candidates = [
        name
        for name in unit_columns(glance)
        if glance.distinct(name) >= _FEWEST_BY_DEFAULT
        if names_buyer(name) or (glance.repeats(name) and _is_entity(glance, name))
    ]
    if not candidates or _lists_things(glance):
        return None, stacked_offer(glance)
    date = next(iter(date_columns(glance)), None)
    best = max(candidates, key=lambda name: _merit(glance, name, date))
    best = _with_guests(glance, best, candidates)
    amount, _, _ = amount_columns(glance, best)
    is_sure = names_buyer(best) or (_is_identifier(glance, best) and are_purchases(glance, best))
    if glance.of_kind(Kind.DATE) and ((amount and is_sure) or _is_register(glance, best)):
        return best, ()
    return None, stacked_offer(glance) or (statements.unit_offered(glance.table, best),)


def _is_register(glance: Glance, per: str) -> bool:
    """Check-ins or attendance: a line holds nothing to group by, but a person's lines do."""
    is_bare = not glance.measurements and not glance.of_kind(
        Kind.ORDERED, Kind.CHOICES, Kind.OPTION
    )
    is_dated = any(not glance.determines(per, name) for name in date_columns(glance))
    if not (is_bare and is_dated and names_buyer(per) and glance.repeats(per, _VISITS)):
        return False
    marks = varying_categories(glance, per)
    return len(marks) == 1 or (not marks and counts_differ(glance, per))


def _with_guests(glance: Glance, best: str, candidates: list[str]) -> str:
    """Guests have no customer number, but they may have an email as the others do."""

    def nameless(name: str) -> float:
        return float(np.mean(glance.codes(name) == NO_UNIT))

    fuller = (
        name
        for name in candidates
        if names_buyer(name) and nameless(name) < nameless(best) - _FEW_GUESTS
        if glance.determines(best, name) and glance.determines(name, best)
        if glance.distinct(name) >= glance.distinct(best) + _FEWEST_BY_DEFAULT
    )
    return max(fuller, key=glance.distinct, default=best)


def _is_label(glance: Glance, column: Column) -> bool:
    if column.kind is Kind.NUMBER:
        return _numbers_name_things(glance, column.name)
    return column.kind in (Kind.IDENTIFIER, Kind.TEXT, Kind.CATEGORY)


def _numbers_name_things(glance: Glance, name: str) -> bool:
    """Customer numbers under a name that does not say so: whole, of one length, and recurring."""
    first = glance.table.numbers(name)[:50]
    if not np.array_equal(first, np.round(first), equal_nan=True) or hint(name) is Hint.MEASURE:
        return False
    if not glance.of_kind(Kind.DATE) or is_named(name, f"{words.AMOUNT}|{words.PRICE}"):
        return False
    values = np.unique(glance.numbers(name))
    values = values[np.isfinite(values)]
    if len(values) < _MANY_VALUES / 2:
        return False
    is_packed = values[0] >= 1_000 and np.median(np.diff(values)) <= 2
    # Amounts that recur as often end as prices do.
    is_drawn = values[0] >= max(1_000, values[-1] / 10) and glance.repeats(name, 2)
    is_drawn = is_drawn and np.isin(values % 10, (0, 5, 9)).mean() < 0.5
    return bool(
        is_packed or is_drawn or (names_buyer(name) and len(words.words_of(name).split()) == 1)
    )


def _is_identifier(glance: Glance, name: str) -> bool:
    """As against a category, a place or free text."""
    column = glance.table.column(name)
    if hint(name) in (Hint.POSTCODE, Hint.YEAR) or is_named(name, words.CATEGORY):
        return False
    if column.kind in (Kind.IDENTIFIER, Kind.NUMBER) or hint(name) in (Hint.IDENTIFIER, Hint.NAME):
        return True
    cells = [glance.table.text(row, name) for row in glance.rows[:200]]
    is_coded = np.mean([bool(re.fullmatch(r"\S*[0-9]{2}\S*|\S+@\S+", c)) for c in cells]) > 0.7
    is_short = np.mean([len(cell) for cell in cells]) <= 30
    return bool(glance.distinct(name) > _MANY_VALUES / 2 and is_coded) or bool(
        is_short and glance.distinct(name) > _MANY_VALUES and _holds_orders(glance, name)
    )


def _is_entity(glance: Glance, name: str) -> bool:
    is_thing = named_noun(name) is not None and not is_named(name, words.CATEGORY)
    is_dated = bool(glance.of_kind(Kind.DATE))
    return _is_identifier(glance, name) or ((is_thing or names_place(name)) and is_dated)


def _holds_orders(glance: Glance, name: str) -> bool:
    """Whether each order, or else each run of lines on one day, has just one of its values."""
    date = next(iter(date_columns(glance)), None)
    if date is None:
        return False
    order = order_column(glance, name, date)
    if order and glance.repeats(order, 1.2):
        return glance.determines(order, name)
    others = (each.name for each in glance.measurements if each.name != name)
    return not any(glance.determines(name, other) for other in others)


def _lists_things(glance: Glance) -> bool:
    """Whether the table already has one row for each person or thing."""
    for column in glance.of_kind(Kind.IDENTIFIER, Kind.TEXT):
        name, noun = column.name, named_noun(column.name)
        is_thing = noun is not ORDERS and (noun is not None or hint(name) is Hint.NAME)
        is_full = column.missing < glance.table.row_count / 2
        if is_thing and is_full and not is_named(name, words.LINE):
            # Beside a customer who repeats, unique names are only what each line was for.
            outranked = not names_buyer(name) and any(map(names_buyer, unit_columns(glance)))
            if not outranked and not glance.repeats(name, _BUYERS_REPEAT):
                return True
    return False


def _merit(glance: Glance, name: str, date: str | None) -> tuple[object, ...]:
    """A customer comes back on other days, pays varied prices, and has an order to itself."""
    is_order = named_noun(name) is ORDERS or bool(date and is_one_occasion(glance, name, date))
    is_product = named_noun(name) is PRODUCTS or not _holds_orders(glance, name)
    column = glance.table.column(name)
    return (
        names_buyer(name),
        _is_identifier(glance, name),
        not is_order,
        not is_product,
        column.missing < glance.table.row_count / 2,
        not is_shared(glance, name),
        not is_named(name, words.GIVEN_NAME) or not is_shared(glance, name),
        hint(name) in (Hint.IDENTIFIER, Hint.CODE),
        glance.distinct(name),
    )
