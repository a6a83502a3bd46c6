"""Groups of a few replicates, in a table of few rows and many columns.

The usual judge looks for thin places between crowds, and two rows are no crowd. Here the evidence
is in the columns: noise does not repeat from one part of them to the next, and a gradient leaves
no wide gap on the line between two groups.
"""

from collections.abc import Mapping

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.methods.partition import group_means, squared_distances, squared_lengths
from autok_gui.methods.results import Verdict
from autok_gui.notices import Message, message

FEWEST_COLUMNS, COLUMNS_A_ROW = 48, 4
MOST_REPLICATES = 6  # on average; the usual judge can see larger groups
PARTS = 4  # of the columns
AGREEING = 0.85  # of the rows, which each part must put nearest to their own group
GAP, CLEAR_GAP = 0.75, 0.9  # of the way between two centres
CLEAR_SILHOUETTE = 0.25  # Kaufman and Rousseeuw's bar for any structure


def may_hold_replicates(points: Floats) -> bool:
    return bool(points.shape[1] >= max(FEWEST_COLUMNS, COLUMNS_A_ROW * len(points)))


def find_replicates(points: Floats, labels: Mapping[int, Ints]) -> dict[int, Verdict]:
    """For the k at which the groups are replicates, the best first."""
    rows, columns = points.shape
    if not may_hold_replicates(points) or rows > MOST_REPLICATES * max(labels):
        return {}
    shuffled = np.random.default_rng(0).permutation(columns)
    parts = [points[:, part] for part in np.array_split(shuffled, PARTS)]
    squares = [squared_distances(part, part) for part in parts]
    verdicts, merits = {}, {}
    for k, each in labels.items():
        sizes = np.bincount(each, minlength=k)
        if not sizes.all() or (sizes == 1).sum() > (k > 2):
            continue
        if (gap := _narrowest_gap(points, each, k)) < GAP:
            continue
        whole, *by_part = (
            _silhouettes(part, each)[sizes[each] > 1]
            for part in (sum(squares[1:], squares[0]), *squares)
        )
        if whole.min() > 0 and np.mean(np.array(by_part) > 0) >= AGREEING:
            is_clear = gap >= CLEAR_GAP and whole.mean() >= CLEAR_SILHOUETTE
            if is_clear or sizes.min() > 1:  # one sample may have failed, or lost its fellow
                verdicts[k] = Verdict.CLEAR if is_clear else Verdict.WEAK
                merits[k] = _pseudo_f(points, each)
    ks = sorted(merits, key=lambda k: -merits[k])
    return {k: verdicts[k] for k in ks} if ks and rows <= MOST_REPLICATES * ks[0] else {}


def why_replicates(k: int) -> Message:
    return message(
        "replicates",
        "With {k} groups, a gap lies between all groups, and each quarter of the columns shows "
        "much the same groups by itself, as with replicates.",
        k=k,
    )


def _narrowest_gap(points: Floats, labels: Ints, k: int) -> float:
    centres = group_means(points, labels, k)
    offsets, reach = points - centres[labels], np.zeros((k, k))
    for label, centre in enumerate(centres):
        ways = centres - centre
        along = offsets[labels == label] @ ways.T / squared_lengths(ways).clip(1e-300)
        reach[label] = along.max(axis=0)
    return float(1 - (reach + reach.T).max())


def _silhouettes(squares: Floats, labels: Ints) -> Floats:
    from sklearn.metrics import silhouette_samples

    distances = np.sqrt(squares)
    np.fill_diagonal(distances, 0)
    return np.asarray(silhouette_samples(distances, labels, metric="precomputed"))


def _pseudo_f(points: Floats, labels: Ints) -> float:
    """Unlike the silhouette, it does not favour pairs for being small."""
    from sklearn.metrics import calinski_harabasz_score

    return float(calinski_harabasz_score(points, labels))
