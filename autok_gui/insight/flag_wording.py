"""What to call the rows that say yes, or no: "with chocolate", "not cheap", "do not smoke"."""

import re
from dataclasses import dataclass

from autok_gui import lexicon
from autok_gui.i18n import language, tr
from autok_gui.insight.phrases import mentioned, without
from autok_gui.insight.profiles import Categories
from autok_gui.insight.topics import is_asked, main_clause, shortened
from autok_gui.tables.headers import is_ordinary
from autok_gui.tables.table import Column

_ASKS_YOU = re.compile(
    r"(?i)(do|did|have|had|are|were|would|will|can) you (?:(?:ever|\w+ly) )?"
    r"(consider yourself (?:to be )?|have (?:any |an? )?)?(.+)"
)
_ROOM = 34


@dataclass(frozen=True)
class FlagWords:
    yes: str
    no: str
    subject: str = ""  # the part of both that can be joined to another flag's
    whole: bool = True  # no condition was lost, which would make `no` say too much
    stance: str = ""  # `yes` in full, if it can follow a share, as in "82% find it cheap"
    contrast: str = ""  # `no` after another opinion, as in "find it cheap, not greasy"


def flag_words(column: Categories) -> FlagWords:
    if is_asked(column.title):
        return _answered(column)
    title = column.in_text(column.topic.text)
    thing = without("flag_word", without("having", title))
    quality = without("flag_word", without("being", title))
    if lexicon.says(quality, "kind_of_person") and language() == "en" and quality.isascii():
        people = quality.removesuffix("s") + "s"
        return FlagWords(people, tr("not {quality}", quality=people))
    if thing == title and (quality != title or _is_adjective(title, column.neighbours)):
        if column.is_opinion:
            yes = tr("find it {quality}", quality=quality)
            no = tr("do not find it {quality}", quality=quality)
            contrast = tr("not {quality}", quality=quality)
            return FlagWords(yes, no, quality, stance=yes, contrast=contrast)
        return FlagWords(quality, tr("not {quality}", quality=quality), quality)
    return _having(mentioned(thing, thing))


def _having(thing: str, whole: bool = True) -> FlagWords:
    yes, no = tr("with {thing}", thing=thing), tr("without {thing}", thing=thing)
    return FlagWords(yes, no, thing, whole)


def _answered(column: Categories) -> FlagWords:
    """An English question lends its verb."""
    asked = _ASKS_YOU.match(main_clause(column.title)) if language() == "en" else None
    if not asked:
        topic = column.topic.text
        if lexicon.says(column.title, "asks_presence"):
            return _having(without("subject_particle", topic), column.topic.whole)
        yes, no = tr("{topic}: yes", topic=topic), tr("{topic}: no", topic=topic)
        return FlagWords(yes, no, whole=column.topic.whole)
    verb, frame, long = asked[1].lower(), asked[2] or "", re.sub(r"\byour\b", "their", asked[3])
    rest = shortened(long, _ROOM)
    if frame.startswith("have") and verb == "do":
        return _having(rest, rest == long)
    if frame.startswith("consider") or verb == "are":
        return FlagWords(rest, f"not {rest}", whole=rest == long, stance=f"are {long}")
    lead = frame if verb == "do" else f"{verb} {frame}"
    no = f"{verb} not {frame}{rest}"
    return FlagWords(lead + rest, no, whole=rest == long, stance=lead + long)


def _is_adjective(title: str, neighbours: tuple[Column, ...]) -> bool:
    """“Fattening” is one beside “cheap”, and “parking” is none beside “pool”."""
    if _is_surely_adjective(title):
        return True
    alike = sum(_is_surely_adjective(each.title) for each in neighbours) > len(neighbours) / 3
    return alike and " " not in title and lexicon.says(title, "maybe_adjective")


def _is_surely_adjective(title: str) -> bool:
    word = title.lower().rpartition(" ")[2]
    stems = (word[:-1], word[:-1] + "e") if word.endswith("y") and word == title.lower() else ()
    is_derived = any(len(stem) > 3 and is_ordinary(stem) for stem in stems)
    return lexicon.says(word, "adjective") or (is_derived and not word.endswith("ery"))
