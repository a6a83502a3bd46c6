"""The report's map: a dot for each row, coloured by group."""

from dataclasses import dataclass

import numpy as np

from autok_gui.analysis.cards import Card
from autok_gui.analysis.result import Analysis
from autok_gui.arrays import Floats, Ints, sample_rows
from autok_gui.i18n import percent, tr
from autok_gui.insight.projection import principal_components
from autok_gui.methods.results import OUTLIER
from autok_gui.progress import Progress
from autok_gui.report.figures import WIDTH, badge
from autok_gui.report.svg import Chart, Figure, Ticks, ticks
from autok_gui.tables.kind import Kind

HEIGHT = 370
MOST_DOTS = 3000
LEAST_OF_GROUP = 10
MOST_BADGES = 40


@dataclass(frozen=True, eq=False)
class _View:
    places: Floats  # of the points drawn; NaN where a blank leaves no place
    x_name: str
    y_name: str
    caption: str
    columns: tuple[str, ...] = ()  # the columns along the axes, if they are columns


def map_of(analysis: Analysis, cards: list[Card], progress: Progress) -> tuple[Figure, str]:
    """The figure and its caption."""
    drawn = _points_to_draw(analysis.partition.labels)
    view = _in_own_units(analysis, drawn) or _from_above(analysis, drawn)
    progress.check()
    placed = np.isfinite(view.places).all(axis=1)
    labels, (xs, ys) = analysis.partition.labels[drawn][placed], view.places[placed].T
    chart = Chart(WIDTH, HEIGHT, xs, ys)
    x_ticks = _ticks(analysis, view.columns[:1], chart.x_range, 7)
    chart.axes(
        view.x_name, view.y_name, x_ticks, _ticks(analysis, view.columns[1:], chart.y_range, 5)
    )
    xs, ys = chart.x(xs).round(1), chart.y(ys).round(1)
    colours = {card.label: card.colour for card in cards}
    radius = 3.2 if len(xs) < 500 else 2.0
    for x, y, label in zip(xs, ys, labels.tolist(), strict=True):
        if label == OUTLIER:
            chart.add("path", d=f"M{x - 2:.1f} {y - 2:.1f}l4 4m0 -4l-4 4", stroke=colours[label])
        else:
            chart.add("circle", cx=x, cy=y, r=radius, fill=colours[label], fill_opacity=0.7)
    for card in cards[:MOST_BADGES]:
        members = np.flatnonzero(labels == card.label)
        if card.label != OUTLIER and len(members):
            # On the member nearest the middle, which for a ring is not the middle itself.
            gaps = np.hypot(xs[members] - xs[members].mean(), ys[members] - ys[members].mean())
            badge(chart, xs[members[gaps.argmin()]], ys[members[gaps.argmin()]], card)
    return chart.figure(tr("Map")), f"{view.caption} {_coverage(analysis, drawn, len(xs))}".strip()


def _points_to_draw(labels: Ints) -> Ints:
    """A sample that shows every group, shuffled so that no group paints over another."""
    drawn = sample_rows(len(labels), MOST_DOTS)
    if len(drawn) < len(labels):
        seen = np.bincount(labels[drawn].astype(np.intp) + 1, minlength=int(labels.max()) + 2)
        for label in np.flatnonzero(seen < LEAST_OF_GROUP) - 1:
            members = np.flatnonzero(labels == label)
            drawn = np.union1d(drawn, members[sample_rows(len(members), LEAST_OF_GROUP)])
    return np.random.default_rng(0).permutation(drawn)


def _in_own_units(analysis: Analysis, drawn: Ints) -> _View | None:
    table, names = analysis.table, analysis.features.recipe.columns
    if len(names) > 2 or any(table.column(name).kind != Kind.NUMBER for name in names):
        return None
    values = [table.numbers(name)[analysis.features.rows[drawn]] for name in names]
    if len(names) == 1:
        places = np.c_[values[0], np.random.default_rng(0).random(len(drawn))]
        caption = tr("Each dot is a row. Its height is random, so that the dots do not overlap.")
        return _View(places, names[0], "", caption, names)
    places = np.column_stack(values)
    if not np.isfinite(places).all(axis=1).any():
        return None
    return _View(places, names[0], names[1], tr("Each dot is a row."), names)


def _from_above(analysis: Analysis, drawn: Ints) -> _View:
    points = analysis.features.points
    projection = principal_components(points)
    caption = tr(
        "Each dot is a row, and similar rows lie close together. This flat view (the first two "
        "principal components) keeps {share} of the differences between rows.",
        share=percent(float(np.sum(projection.explained))),
    )
    return _View(projection.apply(points[drawn]), "", "", caption)


def _ticks(
    analysis: Analysis, column: tuple[str, ...], span: tuple[float, float], count: int
) -> Ticks:
    if not column:
        return []
    return ticks(*span, count, percent if analysis.table.column(column[0]).percent else None)


def _coverage(analysis: Analysis, drawn: Ints, dots: int) -> str:
    rows = analysis.table.row_count
    if len(drawn) < len(analysis.features.points):
        return tr("A sample of {dots} of the {rows} rows is drawn.", dots=dots, rows=rows)
    if dots < rows:
        return tr(
            "{dots} of the {rows} rows are drawn; the rest have blanks or extreme values.",
            dots=dots,
            rows=rows,
        )
    return ""
