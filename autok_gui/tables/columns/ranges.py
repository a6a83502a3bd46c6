"""Answers that state an amount: ranges such as 18-29, and rates such as twice a week."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise

from autok_gui.tables.columns.cells import folded
from autok_gui.tables.columns.notation import in_myriads
from autok_gui.tables.columns.vocabulary import Vocabulary, without_number

_AMOUNT = re.compile(
    r"((?:(?<![\w%] )(?<![\w%])-)?\d+(?:[.,]\d+)*)"
    r"( ?(?:k|m|million|bn|billion)\b| ?[십백천만억](?:[ \d,]*[백천만억])*)?"
)
_MULTIPLES = {"k": 1e3, "m": 1e6, "million": 1e6, "bn": 1e9, "billion": 1e9}
_MOST_LETTERS = 32  # around the numbers: “$100,000 or more per year”, but no sentence
_SELDOM = 1e-9  # below any rate that names a period
Span = tuple[float, float]


def places_of_ranges(answers: Sequence[str], words: Vocabulary) -> list[float] | None:
    """Each answer's rank, if they are ranges that do not overlap."""
    texts = [folded(_unnumbered(answer)) for answer in answers]
    # Under 6 months, 1-2 years: the units count only where they differ.
    timed = len({words.minutes.take(text)[0] for text in texts} - {None}) > 1
    spans = [span for text in texts if (span := _span(text, words, timed))]
    if len(spans) < len(texts) or not any(low < high for low, high in spans):
        return None
    ranked = sorted(spans)
    if any(
        before[1] > after[0] > -math.inf or before == after for before, after in pairwise(ranked)
    ):
        return None
    if all(1900 <= low <= 2100 and high - low == 1 for low, high in spans):  # seasons
        return None
    return [float(ranked.index(span)) for span in spans]


def places_of_rates(answers: Sequence[str], words: Vocabulary) -> list[float] | None:
    """Times a minute, if the answers say how often."""
    rates = [_rate(words.plain(_unnumbered(answer)), words) for answer in answers]
    known = [rate for rate in rates if rate is not None]
    dated = sum(rate > _SELDOM for rate in known)
    return known if len(set(known)) == len(rates) and dated >= 2 else None


def _unnumbered(answer: str) -> str:
    """Without the 2 of “2) 18-29”, but with that of “2 years”."""
    bare = re.sub(r"^\s*(?:[①-⑳]|\(?\d{1,2}\)|\d{1,2}[.:](?= )|[a-h][.)](?= ))\s*", "", answer)
    return without_number(bare)[1] if re.match(r"\d+ ?[-=] ?[^\W\d]", bare) else bare


def _span(text: str, words: Vocabulary, timed: bool) -> Span | None:
    if not re.search(r"\d", text) and (periods := words.minutes.hits(text)):  # over a year
        text = text.replace(periods[0][0][0], f"1 {periods[0][0][0]}")
    found = list(_AMOUNT.finditer(text))
    if not found:
        nothing = words.amounts["nothing"].occur_in(words.plain(text))
        return (-math.inf, -math.inf) if nothing else None
    if len(found) > 2 or len(re.findall(r"[^\W\d]", text)) > _MOST_LETTERS:
        return None
    amounts = _amounts(text, found, words if timed else None)
    if amounts is None:
        return None
    low, high = amounts[0], amounts[-1]
    if re.match(rf"(?:{words.decade})(?![a-z])", text[found[-1].end() :]) and high % 10 == 0:
        high += 9
    if len(found) == 2:
        between = text[found[0].end() : found[1].start()]
        is_range = re.search("[-–—~〜]", between) or words.amounts["between"].occur_in(between)
        return (low, high) if is_range and low < high else None
    if words.amounts["below"].occur_in(text) or text.startswith("~"):
        return -math.inf, high
    return (
        (low, math.inf)
        if words.amounts["above"].occur_in(text) or text.endswith("~")
        else (low, high)
    )


def _amounts(text: str, found: list[re.Match[str]], timed: Vocabulary | None) -> list[float] | None:
    """In “20-30k” and “1-2 years”, the first number shares what follows the second."""
    digits = [re.sub(r"[.,](?=\d{3}(?!\d))", "", each[1]).replace(",", ".") for each in found]
    if any(each.count(".") > 1 for each in digits):
        return None
    numbers, suffixes = list(map(float, digits)), [(each[2] or "").strip() for each in found]
    if numbers[0] <= numbers[-1] and not suffixes[0]:
        suffixes[0] = suffixes[-1]
    elif suffixes[0] in ("백", "천") and re.search("[만억]", suffixes[-1]):  # 3천~5천만, 5천~1억
        suffixes[0] += "만"
    amounts = [
        number * _MULTIPLES[suffix]
        if suffix in _MULTIPLES
        else in_myriads(f"{abs(number)}{suffix}") or 0
        for number, suffix in zip(numbers, suffixes, strict=True)
    ]
    amounts = [
        math.copysign(amount, number) for amount, number in zip(amounts, numbers, strict=True)
    ]
    if not timed:
        return amounts
    ends = [*(each.start() for each in found[1:]), len(text)]
    units = [timed.minutes.take(text[f.end() : end])[0] for f, end in zip(found, ends, strict=True)]
    return [amount * (unit or units[-1] or 1) for amount, unit in zip(amounts, units, strict=True)]


def _rate(text: str, words: Vocabulary) -> float | None:
    phrases = words.amounts
    periods = words.minutes.hits(text)
    if not periods or not phrases["times"].occur_in(text):
        if phrases["seldom"].occur_in(text):
            return _SELDOM
        return 0.0 if phrases["nothing"].occur_in(text) else None
    if re.search(r"[$€£₩원]|\d{3}", text):  # an income per year
        return None
    period, minutes = max(periods, key=lambda hit: hit[1])
    before, after = text[: period.start()], text[period.end() :]
    for hit, count in sorted(words.counts.hits(text), key=lambda each: -len(each[0][0])):
        before, after = (part.replace(hit[0], str(count)) for part in (before, after))
    # In “once every 2-3 weeks” the numbers next to the period lengthen it; in “twice daily” not.
    every = (
        None
        if period[0].endswith("ly")
        else re.search(r"[\d.]+(?: ?(?:[-–~]|to|or) ?[\d.]+)? ?$", before)
    )
    rate = _mean(f"{before[: every.start()] if every else before} {after}") / minutes
    rate /= _mean(every[0]) if every else 1
    if phrases["below"].occur_in(text) or phrases["nearly"].occur_in(text):
        return 0.9 * rate
    return 1.1 * rate if phrases["above"].occur_in(text) else rate


def _mean(text: str) -> float:
    numbers = [float(each) for each in re.findall(r"\d+(?:\.\d+)?", text)]
    return sum(numbers) / len(numbers) if any(numbers) else 1.0
