"""Users' words, fitted into AutoK's phrases."""

import re
from datetime import datetime

from autok_gui import lexicon
from autok_gui.i18n import language
from autok_gui.insight.privacy_evidence import is_country
from autok_gui.tables.headers import is_ordinary

_CAPITALISED = re.compile(r"\b[A-Z][a-z]+\b")


def capitalised(text: str) -> str:
    """But for a word such as "iPhone"."""
    first = text.partition(" ")[0]
    return text[:1].upper() + text[1:] if first[1:] == first[1:].lower() else text


def uncapitalised(text: str) -> str:
    """For the middle of a phrase. Names, such as "Han Solo" and "TV", keep their capitals."""
    capitals = _CAPITALISED.findall(text)
    if language() != "en" or not all(map(_is_common, capitals)) or is_country(text):
        return text
    return _CAPITALISED.sub(lambda word: word[0].lower(), text)


def _is_common(word: str) -> bool:
    return is_ordinary(word) or lexicon.says(word, "abstract_noun")


def without(concept: str, text: str) -> str:
    """Less a word of the lexicon at either end, unless that is all there is."""
    words = lexicon.pattern(concept)
    return re.sub(rf"^{words}|{words}$", "", text).strip(" :_-") or text


def month_in_words(title: str) -> str:
    """“2013-07” is “July 2013”."""
    if not (month := re.fullmatch(r"([12]\d{3})-(0[1-9]|1[0-2])", title)):
        return title
    from babel.dates import format_skeleton

    return format_skeleton("yMMMM", datetime(int(month[1]), int(month[2]), 1), locale=language())
