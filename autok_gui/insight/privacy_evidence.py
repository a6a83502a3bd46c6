"""What a cell's text looks like: ordinary words, a person's name, or a way to reach somebody."""

import re
import unicodedata
from enum import Enum, auto
from functools import cache, lru_cache

from autok_gui.i18n import LANGUAGES
from autok_gui.tables.headers import word_list


class Looks(Enum):
    PLAIN = auto()  # dictionary words, a figure, an abbreviation or a country
    WORD_OR_NAME = auto()  # Brown, Baker
    UNKNOWN = auto()  # neither in the dictionary nor among the names: Gentoo, Soltero
    LIKE_NAME = auto()  # Thandeka Mbatha, but also Baton Rouge
    CODE = auto()  # a member's number, but also a product's
    NAME = auto()  # Oksana, but also Georgia
    FULL_NAME = auto()
    CONTACT = auto()


_LONGEST_NAME, _LONGEST_ABBREVIATION = 4, 3  # words, and letters
_PREFIX = re.compile(r"^(?:in|out|non|un|pre|sub)(?=\w{5})")
_CONTACT = re.compile(
    r"\S@\S+\.\w|(?<!\w)@\w{3}|https?://"
    r"|\d{3}\)?[- .]\d{2,4}[- .]\d{4}|\+\d[\d -]{8}|\d{6}-[\d*]{7}|[*x]{4}[ -]?\d{4}"
    r"|\b[a-z]{2}\d\d ?(?:[a-z\d]{4} ?)(?:\d ?){7}"  # an IBAN
    r"|\d\w?,? (?:[\w.'-]+ ){1,3}(?:st|street|rd|road|ave|avenue|lane|ln|blvd|terrace)\b"
    r"|\d,? rue |(?:strasse|str\.|weg|gasse|allee|damm|ufer|straat|gatan) \d"
    r"|^(?:am|an der|auf de[mr]) [a-z]+ \d{1,3}[a-z]?(?:,|$)"
    r"|^(?:via|calle|rua) \D+ \d|\bp\.?o\.? box"
    r"|\w[로길] ?\d+(?:번?길|-\d|,| |$)|\w \w+[동리] 산? ?\d|\d번지|\d동 ?\d+호"
)
_TITLED = re.compile(
    r"\b(?:Mr|Mrs|Ms|Miss|Dr|Prof)\.? +[A-Z]|^[A-Z]\. ?[A-Z][a-z]|[가-힣]{3} ?[님씨]$"
    r"|^[김이박최정강조윤장임한오서신권황안송홍] ?(?:[과팀부차실원]장|대리|주임|선생)님?$"
)
# Dates, amounts, years and round numbers, and the official code after a place's name.
_FIGURE = re.compile(
    r"\d{1,3}(?:,\d{3})+|\d+\.\d+|(?:19|20)\d\d(?:[-/]\d\d?\b){0,2}(?!\d)|\b\d{1,3}00+\b"
    r"|\([1-9]\d+\)?$"
)
# The vowel signs of Indian scripts and of Thai are not letters to `re`.
_WORD = re.compile(r"(?:[^\W\d_]|[\u0900-\u0e7f])+(?:['’][^\W\d_]+)?")
_INITIALLED = re.compile(r"([^\W\d_]{3,}),? [A-Z](\.?)(?: ?[A-Z]\.)?|[A-Z] ([^\W\d_]{3,})")
_SPACED_NAME = re.compile(r"[가-힣] [가-힣]{2}")
_PARTICLES = frozenset(
    {"al", "bin", "da", "de", "del", "der", "di", "el", "la", "le", "van", "von"}
)
_GIVEN_SYLLABLE = (
    "[가건경광규근기길나남다대덕도동라란래리린림만명문미민배범병보복봉빈상서석선섭성세소솔수숙순슬승시"
    "식신아애양언여연열영예오옥완용우욱운웅원유윤율은의인일자재정제조종주준중지진찬창채철춘태하한해혁"
    "현형혜호홍화환효훈휘희*○O]"
)
_KOREAN_GIVEN = re.compile(f"{_GIVEN_SYLLABLE}{{2}}")
_KOREAN_DOUBLE_FAMILY = re.compile("(?:남궁|독고|사공|서문|선우|제갈|황보)[가-힣]{1,2}")
_KOREAN_NOUN = re.compile(r"[가-힣]+(?:[시군구도동읍면팀부과점형역층급품류용제]|회원|사원)")
_KATAKANA = re.compile(r"[\u30a0-\u30ff]+")
_UNSPACED = re.compile(r"[가-힣\u3040-\u30ff\u4e00-\u9fff][가-힣\u3040-\u30ff\u4e00-\u9fff*○O]+")


