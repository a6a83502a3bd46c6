"""What a long question is about, in the few words that set it apart from its neighbours."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import dropwhile, takewhile

from autok_gui import lexicon
from autok_gui.plain_text import one_line

ROOM = 34  # letters; the rest of a name needs the others
_LONG = 28
_BRACKETS = re.compile(r"\s*(?:\([^()]*\)|\[[^\[\]]*\])")
_NUMBER = re.compile(r"^[^\W\d]{0,2} ?\d+(?:[_.-]\d+|[a-z])?[.:)] +(?=\S+ \S+ \S)")
_STOPS = " ?？.:;,-–"
_FEWEST_SHARED = 3  # words; more for only two columns, and one in a long run
_LATEST_VERB = 6
NEAR = 8  # columns on each side


@dataclass(frozen=True)
class Topic:
    text: str
    stem: str = ""  # what the neighbours share
    whole: bool = True  # no condition was lost from its end


def topic_of(titles: tuple[str, ...], at: int) -> Topic:
    """Words are only ever taken from the two ends."""
    title = unnumbered(titles[at])
    text = without_brackets(title).strip(_STOPS) or title
    words, is_question = text.split(), is_asked(title)
    start, end = _shared(titles, at, 1), _shared(titles, at, -1)
    is_long = len(text) > _LONG or is_question
    if start + end < len(words) and (is_long or _is_long_run(titles, at)):
        stem = " ".join([*words[:start], *words[len(words) - end :]])
        own = " ".join(words[start : len(words) - end]).strip(_STOPS)
        if stem and (len(text) > _LONG or not is_question) and re.search(r"[^\W\d]", own):
            return _fitted(_unframed(own) if is_question else own, stem)
    return _fitted(_unframed(text) if is_question else text, "")


def unnumbered(title: str) -> str:
    """Without the number of a question."""
    return _NUMBER.sub("", one_line(title))


def is_asked(title: str) -> bool:
    return "?" in title or "？" in title or lexicon.says(title, "request")


def without_brackets(text: str) -> str:
    return _BRACKETS.sub("", text).strip() or text


def main_clause(question: str) -> str:
    """Without a lead-in such as "Generally speaking,"."""
    clause = max(re.split(r"[,?？]\s*", without_brackets(unnumbered(question))), key=len).strip(
        _STOPS
    )
    return clause.replace('"', "") if clause.count('"') % 2 else clause


def shortened(text: str, room: int = ROOM) -> str:
    """Ended before a clause or a preposition, so that it is still a phrase."""
    return next(
        (phrase for phrase in _shortenings(text.split()) if len(phrase) <= room), text[:room]
    )


def _shortenings(words: list[str]) -> Iterator[str]:
    """From the most to the least complete. The last resort is to end after any noun or verb."""
    ends = [end for end in range(len(words) - 1, 0, -1) if not _is_frame(words[end - 1])]
    clauses = [end for end in ends if end > 1 and lexicon.means(words[end], "clause_word")]
    start = len(list(takewhile(lambda word: lexicon.means(word, "speaker", "auxiliary"), words)))
    spans = [(begin, end) for end in (len(words), *clauses) for begin in (0, start) if end > begin]
    spans += [(0, end) for end in ends if not lexicon.says(words[end - 1], "adjective")]
    return (" ".join(words[begin:end]).strip(_STOPS) for begin, end in spans)


def _fitted(text: str, stem: str) -> Topic:
    short = shortened(text)
    return Topic(short, stem, short == text)


def _unframed(question: str) -> str:
    asked = main_clause(question).split()
    # The verb of "How long do you sleep?" comes before the topic, and of "How tall are you?" after.
    verb = next(
        (at for at, w in enumerate(asked[:_LATEST_VERB]) if lexicon.means(w, "auxiliary")), 0
    )
    words = list(dropwhile(_is_frame, asked[verb:])) or list(dropwhile(_is_frame, asked[:verb]))
    if not question.isascii():  # where the verb comes last, so does the asking
        words = list(dropwhile(_is_frame, words[::-1]))[::-1]
    text = " ".join(words)
    return re.sub(rf"(?<=\w\w){lexicon.pattern('particle')}$", "", text) or question


def _is_frame(word: str) -> bool:
    return lexicon.says(word, "question_word", "small_word") and "-" not in word


@lru_cache(maxsize=4096)
def _words(title: str) -> list[str]:
    return without_brackets(unnumbered(title)).strip(_STOPS).lower().split()


def _in_common(one: str, other: str, step: int) -> int:
    pairs = zip(_words(one)[::step], _words(other)[::step], strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


def _shared(titles: Sequence[str], at: int, step: int) -> int:
    """The words at the start, or for a `step` of -1 the end, that a neighbour has as well."""
    near = [*titles[max(0, at - 2) : at], *titles[at + 1 : at + 3]]
    fewest = 1 if step == 1 and _is_long_run(titles, at) else _FEWEST_SHARED
    counts = [n for other in near if (n := _in_common(titles[at], other, step)) >= fewest]
    return min(counts) if len(counts) > 1 or (counts and counts[0] > _FEWEST_SHARED) else 0


def _is_long_run(titles: Sequence[str], at: int) -> bool:
    """Of columns that begin with the same date or code, which says nothing about any of them."""
    near = titles[max(0, at - NEAR) : at + NEAR]
    dated = any(letter.isdigit() for letter in "".join(_words(titles[at])[:1]))
    return dated and sum(_in_common(titles[at], other, 1) > 0 for other in near) >= NEAR
