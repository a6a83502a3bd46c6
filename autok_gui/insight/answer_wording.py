"""A fact about a survey's answers, in the survey's own words."""

import re

from autok_gui.i18n import language, mark, tr
from autok_gui.insight.facts import Fact, sides_of
from autok_gui.insight.profiles import Categories

# What those on the low and the high side of a scale do. They follow "82%", and also make names.
_STANCES = {
    "agreement": (mark("disagree with “{item}”"), mark("agree with “{item}”")),
    "satisfaction": (mark("are dissatisfied with {item}"), mark("are satisfied with {item}")),
    "importance": (mark("find {item} unimportant"), mark("find {item} important")),
    "likelihood": (mark("call “{item}” unlikely"), mark("call “{item}” likely")),
    "quality": (mark("rate {item} poorly"), mark("rate {item} well")),
    "favourability": (mark("view {item} unfavourably"), mark("view {item} favourably")),
}
_CLAUSE = re.compile(
    r"\w.* (?:is|are|was|were|has|have|should|can|cannot|will|would|must|does|do|makes|offers|gives"
    r"|matters|costs|feels|seems|works|helps|meets|takes|needs)\b"
)
_FIRST_PERSON = re.compile(r"(?i)\b(?:i|me|my|myself|am)\b")
_WHICH_HAVE_YOU = re.compile(r"(?i)(?:which|what)\b.* have you (?:ever )?(\w+(?:ed|en|ght|ad))\?")
_WHICH_DO_YOU = re.compile(r"(?i)(?:which|what)\b.* do you (\w+)\?")


def stance(column: Categories, fact: Fact, item: str) -> str | None:
    """What the rows in the fact do, such as "agree that prices are too high", if it can be said.

    `item` is the column's title, cut to the room that there is.
    """
    if column.is_option:
        return _ticking(column.question, item)
    if not column.ordered or "?" in column.title:
        return None
    if column.scale == "rank":
        return _ranking(fact.levels, len(column.levels), item)
    sides = sides_of(column)
    # Outside a block, a title is more likely "Overall satisfaction" than the thing that is rated.
    names_a_thing = column.question or column.scale == "agreement"
    if column.scale not in _STANCES or fact.levels not in sides or not names_a_thing:
        return None
    high = sides.index(fact.levels)
    if column.scale == "agreement" and _can_follow_that(column.title):
        clause = _uncapitalised(item.rstrip("."))
        if high:
            return tr("agree that {clause}", clause=clause)
        return tr("disagree that {clause}", clause=clause)
    return tr(_STANCES[column.scale][high], item=item.rstrip("."))


def answers(column: Categories, levels: range, quoted: bool) -> str:
    """The answers that a fact covers."""
    first, last = (
        tr("“{text}”", text=column.levels[at]) if quoted else column.levels[at]
        for at in (levels[0], levels[-1])
    )
    if len(levels) == 1:
        return first
    if column.scale == "range" and levels.start:
        return tr("{answer} or above", answer=first)
    if column.scale == "range":
        return tr("{answer} or below", answer=last)
    if len(levels) == 2:
        return tr("{first} or {second}", first=first, second=last)
    return tr("{first} to {last}", first=first, last=last)


def _ticking(question: str, item: str) -> str | None:
    """English questions lend their verb: "Which films have you seen?" gives "have seen"."""
    if language() == "en" and (asked := _WHICH_HAVE_YOU.match(question)):
        return f"have {asked[1].lower()} {item}"
    if language() == "en" and (asked := _WHICH_DO_YOU.match(question)):
        return f"{asked[1].lower()} {item}"
    return None


def _ranking(places: range, count: int, item: str) -> str:
    if places == range(1):
        return tr("rank {item} first", item=item)
    if places == range(count - 1, count):
        return tr("rank {item} last", item=item)
    if len(places) == 1:
        return tr("rank {item} number {place}", item=item, place=places.stop)
    if places.start:
        return tr("rank {item} in their bottom {count}", item=item, count=len(places))
    return tr("rank {item} in their top {count}", item=item, count=len(places))


def _can_follow_that(statement: str) -> bool:
    """An English clause, and not about the speaker: "82% agree that I am shy" would not do."""
    is_clause = language() == "en" and _CLAUSE.match(statement)
    return bool(is_clause) and not _FIRST_PERSON.search(statement)


def _uncapitalised(statement: str) -> str:
    """But for a first word such as "TV" or "YouTube"."""
    first = statement.split()[0]
    return statement[0].lower() + statement[1:] if first[1:] == first[1:].lower() else statement