@lru_cache(maxsize=8192)
def looks_of(value: str) -> Looks:
    folded = _folded(value)
    if _CONTACT.search(folded):
        return Looks.CONTACT
    if _TITLED.search(value):
        return Looks.FULL_NAME
    digits = re.findall(r"\d+", _FIGURE.sub("", value))
    if any(len(run) > 3 for run in digits) or len("".join(digits)) > 6:
        return Looks.CODE
    if folded in _countries():
        return Looks.PLAIN
    if (short := _INITIALLED.fullmatch(value)) and (word := short[1] or short[3])[0].isupper():
        return _looks_beside_initial(word, is_dotted=bool(short[2]))
    if _SPACED_NAME.fullmatch(value) and looks_of(value.replace(" ", "")) is Looks.FULL_NAME:
        return Looks.FULL_NAME
    if _UNSPACED.match(value):
        first, *others = map(_looks_of_unspaced, _UNSPACED.findall(value))
        if first is Looks.UNKNOWN and others == [first] and _KATAKANA.match(value):
            return Looks.LIKE_NAME
        return Looks.LIKE_NAME if first is Looks.PLAIN and Looks.FULL_NAME in others else first
    # Such as “Ann Lee (Sales)” and “North - Ann Lee”.
    parts = [_WORD.findall(part) for part in re.split(r"(?<=\w) ?[(/|:]| [-–] ", value)]
    if value[:1].isdigit() and len(parts[0]) > 1 and all(map(str.istitle, parts[0])):
        return Looks.LIKE_NAME  # 4 Mill Close
    found = [_looks_of_words([word for word in part if word not in _PARTICLES]) for part in parts]
    return Looks.FULL_NAME if Looks.FULL_NAME in found else found[0]


def is_country(value: str) -> bool:
    return _folded(value) in _countries()


def _looks_beside_initial(word: str, is_dotted: bool) -> Looks:
    """“Pugh R” and “Ward B.” are people, “Ward B” may be, and “Plan B” is not."""
    alone = _looks_of_words([word])
    if alone is Looks.PLAIN or (alone is Looks.WORD_OR_NAME and not is_dotted):
        return alone
    if alone is Looks.UNKNOWN:
        return Looks.LIKE_NAME if is_dotted else alone
    return Looks.FULL_NAME


def _looks_of_words(written: list[str]) -> Looks:
    words = [_folded(word) for word in written]
    if all(len(word) < 3 for word in words):
        return Looks.PLAIN
    given, family = word_list("given_names"), word_list("family_names")
    ordinary = [_is_ordinary(word) for word in words]
    named = [word in given or word in family for word in words]
    if len(words) == 1:
        if ordinary[0]:
            return Looks.WORD_OR_NAME if named[0] else Looks.PLAIN
        if written[0].isupper() and len(words[0]) <= _LONGEST_ABBREVIATION:
            return Looks.PLAIN
        if written[0].islower() and _is_login(words[0]):
            return Looks.FULL_NAME
        return Looks.NAME if words[0] in given else Looks.LIKE_NAME if named[0] else Looks.UNKNOWN
    capitalised = all(word[0].isupper() for word in written)
    if words[0].upper() == words[0] and words[0] in given and all(named):  # as in Arabic
        return Looks.FULL_NAME
    uncapitalised = all(word == word.lower() and not _UNSPACED.match(word) for word in written)
    if len(words) <= _LONGEST_NAME and (capitalised or uncapitalised):
        has_given = any(w in given and not o for w, o in zip(words, ordinary, strict=True))
        if (has_given and (capitalised or not any(ordinary))) or (
            capitalised and all(named) and words[0] in given
        ):
            return Looks.FULL_NAME
        strange = sum(not known for known in ordinary)
        if strange == len(words) or (capitalised and strange and _are_names(named, ordinary)):
            return Looks.LIKE_NAME
    is_phrase = written[0][0].isupper() and all(map(str.islower, written[1:]))
    return Looks.PLAIN if all(ordinary) or is_phrase else Looks.UNKNOWN


def _is_login(word: str) -> bool:
    """Such as “jlindqvist” and “annlee”."""
    given, family = word_list("given_names"), word_list("family_names")
    return any(
        word[cut:] in family and (word[:cut] in given or (cut == 1 and len(word) > 5))
        for cut in range(1, len(word))
    )


def _are_names(named: list[bool], ordinary: list[bool]) -> bool:
    """“Thandeka Baker” may be a person, and “Gentoo Penguin” is not."""
    return all(name or not known for name, known in zip(named, ordinary, strict=True))


def _looks_of_unspaced(word: str) -> Looks:
    """Korean, Chinese and Japanese names begin with one of rather few family names.

    So a word that does not is an ordinary one, with no need of a dictionary.
    """
    family = word_list("family_names")
    if _KATAKANA.fullmatch(word):  # it spells names and foreign words alike
        return Looks.UNKNOWN
    if not "가" <= word[0] <= "힣":
        is_name = len(word) <= 5 and any(word[:size] in family for size in (1, 2, 3))
        return Looks.LIKE_NAME if is_name else Looks.PLAIN
    if _KOREAN_DOUBLE_FAMILY.fullmatch(word):
        return Looks.FULL_NAME
    if len(word) == 3 and not _KOREAN_NOUN.fullmatch(word):
        signs = (word[0] in family) + bool(_KOREAN_GIVEN.fullmatch(word[1:]))
        return (Looks.PLAIN, Looks.UNKNOWN, Looks.FULL_NAME)[signs]
    is_short_name = word[0] in family and re.fullmatch(_GIVEN_SYLLABLE, word[1:])
    return Looks.WORD_OR_NAME if is_short_name or _KOREAN_GIVEN.fullmatch(word) else Looks.PLAIN


def _is_ordinary(word: str) -> bool:
    word, known = re.split("['’]", word)[0], word_list("english_words")
    return len(word) < 3 or not known.isdisjoint(
        (word, word.removesuffix("s"), _PREFIX.sub("", word))
    )


def _folded(text: str) -> str:
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return unicodedata.normalize("NFC", unaccented).strip()


@cache
def _countries() -> frozenset[str]:
    from babel import Locale

    return frozenset(
        _folded(name) for code in LANGUAGES for name in Locale.parse(code).territories.values()
    )
