"""Bars for answers and categories. `shares` is always names × levels."""

from collections.abc import Mapping, Sequence

import numpy as np

from autok_gui.analysis.describing.cards import Card
from autok_gui.analysis.result import Analysis
from autok_gui.arrays import Floats
from autok_gui.charts import colours
from autok_gui.charts.description import Axis, BarChart, Bars
from autok_gui.charts.ticks import in_percent, padded
from autok_gui.i18n import tr
from autok_gui.insight.profiles import Categories
from autok_gui.tables.kind import Kind

_MOST_OPTIONS = 12


def has_answers(analysis: Analysis) -> bool:
    kinds = (Kind.ORDERED, Kind.CHOICES, Kind.OPTION)
    return analysis.k > 0 and any(c.kind in kinds and c.describes for c in analysis.table.columns)


def answer_bars(column: Categories, names: Sequence[str], shares: Floats) -> BarChart:
    """In scale order, diverging from the middle if there is one (Robbins and Heiberger 2011)."""
    count, starts, span = len(column.levels), None, (0.0, 1.0)
    inks = colours.spread_over(colours.LOW_TO_HIGH, count)
    caption = tr("Answers run from the lowest on the left to the highest on the right.")
    if sides := column.sides:
        low, high = sides
        neutral = range(low.stop, high.start)
        inks = [
            *colours.spread_over(colours.BELOW_TO_ABOVE[:2], len(low)),
            *[colours.NEUTRAL] * len(neutral),
            *colours.spread_over(colours.BELOW_TO_ABOVE[-2:], len(high)),
        ]
        starts = -shares[:, low].sum(axis=1) - shares[:, neutral].sum(axis=1) / 2
        span = padded(min(0, starts.min()), max(0, (starts + shares.sum(axis=1)).max()), 0.01)
        caption = tr("Bars spread left and right from the middle of the scale.")
    if shares.sum(axis=1).min() < 0.995:
        caption += " " + tr("What is missing from 100% gave no answer.")
    series = [Bars(*each) for each in zip(column.levels, inks, shares.T, strict=True)]
    axis = Axis(write=lambda share: in_percent(abs(share)), span=span)
    return BarChart(_asked(column), _with_base(caption, column), names, series, True, axis, starts)


def category_bars(column: Categories, names: Sequence[str], shares: Floats) -> BarChart:
    # The categories that matter most to some group, which need not be the commonest.
    kept = np.sort(np.argsort(-shares.max(axis=0), kind="stable")[: len(colours.CATEGORIES)])
    inks = colours.CATEGORIES[: len(kept)]
    series = [
        Bars(column.levels[at], ink, shares[:, at]) for at, ink in zip(kept, inks, strict=True)
    ]
    rest = 1 - shares[:, kept].sum(axis=1)
    if rest.max() > 1e-9:
        series.append(Bars(tr("Other or blank"), colours.NO_VALUE, rest.round(9).clip(0)))
    axis = Axis(write=in_percent, span=(0, 1))
    caption = _with_base(tr("Each bar is a whole group."), column)
    return BarChart(_asked(column), caption, names, series, True, axis)


def option_bars(
    column: Categories, names: Sequence[str], shares: Floats, inks: Sequence[str]
) -> BarChart:
    series = [Bars("", colours.ACCENT, shares[:, -1], inks)]
    caption = _with_base(tr("The share of each group that ticked it."), column)
    return BarChart(_asked(column), caption, names, series, False, Axis(write=in_percent))


def question_bars(options: Sequence[Categories], cards: Mapping[str, Card]) -> BarChart:
    """A question's options, the most often ticked first. Stacking them would pass 100%."""
    shown = sorted(options[:_MOST_OPTIONS], key=lambda option: -option.overall[-1])
    shares = np.array([option.shares[:, -1] for option in shown])  # no bar where none were asked
    series = [Bars(name, card.colour, shares[:, card.label]) for name, card in cards.items()]
    caption = tr("The share of each group that ticked each option. People could tick several.")
    if len(shown) < len(options):
        caption += " " + tr(
            "These {shown} of {count} options differ most.", shown=len(shown), count=len(options)
        )
    caption = _with_base(caption, shown[0])
    titles = [option.title for option in shown]
    return BarChart(shown[0].question, caption, titles, series, False, Axis(write=in_percent))


def _with_base(caption: str, column: Categories) -> str:
    if column.base is None:
        return caption
    return caption + " " + tr("Base: only the {base} people who were asked.", base=column.base)


def _asked(column: Categories) -> str:
    if column.question and column.question not in column.title:
        return f"{column.title} · {column.question}"
    return column.title
