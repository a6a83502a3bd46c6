"""A fact about a survey's answers, in the survey's own words."""

import re

from autok_gui import lexicon
from autok_gui.i18n import language, mark, tr
from autok_gui.insight.flag_wording import flag_words
from autok_gui.insight.flags import says_no
from autok_gui.insight.phrases import mentioned, quoted, uncapitalised
from autok_gui.insight.profiles import Categories
from autok_gui.insight.topics import ROOM, is_asked, topic_of, unnumbered, without_brackets
from autok_gui.plain_text import one_line
from autok_gui.tables.meaning import PLACES

# What those on the low and the high side of a scale do, after "82%", and what they are called.
_STANCES = {
    "agreement": (mark("disagree with “{item}”"), mark("agree with “{item}”")),
    "satisfaction": (mark("are dissatisfied with {item}"), mark("are satisfied with {item}")),
    "importance": (mark("find {item} unimportant"), mark("find {item} important")),
    "likelihood": (mark("call “{item}” unlikely"), mark("call “{item}” likely")),
    "quality": (mark("rate {item} poorly"), mark("rate {item} well")),
    "favourability": (mark("view {item} unfavourably"), mark("view {item} favourably")),
    "support": (mark("oppose {item}"), mark("support {item}")),
}
_EPITHETS = {
    "agreement": (mark("disagree with {item}"), mark("agree with {item}")),
    "satisfaction": (mark("dissatisfied with {item}"), mark("satisfied with {item}")),
    "importance": (mark("indifferent to {item}"), mark("keen on {item}")),
    "likelihood": (mark("unlikely: {item}"), mark("likely: {item}")),
    "quality": (mark("critical of {item}"), mark("impressed by {item}")),
    "favourability": (mark("unfavourable to {item}"), mark("favourable to {item}")),
    "support": (mark("against {item}"), mark("in favour of {item}")),
}
_LEVELS_READ = 20
_CLAUSE = re.compile(
    r"\w.* (?:is|are|was|were|has|have|should|can|cannot|will|would|must|does|do|makes|offers|gives"
    r"|matters|costs|feels|seems|works|helps|meets|takes|needs)\b"
)
_FIRST_PERSON = re.compile(r"(?i)\b(?:i|me|my|myself|am)\b")
_WHICH_HAVE_YOU = re.compile(r"(?i)(?:which|what)\b.* have you (?:ever )?(\w+(?:ed|en|ght|ad))\?")
_WHICH_DO_YOU = re.compile(r"(?i)(?:which|what)\b.* do you (\w+)\?")


def stance(column: Categories, levels: range) -> str | None:
    """What those who gave these answers do, such as "agree that prices are too high"."""
    item = column.item if column.topic.whole else unnumbered(column.subject)
    if column.is_option:
        return _ticking(column.question, item)
    if column.yes is not None and levels == range(column.yes, column.yes + 1):
        return flag_words(column).stance or None
    if column.scale == "rank":
        return _ranking(levels, len(column.levels), item)
    side = _side(column, levels)
    if side is None:
        return None
    return _agreeing_that(column, side, item) or tr(
        _STANCES[column.scale][side], item=item.rstrip(".")
    )


def epithet(column: Categories, levels: range, item: str) -> str | None:
    """What to call them, such as "satisfied with delivery". `item` is the subject, cut short."""
    if column.is_option:
        return _ticking(column.question, item)
    if column.scale == "rank" and not levels.start:
        return tr("prefer {item}", item=item)
    if column.scale == "rank" and levels.stop == len(column.levels):
        return tr("cool on {item}", item=item)
    side = _side(column, levels)
    if side is None:
        return None
    if _FIRST_PERSON.search(item):
        return tr(_STANCES[column.scale][side], item=item.rstrip("."))
    return _agreeing_that(column, side, item) or tr(
        _EPITHETS[column.scale][side], item=item.rstrip(".")
    )


def answers(column: Categories, levels: range, in_quotes: bool) -> str:
    """The answers that a fact covers."""
    first, last = (
        quoted(column.levels[at]) if in_quotes else column.levels[at]
        for at in (levels[0], levels[-1])
    )
    if len(levels) == 1:
        return first
    if len(levels) == 2 and column.scale != "range":
        return tr("{first} or {second}", first=first, second=last)
    has_high_end = column.scale not in ("rank", "inferred")
    if has_high_end and not levels.start:
        return tr("{answer} or below", answer=last)
    if has_high_end and levels.stop == len(column.levels):
        return tr("{answer} or above", answer=first)
    return tr("{first} to {last}", first=first, last=last)


def answers_title(column: Categories, levels: range) -> str:
    """What to call the share of rows that gave these answers."""
    if doing := stance(column, levels):
        return doing
    if column.is_option:
        return option_title(column)
    if column.yes == levels.start and len(levels) == 1:
        return flag_words(column).yes
    if not column.ordered and says_no(level := column.levels[levels.start]) and len(level) > 1:
        return level_phrase(column, level)[0]
    chosen = answers(column, levels, in_quotes=False)
    return one_line(tr("{column}: {level}", column=column.short_title, level=chosen))


