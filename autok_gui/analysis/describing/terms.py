"""What each choice is called, and what it is for. Pass these to `tr` to show them."""

from autok_gui.features.options import Scale
from autok_gui.i18n import mark
from autok_gui.tables.kind import ColumnRole, Kind

SCALE_NAMES = {
    Scale.AUTO: mark("Automatic"),
    Scale.STANDARD: mark("Standardise"),
    Scale.ROBUST: mark("Median and quartiles"),
    Scale.RANGE: mark("From 0 to 1"),
    Scale.NONE: mark("Leave as they are"),
}
KIND_NAMES = {
    Kind.NUMBER: mark("Number"),
    Kind.ORDERED: mark("Ordered"),
    Kind.CATEGORY: mark("Category"),
    Kind.CHOICES: mark("List of choices"),
    Kind.OPTION: mark("Ticked option"),
    Kind.DATE: mark("Date"),
    Kind.IDENTIFIER: mark("Identifier"),
    Kind.TEXT: mark("Text"),
}
ROLE_NAMES = {
    ColumnRole.USED: mark("Used"),
    ColumnRole.DESCRIBES: mark("Describe only"),
    ColumnRole.SET_ASIDE: mark("Set aside"),
}
