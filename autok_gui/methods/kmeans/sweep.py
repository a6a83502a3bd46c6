"""K-means for every k in a range."""

from collections.abc import Callable

import numpy as np
from threadpoolctl import threadpool_limits

from autok_gui.arrays import Floats
from autok_gui.methods.criterion import CurvePoint
from autok_gui.methods.kmeans.classic import best_of_restarts
from autok_gui.methods.kmeans.grow import grow_and_shrink
from autok_gui.methods.kmeans.parameters import START, Start
from autok_gui.methods.options import FitOptions
from autok_gui.methods.partition import blocks, nearest, squared_lengths
from autok_gui.methods.results import Fitted
from autok_gui.notices import Message, UserError, counted, message
from autok_gui.progress import Progress

# Squares of differences outside these bounds overflow or vanish in float64.
WIDEST_SPAN = 1e140
LEAST_SQUARED_GAP = 1e-280


def fit_kmeans(
    points: Floats,
    options: FitOptions,
    progress: Progress,
    on_point: Callable[[CurvePoint], None] = lambda point: None,
    quick: bool = False,
) -> Fitted:
    """`on_point` hears of each k early, perhaps as an estimate, and again when it is final."""
    # The sweep runs its own threads, which the library's would only fight.
    with threadpool_limits(1, "blas"):
        ks, notices = possible_range(points, options.k_min, options.k_max, progress)
        if options[START] is Start.GROW:
            partitions = grow_and_shrink(points, ks, options, progress, on_point, quick)
        else:
            partitions = []
            for k in ks:
                activity = message("trying_k", "Trying {k} groups", k=k)
                progress.report((k - ks.start) / len(ks), activity)
                partitions.append(best_of_restarts(points, k, options, progress))
                on_point(partitions[-1])
    return Fitted(options, tuple(partitions), notices)


def possible_range(
    points: Floats, k_min: int, k_max: int, progress: Progress
) -> tuple[range, tuple[Message, ...]]:
    """There cannot be more groups than different points."""
    if max(points.max(initial=0), -points.min(initial=0)) > WIDEST_SPAN:
        raise UserError(
            message(
                "values_too_large",
                "Some values are too large to measure distances between. "
                "Scale the columns, or leave out the column with the huge values.",
            )
        )
    distinct = _count_distinct(points, k_max, progress)
    if distinct < k_min:
        raise UserError(
            counted(
                "too_few_distinct_rows",
                "The chosen columns hold only {n} different row, too few for {k} groups. "
                "Choose more columns, or use a table with more rows.",
                "The chosen columns hold only {n} different rows, too few for {k} groups. "
                "Ask for fewer groups, or choose more columns.",
                distinct,
                k=k_min,
            )
        )
    if distinct >= k_max:
        return range(k_min, k_max + 1), ()
    notice = message(
        "range_shortened",
        "The chosen columns hold only {n} different rows, so at most {n} groups were tried.",
        n=distinct,
    )
    return range(k_min, distinct + 1), (notice,)


def _count_distinct(points: Floats, enough: int, progress: Progress) -> int:
    """The number of different points, or `enough` if there are more."""
    known = points[:1]
    for rows in blocks(len(points), points.shape[1], cells=1 << 15):
        progress.check()
        block = points[rows]
        block = block[squared_lengths(block - known[nearest(block, known)]) > LEAST_SQUARED_GAP]
        while len(block) and len(known) < enough:
            known = np.vstack([known, block[0]])
            block = block[squared_lengths(block - block[0]) > LEAST_SQUARED_GAP]
        if len(known) >= enough:
            break
    return len(known)
