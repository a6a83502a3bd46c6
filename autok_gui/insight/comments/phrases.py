"""The phrases of one to four words that enough different comments share."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from weakref import WeakKeyDictionary

import numpy as np

from autok_gui.arrays import Ints
from autok_gui.insight.comments.korean import korean_stems
from autok_gui.insight.comments.people import names_among, without_contacts, words_of_people
from autok_gui.insight.privacy import FEWEST_PEOPLE
from autok_gui.meaning.comments import LETTER, NO_ANSWER, UNSPACED, Comments, comments_in, words_for
from autok_gui.tables.meaning import Role
from autok_gui.tables.table import Table, as_text

_MOST_ROWS, _GOLDEN_STEP = 5_000, 2_654_435_769
_LONGEST_TEXT, _LONGEST_WORD, _MOST_WORDS = 600, 24, 4
_FEWEST_IN_SMALL_TABLE, _ROWS_FOR_EACH = 3, 40
_BREAK = ""  # stands among the words where a phrase cannot go on
_PIECE = re.compile(
    rf"[\u30a1-\u30fc]+|[\u4e00-\u9fff]+|(?:(?![{UNSPACED}]){LETTER})+"
    r"(?:'[^\W\d_]+)?|[^\s-]"
)

_ENDING = re.compile(r"(?<=[a-z]{3}[^s])s$|(?<=[a-z]{4})(?:ed|ing)$")

Key = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Phrases:
    """Which of some rows use which phrase."""

    rows: Ints  # of the table; each has a comment
    texts: tuple[str, ...]  # as people most often write them
    keys: tuple[Key, ...]  # their telling words, without endings
    users: Ints  # with `used`, a place in `rows` and in `texts` for each use
    used: Ints


_found: WeakKeyDictionary[Table, dict[tuple[str, ...], Phrases]] = WeakKeyDictionary()


def phrases_in(table: Table, columns: tuple[str, ...]) -> Phrases:
    known = _found.setdefault(table, {})
    if columns not in known:
        known[columns] = _phrases(table, columns)
    return known[columns]


def _phrases(table: Table, columns: Sequence[str]) -> Phrases:
    read = [comments_in(table, name) for name in columns]
    rows = _drawn(read, np.flatnonzero(np.any([c.codes != NO_ANSWER for c in read], axis=0)))
    said = [
        ". ".join(c.texts[c.codes[row]] for c in read if c.codes[row] != NO_ANSWER) for row in rows
    ]
    different = sorted(set(said))
    written = _without_particles([[*_words(text)] for text in different])
    uses = [dict(_runs(words)) for words in written]
    # One comment that was pasted many times is still one person's.
    counts = Counter(key for each in uses for key in each)
    fewest = np.clip(len(different) // _ROWS_FOR_EACH, _FEWEST_IN_SMALL_TABLE, FEWEST_PEOPLE)
    spellings = defaultdict[Key, Counter[str]](Counter)
    for each in uses:
        for key, text in each.items():
            if counts[key] >= fewest:
                spellings[key][text] += 1
    shown = {key: _usual_spelling(spellings[key]) for key in sorted(spellings)}
    words = {key: text.lower().split() for key, text in shown.items()}
    people = names_among({w for each in words.values() for w in each}, written, _people(table))
    safe = [key for key in shown if people.isdisjoint(words[key])]
    places = {key: place for place, key in enumerate(safe)}
    held = {
        text: [places[key] for key in each if key in places]
        for text, each in zip(different, uses, strict=True)
    }
    return Phrases(
        rows,
        tuple(shown[key] for key in safe),
        tuple(tuple(word for word in key if _is_telling(word)) for key in safe),
        np.repeat(np.arange(len(rows)), [len(held[text]) for text in said]),
        np.array([place for text in said for place in held[text]], np.intp),
    )


def _drawn(read: Sequence[Comments], rows: Ints) -> Ints:
    """By the lots that drew the landmarks, so that a first answer has its phrases too."""
    lots = np.sum([np.append(each.lots, 0)[each.codes[rows]] for each in read], axis=0)
    order = np.argsort(lots, kind="stable")
    # Each copy of a text has a lot of its own.
    copies = np.arange(len(rows)) - np.searchsorted(lots[order], lots[order])
    spread = (lots[order] + copies * _GOLDEN_STEP) % 2**32
    return rows[order[np.argsort(spread, kind="stable")[:_MOST_ROWS]]]


def _words(text: str) -> Iterator[str]:
    for piece in _PIECE.findall(without_contacts(text[:_LONGEST_TEXT])):
        if "\u4e00" <= piece[0] <= "\u9fff" and len(piece) > 4:  # Chinese; most words are pairs
            for at in range(len(piece) - 1):
                yield from (piece[at : at + 2], _BREAK)
        else:
            is_word = piece[0].isalpha() and not "\u3040" <= piece[0] < "\u30a0"
            yield piece if is_word and len(piece) <= _LONGEST_WORD else _BREAK


def _without_particles(comments: list[list[str]]) -> list[list[str]]:
    stems = korean_stems({word for words in comments for word in words if word})
    return [[stems.get(word, word) for word in words] for words in comments] if stems else comments


def _runs(words: Sequence[str]) -> Iterator[tuple[Key, str]]:
    """Each starts and ends in a telling word, but for “not”, and the “up” of “set up”."""
    lower = [word.lower().removesuffix("'s") for word in words]
    telling, keys = [*map(_is_telling, lower)], [*map(_key, lower)]
    negations, particles = words_for("negation"), words_for("verb_particle")
    for start, word in enumerate(lower):
        if start and lower[start - 1] in negations:
            continue  # “does not work” must never count as “works”
        for stop in range(start, min(start + _MOST_WORDS, len(words))):
            if not (lower[stop] and (telling[start] or word in negations)):
                break
            if telling[stop] or (stop > start and telling[stop - 1] and lower[stop] in particles):
                text = " ".join(words[start : stop + 1]).removesuffix("'s")
                yield tuple(keys[start : stop + 1]), text


def _is_telling(word: str) -> bool:
    is_long = len(word) > 1 or word >= "가"
    return is_long and word not in words_for("function", "vague", "negation")


@lru_cache(maxsize=50_000)
def _key(word: str) -> str:
    """One for “doesn't work” and “not working”, and one for “lights” and “light”."""
    if word in words_for("negation"):
        return "not"
    return _ENDING.sub("", word) if _is_telling(word) else word


def _usual_spelling(counts: Counter[str]) -> str:
    """Small letters if a fair part write them, since a capital may only start a sentence."""
    return max(sorted(counts), key=lambda text: counts[text] * (4 if text.islower() else 1))


def _people(table: Table) -> set[str]:
    columns = (c.name for c in table.columns if c.meaning.role is Role.PERSON_NAME)
    cells = (
        as_text(table.cells[name]).drop_nulls().unique(maintain_order=True) for name in columns
    )
    return words_of_people([cell for each in cells for cell in each.head(_MOST_ROWS)])
