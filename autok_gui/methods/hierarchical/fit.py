"""Hierarchical clustering: one tree of merges, cut once for each k."""

from functools import partial

import numpy as np

from autok_gui.arrays import Floats, sample_rows
from autok_gui.methods.anchors import anchored, place
from autok_gui.methods.child import MOST_BYTES, largest_sample, require_memory, supervised
from autok_gui.methods.distances import measure
from autok_gui.methods.distances.parameters import DISTANCE, Distance
from autok_gui.methods.extras import Tree
from autok_gui.methods.hierarchical.dendrogram import cut
from autok_gui.methods.hierarchical.parameters import LINKAGE, Linkage
from autok_gui.methods.options import FitOptions
from autok_gui.methods.partition import partition_from
from autok_gui.methods.results import Fitted
from autok_gui.notices import Message, UserError, counted, message
from autok_gui.progress import Progress

BYTES_PER_PAIR = 8  # of rows, in either order: SciPy keeps a copy of the distances
MOST_SECONDS = 25  # estimated; past this a sample serves the user better than the wait
SAMPLE_ROWS = 7_000  # 400 MB of distances
FEWEST_SAMPLE_ROWS = 2_000


def fit_hierarchical(points: Floats, options: FitOptions, progress: Progress) -> Fitted:
    (count, width), distance = points.shape, options[DISTANCE]
    measure.check(points, distance)
    leaves = sample_rows(count, _rows_in_tree(count, width), options.seed)
    sample = points[leaves]
    ks, notices = _possible_ks(measure.stand_ins(sample, distance), options)
    require_memory(len(sample) ** 2 * BYTES_PER_PAIR)
    merges = supervised(
        partial(_link, sample, distance, options[LINKAGE]),
        _seconds(*sample.shape),
        message("building_tree", "Building the tree"),
        progress,
    )
    # The cuts are nested, so placing the other rows once, in the finest, settles them all.
    finest = cut(merges, ks[-1])
    twigs = finest
    if len(leaves) < len(points):
        twigs = place(points, anchored(sample, finest, distance), progress)
        twigs[leaves] = finest
        notices += (_sampled(len(leaves), len(points)),)
    partitions = []
    for done, k in enumerate(ks):
        progress.report(done / len(ks), message("cutting_tree", "Cutting the tree"))
        anchors = anchored(sample, cut(merges, k), distance)
        group_of_twig = np.empty(ks[-1], anchors.labels.dtype)
        group_of_twig[finest] = anchors.labels
        partitions.append(partition_from(points, group_of_twig[twigs], anchors))
    return Fitted(options, tuple(partitions), notices, (Tree(merges, leaves),))


def _link(points: Floats, distance: Distance, linkage: Linkage) -> Floats:
    from scipy.cluster import hierarchy

    merges: Floats = hierarchy.linkage(measure.among(points, distance), linkage.value)
    return merges


def _seconds(rows: int, width: int) -> float:
    return rows**2 * (2e-8 + 1.2e-9 * width)


def _rows_in_tree(rows: int, width: int) -> int:
    most = min(MOST_SECONDS / _seconds(1, width), MOST_BYTES / BYTES_PER_PAIR) ** 0.5
    if rows <= most:
        return rows
    return int(min(most, SAMPLE_ROWS, max(FEWEST_SAMPLE_ROWS, largest_sample(rows, width))))


def _possible_ks(sample: Floats, options: FitOptions) -> tuple[range, tuple[Message, ...]]:
    """A cut must never part identical rows."""
    distinct = len(np.unique(sample, axis=0))
    if distinct < max(2, options.k_min):
        raise UserError(
            counted(
                "too_few_distinct_rows",
                "The tree has only {n} different row, which cannot make {k} groups. "
                "Ask for fewer groups, or use more columns.",
                "The tree has only {n} different rows, which cannot make {k} groups. "
                "Ask for fewer groups, or use more columns.",
                distinct,
                k=max(2, options.k_min),
            )
        )
    if distinct >= options.k_max:
        return range(options.k_min, options.k_max + 1), ()
    notice = message(
        "range_shortened.tree",
        "The tree has only {n} different rows, so no more than {n} groups were tried.",
        n=distinct,
    )
    return range(options.k_min, distinct + 1), (notice,)


def _sampled(sample: int, rows: int) -> Message:
    return message(
        "fitted_on_sample.tree",
        "The tree was built from a random {sample} of the {rows} rows, because all of them would "
        "take too much time or memory. Each other row joined the group of the nearest row in it.",
        sample=sample,
        rows=rows,
    )
