"""Headers as words: “bill_length_mm” is “Bill length (mm)”."""

import gzip
import re
from functools import cache, lru_cache

from autok_gui import lexicon
from autok_gui.assets import RESOURCES

_SEPARATOR = re.compile(r"_+|(?<=[^\W\d]{2})\.+(?=[^\W\d]{2})|(?<=[A-Z]{2})(?=per[A-Z])")
_CASE_CHANGE = re.compile(
    r"(?<=[a-z]{2})(?<!^Mac)(?=[A-Z])|(?<=[A-Z][a-z])(?<!^Mc)(?=[A-Z][a-z])|(?<=[A-Z])(?=[A-Z][a-z])"
)
_WHOLE_MINUTES = re.compile(r"(\d:\d\d):00( ?[~–-] ?\d+:\d\d):(?:00|59)")
_LONGEST_INITIALS = 5
_SHORTEST_PART = 4  # letters, of a word that is glued to another
_RUN_TOGETHER, _MOST_RUN_TOGETHER = range(8, 30), 4  # letters, and words


@lru_cache(maxsize=16_384)
def in_words(header: str) -> str:
    """Codes, such as “Q5_1” and “HOXA10”, stay as they are, and so does what is words already."""
    header = _WHOLE_MINUTES.sub(r"\1\2", header)
    if " " in header or not re.search(r"[^\W\d_]{3}|[^\x00-\x7f]", header):
        return header
    if lexicon.means(header.lower(), "one_word"):
        return header
    parts = [part for each in _SEPARATOR.split(header) for part in _CASE_CHANGE.split(each) if part]
    words = [word for part in parts for word in _spelt_out(part, header)]
    if not words or words == [header]:
        return header
    if len(words) > 1 and words[0] == "n" and is_plural(words[-1]):
        words[0] = "number"
    if len(words) > 1 and words[0] == "number" and words[1] != "of":
        words.insert(1, "of")
    if len(words) > 1 and words[0] == "amount" and words[1] != "of" and words[-1].endswith("s"):
        words = [*words[1:], words[0]]
    if len(words) > 1 and lexicon.means(words[-1], "stands_first") and is_ordinary(words[-2]):
        words = words if lexicon.says(words[-2], "small_word", "rate") else [words[-1], *words[:-1]]
    unit = _table("units").get(words[-1].lower() if header.isupper() else words[-1], "")
    if unit and len(words) > 1 and not lexicon.means(words[-2], "small_word"):
        words[-1] = f"({unit})"
    text = " ".join(words)
    return text[0].upper() + text[1:] if words[0].islower() else text


def is_ordinary(word: str) -> bool:
    """Whether it is an English word, and not only a name."""
    word, known = word.lower(), word_list("english_words")
    return (
        word in known
        or lexicon.means(word, "plain_word")
        or (len(word) > 3 and word.removesuffix("s") in known)
    )


def is_plural(word: str) -> bool:
    one = re.sub(r"(?<=ss|ch|sh)es$|(?<!s)s$", "", re.sub(r"ies$", "y", word))
    is_regular = one != word and (is_ordinary(one) or is_ordinary(word[:-1]) or one.endswith("ss"))
    return is_regular or lexicon.means(word, "plural")


@cache
def word_list(name: str) -> frozenset[str]:
    packed = (RESOURCES / "privacy" / f"{name}.txt.gz").read_bytes()
    return frozenset(gzip.decompress(packed).decode().split())


def _spelt_out(part: str, header: str) -> list[str]:
    short, word, alone = _table("abbreviations"), part.lower(), part == header
    stem = part.rstrip("0123456789")
    if (
        stem != part
        and not alone
        and (stem.lower() in short or (len(stem) > 3 and is_ordinary(stem)))
    ):
        return [*_spelt_out(stem, header), part.removeprefix(stem)]
    if not (part.isascii() and part.isalpha()):
        return [part]
    if word in short and not alone:
        return short[word].split()
    if lexicon.means(word, "initials"):
        return [part.upper()]
    if is_ordinary(word):
        is_initials = part.isupper() and len(part) < (4 if alone or not header.isupper() else 3)
        keeps_case = is_initials and not lexicon.says(word, "small_word", "measure")
        return [part if keeps_case or (alone and not part.isupper()) else word]
    if word[0] == "n" and len(word) > 5 and is_plural(word[1:]):
        return ["number", word[1:]]
    for cut in range(2, len(word) - 2):
        halves = word[:cut], word[cut:]
        shortest = _SHORTEST_PART - lexicon.means(halves[1], "rate", "count")
        if lexicon.means(halves[1], "word_ending"):
            continue
        if all(h in short or (len(h) >= shortest and is_ordinary(h)) for h in halves) and any(
            h in short or lexicon.concepts(h) for h in halves
        ):
            return [each for half in halves for each in short.get(half, half).split()]
    if part.islower() and len(part) in _RUN_TOGETHER and (words := _run_together(part)):
        return words
    return [word if part.isupper() and not alone and len(part) > _LONGEST_INITIALS else part]


def _run_together(text: str, most: int = _MOST_RUN_TOGETHER) -> list[str]:
    """“belowpoverty” is two words. Only the first may be as short as “pop”."""
    short, is_first = _table("abbreviations"), most == _MOST_RUN_TOGETHER
    for cut in range(len(text), _SHORTEST_PART - 1 - is_first, -1) if most else ():
        word, rest = text[:cut], text[cut:]
        if (word in short or is_ordinary(word)) and not lexicon.means(word, "word_ending"):
            others = _run_together(rest, most - 1) if rest else []
            if others or not rest:
                return [*short.get(word, word).split(), *others]
    return []


@cache
def _table(name: str) -> dict[str, str]:
    tables = (language.get(name, {}) for language in lexicon.languages().values())
    return {short: long for each in tables for long, all_ in each.items() for short in all_.split()}
