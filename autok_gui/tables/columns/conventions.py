"""Settle a column's unit, and which notations its cells are read in."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

import numpy as np

from autok_gui import lexicon
from autok_gui.tables.columns.notation import (
    Notation,
    amounts_in_parts,
    converts,
    is_convertible,
    pressures,
    range_ends,
    restated,
    unit_key,
)
from autok_gui.tables.columns.numbers import is_common_unit, is_number

_SUFFIX = re.compile(
    r"[^\w]*[0-9][0-9.,' ]*?( ?)(/ ?[0-9]+|(?:out )?of [0-9]+"
    r"|(?:[^\W\d]|[°/])(?:[^\W\d]|[°/%·^. -]|(?<=/)[0-9]+){0,14}[23]?)"
)
_FLAG_LETTERS = re.compile(r"[bcdefinprsuz]{1,2}|[A-EPR]")
_CLOCK = re.compile(
    r"(-?)(?:([0-9]+)(?: days?,? | ?d |일 ?))?([0-9]+):[0-5][0-9](:[0-5][0-9])?(.*)"
)
_WON = re.compile(r"[^0-9]*[0-9][0-9.,]* ?((?:천|만|백만|억) ?원)")
_LETTER = re.compile(r"[^\W\d]")
_PAIRED = 0.8
_ONE_UNIT = 0.9  # the share of cells that must end in a unit that AutoK does not know


def settle_notations(name: str, sample: Sequence[str]) -> tuple[tuple[Notation, ...], str]:
    """The notations and unit of the column that `sample` is from, which has no blanks."""
    if all(map(is_number, sample)):
        return (), ""
    cells = [cell.strip() for cell in sample]
    if paired := _paired_notation(cells):
        return _those_used(sample, {paired, Notation.FLAG, Notation.LIMIT}, ""), ""
    if durations := _duration_notations(name, cells):
        return _those_used(sample, durations | {Notation.FLAG, Notation.LIMIT}, "s"), "s"
    if _are_credits(cells):
        return _those_used(sample, {Notation.CREDIT}, ""), ""
    allowed = {Notation.FLAG, Notation.LIMIT, Notation.UNIT, _sign_notation(cells)}
    allowed |= {Notation.RANGE} if _are_typed_ranges(cells) else set()
    unit = _won_unit(cells)
    if not unit:
        allowed |= {Notation.SCALE} if _are_scaled(cells) else set()
        unit = _unit(cells, allowed)
    if _label_the_ends(cells):
        allowed, unit = {Notation.LABEL}, ""
    return _those_used(sample, allowed, unit), unit


def _those_used(sample: Sequence[str], allowed: set[Notation], unit: str) -> tuple[Notation, ...]:
    """Of the `allowed` notations, those that some cell needs and that the column bears out."""
    plain = {cell for cell in set(sample) if is_number(cell, unit)}
    odd = [cell for cell in sample if cell not in plain]
    if not odd:
        return ()
    read = [cell for cell in odd if is_number(cell, unit, frozenset(allowed))]
    users: dict[Notation, list[str]] = {}
    for cell in read:
        for notation in restated(cell, allowed, unit).notations:
            users.setdefault(notation, []).append(cell)
    lettered = [cell for cell in users.get(Notation.FLAG, ()) if re.match(r"\d+ ?\(?[^\W\d]", cell)]
    if len(lettered) > len(sample) / 2:  # seat 12 A, or “4 (Good)”
        del users[Notation.FLAG]
    limited = set(users.get(Notation.LIMIT, ()))
    if len({*plain, *read} - limited) < 2:  # “<=50K” and “>50K”
        users.pop(Notation.LIMIT, None)
    modifiers = allowed & {Notation.HOURS, Notation.MINUTES}
    return tuple(notation for notation in Notation if notation in {*users, *modifiers})


def _paired_notation(cells: Sequence[str]) -> Notation | None:
    """For columns of 17:1 or 120/80, as against times, dates and marks out of a total."""
    cells, count = [cell for cell in cells if "/" in cell or ":" in cell], len(cells)
    read = [found for cell in cells if "/" in cell and (found := pressures(cell))]
    if len(read) > _PAIRED * count:
        upper, lower = np.median(read, axis=0)
        is_human = 90 <= upper <= 180 and 50 <= lower <= 110
        return Notation.PRESSURE if is_human and len({each for _, each in read}) > 1 else None
    to_one = sum(bool(re.fullmatch(r"[0-9.,]+ ?: ?1", cell)) for cell in cells)
    from_one = [titre[1] for cell in cells if (titre := re.fullmatch(r"[<>]?1 ?: ?(\d+)", cell))]
    no_clock = any(not re.fullmatch("[0-5][0-9]", each) for each in from_one)
    return Notation.RATIO if max(to_one, no_clock * len(from_one)) > _PAIRED * count else None


def _are_typed_ranges(cells: Sequence[str]) -> bool:
    """Some say 7 and some 7-8. The brackets of a scale hold none of its single answers."""
    ranges = [ends for cell in cells if (ends := range_ends(cell))]
    if not 0 < len(ranges) < len(cells) / 2:
        return False
    singles = {int(found[1]) for c in cells if (found := re.fullmatch(r"\W?(\d+)[^\d+]*", c))}
    return bool(np.mean([any(low <= n <= high for n in singles) for low, high in ranges]) > 0.5)


def _duration_notations(name: str, cells: Sequence[str]) -> set[Notation]:
    """Empty for times of day, and for amounts in one unit, such as 45 min."""
    clocks = [found for cell in cells if ":" in cell and (found := _CLOCK.fullmatch(cell))]
    if not clocks:
        worded = [cell for cell in cells if _LETTER.search(cell)]
        worded = [cell for cell in worded if restated(cell, {Notation.DURATION}, "").notations]
        units = {unit_key(u) for cell in worded for u in re.findall(r"(?<=\d) ?([^\W\d]+)", cell)}
        sizes = {converts("min" if unit == "m" else unit, "s") for unit in units}
        if len(sizes) < 2 or len(worded) < len(cells) / 2:
            return set()
        return {Notation.DURATION} | (set() if 1 in sizes else {Notation.MINUTES})
    is_length = lexicon.says(name, "hours_worked", "duration")
    forms = {bool(clock[4]) for clock in clocks}
    shortest, longest = (end(int(clock[3]) for clock in clocks) for end in (min, max))
    signed_or_days = any(clock[1] or clock[2] for clock in clocks)
    split_seconds = forms == {False} and any(re.fullmatch(r"[.,]\d+", c[5]) for c in clocks)
    if any(re.search(r"(?i)[ap]\.?m|z$", clock[5]) for clock in clocks):
        return set()
    if not (longest > 24 or signed_or_days or split_seconds or is_length):
        mixed = len(forms) > 1 and sum(not clock[4] for clock in clocks) > 1
        # Nobody's times of day all fall in the small hours, or run from those to mid-morning.
        at_night = longest <= 6 or (shortest <= 3 and longest <= 10)
        if lexicon.says(name, "time_of_day") or not (at_night or mixed):
            return set()
    in_hours = lexicon.says(name, "hours_worked") and forms == {False}
    return {Notation.DURATION} | ({Notation.HOURS} if in_hours else set())


def _sign_notation(cells: Sequence[str]) -> Notation:
    """A triangle is a minus, unless falls have a sign of their own."""
    has_falls = any(cell.startswith(("▼", "▽", "↓", "-")) for cell in cells)
    return Notation.ARROW if has_falls else Notation.TRIANGLE


def _are_credits(cells: Sequence[str]) -> bool:
    """“Cr” is also a crore, but not beside debits, nor in capitals among bare amounts."""
    marks = [found[1] for cell in cells if (found := re.search(r"\d ?([CD][Rr])\.?$", cell))]
    mostly_bare = sum(cell[-1:].isdigit() for cell in cells) > len(cells) / 2
    if {mark[0] for mark in marks} == {"C", "D"}:
        return True
    return set(marks) == {"CR"} and mostly_bare


def _won_unit(cells: Sequence[str]) -> str:
    """“300만원” stays 300 where every amount is in 만원."""
    worded = [_WON.fullmatch(cell) for cell in cells if re.search(r"[0-9] ?[십백천만억조원]", cell)]
    units = {found[1].replace(" ", "") if found else None for found in worded}
    return (units.pop() or "") if len(units) == 1 else ""


def _are_scaled(cells: Sequence[str]) -> bool:
    """A small m or t is a unit, unless it is money or stands beside a K."""
    scaled = [cell for cell in cells if restated(cell, {Notation.SCALE}, "").notations]
    graded = any(re.search(r"[0-9] ?[ACDE]$", cell) for cell in cells)  # then B is a grade too
    graded |= not any(re.search(r"[0-9][.,][0-9]|[$€£]", cell) for cell in scaled)  # seat 12B
    doubtful = rf"[-0-9.,<> ]+(?:m|mm|t|b|mil|조{'|B' if graded else ''})\b[^$€£¥₹₩]*"
    return any(not re.fullmatch(doubtful, cell) for cell in scaled)


def _unit(cells: Sequence[str], allowed: set[Notation]) -> str:
    """What most cells end in, if that is a unit."""
    if sum(bool(re.match(r"[3-8] ?(?:'|′|ft) ?[0-9]", cell)) for cell in cells) > len(cells) / 2:
        return "in"
    in_parts = [parts[-1][1] for cell in cells if (parts := amounts_in_parts(cell))]
    if len(in_parts) > len(cells) / 4:
        return Counter(in_parts).most_common(1)[0][0]
    outer = allowed - {Notation.FLAG}
    bare = (unicodedata.normalize("NFKC", restated(cell, outer, "").text) for cell in cells)
    found = [match for cell in bare if (match := _SUFFIX.fullmatch(cell))]
    if not found:
        return ""
    key, count = Counter(unit_key(match[2]) for match in found).most_common(1)[0]
    found = [match for match in found if unit_key(match[2]) == key]
    unit = Counter(match[2] for match in found).most_common(1)[0][0]
    if is_number(f"1 {unit}"):  # a currency, or an exponent
        return ""
    if is_common_unit(unit) or (is_convertible(unit) and not _names(unit)):
        return "" if _FLAG_LETTERS.fullmatch(unit) and count < len(cells) / 4 else unit
    if (
        count < _ONE_UNIT * len(cells)
        or _FLAG_LETTERS.fullmatch(unit)
        or re.match(r"[A-Z]\w+ ", unit)
    ):
        return ""
    if re.fullmatch(r"/[0-9]+", key):
        marks = [float(re.findall(r"[0-9]+", match[0])[0]) for match in found]
        total = int(key[1:])
        return f"/ {total}" if np.median(marks) <= total and not 1900 < total < 2100 else ""
    if _names(unit):
        is_days = unit == "일" and any(int(re.findall(r"\d+", m[0])[0]) > 31 for m in found)
        return unit if is_days else ""
    # Joined to a whole number, unknown Latin letters are more often part of a code: 1234AB.
    apart = any(match[1] or re.search(r"[0-9][.,][0-9]", match[0]) for match in found)
    return unit if apart or not (unit.isascii() and unit.isupper()) else ""


def _names(unit: str) -> bool:
    """A number before such a word names something, and measures nothing: 3rd, 9 am, 2호선."""
    is_month = unit.lower().rstrip(".") in lexicon.numbered("months")
    return is_month or lexicon.means(unit, "ordinal", "morning", "afternoon")


def _label_the_ends(cells: Sequence[str]) -> bool:
    """A scale of numbers of which a few are also worded: “1 - Not at all”, 2, 3, 4, “5 - Very”."""
    distinct = set(cells)
    if len(distinct) > 13:
        return False
    bare = {cell for cell in distinct if re.fullmatch(r"-?[0-9]{1,2}", cell)}
    labelled = {cell: restated(cell, {Notation.LABEL}, "") for cell in distinct - bare}
    numbers = {cell: found.text for cell, found in labelled.items() if found.notations}
    numbers = {c: n for c, n in numbers.items() if not restated(c, {Notation.LIMIT}, "").notations}
    words = {cell.replace(number, "") for cell, number in numbers.items()}
    each_its_own = len(words) == len(set(numbers.values()) - bare) == len(numbers)
    return bool(numbers) and len(bare) >= 2 and each_its_own
