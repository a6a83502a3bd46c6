"""The gate for cells: a value is printed only where there is reason to think it safe.

The values of a column are judged together, and its header only settles what they leave open.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum
from functools import lru_cache

import numpy as np

from autok_gui.i18n import tr
from autok_gui.insight.privacy_evidence import Looks, is_country, looks_of
from autok_gui.lexicon import head, means, says
from autok_gui.tables.kind import Kind
from autok_gui.tables.meaning import PEOPLE, PLACES, Role
from autok_gui.tables.table import Table, as_text

FEWEST_PEOPLE = 5  # behind a figure or a value that is handed over
_FEWEST_IN_SMALL_TABLE = 3
_MOST_ROLES = 6  # “Patient” may hold “Inpatient” and “Outpatient”, but not many such kinds
_MOST_JUDGED = 200
_PERSONAL = (Role.PERSON_NAME, Role.CONTACT)
_LONGEST_NAME = 4  # words, of a thing
_LONG = 1e6
_LONGEST_LABEL = 8  # words; an answer to tick is rarely longer, and a remark usually is
_SOME, _MOST, _NEARLY_ALL = 0.3, 0.6, 0.8  # the lists miss many names, so some are enough to tell


class Topic(Enum):
    """What a header says that its column lists, as concepts of the lexicon."""

    CONTACT = ("phone", "email", "address", "bank_account", "postcode", "birth_date")
    REMARK = ("remark",)
    PERSON = PEOPLE
    THING = (*PLACES, "location", "product", "store", "school", "station")
    KIND = ("kind_of_thing", "category", "company", "team", "indicator", "grade")
    DOER = ("doer",)  # a word such as “Masseur”, or “Weather”


def is_private(table: Table, name: str) -> bool:
    """Whether the whole column must stay out of everything that describes the groups."""
    column = table.column(name)
    is_personal = column.meaning.role in _PERSONAL
    if column.hidden or is_personal or column.kind in (Kind.IDENTIFIER, Kind.TEXT):
        return True
    if column.kind in (Kind.CHOICES, Kind.CATEGORY):
        values = column.levels if column.kind is Kind.CHOICES else table.categories(name)[1]
        header = column.full_title
        are_remarks = len(values) > _MOST_ROLES and _share_longer(values, _LONGEST_LABEL) >= _MOST
        return (are_remarks and "?" not in header) or not are_safe(header, values)
    is_contact = says(column.full_title, *Topic.CONTACT.value)  # quicker to rule out
    return is_contact and _topic(column.full_title) is Topic.CONTACT and _is_serial(table, name)


def may_head_columns(table: Table, name: str) -> bool:
    """Whether columns may be called by this one's values, as when a long table is spread."""
    column = table.column(name)
    if column.kind in (Kind.NUMBER, Kind.DATE):
        return not is_private(table, name) and column.meaning.of not in PEOPLE
    is_personal = column.hidden or column.meaning.role in _PERSONAL
    return not is_personal and are_safe(column.full_title, table.categories(name)[1])


