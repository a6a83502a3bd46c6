"""Columns that several people share a value of: a last name, or an id with letters masked."""

import re

import numpy as np

from autok_gui.reshape import vocabulary as words
from autok_gui.reshape.glance import Glance
from autok_gui.reshape.nouns import names_buyer
from autok_gui.reshape.vocabulary import is_named
from autok_gui.tables.kind import Kind

_GLIMPSED = 50


def is_shared(glance: Glance, name: str) -> bool:
    return _is_masked(glance, name) or bool(told_apart_by(glance, name))


def told_apart_by(glance: Glance, per: str) -> tuple[str, ...]:
    """The columns that, with `per`, say who is meant."""
    labels = glance.of_kind(Kind.IDENTIFIER, Kind.TEXT, Kind.CATEGORY)
    names = [column.name for column in labels if column.name != per]
    if _is_masked(glance, per):
        return tuple(name for name in names if names_buyer(name) and _is_masked(glance, name))
    for own, other in (
        (words.FAMILY_NAME, words.GIVEN_NAME),
        (words.GIVEN_NAME, words.FAMILY_NAME),
    ):
        if is_named(per, own):
            # “Billing last name” goes with “Billing first name”, not with the shipping one.
            halves = (name for name in names if is_named(name, other))
            return tuple(name for name in halves if _whose(name, other) == _whose(per, own))[:1]
    return ()


def _whose(name: str, half: str) -> list[str]:
    return re.sub(half, "", words.words_of(name)).split()


def _is_masked(glance: Glance, name: str) -> bool:
    cells = [glance.table.text(row, name) for row in glance.rows[:_GLIMPSED]]
    return bool(np.mean(["*" in cell for cell in cells if cell] or [False]) > 0.8)
