"""What a shop calls its customers, from how lately, how often and how much they bought."""

from collections.abc import Iterator

import numpy as np

from autok_gui.arrays import Bools, Floats
from autok_gui.i18n import mark, tr
from autok_gui.insight.claims import MUCH, SLIGHT, SOME, Claim
from autok_gui.insight.profiles import Numbers, Profile

_SHORTEST_LAPSE, _LONGEST_LAPSE = 45, 365  # days
_BEST = mark("best customers")
_KIND = "kind of customer"  # of which a name has one
_NEW, _HISTORY = 90, 120  # days
_APPEAL = MUCH + 2 * SOME
_FEWEST_FOR_REGULAR = 3  # orders


def customer_claims(profile: Profile) -> Iterator[Claim]:
    """Nothing unless the rows were rolled up from orders."""
    built = {
        column.origin.wording.key.removeprefix("measure."): column
        for column in profile.columns
        if isinstance(column, Numbers)
        and column.origin.wording
        and column.source not in profile.outcomes
    }
    rows = profile.examined.rows
    values = {key: profile.table.numbers(column.name)[rows] for key, column in built.items()}
    kinds = list(_kinds(profile, built, values))
    yield from (
        Claim(tr(kind), holds, _APPEAL + appeal, (_KIND,), opens=True)
        for kind, holds, appeal in kinds
    )
    if "recency" not in values:
        return
    days = values["recency"]
    lapse, timed = _lapse(days), (_KIND, built["recency"].name)
    states = [(mark("lapsed {customers}"), days > lapse, SLIGHT)]
    if (days > lapse).any():
        states.append((mark("active {customers}"), days <= lapse, 0))
        states.append((mark("long-gone {customers}"), days > 2 * lapse, -SLIGHT))
    # Only a long history shows that a customer had not bought before.
    if "orders" in values and np.nanmax(days) >= _HISTORY:
        first = values.get("tenure", np.where(values["orders"] == 1, days, np.inf))
        is_new = first <= min(_NEW, np.nanmax(days) / 4)
        yield Claim(tr("new customers"), is_new, _APPEAL + 2 * SOME, timed, opens=True)
    for state, now, bonus in states:
        for kind, holds, appeal in [*kinds, (mark("customers"), now, -SOME)]:
            if kind != _BEST:
                phrase = tr(state, customers=tr(kind))
                yield Claim(phrase, now & holds, _APPEAL + appeal + bonus, timed, opens=True)


def _lapse(days: Floats) -> float:
    """Three times the usual silence, but at most a third of the longest."""
    usual = min(3 * np.nanmedian(days), np.nanmax(days) / 3)
    return float(np.clip(usual, _SHORTEST_LAPSE, _LONGEST_LAPSE))


def _kinds(
    profile: Profile, built: dict[str, Numbers], values: dict[str, Floats]
) -> Iterator[tuple[str, Bools, float]]:
    everyone = np.ones(len(profile.examined.rows), bool)
    returned = values["orders"] > 1 if "orders" in values else everyone
    if "orders" in values:
        usual = built["orders"].overall_quantiles[2]
        orders = values["orders"]
        regular = orders >= max(_FEWEST_FOR_REGULAR, usual)
        yield mark("one-time buyers"), ~returned, SLIGHT
        yield mark("repeat buyers"), returned & (usual <= 2), -SLIGHT
        mean_of_returned = orders[returned].sum() / max(1, returned.sum())
        yield mark("occasional buyers"), returned & (orders < mean_of_returned), 0
        yield mark("regulars"), regular, SLIGHT
    if "total" in values:
        total, column = values["total"], built["total"]
        big, small = total >= column.overall_quantiles[3], total < column.overall_quantiles[2]
        big &= total > column.overall_quantiles[2]
        yield mark("big spenders"), big, 0
        yield mark("small spenders"), small, -SLIGHT
        yield mark("one-time buyers, larger order"), ~returned & ~small, 0
        yield mark("one-time buyers, small order"), ~returned & small, 0
        medians = np.sort(np.nan_to_num(column.quantiles[:, 2]))
        days = values.get("recency", np.zeros(len(total)))
        active = days <= _lapse(days)
        yield _BEST, ~small & returned & active & (total > medians[-2:].mean()), 2 * MUCH
