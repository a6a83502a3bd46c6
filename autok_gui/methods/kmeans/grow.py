"""The default sweep: search on a small sample, refine on a larger one, measure on all rows."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Floats
from autok_gui.methods.criterion import CurvePoint, centre_spread
from autok_gui.methods.kmeans.coreset import Normaliser, Strata
from autok_gui.methods.kmeans.effort import SMALL_TABLE, Effort, effort_for, quickened
from autok_gui.methods.kmeans.full_pass import middle_of, tally, to_partition
from autok_gui.methods.kmeans.hartigan import refine_by_hartigan
from autok_gui.methods.kmeans.line import best_centres
from autok_gui.methods.kmeans.parameters import MAX_ITERATIONS
from autok_gui.methods.kmeans.sample import Fit, Precision, Stop, WeightedSample
from autok_gui.methods.kmeans.search import Search
from autok_gui.methods.kmeans.span import in_span
from autok_gui.methods.options import FitOptions
from autok_gui.methods.partition import squared_distances
from autok_gui.methods.results import Partition
from autok_gui.notices import message
from autok_gui.progress import Progress
from autok_gui.threads import in_threads

SPARE_CELLS = 12  # beyond the top k, so that no cell need span two groups
SAME_CENTRE = 0.1  # of the distance to the next centre: two fits agree on one that moved less
SEARCH_SHARE = 0.6  # of the progress bar


@dataclass(frozen=True)
class EarlyPoint:
    k: int
    l1: float
    l2: float


def grow_and_shrink(
    points: Floats,
    ks: range,
    options: FitOptions,
    progress: Progress,
    on_point: Callable[[CurvePoint], None],
    quick: bool,
) -> list[Partition]:
    progress.report(0, message("sampling_rows", "Looking over the rows"))
    if points.shape[1] == 1:
        anchors = _along_a_line(points, ks, options, progress)
    else:
        effort = effort_for(len(points), points.shape[1], ks[-1])
        effort = quickened(effort, len(points)) if quick else effort
        anchors = _by_search(points, ks, options, effort, progress, on_point)
    progress.report((1 + SEARCH_SHARE) / 2, message("placing_rows", "Placing rows in their groups"))
    partitions = [to_partition(points, one, progress) for one in tally(points, anchors, progress)]
    for partition in partitions:
        on_point(partition)
    return partitions


def _along_a_line(
    points: Floats, ks: range, options: FitOptions, progress: Progress
) -> list[Floats]:
    centres = best_centres(points[:, 0], ks[-1], progress)
    if len(points) > SMALL_TABLE:
        return [centres[k] for k in ks]
    normaliser = Normaliser.around(middle_of(points), points)
    rows = WeightedSample(normaliser.into(points), np.ones(len(points)), Precision.DIFFERENCES)
    starts = (normaliser.into(centres[k]) for k in ks)
    steps = options[MAX_ITERATIONS]
    return [normaliser.back(refine_by_hartigan(rows, one, steps, progress)) for one in starts]


def _by_search(
    points: Floats,
    ks: range,
    options: FitOptions,
    effort: Effort,
    progress: Progress,
    on_point: Callable[[CurvePoint], None],
) -> list[Floats]:
    seed, steps = options.seed, options[MAX_ITERATIONS]
    cells, searched = ks[-1] + SPARE_CELLS, in_span(points, progress) if effort.in_span else points
    strata = Strata(searched, cells, seed, progress)
    # Finding the span rounds as products do, so it suits only tables that products can rank.
    if searched is not points and strata.precision is not Precision.SINGLE:
        searched, strata = points, Strata(points, cells, seed, progress)
    normaliser = strata.normaliser

    def on_fit(fit: Fit) -> None:
        if len(fit.centres) in ks:
            l1, l2 = max(fit.cost, 0), centre_spread(fit.centres)
            on_point(EarlyPoint(len(fit.centres), l1 * normaliser.unit**2, l2 * normaliser.unit**2))

    coarse = strata.sample(effort.search_rows)
    if effort.on_grid:
        coarse = strata.on_grid(coarse)
    fine = strata.exact() if effort.hartigan else strata.sample(effort.refine_rows)
    del strata
    search = Search(
        coarse, ks[-1], Stop(effort.search_tolerance, steps), effort.rivals, seed, progress
    )
    _run(search, effort, ks[-1], progress, on_fit)

    refined: dict[int, Floats] = {}

    def refine(k: int) -> Floats:
        start, stop = search.fits[k].centres, Stop(effort.refine_tolerance, steps)
        if not (effort.hartigan or effort.threaded) and k - 1 in refined:
            start = _head_start(start, search.fits[k - 1].centres, refined[k - 1])
        centres = refined[k] = fine.race(start[None], stop, progress).centres
        if effort.hartigan:
            centres = refine_by_hartigan(fine, centres, steps, progress)
        if searched is points:
            return normaliser.back(centres)
        members = fine.distances(centres).argmin(axis=0) == np.arange(k)[:, None]
        means: Floats = members / np.maximum(members.sum(axis=1, keepdims=True), 1) @ points
        return means

    progress.report(SEARCH_SHARE, message("refining_groups", "Refining the groups"))
    return list(in_threads(refine, ks) if effort.threaded else map(refine, ks))


def _head_start(centres: Floats, before: Floats, refined: Floats) -> Floats:
    """Centres that the fit before has too are moved as refining moved them there."""
    gaps = squared_distances(centres, before)
    twins = gaps.argmin(axis=1)
    room = np.sort(squared_distances(centres, centres), axis=1)[:, 1]
    shared = gaps.min(axis=1) < SAME_CENTRE**2 * room
    return np.where(shared[:, None], centres + (refined - before)[twins], centres)


def _run(
    search: Search, effort: Effort, k_max: int, progress: Progress, on_fit: Callable[[Fit], None]
) -> None:
    up, down = range(2, search.top + 1), range(search.top - 1, 1, -1)
    moves = [*((search.grow, k) for k in up), *((search.shrink, k) for k in down)] * effort.rounds
    for done, (move, k) in enumerate(moves):
        activity = message("trying_k", "Trying {k} groups", k=min(k, k_max))
        progress.report(SEARCH_SHARE * done / len(moves), activity)
        move(k)
        if done < len(up):
            on_fit(search.fits[k])
        if k == search.top and effort.restarts:
            search.restart()
    if effort.restarts:
        search.regroup()
