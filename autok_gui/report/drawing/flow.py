"""Bands from one set of groups to another (a Sankey diagram)."""

import numpy as np

from autok_gui.arrays import Floats
from autok_gui.charts.colours import MUTED
from autok_gui.charts.flow import FlowChart
from autok_gui.i18n import number, tr
from autok_gui.report.drawing.paper import FONT, LINE_HEIGHT, Paper

_NAMES, _NODE, _PADDING = 0.3, 12, 6  # a share of the width, then pixels
_GAPS = 0.55  # of the height, at most


def draw_flow(chart: FlowChart, sheet: Paper) -> None:
    most = max(chart.counts.shape)
    height = sheet.size_plot(max(300, 2.5 * LINE_HEIGHT * most)) - 2 * LINE_HEIGHT
    width, axes = sheet.plot_width, sheet.axes()
    axes.set(xlim=(0, width), ylim=(height + LINE_HEIGHT / 2, -1.5 * LINE_HEIGHT))
    axes.set_axis_off()
    gap = min(LINE_HEIGHT, _GAPS * height / most)
    bands = chart.counts * (height - gap * (most - 1)) / chart.counts.sum()
    left, right = _NAMES * width, (1 - _NAMES) * width
    sides = (
        (tr("Before"), chart.origins, 1, left, -1),
        (tr("Now"), chart.destinations, 0, right, 1),
    )
    tops: list[Floats] = []
    for heading, keys, across, x, outwards in sides:
        sizes = bands.sum(axis=across)
        tops.append(np.cumsum(sizes + gap) - sizes - gap)
        look = {"ha": "left" if outwards > 0 else "right", "va": "center"}
        axes.text(x, -LINE_HEIGHT, heading, look, color=MUTED, weight="bold")
        for key, top, size, count in zip(
            keys, tops[-1], sizes, chart.counts.sum(axis=across), strict=True
        ):
            axes.fill_between([x, x + outwards * _NODE], top, top + size, color=key.look.colour)
            figure = f" ({number(count)})"
            room = left - _NODE - _PADDING - sheet.measure(figure)
            name = "\n".join(sheet.wrap(key.text, room, 2 if size > LINE_HEIGHT else 1))
            axes.text(x + outwards * (_NODE + _PADDING), top + size / 2, name + figure, look)
    starts = tops[0][:, None] + np.cumsum(bands, axis=1) - bands
    ends = tops[1] + np.cumsum(bands, axis=0) - bands
    along = np.linspace(0, 1, 40)
    for row, column in np.argwhere(bands):
        origin, band, start = chart.origins[row], bands[row, column], starts[row, column]
        edge = start + (ends[row, column] - start) * along**2 * (3 - 2 * along)
        stays = origin.label == chart.destinations[column].label
        paint = {"color": origin.look.colour, "alpha": 0.2 if stays else 0.6, "linewidth": 0}
        axes.fill_between(left + along * (right - left), edge, edge + band, **paint)
        if band >= FONT:
            figure = number(chart.counts[row, column])
            axes.text(left + _PADDING, start + band / 2, figure, va="center")
