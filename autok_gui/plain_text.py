"""Users' text, made fit to stand in a line among other words."""

import re

# Unicode's directional formatting characters (UAX #9), but for the harmless left-to-right mark.
_DIRECTION_CONTROLS = re.compile("[\u061c\u200f\u202a-\u202e\u2066-\u2069]")
_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
_LEFT_TO_RIGHT_MARK = "\u200e"


def one_line(text: str) -> str:
    return " ".join(_DIRECTION_CONTROLS.sub("", text).split())


def embedded(text: str) -> str:
    """Text that cannot reorder the words and digits around it, as Hebrew or U+202E would."""
    if text.isascii():
        return text
    text = _DIRECTION_CONTROLS.sub("", text)
    if not _RIGHT_TO_LEFT.search(text):
        return text
    return _LEFT_TO_RIGHT_MARK + text.strip(_LEFT_TO_RIGHT_MARK) + _LEFT_TO_RIGHT_MARK
