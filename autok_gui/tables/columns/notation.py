"""Numbers that carry more than digits, a sign and a currency: 8.2K, <0.01, 12.3 p, 1:31:07.

Each cell is restated as a plain number and a factor. A column reads only the notations that were
settled for it, since 3M is three million among followers and a firm among suppliers.
"""

import re
import unicodedata
from collections.abc import Callable, Collection
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from itertools import pairwise

from autok_gui import lexicon
from autok_gui.tables.columns.vocabulary import is_no_answer


class Notation(StrEnum):
    FLAG = "flag"  # 12.3 p, 54.1*, ~40, 5.1 ± 0.3
    LIMIT = "limit"  # <0.01, 100+
    LABEL = "label"  # 10 - Extremely likely
    TRIANGLE = "triangle"  # △320, which is negative in Korean and Japanese accounts
    ARROW = "arrow"  # ▲3 and ▼3, for a rise and a fall
    CREDIT = "credit"  # 40.00 CR, which is negative beside 95.00 or 95.00 DR
    SCALE = "scale"  # 8.2K, 4억 6,000만원
    UNIT = "unit"  # the column's unit spelt another way, or one that converts to it
    DURATION = "duration"  # 1:31:07, 41:20 or 1h 30m, in seconds
    HOURS = "hours"  # with DURATION: 7:30 is hours and minutes, and a bare 8 is hours
    MINUTES = "minutes"  # with DURATION: a bare 45 is minutes
    BARE_PERCENT = "bare_percent"  # 30 beside 30%
    UNDETECTED = "undetected"  # <LOD or 불검출, which is next to nothing and not unknown
    DASH = "dash"  # the zero of accounts
    BLANK = "blank"  # the zero of a table of sums
    RANGE = "range"  # 7-8 among typed numbers, which counts as its middle
    RATIO = "ratio"  # 17:1, or the titre 1:160
    PRESSURE = "pressure"  # 120/80, of which the first counts


@dataclass(frozen=True)
class Restated:
    text: str
    factor: float = 1.0
    notations: frozenset[Notation] = frozenset()


