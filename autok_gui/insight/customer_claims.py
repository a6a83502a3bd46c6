"""What a shop calls its customers, from how lately, how often and how much they bought."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from autok_gui.arrays import Bools, Floats
from autok_gui.i18n import mark, tr
from autok_gui.insight.claims import MUCH, SLIGHT, SOME, Claim
from autok_gui.insight.profiles import Numbers, Profile

_SHORTEST_LAPSE, _LONGEST_LAPSE = 45, 365  # days
_KIND = "kind of customer"  # of which a name has one
_NEW, _HISTORY = 90, 120  # days
_APPEAL = MUCH + 2 * SOME
_FEWEST_FOR_REGULAR = 3  # orders
_Measures = dict[str, Floats]  # of the examined rows, by what the roll-up calls them


def customer_claims(profile: Profile) -> Iterator[Claim]:
    """Nothing unless the rows were rolled up from orders."""
    built = {
        column.origin.wording.key.removeprefix("measure.").replace("last_seen", "recency"): column
        for column in profile.columns
        if isinstance(column, Numbers)
        and column.origin.wording
        and column.source not in profile.outcomes
    }
    rows = profile.examined.rows
    values = {key: profile.table.numbers(column.name)[rows] for key, column in built.items()}
    kinds = list(_by_orders(built["orders"], values)) if "orders" in built else []
    if "total" in built:
        kinds += _by_total(built["total"], values)
        yield _best(built["total"], values)
    yield from kinds
    if "recency" in built:
        yield from _by_recency(built["recency"], values, kinds)


def _claim(phrase: str, holds: Bools, appeal: float, *about: str) -> Claim:
    return Claim(phrase, holds, _APPEAL + appeal, (_KIND, *about), opens=True)


def _by_orders(column: Numbers, values: _Measures) -> Iterator[Claim]:
    orders, usual = values["orders"], column.overall_quantiles[2]
    returned, regular = orders > 1, orders >= max(_FEWEST_FOR_REGULAR, usual)
    seldom = orders < orders[returned].sum() / max(1, returned.sum())
    yield _claim(tr("one-time buyers"), ~returned, SLIGHT, column.name)
    yield _claim(tr("occasional buyers"), returned & seldom, 0, column.name)
    yield _claim(tr("regulars"), regular, SLIGHT, column.name)
    yield _claim(
        tr("most frequent buyers"), regular & (orders > _top(column)), -SLIGHT, column.name
    )
    if usual <= 2:
        yield _claim(tr("repeat buyers"), returned, -SLIGHT)


def _by_total(column: Numbers, values: _Measures) -> Iterator[Claim]:
    total, (median, upper) = values["total"], column.overall_quantiles[2:4]
    big, small = (total >= upper) & (total > median), total < median
    yield _claim(tr("big spenders"), big, 0, column.name)
    yield _claim(tr("biggest spenders"), big & (total > _top(column)), -SLIGHT, column.name)
    yield _claim(tr("small spenders"), small, -SLIGHT, column.name)
    if "orders" in values:
        once = values["orders"] == 1
        yield _claim(tr("one-time buyers, larger order"), once & ~small, 0, column.name)
        yield _claim(tr("one-time buyers, small order"), once & small, 0, column.name)


def _best(column: Numbers, values: _Measures) -> Claim:
    """They spend the most, came back, and have not lapsed."""
    holds = values["total"] > max(_top(column), column.overall_quantiles[2])
    if "orders" in values:
        holds &= values["orders"] > 1
    if "recency" in values:
        holds &= values["recency"] <= _lapse(values["recency"])
    return _claim(tr("best customers"), holds, 2 * MUCH, column.name)


def _by_recency(column: Numbers, values: _Measures, kinds: list[Claim]) -> Iterator[Claim]:
    days = values["recency"]
    lapse, history = _lapse(days), float(np.nanmax(days))
    # Only a long history shows that a customer had not bought before.
    if "orders" in values and history >= _HISTORY:
        first = values.get("tenure", np.where(values["orders"] == 1, days, np.inf))
        yield _claim(tr("new customers"), first <= min(_NEW, history / 4), 2 * SOME, column.name)
    states = (
        (mark("lapsed {customers}"), days > lapse, SLIGHT),
        (mark("active {customers}"), days <= lapse, 0),
        (mark("long-gone {customers}"), days > 2 * lapse, -SLIGHT),
    )
    anyone = _claim(tr("customers"), np.ones(len(days), bool), -SOME)
    for (state, now, bonus), kind in product(states if history > lapse else (), [*kinds, anyone]):
        phrase, about = tr(state, customers=kind.phrase), (*kind.about, column.name)
        yield Claim(phrase, now & kind.holds, kind.appeal + bonus, about, opens=True)


def _top(column: Numbers) -> float:
    """Halfway between the two highest groups."""
    return float(np.sort(np.nan_to_num(column.quantiles[:, 2]))[-2:].mean())


def _lapse(days: Floats) -> float:
    """Three times the usual silence, but at most a third of the longest."""
    usual = min(3 * np.nanmedian(days), np.nanmax(days) / 3)
    return float(np.clip(usual, _SHORTEST_LAPSE, _LONGEST_LAPSE))
