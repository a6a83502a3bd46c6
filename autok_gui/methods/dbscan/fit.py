"""DBSCAN, with suggested settings, on all rows if they fit and on a sample if not."""

import hashlib
from dataclasses import replace
from functools import partial

import numpy as np

from autok_gui.arrays import Bools, Floats, Ints, sample_rows
from autok_gui.methods.anchors import Anchors, anchored, place
from autok_gui.methods.child import MOST_BYTES, largest_sample, require_memory, supervised
from autok_gui.methods.dbscan.advice import (
    ONE_GROUP_SHARE,
    SURVEYED_ROWS,
    Advice,
    JudgedRows,
    Reach,
    advise,
    advise_eps,
    rounded_up,
    rows_to_judge,
)
from autok_gui.methods.dbscan.parameters import EPS, FEWEST_MIN_POINTS, MIN_POINTS
from autok_gui.methods.distances import measure
from autok_gui.methods.distances.parameters import DISTANCE, Distance
from autok_gui.methods.extras import CoreRows, NeighbourCurve
from autok_gui.methods.options import MOST_GROUPS, FitOptions
from autok_gui.methods.partition import blocks, partition_from
from autok_gui.methods.results import OUTLIER, Fitted, Partition
from autok_gui.notices import Message, UserError, counted, message
from autok_gui.progress import Progress

QUICK_SECONDS = 4  # estimated; a default must not keep the user waiting
PATIENT_SECONDS = 120  # for those who typed both settings, and so want exactly that
BYTES_PER_NEIGHBOUR = 16  # its place in a list, and on scikit-learn's stack
BYTES_PER_ROW = 200
BYTES_PER_PAIR = 16  # where all the distances are worked out first
SMALLEST_EPS = 1e-6
CURVE_PAIRS = 1e8


_last_advice: dict[tuple[bytes, int, int], Advice] = {}


def fit_dbscan(points: Floats, options: FitOptions, progress: Progress) -> Fitted:
    count, distance = len(points), options[DISTANCE]
    _check(count, options)
    measure.check(points, distance)
    progress.report(0, message("measuring_density", "Measuring how close the rows are"))
    surveyed = sample_rows(count, SURVEYED_ROWS, options.seed)
    sample = measure.stand_ins(points[surveyed], distance)
    judged = rows_to_judge(sample, options.seed)
    advice = _advice(sample, judged, options.seed, progress)
    # Growing with the rows, it gives a big table the same answer as a sample of it.
    min_points = options[MIN_POINTS] or round(advice.min_points * count / len(sample))
    scaled = _scaled(min_points, len(sample), count)
    sample_will_do = len(sample) == count or scaled >= FEWEST_MIN_POINTS
    curve = _neighbour_distances(
        *((points[surveyed], scaled) if sample_will_do else (points, min_points)),
        distance,
        progress,
    )
    convert = partial(_measured_reach, sample, points[surveyed], distance)
    if given := options[EPS]:
        reach = Reach((given,))
    elif scaled == advice.min_points:
        reach = convert(advice.reach)
    elif sample_will_do:
        reach = convert(advise_eps(sample, judged, scaled, advice.judging_points, progress).reach)
    else:
        usual = float(np.quantile(curve, ONE_GROUP_SHARE))
        reach = Reach((rounded_up(usual),)) if usual else convert(advice.reach)

    within = _share_within(points[surveyed], reach.choices[0], distance)
    fitted = sample_rows(count, _rows_to_fit(points, within, min_points, options), options.seed)
    require_memory(_bytes(len(fitted), within, distance))
    eps, labels, core = supervised(
        partial(_run, points[fitted], reach, _scaled(min_points, len(fitted), count), distance),
        _seconds(len(fitted), points.shape[1], within),
        message("growing_groups", "Joining close rows into groups"),
        progress,
    )
    if labels.max() >= MOST_GROUPS:
        raise UserError(_too_many(int(labels.max()) + 1, eps, min_points))
    anchors = anchored(points[fitted[core]], labels[core], distance, eps)
    notices: tuple[Message, ...] = ()
    if len(fitted) < count:
        labels, core = _extend(points, fitted, labels, core, anchors, progress)
        notices = (_sampled(len(fitted), count),)
    partition = partition_from(points, labels, anchors)
    return Fitted(
        options.changed(eps=eps, min_points=min_points),
        (partition,),
        _shortcomings(partition, eps, min_points, options) + notices,
        (CoreRows(core), NeighbourCurve(curve, min_points, EPS.name, eps)),
    )