_NUMBER = r"[0-9]+(?:[.,][0-9]+)?"
# Eurostat's letters, and Statistics Canada's and the BLS's. Joined to a whole number, a letter is
# more likely part of a label, as in flat 12b.
_LETTER_FLAG = r"(?:[bcdefinprsuz]{1,3}|[A-EPR])"
_FLAG = re.compile(
    rf"^(?:[*†‡~≈]+|{lexicon.spellings('roughly_before')}|[per]\)?(?= ))\s*"
    rf"|(?:(?<=[0-9%]) +{_LETTER_FLAG}\)?|(?:(?<=\.\d)|(?<=\.\d\d)){_LETTER_FLAG}"
    r"|(?<=[0-9])[pre]\)?| *[*†‡§#]+| *\[[^\]]{1,12}\]| *\((?:[^\W\d_]{1,11}\.?|[0-9]|\*+)\)"
    rf"| *\(?(?:±|\+/-) *{_NUMBER}%?\)?| *{lexicon.spellings('roughly_after')})+$"
)
_FOOTNOTE = re.compile(r"(?<=[0-9%]) ?[⁰¹²³⁴-⁹ᵃ-ᶻ]+[⁾)]?$")
_LIMIT = re.compile(
    rf"^(?:[<>]=?|[≤≥]|{lexicon.spellings('limit_before')})\s*"
    rf"|\s*(?:\+|{lexicon.spellings('limit_after')})$"
)
UNDETECTED = (
    rf"^(?:(?:<|{lexicon.spellings('limit_before')}) ?{lexicon.spellings('detection_limit')}"
    rf"|{lexicon.spellings('undetected')})$"
)
NO_DATA_OR_UNDETECTED = r"(?i)^n\.? ?d\.?$"
DASH = r"^[-–—−]$"
_LABEL = re.compile(r"(-?[0-9]{1,2})점?(?: *[-=:.)] *| *\(| +)[^\W\d][^0-9]*")
_MULTIPLES = lexicon.sizes("multiples")
_MULTIPLE = re.compile(rf"(?i)(?<=[0-9]) ?({'|'.join(_MULTIPLES)})\b(?![/^·])\.?")
_MYRIADS, _TENS = lexicon.sizes("myriads"), lexicon.sizes("tens")
_NUMERALS = "".join(_MYRIADS | _TENS)
_IN_MYRIADS = re.compile(rf"([^0-9{_NUMERALS}]*)([0-9.,{_NUMERALS} ]+)([^0-9{_NUMERALS}]*)")
_SECONDS = lexicon.sizes("seconds")
# Units that convert into each other, each with its size.
_CONVERSIONS: tuple[dict[str, float], ...] = (
    {"mg": 1e-3, "g": 1, "kg": 1e3, "t": 1e6, "oz": 28.349523125, "lb": 453.59237},
    {"mm": 1e-3, "cm": 0.01, "m": 1, "km": 1e3, "in": 0.0254, "ft": 0.3048, "mi": 1609.344},
    {"ml": 1e-3, "cl": 0.01, "dl": 0.1, "l": 1},
    {"m2": 1, "km2": 1e6, "ha": 1e4, "sqft": 0.09290304, **lexicon.sizes("areas")},
    {"kb": 1, "mb": 1024, "gb": 1024**2, "tb": 1024**3},
    {"w": 1, "kw": 1e3},
    lexicon.sizes("months"),
    lexicon.sizes("won"),
    _SECONDS | lexicon.sizes("weeks"),
)
_AMOUNT_AND_UNIT = re.compile(r"([^0-9]*[0-9][0-9.,' ]*?) *([^0-9.,' ].*)")
_FEET_AND_INCHES = re.compile(rf"([0-9]) ?(?:'|′|ft\.?) ?({_NUMBER}) ?(?:\"|''|′′|in\.?)?")
_CLOCK = re.compile(
    r"(?:([0-9]+)(?: days?,? | ?d |일 ?))?([0-9]+):([0-5][0-9])(?::([0-5][0-9]))?([.,][0-9]+)?"
    r"(?: ?(?:min)? ?/ ?(?:km|mi))?"
)
# A mark before three digits could be a decimal or a thousands separator.
_END = r"[0-9]+(?:[.,][0-9]{1,2})?"
_RANGE = re.compile(rf"([$€£₩]?)({_END}) ?(?:[-–~]|to|or) ?[$€£₩]?({_END})( ?[^0-9.,:/-][^0-9]*)?")
_RATIO = re.compile(rf"({_NUMBER}) ?: ?1|1 ?: ?({_NUMBER})")
_PRESSURE = re.compile(r"(?i)([0-9]{2,3}) ?/ ?([0-9]{2,3})(?: ?mm ?hg)?")
_TIME_PART = re.compile(rf"({_NUMBER}) ?([a-z]+|[가-힣]+)[ ,]*(?:and )?")


def restated(cell: str, notations: Collection[Notation], unit: str) -> Restated:
    """`cell` without whatever `notations` explain. The text that is left may be no number."""
    return _restated(cell, frozenset(notations), unit)


@lru_cache(maxsize=16_384)
def _restated(cell: str, notations: frozenset[Notation], unit: str) -> Restated:
    text = cell.strip() if Notation.FLAG in notations else cell
    if not text.isascii():
        text = _FOOTNOTE.sub("*", text) if Notation.FLAG in notations else text
        if any(unicodedata.category(c) == "No" for c in text.rstrip("²³")[:-1] + text[:1]):
            return Restated(cell)  # 1½ is not 11/2
        text = unicodedata.normalize("NFKC", text).replace("−", "-")
    text, factor, used = text.strip(" \t'"), 1.0, []
    for notation, read in _steps_of(notations):
        if step := read(text, notations, unit):
            text, factor = step.text, factor * step.factor
            used.append(notation)
    return Restated(text if used else cell, factor, frozenset(used))


@cache
def _steps_of(notations: frozenset[Notation]) -> list[tuple[Notation, "_Step"]]:
    return [step for step in _STEPS if step[0] in notations]


@lru_cache(maxsize=1024)
def unit_key(unit: str) -> str:
    """The same for “Days” and “day”, and for “/20” and “out of 20”."""
    key = re.sub(r"^(?:out )?of ", "/", unit.lower()).replace(" ", "").rstrip(".")
    return key.removesuffix("s") if len(key) > 2 and "/" not in key else key


def is_convertible(unit: str) -> bool:
    return any(unit_key(unit) in sizes for sizes in _CONVERSIONS)


