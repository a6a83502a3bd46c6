"""What charts call the table's columns and their values."""

from collections.abc import Callable
from datetime import date, timedelta

from autok_gui.analysis.result import Analysis
from autok_gui.arrays import Ints
from autok_gui.charts.description import in_full
from autok_gui.charts.ticks import in_percent
from autok_gui.i18n import tr
from autok_gui.insight.privacy import printable_values
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Column, Table


def levels_of(table: Table, name: str) -> tuple[Ints, tuple[str, ...]]:
    """As `Table.categories`, with words for an option's 0 and 1."""
    codes, levels = table.categories(name)
    return codes, (tr("No"), tr("Yes")) if table.column(name).kind is Kind.OPTION else levels


def dimension_titles(analysis: Analysis) -> list[str]:
    """For each dimension of the prepared points: its column, and its level if it has one."""
    table, recipe, titles = analysis.table, analysis.features.recipe, []
    for name, width in zip(recipe.layout, recipe.widths, strict=True):
        title, levels = table.title(name), list[str]()
        if name in recipe.choices:
            levels = list(recipe.choices[name].options)
        elif name in recipe.categories:
            levels = [*recipe.categories[name].levels, ""][:width]
        printable = printable_values(table, name) if levels else frozenset()
        levels = [level if level in printable else tr("Other") for level in levels if printable]
        titles += [f"{title}: {level}" for level in levels] or [title] * width
    return titles


def writer_of(column: Column) -> Callable[[float], str]:
    if column.date_format or column.kind is Kind.DATE:
        return _day
    return in_percent if column.percent else in_full


def _day(days: float) -> str:
    try:
        return (date(1970, 1, 1) + timedelta(days)).isoformat()
    except OverflowError:
        return ""