def _measured_reach(stand_ins: Floats, sample: Floats, distance: Distance, reach: Reach) -> Reach:
    """From one that was advised for the stand-ins: it makes as many pairs neighbours."""
    if distance is Distance.EUCLIDEAN:
        return reach
    shares = [_share_within(stand_ins, eps, Distance.EUCLIDEAN) for eps in reach.choices]
    found = np.quantile(measure.among(sample, distance), shares).clip(SMALLEST_EPS)
    return replace(reach, choices=tuple(rounded_up(float(eps)) for eps in found))


def _run(
    points: Floats, reach: Reach, min_points: int, distance: Distance
) -> tuple[float, Ints, Bools]:
    from sklearn.cluster import DBSCAN

    models, given, metric = [], points, "euclidean"
    if distance is not Distance.EUCLIDEAN:
        given, metric = measure.between(points, points, distance), "precomputed"
    for eps in reach.choices:
        models.append(DBSCAN(eps=eps, min_samples=min_points, metric=metric).fit(given))
        if models[-1].labels_.max() + 1 >= reach.groups:
            break
    model = min(models, key=lambda each: abs(each.labels_.max() + 1 - reach.groups))
    core = np.zeros(len(points), bool)
    core[model.core_sample_indices_] = True
    return model.eps, model.labels_, core


def _scaled(min_points: int, sample: int, rows: int) -> int:
    return max(1, round(min_points * sample / rows))


def _advice(sample: Floats, judged: JudgedRows, seed: int, progress: Progress) -> Advice:
    """Remembered, because dragging eps asks about the same sample many times a second."""
    global _last_advice
    key = (hashlib.sha256(sample.tobytes()).digest(), len(sample), seed)
    advice = _last_advice.get(key) or advise(sample, judged, progress)
    _last_advice = {key: advice}
    return advice


def _share_within(sample: Floats, eps: float, distance: Distance) -> float:
    """Of all pairs of different rows."""
    close = sum(
        np.count_nonzero(
            measure.squares_between(sample[rows], sample, distance) <= eps * eps * 1.0001
        )
        for rows in blocks(len(sample), len(sample))
    )
    return max(0, int(close) - len(sample)) / len(sample) ** 2


def _neighbour_distances(
    points: Floats, min_points: int, distance: Distance, progress: Progress
) -> Floats:
    """From some of the rows to their nearest `min_points` among all rows, sorted."""
    most = int(np.clip(CURVE_PAIRS / len(points), 200, SURVEYED_ROWS))
    probes = points[sample_rows(len(points), most)]
    closest = np.full((len(probes), min_points), np.inf)
    for rows in blocks(len(points), len(probes), 1 << 21):
        progress.check()
        both = np.hstack([closest, measure.squares_between(probes, points[rows], distance)])
        closest = np.partition(both, min_points - 1)[:, :min_points]
    return np.sort(np.sqrt(closest.max(axis=1)))


def _seconds(rows: int, width: int, within: float) -> float:
    """`within` is the share of all pairs of rows that are within eps."""
    # A tree skips most pairs in few columns, and none in many.
    searched = min(1.0, within * 2**width + 2**width * 20 / rows) if width < 16 else 1.0
    per_pair = 2e-9 + (6e-10 if width < 16 else 4e-11) * width
    return rows * 5e-6 + rows**2 * (within * 1.5e-8 + searched * per_pair)


def _bytes(rows: int, within: float, distance: Distance) -> float:
    matrix = 0 if distance is Distance.EUCLIDEAN else BYTES_PER_PAIR
    return rows * BYTES_PER_ROW + rows**2 * (within * BYTES_PER_NEIGHBOUR + matrix)


