"""What the user added to the result: names, colours, notes, and the columns that describe it."""

from dataclasses import dataclass, field, replace
from typing import Literal

from autok_gui.analysis.chart_options import ChartOptions, MapView
from autok_gui.analysis.identity import Mark
from autok_gui.analysis.palette import is_colour
from autok_gui.analysis.result import Analysis
from autok_gui.arrays import Ints
from autok_gui.project.parts.convert import convert, require


@dataclass(frozen=True, eq=False)
class StoredMark:
    name: str | None
    colour: str | None
    rows: Ints
    size: int
    others: Ints
    note: str | None = None


@dataclass(frozen=True)
class StoredCharts:
    view: Literal["overview", "separating", "neighbours", "columns"] | None = None
    across: str | None = None
    up: str | None = None
    colour_by: str | None = None
    names: bool = True
    strip: str | None = None


@dataclass(frozen=True, eq=False)
class StoredPresentation:
    marks: tuple[StoredMark, ...]
    compare_with: str | None
    amount: str | None = None
    charts: StoredCharts = field(default_factory=StoredCharts)
    title: str = ""
    outcome: str | None = ""
    quotes: tuple[str, ...] = ()


def store_presentation(analysis: Analysis) -> StoredPresentation:
    marks = tuple(convert(mark, StoredMark) for mark in analysis.marks)
    settings = analysis.settings
    charts = convert(settings.charts, StoredCharts)
    return StoredPresentation(
        marks,
        settings.compare_with,
        settings.amount,
        charts,
        settings.title,
        settings.outcome,
        settings.quotes,
    )


def load_presentation(stored: StoredPresentation, analysis: Analysis) -> Analysis:
    for mark in stored.marks:
        require(mark.others.ndim == 2 and (mark.colour is None or is_colour(mark.colour)))
        for rows in (mark.rows, mark.others):
            require(((rows >= 0) & (rows < analysis.table.row_count)).all())
    charts = convert(
        stored.charts, ChartOptions, view=stored.charts.view and MapView(stored.charts.view)
    )
    settings = replace(
        analysis.settings,
        compare_with=stored.compare_with,
        amount=stored.amount,
        charts=charts,
        title=stored.title,
        outcome=stored.outcome,
        quotes=stored.quotes,
    )
    marks = tuple(convert(mark, Mark) for mark in stored.marks)
    return replace(analysis, settings=settings, marks=marks)
