"""Affinity propagation: each group forms around one real row, its exemplar."""

import math
import warnings
from dataclasses import dataclass
from functools import partial

import numpy as np

from autok_gui.arrays import Floats, Ints, sample_rows
from autok_gui.methods.affinity.parameters import DAMPING, PREFERENCE
from autok_gui.methods.anchors import anchored, place
from autok_gui.methods.base import FitContext
from autok_gui.methods.child import MOST_BYTES, require_memory, supervised
from autok_gui.methods.distances import measure
from autok_gui.methods.distances.parameters import DISTANCE, Distance
from autok_gui.methods.extras import Exemplars
from autok_gui.methods.kmeans.method import KMeans
from autok_gui.methods.kmeans.sweep import fit_kmeans
from autok_gui.methods.options import MOST_GROUPS, FitOptions
from autok_gui.methods.partition import partition_from, squared_distances
from autok_gui.methods.results import Fitted
from autok_gui.notices import Message, UserError, message

BYTES_PER_PAIR = 48
SECONDS_PER_PAIR = 2e-6  # about a hundred iterations
QUICK_SECONDS = 3  # estimated; a default must not keep the user waiting
PATIENT_SECONDS = 40  # for those who typed a preference, and so want exactly that
LIBRARY_DAMPING = 0.5
STEADY_DAMPINGS = (0.9, 0.97)
MOST_SUGGESTED = (20, 60)  # groups; the second is tried if clear groups fill the first


@dataclass(frozen=True)
class _Attempt:
    damping: float
    steady: bool  # merge repeated rows, break ties, and wait longer before trusting the result
    distance: Distance


def fit_affinity(points: Floats, options: FitOptions, context: FitContext) -> Fitted:
    progress, distance = context.progress, options[DISTANCE]
    measure.check(points, distance)
    seconds = QUICK_SECONDS if options[PREFERENCE] is None else PATIENT_SECONDS
    most = min(seconds / SECONDS_PER_PAIR, MOST_BYTES / BYTES_PER_PAIR) ** 0.5
    if len(points) > most:
        most = min(most, round((QUICK_SECONDS / SECONDS_PER_PAIR) ** 0.5, -2))
    fitted = sample_rows(len(points), int(most), options.seed)
    sample = points[fitted]
    # Preference is weighed against a sum over rows, so a sample takes its share of it.
    share = len(sample) / len(points)
    preference = options[PREFERENCE]
    if preference is None:
        stand_ins = measure.stand_ins(sample, distance)
        preference = _suggest_preference(stand_ins, options.seed, context) / share
        if distance is not Distance.EUCLIDEAN:
            own = measure.squares_between(sample, sample, distance).sum()
            preference *= own / (squared_distances(stand_ins, stand_ins).sum() or 1)
        preference = float(f"{preference:.3g}")
    require_memory(len(sample) ** 2 * BYTES_PER_PAIR)
    found = supervised(
        partial(_first_to_settle, sample, preference * share, _attempts(options), options.seed),
        len(sample) ** 2 * SECONDS_PER_PAIR,
        message("choosing_exemplars", "Choosing a row to stand for each group"),
        progress,
    )
    if found is None:
        raise UserError(_unsettled())
    damping, chosen = found
    exemplars = fitted[chosen]
    if len(exemplars) > MOST_GROUPS:
        raise UserError(_too_many(len(exemplars), preference))
    anchors = anchored(points[exemplars], np.arange(len(exemplars)), distance)
    partition = partition_from(points, place(points, anchors, progress), anchors)
    notices: tuple[Message, ...] = (_sampled(len(sample), len(points)),) if share < 1 else ()
    if partition.k == 1:
        notices += (_one_group(preference),)
    used = options.changed(preference=preference, damping=damping)
    return Fitted(used, (partition,), notices, (Exemplars(exemplars),))


