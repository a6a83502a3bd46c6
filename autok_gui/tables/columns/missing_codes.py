"""Numbers that stand for “no value”: -99 among ages, or 9 among answers from 1 to 5."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np

from autok_gui import lexicon
from autok_gui.arrays import Floats, Ints
from autok_gui.tables.columns.tallies import tallies

_NINES = frozenset(10.0**digits - 1 for digits in range(1, 13))
# Codebooks put “refused” and “not asked” beside the nines: 97 and 98, or 77 and 88.
_BESIDE_NINES = frozenset(
    code
    for nines in _NINES
    for code in (nines - 1, nines - 2, nines - 3, nines / 9 * 8, nines / 9 * 7, nines / 9 * 6)
)
_FROM_INSTRUMENTS = frozenset(
    (99.9, 99.99, 999.9, 999.99, 9999.9, 9999.99, 99999.9, 99999.99, 32767, 65535, 2**31 - 1)
)
_HIGH = _NINES | _BESIDE_NINES | _FROM_INSTRUMENTS
_LOW = frozenset((*(-code for code in _HIGH), -1, -2, -3, -4, -5, -200, -999.25, -32768))
_LONG_NINES = tuple(sorted(code for code in _NINES if code >= 99_999))
_LONGEST_SCALE = 11  # 0 to 10


@dataclass(frozen=True)
class _Suspects:
    """`likely` ones lie off the scale too, but need another column to vouch for them."""

    sure: tuple[float, ...] = ()
    likely: tuple[float, ...] = ()


def find_missing_codes(
    columns: Mapping[str, Floats], titles: Mapping[str, str]
) -> dict[str, tuple[float, ...]]:
    """The codes in each column that has any."""
    suspects = {name: _suspects(values, titles[name]) for name, values in columns.items()}
    # A stray 9 in a count is common, so one digit must be a code in a good share of the columns.
    sure = [code for each in suspects.values() for code in each.sure]
    vouched = {code for code in sure if not 0 <= code < 10 or sure.count(code) >= len(columns) / 4}
    found = {
        name: tuple(sorted({*each.sure, *vouched.intersection(each.likely)}))
        for name, each in suspects.items()
    }
    for name in tallies(columns) if any(found.values()) else ():
        found[name] = tuple(
            code for code in found[name] if _beyond_counts(code, sure, len(columns))
        )
    return {name: codes for name, codes in found.items() if codes}


def _beyond_counts(code: float, sure: list[float], columns: int) -> bool:
    """Among counts of species, 9 and 99 are counts, unless much of the table has them for codes."""
    return sure.count(code) >= (2 if code >= 999 else columns / 4)


def could_be_code(value: float) -> bool:
    return value in _LOW or value in _NINES or (value > 100 and value in _HIGH)


def _suspects(values: Floats, title: str) -> _Suspects:
    low, high = np.fmin.reduce(values), np.fmax.reduce(values)
    inner = [code for code in _LONG_NINES if low < code <= high and (values == code).any()]
    unmeasured = low == 0 and lexicon.says(title, "never_zero")
    if low not in _LOW and high not in _HIGH and not inner and not unmeasured:
        return _Suspects()
    if lexicon.says(title, "quantity") and (values < 0).mean() > 0.5:  # what left a warehouse
        return _Suspects()
    levels, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    price = lexicon.says(title, "price", "charge")
    first = _run(levels, _LOW)
    sure = [] if price else [code for code in inner if _is_spike(code, levels, counts)]
    if unmeasured and _stands_below(levels):
        sure.append(0)
    likely: list[float] = []
    end = len(levels)
    # Widest first: 97, 98 and 99 together, before 99 alone.
    for start in range(max(first + 2, end - _run(levels[::-1], _HIGH)), end):
        verdict = _judge_high(levels[first:], counts[first:], start - first, price)
        if verdict is not None:
            (sure if verdict else likely).extend(levels[start:])
            end = start
            break
    for stop in range(min(first, end - 2), 0, -1):
        verdict = _judge_low(
            levels[:end], counts[:end], stop, lexicon.says(title, "never_negative")
        )
        if verdict is not None:
            (sure if verdict else likely).extend(levels[:stop])
            if verdict:
                break
    return _Suspects(tuple(map(float, sure)), tuple(map(float, likely)))


def _run(levels: Floats, codes: frozenset[float]) -> int:
    """How many of the first levels could be codes."""
    return next((at for at, level in enumerate(levels) if level not in codes), len(levels))


def _is_scale(levels: Floats) -> bool:
    """Whole numbers from about 0 or 1, of which at most two went unused."""
    span = levels[-1] - min(levels[0], 1) + 1
    whole = (levels == np.round(levels)).all()
    return bool(whole and levels[0] >= 0 and span <= min(_LONGEST_SCALE, len(levels) + 2))


def _judge_high(levels: Floats, counts: Ints, start: int, price: bool) -> bool | None:
    """Whether the levels from `start` are codes: surely, likely (False), or not at all (None)."""
    others, codes = levels[:start], levels[start:]
    count, total = int(counts[start:].sum()), int(counts.sum())
    span, gap = others[-1] - others[0], codes[0] - others[-1]
    scale, has_nines = _is_scale(others), not _NINES.isdisjoint(codes)
    if codes[0] < 10:
        # 8 alone is an engine's cylinders, and a count thins out before it reaches 9.
        unbroken = len(others) == span + 1
        if not (scale and unbroken and gap >= 2 and 9 in codes and count <= total / 4) or price:
            return None
        return bool(count >= 3 and counts[start - 1] >= 0.02 * total)
    if scale and not price:
        return count >= 2
    if price or len(others) < 10:  # a list of plans, such as 19, 49 and 99
        return count >= 2 if codes[0] >= 20 * others[-1] and has_nines else None
    lone = len(codes) == 1 and count >= 3  # a small real group would have other values too
    if (
        gap >= span
        and (has_nines or lone or codes[0] > 100)
        and (count <= total / 3 or gap >= 5 * span)
    ):
        return count >= 2
    # Nearer than that, only the nines are trusted, and only clear of the tail: 99 after 85.
    if codes[-1] in _NINES and len(codes) <= 3 and gap >= span / 10 and count <= total / 4:
        return bool(counts[-1] >= 3 and count >= 0.005 * total) if gap > 3 else None
    return None


def _judge_low(levels: Floats, counts: Ints, stop: int, never_negative: bool) -> bool | None:
    """Like `_judge_high`, for the levels before `stop`."""
    codes, others = levels[:stop], levels[stop:]
    count = int(counts[:stop].sum())
    span, gap = others[-1] - others[0], others[0] - codes[-1]
    if others[0] < 0:
        far = gap >= span and codes[-1] <= -9 and (len(others) >= 5 or codes[-1] <= -77)
        return count >= 2 if far else None
    if codes[-1] <= -77 or never_negative:
        return count >= 2
    if -codes[0] == others[-1]:  # a scale from -3 to 3
        return None
    # Small negative numbers may be the end of a tail, as with temperatures.
    step = np.median(np.diff(others[:6]))
    apart = gap > 1.5 * step and (gap > 3 * step or count >= 3)
    spike = counts[stop - 1] >= max(5, 3 * counts[stop : stop + 3].max()) and others[-1] >= 5
    return count >= 2 if apart or spike else (False if len(codes) == 1 else None)


def _stands_below(levels: Floats) -> bool:
    """Whether a gap parts the first level from the rest, as it does not among children's ages."""
    if len(levels) < 10:
        return False
    return bool(levels[1] - levels[0] > max(5 * np.median(np.diff(levels)), np.median(levels) / 5))


def _is_spike(code: float, levels: Floats, counts: Ints) -> bool:
    """Whether 99999 recurs among incomes, of which some are higher and few end in nines."""
    return bool(counts[levels == code][0] >= 3 and (levels % 100 == 99).mean() < 0.1)


def codes_as_text(codes: Collection[float]) -> tuple[str, ...]:
    """As they stand in the file: 9999, with no mark for the thousands."""
    return tuple(re.sub(r"\.0$", "", str(float(code))) for code in sorted(codes))
