"""Keep the cells that a notice quotes out of a report, which is read by more people than the file.

Nothing is trusted by default, so a new notice cannot leak: a piece of text is printed only if it
names a visible column, is a value that the profiles may show, or is known not to come from a cell.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace

from autok_gui.i18n import tr
from autok_gui.insight.privacy import is_private
from autok_gui.notices import Message
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Table

Redact = Callable[[Message], Message]

# Placeholders that AutoK fills with words and numbers of its own, or with a sheet's name.
_NEVER_CELLS = frozenset(
    {
        "codes",
        "days",
        "encoding",
        "figure",
        "month",
        "period",
        "rows",
        "share",
        "sheet",
        "signs",
        "time",
    }
)
# These quote a cell that was read as a measurement, such as “<0.01”, to show its notation.
_ABOUT_NOTATION = frozenset(
    {
        "bare_percent",
        "durations",
        "flags_dropped",
        "limits_used",
        "ranges_used",
        "systolic_used",
        "triangle_minus",
        "units_converted",
    }
)


class Redactor:
    def __init__(self, tables: Iterable[Table]) -> None:
        self._printable = {text for table in set(tables) for text in _printable(table)}

    def __call__(self, notice: Message) -> Message:
        values = {name: self._value(name, value) for name, value in notice.values.items()}
        if notice.code in _ABOUT_NOTATION and values["columns"] == notice.values["columns"]:
            return notice
        return replace(notice, values=values)

    def _value(self, placeholder: str, value: object) -> object:
        if isinstance(value, Message):
            return self(value)
        if isinstance(value, tuple | list):
            shown = [self._value(placeholder, each) for each in value]
            return tuple(each for at, each in enumerate(shown) if each not in shown[:at])
        if not isinstance(value, str) or placeholder in _NEVER_CELLS:
            return value
        return value if {value, value.strip("“”")} & self._printable else tr("[not shown]")


def _printable(table: Table) -> Iterable[str]:
    yield table.name
    for column in table.columns:
        if not column.hidden:
            yield from (column.name, column.title, column.full_title, column.question)
        if column.kind in (Kind.CATEGORY, Kind.ORDERED) and not is_private(table, column.name):
            yield from table.categories(column.name)[1]
