"""The one place where the evidence about a column is weighed, to give it one meaning."""

import math
import re
from functools import lru_cache

from autok_gui import lexicon
from autok_gui.meaning.comments import wording_facts
from autok_gui.meaning.context import context_facts
from autok_gui.meaning.profile import Profile, profile_columns
from autok_gui.tables.kind import Kind
from autok_gui.tables.meaning import (
    BUYERS,
    DATES,
    MEASURES,
    PEOPLE,
    PLACES,
    THINGS,
    Meaning,
    Role,
)
from autok_gui.tables.table import Column, Table

# A rule adds its weight to a role if all its clues hold. A clue is a fact from the profile or the
# context, or with @ a concept that the header names. `a|b` is either, and `-a` is its absence.
_MONEY = "@sales|@spend|@amount|@price|@money|@pay|@discount|@surcharge|@refund"
_COUNTED = "@count|@rate|@average"
_NO_SUM = f"{_COUNTED}|@relative|quotient"
_MEASURED = f"@measure|@reading|@quantity|{_MONEY}"
_OF_ANY_MEASURE = {
    "numbers": 2,
    "numbers -whole": 6,
    f"numbers {_MEASURED}": 2,
    f"numbers {_COUNTED} -@identifier|@code": 4,
    "beside_share": 8,
    "@number skewed -thing": 7,
}
_OF_ANY_DATE = {
    "date": 8,
    "packed_dates": 7,
    "excel_days @happened|@birth_date|@join_date": 4,
    "recent_days -beside_date": 3,  # or else they number the invoices
    f"whole @date -{_COUNTED}|{_MEASURED}": 7,
    f"serials @date -dressed|{_COUNTED}": 9,
}
_RULES: dict[Role, dict[str, float]] = {
    Role.COUNTER: {
        "counts_up -thing": 3.5,
        "counts_up @identifier|@number|@line_number -thing": 6,
        "tally @line_number @number": 10,
        "different @rank": 5,
        "different dense @line_number": 5,
    },
    Role.IDENTIFIER: {
        "whole @identifier": 8,
        "whole @number -tally": 8,
        "whole @number tally thing -order": 8,
        "counts_up thing": 4,
        "long_ids|runs": 3.5,
        "whole thing same_length -few": 4,
        "whole buyer dense -few|skewed": 4,
        "identifier": 3,
        "words thing several|digits": 4,
        "words thing -person|order|yes_no": 4,
        "words @identifier|@number several|digits": 4,
        "words @name several": 3.5,
    },
    Role.PERSON_NAME: {
        "given_names": 6,
        "given_names thing -person": -6,
        "words @person_name -digits": 9,
        "words person @name|capitalised -digits|yes_no @name|several": 9,
    },
    Role.CONTACT: {
        "emails|phones -@identifier|@number|@code": 12,
        "whole large @phone|@bank_account -skewed|dense same_length|long_ids|zero_led": 13,
        "words @phone|@bank_account digits": 13,
        "words @email|@address several|digits|emails": 13,
    },
    Role.POSTCODE: {"@postcode large|zero_led|digits|dressed": 14},
    Role.CODE: {
        "whole @code": 7,
        "zero_led": 5.5,
        "whole @category few|same_length": 6,
        "whole thing tally|place -order|skewed": 4,
        "thing few same_length large -order": 4,
        "handful @coded": 4,
        "dressed @code|@identifier -currency|fractional": 14,
        "recurring|relabels": 3.5,
    },
    Role.CATEGORY: {"category": 3},
    Role.FLAG: {"yes_no": 5.5, "yes_no numbers -@category": 4},
    Role.OUTCOME: {"two @outcome|outcomes": 12},
    Role.ANSWER: {
        "ordered|choices|option": 8,
        "rating -@count|@tallied|@quantity": 5.8,
        "among_ratings -@count|@tallied|@quantity": 4,
    },
    Role.TEXT: {"text": 2, "words @remark -category|phrases": 4},
    Role.COMMENT: {"prose": 3.2, "prose @remark|asks": 4, "phrases @remark|asks -prose": 4.5},
    Role.LATITUDE: {"@latitude degrees": 20},
    Role.LONGITUDE: {"@longitude degrees": 20},
    Role.EVENT_DATE: {"": 0.5},
    Role.SIDE_DATE: {"@side_date": 1.5},
    Role.LIFE_DATE: {"@birth_date|@join_date": 2},
    Role.CALENDAR_PART: {
        "recent_years": 3.5,
        "years @year|@date|@birth_date|@join_date": 9,
        f"calendar -skewed|{_COUNTED}|{_MEASURED}": 10,
        "clock_times|calendar_words": 10,
    },
    Role.MEASUREMENT: {"": 0.5, "@reading": 3},
    Role.QUANTITY: {"@quantity -@rate|@average": 1.1},
    Role.MONEY: {f"currency|{_MONEY} -@count|@relative|@grade": 0.8},
    Role.AMOUNT: {f"@sales|@spend|@amount -{_NO_SUM}|@extreme|@owed|@grade|@points|@quantity": 1.2},
    Role.PRICE: {"@price -@relative|@count": 1.4},
    Role.PAY: {"@pay -@count": 1.6},
    Role.SURCHARGE: {"@surcharge -@count|@tallied|@duration|@weight": 1.8},
    Role.DISCOUNT: {"@discount -@count": 2},
    Role.REFUND: {"@refund -@count": 2.2},
    Role.TARGET: {"@planned": 2.4},
    Role.SURVEY_WEIGHT: {
        "declared_weight": 30,
        "positive @survey_weight": 14,
        "near_one @weight -dressed|yes_no": 14,
        "positive large @weight in_survey -dressed|whole": 14,
        "averages_one in_survey -whole|dressed": 10,
    },
}
_RULES |= {role: _OF_ANY_MEASURE | _RULES[role] for role in MEASURES}
_RULES |= {role: _OF_ANY_DATE | _RULES[role] for role in DATES}
_NUMBERS = (*MEASURES, Role.ANSWER, Role.LATITUDE, Role.LONGITUDE, Role.SURVEY_WEIGHT)
_HIGHEST = {
    "year": 99, "quarter": 4, "month": 12, "weekday": 7, "week": math.inf, "day": 31, "hour": 24,
    "period": math.inf,
}  # fmt: skip
_LONGEST_HEADING = 5  # words. A question that ends in “year” or “type” names no year or type
_OF_HEADINGS = {"category", "coded", "date", "code", "number", "identifier", "outcome", *_HIGHEST}


