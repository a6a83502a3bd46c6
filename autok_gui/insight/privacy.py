"""Which columns could point to a person, and so must never describe a group.

Names, facts and profiles go into reports. A column that repeats is typed as a category, but may
still hold patients' names or their remarks, so its header and its values are both looked at.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from autok_gui.assets import RESOURCES
from autok_gui.tables.columns.names import Hint, hint
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Table

MOST_ROLES = 6  # “Patient” may hold “Inpatient” and “Outpatient”, but not many such kinds
LONGEST_LABEL = 8  # words; an answer to tick is rarely longer, and a remark usually is
TELLING_SHARE = 0.3  # the lists know only common names, so most of a column goes unrecognised

_PERSON = re.compile(
    r"\b(?:patient|customer|client|employee|staff|student|pupil|member|user|person|people|doctor"
    r"|physician|nurse|teacher|manager|owner|author|agent|rep|salesperson|driver|contact|guest"
    r"|respondent|participant|applicant|donor|player|buyer|seller|assignee|by)s?(?: ?name)?$"
    r"|\b(?:sur|fore|nick|first|last|full|given|family|middle|your|their) ?name$"
    r"|^(?:name|first|last)$|^이름$|성명|성함"
    r"|(?:환자|고객|회원|직원|사원|학생|의사|교사|[당성매답청용]자) ?(?:명|이름)?$"
)
_NAME = re.compile(r"name$|이름$|성함$|명$")
_REMARKS = re.compile(
    r"\b(?:comment|remark|note|memo|feedback|address)e?s?$|please specify|비고|메모|의견$|주소$"
)
_CONTACT = re.compile(r"\S@\S+\.\w|\d{3}[- .]\d{2,4}[- .]\d{4}|\d{6}-\d{7}|^\+?\d{9,}$")
_TITLED = re.compile(r"(?:Mr|Mrs|Ms|Miss|Dr|Prof)\.? +\w|[A-Z]\. ?[A-Z][a-z]")
_CAPITALISED = re.compile(r"[^\W\d_a-z][\w'’.-]*,?(?: [^\W\d_a-z][\w'’.-]*){1,3}")
_KOREAN_NAME = re.compile(r"[김이박최정][가-힣]{2}(?<![시군구도동읍면팀부과점형])")


def is_private(table: Table, name: str) -> bool:
    """Whether the column's cells must stay out of everything that describes the groups."""
    column = table.column(name)
    if column.hidden or column.kind in (Kind.IDENTIFIER, Kind.TEXT):
        return True
    if column.kind is Kind.CHOICES:
        return _names_or_quotes_people(column.full_title, column.levels)
    if column.kind is Kind.CATEGORY:
        return _names_or_quotes_people(column.full_title, table.categories(name)[1])
    return False


@lru_cache(maxsize=1024)
def _names_or_quotes_people(header: str, levels: tuple[str, ...]) -> bool:
    words = re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", header).lower().strip()
    many = len(levels) > MOST_ROLES
    if many and (hint(header) in (Hint.IDENTIFIER, Hint.PHONE) or _REMARKS.search(words)):
        return True
    # “How long have you been a customer?” asks about people, but does not name them.
    seem_names = "?" not in header and (many or _share(levels, _CAPITALISED.fullmatch) == 1)
    if _PERSON.search(words) and (_NAME.search(words) or seem_names):
        return True
    if many and _share(levels, lambda level: len(level.split()) > LONGEST_LABEL) >= TELLING_SHARE:
        return True
    if _REMARKS.search(words) and _share(levels, lambda level: len(level.split()) > 2):
        return True
    return _share(levels, _is_personal) >= TELLING_SHARE


def _is_personal(level: str) -> bool:
    if _CONTACT.search(level) or _TITLED.match(level) or _KOREAN_NAME.fullmatch(level):
        return True
    given = level.rpartition(",")[2].lower().split()  # “Ann Lee” and “Lee, Ann”
    return 0 < len(given) <= 3 and given[0] in _given_names()


def _share(levels: Sequence[str], holds: Callable[[str], object]) -> float:
    return sum(bool(holds(level)) for level in levels) / max(1, len(levels))


@cache
def _given_names() -> frozenset[str]:
    return frozenset((RESOURCES / "words" / "given_names.txt").read_text("utf-8").split())
