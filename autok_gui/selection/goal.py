"""The two questions that AutoK can answer. Light to import."""

from enum import StrEnum

from autok_gui.i18n import mark


class Goal(StrEnum):
    AUTO = "auto"
    SEGMENTS = "segments"
    NATURAL = "natural"


GOAL_TITLES = {
    Goal.AUTO: mark("Whichever says most"),
    Goal.SEGMENTS: mark("Segments to act on"),
    Goal.NATURAL: mark("Natural groups"),
}
GOAL_HINTS = {
    Goal.AUTO: mark("Natural groups where they are real and say something new, or else segments."),
    Goal.SEGMENTS: mark("A steady split into 3 to 8 groups of usable size, even with no gaps."),
    Goal.NATURAL: mark("Groups that are really apart, however many there are."),
}