@lru_cache(maxsize=1024)
def converts(unit: str, into: str) -> float | None:
    """What to multiply by, or None if the two measure different things."""
    one, other = unit_key(unit), unit_key(into)
    shared = (sizes for sizes in _CONVERSIONS if one in sizes and other in sizes)
    return 1.0 if one == other else next((sizes[one] / sizes[other] for sizes in shared), None)


def in_myriads(text: str) -> float | None:
    """The amount in “4억 6,000만” or “3천5백”, where each numeral multiplies what precedes it."""
    total = section = 0.0
    digits: float | None = None
    for part in re.findall(rf"[0-9][0-9,]*(?:\.[0-9]+)?|[{_NUMERALS}]", text):
        if part in _TENS:
            section += (1 if digits is None else digits) * _TENS[part]
        elif part in _MYRIADS:
            total += (section + (digits or 0) or float(digits is None)) * _MYRIADS[part]
            section = 0
        elif digits is not None:
            return None
        digits = None if part in _NUMERALS else float(part.replace(",", ""))
    return total + section + (digits or 0)


def range_ends(text: str) -> tuple[float, float] | None:
    found = _RANGE.fullmatch(text)
    ends = (_decimal(found[2]), _decimal(found[3])) if found else None
    return ends if ends and ends[0] < ends[1] else None


def pressures(text: str) -> tuple[int, int] | None:
    """Systolic and diastolic."""
    found = _PRESSURE.fullmatch(text)
    upper, lower = map(int, found.groups()) if found else (0, 0)
    return (upper, lower) if 20 <= lower < upper <= 300 else None


def amounts_in_parts(text: str) -> list[tuple[float, str]]:
    """The amounts and units of “7 years 6 months” or “3 lb 4 oz”; none for a single amount."""
    parts = [(_decimal(amount), unit) for amount, unit in _TIME_PART.findall(text.lower())]
    if len(parts) < 2 or _TIME_PART.sub("", text.lower()):
        return []
    falling = all((converts(a, b) or 0) > 1 for (_, a), (_, b) in pairwise(parts))
    return parts if falling else []


def _without(pattern: re.Pattern[str], text: str) -> Restated | None:
    bare, count = pattern.subn("", text)
    return Restated(bare) if count else None


def _flag(text: str, notations: Collection[Notation], unit: str) -> Restated | None:
    written = _AMOUNT_AND_UNIT.fullmatch(text)
    is_unit = unit and written and converts(written[2], unit)
    is_multiple = Notation.SCALE in notations and re.search(r"[0-9] ?[bB]$", text)
    return None if is_unit or is_multiple else _without(_FLAG, text)


def _nothing(pattern: str) -> "_Step":
    return lambda text, notations, unit: Restated("0") if re.search(pattern, text) else None


def _limit(text: str, notations: Collection[Notation], unit: str) -> Restated | None:
    return _without(_LIMIT, re.sub(r"(?<=[0-9])\+ (.+)", r" \1+", text))


def _range(text: str, notations: Collection[Notation], unit: str) -> Restated | None:
    found, ends = _RANGE.fullmatch(text), range_ends(text)
    return Restated(f"{found[1]}1{found[4] or ''}", sum(ends) / 2) if found and ends else None


def _ratio(text: str, notations: Collection[Notation], unit: str) -> Restated | None:
    found = _RATIO.fullmatch(text)
    return Restated(found[1] or found[2]) if found else None


def _pressure(text: str, notations: Collection[Notation], unit: str) -> Restated | None:
    found = pressures(text)
    return Restated(str(found[0])) if found else None


def _label(text: str, notations: Collection[Notation], unit: str) -> Restated | None:
    found = _LABEL.fullmatch(text) or re.fullmatch(r"[^\W\d][^0-9]*?[ (]+([0-9]{1,2})\)?", text)
    return Restated(found[1]) if found and not is_no_answer(text) else None


def _triangle(text: str, notations: Collection[Notation], unit: str) -> Restated | None:
    return Restated(text[1:].strip(), -1.0) if text.startswith(("△", "▲", "Δ", "∆")) else None


