"""The report's curve, silhouette plot and heat map."""

import textwrap
from collections.abc import Sequence

import numpy as np

from autok_gui.analysis.cards import Card
from autok_gui.analysis.palette import ink_on
from autok_gui.analysis.quality import outlines
from autok_gui.analysis.result import Analysis
from autok_gui.i18n import number, tr
from autok_gui.insight import heat
from autok_gui.insight.profiles import Categories, Numbers
from autok_gui.insight.scores import Silhouette
from autok_gui.methods.criterion import l_total
from autok_gui.methods.extras import NeighbourCurve
from autok_gui.report.svg import (
    ACCENT,
    LINE,
    MUTED,
    PAPER,
    Canvas,
    Chart,
    Figure,
    fitted,
    round_ticks,
    text_width,
)

WIDTH, HALF_WIDTH, SMALL_HEIGHT = 680, 330, 190
MOST_HEAT_ROWS = 25
GROUPS_ACROSS = 7
_ROW, _HEAD, _SEPARATION, _CELL, _WIDEST_NAME = 22, 54, 68, 56, 190


def badge(canvas: Canvas, x: float, y: float, card: Card) -> None:
    canvas.add("circle", cx=x, cy=y, r=10, fill=card.colour, stroke=PAPER, stroke_width=1.5)
    size = 11 if len(card.badge) < 3 else 9
    canvas.text(x, y, card.badge, fill=ink_on(card.colour), font_weight="bold", font_size=size)


def curve(analysis: Analysis, alpha: float) -> Figure:
    ks = np.array([float(point.k) for point in analysis.curve])
    totals = np.array([l_total(point, alpha) for point in analysis.curve])
    chart = Chart(HALF_WIDTH, SMALL_HEIGHT, ks, totals)
    whole = [(k, number(k)) for k in round_ticks(ks[0], ks[-1], 8) if k == round(k)]
    chart.axes(tr("Number of groups"), "L_total", whole)
    xs, ys = chart.x(ks), chart.y(totals)
    chart.line(xs, ys, stroke=ACCENT, stroke_width=1.5)
    for k, x, y in zip(ks, xs, ys, strict=True):
        if k == analysis.k:
            chart.add("circle", cx=x, cy=y, r=5, fill=PAPER, stroke=ACCENT, stroke_width=2.5)
            chart.text(x, y - 14 if y > 30 else y + 14, number(k), font_weight="bold")
        elif len(ks) <= 40:
            chart.add("circle", cx=x, cy=y, r=2, fill=ACCENT)
    return chart.figure(tr("L_total for each number of groups"))


def neighbour_curve(curve: NeighbourCurve) -> Figure:
    shares = np.linspace(0, 1, 200)
    distances = np.quantile(curve.distances, shares)
    chart = Chart(HALF_WIDTH, SMALL_HEIGHT, shares, np.r_[0, distances, curve.level])
    ticks = [(share / 100, f"{share}%") for share in range(0, 101, 25)]
    chart.axes(tr("Rows, from crowded to lonely"), tr("Distance to neighbours"), ticks)
    chart.line(chart.x(shares), chart.y(distances), stroke=ACCENT, stroke_width=1.5)
    chart.level(curve.level)
    return chart.figure(tr("Distance to neighbours"))


def silhouette_plot(found: Silhouette, cards: list[Card]) -> Figure:
    shapes, ticks = outlines(found, cards)
    heights = np.array([min(0, found.values.min()), 1.0])
    chart = Chart(HALF_WIDTH, SMALL_HEIGHT, np.array([0.0, 1]), heights)
    chart.axes(tr("Rows of each group"), tr("Silhouette"), ticks)
    for card, (xs, ys) in zip(cards, shapes, strict=True):
        chart.line(chart.x(xs), chart.y(ys), fill=card.colour)
    chart.level(found.mean)
    return chart.figure(tr("Silhouette plot"))


def heat_note(analysis: Analysis) -> str:
    note = tr("Averages: orange is above that of all rows, and blue below.")
    if len(analysis.features.aside_rows):
        note += " " + tr("Rows with extreme values are not counted.")
    return note


def heat_map(columns: Sequence[Numbers | Categories], cards: Sequence[Card]) -> Figure:
    """As wide as a page, or wider if there are more than GROUPS_ACROSS groups."""
    names = min(_WIDEST_NAME, 10 + max(text_width(heat.heading(column)) for column in columns))
    left = names + _SEPARATION
    cell = max(_CELL, (WIDTH - left) / (len(cards) + 1))
    canvas = Canvas(round(left + cell * (len(cards) + 1)), _HEAD + _ROW * len(columns))
    canvas.text(names + _SEPARATION / 2, _HEAD - 10, tr("Separation"), fill=MUTED)
    canvas.text(left + cell / 2, _HEAD - 10, tr("All rows"), fill=MUTED)
    for place, card in enumerate(cards, 1):
        middle = left + cell * (place + 0.5)
        badge(canvas, middle, 12, card)
        for line, text in enumerate(_two_lines(card.name, cell - 4)):
            canvas.text(middle, 31 + 13 * line, text, font_size=10)
    for row, column in enumerate(columns):
        top = _HEAD + _ROW * row
        middle, box = top + _ROW / 2, {"y": top + 1, "height": _ROW - 2}
        style = {} if column.used else {"fill": MUTED, "font_style": "italic"}
        canvas.text(0, middle, fitted(heat.heading(column), names - 6), "start", **style)
        canvas.add("rect", "", x=names, width=_SEPARATION - 4, fill="#f3f4f7", **box)
        filled = (_SEPARATION - 4) * column.separation
        canvas.add("rect", "", x=names, width=filled, fill=LINE, **box)
        canvas.text(names + _SEPARATION / 2 - 2, middle, heat.separation_text(column))
        for place, label in enumerate([None, *(card.label for card in cards)]):
            x = left + cell * place
            if label is not None:
                fill = heat.cell_colour(column, label, PAPER)
                canvas.add("rect", "", x=x + 1, width=cell - 2, fill=fill, **box)
            _cell_text(canvas, x + cell / 2, middle, cell - 4, column, label)
    return canvas.figure(tr("Heat map"))


def _cell_text(
    canvas: Canvas, x: float, y: float, room: float, column: Numbers | Categories, label: int | None
) -> None:
    """A number is made smaller to fit, never cut."""
    text = heat.cell_text(column, label)
    if isinstance(column, Categories):
        text = fitted(text, room * 1.2)
    canvas.text(x, y, text, font_size=min(11.0, 11 * room / text_width(text)))


def _two_lines(name: str, width: float) -> list[str]:
    room = width * 1.1  # names are set a little smaller
    if text_width(name) <= room:
        return [name]
    letters = max(4, int(len(name) * room / text_width(name)))
    first, *rest = textwrap.wrap(name, letters, break_long_words=False)
    return [
        line if len(line) <= letters else line[: letters - 1] + "…"
        for line in (first, " ".join(rest))
    ]