def _fits(rows: int, width: int, within: float, seconds: float, distance: Distance) -> bool:
    return _bytes(rows, within, distance) <= MOST_BYTES and _seconds(rows, width, within) <= seconds


def _rows_to_fit(points: Floats, within: float, min_points: int, options: FitOptions) -> int:
    (count, width), distance = points.shape, options[DISTANCE]
    if _fits(
        count, width, within, PATIENT_SECONDS if options[MIN_POINTS] else QUICK_SECONDS, distance
    ):
        return int(count)
    rows = min(count, max(SURVEYED_ROWS, largest_sample(count, width)))
    while rows > 100 and not _fits(rows, width, within, QUICK_SECONDS, distance):
        rows = int(rows * 0.9)
    if min_points * rows / count < FEWEST_MIN_POINTS:
        raise UserError(
            message(
                "dbscan_too_large",
                "With these settings DBSCAN would need too much time or memory for {rows} rows: "
                "each row has about {neighbours} others within eps. Lower eps, or leave minimum "
                "points automatic so that a sample can be used, or use k-means.",
                rows=count,
                neighbours=round(within * count),
            )
        )
    return rows


def _extend(
    points: Floats, fitted: Ints, labels: Ints, core: Bools, anchors: Anchors, progress: Progress
) -> tuple[Ints, Bools]:
    """Give every row a group, and count it as core if the nearest sampled row is."""
    nearest = replace(anchors, points=points[fitted], labels=np.where(core, labels, OUTLIER))
    all_labels = place(points, nearest, progress)
    all_core = all_labels != OUTLIER
    all_labels[~all_core] = place(points[~all_core], anchors, progress)
    all_labels[fitted], all_core[fitted] = labels, core
    return all_labels, all_core


def _check(count: int, options: FitOptions) -> None:
    if (options[MIN_POINTS] or 1) > count:
        raise UserError(
            message(
                "bad_min_points",
                "Minimum points must be between 1 and the number of rows, {rows}. "
                "Change it or leave it automatic.",
                rows=count,
            )
        )


def _shortcomings(
    partition: Partition, eps: float, min_points: int, options: FitOptions
) -> tuple[Message, ...]:
    outliers = len(partition.labels) - int(partition.sizes.sum())
    if partition.k == 0:
        notice = message(
            "no_dense_rows",
            "Every row is an outlier: none has {min_points} rows within an eps of {eps}. "
            "Raise eps or lower minimum points, or leave both automatic.",
            min_points=min_points,
            eps=eps,
        )
    elif partition.k == 1 and options[EPS]:
        notice = message(
            "one_dense_group.eps",
            "An eps of {eps} gives a single group. Try a lower eps, or leave it automatic.",
            eps=eps,
        )
    elif partition.k == 1:
        notice = message(
            "one_dense_group",
            "DBSCAN found no gap that divides the rows. K-means can still find groups that touch.",
        )
    elif outliers > len(partition.labels) / 3:
        notice = counted(
            "many_outliers",
            "{n} row is in no group. A higher eps would take in more rows, but may merge groups.",
            "{n} rows are in no group. A higher eps would take in more rows, but may merge groups.",
            outliers,
        )
    else:
        return ()
    return (notice,)


def _too_many(groups: int, eps: float, min_points: int) -> Message:
    return message(
        "too_many_dense_groups",
        "An eps of {eps} with {min_points} minimum points breaks the rows into {groups} groups, "
        "and AutoK shows at most {most}. Raise eps or minimum points, or leave both automatic.",
        eps=eps,
        min_points=min_points,
        groups=groups,
        most=MOST_GROUPS,
    )


def _sampled(sample: int, rows: int) -> Message:
    return message(
        "fitted_on_sample.dbscan",
        "DBSCAN ran on a random {sample} of the {rows} rows, with minimum points scaled to match, "
        "because all of them would take too much time or memory. Each other row joined the group "
        "of the nearest core row within eps, or is an outlier. It counts as a core row if the "
        "nearest sampled row is one.",
        sample=sample,
        rows=rows,
    )
