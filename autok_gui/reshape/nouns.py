"""What to call the things that are grouped."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePath

import numpy as np

from autok_gui import lexicon
from autok_gui.i18n import language
from autok_gui.notices import Message, counted, message
from autok_gui.reshape.assay import lists_samples
from autok_gui.reshape.plan import RollUp, Step
from autok_gui.tables.kind import Kind
from autok_gui.tables.meaning import PEOPLE, PLACES, THINGS, Role
from autok_gui.tables.table import Column, Table

_FILLERS = ("name", "identifier", "number", "code", "line_number", "remark", "category")


@dataclass(frozen=True, eq=False)
class Noun:
    one: Message  # "a customer"
    plural: Message  # "customers"
    count: Callable[[int], Message]  # "793 customers"
    of: str = ""  # the lexicon's concept, if it is known what they are

    @property
    def buys(self) -> bool:
        return self.of in ("customer", "member", "user", "account", "household")

    @property
    def may_be_people(self) -> bool:
        return self.of in ("", "order", *PEOPLE)

    @property
    def heading(self) -> str:
        plural = str(self.plural)
        return plural[:1].upper() + plural[1:]


# fmt: off
ROWS = Noun(message("one.row", "a row"), message("plural.row", "rows"),
    lambda n: counted("count.row", "{n} row", "{n} rows", n))
ORDER_LINES = Noun(message("one.line", "an order line"), message("plural.line", "order lines"),
    lambda n: counted("count.line", "{n} order line", "{n} order lines", n))
_COMMENTS = Noun(message("one.comment", "a comment"), message("plural.comment", "comments"),
    lambda n: counted("count.comment", "{n} comment", "{n} comments", n))
SAMPLES = Noun(message("one.sample", "a sample"), message("plural.sample", "samples"),
    lambda n: counted("count.sample", "{n} sample", "{n} samples", n), "sample")
_DAYS = Noun(message("one.day", "a day"), message("plural.day", "days"),
    lambda n: counted("count.day", "{n} day", "{n} days", n))
_KNOWN = {noun.of: noun for noun in (
    Noun(message("one.order", "an order"), message("plural.order", "orders"),
        lambda n: counted("count.order", "{n} order", "{n} orders", n), "order"),
    Noun(message("one.customer", "a customer"), message("plural.customer", "customers"),
        lambda n: counted("count.customer", "{n} customer", "{n} customers", n), "customer"),
    Noun(message("one.member", "a member"), message("plural.member", "members"),
        lambda n: counted("count.member", "{n} member", "{n} members", n), "member"),
    Noun(message("one.user", "a user"), message("plural.user", "users"),
        lambda n: counted("count.user", "{n} user", "{n} users", n), "user"),
    Noun(message("one.patient", "a patient"), message("plural.patient", "patients"),
        lambda n: counted("count.patient", "{n} patient", "{n} patients", n), "patient"),
    Noun(message("one.donor", "a donor"), message("plural.donor", "donors"),
        lambda n: counted("count.donor", "{n} donor", "{n} donors", n), "donor"),
    Noun(message("one.account", "an account"), message("plural.account", "accounts"),
        lambda n: counted("count.account", "{n} account", "{n} accounts", n), "account"),
    Noun(message("one.student", "a student"), message("plural.student", "students"),
        lambda n: counted("count.student", "{n} student", "{n} students", n), "student"),
    Noun(message("one.household", "a household"), message("plural.household", "households"),
        lambda n: counted("count.household", "{n} household", "{n} households", n), "household"),
    Noun(message("one.employee", "an employee"), message("plural.employee", "employees"),
        lambda n: counted("count.employee", "{n} employee", "{n} employees", n), "employee"),
    Noun(message("one.respondent", "a respondent"), message("plural.respondent", "respondents"),
        lambda n: counted("count.respondent", "{n} respondent", "{n} respondents", n),
        "respondent"),
    Noun(message("one.player", "a player"), message("plural.player", "players"),
        lambda n: counted("count.player", "{n} player", "{n} players", n), "player"),
    Noun(message("one.person", "a person"), message("plural.person", "people"),
        lambda n: counted("count.person", "{n} person", "{n} people", n), "person"),
    Noun(message("one.product", "a product"), message("plural.product", "products"),
        lambda n: counted("count.product", "{n} product", "{n} products", n), "product"),
    Noun(message("one.store", "a store"), message("plural.store", "stores"),
        lambda n: counted("count.store", "{n} store", "{n} stores", n), "store"),
    Noun(message("one.company", "a company"), message("plural.company", "companies"),
        lambda n: counted("count.company", "{n} company", "{n} companies", n), "company"),
    Noun(message("one.school", "a school"), message("plural.school", "schools"),
        lambda n: counted("count.school", "{n} school", "{n} schools", n), "school"),
    Noun(message("one.team", "a team"), message("plural.team", "teams"),
        lambda n: counted("count.team", "{n} team", "{n} teams", n), "team"),
    Noun(message("one.station", "a station"), message("plural.station", "stations"),
        lambda n: counted("count.station", "{n} station", "{n} stations", n), "station"),
    Noun(message("one.country", "a country"), message("plural.country", "countries"),
        lambda n: counted("count.country", "{n} country", "{n} countries", n), "country"),
    Noun(message("one.city", "a city"), message("plural.city", "cities"),
        lambda n: counted("count.city", "{n} city", "{n} cities", n), "city"),
    Noun(message("one.region", "a region"), message("plural.region", "regions"),
        lambda n: counted("count.region", "{n} region", "{n} regions", n), "region"),
)}
# fmt: on


def noun_of_units(records: Table, step: Step | None) -> Noun:
    if step is None:
        return noun_of_rows(records)
    noun = noun_of_values(records.column(step.per))
    is_sale = isinstance(step, RollUp) and step.roles.amount
    is_reached = records.column(step.per).meaning.role is Role.CONTACT
    return _KNOWN["customer"] if is_sale and is_reached and noun.of == "person" else noun


def noun_of_values(column: Column) -> Noun:
    title = column.title
    return _noun_of(column) or Noun(
        message("one.value", "a value of “{column}”", column=title),
        message("plural.value", "“{column}” values", column=title),
        lambda n: counted(
            "count.value", "{n} “{column}” value", "{n} “{column}” values", n, column=title
        ),
    )


def noun_of_rows(table: Table) -> Noun:
    """By a column that tells the rows apart, by their being answers, or by the file's name."""
    if lists_samples(table):
        return SAMPLES
    head = table.cells.head(2_000)
    roles = [each.meaning.role for each in table.columns]
    labels = (Role.IDENTIFIER, Role.PERSON_NAME, Role.TEXT)
    naming = [
        each
        for each in sorted(table.columns, key=lambda each: not each.names_rows)
        if each.names_rows or (each.meaning.role in labels and each.meaning.of)
        if head[each.name].n_unique() >= (0.6 if each.names_rows else 0.95) * len(head)
    ]
    if noun := next(filter(None, map(_noun_of, naming)), None):
        return noun
    if Role.PLATFORM in roles or sum(each.kind is Kind.ORDERED for each in table.columns) > max(
        2, len(roles) / 4
    ):
        return _KNOWN["respondent"]
    # A file of “Customer orders” lists no customers, and one of a “Campaign” no campaigns.
    repeated = {"order", *(each.meaning.of for each in table.columns if each not in naming)}
    is_named = any(each.meaning.names("name") for each in naming)
    # Counties of different states may share a name.
    nearly_naming = {
        word
        for each in table.columns
        if each.meaning.role is Role.IDENTIFIER and each.meaning.names(*PLACES)
        if head[each.name].n_unique() >= 0.6 * len(head)
        for word in lexicon.words_of(each.title).split()
    }
    for word in (
        ()
        if table.identity.reshaping == "swapped"
        else lexicon.words_of(PurePath(table.name).stem).split()[::-1]
    ):
        of = next((each for each in THINGS if _is(word, each)), "")
        is_listed = is_named or word != _singular(word) or not word.isascii() or word == "people"
        # Trips and visits are seldom split into lines, as orders are.
        is_whole = _is(word, "countable_of_people") and not any(
            each.meaning.of == of for each in table.columns if of
        )
        fits = is_listed and (is_whole or not (of and of in repeated))
        if (fits or _singular(word) in nearly_naming) and (noun := _named(word, of)):
            return noun
    # Animals have an age and a sex too, but answer no questions.
    traits = all(any(c.meaning.names(each) for c in table.columns) for each in ("own_age", "sex"))
    if traits and sum(role in (Role.FLAG, Role.ANSWER) for role in roles) > 2:
        return _KNOWN["person"]
    if any(
        c.kind is Kind.CATEGORY and lexicon.says(c.title, "civil_status") for c in table.columns
    ):
        return _KNOWN["person"]
    dates = (each for each in table.columns if each.meaning.role is Role.EVENT_DATE)
    if not naming and any(_lists_days(table, each) for each in dates):
        return _DAYS
    if any(c.meaning.role is Role.COMMENT and not c.set_aside for c in table.columns):
        return _COMMENTS
    title = naming[0].title if naming else ""
    is_word = title.istitle() and title.isalpha() and title.isascii() and len(title) > 3
    return _own_word(title.lower(), "") if is_word and not lexicon.concepts(title) else ROWS


