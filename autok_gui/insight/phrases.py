"""Users' words, fitted into AutoK's phrases."""

import re
import unicodedata
from datetime import datetime
from functools import lru_cache

from autok_gui import lexicon
from autok_gui.i18n import language, tr
from autok_gui.insight.privacy_evidence import is_country
from autok_gui.tables.headers import is_ordinary

_CAPITALISED = re.compile(r"\b[A-Z][a-z]+\b")
_LATIN_WORD = re.compile(r"\b[A-Za-zÀ-ž]{2,}\b")
_NO_VOWEL = re.compile("[B-DF-HJ-NP-TV-Z][b-df-hj-np-tv-xz]+")
_WHOLE = range(5, 10)  # letters; a shorter word may be cut, and a longer one two run together
_JOINED_NAME = re.compile(r"[A-Z][a-z]+(?:[._][A-Za-z]{2,})*[._][A-Z][a-z]+")


def capitalised(text: str) -> str:
    """But for a word such as "iPhone"."""
    first = text.partition(" ")[0]
    return text[:1].upper() + text[1:] if first[1:] == first[1:].lower() else text


def uncapitalised(text: str) -> str:
    """For the middle of a phrase. Names, such as "Han Solo" and "TV", keep their capitals."""
    return _uncapitalised(text) if language() == "en" else text


@lru_cache(maxsize=4096)
def _uncapitalised(text: str) -> str:
    capitals = _CAPITALISED.findall(text)
    if not capitals or not all(map(_is_common, capitals)) or is_country(text):
        return text
    return _CAPITALISED.sub(lambda word: word[0].lower(), text)


def _is_common(word: str) -> bool:
    return is_ordinary(word) or lexicon.says(word, "abstract_noun")


@lru_cache(maxsize=4096)
def is_cryptic(title: str) -> bool:
    """Whether much of it is neither English nor a name, as “tfr” is."""
    words = _LATIN_WORD.findall(title.partition(" (")[0])
    unknown = [w for w in words if not _is_common(w)]
    odd = [w for w in unknown if _NO_VOWEL.fullmatch(w) or (w.islower() and len(w) not in _WHOLE)]
    return 3 * len(odd) >= len(words) > 0


def quoted(text: str) -> str:
    return tr("“{text}”", text=text)


def mentioned(text: str, title: str) -> str:
    """`text`, or else the `title` in quotes, where a phrase would not read as naming a column."""
    is_odd = is_cryptic(text) or ", " in text or lexicon.means(text, "no_noun")
    return quoted(title) if is_odd and language() == "en" and "“" not in title else text


def with_unit(figure: str, unit: str) -> str:
    """A currency's sign stands first."""
    if len(unit) == 1 and unicodedata.category(unit) == "Sc":
        cents = re.sub(r"(?<=\.\d)$", "0", figure)  # nobody writes $21.5
        return re.sub(r"(?=\d)", unit, cents, count=1)
    return figure + unit if unit in ("", "%") else f"{figure} {unit}"


def spaced(name: str) -> str:
    """“United.States”, as programs write a row's name, is “United States”."""
    return re.sub("[._]", " ", name) if _JOINED_NAME.fullmatch(name) else name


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
