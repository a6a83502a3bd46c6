"""What a group's answers to a whole battery of like questions have in common."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from autok_gui import lexicon
from autok_gui.arrays import Floats
from autok_gui.i18n import tr
from autok_gui.insight.claims import MUCH, Claim
from autok_gui.insight.grouped_rows import ratio
from autok_gui.insight.profiles import Categories, Numbers, Profile, values_of
from autok_gui.tables.meaning import Role
from autok_gui.tables.table import Column

_FEWEST_ITEMS = 4
_NEARLY_ALL = 0.85  # of the items, which a group must answer the same way
_CLEAR_LEAN = 0.1


def battery_claims(profile: Profile) -> Iterator[Claim]:
    """For the group that answers highest throughout, and the one that answers lowest."""
    batteries = defaultdict(list)
    for column in profile.columns:
        is_rating = column.lean is not None and column.origin.scale not in ("rank", "range")
        if is_rating and column.used and column.origin.meaning.role is Role.ANSWER:
            batteries[column.levels if isinstance(column, Categories) else ()].append(column)
    levels, items = max(batteries.items(), key=lambda each: len(each[1]), default=((), []))
    if len(items) < _FEWEST_ITEMS:
        return
    leans = np.nan_to_num(np.array([item.lean for item in items]))
    for side in (-1, 1):
        label = int((side * leans).sum(axis=0).argmax())
        if (side * leans[:, label] > _CLEAR_LEAN).mean() >= _NEARLY_ALL:
            scores = side * _scores(profile, items)
            # Halfway to the next group, but never on the other side of the middle.
            means = np.bincount(profile.examined.labels, scores * profile.examined.weights)
            holds = scores > max(0, np.sort(means)[-2:].mean())
            phrase = _phrase(levels, items[0].origin, side > 0)
            yield Claim(phrase, holds, MUCH, about=(phrase,), only=label, opens=True)


def _scores(profile: Profile, items: list[Numbers | Categories]) -> Floats:
    """Each examined row's mean answer, less everyone's."""
    values = np.array([values_of(profile.table, item, profile.examined.rows) for item in items])
    known = np.isfinite(values)
    means = ratio(np.nansum(values, axis=1), known.sum(axis=1))
    return np.nan_to_num(ratio(np.nansum(values - means[:, None], axis=0), known.sum(axis=0)))


def _phrase(levels: tuple[str, ...], column: Column, is_high: bool) -> str:
    if column.scale in ("satisfaction", "favourability", "quality", "support"):
        return tr("more positive throughout") if is_high else tr("less positive throughout")
    if column.scale == "agreement":
        return tr("agree more throughout") if is_high else tr("agree less throughout")
    if not levels or levels[0][:1].isdigit():
        return tr("high ratings throughout") if is_high else tr("low ratings throughout")
    first, _, rest = (answer := levels[-is_high]).partition(", ")
    is_prefixed = rest and lexicon.means(first, "yes", "no")  # “Yes, very rude”
    return tr("lean towards “{answer}”", answer=rest if is_prefixed else answer)
