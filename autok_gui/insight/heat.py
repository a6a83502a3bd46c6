"""The groups-by-columns heat map, cell by cell, the same in the window and the report."""

import math

import numpy as np

from autok_gui.i18n import number, percent, tr
from autok_gui.insight.profiles import Categories, Numbers
from autok_gui.insight.wording import amount

ABOVE, BELOW = "#e08214", "#4393c3"
FULL_SHADE = 2.0  # standard deviations from the overall value
STRONGEST_TINT = 0.75


def heading(column: Numbers | Categories) -> str:
    if isinstance(column, Numbers) and column.by_median:
        return tr("{column} (median)", column=column.name)
    return column.name


def cell_text(column: Numbers | Categories, label: int | None) -> str:
    """A group's average or its commonest category. No label means all the rows."""
    if isinstance(column, Numbers):
        return amount(column, column.overall if label is None else float(column.values[label]))
    shares = column.overall if label is None else column.shares[label]
    if not shares.max() > 0:
        return number(math.nan)
    return f"{percent(shares.max())} {column.levels[shares.argmax()]}"


def cell_colour(column: Numbers | Categories, label: int, background: str) -> str:
    """`background` tinted by how far the group is above or below all the rows."""
    if isinstance(column, Numbers):
        shade = (column.values[label] - column.overall) / (FULL_SHADE * column.spread or math.inf)
    else:
        commonest = column.shares[label].argmax()
        shade = max(0, column.shares[label, commonest] - column.overall[commonest])
    weight = STRONGEST_TINT * min(1.0, abs(float(np.nan_to_num(shade))))
    return mix(background, ABOVE if shade > 0 else BELOW, weight)


def mix(colour: str, other: str, weight: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * weight) for a, b in pairs).hex()


def separation_text(column: Numbers | Categories) -> str:
    return percent(round(column.separation, 2))
