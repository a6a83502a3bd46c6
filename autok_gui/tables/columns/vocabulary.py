"""The words of ordered answers, from the `answers` of each language in the lexicon."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Any, Generic, TypeVar

from autok_gui import lexicon
from autok_gui.tables.columns.cells import folded

Meaning = TypeVar("Meaning")
_NUMBERED = re.compile(
    r"[(\[]?([-+]?\d{1,2})점?(?:[)\]]\s*[-=:.]?|\s*[-–=:.]|\s|(?=\())\s*\(?(?P<after>[^\W\d].*?)\)?"
    r"|(?P<before>[^\W\d].*?)\s*(?:[(\[]|[-–=:] )\s*([-+]?\d{1,2})점?[)\]]?"
)
_UNIT_NUMBER = re.compile(r"\d+ [^-–=:.(]")  # the 2 of “2 years” is part of the answer
_CIRCLED = re.compile("[①-⑳]")
_NOTHING = "(?!)"
_AMOUNTS = ("below", "above", "nothing", "seldom", "nearly", "times", "between")
_LONGEST_ANSWER = 7  # words; a sentence that happens to hold “often” is no step of a scale


class Phrases(Generic[Meaning]):
    """Regular expressions, each with what it means."""

    def __init__(self, entries: Iterable[tuple[str, Meaning]], whole_words: bool) -> None:
        edge = r"(?:(?<![a-z'])|(?![a-z]))({})(?:(?![a-z'])|(?<![a-z]))" if whole_words else "({})"
        self._edge, self._entries = edge, list(entries)

    def take(self, text: str) -> tuple[Meaning | None, str]:
        """The meaning of the longest phrase in `text`, and what is left without it."""
        hits = self.hits(text)
        if not hits:
            return None, text
        hit, meaning = max(hits, key=lambda found: (len(found[0][0]), -found[0].start()))
        return meaning, " ".join(f"{text[: hit.start()]} {text[hit.end() :]}".split())

    def hits(self, text: str) -> list[tuple[re.Match[str], Meaning]]:
        entries = self._each if self.occur_in(text) else ()
        return [(hit, meaning) for each, meaning in entries if (hit := each.search(text))]

    def occur_in(self, text: str) -> bool:
        return bool(self._any.search(text))

    def removed_from(self, text: str) -> str:
        return " ".join(self._any.sub(" ", text).split())

    # Compiled on first use: most tables need a handful of the hundreds of entries.
    @cached_property
    def _each(self) -> list[tuple[re.Pattern[str], Meaning]]:
        return [(re.compile(self._edge.format(text)), meaning) for text, meaning in self._entries]

    @cached_property
    def _any(self) -> re.Pattern[str]:
        return re.compile(
            self._edge.format("|".join(text for text, _ in self._entries) or _NOTHING)
        )


@dataclass(frozen=True)
class Ladder:
    """A scale whose steps are different words."""

    scale: str
    steps: Phrases[int]
    middle: int | None
    longest: int


class Vocabulary:
    def __init__(self, words: Mapping[str, Any]) -> None:
        """What `words` lacks is never found."""
        words = defaultdict[str, Any](dict, words)
        self.letters = re.compile(f"[{words['letters'] or 'a-z'}]")
        self.whole_words: bool = words.get("whole_words", True)
        self.no_answer, self.doubtful = (
            self._list(words["no_answer"]),
            self._list(words["doubtful"]),
        )
        self.neutral, self.negations = self._list(words["neutral"]), self._list(words["negations"])
        self.fillers = self._list(words["fillers"])
        self.asking = re.compile("|".join(words["asking"]) or _NOTHING)
        self.negative_prefixes: list[str] = words["negative_prefixes"]
        self.strengths, self.denials = (
            self._sized(words["strengths"]),
            self._sized(words["denials"]),
        )
        poles = [
            (text, (scale, sign))
            for scale, sides in words["poles"].items()
            for side, sign in (("high", 1), ("low", -1))
            for text in sides[side]
        ]
        self.poles = Phrases(poles, self.whole_words)
        self.ladders = [self._ladder(ladder) for ladder in words["ladders"]]
        amounts = defaultdict[str, Any](dict, words["amounts"])
        self.counts, self.minutes = self._sized(amounts["counts"]), self._sized(amounts["minutes"])
        self.decade = "|".join(amounts["decade"]) or _NOTHING
        self.amounts = {name: self._list(amounts[name]) for name in _AMOUNTS}

    def plain(self, answer: str) -> str:
        """As the entries are written."""
        text = folded(answer).replace("_", " ")
        return text if self.whole_words else text.replace(" ", "")

    def knows(self, answer: str) -> bool:
        known: list[Phrases[Any]] = [self.no_answer, self.neutral, self.poles]
        known += [ladder.steps for ladder in self.ladders]
        return any(phrases.occur_in(self.plain(answer)) for phrases in known)

    def _list(self, entries: list[str]) -> Phrases[bool]:
        return Phrases(((text, True) for text in entries), self.whole_words)

    def _sized(self, table: Mapping[str, list[str]]) -> Phrases[float]:
        entries = ((text, float(size)) for size, texts in table.items() for text in texts)
        return Phrases(entries, self.whole_words)

    def _ladder(self, ladder: Mapping[str, Any]) -> Ladder:
        steps = Phrases(((text, at) for at, text in enumerate(ladder["steps"])), self.whole_words)
        longest = ladder.get("longest", _LONGEST_ANSWER)
        return Ladder(ladder["scale"], steps, ladder.get("middle"), longest)


def vocabulary_for(answers: Iterable[str]) -> Vocabulary:
    """Of the languages that have the answers' letters, the one that knows most of them."""
    texts = [folded(answer) for answer in answers]
    english, *others = _vocabularies()
    written = [words for words in others if words.letters.search("".join(texts))]
    if own_script := [words for words in written if not words.letters.match("a")]:
        return own_script[0]
    return (
        max([english, *written], key=lambda words: sum(map(words.knows, texts)))
        if written
        else english
    )


