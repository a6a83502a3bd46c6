"""Dots, with outlines, numbered badges and names."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array

from autok_gui.analysis.palette import ink_on
from autok_gui.charts.colours import INK, MUTED, PAPER
from autok_gui.charts.description import ScatterChart, Symbol, Tag
from autok_gui.charts.name_places import place_names, places_of
from autok_gui.charts.ticks import span_of
from autok_gui.report.drawing.paper import FONT, POINT, Paper

_MOST_VECTORS = 1500  # more dots become one image, which keeps the file small
_NAME_FONT = FONT - 1


def draw_scatter(chart: ScatterChart, sheet: Paper) -> None:
    sheet.set_legends(chart.legends)
    sheet.size_plot((0.7 if chart.names.tags else 0.6) * sheet.width)
    xs, ys = span_of(chart.x, [chart.places[:, 0]]), span_of(chart.y, [chart.places[:, 1]])
    axes = sheet.framed(chart.x, chart.y, xs, ys)
    if chart.aspect:
        axes.set_aspect(chart.aspect)
        axes.apply_aspect()  # names are placed in pixels
    for border in chart.borders:
        axes.plot(*border.T, color=MUTED, alpha=0.5, linewidth=0.6 * POINT, zorder=0)
    _draw_dots(axes, chart)
    for line in chart.outlines:
        # Qt, which prints the report, does not clip an SVG to its axes.
        axes.plot(line.x.clip(*xs), line.y.clip(*ys), color=line.colour, linewidth=1.5 * POINT)
    for badge in chart.badges:
        if xs[0] <= badge.x <= xs[1] and ys[0] <= badge.y <= ys[1]:
            _draw_badge(axes, badge)
    _write_names(axes, chart, sheet)


def _draw_dots(axes: Axes, chart: ScatterChart) -> None:
    count = len(chart.codes)
    diameter = 6.5 if count < 600 else 4.5 if count < 5000 else 2.5
    inks = to_rgba_array([look.colour for look in chart.looks], 0.8)[chart.codes]
    for symbol in Symbol:
        chosen = np.array([look.symbol is symbol for look in chart.looks])[chart.codes]
        is_ring = symbol is Symbol.RING
        axes.scatter(
            chart.places[chosen, 0],
            chart.places[chosen, 1],
            (diameter * POINT) ** 2,
            marker="x" if symbol is Symbol.CROSS else "o",
            facecolors="none" if is_ring else inks[chosen],
            edgecolors=inks[chosen] if is_ring else None,
            linewidths=0 if symbol is Symbol.DISC else POINT,
            rasterized=count > _MOST_VECTORS,
        )


def _draw_badge(axes: Axes, badge: Tag) -> None:
    # A pale ring parts it from the dots, which have its colour.
    for diameter, fill in ((29, PAPER), (21, badge.colour)):
        edge = INK if fill == PAPER else fill
        axes.plot(badge.x, badge.y, "o", ms=diameter * POINT, mfc=fill, mec=edge, clip_on=False)
    size = (FONT if len(badge.text) < 3 else FONT - 3) * POINT
    look = {"ha": "center", "va": "center_baseline", "weight": "bold", "size": size}
    axes.text(badge.x, badge.y, badge.text, look, color=ink_on(badge.colour))


def _write_names(axes: Axes, chart: ScatterChart, sheet: Paper) -> None:
    names, corner = chart.names, axes.bbox.min
    if not names.tags:
        return
    to_pixels, to_data = axes.transData.transform, axes.transData.inverted().transform
    texts = [sheet.plain(tag.text) for tag in names.tags]
    widths = [sheet.measure(t, _NAME_FONT, bold=at < names.selected) for at, t in enumerate(texts)]
    for name in place_names(
        to_pixels(places_of(names.tags)) - corner,
        np.c_[np.add(widths, 3), np.full(len(texts), _NAME_FONT + 2)],
        names.insisted,
        area=(axes.bbox.width, axes.bbox.height),
        dots=to_pixels(chart.places) - corner,
        badges=to_pixels(places_of(chart.badges)) - corner,
    ):
        tag, is_selected = names.tags[name.index], name.index < names.selected
        x, y = to_data(corner + name.middle)
        backing = {"facecolor": PAPER, "alpha": 0.8, "linewidth": 0, "pad": 0.5}
        axes.text(
            x,
            y,
            texts[name.index],
            {"ha": "center", "va": "center_baseline", "size": _NAME_FONT * POINT},
            color=tag.colour,
            weight="bold" if is_selected else "normal",
            bbox=backing if name.index < names.insisted else None,
        )
        if name.leader:
            x, y = to_data(corner + name.leader)
            axes.plot([tag.x, x], [tag.y, y], color=MUTED, linewidth=0.6 * POINT)
        if is_selected:
            axes.plot(
                tag.x, tag.y, "o", ms=11 * POINT, mfc="none", mec=INK, mew=1.5 * POINT, zorder=4
            )