def find_meanings(table: Table, settled: bool = False) -> dict[str, Meaning]:
    """If the columns' kinds are `settled`, by the user or in a project, their roles suit them."""
    profiles = profile_columns(table)
    named = {
        c.name: lexicon.concepts(c.name) | lexicon.concepts(c.full_title) for c in table.columns
    }
    context = context_facts(table, profiles, named)
    for column in table.columns:
        context[column.name].update(wording_facts(column, table.cells[column.name]))
    return {
        c.name: _meaning(c, profiles[c.name], named[c.name], context[c.name], settled)
        for c in table.columns
    }


def _meaning(
    column: Column, profile: Profile, named: frozenset[str], context: set[str], settled: bool
) -> Meaning:
    heading = column.name if lexicon.concepts(column.name) else column.full_title
    is_question = len(heading.split()) > _LONGEST_HEADING
    thing = "" if is_question else lexicon.head(heading, THINGS, "label_word")
    # “Payment methods” counts them.
    singular = (
        () if is_question or named.isdisjoint(_OF_HEADINGS) else lexicon.concepts(heading, False)
    )
    named_here = named - _OF_HEADINGS.difference(singular)
    part = next((part for part in _HIGHEST if part in named_here), "")
    is_numbered = any(letter.isdigit() for letter in heading)  # “Week 2” is one week's figure
    part = "" if is_numbered else part
    is_worded_part = part and "category" in profile.facts
    clues = {
        "thing": thing,
        "asks": "phrases" in context and (is_question or "?" in column.full_title),
        "person": thing in PEOPLE,
        "buyer": thing in BUYERS,
        "place": thing in PLACES,
        "order": thing == "order",
        "calendar": part and "dense" in profile.facts and profile.high <= _HIGHEST[part],
        "calendar_words": is_worded_part and lexicon.head(heading, (part,), "label_word"),
        "clock_times": "date" in profile.facts and not column.date_format,
        "quotient": re.search(r"\w\w ?/ ?\w{2,}$", heading),  # Price/Sales
        "declared_weight": column.declared_weight,
    }
    facts = profile.facts | context | {clue for clue, holds in clues.items() if holds}
    is_number = column.kind is Kind.NUMBER if settled and "numbers" in facts else None
    role, sure = _weigh(facts | {f"@{concept}" for concept in named_here}, is_number)
    of = thing if role in (Role.IDENTIFIER, Role.PERSON_NAME, Role.CONTACT, Role.CODE) else ""
    if role is Role.CALENDAR_PART:
        of = "year" if facts & {"years", "recent_years"} else part or "hour"
    elif role is Role.PERSON_NAME and of in ("", *PLACES):
        of = "person"
    return Meaning(role, of, sure, tuple(sorted(facts)), tuple(sorted(named)))


@lru_cache(maxsize=1024)  # thousands of columns of measurements have the same clues
def _weigh(clues: frozenset[str], is_number: bool | None) -> tuple[Role, float]:
    scores = {
        role: sum(weight for rule, weight in rules.items() if _holds(rule, clues))
        for role, rules in _RULES.items()
        if role not in MEASURES or "numbers" in clues
        if role not in DATES or any(_holds(rule, clues) for rule in _OF_ANY_DATE)
        if is_number is None or role in (Role.FLAG, Role.OUTCOME) or (role in _NUMBERS) == is_number
    }
    best, second = sorted(scores, key=lambda role: -scores[role])[:2]
    sure = 1 / (1 + math.exp(2 * (scores[second] - scores[best])))
    return best if scores[best] > 0 else Role.CODE, round(sure, 2)


def _holds(rule: str, clues: frozenset[str]) -> bool:
    return all(clues.isdisjoint(either) == absent for absent, either in _parsed(rule))


@lru_cache(maxsize=256)
def _parsed(rule: str) -> list[tuple[bool, list[str]]]:
    return [(term[0] == "-", term.lstrip("-").split("|")) for term in rule.split()]
