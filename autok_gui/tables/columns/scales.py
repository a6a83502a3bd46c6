"""Put a question's answers in order by their words: Never … Always, Very unfair … Very fair."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from autok_gui.tables.columns.ranges import places_of_ranges, places_of_rates
from autok_gui.tables.columns.vocabulary import (
    Ladder,
    Vocabulary,
    answer_key,
    is_no_answer,
    vocabulary_for,
    without_number,
)

# These order a fact about someone. Every other scale holds an opinion, or a habit.
FACTUAL_SCALES = frozenset({"range", "education", "size", "level", ""})
MOST_LEVELS = 15
_FEWEST_LEVELS = 3  # two answers have an order whichever way round they stand
_BARE = 2.0  # the strength of “Agree”, between “Somewhat agree” and “Strongly agree”
_STRAYS = 0.03  # the share of cells that may hold a typo or a write-in


@dataclass(frozen=True)
class Order:
    levels: tuple[str, ...]
    scale: str = ""
    middle: float | None = None


@dataclass(frozen=True)
class _Places:
    """A number for each answer. Below 0 is the low side, if the scale has sides."""

    of: Sequence[float]
    scale: str
    two_sided: bool = False


def find_order(counts: Mapping[str, int], codes: Mapping[str, float] | None = None) -> Order | None:
    """`counts` has the cells that hold each answer, and `codes` a file's number for each."""
    answers = sorted((a for a in counts if not is_no_answer(a)), key=lambda a: (-counts[a], a))
    spellings = {answer_key(answer): answer for answer in reversed(answers)}  # “Agree.” is “Agree”
    answers = [answer for answer in answers if spellings[answer_key(answer)] == answer]
    words, total = vocabulary_for(answers), sum(counts[answer] for answer in answers)
    sure = [answer for answer in answers if not words.doubtful.occur_in(words.plain(answer))]
    tries = [answers, sure]
    while len(sure) > _FEWEST_LEVELS and len(tries) < 5:
        sure = sure[:-1]
        if total - sum(counts[answer] for answer in sure) > _STRAYS * total:
            break
        tries.append(sure)
    for tried in dict.fromkeys(tuple(sorted(each)) for each in tries):
        numbers = tuple(codes[a] if codes else without_number(a)[0] for a in tried)
        if _FEWEST_LEVELS <= len(tried) <= MOST_LEVELS and (order := _order(tried, numbers)):
            return order
    return None


@lru_cache(maxsize=1024)  # the questions of a block share their answers
def _order(answers: tuple[str, ...], numbers: tuple[float | None, ...]) -> Order | None:
    words = vocabulary_for(answers)
    if amounts := places_of_rates(answers, words):
        places: _Places | None = _Places(amounts, "frequency")
    elif len({*"".join(answers)} - {*"☆ \ufe0f"}) == 1 and not answers[0][0].isalnum():  # ★★★☆☆
        places = _Places([len(re.sub("[☆ ]", "", answer)) for answer in answers], "rating")
    elif all(re.fullmatch("[①-⑩]", answer) for answer in answers):
        places = _Places([ord(answer) for answer in answers], "rating")
    elif _are_letter_grades(answers):
        steps = [0.3 * (("+" in a) - bool(re.search("[-−]", a))) - ord(a[0]) for a in answers]
        places = _Places(steps, "rating")
    elif amounts := places_of_ranges(answers, words):
        places = _Places(amounts, "range")
    else:
        texts = [_tidy(words.plain(without_number(answer)[1])) for answer in answers]
        places = _worded(texts, words)
        if None not in numbers and len(set(numbers)) == len(numbers):
            places = _numbered(texts, [number or 0 for number in numbers], places, words)
    if places is None:
        return None
    ranked = sorted(zip(places.of, answers, strict=True))
    middle = _middle([place for place, _ in ranked]) if places.two_sided else None
    return Order(tuple(answer for _, answer in ranked), places.scale, middle)


def _are_letter_grades(answers: Sequence[str]) -> bool:
    """A to D may be classes or plans. Only grades have a plus, or go from D to F."""
    if not all(re.fullmatch("[A-F][-−+0]?", answer) for answer in answers):
        return False
    letters = {answer[0] for answer in answers}
    is_signed = any(answer[1:] in ("+", "-", "−") for answer in answers)
    return len(letters) >= 3 and (is_signed or ("F" in letters and "E" not in letters))


def _tidy(text: str) -> str:
    """Without an explanation in brackets, a full stop or an emoji."""
    bare = re.sub(r"(?<=\w) ?\([^)]*\)", "", text)
    return " ".join(re.sub(r"[^\w'/ -]", " ", bare).split())


def _worded(texts: Sequence[str], words: Vocabulary) -> _Places | None:
    graded = _graded(texts, words)
    if graded and graded.scale != "rating" and len(set(graded.of)) == len(texts):
        return graded
    climbed = (_climbed(texts, ladder, words) for ladder in words.ladders)
    return next(filter(None, climbed), graded)


