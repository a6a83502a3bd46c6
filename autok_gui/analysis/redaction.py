"""What an analysis may show to people who never saw the table.

Nothing is trusted by default, so a new notice cannot leak: a piece of text is printed only if it
names a visible column, passes `insight/privacy.py`, or is known not to come from a cell.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property

from autok_gui.analysis.clustering import Clustering
from autok_gui.analysis.result import Analysis
from autok_gui.i18n import tr
from autok_gui.insight.privacy import (
    FEWEST_PEOPLE,
    are_safe,
    may_be_people,
    may_head_columns,
    printable_values,
)
from autok_gui.insight.privacy_evidence import Looks, looks_of
from autok_gui.notices import Message, message
from autok_gui.reshape.units import Units
from autok_gui.tables.table import Column, Table

Redact = Callable[[Message], Message]

_ROWS_JUDGED = 50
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
        "sheets",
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


def shareable(analysis: Analysis) -> Analysis:
    """With numbers for the columns that were named after private cells, such as people's names."""
    titles = _anonymous_titles(analysis.units)
    if not titles:
        return analysis

    def retitled(table: Table) -> Table:
        columns = (
            replace(c, wording=titles[c.name], short_name="", question="", keyword="")
            if c.name in titles
            else c
            for c in table.columns
        )
        return replace(table, columns=tuple(columns))

    units, table = analysis.units, retitled(analysis.table)
    records = units.records if units.records is units.source else retitled(units.records)
    units = replace(units, records=records, listed=retitled(units.listed), table=table)
    # What was worked out about the groups holds the old titles, so it is worked out again.
    clustering = Clustering(table, analysis.features, analysis.partition)
    shown = replace(analysis.solution, clusterings={**analysis.clusterings, analysis.k: clustering})
    if analysis.revision and analysis.edits:
        return replace(analysis, units=units, revision=replace(analysis.revision, solution=shown))
    solutions = {**analysis.solutions, analysis.answer.method: shown}
    return replace(analysis, units=units, solutions=solutions)


def too_few(analysis: Analysis) -> frozenset[int]:
    """The labels of groups that get no figures, since an average of so few gives each away."""
    small = frozenset(group.label for group in analysis.groups if group.size < FEWEST_PEOPLE)
    return small if small and fewest_averaged(analysis.units) else frozenset()


def fewest_averaged(units: Units) -> int:
    """How many values a figure must rest on."""
    return FEWEST_PEOPLE if units.may_be_people and may_be_people(units.table) else 0


def has_public_names(units: Units, or_codes: bool = False) -> bool:
    """Whether the units are places or things, called by names that say more than a code."""
    column = next((each for each in units.table.columns if each.names_rows), None)
    if column is None or column.hidden:
        return False
    names = tuple(map(units.table.row_name, range(min(units.table.row_count, _ROWS_JUDGED))))
    if units.are_samples:  # “Ann_Lee_1” may be a patient
        looks = {looks_of(re.sub(r"[\W\d_]+", " ", name).strip()) for name in names}
        return Looks.FULL_NAME not in looks and Looks.CONTACT not in map(looks_of, names)
    is_thing = not units.may_be_people and are_safe(column.full_title, names)
    is_worded = any(not re.search(r"\d", name) for name in names)
    return (is_worded or or_codes) if is_thing else is_worded and not may_be_people(units.table)


def _anonymous_titles(units: Units) -> dict[str, Message]:
    records, private = units.records, list[tuple[str, str | Message]]()
    if records is not units.source:  # rows and columns may have been swapped
        own = {column.name for column in units.source.columns}
        new = [c.name for c in records.columns if not (c.name in own or c.names_rows or c.wording)]
        if new and not (units.are_samples or are_safe("", tuple(new))):
            private += [(name, message("withheld_column", "Column")) for name in new]
    sources = {source for each in units.named_from_cells.values() for source in each}
    unsafe = {source for source in sources if not may_head_columns(records, source)}
    for name, origins in units.named_from_cells.items():
        private += [(name, records.title(source)) for source in origins if source in unsafe][:1]
    return {
        name: message("numbered_column", "{column} {number}", column=what, number=number)
        for number, (name, what) in enumerate(private, 1)
    }


class Redactor:
    """Replaces what a notice may not quote."""

    def __init__(self, tables: Iterable[Table]) -> None:
        self._tables = set(tables)

    @cached_property
    def _printable(self) -> set[str]:
        return {text for table in self._tables for text in _printable(table)}

    @cached_property
    def _headers(self) -> set[str]:
        """Notices also quote a part of one, such as the hour of “08:00 Boardings”."""
        return {c.full_title for table in self._tables for c in table.columns if not c.hidden}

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
        text = value.strip("“”")
        is_safe = {value, text} & self._printable or any(text in each for each in self._headers)
        return value if is_safe else tr("[not shown]")


def _printable(table: Table) -> Iterator[str]:
    yield table.name
    for column in table.columns:
        if not column.hidden:
            yield from (column.title, column.full_title, column.question)
            yield from () if _is_numbered(column) else (column.name,)
            yield from printable_values(table, column.name)


def _is_numbered(column: Column) -> bool:
    return column.wording is not None and column.wording.key == "numbered_column"
