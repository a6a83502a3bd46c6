"""Tell a patient's visits or a sample's replicates from order lines: both repeat an id by date."""

import re
from itertools import combinations

import numpy as np

from autok_gui.arrays import Floats
from autok_gui.reshape import vocabulary as words
from autok_gui.reshape.glance import Glance
from autok_gui.reshape.vocabulary import is_named, words_of
from autok_gui.tables.columns.numbers import currency_signs

_FEWEST_UNNAMED = 3  # measurements, where no name says what they are of
_MOST_COMPARED = 12
_MOST_STEPS = 12  # values of a counter or a rating
_TRADE = f"{words.AMOUNT}|{words.MONEY}|{words.PRICE}|\\b(?:quantity|qty|units)\\b|수량"


def are_readings(glance: Glance, names: list[str]) -> bool:
    """Whether these measurements are of different things, and none of them of money."""
    if any(_is_of_trade(glance, name) for name in names):
        return False
    if any(is_named(name, words.READING) for name in names):
        return True
    fine = [name for name in names[:_MOST_COMPARED] if glance.distinct(name) > _MOST_STEPS]
    pairs = combinations(map(glance.numbers, fine), 2)
    return len(fine) >= _FEWEST_UNNAMED and not any(_in_proportion(*pair) for pair in pairs)


def _is_of_trade(glance: Glance, name: str) -> bool:
    if is_named(name, words.READING):
        return False
    cells = glance.table.cells[name].gather(glance.rows[:200])
    subject = re.sub(words.OF_ANYTHING, "", words_of(name))
    is_order_total = is_named(subject, r"^(?:line|order|invoice|item|row|grand|sub)$")
    return is_order_total or is_named(subject, _TRADE) or bool(currency_signs(cells))


def _in_proportion(one: Floats, other: Floats) -> bool:
    """As an amount and its tax are."""
    both = (one > 0) & (other > 0)
    ratios = np.log(one[both] / other[both])
    return bool(both.any() and np.median(np.abs(ratios - np.median(ratios))) < 0.01)
