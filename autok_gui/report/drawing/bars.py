"""Bars and boxes, a stripe for each category."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from autok_gui.analysis.palette import ink_on
from autok_gui.charts.colours import INK, MUTED, PAPER
from autok_gui.charts.description import Axis, BarChart, BoxChart
from autok_gui.insight.heat import mix
from autok_gui.report.drawing.paper import FONT, LINE_HEIGHT, POINT, Paper

_NAMES_SHARE, _MOST_LINES = 0.35, 6  # of the width, and for a name
_STRIPE, _BAR, _AXIS = 26, 15, 46


def draw_bars(chart: BarChart, sheet: Paper) -> None:
    sheet.set_legends([chart.legend])
    stripe = _STRIPE if chart.stacked else max(_STRIPE, _BAR * len(chart.series) + 8)
    axes = _striped(sheet, chart.categories, chart.axis, chart.span, stripe)
    pixels = axes.bbox.width / (chart.span[1] - chart.span[0])
    for piece in chart.pieces:
        y, text = piece.top + piece.thickness / 2, piece.text
        axes.barh(y, piece.share, piece.thickness, piece.left, color=piece.colour, edgecolor=PAPER)
        look = {"va": "center_baseline", "size": (FONT - 1) * POINT}
        if not chart.stacked:
            axes.text(max(piece.share, 0) + 3 / pixels, y, text, look)
        elif sheet.measure(text, FONT - 1) + 4 < piece.share * pixels:
            middle = piece.left + piece.share / 2
            axes.text(middle, y, text, look, ha="center", color=ink_on(piece.colour))
    if chart.span[0] < 0:
        axes.axvline(0, color=MUTED, linewidth=POINT, zorder=0)


def draw_boxes(chart: BoxChart, sheet: Paper) -> None:
    axes = _striped(sheet, chart.categories, chart.axis, chart.span, _STRIPE)
    for at, (colour, quantiles) in enumerate(zip(chart.colours, chart.quantiles, strict=True)):
        if np.isfinite(quantiles).all():
            low, lower, median, upper, high = quantiles
            y, fill = at + 0.5, mix(PAPER, colour, 0.7)
            axes.plot([low, high], [y, y], color=MUTED, linewidth=POINT, zorder=0)
            axes.barh(y, upper - lower, 0.6, lower, color=fill, edgecolor=colour)
            axes.plot([median, median], [y - 0.3, y + 0.3], color=INK, linewidth=2 * POINT)


def _striped(
    sheet: Paper, categories: Sequence[str], axis: Axis, span: tuple[float, float], stripe: float
) -> Axes:
    room = _NAMES_SHARE * sheet.width
    most_lines = max(len(sheet.wrap(name, room, _MOST_LINES)) for name in categories)
    height = sheet.size_plot(max(stripe, most_lines * LINE_HEIGHT + 4) * len(categories) + _AXIS)
    fitting = max(1, min(_MOST_LINES, int((height - _AXIS) / len(categories) // LINE_HEIGHT)))
    names = [sheet.wrap(name, room, fitting) for name in categories]
    left = 1.03 * max(sheet.measure(line) for lines in names for line in lines) + 4
    axes = sheet.framed(axis, Axis(ticks=()), span, (len(categories), 0), left)
    axes.set_yticks(np.arange(len(names)) + 0.5, ["\n".join(lines) for lines in names], color=INK)
    axes.tick_params("y", length=0)
    axes.spines["left"].set_visible(False)
    return axes