def _numbered(
    texts: Sequence[str], numbers: Sequence[float], worded: _Places | None, words: Vocabulary
) -> _Places | None:
    """Numbers settle the order once the words show that there is one: “1. Seoul” has none."""
    rising = sorted(range(len(texts)), key=lambda at: numbers[at])
    if worded:
        low_first = worded.of[rising[0]] < worded.of[rising[-1]]
        places = dict(zip(rising, sorted(worded.of, reverse=not low_first), strict=True))
        slope = 1e-6 if low_first else -1e-6  # between answers whose words tie
        of = [places[at] + slope * rising.index(at) * bool(places[at]) for at in range(len(texts))]
        return _Places(of, worded.scale, worded.two_sided)
    ends = _graded([texts[rising[0]], texts[rising[-1]]], words, fewest=2)
    if ends is None or ends.of[0] * ends.of[1] >= 0:
        return None
    centre = (numbers[rising[0]] + numbers[rising[-1]]) / 2
    return _Places([(number - centre) * ends.of[1] for number in numbers], ends.scale, True)


def _climbed(texts: Sequence[str], ladder: Ladder, words: Vocabulary) -> _Places | None:
    steps = []
    for text in texts:
        step, rest = ladder.steps.take(text)
        # “Not good” and “fairly good” are not the step “good”.
        altered = any(each.occur_in(rest) for each in (words.negations, words.strengths))
        altered = altered and ladder.scale != "education"
        if step is None or altered or len(text.split()) > ladder.longest:
            return None
        steps.append(step - (ladder.middle or 0))
    # Several qualifications may share a step. Among opinions, a tie would be a guess.
    enough = len(set(steps)) >= (len(steps) if ladder.scale != "education" else _FEWEST_LEVELS)
    return _Places(steps, ladder.scale, ladder.middle is not None) if enough else None


def _graded(
    texts: Sequence[str], words: Vocabulary, fewest: int = _FEWEST_LEVELS
) -> _Places | None:
    """Answers that are one quality in several strengths, whether or not its word is known."""
    grades = [_grade(text, words) for text in texts]
    scales = Counter(scale for _, scale, _ in grades if scale)
    heads = Counter(head for _, scale, head in grades if head and not scale)
    if len(scales) > 1 and "certainty" in scales:  # “Yes, very satisfied”
        del scales["certainty"]
    signs = _signs(heads, words, emphatic=any(abs(place) >= 3 for place, _, _ in grades))
    if signs is None or len(scales) > 1 or (scales and heads):
        return None
    places = [place * (1 if scale else signs.get(head, 1)) for place, scale, head in grades]
    # Not at all, slightly, neutral, moderately, very: one side, with neutral part of the way up.
    lows = [place for place in places if place < 0]
    if len(lows) == 1 and lows[0] < -_BARE and 1 in places and len(places) > 4:
        places = [place or 1.1 for place in places]
    sided = [place for place in places if place]
    if len(set(places)) < fewest or len(set(sided)) < len(sided):  # a tie would be a guess
        return None
    return _Places(places, next(iter(scales), "rating"), True)


def _grade(text: str, words: Vocabulary) -> tuple[float, str, str]:
    """An answer's place, and either the scale of its pole or the unknown word that it grades."""
    if words.neutral.occur_in(text):
        return 0.0, "", ""
    denial, rest = words.denials.take(text)
    strength, rest = words.strengths.take(rest)
    pole, rest = words.poles.take(rest)
    negated = denial is not None or words.negations.occur_in(rest)
    scale, sign = pole or ("", 1)
    size = denial or strength or _BARE
    if negated and sign < 0:  # “Not bad”, or “전혀 어렵지 않다”
        size = size if denial else 0.5
    if words.whole_words:
        head = words.fillers.removed_from(words.negations.removed_from(rest))
    else:  # the ending changes with the negation, so the stem's start must do
        head = re.split(r"\s", words.negations.take(rest)[1] + " ")[0]
        head = "" if negated and words.negations.occur_in(rest[:2]) and len(rest) <= 4 else head
    return size * sign * (-1 if negated else 1), scale, head


def _signs(heads: Counter[str], words: Vocabulary, emphatic: bool) -> dict[str, int] | None:
    """Which of the unknown words is the low side; None if they are not one quality."""

    def stem(head: str) -> str:
        return head if words.whole_words else head[0]

    stems = {stem(head) for head in heads}
    opposites = {
        head
        for head in heads
        for prefix in words.negative_prefixes
        if head.startswith(prefix) and head != prefix and stem(head[len(prefix) :]) in stems
    }
    sides = Counter(stem(head) for head in heads.elements() if head not in opposites)
    if len(sides) == 2 and not opposites and min(sides.values()) >= 2 and emphatic:
        # Very liberal … very conservative, where neither side is the low one.
        opposites = {head for head in heads if stem(head) == max(sides)}
    elif len(sides) > 1:
        return None
    return dict.fromkeys(opposites, -1)


def _middle(places: Sequence[float]) -> float | None:
    """None for “Not at all” below four degrees of something, which is one side only."""
    low, high = sum(place < 0 for place in places), sum(place > 0 for place in places)
    if 0 in places:
        return low + 1.0
    return low + 0.5 if low and high and abs(low - high) <= 1 else None