def _arrow(text: str, notations: Collection[Notation], unit: str) -> Restated | None:
    falls = text.startswith(("▼", "▽", "↓"))
    if falls or text.startswith(("▲", "△", "↑")):
        return Restated(text[1:].lstrip(" +-"), -1.0 if falls else 1.0)
    return None


def _credit(text: str, notations: Collection[Notation], unit: str) -> Restated | None:
    found = re.fullmatch(r"(?i)(.*[0-9]) ?([cd])r\.?", text)
    return Restated(found[1], -1.0 if found[2] in "Cc" else 1.0) if found else None


def _scale(text: str, notations: Collection[Notation], unit: str) -> Restated | None:
    if multiple := _MULTIPLE.search(text):
        return Restated(_MULTIPLE.sub("", text, 1), _MULTIPLES[multiple[1].lower()])
    found = _IN_MYRIADS.fullmatch(text)
    if not found or not re.search(f"[{_NUMERALS}]", found[2]):
        return None
    before, amount, after = found.groups()
    # House prices are written “4억 6,000” and “1억 5천”, with the 만 understood.
    if not after and re.search(
        r"억 ?(?:[0-9],?[0-9]{3}|[0-9]{1,3}|[0-9]천(?: ?[0-9]백)?)$", amount
    ):
        amount += "만"
    size = in_myriads(amount)
    if size is None:
        return None
    return Restated(f"{before}1{after}", size / (converts(unit, "원") or 1))  # in a column of 만원


def _unit(text: str, notations: Collection[Notation], unit: str) -> Restated | None:
    if (height := _FEET_AND_INCHES.fullmatch(text)) and (factor := converts("in", unit)):
        return Restated("1", (12 * int(height[1]) + _decimal(height[2])) * factor)
    if (parts := amounts_in_parts(text)) and converts(parts[0][1], unit):
        return Restated("1", sum(amount * (converts(of, unit) or 0) for amount, of in parts))
    written = _AMOUNT_AND_UNIT.fullmatch(text)
    factor = converts(written[2], unit) if written and unit and written[2] != unit else None
    return Restated(written[1], factor) if written and factor else None


def _duration(text: str, notations: Collection[Notation], unit: str) -> Restated | None:
    sign, text = (-1 if text.startswith("-") else 1), text.lstrip("+-").lower()
    if clock := _CLOCK.fullmatch(text):
        days, first, second, third, fraction = clock.groups()
        seconds = 60 * int(first) + int(second) + 0.0
        if third or days or (Notation.HOURS in notations and not fraction):
            seconds = 60 * seconds + int(third or 0)
        return Restated("1", sign * (86_400 * int(days or 0) + seconds + _decimal(fraction or "0")))
    if re.fullmatch(_NUMBER, text):
        text += (
            "h" if Notation.HOURS in notations else "m" if Notation.MINUTES in notations else "s"
        )
    text = re.sub(r"^p([0-9]+d)?t", r"\1", text)  # ISO 8601: PT1H30M
    parts = _TIME_PART.findall(text)
    sizes = [_SECONDS.get("min" if name == "m" else unit_key(name)) for _, name in parts]
    if not parts or _TIME_PART.sub("", text) or None in sizes:
        return None
    amounts = (_decimal(amount) for amount, _ in parts)
    return Restated(
        "1", sign * sum(a * (size or 0) for a, size in zip(amounts, sizes, strict=True))
    )


def _decimal(text: str) -> float:
    return float(text.replace(",", "."))


_Step = Callable[[str, Collection[Notation], str], Restated | None]
# From the outside in, so that “<1.2K*” loses its flag, then its limit, then its scale.
_STEPS: tuple[tuple[Notation, _Step], ...] = (
    (Notation.UNDETECTED, _nothing(UNDETECTED)),
    (Notation.UNDETECTED, _nothing(NO_DATA_OR_UNDETECTED)),
    (Notation.DASH, _nothing(DASH)),
    (Notation.CREDIT, _credit),
    (Notation.FLAG, _flag),
    (Notation.LIMIT, _limit),
    (Notation.RATIO, _ratio),
    (Notation.PRESSURE, _pressure),
    (Notation.RANGE, _range),
    (Notation.ARROW, _arrow),
    (Notation.TRIANGLE, _triangle),
    (Notation.DURATION, _duration),
    (Notation.SCALE, _scale),
    (Notation.UNIT, _unit),
    (Notation.LABEL, _label),
)
