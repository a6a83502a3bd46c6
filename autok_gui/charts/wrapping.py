"""Fitting text to a width, in whichever font its drawer measures."""

from bisect import bisect_right
from collections.abc import Callable

from autok_gui.plain_text import one_line

Measure = Callable[[str], float]
_LONGEST_LINE = 400  # letters; no more are measured


def wrapped(text: str, width: float, measure: Measure, most_lines: int = 2) -> list[str]:
    """Broken between words where it can be. Only the last line is ever cut short."""
    rest = "".join(letter if letter.isprintable() else " " for letter in one_line(text))
    lines: list[str] = []
    while len(rest) > _LONGEST_LINE or measure(rest) > width:
        if len(lines) == most_lines - 1:
            return [*lines, abridged(rest, _letters_that_fit(rest, width, measure, abridged))]
        fits = _letters_that_fit(rest, width, measure, _beginning)
        space = rest.rfind(" ", 0, min(fits + 1, len(rest) - 2))  # an arrow stays with its word
        end = max(space, rest.rfind("_", 0, fits) + 1)
        end = end if end > 0 else fits
        lines.append(rest[:end].rstrip())
        rest = rest[end:].lstrip()
    return [*lines, rest] if rest or not lines else lines


def abridged(text: str, letters: int) -> str:
    """Without its middle, since long questions often differ only at the end."""
    if len(text) <= letters:
        return text
    ending = letters // 3
    return text[: letters - ending].rstrip() + "…" + text[len(text) - ending :].lstrip()


def _beginning(text: str, letters: int) -> str:
    return text[:letters]


def _letters_that_fit(
    text: str, width: float, measure: Measure, shorten: Callable[[str, int], str]
) -> int:
    counts = range(1, min(len(text), _LONGEST_LINE))
    return max(1, bisect_right(counts, width, key=lambda count: measure(shorten(text, count))))
