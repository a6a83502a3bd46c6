"""How many themes there are, by the modularity of the comments' neighbour graph.

Comments fall into ever finer topics, so the silhouette keeps rising with k. Modularity (Newman and
Girvan, 2004) stops where a further split would part more neighbours than it is worth.
"""

import numpy as np

from autok_gui.arrays import Floats, Ints, sample_rows, unit_rows
from autok_gui.methods.criterion import bands
from autok_gui.methods.results import Fitted, Verdict
from autok_gui.notices import message
from autok_gui.selection.goal import Goal
from autok_gui.selection.results import Answer, Decision, Judged, Recommendation

FEWEST, MOST = 5, 15  # what a reader expects, and can take in
_COMMENTS_A_THEME = 12
_PRICE_OF_UNUSUAL = 0.03  # for each theme beyond those
_ALIKE, _PRICE_OF_ALIKE = 0.5, 0.08  # the cosine from which two themes may be one, worded two ways
_MANY = 700  # comments; more of them can tell finer themes apart
_AS_GOOD = 0.005
_JUDGED = 2_000
_NEIGHBOURS, _MOST_NEIGHBOURS = 0.04, 30  # a share of the comments; so many may be a theme
_RESOLUTION = 0.4  # Reichardt and Bornholdt's γ; at 1, one topic is often split by its wording


def choose_themes(points: Floats, sweep: Fitted) -> tuple[Decision, Judged]:
    # Repeats of a comment would be each other's only neighbours.
    _, rows = np.unique(points[:, 0], return_index=True)
    rows = rows[sample_rows(len(rows), _JUDGED)]
    near = _neighbours(points[rows])
    most = int(np.clip(len(rows) // _COMMENTS_A_THEME, 3, MOST))
    merits = {
        each.k: _modularity(each.labels[rows], near)
        - _PRICE_OF_ALIKE * min(1, _MANY / len(rows)) * _likeness(each.centres)
        - _PRICE_OF_UNUSUAL * max(0, min(FEWEST, most) - each.k, each.k - most)
        for each in sweep.partitions
    }
    banded = {band.k for band in bands(sweep.partitions)}
    # The peak is often a plateau, whose middle is right more often than its highest point.
    weights = np.exp((np.array([*merits.values()]) - max(merits.values())) / _AS_GOOD)
    middle = np.average([*merits], weights=weights)
    best = min(banded, key=lambda k: abs(k - middle))
    others = sorted({*merits} - {best}, key=lambda k: (k not in banded, -merits[k]))
    reason = message(
        "why_themes", "{k} themes best keep similar comments together, and others apart.", k=best
    )
    verdicts = dict.fromkeys(merits, Verdict.NONE)
    advice = Recommendation(best, next(iter(others), None), verdicts, (reason,))
    # One theme more or less is a step on the slider. An offer should be a coarser or a finer view.
    coarser = next((k for k in others if 3 <= k < best - 1), None)
    finer = next((k for k in others if min(1.4 * best, most) <= k > best + 1), None)
    method = sweep.options.method
    offers = tuple(Answer(method, k) for k in (finer, coarser) if k)
    return Decision(method, None, offers, Goal.SEGMENTS), Judged(sweep, advice)


def _likeness(centres: Floats) -> float:
    cosines = np.triu(unit_rows(centres) @ unit_rows(centres).T, 1)
    return float((cosines - _ALIKE).clip(0).sum())


def _neighbours(points: Floats) -> Ints:
    count = min(len(points) - 1, _MOST_NEIGHBOURS, max(3, round(_NEIGHBOURS * len(points))))
    apart = -(points @ points.T)
    np.fill_diagonal(apart, np.inf)
    return np.argpartition(apart, count, axis=1)[:, :count]


def _modularity(labels: Ints, near: Ints) -> float:
    ends = np.concatenate([np.repeat(labels, near.shape[1]), labels[near].ravel()])
    by_chance = ((np.bincount(ends) / len(ends)) ** 2).sum()
    return float((labels[near] == labels[:, None]).mean() - _RESOLUTION * by_chance)
