"""The heat map of rows, with its trees, names and colour key."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection
from matplotlib.colors import LinearSegmentedColormap, Normalize, to_rgba_array
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from autok_gui.arrays import Floats
from autok_gui.charts.colours import INK, MUTED, NO_VALUE
from autok_gui.charts.description import HeatChart, Ticks
from autok_gui.report.drawing.paper import FONT, LINE_HEIGHT, POINT, Paper

_SMALL_FONT, _LONGEST_NAME, _PITCH = 8, 130, 9
_STRIP, _SCALE_ROOM, _TREE, _GAP = 16, 44, 64, 3
_LONGEST_NAMED = 2000  # a heat map grows to this size if its rows or columns can then be named
_TALLEST_LINE = 36
_SHADES = 41  # from 50, matplotlib would draw the key in pixels
_MOST_SHAPES = 120_000  # more cells are finer than print, and would make a file slow to open
_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2


def draw_heat(chart: HeatChart, sheet: Paper) -> None:
    sheet.set_legends([strip.legend for strip in chart.strips])
    lines, width = chart.values.shape
    can_name = not sheet.height and lines * _PITCH <= _LONGEST_NAMED
    row_names = _short_names(sheet, chart.y.ticks if can_name else ())
    title = LINE_HEIGHT + 2 * _GAP
    tree = title + _TREE
    left = tree + _STRIP * len(chart.strips) + 2 * _GAP
    right = _room_for(sheet, row_names)
    lacking = width * _PITCH - (sheet.plot_width - left - right)
    can_name = lacking <= 0 or (not sheet.height and width * _PITCH <= _LONGEST_NAMED)
    sheet.width += max(0, round(lacking)) if can_name else 0
    column_names = _short_names(sheet, chart.x.ticks if can_name else ())
    titles = [sheet.wrap(s.legend.title, _LONGEST_NAME, 1, _SMALL_FONT)[0] for s in chart.strips]
    bottom = max(_room_for(sheet, column_names) + LINE_HEIGHT, _room_for(sheet, titles))
    top = _SCALE_ROOM + _TREE * bool(len(chart.column_tree))
    natural = max(min(0.5 * sheet.width, lines * _TALLEST_LINE), len(row_names) * _PITCH)
    height = sheet.size_plot(natural + bottom + top)

    beside = sheet.axes(tree + _GAP, bottom, sheet.plot_width - left + _GAP, top)
    _fill(beside, np.stack([to_rgba_array(list(each.colours)) for each in chart.strips], axis=1))
    _name_cells(beside, titles, [])
    axes = sheet.axes(left, bottom, right, top)
    shades = LinearSegmentedColormap.from_list("", list(chart.colours), _SHADES)
    key = ScalarMappable(Normalize(-1, 1), shades.with_extremes(bad=NO_VALUE))
    _fill(axes, key.to_rgba(np.ma.masked_invalid(chart.values)))
    axes.yaxis.tick_right()
    _name_cells(axes, column_names, row_names)
    axes.set_xlabel(chart.x.title)
    for border in chart.borders:
        axes.axhline(border - 0.5, color=INK, linewidth=POINT)

    rows = sheet.axes(title, bottom, sheet.plot_width - tree, top)
    _draw_tree(rows, chart.row_tree[..., ::-1])
    rows.set(xlim=(1.02, 0), ylim=axes.get_ylim(), ylabel=sheet.plain(chart.y.title))
    if len(chart.column_tree):
        columns = sheet.axes(left, height - top + _GAP, right, _SCALE_ROOM)
        _draw_tree(columns, chart.column_tree)
        columns.set(xlim=axes.get_xlim(), ylim=(0, 1.02))

    bar = sheet.axes(left, height - 16, sheet.plot_width - left - 150, 7)
    ticks = chart.scale.ticks or ()
    scale = sheet.figure.colorbar(key, bar, orientation="horizontal")
    scale.set_ticks([at for at, _ in ticks], labels=[text for _, text in ticks])
    bar.text(1.05, 0.5, chart.scale.title, transform=bar.transAxes, va="center", color=MUTED)


def _fill(axes: Axes, inks: Floats) -> None:
    """One shape for all the cells of a colour, which keeps the file small."""
    lines, width, _ = inks.shape
    if lines * width > _MOST_SHAPES:
        axes.imshow(inks, aspect="auto", interpolation="nearest")
        return
    distinct, codes = np.unique(inks.reshape(-1, 4), axis=0, return_inverse=True)
    for code, ink in enumerate(distinct):
        down, across = np.divmod(np.flatnonzero(codes == code), width)
        corners = np.column_stack([across, down])[:, None] + _CORNERS
        cells = Path.make_compound_path_from_polys(corners)
        # The hairline hides the seams that viewers leave between neighbours.
        axes.add_artist(PathPatch(cells, color=ink, linewidth=0.1, snap=False))
    axes.set(xlim=(-0.5, width - 0.5), ylim=(lines - 0.5, -0.5))


def _draw_tree(axes: Axes, branches: Floats) -> None:
    axes.add_collection(LineCollection(list(branches), colors=INK, linewidths=0.7 * POINT))
    _name_cells(axes, [], [])


def _short_names(sheet: Paper, ticks: Ticks | None) -> list[str]:
    return [sheet.wrap(text, _LONGEST_NAME, 1, _SMALL_FONT)[0] for _, text in ticks or ()]


def _room_for(sheet: Paper, names: Sequence[str]) -> float:
    return 1.05 * max((sheet.measure(name, _SMALL_FONT) for name in names), default=0) + FONT


def _name_cells(axes: Axes, across: Sequence[str], down: Sequence[str]) -> None:
    axes.set_xticks(range(len(across)), across, rotation=90)
    axes.set_yticks(range(len(down)), down)
    axes.tick_params(length=0, labelsize=_SMALL_FONT * POINT, labelcolor=INK)
    axes.spines[:].set_visible(False)
