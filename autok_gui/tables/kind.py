"""What a column can hold, and what part it can play. Light enough to import at start-up."""

from enum import StrEnum


class Kind(StrEnum):
    NUMBER = "number"
    ORDERED = "ordered"  # answers on a scale, such as Never … Always
    CATEGORY = "category"
    CHOICES = "choices"  # multiple choice, with the ticked options listed in one cell
    OPTION = "option"  # multiple choice, with a column for each option
    DATE = "date"
    IDENTIFIER = "identifier"
    TEXT = "text"


ANSWERS = (Kind.ORDERED, Kind.CHOICES, Kind.OPTION)


class ColumnRole(StrEnum):
    USED = "used"
    DESCRIBES = "describes"
    SET_ASIDE = "set_aside"
