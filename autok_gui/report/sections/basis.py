"""What was grouped and on what, in plain words."""

from datetime import date, timedelta

import numpy as np
from babel.dates import format_skeleton

from autok_gui.analysis.describing.quality import why_this_k
from autok_gui.i18n import language, tr, trn
from autok_gui.insight.facts import is_obscure
from autok_gui.insight.measure_wording import listed
from autok_gui.insight.phrases import quoted
from autok_gui.report.audience import Shown
from autok_gui.report.document import Bullets, Section
from autok_gui.reshape.keys import NO_UNIT
from autok_gui.reshape.options import RowsAs
from autok_gui.tables.columns.dates import NO_YEAR
from autok_gui.tables.meaning import Role

_LETTERS_ON_COVER, _LETTERS_IN_APPENDIX = 60, 300


def grouped_by(shown: Shown, letters: int = _LETTERS_ON_COVER) -> str:
    """As many of the columns as there is room for, the most separating first."""
    analysis = shown.analysis
    if analysis.units.rows_as is RowsAs.TOGETHER:
        return tr("Grouped by what they are bought with")
    if series := analysis.units.series:
        first, last = series.labels[0], series.labels[-1]
        return tr("Grouped by their pattern from {first} to {last}", first=first, last=last)
    used = analysis.features.recipe.columns
    if analysis.features.recipe.is_text:
        titles = [quoted(analysis.table.title(name)) for name in used]
        return tr("Grouped by what is written in {columns}", columns=titles)
    columns = [c for c in analysis.profile(shown.progress).columns if c.used][:letters]
    ranked = {
        c.source: listed(c) if c.name == c.source else analysis.table.title(c.source)
        for c in sorted(columns, key=is_obscure)
    }
    titles = list(ranked.values())
    named = [
        title for at, title in enumerate(titles) if len(", ".join(titles[: at + 1])) <= letters
    ]
    if not named:
        return trn("Grouped by {n} column", "Grouped by {n} columns", len(used))
    more = [tr("{n} more", n=len(used) - len(named))] if len(named) < len(used) else []
    return tr("Grouped by {columns}", columns=[*named, *more])


def period(shown: Shown) -> str:
    """The months that a table of orders or visits covers."""
    records = shown.analysis.units.records
    for column in records.columns if shown.analysis.units.rolled_up else ():
        is_dated = column.date_format or records.cells[column.name].dtype.is_temporal()
        if column.meaning.role is Role.EVENT_DATE and is_dated and not column.hidden:
            days = records.numbers(column.name)
            days = days[np.isfinite(days) & (shown.analysis.units.unit_of_row != NO_UNIT)]
            if len(days) and NO_YEAR not in (column.date_format or ""):
                first, last = (_month(day) for day in (days.min(), days.max()))
                return first if first == last else tr("{low} to {high}", low=first, high=last)
    return ""


def _month(day: float) -> str:
    return format_skeleton("yMMMM", date(1970, 1, 1) + timedelta(day), locale=language())


def basis(shown: Shown) -> Section:
    points = [
        *map(shown.told, shown.analysis.units.statements),
        f"{grouped_by(shown, _LETTERS_IN_APPENDIX)}.",
        why_this_k(shown.analysis),
        tr(
            "Those that are most alike in these respects were put together. The names describe "
            "what is typical of a group, and need not be true of every member."
        ),
    ]
    return Section(
        tr("How the groups were found"),
        [Bullets([point for point in points if point])],
        in_appendix=True,
    )
