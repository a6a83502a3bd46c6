"""Users' text, made fit to stand in a line among other words, or to go to a terminal."""

import io
import re
import sys
from typing import Any, TextIO

# Unicode's directional formatting characters (UAX #9), but for the harmless left-to-right mark.
_DIRECTION_CONTROLS = re.compile("[\u061c\u200f\u202a-\u202e\u2066-\u2069]")
_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
_LEFT_TO_RIGHT_MARK = "\u200e"
# What a terminal obeys, but for the tab and the line feed.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def one_line(text: str) -> str:
    return " ".join(_CONTROLS.sub(" ", _DIRECTION_CONTROLS.sub("", text)).split())


def embedded(text: str) -> str:
    """Text that cannot reorder the words and digits around it, as Hebrew or U+202E would."""
    if text.isascii():
        return text
    text = _DIRECTION_CONTROLS.sub("", text)
    if not _RIGHT_TO_LEFT.search(text):
        return text
    return _LEFT_TO_RIGHT_MARK + text.strip(_LEFT_TO_RIGHT_MARK) + _LEFT_TO_RIGHT_MARK


def guard_terminal() -> None:
    """From now on, whatever is printed has its control characters spelt out, as in JSON."""
    for name in ("stdout", "stderr"):
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
            setattr(sys, name, _WithoutControls(stream))


class _WithoutControls:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        self._stream.write(_CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text))
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
