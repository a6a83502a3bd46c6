"""Lines, with their bands and points."""

import numpy as np
from matplotlib.axes import Axes

from autok_gui.charts.colours import ACCENT, INK
from autok_gui.charts.description import BAND_OPACITY, Line, LineChart, Look, Symbol, Tag
from autok_gui.charts.ticks import span_of
from autok_gui.report.drawing.paper import POINT, Paper, marker_style

_LEAST_HEIGHT = 190


def draw_lines(chart: LineChart, sheet: Paper) -> None:
    sheet.set_legends([chart.legend])
    sheet.size_plot(max(_LEAST_HEIGHT, 0.45 * sheet.width))
    xs = span_of(chart.x, [line.x for line in chart.lines])
    ys = span_of(chart.y, [line.y for line in chart.lines])
    axes = sheet.framed(chart.x, chart.y, xs, ys)
    for line in chart.lines:
        _draw_line(axes, line, ys)
    if chart.level is not None:
        axes.axhline(chart.level, color=INK, linewidth=POINT, linestyle="--")
    if chart.ringed:
        _ring(axes, chart.ringed)


def _draw_line(axes: Axes, line: Line, ys: tuple[float, float]) -> None:
    if line.filled:
        axes.fill(line.x, line.y, color=line.colour, linewidth=0)
        return
    if line.band:
        axes.fill_between(line.x, *line.band, color=line.colour, alpha=BAND_OPACITY, linewidth=0)
    # Qt, which prints the report, does not clip an SVG to its axes.
    heights = np.clip(line.y, *ys)
    dashes = "--" if line.dashed else "-"
    axes.plot(line.x, heights, color=line.colour, linewidth=2 * POINT, linestyle=dashes)
    for symbol in Symbol:
        if at := [at for at, each in enumerate(line.points) if each is symbol]:
            look = marker_style(Look(line.colour, symbol))
            axes.plot(line.x[at], line.y[at], markersize=5 * POINT, **look)


def _ring(axes: Axes, tag: Tag) -> None:
    axes.plot(tag.x, tag.y, "o", ms=13 * POINT, mew=2 * POINT, mec=ACCENT, mfc="none")
    across, up = axes.transAxes.inverted().transform(axes.transData.transform((tag.x, tag.y)))
    axes.annotate(
        tag.text,
        (tag.x, tag.y),
        (0, 16 if up < 0.6 else -16),
        textcoords="offset points",
        ha="left" if across < 0.12 else "right" if across > 0.88 else "center",
        va="center",
        weight="bold",
    )
