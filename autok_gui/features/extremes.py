"""Tell a typo or a lone extreme value from a small group that lies far out."""

import math
from collections.abc import Sequence

import numpy as np

from autok_gui.arrays import Bools, Floats, Ints, sample_rows
from autok_gui.features.skew import tame

TRIM = 0.05  # the body of a column is what remains without this share at each end
BODY_DEVIATIONS = 3.29  # the width of a normal column's body
REACH = 1.5  # body widths beyond the body: 6.6 standard deviations for a normal column
RELATIVE_WINDOW = 0.1  # far groups are allowed a spread in proportion to their distance
UNIT_SLIP = 30  # times the top of the body: amounts in cents, or not in thousands, lie beyond
USUAL_DISTANCE = 2.5  # a row within this many median distances of the centre is never extreme
MOST_TYPOS = 0.03  # of the rows
SHAPE_ROWS = 20_000  # enough to judge a column's shape
EVERYTHING = np.array([-np.inf, np.inf])


def smallest_group(rows: int) -> int:
    """Fewer rows than this are "a few rows": 4 of 100, 8 of 2,000 and 17 of a million."""
    return min(max(4, round(math.log2(rows)) - 3), rows // 10 + 1)


def ordinary_spans(values: Floats, ordered: Floats, columns: int = 1) -> Floats:
    """Edges (low, high, low, high...) of the spans that hold a column's ordinary values.

    `ordered` is a sorted sample of `values`, without blanks. Among many `columns`, a value is
    extreme only once it would outweigh all the others in its row.
    """
    min_size = smallest_group(len(values))
    trim = min(max(min_size - 1, int(TRIM * len(ordered))), len(ordered) // 10)
    low, high = ordered[trim], ordered[-1 - trim]
    width = high - low
    if not width:  # nearly all one value: measure by the others
        others = np.sort(np.abs(values[(values < low) | (values > low)] - low))
        if not len(others):
            return EVERYTHING
        width = others[-max(min_size, len(others) // 10)] if len(others) >= min_size else 0.0
    reach = max(REACH, math.sqrt(columns) / BODY_DEVIATIONS - 0.5)
    body = (low - reach * width, high + reach * width)
    far = np.sort(values[(values < low - width / 2) | (values > high + width / 2)])
    if len(far) < min_size:
        return np.array(body)
    if len(np.unique(ordered)) > len(ordered) / 10 + 10:
        far = _without_codes(far, min_size)
    return _merged(np.vstack([body, _crowded_spans(far, min_size, width, (low + high) / 2)]))


def without_unit_slips(spans: Floats, ordered: Floats, knee: float | None) -> Floats:
    """Less any far span that is so many times the usual values that it is likelier another unit.

    `ordered` holds the column's own values, and `spans` are of the tamed ones.
    """
    low, high = ordered[[int(TRIM * len(ordered)), -1 - int(TRIM * len(ordered))]]
    if low <= 0 or low == high:  # with no natural zero, "times as large" means nothing
        return spans
    pairs = spans.reshape(-1, 2)
    usual, slip = tame(np.array([high, UNIT_SLIP * high]), knee)
    kept: Floats = pairs[(pairs[:, 0] <= usual) | (pairs.mean(axis=1) < slip)]
    return kept.ravel()


def including(spans: Floats, values: Floats) -> Floats:
    """The spans, widened to hold these values and the likes of them."""
    outside = values[extreme_rows(values, spans)] if len(values) else values
    if not len(outside):
        return spans
    margin = np.abs(outside[:, None] - spans).min(axis=1) / 2
    return _merged(np.vstack([spans.reshape(-1, 2), np.c_[outside - margin, outside + margin]]))


def too_common(extremes: Sequence[Ints], rows: int) -> bool:
    """Whether so many columns have extreme rows that these are the table's nature, and no typos."""
    count = len(np.unique(np.concatenate(extremes)))
    spread_out = count > 2 * max(map(len, extremes))
    return spread_out and count > max(MOST_TYPOS * rows, smallest_group(rows))


def widened(spans: Floats) -> Floats:
    """One span of twice the reach. A column that is nearly all one value loses its limits."""
    low, high = spans[0], spans[-1]
    margin = (high - low) / 2 or np.inf
    return np.array([low - margin, high + margin])


def extreme_rows(values: Floats, spans: Floats) -> Ints:
    """Positions of the values outside every span. A blank is not extreme."""
    outside = (values < spans[0]) | (values > spans[-1])
    for high, low in spans[1:-1].reshape(-1, 2):
        outside |= (values > high) & (values < low)
    return np.flatnonzero(outside)


def distances_from_centre(points: Floats, counted: Bools) -> Floats:
    """Of standardised points, in the dimensions that are counted."""
    points = points if counted.all() else points[:, counted]
    distances: Floats = np.sqrt(np.einsum("ij,ij->i", points, points))
    return distances


def usual_distances(distances: Floats) -> Floats:
    """A row can be extreme in no one column, and yet lie far from all others."""
    ordered = np.sort(distances[sample_rows(len(distances), SHAPE_ROWS)])
    near = (-np.inf, USUAL_DISTANCE * ordered[len(ordered) // 2])
    return _merged(np.vstack([near, ordinary_spans(distances, ordered).reshape(-1, 2)]))


def _without_codes(far: Floats, min_size: int) -> Floats:
    """In a column of varied values, one far value that repeats is a code such as 999999."""
    distinct, counts = np.unique(far, return_counts=True)
    return np.repeat(distinct, np.minimum(counts, max(1, min_size // 2)))


def _crowded_spans(far: Floats, min_size: int, width: float, middle: float) -> Floats:
    """Spans around each run of at least `min_size` values that lie close together."""
    if len(far) < min_size:
        return np.empty((0, 2))
    first, last = far[: len(far) - min_size + 1], far[min_size - 1 :]
    window = np.maximum(
        width, RELATIVE_WINDOW * np.minimum(abs(first - middle), abs(last - middle))
    )
    crowded = last - first <= window
    spans: Floats = np.column_stack([first - window, last + window])[crowded]
    return spans


def _merged(pairs: Floats) -> Floats:
    pairs = pairs[np.argsort(pairs[:, 0])]
    lows, highs = pairs[:, 0], np.maximum.accumulate(pairs[:, 1])
    gap = lows[1:] > highs[:-1]
    return np.column_stack([lows[np.r_[True, gap]], highs[np.r_[gap, True]]]).ravel()