def level_phrase(column: Categories, level: str) -> tuple[str, bool]:
    """What to call those with this answer, and whether it needs no word from the header."""
    topic, answer = column.in_text(column.topic.text), without_brackets(one_line(level))
    if len(answer) > ROOM and (own := topic_of(column.levels, column.levels.index(level))).whole:
        answer = own.text
    if all(uncapitalised(each) != each or each.islower() for each in column.levels[:_LEVELS_READ]):
        answer = uncapitalised(answer)  # unless they are names, as “Dream” is beside “Biscoe”
    if column.origin.meaning.of in PLACES and answer.isupper() and answer.isalpha() and answer[1:]:
        return tr("in {place}", place=answer), True
    topic = mentioned(topic, column.topic.text) if not is_asked(column.title) else topic
    if len(answer) == 1 or not _has_letters(answer):  # a code, though it be 0 or N
        pattern = mark("{column}: {level}") if is_asked(column.title) else mark("{column} {level}")
        return tr(pattern, column=topic, level=one_line(level)), False
    if lexicon.means(answer, "no"):
        if not is_asked(column.title) or lexicon.says(answer, "no_one"):
            return tr("no {column}", column=topic), False
    elif lexicon.means(answer.partition(",")[0], "yes", "no"):
        answer = answer.partition(",")[2].strip() or answer  # “Yes, very rude”
    elif _is_telling(answer) and not column.ordered:
        is_evident = lexicon.says(topic, "self_evident") or is_asked(column.title)
        repeats = set(lexicon.words_of(answer).split()) & set(lexicon.words_of(topic).split())
        if is_evident or repeats or says_no(answer) or " " in topic or not answer.isascii():
            return quoted(answer) if ", " in answer else answer, True
    if is_asked(column.title) or len(topic.split()) > 2 or lexicon.means(answer, "yes", "no"):
        return tr("{column}: {level}", column=topic, level=answer), False
    if (
        lexicon.says(answer, "degree_word")
        and len(answer.split()) > 1
        and topic.lower() in answer.lower()
    ):
        return answer, False
    if (_is_telling(answer) and not column.ordered) or lexicon.means(answer, "degree_word"):
        return tr("{level} {column}", level=answer, column=topic), False
    if _is_telling(answer) and not lexicon.says(topic, "own_age"):
        return tr("{column}: {level}", column=topic, level=answer), False
    return tr("{column} {span}", column=topic, span=answer), False


def _is_telling(answer: str) -> bool:
    """Whether it is words of its own, unlike "B", "18-29" and "High"."""
    is_words = re.search(r"[^\W\d_]{3}|[^\x00-\x7f\W]{2}", answer)
    return bool(is_words) and not lexicon.means(answer, "degree_word")


def option_title(column: Categories, short: bool = False) -> str:
    """An option that is only a code means nothing without its question."""
    if _has_letters(column.title) or not column.question:
        return column.item if short else one_line(column.title)
    return one_line(f"{column.question} {column.title}")


def _has_letters(text: str) -> bool:
    return any(character.isalpha() for character in text)


def _ticking(question: str, item: str) -> str | None:
    """English questions lend their verb: "Which films have you seen?" gives "have seen"."""
    if language() != "en" or not _has_letters(item):
        return None
    if asked := _WHICH_HAVE_YOU.match(question):
        return f"have {asked[1].lower()} {item}"
    if asked := _WHICH_DO_YOU.match(question):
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


def _side(column: Categories, levels: range) -> int | None:
    """0 or 1 if these are all the answers on the low or the high side of a scale with words."""
    sides = column.sides
    # Outside a block, a title is more likely "Overall satisfaction" than the thing that is rated.
    names_a_thing = "?" not in column.subject and (column.question or column.scale == "agreement")
    if is_asked(column.subject) and column.scale in ("satisfaction", "importance", "quality"):
        names_a_thing = column.topic.whole and len(column.item) <= ROOM
    if column.scale in _STANCES and levels in sides and names_a_thing:
        return sides.index(levels)
    return None


def _agreeing_that(column: Categories, side: int, item: str) -> str | None:
    """Only an English clause will do, and none about the speaker: not "82% agree that I am shy"."""
    is_clause = language() == "en" and _CLAUSE.match(item)
    if column.scale != "agreement" or not is_clause or _FIRST_PERSON.search(column.subject):
        return None
    clause = _as_clause(item.rstrip("."))
    if side:
        return tr("agree that {clause}", clause=clause)
    return tr("disagree that {clause}", clause=clause)


def _as_clause(statement: str) -> str:
    """But for a first word such as "TV" or "YouTube"."""
    first = statement.split()[0]
    return statement[0].lower() + statement[1:] if first[1:] == first[1:].lower() else statement