def printable_values(table: Table, name: str) -> frozenset[str]:
    """Of a column's levels or options. What few rows hold may be somebody's own words."""
    column = table.column(name)
    if is_private(table, name) or column.kind in (Kind.NUMBER, Kind.DATE):
        return frozenset()
    if column.kind is Kind.CHOICES:
        levels, counts = column.levels, table.choices(name).sum(axis=0)
    else:
        codes, levels = table.categories(name)
        if column.kind is not Kind.CATEGORY:
            return frozenset(levels)
        counts = np.bincount(codes + 1, minlength=len(levels) + 1)[1:]
    fewest = np.clip(table.row_count // 20, _FEWEST_IN_SMALL_TABLE, FEWEST_PEOPLE)
    of_things = _topic(column.full_title) in (Topic.THING, Topic.KIND)
    never = (Looks.CONTACT,) if of_things else (Looks.CONTACT, Looks.FULL_NAME)
    labelled = {label for _, label in column.value_labels}  # written by the file's author
    return frozenset(
        level
        for level, count in zip(levels, counts, strict=True)
        if (count >= fewest or level in labelled or is_country(level))
        and looks_of(level) not in never
    )


def printable_table(table: Table, name: str) -> Table:
    """With one label for all the values of this category that may not be printed."""
    column = table.column(name)
    if column.kind is not Kind.CATEGORY:
        return table
    (codes, levels), printable = table.categories(name), printable_values(table, name)
    withheld = np.array([*(level not in printable for level in levels), False])[codes]
    if not withheld.any():
        return table
    cells = as_text(table.cells[name].filter(withheld)).unique()
    labels = dict(column.value_labels) | dict.fromkeys(cells, tr("Rare values"))
    masked = replace(column, value_labels=tuple(labels.items()))
    return replace(table, columns=tuple(masked if c is column else c for c in table.columns))


def may_be_people(table: Table) -> bool:
    """Unless the rows are called by the names of places or things."""
    column = next((each for each in table.columns if each.names_rows), None)
    if column is None or column.hidden or column.meaning.of in PEOPLE:
        return True
    rows = range(0, table.row_count, 1 + table.row_count // _MOST_JUDGED)
    names = tuple(table.text(row, column.name).strip() for row in rows)
    if len(set(names)) < _NEARLY_ALL * len(names):  # a branch or a town, and not the row itself
        return True
    if _topic(column.full_title) is Topic.THING:
        return not are_safe(column.full_title, names)
    # “Almond Joy” and “Norway” are no people. “Guest 1” and “Guest 2” are, as is a remark.
    plain = [each.split() for each in names if looks_of(each) is Looks.PLAIN]
    starts = {words[0] for words in plain if 0 < len(words) <= _LONGEST_NAME and words[0].istitle()}
    worded = [start for start in starts if start.isalpha() and len(start) > 2]
    named = [each for each in names if looks_of(each) in (Looks.FULL_NAME, Looks.NAME)]
    return len(worded) < _SOME * len(names) or 2 * len(named) > len(plain)


@lru_cache(maxsize=1024)
def are_safe(header: str, values: tuple[str, ...]) -> bool:
    """Whether values that stand under one header name things, places or answers."""
    values = values[:: 1 + len(values) // _MOST_JUDGED]
    found, topic, many = Counter(map(looks_of, values)), _topic(header), len(values) > _MOST_ROLES

    def share(*looks: Looks) -> float:
        return sum(found[each] for each in looks) / max(1, len(values))

    if share(Looks.CONTACT) >= _SOME:
        return False
    parts = re.split(r"[/,&+]| [-–] ", header)  # “Rep / Region” holds both
    if share(Looks.FULL_NAME) >= _SOME and Topic.PERSON in map(_topic, parts[:-1]):
        return False
    if topic is Topic.THING or sum(map(is_country, values)) >= _MOST * len(values):
        return True  # towns and products are often named after people
    if topic is Topic.REMARK and (many or _share_longer(values, 2)):
        return False
    if topic in (Topic.PERSON, Topic.CONTACT):
        return share(Looks.PLAIN) >= _MOST and (not many or "?" in header)
    if topic is Topic.KIND:
        names = share(Looks.FULL_NAME)
        names += share(Looks.LIKE_NAME) / 2 if names else 0
        return names < _SOME or (names < 0.5 and found[Looks.FULL_NAME] == 1)
    if len(values) > 3 and not values[0].isascii() and share(Looks.WORD_OR_NAME) >= _NEARLY_ALL:
        return False  # Korean given names
    names, doubtful = share(Looks.FULL_NAME, Looks.CODE), share(Looks.LIKE_NAME)
    if "?" not in header or not share(Looks.PLAIN):  # one name may be an answer among others
        names += share(Looks.NAME)
    # Words that no list knows are taken to be of the same sort as those beside them.
    if topic is Topic.DOER or (2 * names + doubtful >= 0.5 and share(Looks.PLAIN) < _SOME):
        doubtful += share(Looks.UNKNOWN)
    if names or doubtful or (topic is Topic.DOER and not header.isascii()):
        doubtful += share(Looks.WORD_OR_NAME)
    return names < _SOME and names + doubtful < _MOST


def _is_serial(table: Table, name: str) -> bool:
    """An account or phone number that was read as a measurement."""
    values = table.numbers(name)
    return table.column(name).kind is Kind.NUMBER and bool((values[values > 0] >= _LONG).all())


def _share_longer(values: Sequence[str], words: int) -> float:
    return sum(len(value.split()) > words for value in values) / max(1, len(values))


@lru_cache(maxsize=1024)
def _topic(header: str) -> Topic | None:
    """By the header's last word: a “Store manager” is a person, and a “Customer city” a place."""
    if says(header, "person_name") or means(header, "name"):
        return Topic.PERSON
    last = head(header, [name for topic in Topic for name in topic.value], "label_word")
    anywhere = [each for each in (Topic.CONTACT, Topic.REMARK) if says(header, *each.value)]
    return next((topic for topic in Topic if last in topic.value), next(iter(anywhere), None))
