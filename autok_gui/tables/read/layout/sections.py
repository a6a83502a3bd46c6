"""Names that only a heading or a subtotal row holds, carried to the rows of its section."""

import re
from collections.abc import Mapping, Sequence

import polars as pl

from autok_gui import lexicon
from autok_gui.tables.read.layout.parents import Subtotal
from autok_gui.tables.unique_names import free_name

_COLUMN = "Section"  # not translated, like “Column 3”: settings refer to it


def section_columns(
    cells: pl.DataFrame,
    labels: list[pl.Series],
    subtotals: list[list[Subtotal]],
    gaps: Mapping[int, str],
) -> list[pl.Series]:
    """A new column for each level of sections, the outermost first."""
    headings = {row: text for row, text in gaps.items() if text}
    levels = [_from_subtotals(sections, labels) for sections in reversed(subtotals)]
    found = [names for names in levels if names is not None]
    if (headed := _from_headings(headings, cells.height)) is not None:
        found = [headed, *(names for names in found if not (names == headed).all())]
    columns, taken = [], set(cells.columns)
    for names in found:
        columns.append(names.alias(free_name(_COLUMN, taken)))
        taken.add(columns[-1].name)
    return columns


def _from_headings(headings: Mapping[int, str], count: int) -> pl.Series | None:
    """`headings` are by the position of the row under them. One must head the first row."""
    if len(headings) < 2 or 0 not in headings:
        return None
    names = pl.Series([None] * count, dtype=pl.String)
    return names.scatter(list(headings), list(headings.values())).forward_fill()


def _from_subtotals(sections: Sequence[Subtotal], labels: list[pl.Series]) -> pl.Series | None:
    if len(sections) < 2 or not labels:
        return None
    names: list[str | None] = [None] * len(labels[0])
    for row, members in sections:
        known = [text.strip() for column in labels if (text := column[members.start])]
        offered = (_without_summary_words(column[row] or "") for column in labels)
        name = next((name for name in offered if name and not _mentions(name, known)), None)
        names[members.start : members.stop] = [name] * len(members)
    return pl.Series(names, dtype=pl.String) if len({*names} - {None}) > 1 else None


def _without_summary_words(label: str) -> str:
    """“North” for “North total” and “Total for North”."""
    words = lexicon.pattern("total", "average") + "(?: (?:for|of) )?"
    return re.sub(words, "", label).strip(" :-–()[]*")


def _mentions(name: str, known: list[str]) -> bool:
    """“Class 7A” says nothing new of rows that hold “7A”."""
    return any(re.search(rf"(?:^|\s){re.escape(text)}(?:\s|$)", name) for text in known if text)