def _suggest_preference(sample: Floats, seed: int, context: FitContext) -> float:
    """Minus the price of a group: less than the last real group saves, more than another would.

    The usual default, the median similarity, gives more groups the more rows there are.
    """
    for most in MOST_SUGGESTED:
        options = FitOptions(KMeans.key, seed, k_max=max(2, min(most, len(sample) // 3)) + 1)
        partitions = fit_kmeans(sample, options, context.progress).partitions
        k, clear = context.count_groups(sample, partitions[:-1] or partitions)
        if k < most or not clear:
            break
    costs = {1: _cost(sample, sample.mean(axis=0)[None])}
    costs |= {partition.k: _cost(sample, partition.centres) for partition in partitions}
    last = min((costs[fewer] - costs[k]) / (k - fewer) for fewer in costs if fewer < k)
    savings = [(costs[k] - costs[more]) / (more - k) for more in costs if more > k]
    return -math.sqrt(abs(last) * max([abs(last) / 10, *savings]))


def _cost(points: Floats, centres: Floats) -> float:
    """The sum of squared distances if the row nearest to each centre were an exemplar."""
    exemplars = points[squared_distances(centres, points).argmin(axis=1)]
    return float(squared_distances(points, exemplars).min(axis=1).sum())


def _attempts(options: FitOptions) -> list[_Attempt]:
    given, distance = options[DAMPING], options[DISTANCE]
    dampings = STEADY_DAMPINGS if given is None else (given,)
    steady = [_Attempt(damping, steady=True, distance=distance) for damping in dampings]
    if options[PREFERENCE] is None:
        return steady
    return [_Attempt(given or LIBRARY_DAMPING, steady=False, distance=distance), *steady]


def _first_to_settle(
    points: Floats, preference: float, attempts: list[_Attempt], seed: int
) -> tuple[float, Ints] | None:
    """The damping and the exemplars of the first attempt that converges."""
    for attempt in attempts:
        exemplars = _propagate(points, preference, attempt, seed)
        if exemplars is not None:
            return attempt.damping, exemplars
    return None


def _propagate(points: Floats, preference: float, attempt: _Attempt, seed: int) -> Ints | None:
    from sklearn.cluster import AffinityPropagation

    model = AffinityPropagation(damping=attempt.damping, preference=preference, random_state=seed)
    rows, given, distance = np.arange(len(points)), points, attempt.distance
    stand_ins = measure.stand_ins(points, distance)
    if attempt.steady:
        _, rows, repeats = np.unique(stand_ins, axis=0, return_index=True, return_counts=True)
        given = -repeats[:, None] * measure.squares_between(points[rows], points[rows], distance)
        given *= np.random.default_rng(seed).uniform(0.9999, 1.0001, given.shape)
        patience = min(200, round(4 / (1 - attempt.damping)) + 10)
        model.set_params(affinity="precomputed", convergence_iter=patience, max_iter=8 * patience)
    elif distance is not Distance.EUCLIDEAN:
        given = -measure.squares_between(points, points, distance)
        model.set_params(affinity="precomputed")
    with warnings.catch_warnings(action="ignore"):
        model.fit(given)
    if model.n_iter_ >= model.max_iter or not len(model.cluster_centers_indices_):
        return None
    exemplars: Ints = rows[model.cluster_centers_indices_]
    # Identical exemplars would leave a group empty.
    exemplars = exemplars[np.sort(np.unique(stand_ins[exemplars], axis=0, return_index=True)[1])]
    return None if _stalled(points, exemplars, preference, distance) else exemplars


def _stalled(points: Floats, exemplars: Ints, preference: float, distance: Distance) -> bool:
    """With a very low preference the messages can stand still on a plainly wrong answer."""
    squares = measure.squares_between(points, points, distance)
    cost, one_group_cost = squares[:, exemplars].min(axis=1).sum(), squares.sum(axis=0).min()
    return bool(cost - preference * len(exemplars) > 2 * (one_group_cost - preference) > 0)


def _unsettled() -> Message:
    return message(
        "not_converged",
        "Affinity propagation did not settle on an answer (it did not converge), so there is no "
        "result to show. Try another preference or a higher damping, or use k-means.",
    )


def _too_many(groups: int, preference: float) -> Message:
    return message(
        "too_many_exemplars",
        "A preference of {preference} breaks the rows into {groups} groups, and AutoK shows at "
        "most {most}. Make the preference more negative, or leave it automatic.",
        preference=preference,
        groups=groups,
        most=MOST_GROUPS,
    )


def _one_group(preference: float) -> Message:
    return message(
        "one_exemplar",
        "A preference of {preference} gives a single group. One closer to 0 gives more.",
        preference=preference,
    )


def _sampled(sample: int, rows: int) -> Message:
    return message(
        "fitted_on_sample.exemplars",
        "The exemplars were chosen from a random {sample} of the {rows} rows, with the preference "
        "scaled to match, because all of them would take too much time or memory. Every row "
        "joined the group of its nearest exemplar.",
        sample=sample,
        rows=rows,
    )
