"""Shaded cells: the table of groups by columns."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from autok_gui.analysis.palette import ink_on
from autok_gui.charts.colours import INK, MUTED
from autok_gui.charts.description import Cell, GridChart
from autok_gui.report.drawing.paper import LINE_HEIGHT, Paper

_NARROWEST_CELL, _WIDEST_HEADING, _PADDING = 72, 250, 6


def draw_grid(chart: GridChart, sheet: Paper) -> None:
    """The sheet is widened if the groups need it."""
    rows, count = [chart.head, *chart.rows], len(chart.head) - 1
    first = min(_WIDEST_HEADING, max(1.05 * sheet.measure(row[0].text) for row in rows) + _PADDING)
    sheet.width = max(sheet.width, round(first + count * _NARROWEST_CELL))
    edges = np.r_[0, np.linspace(first, sheet.plot_width, count + 1)]
    texts = [
        [
            sheet.wrap(cell.text, room, 3)
            for cell, room in zip(row, np.diff(edges) - _PADDING, strict=True)
        ]
        for row in rows
    ]
    tops = np.cumsum([0, *(max(map(len, row)) * LINE_HEIGHT + _PADDING + 2 for row in texts)])
    sheet.size_plot(tops[-1])
    axes = sheet.axes()
    axes.set(xlim=(0, edges[-1]), ylim=(tops[-1], 0))
    axes.set_axis_off()
    for at, row in enumerate(rows):
        for place, cell in enumerate(row):
            size = edges[place + 1] - edges[place] - 2, tops[at + 1] - tops[at] - 2
            area = Rectangle((edges[place], tops[at]), *size, color=cell.colour or "none", lw=0)
            _draw_cell(axes, area, cell, texts[at][place], is_heading=place == 0)


def _draw_cell(
    axes: Axes, area: Rectangle, cell: Cell, lines: list[str], *, is_heading: bool
) -> None:
    axes.add_patch(area)
    x, y = area.get_center()
    axes.text(
        area.get_x() if is_heading else x,
        y,
        "\n".join(lines),
        ha="left" if is_heading else "center",
        va="center",
        color=MUTED if cell.muted else ink_on(cell.colour) if cell.colour else INK,
        style="italic" if cell.muted and is_heading else "normal",
    )
