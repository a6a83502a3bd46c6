"""Each group's typical line over time, with its spread."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

import numpy as np

from autok_gui.analysis.describing.cards import row_title
from autok_gui.analysis.describing.lines import every_series, typical_lines
from autok_gui.analysis.result import Analysis
from autok_gui.arrays import Floats, sample_rows
from autok_gui.charts.colouring import group_keys
from autok_gui.charts.colours import INK, MUTED, spread_over
from autok_gui.charts.columns import writer_of
from autok_gui.charts.description import Axis, Line, LineChart
from autok_gui.charts.groups import all_of
from autok_gui.charts.ticks import padded
from autok_gui.i18n import tr
from autok_gui.progress import Progress
from autok_gui.reshape.plan import Series

_ENOUGH = 5000  # of a group's rows: their quartiles are within a pixel of those of all


def has_shapes(analysis: Analysis) -> bool:
    return analysis.units.series is not None and analysis.k > 0


def shape_chart(
    analysis: Analysis,
    progress: Progress,
    label: int | None = None,
    row: int | None = None,
    without: Collection[int] = (),
    series: Series | None = None,
) -> LineChart | None:
    """All the groups, or one of them on the same scale. None unless the rows are series.

    `row` adds that row's own line.
    """
    series = series or analysis.units.series
    if series is None or not analysis.k:
        return None
    analysis.clustering.describe(progress)
    quartiles = analysis.clustering.remember(
        ("quartiles", series.columns), partial(_quartiles, analysis, series, progress)
    )
    steps, means = np.arange(float(len(series.columns))), typical_lines(analysis, series)
    known = np.r_[quartiles[np.isfinite(quartiles)], means[np.isfinite(means)]]
    lines = []
    for group, key in zip(analysis.groups_in_order, group_keys(analysis), strict=True):
        if label in (None, group.label) and group.label not in without:
            lower, upper = quartiles[group.label]
            lines.append(Line(key.text, group.colour, steps, means[group.label], (lower, upper)))
    if row is not None:
        own = np.array([analysis.table.numbers(name)[row] for name in series.columns])
        lines.append(Line(row_title(analysis, row), INK, steps, own, dashed=True))
        known = np.r_[known, own[np.isfinite(own)]]
    return LineChart(
        title=tr("Each group over time"),
        caption=tr(
            "A line is the group's average, and its band holds the middle half of the group."
        ),
        x=Axis(ticks=list(enumerate(series.labels)), span=padded(0, len(steps) - 1, 0.03)),
        y=Axis(
            analysis.units.value_title,
            write=writer_of(analysis.table.column(series.columns[0])),
            span=padded(float(known.min()), float(known.max())) if len(known) else None,
        ),
        lines=lines,
        steps=series.labels,
    )


def shapes_together(
    analysis: Analysis, series: Series, without: Collection[int], progress: Progress
) -> LineChart:
    """The lines alone, since their bands would hide each other."""
    chart = shape_chart(analysis, progress, without=without, series=series)
    assert chart
    lines = [replace(line, band=None) for line in chart.lines]
    return replace(chart, lines=lines, caption=tr("A line is the group's average."))


def own_shape(analysis: Analysis, label: int, progress: Progress) -> LineChart | None:
    """One group's line beside everyone's or, if there are several measures, beside each other."""
    if not (series := every_series(analysis)):
        return None
    others = [other for other in range(analysis.k) if other != label]
    charts = [shapes_together(analysis, each, others, progress) for each in series]
    own, noun = charts[0].lines[0], analysis.units.noun
    # On one scale for all the groups, or a mild peak would look as sharp as any.
    every = np.hstack([typical_lines(analysis, each) for each in series])
    y = replace(charts[0].y, span=padded(float(np.nanmin(every)), float(np.nanmax(every))))
    if len(series) > 1:
        inks = spread_over([own.colour, INK], len(series))
        lines = [
            replace(chart.lines[0], name=each.measure, colour=ink, dashed=each is not series[0])
            for chart, each, ink in zip(charts, series, inks, strict=True)
        ]
        return replace(charts[0], title=tr("This group over time"), lines=lines, y=y)
    usual = Line(all_of(noun), MUTED, own.x, typical_lines(analysis, series[0])[-1], dashed=True)
    title = tr("Compared with all {things}", things=noun.plural)
    return replace(charts[0], title=title, lines=[replace(own, name=tr("This group")), usual], y=y)


def _quartiles(analysis: Analysis, series: Series, progress: Progress) -> Floats:
    """Groups × 2 × steps."""
    columns = [analysis.table.numbers(name) for name in series.columns]
    found = np.full((analysis.k, 2, len(columns)), np.nan)
    for label in range(analysis.k):
        progress.check()
        rows = analysis.clustering.rows_of(label)
        rows = rows[sample_rows(len(rows), _ENOUGH)]
        values = np.column_stack([column[rows] for column in columns])
        known = np.isfinite(values).any(axis=0)
        if known.any():
            found[label][:, known] = np.nanquantile(values[:, known], (0.25, 0.75), axis=0)
    return found
