"""The words for much and little of a measure: "high income", "few visits", "long tenure"."""

import re
from dataclasses import dataclass

from autok_gui import lexicon
from autok_gui.i18n import mark, tr
from autok_gui.insight.phrases import mentioned, month_in_words, quoted, without
from autok_gui.insight.profiles import Categories, Numbers
from autok_gui.insight.topics import is_asked
from autok_gui.tables.headers import is_plural
from autok_gui.tables.meaning import Role


@dataclass(frozen=True)
class Degrees:
    """Templates, marked for translation."""

    low: str
    high: str
    lowest: str
    highest: str
    middle: str = mark("mid-range {column}")

    def reversed(self) -> "Degrees":
        return Degrees(self.high, self.low, self.highest, self.lowest, self.middle)


AMOUNT = Degrees(
    mark("low {column}"), mark("high {column}"), mark("lowest {column}"), mark("highest {column}")
)
COUNT = Degrees(
    mark("few {column}"),
    mark("many {column}"),
    mark("fewest {column}"),
    mark("the most {column}"),
    mark("a fair number of {column}"),
)
SPAN = Degrees(
    mark("short {column}"),
    mark("long {column}"),
    mark("shortest {column}"),
    mark("longest {column}"),
)
BULK = Degrees(
    mark("small {column}"),
    mark("large {column}"),
    mark("smallest {column}"),
    mark("largest {column}"),
)
TIME = Degrees(
    mark("earlier {column}"),
    mark("later {column}"),
    mark("earliest {column}"),
    mark("latest {column}"),
)
SCALE = Degrees(
    mark("low on {column}"),
    mark("high on {column}"),
    mark("lowest on {column}"),
    mark("highest on {column}"),
    mark("middling on {column}"),
)
RATING = Degrees(
    mark("rate {column} low"),
    mark("rate {column} highly"),
    mark("rate {column} lowest"),
    mark("rate {column} highest"),
    mark("lukewarm on {column}"),
)
AGE = Degrees(
    mark("younger"), mark("older"), mark("youngest"), mark("oldest"), mark("mid-range age")
)
LATITUDE = Degrees(
    mark("further south"), mark("further north"), mark("furthest south"), mark("furthest north")
)
LONGITUDE = Degrees(
    mark("further west"), mark("further east"), mark("furthest west"), mark("furthest east")
)
PERIOD = Degrees(
    mark("low in {column}"),
    mark("high in {column}"),
    mark("lowest in {column}"),
    mark("highest in {column}"),
    mark("mid-range in {column}"),
)
# By the key of a column that a roll-up built.
_BUILT = {
    "measure.recency": Degrees(
        mark("bought lately"),
        mark("quiet for a while"),
        mark("bought most recently"),
        mark("quiet the longest"),
        mark("bought a while ago"),
    ),
    "measure.last_seen": Degrees(
        mark("seen lately"),
        mark("not seen for a while"),
        mark("seen most recently"),
        mark("away the longest"),
        mark("seen a while ago"),
    ),
    "measure.lines": Degrees(
        mark("less active"),
        mark("more active"),
        mark("least active"),
        mark("most active"),
        mark("fairly active"),
    ),
    "measure.total": Degrees(
        mark("lower value"),
        mark("higher value"),
        mark("lowest value"),
        mark("highest value"),
        mark("mid-value"),
    ),
    "measure.typical": Degrees(
        mark("small orders"),
        mark("large orders"),
        mark("smallest orders"),
        mark("largest orders"),
        mark("mid-sized orders"),
    ),
}


def mention(column: Numbers | Categories, title: str = "") -> str:
    """Its topic, or else this `title` of it, for the middle of a phrase."""
    title = title or column.topic.text
    return mentioned(column.in_text(title), title)


def listed(column: Numbers | Categories) -> str:
    """For a list of columns, where a flag's “cheap” or “bar” would not read as a name."""
    if isinstance(column, Numbers) or (column.yes is None and not column.origin.keyword):
        return mention(column, column.short_title)
    return quoted(column.short_title)


def measure_of(column: Numbers | Categories) -> tuple[Degrees, str]:
    """The words that suit the column, and what to put in them."""
    degrees, subject = _measure_of(column)
    is_whole = subject.lower() == column.topic.text.lower()
    return degrees, mentioned(subject, column.topic.text if is_whole else subject)


def _measure_of(column: Numbers | Categories) -> tuple[Degrees, str]:
    topic, role = column.topic, column.origin.meaning.role
    subject = column.in_text(topic.text)
    wording = None if column.origin.own_name else column.origin.wording
    if wording and wording.key in _BUILT:
        return _BUILT[wording.key], subject
    if not re.search(r"[^\W\d]", subject) or subject.lower().split()[0] in lexicon.numbered(
        "months"
    ):
        return PERIOD, month_in_words(topic.text)
    if role in (Role.LATITUDE, Role.LONGITUDE):
        return LATITUDE if role is Role.LATITUDE else LONGITUDE, subject
    if lexicon.says(column.title, "own_age"):
        return AGE, tr("age")
    if isinstance(column, Numbers) and column.is_time:
        return AGE.reversed() if lexicon.says(column.title, "birth_date") else TIME, subject
    if lexicon.says(topic.stem, "rating_question"):
        return RATING, subject
    is_question = is_asked(column.title) and not lexicon.says(column.title, "asks_amount")
    if is_question or (
        role is Role.ANSWER
        and column.origin.scale != "range"
        and not lexicon.says(subject, "grade")
    ):
        return SCALE, subject
    things = without("number_of", subject)
    if _is_count(column, subject) if isinstance(column, Numbers) else things != subject:
        return COUNT, things
    if lexicon.says(subject, "span"):
        return SPAN, without("length", subject) if subject.isascii() else subject
    return BULK if lexicon.says(subject, "bulk") else AMOUNT, subject


def _is_count(column: Numbers, subject: str) -> bool:
    if column.percent or column.signed or column.origin.meaning.is_money:
        return False
    if not subject.isascii():
        return column.whole and (
            column.origin.meaning.role is Role.QUANTITY or lexicon.says(subject, "counted")
        )
    things = without("number_of", subject)
    # The noun comes before any preposition, as in "shots on target".
    words = things.lower().split()
    end = next(
        (at for at, w in enumerate(words) if at and lexicon.means(w, "small_word")), len(words)
    )
    is_summary = lexicon.says(things, "average", "rate", "amount", "total")
    is_many = is_plural(words[end - 1]) or lexicon.says(things, "counted_people")
    return things != subject or (is_many and column.whole and not is_summary)