@cache
def _vocabularies() -> list[Vocabulary]:
    languages = sorted(lexicon.languages().items(), key=lambda each: each[0] != "en")
    return [Vocabulary(language["answers"]) for _, language in languages if "answers" in language]


@lru_cache(maxsize=4096)
def is_no_answer(answer: str) -> bool:
    """“Don't know” and its kin."""
    words, text = vocabulary_for([answer]), without_number(answer)[1]
    return words.no_answer.occur_in(words.plain(text)) or lexicon.means(text, "no_answer")


def means_no_step(answer: str) -> bool:
    """Like `is_no_answer`, for an answer that is known not to be on its question's scale."""
    words = vocabulary_for([answer])
    return is_no_answer(answer) or words.doubtful.occur_in(words.plain(answer))


def without_number(answer: str) -> tuple[int | None, str]:
    """The two parts of “4 - Agree”, “④ 그렇다” and “Agree (4)”."""
    spelt = _CIRCLED.sub(lambda circled: f"{ord(circled[0]) - ord('①') + 1}. ", answer)
    found = _NUMBERED.fullmatch(spelt.strip())
    if not found:
        return None, answer
    return int(found[1] or found[4]), found["after"] or found["before"]


@lru_cache(maxsize=4096)
def answer_key(answer: str) -> str:
    """The same for an answer with and without its number, spacing and punctuation."""
    text = folded(answer).removesuffix(".0")
    if re.fullmatch("[a-f][-−+]", text):  # the sign is all that tells B+ from B-
        return text.replace("−", "-")
    if re.search(r"\d", words := without_number(text)[1]) or _UNIT_NUMBER.match(text):
        return re.sub(r"[\s,]", "", text).replace("–", "-")
    return re.sub(r"[\W_]", "", words) or text
