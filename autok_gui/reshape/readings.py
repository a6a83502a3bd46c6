"""Tell a patient's visits or a sample's replicates from order lines: both repeat an id by date."""

import re

from autok_gui.reshape import vocabulary as words
from autok_gui.reshape.glance import Glance
from autok_gui.reshape.nouns import PATIENTS, STUDENTS, named_noun
from autok_gui.reshape.vocabulary import is_named, words_of
from autok_gui.tables.columns.numbers import currency_signs

_MOST_STEPS = 12  # values of a counter or a rating
_MEASURED = f"{words.OF_A_SAMPLE}|{words.MONITORED}"
_TRADE = (
    f"{words.AMOUNT}|{words.MONEY}|{words.PRICE}"
    r"|\b(?:charges|fees|costs|quantity|qty|units)\b|수량"
)


def are_readings(glance: Glance, per: str, names: list[str]) -> bool:
    """Whether none of these measurements is of money, and they or their subjects say so."""
    if any(_is_of_trade(glance, name) for name in names):
        return False
    if any(is_named(name, words.READING) for name in names):
        return True
    is_tested = named_noun(per) in (PATIENTS, STUDENTS) or is_named(per, _MEASURED)
    return is_tested and sum(glance.distinct(name) > _MOST_STEPS for name in names) > 1


def _is_of_trade(glance: Glance, name: str) -> bool:
    if is_named(name, words.READING):
        return False
    cells = glance.table.cells[name].gather(glance.rows[:200])
    subject = re.sub(words.OF_ANYTHING, "", words_of(name))
    is_order_total = is_named(subject, r"^(?:line|order|invoice|item|row|grand|sub)$")
    return is_order_total or is_named(subject, _TRADE) or bool(currency_signs(cells))
