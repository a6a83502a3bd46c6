"""A table that is mostly comments is read comment by comment, whoever wrote several."""

from collections.abc import Iterator

from autok_gui.meaning.comments import comment_columns
from autok_gui.meaning.readings.evidence.glance import Glance
from autok_gui.meaning.readings.proposal import Unit
from autok_gui.reshape.options import EACH_ROW, UnitOptions

_MOSTLY_COMMENTS = 1.5  # over any count of reviews for each reviewer


def units(glance: Glance, asked: UnitOptions) -> Iterator[Unit]:
    if {*comment_columns(glance.table)} & {*glance.table.default_columns()}:
        yield Unit(_MOSTLY_COMMENTS, EACH_ROW, lambda: None)
