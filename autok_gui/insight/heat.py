"""The groups-by-columns heat map, cell by cell, the same in the window and the report."""

import math

import numpy as np

from autok_gui.i18n import mark, number, percent, tr
from autok_gui.insight.answer_wording import answers, answers_title
from autok_gui.insight.phrases import capitalised
from autok_gui.insight.profiles import Categories, Numbers
from autok_gui.insight.wording import NEARLY_ALL, amount

ABOVE, BELOW = "#e08214", "#4393c3"
FULL_SHADE = 2.0  # standard deviations from the overall value
FULL_GAP = 0.6  # between a group's share and the overall one
STRONGEST_TINT = 0.75
_HIGH_SIDES = {
    "agreement": mark("{column}: agree"),
    "satisfaction": mark("{column}: satisfied"),
    "importance": mark("{column}: important"),
    "likelihood": mark("{column}: likely"),
    "quality": mark("{column}: good"),
    "favourability": mark("{column}: favourable"),
}


def heading(column: Numbers | Categories) -> str:
    if isinstance(column, Numbers):
        title = tr("{column} (median)", column=column.title) if column.by_median else column.title
        return capitalised(title)
    # Shares are of all who were asked, so “14% No” need not leave 86% for Yes.
    answered, title = (
        float(column.overall.sum() + column.withheld),
        capitalised(_answers_heading(column)),
    )
    if column.base is not None:
        title = tr("{column} ({base} asked)", column=title, base=column.base)
    if column.is_option or not answered < NEARLY_ALL:
        return title
    return tr("{column} ({share} blank)", column=title, share=percent(1 - answered))


def _answers_heading(column: Categories) -> str:
    if sides := column.sides:
        if column.scale in _HIGH_SIDES:
            return tr(_HIGH_SIDES[column.scale], column=column.title)
        return f"{column.title}: {answers(column, sides[1], in_quotes=False)}"
    if column.scale == "rank":
        return tr("{column} (average place)", column=column.title)
    if column.ordered:
        return tr("{column} (median)", column=column.title)
    return column.title if column.is_option else answers_title(column, column.shown)


def cell_text(column: Numbers | Categories, label: int | None) -> str:
    """What `heading` announces. No label means all the rows."""
    if isinstance(column, Numbers):
        return amount(column, column.overall if label is None else float(column.values[label]))
    shares = column.overall if label is None else column.shares[label]
    if counted := column.shown:
        return percent(round(shares[counted].sum(), 9))
    if not shares.max() > 0:
        return number(math.nan)
    if column.scale == "rank":
        return f"{np.average(np.arange(len(shares)) + 1, weights=shares):.1f}"
    return column.levels[int(np.searchsorted(shares.cumsum(), shares.sum() / 2))]


def cell_colour(column: Numbers | Categories, label: int, background: str) -> str:
    """`background` tinted by how far the group is above or below all the rows."""
    if isinstance(column, Numbers):
        shade = (column.values[label] - column.overall) / (FULL_SHADE * column.spread or math.inf)
    elif counted := column.shown:
        shade = (column.shares[label] - column.overall)[counted].sum() / FULL_GAP
    else:
        shade = 0 if column.lean is None else column.lean[label]
    weight = STRONGEST_TINT * min(1.0, abs(float(np.nan_to_num(shade))))
    return mix(background, ABOVE if shade > 0 else BELOW, weight)


def mix(colour: str, other: str, weight: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * weight) for a, b in pairs).hex()


def separation_text(column: Numbers | Categories) -> str:
    return percent(round(column.separation, 2))
