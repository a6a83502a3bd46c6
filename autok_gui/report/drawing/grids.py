"""Shaded cells: the table of groups by columns, and the heat map of rows."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, to_rgba_array
from matplotlib.patches import Rectangle

from autok_gui.analysis.palette import ink_on
from autok_gui.charts.colours import INK, MUTED, NO_VALUE
from autok_gui.charts.description import Cell, GridChart, HeatChart, Ticks
from autok_gui.report.drawing.paper import FONT, LINE_HEIGHT, POINT, Paper

_NARROWEST_CELL, _WIDEST_HEADING, _PADDING = 72, 250, 6
_SMALL_FONT, _LONGEST_NAME = 8, 130
_STRIP, _SCALE_ROOM = 16, 44
_TALLEST_NAMED = 1000  # a heat map grows to this height if its rows can then be named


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


def draw_heat(chart: HeatChart, sheet: Paper) -> None:
    sheet.set_legends([strip.legend for strip in chart.strips])
    (lines, width), pitch = chart.values.shape, _SMALL_FONT + 1
    strips = _STRIP * len(chart.strips)
    can_grow = not sheet.height and lines * pitch <= _TALLEST_NAMED
    row_names = _short_names(sheet, chart.y.ticks if can_grow else ())
    left = LINE_HEIGHT + _room_for(sheet, row_names)
    is_roomy = width * pitch <= sheet.plot_width - left - strips
    column_names = _short_names(sheet, chart.x.ticks if is_roomy else ())
    titles = [sheet.wrap(s.legend.title, _LONGEST_NAME, 1, _SMALL_FONT)[0] for s in chart.strips]
    bottom = max(_room_for(sheet, column_names) + LINE_HEIGHT, _room_for(sheet, titles))
    sheet.size_plot(max(0.6 * sheet.width, len(row_names) * pitch) + bottom + _SCALE_ROOM)

    beside = sheet.axes(left, bottom, sheet.plot_width - left - strips, _SCALE_ROOM)
    inks = np.stack([to_rgba_array(list(strip.colours)) for strip in chart.strips], axis=1)
    beside.imshow(inks, aspect="auto", interpolation="nearest")
    _name_cells(beside, titles, row_names)
    beside.set_ylabel(sheet.plain(chart.y.title))

    axes = sheet.axes(left + strips + 3, bottom, 0, _SCALE_ROOM)
    shades = LinearSegmentedColormap.from_list("", list(chart.colours)).with_extremes(bad=NO_VALUE)
    cells = axes.imshow(
        chart.values, shades, aspect="auto", interpolation="nearest", vmin=-1, vmax=1
    )
    _name_cells(axes, column_names, [])
    axes.set_xlabel(chart.x.title)
    for border in chart.borders:
        axes.axhline(border - 0.5, color=INK, linewidth=POINT)

    above = (0, 1 + 26 / axes.bbox.height, 150 / axes.bbox.width, 9 / axes.bbox.height)
    scale = sheet.figure.colorbar(cells, axes.inset_axes(above), orientation="horizontal")
    ticks = chart.scale.ticks or ()
    scale.set_ticks([at for at, _ in ticks], labels=[text for _, text in ticks])
    scale.ax.text(
        1.05, 0.5, chart.scale.title, transform=scale.ax.transAxes, va="center", color=MUTED
    )


def _short_names(sheet: Paper, ticks: Ticks | None) -> list[str]:
    return [sheet.wrap(text, _LONGEST_NAME, 1, _SMALL_FONT)[0] for _, text in ticks or ()]


def _room_for(sheet: Paper, names: Sequence[str]) -> float:
    return 1.05 * max((sheet.measure(name, _SMALL_FONT) for name in names), default=0) + FONT


def _name_cells(axes: Axes, across: Sequence[str], down: Sequence[str]) -> None:
    axes.set_xticks(range(len(across)), across, rotation=90)
    axes.set_yticks(range(len(down)), down)
    axes.tick_params(length=0, labelsize=_SMALL_FONT * POINT, labelcolor=INK)
    axes.spines[:].set_visible(False)
