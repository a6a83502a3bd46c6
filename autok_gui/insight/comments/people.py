"""Find the words in comments that name a person, or say how to reach one."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from autok_gui.insight.privacy_evidence import Looks, looks_of
from autok_gui.meaning.comments import WORD, pattern_for, words_for
from autok_gui.tables.headers import word_list

# Addresses, handles, links and anything with a run of digits. They end a phrase, as a comma does.
_CONTACT = re.compile(r"\S*@\S+|\b(?:https?://|www\.)\S+|\w*\d{3}\w*")
_STREET = re.compile(r"\b\d+\w?,? (?:[\w'-]+ ){1,3}(?:st|street|rd|road|ave|avenue|lane)\b", re.I)
_INTRODUCED, _OWNED = 0.15, 0.1  # of a word's uses


def without_contacts(text: str) -> str:
    return _CONTACT.sub(",", _STREET.sub(",", text))


def names_among(
    candidates: Collection[str], comments: Sequence[Sequence[str]], listed: Collection[str]
) -> set[str]:
    """Those `candidates` that may be names. `comments` hold their words as they were written.

    `listed` are the words of the table's own columns of people.
    """
    uses, introduced, inside, capitals, owned = (Counter[str]() for _ in range(5))
    before, after = words_for("before_name"), pattern_for("after_name")
    given, common = word_list("given_names"), word_list("english_words")
    for words in comments:
        lower = [word.lower().removesuffix("'s") for word in words]
        for at, word in enumerate(lower):
            if word not in candidates:
                continue
            last = lower[at - 1] if at else ""
            is_surname = last in given and last not in common and words[at].istitle()
            is_followed = after.match(" ".join(lower[at + 1 : at + 5]))
            uses[word] += 1
            introduced[word] += last in before or is_surname or bool(is_followed)
            owned[word] += last in words_for("determiner")
            inside[word] += bool(last)
            capitals[word] += bool(last) and words[at][0].isupper()

    def is_name(word: str) -> bool:
        looks, is_introduced = looks_of(word.title()), introduced[word] > _INTRODUCED * uses[word]
        if owned[word] > _OWNED * uses[word] + 1 and not is_introduced and word not in listed:
            return False  # “my Alexa” is a thing
        if looks in (Looks.NAME, Looks.LIKE_NAME, Looks.FULL_NAME, Looks.CONTACT):
            return True
        if looks is Looks.UNKNOWN:
            return is_introduced or word in listed
        if looks is Looks.PLAIN:  # such as the “staff” who were friendly
            return word in listed and not word.isascii()
        if word.islower():  # a “bill” is no “Bill”
            return (2 * capitals[word] > inside[word] and (word in given or word in listed)) or (
                is_introduced and 2 * capitals[word] >= inside[word]
            )
        return is_introduced or word in listed

    return set(filter(is_name, uses))


def words_of_people(cells: Collection[str]) -> set[str]:
    return {word for cell in cells for word in WORD.findall(cell.lower())}
