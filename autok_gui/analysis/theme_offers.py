"""The readings that lead to a table's themes, and back to its other columns."""

from collections.abc import Iterator
from dataclasses import replace

from autok_gui.analysis.settings import Choice, Settings
from autok_gui.meaning.comments import comment_columns, outweighed_columns
from autok_gui.notices import Message, message
from autok_gui.reshape.options import EACH_ROW, RowsAs, UnitOptions
from autok_gui.reshape.units import Units

_MOST_OFFERED = 3


def theme_offers(units: Units, settings: Settings) -> Iterator[tuple[Message, Settings]]:
    records, used = units.records, settings.columns(units.table)
    if not (comments := comment_columns(records)):
        return
    rows = replace(settings, choice=Choice()).comparing(RowsAs.AUTO)
    if units.rolled_up:
        rows = settings.regrouped(UnitOptions(settings.reshape.units.swap, per=EACH_ROW))
    for name in [name for name in comments if (name,) != used][:_MOST_OFFERED]:
        title = message("themes_in", "Find themes in “{column}”", column=records.title(name))
        yield title, rows.with_prepare(columns=(name,))
    if used and {*used} <= {*comments}:
        outweighed = outweighed_columns(records)
        title = message("not_themes", "Group by the other columns")
        if outweighed[1:]:
            yield title, rows.with_prepare(columns=outweighed)
        elif {*records.default_columns()} - {*comments}:
            yield title, settings.regrouped(UnitOptions(settings.reshape.units.swap))
