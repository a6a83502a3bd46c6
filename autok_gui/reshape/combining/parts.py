"""What stacking and joining both ask about a file or a sheet."""

import re
from collections.abc import Iterable, Iterator
from pathlib import PurePath

from autok_gui import lexicon
from autok_gui.notices import Message, message
from autok_gui.tables.columns.cells import folded
from autok_gui.tables.formats import READ_SUFFIXES
from autok_gui.tables.meaning import THINGS, Role
from autok_gui.tables.table import Column, Table

_NUMBERED_PERIOD = re.compile(r"(?<!\d)(?:19|20)\d\d|\b(?:[qhw]|fy) ?\d|\d ?[월분주]|^\d\d?$")


def plain_name(name: str) -> str:
    """“Order ID”, “order_id” and “OrderID” are one column."""
    return re.sub(r"[\s_-]", "", folded(name))


def stem(table: Table) -> str:
    path = PurePath(table.name)
    return path.stem if path.suffix.lower() in READ_SUFFIXES else table.name


def column_like(table: Table, name: str) -> str | None:
    if name in table.cells.columns:
        return name
    return next((n for n in table.cells.columns if plain_name(n) == plain_name(name)), None)


def likeness(names: Iterable[str], others: Iterable[str]) -> float:
    """The share of all these columns that both sides have."""
    ours, theirs = {*map(plain_name, names)}, {*map(plain_name, others)}
    return len(ours & theirs) / len(ours | theirs)


def event_date(table: Table) -> Column | None:
    dates = (c for c in table.columns if c.meaning.role is Role.EVENT_DATE and c.date_format)
    return min(dates, key=lambda column: column.missing, default=None)


def order_number(table: Table) -> Column | None:
    return next((c for c in table.columns if thing_of(table, c) == "order"), None)


def thing_of(table: Table, column: Column) -> str:
    """What the column names. A bare “id” names what its sheet lists."""
    if column.meaning.of in THINGS:
        return column.meaning.of
    named = lexicon.concepts(stem(table)) if lexicon.means(column.name, "identifier") else ()
    return next((thing for thing in THINGS if thing in named), "")


def is_named_for_period(table: Table) -> bool:
    name = folded(stem(table))
    has_month = not lexicon.numbered("months").keys().isdisjoint(re.split(r"[\W\d_]+", name))
    is_counted = lexicon.says(name, "month", "week", "quarter") and re.search(r"\d", name)
    return bool(has_month or is_counted or _NUMBERED_PERIOD.search(name))


def notices_of(part: Table) -> Iterator[Message]:
    """Those about the file's layout, each saying which file it means."""
    for notice in part.notices:
        if notice.code == "sheet_chosen":
            continue
        if "sheet" in notice.values or "sheets" in notice.values:
            yield notice
        elif not is_about_columns(notice):
            yield message("in_part", "“{sheet}”: {notice}", sheet=part.name, notice=notice)


def is_about_columns(notice: Message) -> bool:
    return "sheet" not in notice.values and not {"column", "columns"}.isdisjoint(notice.values)


def quoted(names: Iterable[str], most: int = 4) -> tuple[str | Message, ...]:
    listed = [f"“{name}”" for name in names]
    if len(listed) <= most + 1:
        return tuple(listed)
    return (*listed[:most], message("so_many_more", "{count} more", count=len(listed) - most))
