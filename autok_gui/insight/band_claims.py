"""Where a group is high among columns that are bands of one scale, such as ages."""

import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from autok_gui.i18n import mark, tr
from autok_gui.insight.claims import MUCH, SOME, Claim
from autok_gui.insight.profiles import Numbers, Profile, values_of

_FEWEST_BANDS, _MOST_BANDS = 8, 200
_CLEAR_LEAN = 0.25
_NUMBERED = re.compile(r"(\d+)(?: ?[-–~] ?(\d+))?(\+?[^\d\s]*)")


def band_claims(profile: Profile) -> Iterator[Claim]:
    """“High from 60 to 85” says what “high in 67 and 76” only hints at."""
    bands = _bands(profile)
    columns, examined = [column for column, _ in bands], profile.examined
    sides = (
        (1, mark("high from {first} to {last}"), 0),
        (-1, mark("low from {first} to {last}"), SOME),
    )
    for label in range(profile.k) if bands else ():
        leans = np.nan_to_num([column.lean[label] for column in columns])
        for side, template, cost in sides:
            totals = np.r_[0, np.cumsum(side * leans - _CLEAR_LEAN)]
            stop = int((totals - np.minimum.accumulate(totals)).argmax())
            start = int(totals[: stop + 1].argmin())
            if stop - start < 2:
                continue
            run, first, last = columns[start:stop], bands[start][1], bands[stop - 1][1]
            values = side * np.sum(
                [values_of(profile.table, c, examined.rows) for c in run], axis=0
            )
            halfway = side * sum(column.values[label] + column.overall for column in run) / 2
            phrase = tr(template, first=first[1], last=(last[2] or last[1]) + last[3])
            about = tuple(column.name for column in run)
            yield Claim(phrase, values > halfway, MUCH - cost, about, only=label)


def _bands(profile: Profile) -> list[tuple[Numbers, re.Match[str]]]:
    """In rising order. Their headers differ only in a number, which is all that sets them apart."""
    used = [c for c in profile.columns if isinstance(c, Numbers) and c.used]
    by_stem = defaultdict(list)
    for column in used if _FEWEST_BANDS <= len(used) <= _MOST_BANDS else ():
        if found := _NUMBERED.fullmatch(column.topic.text):
            by_stem[column.topic.stem].append((column, found))
    bands = max(by_stem.values(), key=len, default=[])
    return sorted(bands, key=lambda band: int(band[1][1])) if len(bands) >= _FEWEST_BANDS else []
