"""The columns whose values may own several rows each, and how a roll-up by one is planned."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from autok_gui import lexicon
from autok_gui.meaning.readings.evidence.glance import Glance, remembered
from autok_gui.meaning.readings.evidence.lines import date_of, is_one_occasion, order_column
from autok_gui.reshape.build import FEWEST_UNITS
from autok_gui.reshape.keys import NO_UNIT
from autok_gui.reshape.measures import named_measures
from autok_gui.reshape.options import Measure, UnitOptions
from autok_gui.reshape.plan import LineRoles, RollUp
from autok_gui.tables.meaning import BUYERS, Role
from autok_gui.tables.table import Column, as_text

REPEATS = 1.1  # lines for each; a customer list with a few duplicates stays below this
_FEWEST_BY_DEFAULT = 10
_MANY_VALUES = 30  # more than a category has
_LONGEST_NAME = 30  # letters, on average
_FEW_GUESTS = 0.05  # of the lines
_FEW_NAMESAKES = 0.15  # of the names
_WEIGHED = 4  # the others are only listed
_CODED = re.compile(r"\S*[0-9]{2}\S*|\S+@\S+")


@dataclass(frozen=True)
class Owner:
    name: str
    date: str | None  # of its lines
    is_dated: bool  # and not only by a birthday or a year
    is_buyer: bool
    is_identifier: bool  # as against a category or a postcode
    is_coded: bool
    returns: bool  # on other days: a phone number that is new on every order names no customer
    holds_orders: bool  # an order has one customer, but several products
    is_doubtful: bool
    rank: int = 0

    def scored(self, score: float) -> float:
        """Only the likeliest owner can win, and only if nothing speaks against it."""
        return score * (0.58 * 0.97**self.rank if self.rank or self.is_doubtful else 1.0)


def owners(glance: Glance, asked: str | None = None) -> list[Owner]:
    """The likeliest first, and the one that is `asked` for in any case."""
    found = _owners(glance)
    if asked and all(each.name != asked for each in found):
        return [*found, replace(_owner(glance, glance.table.column(asked)), rank=len(found) + 1)]
    return found


def likely_owners(glance: Glance, asked: str | None) -> list[Owner]:
    return [each for each in owners(glance, asked) if each.rank < _WEIGHED or each.name == asked]


def is_buyer(column: Column) -> bool:
    meaning = column.meaning
    is_reached = meaning.role is Role.CONTACT and not meaning.of
    return meaning.of in BUYERS or (is_reached and meaning.names("email", "phone", "bank_account"))


def roll_up(
    glance: Glance,
    per: str,
    roles: LineRoles,
    asked: UnitOptions,
    used: Sequence[Measure],
    describing: Sequence[Measure] = (),
) -> RollUp:
    others = _told_apart_by(glance, per) or _of_namesakes(glance, per)
    measures = named_measures(glance.table, [*used, *describing, *asked.extras], roles)
    aside = (name for name, each in measures.items() if each in {*describing} - {*asked.extras})
    carried = glance.constant_columns(per, (*roles.columns, *others))
    return RollUp(per, roles, measures, carried, others, tuple(aside))


@remembered
def _owners(glance: Glance) -> list[Owner]:
    numbered = [c for c in glance.measurements if _numbers_name_things(glance, c)]
    found = [
        _owner(glance, column)
        for column in (*glance.labels, *numbered)
        if glance.distinct(column.name) >= FEWEST_UNITS and glance.repeats(column.name, REPEATS)
    ]
    found.sort(key=lambda each: _merit(glance, each), reverse=True)
    # Guests have no customer number, but they may have an email as the others do.
    fuller = [each for each in found[1:] if each.is_buyer and _adds_guests(glance, found[0], each)]
    found = list(dict.fromkeys([*fuller[:1], *found]))
    # After who bought comes what was bought, and last the same people by another column.
    found[1:] = sorted(
        found[1:],
        key=lambda e: (
            glance.are_twins(found[0].name, e.name),
            glance.meaning(e.name).of != "product",
        ),
    )
    return [replace(each, rank=at) for at, each in enumerate(found)]


def _owner(glance: Glance, column: Column) -> Owner:
    name, meaning = column.name, column.meaning
    date, is_many = date_of(glance, name), glance.distinct(name) > _MANY_VALUES
    cells = _first_cells(glance, name)
    is_label = is_many and not meaning.names("category", "address", "postcode")
    is_coded = is_label and sum(bool(_CODED.fullmatch(c)) for c in cells) > 0.7 * len(cells)
    is_short = is_label and sum(map(len, cells)) <= _LONGEST_NAME * len(cells)
    is_identifier = meaning.role in (Role.IDENTIFIER, Role.PERSON_NAME) or is_coded or is_short
    returns = meaning.of != "order" and not is_one_occasion(glance, name, date)
    order = order_column(glance, name, date) if is_identifier and date else None
    if order and glance.repeats(order, 1.2):
        holds_orders = glance.determines(order, name)
    else:  # a product keeps its price
        others = (each.name for each in glance.measurements[:_MANY_VALUES] if each.name != name)
        holds_orders = not any(glance.determines(name, other) for other in others)
    is_few = glance.distinct(name) < _FEWEST_BY_DEFAULT or not (date or is_many)
    return Owner(
        name,
        date,
        is_dated=date is not None and glance.is_dated(date),
        is_buyer=is_buyer(column),
        is_identifier=is_identifier,
        is_coded=is_coded,
        returns=returns,
        holds_orders=holds_orders and meaning.of != "product",
        is_doubtful=not returns or is_few or _meet_by_chance(glance, name),
    )


def _meet_by_chance(glance: Glance, name: str) -> bool:
    """First names and made-up ids change their age or sex from line to line."""
    may_meet = glance.meaning(name).names("name") or not glance.repeats(name, 2)
    return (
        may_meet
        and not _told_apart_by(glance, name)
        and any(
            glance.agreement(name, each.name) < least
            for trait, least in (("age", 0.2), ("sex", 0.7))
            for each in glance.columns
            if each.meaning.names(trait) and not each.meaning.names("product")
        )
    )


def _merit(glance: Glance, owner: Owner) -> tuple[object, ...]:
    column = glance.table.column(owner.name)
    is_shared = _is_masked(glance, owner.name) or bool(_told_apart_by(glance, owner.name))
    return (
        not owner.is_doubtful,
        owner.is_buyer,
        not column.meaning.names("address", "postcode", "bank_account"),
        owner.is_identifier,
        owner.holds_orders,
        column.missing < glance.table.row_count / 2,
        not is_shared,
        not (is_shared and column.meaning.names("given_name")),
        bool(column.meaning.of),
        column.meaning.role is Role.IDENTIFIER
        and column.meaning.names("identifier", "number", "code"),
        column.meaning.role is not Role.CONTACT,
        owner.is_coded and not column.meaning.names("phone"),
        glance.distinct(owner.name),
    )


def _adds_guests(glance: Glance, best: Owner, other: Owner) -> bool:
    lost, left = (np.mean(glance.codes(each.name) == NO_UNIT) for each in (best, other))
    is_more = glance.distinct(other.name) >= glance.distinct(best.name) + _FEWEST_BY_DEFAULT
    return bool(left < lost - _FEW_GUESTS and is_more and glance.are_twins(best.name, other.name))


def _numbers_name_things(glance: Glance, column: Column) -> bool:
    """Customer numbers under a name that does not say so: whole, of one length, and recurring."""
    if not glance.dates or column.meaning.is_money or column.meaning.names("measure", "count"):
        return False
    values = np.unique(glance.numbers(column.name))
    values = values[np.isfinite(values)]
    if len(values) < _MANY_VALUES or values[0] < 1_000 or (values % 1).any():
        return False
    # Amounts that recur as often end as prices do.
    is_drawn = values[0] >= values[-1] / 10 and np.isin(values % 10, (0, 5, 9)).mean() < 0.5
    return bool(np.median(np.diff(values)) <= 2 or (is_drawn and glance.repeats(column.name, 2)))


def _told_apart_by(glance: Glance, per: str) -> tuple[str, ...]:
    """Several people share a last name, or an id with letters masked."""
    others = [each for each in glance.labels if each.name != per]
    if _is_masked(glance, per):
        return tuple(c.name for c in others if is_buyer(c) and _is_masked(glance, c.name))
    for own, other in (("family_name", "given_name"), ("given_name", "family_name")):
        if glance.meaning(per).names(own):
            # “Billing last name” goes with “Billing first name”, not with the shipping one.
            words = set(lexicon.words_of(per).split())
            halves = [each.name for each in others if each.meaning.names(other)]
            return tuple(
                sorted(halves, key=lambda n: len(words ^ {*lexicon.words_of(n).split()}))[:1]
            )
    return ()


def _of_namesakes(glance: Glance, per: str) -> tuple[str, ...]:
    """A few names take turns between two postcodes, which those who move house do not."""
    postcodes = (c for c in glance.labels if c.meaning.role is Role.POSTCODE and not c.missing)
    for name in (c.name for c in postcodes if glance.meaning(per).role is Role.PERSON_NAME):
        order = np.argsort(glance.codes(per), kind="stable")
        people, places = (np.diff(glance.codes(each)[order]) for each in (per, name))
        further = glance.combinations(per, name) - glance.combinations(per)
        if (
            0 < further < _FEW_NAMESAKES * glance.distinct(per)
            and np.count_nonzero(places[people == 0]) > 1.5 * further
        ):
            return (name,)
    return ()


def _is_masked(glance: Glance, name: str) -> bool:
    cells = _first_cells(glance, name)
    return sum("*" in cell for cell in cells) > 0.8 * len(cells)


@remembered
def _first_cells(glance: Glance, name: str) -> list[str]:
    return as_text(glance.table.cells[name].gather(glance.rows[:100])).drop_nulls().to_list()