def _lists_days(table: Table, column: Column) -> bool:
    steps = np.diff(np.sort(table.numbers(column.name)[:2_000]))
    return len(steps) > 1 and bool((steps >= 1).all() and (steps == 1).mean() > 0.5)


def _noun_of(column: Column) -> Noun | None:
    of = column.meaning.of if column.meaning.of in THINGS else ""
    words = lexicon.words_of(column.own_name or column.name).split()
    words = [each for each in words if not (each.isdigit() or lexicon.says(each, *_FILLERS))]
    is_reached = column.meaning.role is Role.CONTACT and column.meaning.names("email", "phone")
    return _named(words[-1] if words else "", of or "person" * is_reached)


def _is(word: str, concept: str) -> bool:
    return lexicon.means(word, concept) or lexicon.means(_singular(word), concept)


def _named(word: str, of: str) -> Noun | None:
    """A county is no “region” to its owner, if the owner reads the table's language."""
    if not word.isascii():
        word = next(
            (each for each in lexicon.entries("countable") if each in word and not each.isascii()),
            word,
        )
    if of in _KNOWN and word.isascii() != (language() == "en"):
        return _KNOWN[of]
    if _is(word, "countable_of_people"):
        return _own_word(word, of)
    return _own_word(word, of or "thing") if _is(word, "countable") else _KNOWN.get(of)


def _own_word(word: str, of: str) -> Noun:
    one = _singular(word)
    many = re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(ss|x|ch|sh|us)$", r"\1e", one))
    many = many.removesuffix("s") + "s" * one.isascii()
    return Noun(
        message("one.own_after_an", "an {word}", word=one)
        if one[0] in "aeio"
        else message("one.own", "a {word}", word=one),
        message("plural.own", "{words}", words=many),
        lambda n: counted("count.own", "{n} {word}", "{n} {words}", n, word=one, words=many),
        of,
    )


def _singular(word: str) -> str:
    if word.endswith(("ss", "us", "is", "species", "series")):
        return word
    return re.sub(r"(?<!ov)ies$", "y", re.sub(r"(?<=ss|ch|sh)es$", "", word)).removesuffix("s")
